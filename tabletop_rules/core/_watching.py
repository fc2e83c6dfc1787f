"""Finding out whether a user's code depends on a state's *counts*, such as the turn's number.

Exact odds take states that differ only in their counts for one position. That is wrong if a
predicate, a policy or a house rule reads a count. So they are shown a copy of the state, in which
each count is `Watched`. However they get at a count, through `to_dict` or `==` for example, they
have to use that stand-in. No other state ever holds one.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

import attrs

from ._state import CheckedState

T = TypeVar("T")


class Watch:
    """Runs a user's code on watched states. `counts_matter` is true once the code needs a count."""

    def __init__(self) -> None:
        self.counts_matter = False
        self.stepping = False  # Whether `steps` is running.
        self.team_size = 1  # More than 1 once the code has asked which of several players rolls.

    def answer(self, code: Callable[[Any], T], state: object) -> T:
        """`code(state)`. If that asks who rolls, it is run again for each of the other players.

        Every prompt names the roller, so asking is common. It matters only if the answer changes.
        """
        self.team_size = 1
        answer = code(self._shown(state))
        for later in range(1, self.team_size):
            self.counts_matter |= code(self._shown(state, later)) != answer
        return answer

    def steps(self, step: Callable[[Any, Any], T], state: object, events: Iterable[Any]) -> list[T]:
        """The step for each event. The game's own counting is not noted: see `for_step`."""
        shown, self.stepping, self.team_size = self._shown(state), True, 1
        steps = [step(shown, event) for event in events]
        self.stepping = False
        self.counts_matter |= self.team_size > 1
        return steps

    def stand_in(self, count: int) -> int:
        return cast("int", Watched(count, self))

    def _shown(self, state: object, later: int = 0) -> object:
        if not isinstance(state, CheckedState):
            return state  # We cannot tell where a host's own game keeps its counts.
        return state._recounted(lambda count: self.stand_in(count + later))


@attrs.frozen(eq=False)
class Watched:
    """A stand-in for a count. It is not an `int`, so any use that is not listed here is an error."""

    count: int
    watch: Watch

    def __int__(self) -> int:
        self.watch.counts_matter = True
        return int(self.count)

    def __add__(self, other: int) -> int:
        return int(self) + other

    __radd__ = __add__

    def __eq__(self, other: object) -> bool:
        return int(self) == other

    def __hash__(self) -> int:
        return hash(int(self))

    def __reduce__(self) -> tuple[object, ...]:
        return int, (int(self),)

    def __mod__(self, team_size: int) -> int:
        """This picks the player who rolls."""
        self.watch.team_size = max(self.watch.team_size, team_size)
        return self.count % team_size

    def __bool__(self) -> bool:
        """This asks whether there has been a tie, which is part of the position."""
        return bool(self.count)


def for_step(count: int) -> int:
    """The real count, if the analysis itself is taking the step. A user's look ahead is watched."""
    return count.count if isinstance(count, Watched) and count.watch.stepping else count
