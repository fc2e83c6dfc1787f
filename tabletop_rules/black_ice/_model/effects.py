"""What the rules made of an event."""

from typing import ClassVar, Literal, NamedTuple, TypeAlias

import attrs

from ...core._messages import listed
from .board import PIECES, TEAM_OF, Block, Piece, Team, in_words
from .tokens import Ducks, numbered_token

# The causes that are not tokens.
DIE = "die"
CHIP = "chip"
END_BLOCK = "end-block"


@attrs.frozen
class Placed:
    """A team has put a token on the board."""

    kind: ClassVar[Literal["placed"]] = "placed"
    rule: ClassVar[str] = "BI3"
    team: Team
    token: str
    block: Block

    def __str__(self) -> str:
        return f"{self.team.capitalize()} places {self.token} at {self.block}."


@attrs.frozen
class Moved:
    """One leg of a move. `cause` is ``die``, ``end-block``, or the name of a token or house rule.

    `stops_on` is ``roadkill`` if the piece now waits there for a die, and otherwise ``None``.
    """

    kind: ClassVar[Literal["moved"]] = "moved"
    piece: Piece
    from_block: Block
    to_block: Block
    cause: str
    stops_on: str | None = None
    _by_house: bool = attrs.field(default=False, eq=False, repr=False)

    @property
    def rule(self) -> str:
        """The number of the rule that made the piece move, or the name of the house rule."""
        if self._by_house:
            return self.cause
        return {DIE: "BI4", END_BLOCK: "BI6"}.get(self.cause) or numbered_token(self.cause).rule

    def __str__(self) -> str:
        piece, leg = self.piece.capitalize(), f"from {self.from_block} to {self.to_block}"
        if self.cause == END_BLOCK:
            return f"{piece} is brought {leg}, an open block on its own side."
        verb = "swerves" if self.from_block.row == self.to_block.row else "drives"
        verb = "goes" if self._by_house else verb
        why = "" if self.cause == DIE else f" ({self.cause})"
        stop = f", and stops on the {self.stops_on}" if self.stops_on else ""
        return f"{piece} {verb} {leg}{why}{stop}."


@attrs.frozen
class Stopped:
    """A piece waits on RoadKill for a die, after a question that came between its move and its stop.

    Its `Moved` was reported before the answer, and so could not say this in `stops_on`.
    """

    kind: ClassVar[Literal["stopped"]] = "stopped"
    rule: ClassVar[str] = "BI13"
    piece: Piece
    token: str
    block: Block

    def __str__(self) -> str:
        return f"{self.piece.capitalize()} stops on the {self.token} at {self.block}."


@attrs.frozen
class _ByToken:
    piece: Piece
    token: str
    _by_house: bool = attrs.field(default=False, kw_only=True, eq=False, repr=False)

    @property
    def rule(self) -> str:
        """The number of the token's rule, or the name of the house rule."""
        return self.token if self._by_house else numbered_token(self.token).rule


@attrs.frozen
class Caught(_ByToken):
    """A piece stopped on a token that acts on a later turn, by `distances` if it has a table.

    At a senior, `gap` is the lead that the piece's team-mates need. Elsewhere it is ``None``.
    """

    kind: ClassVar[Literal["caught"]] = "caught"
    block: Block
    distances: tuple[int, ...] | None
    gap: int | None = None
    _by_house: bool = attrs.field(default=False, eq=False, repr=False)

    def __str__(self) -> str:
        if self.gap:
            rows = "row" if self.gap == 1 else "rows"
            fate = f"it waits until its team-mates are {self.gap} {rows} ahead"
        elif self.distances is None:
            fate = numbered_token(self.token).fate or "it waits until it is let go"
        elif self.distances == Ducks.table:
            fate = "its next die drives it backward"
        elif any(self.distances):
            fate = f"its next die drives it {listed(map(in_words, self.distances))}"
        else:
            fate = "it sits out its next turn"
        return f"{self.piece.capitalize()} stops on the {self.token} at {self.block}: {fate}."


@attrs.frozen
class Held(_ByToken):
    """A racing piece does not move this turn. If its token is `spent`, the piece is then clear.

    In a variant, `token` can also name the house rule that made its distance 0.
    """

    kind: ClassVar[Literal["held"]] = "held"
    spent: bool
    _by_house: bool = attrs.field(default=False, eq=False, repr=False)

    def __str__(self) -> str:
        if self._by_house:
            return f"{self.piece.capitalize()} stays where it is ({self.token})."
        return f"{self.piece.capitalize()} is held by the {self.token}."


@attrs.frozen
class Released(_ByToken):
    """A troll, a senior or a variant's token lets a piece go, or a house rule makes a token do so."""

    kind: ClassVar[Literal["released"]] = "released"
    _freed_by: str = attrs.field(default="", kw_only=True, repr=False)

    @property
    def rule(self) -> str:
        """The number of the token's rule, or the name of the house rule that freed the piece."""
        return self._freed_by or super().rule

    def __str__(self) -> str:
        why = "" if self._freed_by in ("", self.token) else f" ({self._freed_by})"
        return f"The {self.token} lets {self.piece} go{why}."


@attrs.frozen
class LockChanged:
    """Under `finger_lock`, a piece is now `locked` against fingers, or no longer is."""

    kind: ClassVar[Literal["lock-changed"]] = "lock-changed"
    rule: ClassVar[str] = "BI12"
    piece: Piece
    locked: bool

    def __str__(self) -> str:
        when = "now" if self.locked else "no longer"
        return f"{self.piece.capitalize()} is {when} locked against fingers."


@attrs.frozen
class Crashed:
    """`piece` is wrecked and leaves the board. The piece that it ran `into` is unharmed.

    Under `rear_ending=chosen`, `piece` is the one that was chosen, even if it was standing still.
    """

    kind: ClassVar[Literal["crashed"]] = "crashed"
    rule: ClassVar[str] = "BI14"
    piece: Piece
    block: Block
    into: Piece
    _was_hit: bool = attrs.field(default=False, kw_only=True, eq=False, repr=False)

    def __str__(self) -> str:
        how = "is hit by" if self._was_hit else "crashes into"
        return (
            f"Screeeech! KA-BLAM! Tinkle, tinkle. {self.piece.capitalize()} "
            f"{how} {self.into} at {self.block} and is wrecked."
        )


@attrs.frozen
class Finished:
    """A piece is home."""

    kind: ClassVar[Literal["finished"]] = "finished"
    rule: ClassVar[str] = "BI6"
    piece: Piece
    block: Block

    def __str__(self) -> str:
        return f"{self.piece.capitalize()} is home at {self.block}."


@attrs.frozen
class StackAllowed:
    """Under `tree_chip=once`, a team has flipped the no that lasts for the rest of its tree."""

    kind: ClassVar[Literal["stack-allowed"]] = "stack-allowed"
    rule: ClassVar[str] = "BI17"
    tree: ClassVar[str] = "allowed"
    _also_data: ClassVar = ("tree",)
    team: Team

    def __str__(self) -> str:
        return f"The no lasts: {self.team} needs the chip no more for its tree."


@attrs.frozen
class Stacked:
    """A piece goes on its team's tree."""

    kind: ClassVar[Literal["stacked"]] = "stacked"
    rule: ClassVar[str] = "BI17"
    _also_data: ClassVar = ("team", "tree")
    piece: Piece

    @property
    def team(self) -> Team:
        """Whose tree it is."""
        return TEAM_OF[self.piece]

    @property
    def tree(self) -> str:
        """How far that tree has now got, as a save says it: ``medium`` or ``complete``."""
        return "complete" if self.piece.endswith("small") else "medium"

    def __str__(self) -> str:
        return f"{self.piece.capitalize()} goes on the tree."


@attrs.frozen
class StackFailed:
    """A piece stays off the tree. `cause` is the ``chip`` (a yes) or the ``die`` (odd)."""

    kind: ClassVar[Literal["stack-failed"]] = "stack-failed"
    rule: ClassVar[str] = "BI17"
    piece: Piece
    cause: str

    def __str__(self) -> str:
        why = "The die is odd" if self.cause == DIE else "The chip forbids a roll"
        return f"{why}: {self.piece} stays off the tree."


@attrs.frozen(slots=False)  # Quicker to make.
class TurnStarted:
    """A team's turn, the race's `turn`-th, begins. `player` is the one who rolls."""

    kind: ClassVar[Literal["turn-started"]] = "turn-started"
    rule: ClassVar[str] = "BI1"
    team: Team
    turn: int
    player: str

    def __str__(self) -> str:
        return f"Turn {self.turn}: {self.team}."


@attrs.frozen
class TurnSkipped:
    """A team has nothing left to race."""

    kind: ClassVar[Literal["turn-skipped"]] = "turn-skipped"
    rule: ClassVar[str] = "BI15"
    team: Team

    def __str__(self) -> str:
        return f"{self.team.capitalize()} has no piece racing and is skipped."


@attrs.frozen
class Tied:
    """The race is over with equal numbers of pieces: by the count (BI16) or the limit (BI18)."""

    kind: ClassVar[Literal["tied"]] = "tied"
    rule: str

    def __str__(self) -> str:
        called = "The turn limit is reached. " if self.rule == "BI18" else ""
        return f"{called}The teams have equally many pieces left: a tie."


@attrs.frozen
class BoardCleared:
    """Every token and mark comes off, and every piece is whole again on its start block."""

    kind: ClassVar[Literal["board-cleared"]] = "board-cleared"
    rule: ClassVar[str] = "BI16"
    _also_data: ClassVar = ("blocks",)
    race: int
    _blocks: tuple[Block, ...]

    @property
    def blocks(self) -> dict[Piece, Block]:
        """Where each piece now is."""
        return dict(zip(PIECES, self._blocks, strict=True))

    def __str__(self) -> str:
        return f"The board is cleared for race {self.race}. Teams place on their own lanes only."


@attrs.frozen
class RaceStarted:
    """The last token has been placed."""

    kind: ClassVar[Literal["race-started"]] = "race-started"
    rule: ClassVar[str] = "BI3"
    race: int

    def __str__(self) -> str:
        return f"Race {self.race} is on."


class Reason(NamedTuple):
    rule: str
    wording: str


REASONS = {
    "most-pieces": Reason("BI15", "with more pieces left"),
    "tree": Reason("BI17", "with a finished tree"),
    "turn-limit": Reason("BI18", "with more pieces left at the turn limit"),
}


@attrs.frozen
class Won:
    """The game is over."""

    kind: ClassVar[Literal["won"]] = "won"
    winner: Team
    reason: str

    @property
    def rule(self) -> str:
        """The number of the rule that decided the game."""
        return REASONS[self.reason].rule

    def __str__(self) -> str:
        return f"{self.winner.capitalize()} wins {REASONS[self.reason].wording}."


# Only house rules cause the next five. Their `rule` is the house rule's name.


@attrs.frozen
class Wrecked:
    """A house rule wrecks a piece, which leaves the board."""

    kind: ClassVar[Literal["wrecked"]] = "wrecked"
    piece: Piece
    block: Block
    rule: str

    def __str__(self) -> str:
        return f"{self.piece.capitalize()} is wrecked at {self.block} ({self.rule})."


@attrs.frozen
class Marked:
    """A piece now has `count` of a house rule's marks. With 0, it has none."""

    kind: ClassVar[Literal["marked"]] = "marked"
    piece: Piece
    count: int
    rule: str

    def __str__(self) -> str:
        return f"{self.piece.capitalize()} now has {self.count or 'no'} {self.rule}."


@attrs.frozen
class DieSet:
    """A house rule changes the `face` of the die that a piece is about to use."""

    kind: ClassVar[Literal["die-set"]] = "die-set"
    piece: Piece
    face: int
    rule: str

    def __str__(self) -> str:
        return f"{self.piece.capitalize()} now has a {self.face} on its die ({self.rule})."


@attrs.frozen
class TokenAdded:
    """A house rule puts a token on the board."""

    kind: ClassVar[Literal["token-added"]] = "token-added"
    token: str
    block: Block
    rule: str

    def __str__(self) -> str:
        return f"{self.token.capitalize()} appears at {self.block}."


@attrs.frozen
class TokenRemoved:
    """A house rule takes a token off the board."""

    kind: ClassVar[Literal["token-removed"]] = "token-removed"
    token: str
    block: Block
    rule: str

    def __str__(self) -> str:
        return f"The {self.token} at {self.block} is removed."


StandardEffect: TypeAlias = (
    Placed
    | Moved
    | Stopped
    | Caught
    | Held
    | Released
    | LockChanged
    | Crashed
    | Finished
    | StackAllowed
    | Stacked
    | StackFailed
    | TurnStarted
    | TurnSkipped
    | Tied
    | BoardCleared
    | RaceStarted
    | Won
)
Effect: TypeAlias = StandardEffect | Wrecked | Marked | DieSet | TokenAdded | TokenRemoved
