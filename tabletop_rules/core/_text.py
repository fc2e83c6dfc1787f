"""Reading what people type. Text from a phone or a chat is tidied, and then scanned as words."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from typing import TypeVar
from unicodedata import normalize

from ._messages import NotationError, is_invisible, nearest, quote, suggestion, wrong_type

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


# Reading a line word by word

T = TypeVar("T")

MAX_DIGITS = 15  # Every such number is exact in JavaScript too.
MAX_NUMBER: int = 10**MAX_DIGITS - 1

ARTICLES = ("the", "a", "an")
PASSED = ("passed", "passes", "pass")
_FILLERS = {*ARTICLES, "then"}  # Too short and too optional to be worth suggesting.

# A block such as c17, a word, a number, a negative number, or any other single character.
_WORD = re.compile(r"[A-Za-z][0-9]+|[^\W\d_]+|[0-9]+|(?<!\S)-[0-9]+|\S")
_LETTERS = re.compile(r"([^\W\d_]+)")
_SPACED = re.compile(" ([-']) ")  # A phrase is kept as its words: `one - use`, `isn ' t`.
_HEAP_OF_MARKS = re.compile(r"[^\w\s!-~]{100}")


def scan(text: str, names: Collection[str] = ()) -> "Words":
    """The words of a line, once it is tidied.

    The words of these `names` are not tidied, since a save can have a token with a full-width name.
    """
    check_text(text)
    if not text.isascii():
        kept, parts = set(_LETTERS.findall(" ".join(names))), _LETTERS.split(text)
        text = "".join(part if part in kept else normalise(part) for part in parts)
    said = unmarked(text)
    start = text.rfind(said)
    return Words(text[: start + len(said)], start)


def check_text(text: str) -> None:
    if not isinstance(text, str):
        raise wrong_type("text", text)
    if len(text) > MAX_TEXT:
        raise NotationError(
            f"The text is {len(text):,} characters long, and the limit is {MAX_TEXT:,}."
        )


def composed(text: str) -> str:
    """Join letters to their accents (NFC). Skip text with 100 marks in a row: NFC is quadratic."""
    return text if text.isascii() or _HEAP_OF_MARKS.search(text) else normalize("NFC", text)


class Words:
    """A cursor over a line, from `start`. It remembers the words tried, for an error to suggest."""

    def __init__(self, text: str, start: int = 0) -> None:
        self._text, self._start = composed(text), start
        found = _WORD.findall(self._text[start:].replace("\u2019", "'").replace("\u2018", "'"))
        self._words: list[str] = [composed(word.casefold()) for word in found]
        if self._words[-1:] == ["."]:
            self._words.pop()
        self._words.append("")
        self._at = 0
        self._tried: list[Collection[str]] = []

    def peek(self) -> str:
        """The next word in lower case, or "" at the end."""
        return self._words[self._at]

    def rest(self) -> list[str]:
        """All the words that are left."""
        return self._words[self._at : -1]

    def ahead(self, count: int) -> str:
        """The next few words, with a space between them."""
        return " ".join(self._words[self._at : self._at + count])

    def take_words(self, text: str) -> bool:
        """Consume the words of `text`, if they come next."""
        words = Words(text).rest()
        if found := self._words[self._at : self._at + len(words)] == words:
            for _ in words:
                self.advance()
        else:
            self._tried.append([text])
        return found

    def advance(self) -> str:
        self._at += 1
        self._tried.clear()
        return self._words[self._at - 1]

    def take(self, *choices: str) -> str:
        """Consume and return the next word if it is one of the `choices`. Otherwise return ""."""
        if self._words[self._at] in choices:
            return self.advance()
        self._tried.append(choices)
        return ""

    def sees(self, *choices: str) -> bool:
        """Whether the next word is one of the `choices`. It is not consumed."""
        self._tried.append(choices)
        return self.peek() in choices

    def need(self, *choices: str) -> str:
        if word := self.take(*choices):
            return word
        raise self.error(" or ".join(f"'{choice}'" for choice in choices))

    def phrase(self, meanings: Mapping[str, T]) -> T | None:
        """Consume the longest phrase in `meanings`, up to three words or marks. Give its value."""
        for length in (3, 2, 1):
            if (phrase := self.ahead(length)) in meanings:
                for _ in range(length):
                    self.advance()
                return meanings[phrase]
        self._tried.append(meanings)
        return None

    def at_name(self, names: Collection[str]) -> bool:
        """Whether one of these names, of one or two words, comes next."""
        return any(self.ahead(count).replace(" - ", "-") in names for count in (1, 2, 3))

    def at_number(self) -> bool:
        word = self.peek()
        return (word.isascii() and word.isdigit()) or word in NUMBER_WORDS

    def number(self, wanted: str) -> int:
        if not self.at_number() or len(self.peek()) > MAX_DIGITS:
            raise self.error(wanted)
        word = self.advance()
        return NUMBER_WORDS.get(word) or int(word)

    def end(self) -> None:
        if self.peek():
            raise self.error("the end of the line")

    def error(self, wanted: str, *, back: int = 0) -> NotationError:
        """The error for finding something other than `wanted` here, or `back` words ago."""
        at = self._at - back
        word = self._words[at]
        tried = {choice for choices in self._tried for choice in choices if not back} - _FILLERS
        expected = sorted({_SPACED.sub(r"\1", each) for each in tried if each[:1].isalpha()})
        if word:
            column = self._start + [*_WORD.finditer(self._text[self._start :])][at].start() + 1
            where = f"at column {column}, but found {quote(word)}.{suggestion(word, expected)}"
        else:
            column, where = len(self._text) + 1, "at the end."
        return NotationError(
            f"Cannot read {quote(self._text)}: expected {wanted} {where}",
            column=column,
            suggestion=nearest(word, expected),
            expected=expected,
        )
