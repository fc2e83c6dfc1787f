"""Splitting a script into scenarios. No game is needed yet, so events and facts stay text."""

import os
import re
from collections.abc import Iterator
from io import StringIO
from typing import NamedTuple, TypeVar

import attrs

from ..core import NotationError
from ..core._errors import MAX_FAULTS, wrong_type
from ..core._sentences import listed, printable, quote, shorten, suggestion
from ..core._text.decoding import decode
from ..core._text.typed import first_word, normalise_phrase, trim
from ._syntax import is_remark, read_options, read_players, squeeze, strip_comment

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
        elif normalise_phrase(text) != str(FORMAT):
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
        word, rest = first_word(opening)
        has_colon = bool(after_colon) and not trim(rest)
        if word in _HEADINGS and has_colon:
            yield number, word, after_colon[0]
        elif word in KEYWORDS:
            yield number, word, ":" if has_colon else first_word(line)[1]
        else:
            yield number, "", line
