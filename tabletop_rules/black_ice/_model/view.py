"""The questions that a hook may ask. `Race` answers them, and has others that are not public."""

from __future__ import annotations  # So that help() shows the types by their short names.

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Protocol, TypeVar

import tabletop_rules

from .board import Block, Piece, Team

# Importing `options` at run time would be circular. The full path lets `get_type_hints` find it.
if TYPE_CHECKING:
    import tabletop_rules.black_ice._model.options

OptionT = TypeVar("OptionT", bound=str | int)


class View(Protocol):
    """The race as a hook sees it, perhaps in the middle of a move. Nothing here changes it.

    A wreck is not on the road, so to ask for its lane, progress or lead is an error.

    `roll_die`, `flip_chip` and `choose` ask the table, and the game waits for the answer. Only the
    hooks whose names begin with ``on_`` can do that.
    """

    @property
    def rules(self) -> tabletop_rules.black_ice._model.options.Rules:
        """The options."""

    @property
    def turn(self) -> int:
        """The turn's number, counting both teams' turns."""

    def racing(self, team: Team | None = None) -> Sequence[Piece]:
        """The pieces that are neither home nor wrecked: of one team, or of both."""

    def mates(self, piece: Piece) -> Sequence[Piece]:
        """The piece's team-mates that are racing."""

    def condition(self, piece: Piece) -> str:
        """``clear``, ``home``, ``wrecked``, or the name of the token that has caught the piece."""

    def marks(self, piece: Piece) -> Mapping[str, int]:
        """How many marks each rule has put on the piece, if any, by the rule's name."""

    def is_locked(self, piece: Piece) -> bool:
        """Whether the piece ignores fingers, under `finger_lock`."""

    def block(self, piece: Piece) -> Block:
        """Where the piece is. For a wreck, that is the empty string."""

    def lane(self, piece: Piece) -> int:
        """The piece's lane, 1 to 6 as its team counts."""

    def progress(self, piece: Piece) -> int:
        """The piece's rows from its start."""

    def lead(self, piece: Piece, over: Piece) -> int:
        """How many rows the piece is ahead of another, as seen from its own side."""

    def leader(self, pieces: Iterable[Piece]) -> Piece:
        """The one with the most progress; of two that are level, the one in the lower lane."""

    def ahead_of(self, piece: Piece, rows: int) -> Block:
        """The block so many rows along the piece's lane, or back, but no further than an end."""

    def piece_at(self, block: str) -> Piece | None:
        """The piece on a block, if there is one."""

    def token_at(self, block: str) -> str | None:
        """The name of the token on a block, if there is one."""

    def tokens(self) -> Mapping[Block, str]:
        """The name of the token on each block that has one, row by row."""

    def is_free(self, block: str) -> bool:
        """Whether a token can be added here: this is a racing block, and it has none."""

    def roll_die(self, team: Team) -> int:
        """Have the team roll one die. The answer is 1 to 6."""

    def flip_chip(self, team: Team) -> bool:
        """Have the team flip the chip. The answer is true for yes."""

    def choose(self, team: Team, question: str, options: Sequence[OptionT]) -> OptionT:
        """Have the team pick one of the options: pieces, blocks, whole numbers or words.

        If there is only one, that is the answer, and nobody is asked.
        """
