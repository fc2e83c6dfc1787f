"""Where the pieces and tokens are, in the rules' terms. The arithmetic uses cells (see `board`)."""

from collections.abc import Iterable, Sequence
from typing import NoReturn

from .board import (
    BLOCKS,
    CELLS,
    INDEX,
    PIECES,
    PIECES_OF,
    TEAM_OF,
    WIDTH,
    Block,
    Piece,
    Team,
    Track,
    lane_of,
)
from .hooks import Trusted
from .options import Rules


def _no_block(piece: Piece) -> NoReturn:
    raise ValueError(f"{piece.capitalize()} is wrecked, so it is not on the road.")


class Road:
    """The part of a `Race` that needs arithmetic. `View` explains the questions that hooks ask."""

    rules: Rules
    track: Track
    _board: bytes  # For each cell, its token's index in `Rules._names`.
    _blocks: list[Block]  # Each piece's block, in the order of `PIECES`.

    def piece_at(self, block: str) -> Piece | None:
        blocks: Sequence[str] = self._blocks
        return PIECES[blocks.index(block)] if block in blocks and block else None

    def pieces_at(self, block: Block) -> list[Piece]:
        """Only in the middle of a move can there be more than one."""
        return [piece for piece, at in zip(PIECES, self._blocks, strict=True) if at == block]

    def token_on(self, block: Block) -> Trusted | None:
        return self.rules._tokens[self._board[CELLS[block]]]

    def token_named(self, name: str) -> Trusted:
        token = self.rules._tokens[self.rules._names.index(name)]
        assert token is not None
        return token

    def token_at(self, block: str) -> str | None:
        """The token's name. Unlike `token_on`, this also accepts a block that is off the track."""
        found = self.track.find(block)
        return self.rules._names[self._board[CELLS[found]]] or None if found else None

    def is_free(self, block: str) -> bool:
        return block in self.track.stops and not self.token_at(block)

    def tokens(self) -> dict[Block, str]:
        names = self.rules._names
        return {BLOCKS[cell]: names[code] for cell, code in enumerate(self._board) if code}

    def block(self, piece: Piece) -> Block:
        """Where a piece is. A wreck is `OFF_BOARD`."""
        return self._blocks[INDEX[piece]]

    def lane(self, piece: Piece) -> int:
        return lane_of(TEAM_OF[piece], self.block(piece) or _no_block(piece))

    def progress(self, piece: Piece) -> int:
        return self.track.progress(TEAM_OF[piece], self.block(piece) or _no_block(piece))

    def lead(self, piece: Piece, over: Piece) -> int:
        at = INDEX[piece]
        own, other = (
            self._blocks[at] or _no_block(piece),
            self._blocks[INDEX[over]] or _no_block(over),
        )
        rows = CELLS[own] // WIDTH - CELLS[other] // WIDTH
        return rows if self.track.strides[at] > 0 else -rows

    def leader(self, pieces: Iterable[Piece]) -> Piece:
        return max(pieces, key=lambda piece: (self.progress(piece), -self.lane(piece)))

    def ahead_of(self, piece: Piece, rows: int) -> Block:
        at, track = INDEX[piece], self.track
        cell = CELLS[self._blocks[at] or _no_block(piece)] + rows * track.strides[at]
        if 0 <= cell < track.size:
            return BLOCKS[cell]
        return BLOCKS[cell % WIDTH + (0 if cell < 0 else track.size - WIDTH)]

    def left_to_right(self, team: Team) -> Sequence[Piece]:
        """The team's pieces by lane, the leader first within a lane, and wrecks last."""
        ranks = self.track.ranks[team]
        return sorted(PIECES_OF[team], key=lambda piece: ranks[self._blocks[INDEX[piece]]])
