"""What a state is waiting for. A prompt's `kind` is also a fact: ``awaiting KIND``."""

from typing import ClassVar, Literal, TypeAlias

import attrs

from ...core._messages import addressed, listed, printable
from .board import EVEN_FACES, LANES, Piece, Team, in_words
from .options import DEFAULT_PLAYERS
from .vocabulary import CLEAR

_ORDINALS = "first", "second", "third"
_OPTIONS_SHOWN = 8


@attrs.frozen
class _Addressed:
    side: Team
    player: str

    def _say(self, request: str) -> str:
        return f"{addressed(self.side, self.player, [DEFAULT_PLAYERS[self.side]])}: {request}."


@attrs.frozen
class PlacementPrompt(_Addressed):
    """Place one of `tokens` on a free racing block in one of `lanes`. `left` counts them all."""

    kind: ClassVar[Literal["placement"]] = "placement"
    tokens: tuple[str, ...]
    left: int
    lanes: tuple[str, ...]

    def __str__(self) -> str:
        where = "" if len(self.lanes) == len(LANES) else f" in lane {listed(self.lanes)}"
        return self._say(f"place a token{where} ({self.left} left)")


@attrs.frozen
class ChipPrompt(_Addressed):
    """Flip the chip for `piece`. `purpose` is ``troll`` or ``tree``.

    `no_ends_turn` is true at a troll under `troll_holds=team`.
    """

    kind: ClassVar[Literal["chip"]] = "chip"
    _also_data: ClassVar = ("needs_yes",)
    piece: Piece
    purpose: str
    no_ends_turn: bool = False

    @property
    def needs_yes(self) -> bool:
        """Whether yes is the side to hope for, as it is at a troll. For the tree it is no."""
        return self.purpose != "tree"

    def __str__(self) -> str:
        if not self.needs_yes:
            return self._say(f"flip the chip to stack {self.piece}; if it says no, you can roll")
        stakes = f"yes gets it past the {self.purpose}"
        stakes += ", no ends the turn" if self.no_ends_turn else ""
        return self._say(f"flip the chip for {self.piece}; {stakes}")


@attrs.frozen
class Drive:
    """What one die is for: `die` is 0 for the first one, and `distances` go by its face."""

    _also_data: ClassVar = ("can_move",)
    die: int
    piece: Piece
    condition: str
    distances: tuple[int, ...]
    _by_house: bool = attrs.field(default=False, kw_only=True, eq=False, repr=False)

    @property
    def can_move(self) -> bool:
        """Whether any face of the die would move the piece."""
        return any(self.distances)

    def __str__(self) -> str:
        if self._by_house:  # They are not the distances that its condition implies.
            token = "" if self.condition == CLEAR else f"{self.condition}: "
            joint = " " if min(self.distances) >= 0 else ", "
            return f"{self.piece.size} ({token}{joint.join(map(in_words, self.distances))})"
        if self.condition == CLEAR:
            return self.piece.size
        return f"{self.piece.size} ({self.condition}{'' if self.can_move else ', stays'})"


@attrs.frozen
class RollPrompt(_Addressed):
    """Roll three dice. `drives` has an entry for each piece that is not wrecked, in dice order.

    One die for each drive that `can_move` will do too, unless a house rule has `on_roll`.
    """

    kind: ClassVar[Literal["roll"]] = "roll"
    drives: tuple[Drive, ...]
    may_pass: bool

    def __str__(self) -> str:
        request = f"roll three dice for {', '.join(map(str, self.drives))}"
        used = {drive.die for drive in self.drives}
        if spare := [nth for die, nth in enumerate(_ORDINALS) if die not in used]:
            request += f"; the {listed(spare, 'and')} {'are' if spare[1:] else 'is'} spare"
        return self._say(f"{request}; or pass" if self.may_pass else request)


@attrs.frozen
class LaneRollPrompt(_Addressed):
    """Roll one die for `piece`, on RoadKill in the lane that its team numbers `lane`."""

    kind: ClassVar[Literal["lane roll"]] = "lane roll"
    piece: Piece
    lane: int

    def __str__(self) -> str:
        request = f"roll one die for {self.piece}'s lane after RoadKill"
        return self._say(f"{request}; on {self.lane}, roll again")


@attrs.frozen
class TreeRollPrompt(_Addressed):
    """Roll one die. On any of the faces `stacks_on`, `piece` goes on the tree."""

    kind: ClassVar[Literal["tree roll"]] = "tree roll"
    stacks_on: ClassVar[tuple[int, ...]] = EVEN_FACES
    _also_data: ClassVar = ("stacks_on",)
    piece: Piece

    def __str__(self) -> str:
        return self._say(f"roll one die; {listed(self.stacks_on)} stacks {self.piece}")


@attrs.frozen
class PlayAgainPrompt:
    """The race was a tie. Nobody in particular is asked."""

    kind: ClassVar[Literal["play again"]] = "play again"
    side: ClassVar[None] = None
    player: ClassVar[None] = None
    _also_data: ClassVar = ("side", "player")

    def __str__(self) -> str:
        return "The race is tied: say 'play again'."


@attrs.frozen
class ChoicePrompt(_Addressed):
    """Answer the `question` with one of the `options`. The `rule` that asks is a number or a name."""

    kind: ClassVar[Literal["choice"]] = "choice"
    rule: str
    question: str
    options: tuple[str | int, ...]

    def __str__(self) -> str:
        question = printable(self.question) + ("." if self.question[-1:].isalnum() else "")
        options = [*self.options]
        if len(options) > _OPTIONS_SHOWN:
            options[_OPTIONS_SHOWN - 2 :] = [f"one of {len(options) - _OPTIONS_SHOWN + 2} more"]
        return self._say(f"{question} Choose {listed(options)}")


@attrs.frozen
class _ForHouseRule(_Addressed):
    rule: str
    piece: Piece | None

    def _say(self, request: str) -> str:
        return super()._say(f"{request}{f' for {self.piece}' if self.piece else ''} ({self.rule})")


class HouseRollPrompt(_ForHouseRule):
    """Roll one die for the house `rule`. `piece` is the one that has stopped or crashed, if any."""

    kind: ClassVar[Literal["house roll"]] = "house roll"

    def __str__(self) -> str:
        return self._say("roll one die")


class HouseFlipPrompt(_ForHouseRule):
    """Flip the chip for the house `rule`. `piece` is the one that has stopped or crashed, if any."""

    kind: ClassVar[Literal["house flip"]] = "house flip"

    def __str__(self) -> str:
        return self._say("flip the chip")


StandardPrompt: TypeAlias = (
    PlacementPrompt
    | ChipPrompt
    | RollPrompt
    | LaneRollPrompt
    | TreeRollPrompt
    | PlayAgainPrompt
    | ChoicePrompt
)
Prompt: TypeAlias = StandardPrompt | HouseRollPrompt | HouseFlipPrompt
