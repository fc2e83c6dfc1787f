"""The checks of a script. None may pass by accident, so an unknown word is always an error."""

import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from ..core import NotationError, TabletopError
from ..core._scanner import Words
from ..core._sentences import listed, quote, suggestion
from ..core._setup import AnyGame
from ..core._typed_text import normalise_line, normalise_phrase
from ..records import Record

AnyRecord = Record[Any, Any, Any]

_EFFECT = re.compile(r"((?:not\s++)*+)effect\s++(.*)", re.IGNORECASE | re.DOTALL)
_BECAUSE = re.compile(r"\bbecause\b", re.IGNORECASE)
_DENIALS = re.compile(r"\A(?:not\s++)++", re.IGNORECASE)
_WINNER = re.compile(r"(?:no\s++)?winner\b", re.IGNORECASE)
_UNKNOWN_FACT = ValueError, LookupError  # What a host's game may raise at a fact that it lacks.


def expect(record: AnyRecord, text: str) -> str | None:
    """What is true instead, if the expectation is not."""
    if match := _EFFECT.fullmatch(text):
        return _expect_effect(record, match[2], wanted=len(match[1].split()) % 2 == 0)
    game, state = record.game, record.state
    return None if _holds(game, state, text) else _instead(game, state, text)


def _holds(game: AnyGame, state: object, text: str) -> bool:
    """A game's own reading comes first. Every game also gets ``not`` and the facts of a winner."""
    denials, fact = _split_denials(text)
    about_winner = _WINNER.match(fact)
    if game.holds and not denials and not about_winner:
        return game.holds(state, text)
    own = None
    with suppress(*_UNKNOWN_FACT):
        own = game.holds and game.holds(state, text)
    if own:
        return True
    try:
        if not denials:
            return _winner_holds(game, state, fact)
        # A game that calls the unknown false would call a true fact false for its final `!`.
        wordings = [fact] if own is None else [fact, normalise_line(fact)]
        return any(_holds(game, state, each) for each in wordings) == (denials % 2 == 0)
    except TabletopError:
        if own is None or game.sides:
            raise
        return False  # With no list of sides, only the game can tell that it names a real one.


def _split_denials(text: str) -> tuple[int, str]:
    fact = _DENIALS.sub("", text)
    return len(text.split()) - len(fact.split()), fact


def _instead(game: AnyGame, state: object, text: str) -> str:
    _, fact = _split_denials(text)
    for asked in (text, fact):
        with suppress(*_UNKNOWN_FACT):
            if game.explain_fact:
                return game.explain_fact(state, asked)
    return str(game.outcome(state) or "no winner") if _WINNER.match(fact) else "the opposite"


def _expect_effect(record: AnyRecord, text: str, *, wanted: bool) -> str | None:
    known = record.game.effect_kinds
    kind = _known(text, known, "effect kind")
    if not len(record):
        raise NotationError("There is no event yet to have had an effect.")
    if not wanted and not known:
        raise NotationError(f"'not effect' needs {record.game.name} to list its effect_kinds.")
    kinds = [effect.kind for effect in record.effects]
    if (kind in kinds) == wanted:
        return None
    return f"the last event's effects were {listed(kinds, 'and') or 'none'}"


def _winner_holds(game: AnyGame, state: object, text: str) -> bool:
    outcome = game.outcome(state)
    winner = outcome and outcome.winner
    words = Words(text)
    if words.take("no"):
        words.need("winner")
        named = None
    elif words.take("winner"):
        words.take("the")
        named = words.need(*game.sides or [winner or "a side that has won"])
    else:
        raise words.error(f"'winner SIDE' or 'no winner', as {game.name} has no other facts,")
    words.end()
    return named == winner


def split_refusal(game: AnyGame, text: str) -> tuple[str, str | None]:
    """The event of a ``refuse`` line, and the code that it names."""
    event, *because = _BECAUSE.split(text, maxsplit=1)
    code = _known(because[0], game.refusal_codes, "refusal code") if because else None
    return event.rstrip().removesuffix(","), code


def _known(text: str, known: Collection[str], what: str) -> str:
    word = "-".join(normalise_phrase(text).casefold().split())
    if known and word not in known:
        hint = suggestion(word, known) or f" Use {listed(known)}."
        raise NotationError(f"There is no {what} {quote(word)}.{hint}")
    return word
