"""The word scanner that reads the events and facts of both games."""

import re
from collections.abc import Collection, Mapping
from typing import TypeVar
from unicodedata import normalize

from .._errors import NotationError, wrong_type
from .._sentences import nearest, quote, suggestion
from .typed import MAX_TEXT, NUMBER_WORDS, normalise, unmarked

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

    __slots__ = ("_at", "_start", "_text", "_tried", "_words")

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
