"""The game's words: conditions, verbs, tokens' spellings, and how tokens and options are named."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from ...core._text import ARTICLES, MAX_NUMBER, NUMBER_WORDS, PASSED, Words, composed, normalise
from ...core._values import is_whole
from .hooks import Catcher
from .tokens import BUILT_IN, Finger

# A piece's condition is one of these, or the name of the token that has caught it.
CLEAR: Final = "clear"
HOME: Final = "home"
WRECKED: Final = "wrecked"
PARKED: Final = frozenset((HOME, WRECKED))

PLACED: Final = ("placed", "places", "place")
ROLLED: Final = ("rolled", "rolls", "roll")
FLIPPED: Final = ("flipped", "flips", "flip")
CHOSE: Final = ("chose", "chooses", "choose")  # Not in `_GRAMMAR`, so a token can be called these.
PLAY: Final = ("play", "plays", "played")

FINGER: Final = "finger"
SPELLINGS: Final = {
    **{spelling: name for name, token in BUILT_IN.items() for spelling in token.spellings},
    **dict.fromkeys(Finger.words, FINGER),
}

MAX_TOKEN_NAME: Final = 30
MAX_OPTION: Final = 40
TABLED: Final = {
    name: tuple(token.table)
    for name, token in BUILT_IN.items()
    if isinstance(token, Catcher) and token.table
}
_GRAMMAR: Final = {
    *(*PLACED, *ROLLED, *FLIPPED, *PASSED, *PLAY, *ARTICLES, *PARKED, CLEAR),
    *("red", "yellow", "small", "medium", "large", "at", "on", "and", "then", "yes", "no"),
    *("again", "not", "turn", "winner", "stacked", "nothing", "empty", "board", "race"),
    *("awaiting", "placement", "chip", "lane", "tree", "die"),
}
_RESERVED: Final = {*_GRAMMAR, *BUILT_IN, *" ".join(SPELLINGS).split()} - TABLED.keys()


def may_have_table(name: object) -> bool:
    """Whether `distances` can name this: a built-in token with a table, or a new word."""
    return (
        isinstance(name, str)
        and name.isalpha()
        and len(name) <= MAX_TOKEN_NAME
        and name not in _RESERVED
    )


def may_name_rule(name: object) -> bool:
    """Whether a house rule can be called this: a new word, or two joined by a space or hyphen."""
    return (
        type(name) is str
        and len(name) <= MAX_TOKEN_NAME
        and all(word.isalpha() for word in re.split("[ -]", name, maxsplit=1))
        and name == token_name(name)
        and name not in (*_RESERVED, *TABLED, "end-block")
    )


def may_name_token(name: object) -> bool:
    """A token's name appears in events and facts, so it cannot contain their words, like ``at``."""
    return may_name_rule(name) and _GRAMMAR.isdisjoint(re.split("[ -]", str(name)))


def may_be_option(option: object) -> bool:
    """Whether ``chose OPTION`` reads back, in a script too: a whole number, or plain words."""
    words = r"[^\W_]+(?:[ -][^\W_]+)*"
    return (
        isinstance(option, str) and len(option) <= MAX_OPTION and bool(re.fullmatch(words, option))
    ) or is_whole(option, -MAX_NUMBER, MAX_NUMBER)


@lru_cache(maxsize=4096)  # Each answer plays its event again, and so checks the options again.
def option_key(option: str | int) -> str:
    """What the spellings of an option share: ``C 17`` is ``c17``, and ``two-way`` is ``2 way``."""
    words = Words(normalise(str(option))).rest()
    key = " ".join(str(NUMBER_WORDS.get(word, word)) for word in words).replace(" - ", " ")
    return re.sub(r"\A([-a-z]) (?=[0-9])", r"\1", key)


def by_phrase(names: Iterable[str]) -> dict[str, str]:
    """Key each name by the words that the scanner reads: ``one - use`` for ``one-use``."""
    return {name.replace("-", " - "): name for name in names}


def token_name(text: str) -> str:
    """The usual name for a token written by itself, as in a stock: ``Black Ice`` gives ``ice``."""
    if not isinstance(text, str):
        return text
    name = " ".join(composed(text.casefold()).split())
    if finger := re.fullmatch(rf"(?:{'|'.join(Finger.words)}) ?#? ?([0-9]|\b\w+)", name):
        return f"{FINGER} {NUMBER_WORDS.get(finger[1], finger[1])}"
    return SPELLINGS.get(name, name)
