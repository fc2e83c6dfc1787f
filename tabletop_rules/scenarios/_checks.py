"""The checks of a script. None may pass by accident, so an unknown word is always an error."""

import re
from collections.abc import Collection
from typing import Any

from ..core import NotationError
from ..core._facts import Fact, read_fact
from ..core._scanner import Words
from ..core._sentences import listed, quote, suggestion
from ..core._setup import AnyGame
from ..records import Record

AnyRecord = Record[Any, Any, Any]

_EFFECT = re.compile(r"((?:not\s++)*+)effect\s++(.*)", re.IGNORECASE | re.DOTALL)
_BECAUSE = re.compile(r"\bbecause\b", re.IGNORECASE)


def expect(record: AnyRecord, text: str) -> str | None:
    """What is true instead, if the expectation is not."""
    if match := _EFFECT.fullmatch(text):
        return _expect_effect(record, match[2], wanted=len(match[1].split()) % 2 == 0)
    game, state = record.game, record.state
    if game.holds(state, text) if game.holds else _outcome_holds(game, state, text):
        return None
    if game.explain_fact:
        return game.explain_fact(state, text)
    return "the opposite" if game.holds else str(game.outcome(state) or "no winner")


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


def _outcome_holds(game: AnyGame, state: object, text: str) -> bool:
    """The facts that a game has even without a `holds`."""
    outcome = game.outcome(state)
    winner = outcome and outcome.winner

    def nothing_else(words: Words) -> Fact:
        raise words.error(f"'winner SIDE' or 'no winner', as {game.name} has no other facts,")

    fact, asserted = read_fact(text, game.sides or [winner or "a side that has won"], nothing_else)
    if fact.topic != "winner":
        nothing_else(Words(text))
    return bool(fact.value == winner) == asserted


def split_refusal(game: AnyGame, text: str) -> tuple[str, str | None]:
    """The event of a ``refuse`` line, and the code that it names."""
    event, *because = _BECAUSE.split(text, maxsplit=1)
    code = _known(because[0], game.refusal_codes, "refusal code") if because else None
    return event.rstrip().removesuffix(","), code


def _known(text: str, known: Collection[str], what: str) -> str:
    word = "-".join(text.casefold().removesuffix(".").split())
    if known and word not in known:
        hint = suggestion(word, known) or f" Use {listed(known)}."
        raise NotationError(f"There is no {what} {quote(word)}.{hint}")
    return word
