"""A *phase* is a point where the game waits. It holds what must be kept until the next event.

`_rules.machine` says what each phase awaits. A phase's `kind` is its name in a save.
"""

from typing import TYPE_CHECKING, ClassVar, TypeAlias, final

import attrs

from ...core import Outcome
from .board import TEAMS, Block, Piece, Team
from .effects import Effect
from .events import Choose, Event, Question

if TYPE_CHECKING:
    from .state import State

Moves: TypeAlias = tuple[tuple[Piece, int], ...]
"""Pieces, each with its die, in the order that they move."""

NO_DIE = 0
"""In a variant, the die of a piece that was not rolled for, since it could not move (BI4)."""

Distance: TypeAlias = tuple[int, str]
"""The rows that a piece drives, and their cause: the die, a token or a house rule."""

Settled: TypeAlias = tuple[tuple[Piece, Distance], ...]
"""The distances that a roll fixed, in dice order. Empty unless a rule has a `distance` hook."""


@attrs.frozen
class _TeamsPhase:
    """A phase in which one team is asked for something."""

    kind: ClassVar[str]
    options: ClassVar = ()  # Only the phase `Asking` has a choice to offer.
    team: Team

    def __str__(self) -> str:
        return f"{self.kind} by {self.team}"


class Placing(_TeamsPhase):
    """Tokens are left to place (BI3)."""

    kind = "placing"


@attrs.frozen
class ReleaseFlip(_TeamsPhase):
    """The chip decides if `piece` is let go (BI8). The flips for earlier pieces are done."""

    kind: ClassVar[str] = "troll-flip"
    piece: Piece


class Rolling(_TeamsPhase):
    """The turn's dice are next (BI4)."""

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

    kind = "tree-flip"


class TreeRoll(_TeamsPhase):
    """One die decides if a piece goes on the tree (BI17)."""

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


@final
@attrs.frozen
class Asking:
    """The phase in which a `question` waits. It holds what is needed to play the `event` again.

    That event began in the state `before`, and has had the `answers` so far.
    A question never outlasts its turn, so `before` has no counts of its own. They are all 0.
    """

    kind: ClassVar[str] = "question"
    before: "State"
    event: Event
    answers: tuple[Event, ...]
    # These two follow from the rest.
    question: Question = attrs.field(eq=False)
    reported: tuple[Effect, ...] = attrs.field(eq=False)  # The event's effects so far.

    @property
    def team(self) -> Team:
        """The team that is asked, which need not be the one whose turn it is."""
        return self.question.team

    @property
    def options(self) -> tuple[str | int, ...]:
        """What can be chosen. A die and the chip have no options."""
        return tuple(each.option for each in self.question.answers if isinstance(each, Choose))

    def __str__(self) -> str:
        return f"{self.kind} for {self.team}"


# The commonest phases, made once.
PLACING = {team: Placing(team) for team in TEAMS}
ROLLING = {team: Rolling(team) for team in TEAMS}

InTurn: TypeAlias = ReleaseFlip | Rolling | LaneRoll | TreeFlip | TreeRoll
Phase: TypeAlias = Placing | InTurn | Tie | Over
AnyPhase: TypeAlias = Phase | Asking
