"""The syntax within a script's lines: comments, quoted names, `rules:` and `players:`."""

import re
from collections.abc import Callable, Iterator
from typing import TypeVar

from ..core import NotationError
from ..core._sentences import quote
from ..core._text.typed import ANY_NUMBER_WORD, normalise, normalise_line, trim

T = TypeVar("T")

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
_NUMBER_WORD = re.compile(ANY_NUMBER_WORD, re.IGNORECASE)
_ONLY_A_NUMBER_WORD = re.compile(
    rf"\s++{ANY_NUMBER_WORD}\s*+(?:[,;.!#]|and\b|then\b|$)", re.IGNORECASE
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
    read: Callable[[str], T], line: str, tidy: Callable[[str], str] = normalise_line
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
    return normalise(trim(line)[:1]) in ("", "#")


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
    touches = re.fullmatch(r"""[^\s;"'\u2019\u201c\u201d]""", normalise(before[-_NEAR:])[-1:])
    if touches or before.rstrip().endswith(("=", ",")) or _MORE_NAMES.match(after):
        raise NotationError(
            "Is this '#' part of a name or a comment? Put the name in quotes, "
            "or the comment on a line of its own."
        )


def _is_number_sign(text: str, at: int) -> bool:
    before, after = normalise(text[max(at - _NEAR, 0) : at]), normalise(text[at + 1 : at + _NEAR])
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
        if _is_in_a_value(mark, normalise(piece).strip()):
            entries[-1] += mark, piece
        else:
            entries.append([piece])
    for entry in filter(trim, map("".join, entries)):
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
    return _MARK.sub(lambda match: match[1] or normalise(match[0]), trim(text))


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
        sides.append((squeeze(normalise(side[1])).casefold(), names))
    return sides


def _unquote(quoted: str) -> str:
    return _ESCAPE.sub(lambda match: match[2] or chr(int(match[1], 16)), quoted[1:-1])


def _bare(name: str) -> str:
    if (
        "=" in name
        or {"\uff1b", "\uff1d"} <= set(name)
        or trim(name).startswith(('"', "\u201c", "\u201d", "\u201e"))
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
