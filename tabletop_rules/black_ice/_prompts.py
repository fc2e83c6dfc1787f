"""What a state is waiting for. A prompt's `kind` is also a fact: ``awaiting KIND``."""

from typing import ClassVar, TypeAlias

import attrs

from ..core._sentences import addressed, listed
from ._board import CARS, LANES, PIECES, TEAMS, Piece, Team, lane_number
from ._ending import next_on_tree
from ._options import DEFAULT_PLAYERS
from ._phases import LaneRoll, Over, Placing, Rolling, Tie, TreeFlip, TrollFlip
from ._placing import may_use_lane
from ._state import State
from ._tokens import distances_for
from ._turn import dice_order
from ._vocabulary import CLEAR, WRECKED


@attrs.frozen
class _Addressed:
    side: Team
    player: str

    def _say(self, request: str) -> str:
        return f"{addressed(self.side, self.player, [DEFAULT_PLAYERS[self.side]])}: {request}."


@attrs.frozen
class PlacementPrompt(_Addressed):
    """Place one of `tokens` on a free racing block in one of `lanes`. `left` counts them all."""

    kind: ClassVar[str] = "placement"
    tokens: tuple[str, ...]
    left: int
    lanes: tuple[str, ...]

    def __str__(self) -> str:
        where = "" if len(self.lanes) == len(LANES) else f" in lane {listed(self.lanes)}"
        return self._say(f"place a token{where} ({self.left} left)")


@attrs.frozen
class ChipPrompt(_Addressed):
    """Flip the chip for `piece`. `purpose` is ``troll`` or ``tree``."""

    kind: ClassVar[str] = "chip"
    piece: Piece
    purpose: str

    def __str__(self) -> str:
        if self.purpose == "troll":
            return self._say(f"flip the chip for {self.piece}; yes gets it past the troll")
        return self._say(f"flip the chip to stack {self.piece}; no allows a roll")


@attrs.frozen
class Drive:
    """What one die is for: `die` is 0 for the left one, and `distances` go by its face."""

    die: int
    piece: Piece
    condition: str
    distances: tuple[int, ...]

    @property
    def can_move(self) -> bool:
        return any(self.distances)

    def __str__(self) -> str:
        if self.condition == CLEAR:
            return self.piece.size
        return f"{self.piece.size} ({self.condition}{'' if self.can_move else ', stays'})"


@attrs.frozen
class RollPrompt(_Addressed):
    """Roll three dice. `drives` has an entry for each piece that is not wrecked, in dice order."""

    kind: ClassVar[str] = "roll"
    drives: tuple[Drive, ...]
    may_pass: bool

    def __str__(self) -> str:
        by_die = {drive.die: str(drive) for drive in self.drives}
        uses = ", ".join(by_die.get(die, "nothing") for die in range(3))
        return self._say(f"roll three dice for {uses}{'; or pass' * self.may_pass}")


@attrs.frozen
class LaneRollPrompt(_Addressed):
    """Roll one die for `piece`, on RoadKill in the lane that its team numbers `lane`."""

    kind: ClassVar[str] = "lane roll"
    piece: Piece
    lane: int

    def __str__(self) -> str:
        return self._say(f"roll one die for {self.piece}'s new lane; on {self.lane}, roll again")


@attrs.frozen
class TreeRollPrompt(_Addressed):
    """Roll one die to put `piece` on the tree."""

    kind: ClassVar[str] = "tree roll"
    piece: Piece

    def __str__(self) -> str:
        return self._say(f"roll one die; 2, 4 or 6 stacks {self.piece}")


@attrs.frozen
class PlayAgainPrompt:
    """The race was a tie. Nobody in particular is asked."""

    kind: ClassVar[str] = "play again"
    side: ClassVar[None] = None
    player: ClassVar[None] = None

    def __str__(self) -> str:
        return "The race is tied: say 'play again'."


Prompt: TypeAlias = (
    PlacementPrompt | ChipPrompt | RollPrompt | LaneRollPrompt | TreeRollPrompt | PlayAgainPrompt
)


def may_pass(state: State, side: int) -> bool:
    """BI4: no piece can move, whatever the dice show."""
    conditions = [state._conditions[car] for car in CARS[side]]
    return not any(any(distances_for(state.rules, condition)) for condition in conditions)


def prompt_of(state: State) -> Prompt | None:
    phase = state._phase
    if isinstance(phase, Over):
        return None
    if isinstance(phase, Tie):
        return PlayAgainPrompt()
    side, team, names = phase.side, TEAMS[phase.side], state._match.players[phase.side]
    if isinstance(phase, Placing):
        lanes = tuple(lane for at, lane in enumerate(LANES) if may_use_lane(state.race, side, at))
        tokens = tuple(state.stock_left(team))
        return PlacementPrompt(team, names[0], tokens, len(phase.left[side]), lanes)
    roller = names[(state._turns[side] - 1) % len(names)]  # BI1
    if isinstance(phase, Rolling):
        return RollPrompt(team, roller, _drives(state, side), may_pass(state, side))
    if isinstance(phase, TrollFlip):
        return ChipPrompt(team, roller, PIECES[phase.car], "troll")
    if isinstance(phase, LaneRoll):
        lane = lane_number(side, state._cells[phase.car])
        return LaneRollPrompt(team, roller, PIECES[phase.car], lane)
    piece = PIECES[next_on_tree(state._trees, side)]
    if isinstance(phase, TreeFlip):
        return ChipPrompt(team, roller, piece, "tree")
    return TreeRollPrompt(team, roller, piece)


def _drives(state: State, side: int) -> tuple[Drive, ...]:
    return tuple(
        Drive(die, PIECES[car], condition, distances_for(state.rules, condition))
        for die, car in enumerate(dice_order(state.rules, state._cells, side))
        if (condition := state._conditions[car]) != WRECKED
    )
