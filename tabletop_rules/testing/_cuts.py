"""Cutting a record down: to end at a step that is worth a look, or to begin near its end."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from itertools import islice, pairwise
from typing import Any

from ..core import Step, TabletopError
from ..records import AnyRecord, Record

Restart = Callable[[Any, list[Step[Any, Any, Any]]], Any]
"""From a state and the steps that follow it, to the first state of a game that is to play them."""


def up_to_a_step(record: AnyRecord, salt: int) -> AnyRecord:
    """The record as far as one of its steps, which is the last for a `salt` of 0.

    Any other salt ranks the sights of the game, such as a crash, and chooses the last step that has
    the best one. So a brief sight is chosen as often as a common one. And unlike a place in a list,
    a rank stays the same while the rest of the game shrinks.
    """
    if not salt:
        return record
    latest: dict[object, AnyRecord] = {}
    moments = [(moment, _awaited(moment)) for moment in record._backward()]
    for (moment, after), (_, before) in pairwise(moments):
        # The change of prompt, how many there are of each effect, and each two in a row.
        effects = [(before, effect.kind, effect.rule) for effect in moment.effects]
        for sight in [(before, after), *Counter(effects).items(), *pairwise(effects)]:
            latest.setdefault(sight, moment)
    return latest[min(latest, key=lambda sight: sha256(f"{salt} {sight}".encode()).digest())]


def _awaited(record: AnyRecord) -> object:
    prompt = record.game.prompt
    return getattr(prompt and prompt(record.state), "kind", None)


def excerpt(record: AnyRecord, count: int, restart: Restart) -> AnyRecord:
    """The last `count` events, played from a new start: a long game's failure in a few lines.

    It begins earlier if it must: an event may be refused, and no facts describe the middle of a turn.
    """
    steps = [*record.replay()]
    for earlier in islice(record._backward(), min(count, len(record)), None):
        kept = steps[len(earlier) :]
        with suppress(TabletopError):
            return Record(record.game, restart(earlier.state, kept)).append(
                *(s.event for s in kept)
            )
    return record
