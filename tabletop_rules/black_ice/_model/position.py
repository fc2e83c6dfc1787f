"""What a game is made of, apart from the phase that it waits in."""

from enum import IntEnum

import attrs

from ...core._players import Names
from .board import PIECES, TEAMS, Block, Piece
from .options import Rules
from .squad import Squad, squad_of
from .vocabulary import CLEAR

_ALL_CLEAR = tuple(squad_of(team, (CLEAR, CLEAR, CLEAR)) for team in TEAMS)


class Tree(IntEnum):
    """How far a team's tree has got (BI17)."""

    BARE = 0
    ALLOWED = 1  # Only under `tree_chip=once`: the team has flipped the `no` that it needs.
    MEDIUM = 2
    COMPLETE = 3


@attrs.frozen(repr=False, slots=False)  # With slots, a state is slower to make.
class Position:
    """A tuple "by team" has red's entry and then yellow's. A tuple "by piece" follows `PIECES`."""

    _rules: Rules
    _players: tuple[Names, ...]  # By team.
    _ties: int  # The races before this one, which were all tied (BI16).
    _board: bytes  # By cell, an index into `Rules._names`. States share this until a token changes.
    _unplaced: tuple[tuple[str, ...], ...]  # By team, in the order of the stock.
    _blocks: tuple[Block, ...]  # By piece. A wreck is `OFF_BOARD`.
    _squads: tuple[Squad, ...]  # By team, the conditions of its pieces.
    _locked: frozenset[Piece]  # The pieces that ignore fingers (BI12).
    _marks: frozenset[tuple[Piece, str, int]]  # Each is a piece, a house rule, and a count from 1.
    _trees: tuple[Tree, ...]  # By team.
    _turns: tuple[int, ...]  # By team, the turns begun in this race.


def without_counts(position: Position) -> Position:
    """The position alone, even if it is a state's, with its counts of ties and turns at 0."""
    fields = (getattr(position, field.name) for field in attrs.fields(Position))
    return attrs.evolve(Position(*fields), ties=0, turns=(0, 0))


def empty_position(rules: Rules, players: tuple[Names, ...], race: int) -> Position:
    """No tokens, on the board or in hand, and the pieces clear on their start blocks."""
    return Position(
        rules,
        players,
        ties=race - 1,
        board=bytes(rules._track.size),
        unplaced=((), ()),
        blocks=tuple(map(rules._track.start, PIECES)),
        squads=_ALL_CLEAR,
        locked=frozenset(),
        marks=frozenset(),
        trees=(Tree.BARE, Tree.BARE),
        turns=(0, 0),
    )
