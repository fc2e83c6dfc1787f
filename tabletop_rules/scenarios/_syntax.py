"""The small print of a script's lines: comments, quoted names, `rules:` and `players:`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ..core import NotationError
from ..core._sentences import quote
from ..core._typed_text import NUMBER_WORDS, normalise, read_leniently, trim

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
_NUMBER = re.compile(rf"[0-9]|(?:{'|'.join(NUMBER_WORDS)})\b", re.IGNORECASE)
_MORE_SIDES = re.compile(r"[^\w=;]*+\w[^=;]*+;[^=;]*+=")
_WIDE_MARK = re.compile(rf"({_QUOTED})|[\uff1d\uff0c\uff1b\u3001]")  # = , ; and another comma.
_NAME = re.compile(rf"\s*+(?:(?P<quoted>{_QUOTED})\s*+|(?P<bare>[^,;]*+))(?P<mark>[,;]|$)")
_SIDE = re.compile(r"([^=,;]*+)=")
_ESCAPE = re.compile(r'\\(?:u([0-9a-fA-F]{4})|([\\"\u201c-\u201e]))')
_NEAR = 100  # How far to look on either side of a `#`.


def squeeze(text: str) -> str:
    return " ".join(text.split())


def strip_comment(text: str, heading: str = "") -> str:
    """What follows a heading or keyword, less its comment. A doubtful ``#`` is an error."""
    for match in _COMMENT.finditer(text):
        mark, at = match["comment"], match.start()
        if not mark or (mark != "#" and heading in ("scenario", "players")):
            continue  # Names are left as typed.
        if heading == "players":
            _check_no_name_is_cut(text[:at], text[at + 1 :])
        if heading in ("scenario", "players") or not _is_number_sign(text, at):
            return text[:at].strip()
    return text.strip()


def _check_no_name_is_cut(before: str, after: str) -> None:
    touches = re.fullmatch(r"""[^\s;"'\u2019\u201c\u201d]""", before[-1:])
    if touches or before.rstrip().endswith(("=", ",")) or _MORE_SIDES.match(after):
        raise NotationError(
            "Is this '#' part of a name or a comment? Put the name in quotes, "
            "or the comment on a line of its own."
        )


def _is_number_sign(text: str, at: int) -> bool:
    before, after = normalise(text[max(at - _NEAR, 0) : at]), normalise(text[at + 1 : at + _NEAR])
    if not before.rstrip().lower().endswith(("penny", "finger")):
        return False
    if after[:1].isspace() and after.lstrip()[:1].isdigit():
        raise NotationError(
            "Is this '#' a number sign or a comment? Put the digit right after it, "
            "or start the comment with a word."
        )
    return bool(_NUMBER.match(after))


def _with_plain_marks(text: str) -> str:
    """Only the separators are made plain. What they separate is for the game to read."""
    return _WIDE_MARK.sub(lambda match: match[1] or normalise(match[0]), text)


def read_options(text: str) -> Iterator[tuple[str, str]]:
    """``a=1, b=2``. A comma before a number belongs to the value, as in a table of distances."""
    text = _with_plain_marks(text)
    cuts = [
        mark.start()
        for mark in re.finditer("[,;]", text)
        if mark[0] == ";" or not _opens_with_number(text[mark.end() : mark.end() + _NEAR])
    ]
    entries = (text[start + 1 : end] for start, end in pairwise([-1, *cuts, len(text)]))
    for entry in filter(trim, entries):
        name, equals, value = entry.partition("=")
        if not equals:
            raise NotationError(f"An option is NAME=VALUE, not {quote(entry.strip())}.")
        yield squeeze(name).casefold(), squeeze(value)


def _opens_with_number(text: str) -> bool:
    text = normalise(text).lstrip()
    return text.startswith(("-", "+")) or bool(_NUMBER.match(text))


def read_players(text: str) -> list[tuple[str, list[str]]]:
    """``red = Ann, "Bo; Jr."; yellow = Cy``."""
    return read_leniently(_sides, text, lambda line: _with_plain_marks(trim(line)))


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
    if "=" in name or name.startswith(('"', "\u201c", "\u201d", "\u201e")):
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
