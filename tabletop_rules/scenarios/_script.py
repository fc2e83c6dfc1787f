"""Splitting a script into scenarios. No game is needed yet, so events and facts stay text."""

import os
import re
from collections.abc import Callable, Iterator
from io import StringIO
from typing import NamedTuple, TypeVar

import attrs

from ..core import NotationError, _text
from ..core._json import decode
from ..core._messages import MAX_FAULTS, listed, printable, quote, shorten, suggestion, wrong_type

T = TypeVar("T")

FORMAT = 1
KEYWORDS = ("given", "expect", "refuse")
_MAX_SETTINGS = 250  # More than any game has options or sides.
# The most characters in the givens above the first scenario, which every scenario reads again.
_MAX_SHARED = 50_000  # The longest board needs half of this.
_HEADINGS = ("format", "game", "scenario", "rules", "players")
_COLON = re.compile(r"[:\uff1a]")
_ANY_HEADING = re.compile(r"([^\W\d_][\w-]*+)\s*+:")


class Line(NamedTuple):
    number: int
    text: str
    keyword: str = ""  # ``given``, ``expect`` or ``refuse``; nothing for an event.


class Headings(NamedTuple):
    """What the ``game:``, ``rules:`` and ``players:`` lines say.

    `faults` has the number of each line that could not be read, with the reason as its text.
    """

    game: Line | None = None
    options: tuple[tuple[str, Line], ...] = ()
    players: tuple[tuple[str, tuple[int, tuple[str, ...]]], ...] = ()
    faults: tuple[Line, ...] = ()

    def then(self, later: "Headings") -> "Headings":
        """These headings, with whatever `later` adds or overrides."""
        return Headings(
            later.game or self.game,
            _updated(self.options, later.options),
            _updated(self.players, later.players),
            self.faults + later.faults,
        )


def _updated(
    old: tuple[tuple[str, T], ...], new: tuple[tuple[str, T], ...]
) -> tuple[tuple[str, T], ...]:
    """Add the `new` entries to the `old`. An entry that is set again moves to the end."""
    renewed = dict(new)
    return (*(entry for entry in old if entry[0] not in renewed), *new) if new else old


@attrs.frozen(kw_only=True)
class Scenario:
    """One scenario: its `name`, and the `source` and `line` where it starts."""

    name: str
    source: str
    line: int
    _above: Headings = attrs.field(factory=Headings)  # Shared by all the scenarios of a script.
    _own: Headings = attrs.field(factory=Headings)
    _shared: tuple[Line, ...] = ()  # The givens above the first scenario.
    _lines: tuple[Line, ...] = ()

    @property
    def _is_empty(self) -> bool:
        """Whether it is only a title. A script with no title has its ``game:`` line as its own."""
        return not self._lines and self._own == Headings()


class _Builder:
    """A scenario as its lines come in."""

    def __init__(self, name: str, line: int) -> None:
        self.name, self.line = name, line
        self.game: Line | None = None
        self.faults: list[Line] = []
        self.options: dict[str, Line] = {}
        self.players: dict[str, tuple[int, tuple[str, ...]]] = {}
        self.lines: list[Line] = []
        self.is_late = False

    def add(self, number: int, word: str, text: str) -> None:
        try:
            if len(self.faults) < MAX_FAULTS:
                self._add(number, word, strip_comment(text, word))
        except NotationError as error:
            self.faults.append(Line(number, str(error)))

    def _add(self, number: int, word: str, text: str) -> None:
        _check_colon(word, text)
        if word in (*_HEADINGS, "given"):
            self._check_not_late(number)
        if word == "game":
            self.game = Line(number, text)
        elif word == "rules":
            for name, value in read_options(text):
                self.options.pop(name, None)  # An option that is set again moves to the end.
                self.options[name] = Line(number, value)
        elif word == "players":
            self.players |= {side: (number, tuple(names)) for side, names in read_players(text)}
        elif word != "format":
            self.lines.append(Line(number, text, word))
        elif _text.normalise_phrase(text) != str(FORMAT):
            raise NotationError(f"This library reads format {FORMAT}, not {quote(text)}.")
        if len(self.options) + len(self.players) > _MAX_SETTINGS:
            self.options, self.players = {}, {}
            raise NotationError(f"A scenario sets at most {_MAX_SETTINGS} options and sides.")

    def _check_not_late(self, number: int) -> None:
        """Only the first late line is a fault, since one stray line can make all the set-up late."""
        if self.lines and self.lines[-1].keyword != "given" and not self.is_late:
            first = next(line for line in self.lines if line.keyword != "given")
            which = f"which is {_quoted(first)} on line {first.number}"
            self.faults.append(
                Line(number, f"Set-up comes before the first event or check, {which}.")
            )
            self.is_late = True

    def headings(self) -> Headings:
        options, players = tuple(self.options.items()), tuple(self.players.items())
        return Headings(self.game, options, players, tuple(self.faults))

    def build(self, source: str, above: Headings, shared: tuple[Line, ...] = ()) -> Scenario:
        return Scenario(
            name=shorten(printable(self.name), 200),
            source=source,
            line=self.line,
            above=above,
            own=self.headings(),
            shared=shared,
            lines=tuple(self.lines),
        )


def _quoted(line: Line) -> str:
    return quote(squeeze(f"{line.keyword} {line.text}"))


def _check_colon(word: str, text: str) -> None:
    if word in KEYWORDS and text == ":":
        raise NotationError(f"{quote(word)} is not a heading: write it without the colon.")
    if not word and (heading := _ANY_HEADING.match(text)):
        word = heading[1].casefold()
        hint = suggestion(word, _HEADINGS) or f" Only {listed(_HEADINGS, 'and')} take a colon."
        raise NotationError(f"There is no heading {quote(word)}.{hint}")


def parse(script: str | bytes, source: str | os.PathLike[str] = "<script>") -> tuple[Scenario, ...]:
    """The scenarios in a script's text or bytes. `source` names the file in reports.

    A bad line spoils only its own scenario, and `run` reports it. Only input that is not text, or
    is too large, raises `FormatError`.
    """
    if not isinstance(source, str | os.PathLike):
        raise wrong_type("a file's name as the source", source)
    return tuple(_scenarios(decode(script), os.fsdecode(source)))


def _scenarios(script: str, source: str) -> Iterator[Scenario]:
    current = preamble = _Builder("script", 1)
    above, shared = Headings(), tuple[Line, ...]()
    for number, word, text in _lines(script):
        if word != "scenario":
            current.add(number, word, text)
            continue
        if current is not preamble:
            yield current.build(source, above, shared)
        else:
            if strays := [line for line in preamble.lines if line.keyword != "given"]:
                stray = _Builder("lines above the first scenario", strays[0].number)
                why = f"Only set-up goes above the first scenario, not {_quoted(strays[0])}."
                stray.faults.append(Line(stray.line, why))
                yield stray.build(source, above)
            above, shared = _for_all(preamble)
        current = _Builder(squeeze(strip_comment(text, word)) or f"line {number}", number)
    yield current.build(source, above, shared)


def _for_all(preamble: _Builder) -> tuple[Headings, tuple[Line, ...]]:
    """The headings and givens above the first scenario."""
    givens, length = tuple(line for line in preamble.lines if line.keyword == "given"), 0
    for line in givens:
        length += len(line.keyword) + len(line.text)
        if length > _MAX_SHARED:
            why = f"The givens above the first scenario have at most {_MAX_SHARED:,} characters."
            return preamble.headings().then(Headings(faults=(Line(line.number, why),))), ()
    return preamble.headings(), givens


def _lines(script: str) -> Iterator[tuple[int, str, str]]:
    """Each line that is not blank or a comment: its number, heading or keyword, and the rest."""
    for number, raw in enumerate(StringIO(script, newline=None), start=1):
        if is_remark(raw):
            continue
        line = raw.strip().lstrip("\ufeff\u200b")
        opening, *after_colon = _COLON.split(line, maxsplit=1)
        word, rest = _text.first_word(opening)
        has_colon = bool(after_colon) and not _text.trim(rest)
        if word in _HEADINGS and has_colon:
            yield number, word, after_colon[0]
        elif word in KEYWORDS:
            yield number, word, ":" if has_colon else _text.first_word(line)[1]
        else:
            yield number, "", line


# Within a line: comments, quoted names, `rules:` and `players:`


# No quoted text can hold its own opening mark unescaped, which keeps every search linear.
_QUOTED = "|".join(
    [
        r'"(?:\\.|[^"\\])*+"',
        r'[\u201c\u201d\u201e](?:\\.|[^"\\\u201c-\u201e])*+["\u201c\u201d]',
        r"(?<![^\s=,])\u2018[^\u2018]*?\u2019(?=\s*(?:[,;#]|$))",
        r"(?<![^\s=,])'[^']*+'(?=\s*(?:[,;#]|$))",
    ]
)
_COMMENT = re.compile(rf"\\.|{_QUOTED}|(?P<comment>[#\uff03](?![0-9]))")
_NUMBER_WORD = re.compile(_text.ANY_NUMBER_WORD, re.IGNORECASE)
_ONLY_A_NUMBER_WORD = re.compile(
    rf"\s++{_text.ANY_NUMBER_WORD}\s*+(?:[,;.!#]|and\b|then\b|$)", re.IGNORECASE
)
_MORE_NAMES = re.compile(r"[^\w=;]*+\w[^=;]*+;[^=;]*+=|[^\s#][^,;]*+[,;]")
_SEPARATOR = re.compile(r"([,;\uff0c\uff1b\u3001])")  # Plain and full-width.
_EQUALS = re.compile(r"[=\uff1d]")
_MARK = re.compile(rf"(\\.|{_QUOTED})|{_SEPARATOR.pattern}|{_EQUALS.pattern}")
_NAME = re.compile(rf"\s*+(?:(?P<quoted>{_QUOTED})\s*+|(?P<bare>[^,;]*+))(?P<mark>[,;]|$)")
_SIDE = re.compile(r"([^=,;]*+)=")
_ESCAPE = re.compile(r'\\(?:u([0-9a-fA-F]{4})|([\\"\u201c-\u201e]))')
_NEAR = 100  # How far to look on either side of a `#`.


def read_leniently(
    read: Callable[[str], T], line: str, tidy: Callable[[str], str] = _text.normalise_line
) -> T:
    """Read the line as it was typed. If that fails, tidy the line and read it again.

    Tidying first would spoil a player's name, or an event such as ``e4!`` in a user's own game.
    """
    try:
        return read(line)
    except NotationError:
        if (plain := tidy(line)) == line:
            raise
    return read(plain)


def squeeze(text: str) -> str:
    return " ".join(text.split())


def is_remark(line: str) -> bool:
    """Whether the line is blank, or only a comment."""
    return _text.normalise(_text.trim(line)[:1]) in ("", "#")


def strip_comment(text: str, heading: str = "") -> str:
    """Strip the comment from the text after a heading or keyword. An ambiguous ``#`` raises."""
    has_names = heading in ("scenario", "players")
    for match in _COMMENT.finditer(text):
        mark, at = match["comment"], match.start()
        if not mark or (mark != "#" and has_names):
            continue  # Skip quoted and escaped text, and a full-width `#` in a name.
        if heading == "players":
            _check_no_name_is_cut(text[:at], text[at + 1 :])
        if has_names or not _is_number_sign(text, at):
            return text[:at].strip()
    return text.strip()


def _check_no_name_is_cut(before: str, after: str) -> None:
    touches = re.fullmatch(r"""[^\s;"'\u2019\u201c\u201d]""", _text.normalise(before[-_NEAR:])[-1:])
    if touches or before.rstrip().endswith(("=", ",")) or _MORE_NAMES.match(after):
        raise NotationError(
            "Is this '#' part of a name or a comment? Put the name in quotes, "
            "or the comment on a line of its own."
        )


def _is_number_sign(text: str, at: int) -> bool:
    before, after = (
        _text.normalise(text[max(at - _NEAR, 0) : at]),
        _text.normalise(text[at + 1 : at + _NEAR]),
    )
    if not before.rstrip().lower().endswith(("penny", "finger")):
        return False
    if _ONLY_A_NUMBER_WORD.match(after) or (after[:1].isspace() and after.lstrip()[:1].isdigit()):
        raise NotationError(
            "Is this '#' a number sign or a comment? Put the digit right after it, "
            "or start the comment with a word."
        )
    return after[:1].isdigit() or bool(_NUMBER_WORD.match(after))


def read_options(text: str) -> Iterator[tuple[str, str]]:
    """Split ``a=1, b=2`` into pairs for the game to read. Tidy spaces, and lower-case the names."""
    first, *rest = _SEPARATOR.split(text)
    entries = [[first]]
    for mark, piece in zip(rest[::2], rest[1::2], strict=True):
        if _is_in_a_value(mark, _text.normalise(piece).strip()):
            entries[-1] += mark, piece
        else:
            entries.append([piece])
    for entry in filter(_text.trim, map("".join, entries)):
        name, *value = _EQUALS.split(entry, maxsplit=1)
        if not value:
            raise NotationError(f"An option is NAME=VALUE, not {quote(entry.strip())}.")
        yield squeeze(name).casefold(), squeeze(value[0])


def _is_in_a_value(mark: str, following: str) -> bool:
    """Whether this separator is part of a value, rather than the end of an option.

    A comma before a number is part of a value, as in the table of distances ``-1, 0, 2``. So is a
    full-width separator, unless the text after it has an ``=``.
    """
    if mark == ";" or not following:
        return False
    if mark == "," and re.match("[-+0-9]", following):
        return True
    return "=" not in following and (mark != "," or bool(_NUMBER_WORD.match(following)))


def read_players(text: str) -> list[tuple[str, list[str]]]:
    """``red = Ann, "Bo; Jr."; yellow = Cy``."""
    return read_leniently(_sides, text, _with_plain_marks)


def _with_plain_marks(text: str) -> str:
    return _MARK.sub(lambda match: match[1] or _text.normalise(match[0]), _text.trim(text))


def _sides(text: str) -> list[tuple[str, list[str]]]:
    sides, at = [], 0
    while at < len(text):
        side = _SIDE.match(text, at)
        if side is None:
            raise NotationError(f"Players are SIDE = NAME, NAME; not {quote(text[at:].strip())}.")
        names, at, mark = [], side.end(), ","
        while mark == ",":
            name = _NAME.match(text, at)
            assert name is not None  # A bare name can be anything, even nothing.
            names.append(_unquote(name["quoted"]) if name["quoted"] else _bare(name["bare"]))
            at, mark = name.end(), name["mark"]
        sides.append((squeeze(_text.normalise(side[1])).casefold(), names))
    return sides


def _unquote(quoted: str) -> str:
    return _ESCAPE.sub(lambda match: match[2] or chr(int(match[1], 16)), quoted[1:-1])


def _bare(name: str) -> str:
    if (
        "=" in name
        or {"\uff1b", "\uff1d"} <= set(name)
        or _text.trim(name).startswith(('"', "\u201c", "\u201d", "\u201e"))
    ):
        raise NotationError(
            f"Cannot read the name {quote(name)}: put ';' between sides, "
            "and quotes round the whole of a name that needs them."
        )
    return squeeze(name)


def write_name(name: str) -> str:
    if re.fullmatch(r"\w+(?: \w+)*", name):
        return name
    name = re.sub(r'[\\"]', r"\\\g<0>", name)
    plain = (c if c.isprintable() or c > "\uffff" else f"\\u{ord(c):04x}" for c in name)
    return f'"{"".join(plain)}"'
