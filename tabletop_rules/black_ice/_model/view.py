"""The race as a hook sees it. `Race` adds the questions that only the engine asks.

The arithmetic here uses cells (see `board`).
"""

from __future__ import annotations  # So that help() shows the types by their short names.

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import tabletop_rules

from .board import (
    BLOCKS,
    CELLS,
    FACES,
    INDEX,
    PIECES,
    PIECES_OF,
    RED,
    SIZE_INDEX,
    TEAM_OF,
    WIDTH,
    YELLOW,
    Block,
    Piece,
    Team,
    lane_of,
)
from .events import CHIP_SIDES, ONE_DIE, Question

# To import `State` at run time would be circular. By this path, `get_type_hints` finds it too.
if TYPE_CHECKING:
    import tabletop_rules.black_ice

OptionT = TypeVar("OptionT", bound=str | int)


class View:
    """The race as a hook sees it, perhaps in the middle of a move. Nothing here changes it.

    `rules` has the options. A wreck is not on the road, so to ask for its lane, progress or lead is
    an error.

    `roll_die`, `flip_chip` and `choose` ask the table, and the game waits for the answer. Only the
    hooks whose names begin with ``on_`` can do that.
    """

    _asker: Any = None  # For a house rule, the `referee._Call` that checks what it asks.

    def __init__(self, state: tabletop_rules.black_ice.State) -> None:
        self.rules = rules = state._rules
        self.track, self.hooks = rules._track, rules._house.hooks
        self.players = state._players
        self.ties = state._ties
        self._board = state._board
        self._unplaced = state._unplaced
        self._blocks = [*state._blocks]
        red, yellow = state._squads
        self.squads = {RED: red, YELLOW: yellow}
        self._locked = state._locked
        self._marks = state._marks
        self._trees = state._trees
        self._turns = state._turns
        self.has_wreck = red.has_wreck or yellow.has_wreck
        self.settled: dict[Piece, tuple[int, str]] = {}  # During a roll: see `movement.settle`.

    @property
    def turn(self) -> int:
        """The turn's number, counting both teams' turns."""
        return int(self._turns[0] + self._turns[1])

    def racing(self, team: Team | None = None) -> Sequence[Piece]:
        """The pieces that are neither home nor wrecked: of one team, or of both."""
        pieces = PIECES_OF[team] if team else PIECES
        return tuple(piece for piece in pieces if piece in self.squads[piece.team].racing)

    def mates(self, piece: Piece) -> Sequence[Piece]:
        """The piece's team-mates that are racing."""
        return self.squads[TEAM_OF[piece]].mates[SIZE_INDEX[piece]]

    def condition(self, piece: Piece) -> str:
        """``clear``, ``home``, ``wrecked``, or the name of the token that has caught the piece."""
        return self.squads[TEAM_OF[piece]].conditions[SIZE_INDEX[piece]]

    def marks(self, piece: Piece) -> dict[str, int]:
        """How many marks each rule has put on the piece, if any, by the rule's name."""
        return {rule: count for marked, rule, count in sorted(self._marks) if marked == piece}

    def is_locked(self, piece: Piece) -> bool:
        """Whether the piece ignores fingers, under `finger_lock`."""
        return piece in self._locked

    def block(self, piece: Piece) -> Block:
        """Where the piece is. For a wreck, that is the empty string."""
        return self._blocks[INDEX[piece]]

    def lane(self, piece: Piece) -> int:
        """The piece's lane, 1 to 6 as its team counts."""
        return lane_of(TEAM_OF[piece], self.block(piece) or _no_block(piece))

    def progress(self, piece: Piece) -> int:
        """The piece's rows from its start."""
        return self.track.progress(TEAM_OF[piece], self.block(piece) or _no_block(piece))

    def lead(self, piece: Piece, over: Piece) -> int:
        """How many rows the piece is ahead of another, as seen from its own side."""
        at = INDEX[piece]
        own, other = (
            self._blocks[at] or _no_block(piece),
            self._blocks[INDEX[over]] or _no_block(over),
        )
        rows = CELLS[own] // WIDTH - CELLS[other] // WIDTH
        return rows if self.track.strides[at] > 0 else -rows

    def leader(self, pieces: Iterable[Piece]) -> Piece:
        """The one with the most progress; of two that are level, the one in the lower lane."""
        return max(pieces, key=lambda piece: (self.progress(piece), -self.lane(piece)))

    def ahead_of(self, piece: Piece, rows: int) -> Block:
        """The block so many rows along the piece's lane, or back, but no further than an end."""
        at, track = INDEX[piece], self.track
        cell = CELLS[self._blocks[at] or _no_block(piece)] + rows * track.strides[at]
        if 0 <= cell < track.size:
            return BLOCKS[cell]
        return BLOCKS[cell % WIDTH + (0 if cell < 0 else track.size - WIDTH)]  # On the end row.

    def piece_at(self, block: str) -> Piece | None:
        """The piece on a block, if there is one."""
        blocks: Sequence[str] = self._blocks
        return PIECES[blocks.index(block)] if block in blocks and block else None

    def token_at(self, block: str) -> str | None:
        """The name of the token on a block, if there is one."""
        found = self.track.find(block)
        name = found and self.rules._names[self._board[CELLS[found]]]
        return name or None

    def tokens(self) -> dict[Block, str]:
        """The name of the token on each block that has one, row by row."""
        names = self.rules._names
        return {BLOCKS[cell]: names[code] for cell, code in enumerate(self._board) if code}

    def is_free(self, block: str) -> bool:
        """Whether a token can be added here: this is a racing block, and it has none."""
        return block in self.track.stops and not self.token_at(block)

    def roll_die(self, team: Team) -> int:
        """Have the team roll one die. The answer is 1 to 6."""
        return FACES[self._ask(Question(team, ONE_DIE))]

    def flip_chip(self, team: Team) -> bool:
        """Have the team flip the chip. The answer is true for yes."""
        return CHIP_SIDES[self._ask(Question(team, CHIP_SIDES))].yes

    def choose(self, team: Team, question: str, options: Sequence[OptionT]) -> OptionT:
        """Have the team pick one of the options: pieces, blocks, whole numbers or words.

        If there is only one, that is the answer, and nobody is asked.
        """
        chosen: OptionT = self._asker.choose(team, question, options)
        return chosen

    def _ask(self, question: Question) -> int:
        """The index of the answer."""
        return int(self._asker.ask(question))


def _no_block(piece: Piece) -> NoReturn:
    raise ValueError(f"{piece.capitalize()} is wrecked, so it is not on the road.")
