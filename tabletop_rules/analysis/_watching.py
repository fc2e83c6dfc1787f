"""Finding out whether a user's code depends on a state's *counts*, such as the turn's number.

Exact odds take states that differ only in their counts for one position. That is wrong if a
predicate, a policy or a house rule reads a count. So they are shown a copy of the state, with a
stand-in for each count. However they get at a count, through `to_dict` or `==` for example, they
have to use that stand-in.

The game's own rules play on with the stand-ins, and need not know of them. They do only this with
a count, none of which is a reading: add 1, add both teams' turns, compare the turns with the turn
limit, pick the player who rolls, and ask whether there has been a tie.
"""

from collections.abc import Callable
from contextlib import suppress
from math import lcm
from typing import Any, TypeVar

from ..core._game import CheckedState

T = TypeVar("T")


class Watch:
    """Runs a user's code on watched states, and keeps what that shows."""

    def __init__(self) -> None:
        self.counts_matter = False
        self.turns_ahead = 0  # How many turns before play does the code may meet the turn limit.
        self.team_size = 1  # More than 1 once the code has asked which of several players rolls.

    def answer(
        self, code: Callable[[Any], T], state: object, gist: Callable[[T], object] = lambda x: x
    ) -> T:
        """`code(state)`. If that asks who rolls, it is run again as if each team-mate did.

        Every prompt names the roller, so asking is common. It matters only if it changes the `gist`
        of the answer.
        """
        if self.counts_matter or not isinstance(state, CheckedState):
            return code(state)  # We cannot tell where a host's own game keeps its counts.
        with suppress(Exception):
            self.team_size = 1
            answer, later = code(self._shown(state, later=0)), 1
            while later < self.team_size and not self.counts_matter:
                if gist(code(self._shown(state, later))) != gist(answer):
                    self.counts_matter = True
                later += 1
            return answer
        self.counts_matter = True  # A stand-in may have caused the error. If not, it comes again.
        return code(state)

    def _shown(self, state: Any, later: int) -> object:
        """The state with stand-ins, and with `later` more turns for each team."""

        def stand_in(name: str, count: int) -> _Count:
            if name == "ties":
                return _Count(count, self, ahead=0, limit=None)
            return _Turns(count + later, self, later, state.rules.turn_limit)

        return state._recounted(stand_in)


def unwatched(state: CheckedState) -> CheckedState:
    return state._recounted(lambda _, count: count.value if isinstance(count, _Count) else count)


def turns_later(state: CheckedState, turns: int) -> CheckedState:
    """The same position, so many turns later. The first side gets them all."""
    extra = iter([turns])
    return state._recounted(lambda name, count: count + (next(extra, 0) if name == "turns" else 0))


class _Count:
    """A stand-in for a count. A use that is not listed here is an error.

    It is `ahead` of the count in the real state by so much. To compare it with its `limit` is no
    reading, since the analysis plays a limit out unless it is too far off to matter.
    """

    def __init__(self, value: int, watch: Watch, ahead: int, limit: int | None) -> None:
        self.value, self.watch, self.ahead, self.limit = value, watch, ahead, limit

    def __add__(self, other: Any) -> Any:
        if type(other) is int and other == 1:
            return type(self)(self.value + 1, self.watch, self.ahead + 1, self.limit)
        return int(self) + other

    def __eq__(self, other: object) -> bool:
        if isinstance(other, _Count) or other != self.limit:
            return int(self) == other
        self.watch.turns_ahead = max(self.watch.turns_ahead, self.ahead + 1)
        return self.value == other

    def __bool__(self) -> bool:
        return bool(self.value)

    # These are readings.

    def __int__(self) -> int:
        self.watch.counts_matter = True
        return self.value

    def __hash__(self) -> int:
        return hash(int(self))

    def __repr__(self) -> str:
        return repr(int(self))

    def __reduce__(self) -> tuple[object, ...]:
        return int, (int(self),)


class _Turns(_Count):
    """One side's turns. No effect has this count, so only the game's own rules can add to it."""

    def __add__(self, other: Any) -> Any:
        if isinstance(other, _Turns):
            value, ahead = self.value + other.value, self.ahead + other.ahead
            return _Count(value, self.watch, ahead, self.limit)
        return super().__add__(other)

    def __mod__(self, team_size: int) -> int:
        self.watch.team_size = lcm(self.watch.team_size, team_size)
        return self.value % team_size
