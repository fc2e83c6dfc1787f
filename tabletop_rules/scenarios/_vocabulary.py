"""Checking a script's words against those that a game lists."""

from collections.abc import Collection

from ..core import NotationError
from ..core._sentences import listed, quote, suggestion
from ..core._text.typed import normalise_phrase

_MOST_LISTED = 30


def known_word(text: str, known: Collection[str], what: str) -> str:
    """An effect kind or refusal code in the game's spelling. With none `known`, any word passes."""
    word = hyphenated(text)
    if known and word not in known:
        raise NotationError(f"There is no {what} {quote(word)}.{advice(word, known)}")
    return word


def hyphenated(text: str) -> str:
    return "-".join(normalise_phrase(text).casefold().split())


def advice(word: str, known: Collection[str]) -> str:
    """A sentence, with its leading space, on what to write instead."""
    words = list(known)
    choices = listed(words) if len(words) <= _MOST_LISTED else f"one from {words[0]} to {words[-1]}"
    return suggestion(word, known) or f" Use {choices}."
