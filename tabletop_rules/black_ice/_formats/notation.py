"""Reading an event from text."""

import re
from collections.abc import Collection
from functools import lru_cache

from ...core._text import ARTICLES, MAX_DIGITS, PASSED, Words, scan
from .._model.board import PIECES, SIZES, TEAMS
from .._model.events import Choose, Event, Flip, NamedRoll, Pass, Place, PlayAgain, Roll
from .._model.tokens import FINGERS
from .._model.vocabulary import (
    CHOSE,
    FINGER,
    FLIPPED,
    PLACED,
    PLAY,
    ROLLED,
    SPELLINGS,
    by_phrase,
    may_be_option,
    option_key,
)

_SHORT = 40
_BLOCK = re.compile("[a-z][0-9]*")  # The row can be a word of its own: C 17.
_NUMBER = re.compile(rf"-?[0-9]{{1,{MAX_DIGITS}}}")
_AT = {"at", "on"}
_VERBS = {*PLACED, *ROLLED, *FLIPPED, *PASSED, *PLAY, *CHOSE}
_OF_A_FULL_EVENT = {*TEAMS, *_VERBS} - {*CHOSE}  # A token can be called `chose`.
_BRACKETS = {"(": ")", "[": "]", "{": "}"}

Options = tuple[str | int, ...]


def parse_event(text: str, tokens: tuple[str, ...], options: Options) -> Event:
    """Short lines are cached, since a game repeats the same few hundred over and over."""
    short = type(text) is str and len(text) <= _SHORT
    return _read_short(text, tokens, options) if short else _read(text, tokens, options)


def _read(text: str, tokens: tuple[str, ...], options: Options) -> Event:
    return _event(scan(text, tokens), tokens, options)


_read_short = lru_cache(maxsize=2048)(_read)


def parse_choice(text: str, tokens: tuple[str, ...], options: Options) -> Event:
    """An option by itself, even one such as ``pass``; or else a whole event."""
    words = scan(text, tokens)
    if (option := _meant([text], options)) is not None:  # In `- 3`, the dash may be no bullet.
        return Choose(option)
    said = words.rest()
    has_verb = len(said) > 1 and not _VERBS.isdisjoint(said)
    if has_verb and _meant(said, options) is None:
        return _event(words, tokens, options)
    return Choose(_option(words, options))


def parse_answer(text: str, tokens: tuple[str, ...]) -> Event | type[Roll] | type[Flip]:
    """An event, which may lack its verb. A verb alone gives only the kind of event."""
    words = scan(text, tokens)
    match words.rest():
        case [verb, *rest] if verb in ROLLED and rest in ([], ["the", "dice"], ["the", "die"]):
            return Roll
        case [verb, *rest] if verb in FLIPPED and rest in ([], ["the", "chip"]):
            return Flip
        case ["yes" | "no" as side]:
            return Flip(side == "yes")
        case [first, *rest] if (words.at_number() or first in _BRACKETS) and _AT.isdisjoint(rest):
            return _roll(words, None)
        case said if not _VERBS.intersection(said) and set(SIZES).intersection(said[:2]):
            return _roll(words, None)
        case said if {*_AT, FINGER, *tokens} & set(said) and _OF_A_FULL_EVENT.isdisjoint(said):
            words.take(*PLACED)  # The verb is absent, but trying it lets an error suggest it.
            placing = _placing(words, None, tokens)
            words.end()
            return placing
    return _event(words, tokens, options=())


def _event(words: Words, tokens: tuple[str, ...], options: Options) -> Event:
    if words.take(*PLAY):
        words.need("again")
        event: Event = PlayAgain()
    else:
        words.take("the")
        event = _deed(words, words.take(*TEAMS) or None, tokens, options)
    words.end()
    return event


def _deed(words: Words, team: str | None, tokens: tuple[str, ...], options: Options) -> Event:
    if words.take(*ROLLED):
        return _roll(words, team)
    if words.take(*PLACED):
        return _placing(words, team, tokens)
    if words.take(*FLIPPED):
        words.take(*ARTICLES)
        return Flip(words.need("yes", "no") == "yes", team)
    if words.take(*PASSED):
        return Pass(team)
    if words.take(*CHOSE):
        return Choose(_option(words, options), team)
    raise words.error("'rolled', 'placed', 'flipped', 'chose', 'passed' or 'play again'")


def _option(words: Words, options: Options) -> str | int:
    """The option that is meant. Any other that could be one is for the rules to refuse."""
    said = words.rest()
    if (option := _meant(said, options)) is None:
        text = " ".join(said).replace(" - ", "-")
        option = int(text) if _NUMBER.fullmatch(text) else text
        if not may_be_option(option) or "any" in said:  # In a script, that word is for chance.
            raise words.error("one option")
    for _ in said:
        words.advance()
    return option


def _meant(said: list[str], options: Options) -> str | int | None:
    """The option that these words spell. A piece's size will do, if no other piece has it."""
    pieces = [piece for piece in PIECES if piece in options]
    sizes = [piece.size for piece in pieces]
    by_size = {piece.size: piece for piece in pieces if sizes.count(piece.size) == 1}
    known = by_size | {option_key(each): each for each in options}
    key = option_key(" ".join(said))
    article, _, rest = key.partition(" ")
    return known.get(key, known.get(rest) if article in ARTICLES else None)


def _placing(words: Words, team: str | None, tokens: tuple[str, ...]) -> Place:
    words.take(*ARTICLES)
    token = read_token(words, tokens)
    words.need("at", "on")
    return Place(token, read_block_name(words), team)


def _roll(words: Words, team: str | None) -> Roll:
    """``3, 5 and 1``, ``3-5-1``, ``[3, 5, 1]``, ``[3] [5] [1]`` or ``small 3, red large 5``."""
    dice, sizes, closing = list[int](), list[str](), None
    while True:
        closing = closing or _BRACKETS.get(words.take(*_BRACKETS))
        words.take(*ARTICLES)
        if sizes or (not dice and words.sees(*TEAMS, *SIZES)):  # All dice have names, or none.
            team = words.take(*([team] if team else TEAMS)) or team
            sizes.append(words.need(*SIZES))
            words.take(":", "=", "-")
        dice.append(words.number("a die's number"))
        if closing and words.peek() in (closing, ""):
            words.need(closing)
            closing = None
        if not words.peek():
            return NamedRoll(dice, team, tuple(sizes)) if sizes else Roll(dice, team)
        if not words.take("-", "/", ";"):
            words.take(",")
            words.take("and")


def read_token(words: Words, known: Collection[str], wanted: str = "a token") -> str:
    """The next token's name, in any of its spellings."""
    name = words.phrase(by_phrase(name for name in known if name not in FINGERS) | SPELLINGS)
    if name is None:
        raise words.error(wanted)
    if name == FINGER:
        words.take("#")
        name = f"{FINGER} {words.number('a number from 1 to 6')}"
        if name not in FINGERS:
            raise words.error("a number from 1 to 6", back=1)
    return name


def read_block_name(words: Words) -> str:
    """``c17``. Whether the track has such a block is for the caller to judge."""
    wanted = "a block, such as 'c17',"
    if not _BLOCK.fullmatch(words.peek()):
        raise words.error(wanted)
    word = words.advance()
    lane, row = word[0], word[1:] or str(words.number(wanted))
    return lane + (row.lstrip("0") or "0")
