"""The small print of a script's lines: comments, quoted names, `rules:` and `players:`."""

import re
from collections.abc import Iterator

from ..core import NotationError
from ..core._sentences import quote

# No quoted text can hold its own opening mark unescaped, which keeps every search linear.
_QUOTED = "|".join(
    [
        r'"(?:\\.|[^"\\])*+"',
        r'[\u201c\u201d\u201e](?:\\.|[^"\\\u201c-\u201e])*+["\u201c\u201d]',
        r"(?<![^\s=,])\u2018[^\u2018]*?\u2019(?=\s*(?:[,;#]|$))",
        r"(?<![^\s=,])'[^']*+'(?=\s*(?:[,;#]|$))",
    ]
)
_COMMENT = re.compile(rf"\\.|{_QUOTED}|(?P<comment>#(?![0-9]))")
_NAME = re.compile(rf"\s*+(?:(?P<quoted>{_QUOTED})\s*+|(?P<bare>[^,;]*+))(?P<mark>[,;]|$)")
_SIDE = re.compile(r"([^=,;]*+)=")
_ESCAPE = re.compile(r'\\(?:u([0-9a-fA-F]{4})|([\\"\u201c-\u201e]))')


def squeeze(text: str) -> str:
    return " ".join(text.split())


def strip_comment(line: str, *, guard: bool = True) -> str:
    """With `guard`, a ``#`` that could as well be a number sign is an error."""
    for match in _COMMENT.finditer(line):
        if match["comment"]:
            code, comment = line[: match.start()].strip(), line[match.end() :].lstrip()
            if guard and comment[:1].isdigit() and code.lower().endswith(("penny", "finger")):
                raise NotationError(
                    "Is this '#' a number sign or a comment? Put the digit right after it, "
                    "or start the comment with a word."
                )
            return code
    return line.strip()


def read_options(text: str) -> Iterator[tuple[str, str]]:
    """``a=1, b=2``. A comma before a number belongs to the value, as in a table of distances."""
    for entry in filter(str.strip, re.split(r";|,(?!\s*+[-+0-9])", text)):
        name, equals, value = entry.partition("=")
        if not equals:
            raise NotationError(f"An option is NAME=VALUE, not {quote(entry.strip())}.")
        yield squeeze(name).casefold(), squeeze(value)


def read_players(text: str) -> Iterator[tuple[str, list[str]]]:
    """``red = Ann, "Bo; Jr."; yellow = Cy``."""
    at = 0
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
        yield squeeze(side[1]).casefold(), names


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
