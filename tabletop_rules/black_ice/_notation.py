"""Reading an event from text."""

from functools import lru_cache

from ..core._scanner import ARTICLES, PASSED, Words
from ._board import TEAMS
from ._events import Event, Flip, Pass, Place, PlayAgain, Roll
from ._vocabulary import FLIPPED, PLACED, PLAY, ROLLED, read_block, read_token

_SHORT = 40


def read_event(text: str, tokens: tuple[str, ...]) -> Event:
    """A game says the same few hundred short lines over and over, so those are read only once."""
    short = type(text) is str and len(text) <= _SHORT
    return _read_short(text, tokens) if short else _read(text, tokens)


def _read(text: str, tokens: tuple[str, ...]) -> Event:
    words = Words(text)
    if words.take(*PLAY):
        words.need("again")
        event: Event = PlayAgain()
    else:
        words.take("the")
        event = _deed(words, words.take(*TEAMS) or None, tokens)
    words.end()
    return event


_read_short = lru_cache(maxsize=2048)(_read)


def _deed(words: Words, team: str | None, tokens: tuple[str, ...]) -> Event:
    if words.take(*ROLLED):
        return Roll(_dice(words), team)
    if words.take(*PLACED):
        words.take(*ARTICLES)
        return Place(read_token(words, tokens), read_block(words), team)
    if words.take(*FLIPPED):
        words.take(*ARTICLES)
        return Flip(words.need("yes", "no") == "yes", team)
    if words.take(*PASSED):
        return Pass(team)
    raise words.error("'rolled', 'placed', 'flipped', 'passed' or 'play again'")


def _dice(words: Words) -> list[int]:
    dice = []
    while True:
        words.take(*ARTICLES)
        dice.append(words.number("a die's number"))
        if not words.peek():
            return dice
        words.take(",")
        words.take("and")
