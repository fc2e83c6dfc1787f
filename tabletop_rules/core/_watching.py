"""Finding out whether a user's code depends on a state's *counts*, such as the turn's number.

Exact odds take states that differ only in their counts for one position. That is wrong if a
predicate, a policy or a house rule reads a count. So they are shown a copy of the state, in which
each count is `Watched`. However they get at a count, through `to_dict` or `==` for example, they
have to use that stand-in. Outside an analysis, no state holds one.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from math import lcm
from typing import Any, TypeVar

from ._game import Step
from ._state import CheckedState

T = TypeVar("T")


class Watch:
    """Runs a user's code on watched states, and keeps what that shows."""

    def __init__(self) -> None:
        self.counts_matter = False
        self.events_ahead = 0  # The most steps, one after another, taken from a state it was shown.
        self.team_size = 1  # More than 1 once the code has asked which of several players rolls.

    def answer(self, code: Callable[[Any], T], state: object) -> T:
        """`code(state)`. If that asks who rolls, it is run again as if each team-mate did.

        Every prompt names the roller, so asking is common. It matters only if the answer changes.
        """
        if self.counts_matter or not isinstance(state, CheckedState):
            return code(state)  # We cannot tell where a host's own game keeps its counts.
        with suppress(Exception):
            self.team_size = 1
            answer, later = code(self._shown(state, later=0)), 1
            while later < self.team_size and not self.counts_matter:
                if code(self._shown(state, later)) != answer:
                    self.counts_matter = True
                later += 1
            return answer
        self.counts_matter = True  # A stand-in may have caused the error. If not, it comes again.
        return code(state)

    def _shown(self, state: CheckedState, later: int) -> CheckedState:
        """Each of the two teams gets `later` more turns, which takes twice as many steps."""
        return state._recounted(lambda count: Watched(count + later, self, ahead=2 * later))


class Watched:
    """A stand-in for a count, or for a step's effects. A use that is not listed here is an error.

    `ahead` is the number of steps since the state that the `watch` showed.
    """

    __slots__ = ("ahead", "value", "watch")

    def __init__(self, value: Any, watch: Watch, ahead: int = 0) -> None:
        self.value, self.watch, self.ahead = value, watch, ahead

    def beside(self, value: Any) -> Any:
        """A stand-in for another value, under the same watch."""
        return Watched(value, self.watch, self.ahead)

    def after_step(self, state: Any) -> Any:
        """Watch the `state` that a step has led to, from the state that had this count."""
        self.watch.events_ahead = max(self.watch.events_ahead, self.ahead + 1)
        return state._recounted(lambda count: Watched(count, self.watch, self.ahead + 1))

    def _read(self) -> Any:
        self.watch.counts_matter = True
        return self.value

    def __int__(self) -> int:
        return int(self._read())

    def __iter__(self) -> Iterator[Any]:
        yield from self._read()

    def __add__(self, other: object) -> Any:
        return self._read() + other

    def __radd__(self, other: object) -> Any:
        return other + self._read()

    def __eq__(self, other: object) -> bool:
        return bool(self._read() == other)

    def __hash__(self) -> int:
        return hash(self._read())

    def __repr__(self) -> str:
        return repr(self._read())

    def __reduce__(self) -> tuple[object, ...]:
        return type(self.value), (self._read(),)

    def __mod__(self, team_size: int) -> Any:
        """This picks the player who rolls."""
        self.watch.team_size = lcm(self.watch.team_size, team_size)
        return self.value % team_size

    def __bool__(self) -> bool:
        """This asks whether there has been a tie, which is part of the position."""
        return bool(self.value)


def unwatched(value: T) -> T:
    """What a stand-in stands for, with no note taken. Any other value is returned as it is."""
    return value.value if isinstance(value, Watched) else value


def unwatched_step(step: Step) -> Step:
    return Step(step.state._recounted(unwatched), step.event, unwatched(step.effects))
