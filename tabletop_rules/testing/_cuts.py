"""Cutting a record down: to end at a step that is worth a look, or to begin near its end."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from itertools import islice, pairwise
from typing import Any

from ..core import Step, TabletopError
from ..records import Record

AnyRecord = Record[Any, Any, Any]
Givens = Callable[[Any, list[Step[Any, Any, Any]]], list[str] | tuple[str, ...]]
"""From a state and the steps that follow it, to the facts that those steps need."""


def up_to_a_step(record: AnyRecord, salt: int) -> AnyRecord:
    """The record as far as one of its steps, which is the last for a `salt` of 0.

    Any other salt ranks the sights of the game, such as a crash, and chooses the last step that has
    the best one. So a brief sight is chosen as often as a common one. And unlike a place in a list,
    a rank stays the same while the rest of the game shrinks.
    """
    if not salt:
        return record
    latest: dict[object, AnyRecord] = {}
    for earlier in islice(record._backward(), len(record)):
        for sight in _sights(earlier):
            latest.setdefault(sight, earlier)
    return latest[min(latest, key=lambda sight: sha256(f"{salt} {sight}".encode()).digest())]


def _sights(record: AnyRecord) -> list[object]:
    """What the last step shows: the kind of prompt that follows, each effect, and two in a row."""
    prompt = record.game.prompt
    effects = [(effect.kind, effect.rule) for effect in record.effects]
    return [getattr(prompt and prompt(record.state), "kind", None), *effects, *pairwise(effects)]


def excerpt(record: AnyRecord, count: int, givens: Givens) -> AnyRecord:
    """The last `count` events, played from a given position: a long game's failure in a few lines.

    It begins earlier if it must, since facts cannot describe the middle of a turn.
    """
    game, steps = record.game, [*record.replay()]
    for earlier in islice(record._backward(), min(count, len(record)), None):
        kept = steps[len(earlier) :]
        with suppress(TabletopError):
            given = givens(earlier.state, kept)
            start = game.new_game(earlier.state.rules, players=None, given=given)
            return Record(game, start).append(*(step.event for step in kept))
    return record
