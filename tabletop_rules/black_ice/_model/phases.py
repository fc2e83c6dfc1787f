"""A *phase* is a point where the game waits. It holds what must be kept until the next event.

`_rules.machine` says what each phase awaits. A phase's `kind` is its name in a save.
"""

from typing import ClassVar, TypeAlias, final

import attrs

from ...core import Outcome
from .board import TEAMS, Block, Piece, Team

Moves: TypeAlias = tuple[tuple[Piece, int], ...]
"""Pieces, each with its die, in the order that they move."""

Distance: TypeAlias = tuple[int, str]
"""The rows that a piece drives, and their cause: the die, a token or a house rule."""

Settled: TypeAlias = tuple[tuple[Piece, Distance], ...]
"""The distances that a roll fixed, in dice order. Empty unless a rule has a `distance` hook."""


@attrs.frozen
class _TeamsPhase:
    """A phase in which one team is asked for something."""

    kind: ClassVar[str]
    options: ClassVar = ()  # Only the phase `questions.Asking` has a choice to offer.
    team: Team

    def __str__(self) -> str:
        return f"{self.kind} by {self.team}"


class Placing(_TeamsPhase):
    """Tokens are left to place (BI3)."""

    __slots__ = ()
    kind = "placing"


@attrs.frozen
class ReleaseFlip(_TeamsPhase):
    """The chip decides if `piece` is let go (BI8). The flips for earlier pieces are done."""

    kind: ClassVar[str] = "troll-flip"
    piece: Piece


class Rolling(_TeamsPhase):
    """The turn's three dice are next (BI4)."""

    __slots__ = ()
    kind = "roll"


@attrs.frozen
class LaneRoll(_TeamsPhase):
    """The move of `piece` waits for a die (BI13), and the team's other `moves` wait behind it.

    The die is for `token`. `acted` has the blocks that have acted on the piece in this move.
    """

    kind: ClassVar[str] = "lane-roll"
    piece: Piece
    token: str
    acted: frozenset[Block]
    moves: Moves
    settled: Settled = ()


class TreeFlip(_TeamsPhase):
    """The chip decides if the team may roll for its tree (BI17)."""

    __slots__ = ()
    kind = "tree-flip"


class TreeRoll(_TeamsPhase):
    """One die decides if a piece goes on the tree (BI17)."""

    __slots__ = ()
    kind = "tree-roll"


@attrs.frozen
class Tie:
    """The race is tied, and another is to come (BI16)."""

    kind: ClassVar[str] = "tie"
    team: ClassVar[None] = None
    options: ClassVar = ()

    def __str__(self) -> str:
        return "tied"


@final
@attrs.frozen
class Over:
    """A team has won."""

    kind: ClassVar[str] = "over"
    team: ClassVar[None] = None
    options: ClassVar = ()
    outcome: Outcome[Team]

    def __str__(self) -> str:
        return f"won by {self.outcome.winner} ({self.outcome.reason})"


# The commonest phases, made once.
PLACING = {team: Placing(team) for team in TEAMS}
ROLLING = {team: Rolling(team) for team in TEAMS}

InTurn: TypeAlias = ReleaseFlip | Rolling | LaneRoll | TreeFlip | TreeRoll
Phase: TypeAlias = Placing | InTurn | Tie | Over
