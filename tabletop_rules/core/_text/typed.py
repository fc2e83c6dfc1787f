"""Normalising the text that phones, chat and dictation produce. Every parser uses this module."""

import re
import unicodedata

from .._sentences import is_invisible

MAX_TEXT = 10_000

# `normalise` does not turn these words into digits, since a house token may be called `six`.
NUMBER_WORDS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
ANY_NUMBER_WORD = rf"(?:{'|'.join(NUMBER_WORDS)})\b"

_NOT_IN_THE_TABLES = {
    "\N{MINUS SIGN}": "-",
    "\N{IDEOGRAPHIC COMMA}": ",",
    "\N{IDEOGRAPHIC FULL STOP}": ".",
    **{face: f" {die} " for die, face in enumerate("⚀⚁⚂⚃⚄⚅", start=1)},
}
_KEYCAP = "\N{COMBINING ENCLOSING KEYCAP}"
# Three dice with no spaces between them, or only spaces of no width.
_THREE_KEYCAPS = re.compile(f"([1-6]){_KEYCAP}" * 3)
_NO_WIDTH = re.compile(r"(?<=\b[1-6])[\u200b\u2060\ufeff]([1-6])[\u200b\u2060\ufeff](?=[1-6]\b)")
_LIST_MARK = re.compile(
    r"\A(?:[-*+>•‣◦·▪●・]|[0-9]+[.)]|\([0-9]+\)(?=\s*[^\W\d]))(?:\s+|(?=[^\W\d]))"
)
_FINAL_MARK = re.compile(r"(?<=[^!.])(?:!++|\.{3}|\.)\Z")


def normalise(text: str) -> str:
    """Replace each character with its plain form, such as an en dash with ``-``.

    Text longer than `MAX_TEXT` is returned unchanged, for the caller to refuse.
    """
    if text.isascii() or len(text) > MAX_TEXT:
        return text
    text = "".join(map(_plain, _NO_WIDTH.sub(r" \1 ", text)))
    return _THREE_KEYCAPS.sub(r" \1 \2 \3 ", text).replace(_KEYCAP, "")


def _plain(char: str) -> str:
    if is_invisible(char):
        return ""
    if unicodedata.category(char) == "Pd":
        return "-"
    if char.isdecimal():
        return str(int(char))
    form, plain = unicodedata.decomposition(char), unicodedata.normalize("NFKC", char)
    if form.startswith(("<super>", "<sub>")):
        return char  # Or c1² would be c12.
    if form.startswith("<circle>") and char.isdigit():
        return plain + _KEYCAP
    return plain if plain.isascii() else _NOT_IN_THE_TABLES.get(plain, char)


def normalise_phrase(text: str) -> str:
    """As `normalise`, and without a final ``.``, ``!`` or ``...``."""
    return text if len(text) > MAX_TEXT else _FINAL_MARK.sub("", normalise(text).strip()).strip()


def normalise_line(line: str) -> str:
    """As `normalise_phrase`, and without a list's number or bullet."""
    return line if len(line) > MAX_TEXT else unmarked(normalise(line))


def unmarked(line: str) -> str:
    return _LIST_MARK.sub("", _FINAL_MARK.sub("", line.strip()).strip())


def first_word(line: str) -> tuple[str, str]:
    """The first word, plain and in lower case; and the rest, as typed."""
    word = re.match(r"[\W\d]*+\S*+", line)
    assert word is not None  # The pattern matches even an empty line.
    return normalise_line(word[0]).casefold(), line[word.end() :].strip()


def trim(text: str) -> str:
    """Strip spaces and invisible characters from both ends."""
    return text.strip("".join(c for c in set(text) if c.isspace() or is_invisible(c)))


def game_name(text: str) -> str:
    """``Black Ice`` and ``black_ice`` both name ``black-ice``."""
    return "-".join(normalise_phrase(text).casefold().replace("_", " ").split())
