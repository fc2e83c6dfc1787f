"""Exhaustive search, breadth first, so that the first record found is a shortest."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from typing import Any

from ..core import Game, TabletopError
from ..core._game import EffectT, EventT, StateT
from ..records import Record

_BY_POSITION = " key=game.position_key leaves the count of turns out."


class SearchLimitError(TabletopError):
    """There are more states than the cap, so the search has proved nothing."""

    __module__ = "tabletop_rules.testing"


def reachable(
    game: Game[Any, StateT, EventT, EffectT],
    start: StateT,
    *,
    max_states: int = 100_000,
    key: Callable[[StateT], Hashable] | None = None,
) -> Iterator[Record[StateT, EventT, EffectT]]:
    """A shortest record to each state that `legal_events` can reach, the nearest first.

    States with the same `key` count as one. `game.position_key` leaves the count of turns out, and
    so proves nothing about a turn limit.
    """
    identify: Callable[[StateT], Hashable] = key or (lambda state: state)
    queue, seen = deque([Record(game, start)]), {identify(start)}
    yield queue[0]
    while queue:
        record = queue.popleft()
        for event in game.legal_events(record.state):
            longer = record.append(event)
            identity = identify(longer.state)
            if identity in seen:
                continue
            if len(seen) >= max_states:
                raise SearchLimitError(
                    f"There are over {max_states:,} states, so nothing is proved beyond "
                    f"{len(record)} events. Raise max_states, or search a smaller game."
                    + (_BY_POSITION if game.position_key and not key else "")
                )
            seen.add(identity)
            queue.append(longer)
            yield longer


def find_violation(
    game: Game[Any, StateT, EventT, EffectT],
    start: StateT,
    invariant: Callable[[StateT], object],
    *,
    max_states: int = 100_000,
    key: Callable[[StateT], Hashable] | None = None,
) -> Record[StateT, EventT, EffectT] | None:
    """A shortest record that makes `invariant` false, or ``None`` if no reachable state does.

    Raises `SearchLimitError`, and never returns ``None``, if the search could not be finished.

    >>> from tabletop_rules import freeze_tag
    >>> from tabletop_rules.testing import find_violation
    >>> find_violation(freeze_tag.GAME, freeze_tag.new_game(), lambda state: 2 in state.free)
    <Record of freeze-tag, 1 events: [...]>
    """
    records = reachable(game, start, max_states=max_states, key=key)
    return next((record for record in records if not invariant(record.state)), None)
