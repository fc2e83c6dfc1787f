"""Cutting a record down: to end at a step that is worth a look, or to begin near its end."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from itertools import islice, pairwise
from typing import Any

from ..core import Step, TabletopError
from ..records import Record

Restart = Callable[[Any, list[Step]], Any]
"""Given a state in mid-game and the steps after it, returns a start to replay those steps from."""


def up_to_a_step(record: Record, salt: int) -> Record:
    """Cut the record off after a step that `salt` chooses. A salt of 0 keeps the whole record.

    A *sight* is something that a step shows, such as a crash. The salt ranks the game's sights by
    a hash, and the cut comes after the last step that shows the top sight. So a rare sight is
    chosen as often as a common one. And unlike a step's index, a sight's hash stays the same while
    Hypothesis shrinks the rest of the game.
    """
    if not salt:
        return record
    latest: dict[object, Record] = {}
    moments = [(moment, _awaited(moment)) for moment in record._backward()]
    for (moment, after), (_, before) in pairwise(moments):
        # The sights: the change of prompt, the count of each effect, and each two effects in a row.
        effects = [(before, effect.kind, effect.rule) for effect in moment.effects]
        for sight in [(before, after), *Counter(effects).items(), *pairwise(effects)]:
            latest.setdefault(sight, moment)
    return latest[min(latest, key=lambda sight: sha256(f"{salt} {sight}".encode()).digest())]


def _awaited(record: Record) -> object:
    prompt = record.game.prompt
    return getattr(prompt and prompt(record.state), "kind", None)


def excerpt(record: Record, count: int, restart: Restart) -> Record:
    """The last `count` events, played from a new start: a long game's failure in a few lines.

    The excerpt begins earlier if it must: the new start may refuse an event, and facts cannot
    describe a position in the middle of a turn.
    """
    steps = [*record.replay()]
    for earlier in islice(record._backward(), min(count, len(record)), None):
        kept = steps[len(earlier) :]
        with suppress(TabletopError):
            return Record(record.game, restart(earlier.state, kept)).append(
                *(s.event for s in kept)
            )
    return record
