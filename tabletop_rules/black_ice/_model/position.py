"""What a game is made of, apart from the phase that it waits in."""

from enum import IntEnum

import attrs

from ...core._players import Names
from .board import PIECES, Block, Piece
from .options import Rules
from .vocabulary import CLEAR


class Tree(IntEnum):
    """How far a team's tree has got (BI17)."""

    BARE = 0
    ALLOWED = 1  # Only under `tree_chip=once`: the one `no` has been flipped.
    MEDIUM = 2
    COMPLETE = 3


@attrs.frozen
class Position:
    """A tuple "by team" has red's entry and then yellow's. One "by piece" follows `PIECES`."""

    rules: Rules
    players: tuple[Names, ...]  # By team.
    race: int  # 1, and one more after each tie.
    board: bytes  # By cell, the code of its token. States share this until a token changes.
    unplaced: tuple[tuple[str, ...], ...]  # By team, in the order of the stock.
    blocks: tuple[Block, ...]  # By piece. A wreck is `OFF_BOARD`.
    conditions: tuple[str, ...]  # By piece: clear, home, wrecked, or the token that has caught it.
    locked: frozenset[Piece]  # The pieces that ignore fingers (BI12).
    marks: frozenset[tuple[Piece, str, int]]  # Each is a piece, a house rule, and a count from 1.
    trees: tuple[Tree, ...]  # By team.
    turns: tuple[int, ...]  # By team, the turns begun in this race.


def empty_position(rules: Rules, players: tuple[Names, ...], race: int) -> Position:
    """No tokens, on the board or in hand, and the pieces clear on their start blocks."""
    return Position(
        rules,
        players,
        race,
        board=bytes(rules._track.size),
        unplaced=((), ()),
        blocks=tuple(map(rules._track.start, PIECES)),
        conditions=(CLEAR,) * len(PIECES),
        locked=frozenset(),
        marks=frozenset(),
        trees=(Tree.BARE, Tree.BARE),
        turns=(0, 0),
    )
