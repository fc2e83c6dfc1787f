"""The state of a game. It counts nothing, so there are only finitely many."""

from typing import NoReturn, TypeAlias

import attrs

from ..core import Outcome
from ..core._checks import refuse_construction
from ..core._players import Names
from ._options import PENNIES, Rules, Side

ALL_PENNIES = frozenset(PENNIES)


@attrs.frozen
class Opening:
    """The pennies' first turn (FT2)."""

    unflicked: frozenset[int]


@attrs.frozen
class Turn:
    side: Side


@attrs.frozen
class Over:
    outcome: Outcome[Side]


Phase: TypeAlias = Opening | Turn | Over


@attrs.frozen(init=False)
class State:
    """A moment in a game. `frozen` holds the numbers of the frozen pennies."""

    rules: Rules
    _players: tuple[Names, ...]
    frozen: frozenset[int]
    _phase: Phase

    def __init__(self, *private: NoReturn, **fields: NoReturn) -> None:
        refuse_construction()

    def __deepcopy__(self, memo: object) -> "State":
        return self  # Search frameworks deep-copy at every node, and nothing in here can change.

    @property
    def players(self) -> dict[Side, Names]:
        """Each side's player, as a tuple of one name."""
        return dict(zip(Side, self._players, strict=True))

    @property
    def free(self) -> frozenset[int]:
        """The numbers of the free pennies."""
        return ALL_PENNIES - self.frozen


def make_state(
    rules: Rules, players: tuple[Names, ...], frozen: frozenset[int], phase: Phase
) -> State:
    state = object.__new__(State)
    state.__attrs_init__(rules, players, frozen, phase)
    return state


def side_to_move(state: State) -> Side | None:
    phase = state._phase
    if type(phase) is Turn:
        return phase.side
    return Side.PENNIES if type(phase) is Opening else None


def outcome_of(state: State) -> Outcome[Side] | None:
    return state._phase.outcome if isinstance(state._phase, Over) else None
