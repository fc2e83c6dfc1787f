"""The names of tokens and conditions, and the words that a house token may not take."""

import re
from collections.abc import Collection
from typing import Final
from unicodedata import normalize

from ..core._scanner import ARTICLES, PASSED, Words

TROLL: Final = "troll"
SENIOR: Final = "senior"
ROADKILL: Final = "roadkill"
FINGERS: Final = {f"finger {number}": number for number in range(1, 7)}
LANE_CHANGERS: Final = frozenset((ROADKILL, *FINGERS))

# A piece's condition is one of these, or the name of the token that has caught it.
CLEAR: Final = "clear"
HOME: Final = "home"
WRECKED: Final = "wrecked"
PARKED: Final = frozenset((HOME, WRECKED))

PLACED = ("placed", "places", "place")
ROLLED = ("rolled", "rolls", "roll")
FLIPPED = ("flipped", "flips", "flip")
PLAY = ("play", "plays", "played")

_SPELLINGS = {
    "senior citizen": SENIOR,
    "duck": "ducks",
    "black ice": "ice",
    "road kill": ROADKILL,
    "pointing finger": "finger",
    "finger": "finger",
}

_RESERVED = frozenset(
    [
        *(*PLACED, *ROLLED, *FLIPPED, *PASSED, *PLAY, *ARTICLES, *PARKED, CLEAR),
        *(TROLL, SENIOR, ROADKILL, *" ".join(_SPELLINGS).split()),
        *("red", "yellow", "small", "medium", "large", "at", "on", "and", "then", "yes", "no"),
        *("again", "not", "turn", "winner", "stacked", "nothing", "empty", "board", "race"),
        *("awaiting", "placement", "chip", "lane", "tree", "die"),
    ]
) - {"ice"}

MAX_TOKEN_NAME = 30


def is_house_name(name: object) -> bool:
    return (
        isinstance(name, str)
        and name.isalpha()
        and len(name) <= MAX_TOKEN_NAME
        and name not in _RESERVED
    )


def read_token(words: Words, known: Collection[str], wanted: str = "a token") -> str:
    """The next token's name, in any of its spellings."""
    name = words.phrase({name: name for name in known if name not in FINGERS} | _SPELLINGS)
    if name is None:
        raise words.error(wanted)
    if name == "finger":
        words.take("#")
        name = f"finger {words.number('a number from 1 to 6')}"
        if name not in FINGERS:
            raise words.error("a number from 1 to 6", back=1)
    return name


def token_name(text: str) -> str:
    """The usual name for a token written by itself, as in a stock."""
    if not isinstance(text, str):
        return text
    name = " ".join(normalize("NFC", text.casefold()).split())
    if finger := re.fullmatch(r"(?:pointing )?finger ?#? ?([0-9])", name):
        return f"finger {finger[1]}"
    return _SPELLINGS.get(name, name)


def read_block(words: Words) -> str:
    """``at c17``. Whether the track has such a block is for the caller to judge."""
    words.need("at", "on")
    word = words.peek()
    if not (word[:1].isalpha() and word.isascii() and word[1:].isdigit()):
        raise words.error("a block, such as 'c17',")
    words.advance()
    return word[0] + (word[1:].lstrip("0") or "0")
