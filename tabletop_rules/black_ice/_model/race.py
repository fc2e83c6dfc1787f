"""A position, and the questions that the rules ask of it. Asking changes nothing."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from ...core._players import Names
from .board import (
    BLOCKS,
    CELLS,
    INDEX,
    PIECES,
    PIECES_OF,
    TEAM_OF,
    TEAMS,
    Block,
    Piece,
    Team,
    lane_of,
)
from .options import Rules
from .tokens import Catcher, Token, catcher_named, token_named
from .vocabulary import CLEAR, HOME, PARKED, WRECKED


class Tree(IntEnum):
    """How far a team's tree has got (BI17)."""

    BARE = 0
    ALLOWED = 1  # Only under `tree_chip=once`: the one `no` has been flipped.
    MEDIUM = 2
    COMPLETE = 3


class Position(NamedTuple):
    """All of a state but its phase. `Race` reads one, and the rules' `Draft` makes the next."""

    rules: Rules
    players: tuple[Names, ...]  # By team.
    number: int  # Of the race.
    board: bytes  # By cell, an index into `Rules._tokens`. Shared by all the states of a race.
    unplaced: tuple[tuple[str, ...], ...]  # By team, in the order of the stock.
    blocks: tuple[Block, ...]  # By piece.
    conditions: tuple[str, ...]  # By piece.
    locked: frozenset[Piece]  # The pieces that ignore fingers (BI12).
    trees: tuple[Tree, ...]  # By team.
    turns: tuple[int, ...]  # By team, the turns begun in this race.


def empty_position(rules: Rules, players: tuple[Names, ...], number: int) -> Position:
    """No tokens, on the board or in hand, and the pieces on their start blocks."""
    return Position(
        rules,
        players,
        number,
        board=bytes(rules._track.size),
        unplaced=((),) * len(TEAMS),
        blocks=tuple(map(rules._track.start, PIECES)),
        conditions=(CLEAR,) * len(PIECES),
        locked=frozenset(),
        trees=(Tree.BARE,) * len(TEAMS),
        turns=(0,) * len(TEAMS),
    )


class Race:
    """A position in the rulebook's words."""

    __slots__ = (
        "_blocks",
        "_board",
        "_conditions",
        "_locked",
        "_trees",
        "_turns",
        "_unplaced",
        "number",
        "players",
        "rules",
        "track",
    )
    _blocks: Sequence[Block]
    _conditions: Sequence[str]

    def __init__(self, position: Position) -> None:
        (
            self.rules,
            self.players,
            self.number,
            self._board,
            self._unplaced,
            self._blocks,
            self._conditions,
            self._locked,
            self._trees,
            self._turns,
        ) = position
        self.track = self.rules._track

    # Blocks

    def piece_at(self, block: Block) -> Piece | None:
        return PIECES[self._blocks.index(block)] if block in self._blocks else None

    def token_at(self, block: Block) -> Token | None:
        code = self._board[CELLS[block]]
        return token_named(self.rules._tokens[code]) if code else None

    def tokens(self) -> dict[Block, str]:
        """The name of the token on each block that has one, row by row."""
        names = self.rules._tokens
        return {BLOCKS[cell]: names[code] for cell, code in enumerate(self._board) if code}

    # Pieces

    def block(self, piece: Piece) -> Block:
        """Where a piece is. A wreck is `OFF_BOARD`."""
        return self._blocks[INDEX[piece]]

    def lane(self, piece: Piece) -> int:
        return lane_of(TEAM_OF[piece], self._blocks[INDEX[piece]])

    def progress(self, piece: Piece) -> int:
        return self.track.progress(TEAM_OF[piece], self._blocks[INDEX[piece]])

    def lead(self, piece: Piece, over: Piece) -> int:
        """How many rows a piece is ahead of a team-mate."""
        return self.progress(piece) - self.progress(over)

    def ahead_of(self, piece: Piece, rows: int) -> Block:
        """The block so many rows along the piece's lane, but no further than an end row."""
        return self.track.ahead(TEAM_OF[piece], self._blocks[INDEX[piece]], rows)

    def condition(self, piece: Piece) -> str:
        return self._conditions[INDEX[piece]]

    def is_racing(self, piece: Piece) -> bool:
        """BI4: neither home nor wrecked."""
        return self._conditions[INDEX[piece]] not in PARKED

    def is_locked(self, piece: Piece) -> bool:
        return piece in self._locked

    def is_stacked(self, piece: Piece) -> bool:
        needed = {"small": Tree.COMPLETE, "medium": Tree.MEDIUM}.get(piece.size)
        return needed is not None and self.tree(piece.team) >= needed

    def holder(self, piece: Piece) -> Catcher | None:
        """The token that has caught a piece, if one has."""
        condition = self._conditions[INDEX[piece]]
        return None if condition == CLEAR or condition in PARKED else catcher_named(condition)

    def mates(self, piece: Piece) -> list[Piece]:
        """The piece's team-mates that are racing."""
        return [mate for mate in self.racing(TEAM_OF[piece]) if mate != piece]

    def leader(self, pieces: Iterable[Piece]) -> Piece:
        """Of some team-mates, the one furthest ahead; of two that are level, the lower lane."""
        return max(pieces, key=lambda piece: (self.progress(piece), -self.lane(piece)))

    # Teams

    def racing(self, team: Team) -> list[Piece]:
        return [piece for piece in PIECES_OF[team] if self.is_racing(piece)]

    def caught(self, team: Team) -> list[tuple[Piece, Catcher]]:
        """The team's pieces that a token has caught, each with that token."""
        return [(piece, token) for piece in PIECES_OF[team] if (token := self.holder(piece))]

    def left_to_right(self, team: Team) -> Sequence[Piece]:
        """The team's pieces by lane, the leader first within a lane, and wrecks last."""
        ranks, blocks = self.track.ranks(team), self._blocks
        return sorted(PIECES_OF[team], key=lambda piece: ranks[blocks[INDEX[piece]]])

    def pieces_home(self, team: Team) -> int:
        return sum(self.condition(piece) == HOME for piece in PIECES_OF[team])

    def pieces_left(self, team: Team) -> int:
        """How many are not wrecked."""
        return sum(self.condition(piece) != WRECKED for piece in PIECES_OF[team])

    def unplaced(self, team: Team) -> tuple[str, ...]:
        return self._unplaced[INDEX[team]]

    def tree(self, team: Team) -> Tree:
        return self._trees[INDEX[team]]

    def names(self, team: Team) -> Names:
        return self.players[INDEX[team]]

    def turns_begun(self, team: Team) -> int:
        return self._turns[INDEX[team]]

    # The whole race

    def turn(self) -> int:
        """The turn's number, counting both teams' turns; 0 before the first."""
        return sum(self._turns)

    def has_wreck(self) -> bool:
        return WRECKED in self._conditions
