"""The state of a game, and the queries that a front end draws it from."""

from enum import IntEnum
from typing import NoReturn

import attrs

from ..core import NotationError, Outcome
from ..core._checks import refuse_construction
from ..core._options import is_whole
from ..core._players import Names
from ..core._sentences import listed, quote
from ._board import (
    BLOCKS,
    OFF_BOARD,
    PIECES,
    SIDE_OF,
    TEAMS,
    WIDTH,
    Block,
    Piece,
    Spot,
    Team,
    in_lane,
    lane_number,
)
from ._options import Rules
from ._phases import Over, Phase, Placing


class Tree(IntEnum):
    """How far a team's tree has got (BI17)."""

    BARE = 0
    ALLOWED = 1  # Only under `tree_chip=once`: the one `no` has been flipped.
    MEDIUM = 2
    COMPLETE = 3


@attrs.frozen
class Match:
    """What stays the same all through one race."""

    rules: Rules
    players: tuple[Names, ...]
    race: int


@attrs.frozen
class PieceState:
    """One piece.

    `block` is ``None`` for a wreck. `condition` is ``clear``, ``home``, ``wrecked``, or the name
    of the token that has caught it. `heading` is 1 toward higher rows, and -1 toward lower.
    """

    piece: Piece
    block: Block | None
    condition: str
    heading: int
    stacked: bool
    finger_locked: bool


@attrs.frozen(init=False, repr=False)
class State:
    """A moment in a game. Its dicts are made afresh at each call, so they are the caller's own."""

    _match: Match
    _board: bytes  # By cell, an index into `Rules._tokens`. Shared by all the states of a race.
    _cells: tuple[int, ...]  # By car.
    _conditions: tuple[str, ...]  # By car.
    _locked: frozenset[int]  # The cars that ignore fingers (BI12).
    _trees: tuple[Tree, ...]  # By side.
    _turns: tuple[int, int]  # By side, the turns begun in this race.
    _phase: Phase

    def __init__(self, *private: NoReturn, **fields: NoReturn) -> None:
        refuse_construction()

    def __deepcopy__(self, memo: object) -> "State":
        return self  # Search frameworks deep-copy at every node, and nothing in here can change.

    def __repr__(self) -> str:
        pieces = ", ".join(f"{p.piece} {p.block or p.condition}" for p in self.pieces.values())
        return f"<Black Ice, race {self.race}, turn {self.turn}: {pieces}>"

    @property
    def rules(self) -> Rules:
        return self._match.rules

    @property
    def players(self) -> dict[Team, Names]:
        return dict(zip(TEAMS, self._match.players, strict=True))

    @property
    def race(self) -> int:
        """1, and one more after each tie."""
        return self._match.race

    @property
    def turn(self) -> int:
        """The race's turn number, counting both teams' turns; 0 before the first."""
        return sum(self._turns)

    @property
    def pieces(self) -> dict[Piece, PieceState]:
        return {piece: self.piece(piece) for piece in PIECES}

    @property
    def tokens(self) -> dict[Block, str]:
        """The token on each block that has one, row by row."""
        names = self.rules._tokens
        return {BLOCKS[cell]: names[code] for cell, code in enumerate(self._board) if code}

    def piece(self, piece: Piece | str) -> PieceState:
        car = index_of(PIECES, piece)
        cell, side = self._cells[car], SIDE_OF[car]
        stacked_at = {"small": Tree.COMPLETE, "medium": Tree.MEDIUM}.get(PIECES[car].size)
        return PieceState(
            PIECES[car],
            None if cell == OFF_BOARD else BLOCKS[cell],
            self._conditions[car],
            heading=self.rules._track.headings[side],
            stacked=stacked_at is not None and self._trees[side] >= stacked_at,
            finger_locked=car in self._locked,
        )

    def piece_at(self, block: str) -> Piece | None:
        cell = self._cell(block)
        return PIECES[self._cells.index(cell)] if cell in self._cells else None

    def token_at(self, block: str) -> str | None:
        return self.rules._tokens[self._board[self._cell(block)]] or None

    def stock_left(self, team: Team | str) -> dict[str, int]:
        """The tokens that this team has yet to place."""
        side = index_of(TEAMS, team)
        left = self._phase.left[side] if isinstance(self._phase, Placing) else b""
        return {self.rules._tokens[code]: left.count(code) for code in dict.fromkeys(left)}

    def seen_by(self, team: Team | str, block: str) -> Spot:
        """A block as this team sees it: its lane number, and the rows from that team's start."""
        side, cell = index_of(TEAMS, team), self._cell(block)
        return Spot(lane_number(side, cell), self.rules._track.progress(side, cell))

    def block_at(self, team: Team | str, lane: int, progress: int) -> Block:
        """The reverse of `seen_by`."""
        side, track = index_of(TEAMS, team), self.rules._track
        if not (is_whole(lane, 1, WIDTH) and is_whole(progress, 0, track.last_row)):
            raise NotationError(
                f"Lanes run from 1 to {WIDTH} and progress from 0 to {track.last_row}, "
                f"so there is no block at {quote(lane)}, {quote(progress)}."
            )
        return BLOCKS[in_lane(side, lane, track.row_at(side, progress))]

    def _cell(self, block: str) -> int:
        cell = self.rules._track.find(block)
        if cell is None:
            raise NotationError(f"There is no block {quote(block)}: they run {self.rules._track}.")
        return cell


def index_of(names: tuple[str, ...], name: str) -> int:
    if name not in names:
        raise NotationError(f"Expected {listed(names)}, but found {quote(name)}.")
    return names.index(name)


def outcome_of(state: State) -> Outcome[Team] | None:
    return state._phase.outcome if isinstance(state._phase, Over) else None
