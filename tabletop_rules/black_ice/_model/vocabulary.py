"""The game's words: conditions, verbs, tokens' spellings, and what a house token may be called."""

import re
from typing import Final

from ...core._scanner import ARTICLES, PASSED, composed
from ...core._typed_text import NUMBER_WORDS
from .tokens import BUILT_IN, DistanceToken, Finger

# A piece's condition is one of these, or the name of the token that has caught it.
CLEAR: Final = "clear"
HOME: Final = "home"
WRECKED: Final = "wrecked"
PARKED: Final = frozenset((HOME, WRECKED))

PLACED: Final = ("placed", "places", "place")
ROLLED: Final = ("rolled", "rolls", "roll")
FLIPPED: Final = ("flipped", "flips", "flip")
PLAY: Final = ("play", "plays", "played")

FINGER: Final = "finger"
SPELLINGS: Final = {
    **{spelling: name for name, token in BUILT_IN.items() for spelling in token.spellings},
    **dict.fromkeys(Finger.words, FINGER),
}

MAX_TOKEN_NAME: Final = 30
TABLED: Final = {
    name: token.table for name, token in BUILT_IN.items() if isinstance(token, DistanceToken)
}
_RESERVED: Final = {
    *(*PLACED, *ROLLED, *FLIPPED, *PASSED, *PLAY, *ARTICLES, *PARKED, CLEAR),
    *(*BUILT_IN, *" ".join(SPELLINGS).split()),
    *("red", "yellow", "small", "medium", "large", "at", "on", "and", "then", "yes", "no"),
    *("again", "not", "turn", "winner", "stacked", "nothing", "empty", "board", "race"),
    *("awaiting", "placement", "chip", "lane", "tree", "die"),
} - TABLED.keys()


def may_have_table(name: object) -> bool:
    """Whether `distances` can name this: a built-in token with a table, or a new word."""
    return (
        isinstance(name, str)
        and name.isalpha()
        and len(name) <= MAX_TOKEN_NAME
        and name not in _RESERVED
    )


def token_name(text: str) -> str:
    """The usual name for a token written by itself, as in a stock."""
    if not isinstance(text, str):
        return text
    name = " ".join(composed(text.casefold()).split())
    if finger := re.fullmatch(rf"(?:{'|'.join(Finger.words)}) ?#? ?([0-9]|\b\w+)", name):
        return f"{FINGER} {NUMBER_WORDS.get(finger[1], finger[1])}"
    return SPELLINGS.get(name, name)
