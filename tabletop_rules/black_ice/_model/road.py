"""Where the pieces and tokens are, in the rules' terms. The arithmetic is on cells (see `board`)."""

from collections.abc import Iterable, Sequence
from itertools import permutations

from .board import (
    BLOCKS,
    CELLS,
    INDEX,
    PIECES,
    PIECES_OF,
    RED,
    TEAM_OF,
    WIDTH,
    Block,
    Piece,
    Team,
    Track,
    lane_of,
)
from .options import Rules
from .tokens import Token, token_named

# For each team, its pieces sorted by their ranks a, b and c, given how those compare. Looking the
# order up takes half the time of sorting.
_ORDERS = {
    team: {
        (a > b, a > c, b > c): tuple(
            piece for _, piece in sorted(zip((a, b, c), pieces, strict=True))
        )
        for a, b, c in permutations(range(3))
    }
    for team, pieces in PIECES_OF.items()
}


class Road:
    """The part of a `Race` that needs arithmetic."""

    __slots__ = ("_blocks", "_board", "rules", "track")
    rules: Rules
    track: Track
    _board: bytes  # By cell, an index into `Rules._tokens`.
    _blocks: list[Block]  # By piece.

    def piece_at(self, block: Block) -> Piece | None:
        return PIECES[self._blocks.index(block)] if block in self._blocks else None

    def token_at(self, block: Block) -> Token | None:
        code = self._board[CELLS[block]]
        return token_named(self.rules._tokens[code]) if code else None

    def tokens(self) -> dict[Block, str]:
        """The name of the token on each block that has one, row by row."""
        names = self.rules._tokens
        return {BLOCKS[cell]: names[code] for cell, code in enumerate(self._board) if code}

    def block(self, piece: Piece) -> Block:
        """Where a piece is. A wreck is `OFF_BOARD`."""
        return self._blocks[INDEX[piece]]

    def lane(self, piece: Piece) -> int:
        return lane_of(TEAM_OF[piece], self.block(piece))

    def progress(self, piece: Piece) -> int:
        return self.track.progress(TEAM_OF[piece], self.block(piece))

    def lead(self, piece: Piece, over: Piece) -> int:
        """How many rows a piece is ahead of a team-mate."""
        at = INDEX[piece]
        rows = CELLS[self._blocks[at]] // WIDTH - CELLS[self._blocks[INDEX[over]]] // WIDTH
        return rows if self.track.strides[at] > 0 else -rows

    def leader(self, pieces: Iterable[Piece]) -> Piece:
        """Of some team-mates, the one furthest ahead; of two that are level, the lower lane."""
        return max(pieces, key=lambda piece: (self.progress(piece), -self.lane(piece)))

    def ahead_of(self, piece: Piece, rows: int) -> Block:
        """The block so many rows along the piece's lane, or back, but no further than an end."""
        at, track = INDEX[piece], self.track
        cell = CELLS[self._blocks[at]] + rows * track.strides[at]
        if cell < 0:
            return BLOCKS[cell % WIDTH]
        return BLOCKS[cell if cell < track.size else track.size - WIDTH + cell % WIDTH]

    def left_to_right(self, team: Team) -> Sequence[Piece]:
        """The team's pieces by lane, the leader first within a lane, and wrecks last."""
        ranks, blocks, first = self.track.ranks[team], self._blocks, 0 if team is RED else 3
        a, b, c = ranks[blocks[first]], ranks[blocks[first + 1]], ranks[blocks[first + 2]]
        return _ORDERS[team][a > b, a > c, b > c]
