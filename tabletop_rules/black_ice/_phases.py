"""What a state is waiting for, with all that must be remembered until it comes."""

from typing import TypeAlias

import attrs

from ..core import Outcome
from ._board import Team

Moves: TypeAlias = tuple[tuple[int, int], ...]
"""Cars, each with its die, in the order that they move."""


@attrs.frozen
class Placing:
    """`left` holds each side's unplaced tokens, as sorted board bytes."""

    side: int
    left: tuple[bytes, bytes]


@attrs.frozen
class TrollFlip:
    """Cars before this one in dice order have had their flips."""

    side: int
    car: int


@attrs.frozen
class _Waiting:
    """A phase that needs to remember only whose turn it is."""

    side: int


class Rolling(_Waiting):
    __slots__ = ()


@attrs.frozen
class LaneRoll:
    """A car is on RoadKill. `used` is the cells that have acted in its move; `moves` follow it."""

    side: int
    car: int
    used: frozenset[int]
    moves: Moves


class TreeFlip(_Waiting):
    __slots__ = ()


class TreeRoll(_Waiting):
    __slots__ = ()


@attrs.frozen
class Tie:
    pass


@attrs.frozen
class Over:
    outcome: Outcome[Team]


InTurn: TypeAlias = TrollFlip | Rolling | LaneRoll | TreeFlip | TreeRoll
Phase: TypeAlias = Placing | InTurn | Tie | Over
