"""A position, and the questions that the rules ask of it. Asking changes nothing."""

from collections.abc import Sequence
from enum import IntEnum
from typing import TypeAlias

from ...core._players import Names
from ...core._state import note_read
from .board import INDEX, PIECES, PIECES_OF, RED, TEAM_OF, TEAMS, YELLOW, Block, Piece, Team
from .options import Rules
from .road import Road
from .squad import Squad, squad_of
from .vocabulary import CLEAR


class Tree(IntEnum):
    """How far a team's tree has got (BI17)."""

    BARE = 0
    ALLOWED = 1  # Only under `tree_chip=once`: the one `no` has been flipped.
    MEDIUM = 2
    COMPLETE = 3


Position: TypeAlias = tuple[
    Rules,
    tuple[Names, ...],  # By team, its players.
    int,  # The race's number.
    bytes,  # By cell, its token. All the states of a race share this.
    tuple[tuple[str, ...], ...],  # By team, its unplaced tokens, in the order of the stock.
    tuple[Block, ...],  # By piece.
    Squad,  # Red's.
    Squad,  # Yellow's.
    frozenset[Piece],  # The pieces that ignore fingers (BI12).
    frozenset[tuple[Piece, str, int]],  # Marks: a piece, a house rule, and a count from 1.
    tuple[Tree, ...],  # By team.
    tuple[int, ...],  # By team, the turns begun in this race.
    int,  # The turn's number, counting both teams' turns; 0 before the first.
]
"""All of a state but its phase. A plain tuple is by far the quickest frozen thing to make."""


def empty_position(rules: Rules, players: tuple[Names, ...], number: int) -> Position:
    """No tokens, on the board or in hand, and the pieces clear on their start blocks."""
    board, unplaced = bytes(rules._track.size), ((), ())
    blocks = tuple(map(rules._track.start, PIECES))
    red, yellow = (squad_of(team, (CLEAR, CLEAR, CLEAR)) for team in TEAMS)
    pieces = blocks, red, yellow, frozenset[Piece](), frozenset[tuple[Piece, str, int]]()
    return rules, players, number, board, unplaced, *pieces, (Tree.BARE, Tree.BARE), (0, 0), 0


class Race(Road):
    """A position in the rulebook's words. `Road` answers the questions about where things are."""

    __slots__ = (
        "_locked",
        "_marks",
        "_trees",
        "_turns",
        "_unplaced",
        "has_wreck",
        "number",
        "players",
        "squads",
        "turn",
    )

    def __init__(self, position: Position) -> None:
        (
            self.rules,
            self.players,
            self.number,
            self._board,
            self._unplaced,
            blocks,
            red,
            yellow,
            self._locked,
            self._marks,
            self._trees,
            self._turns,
            self.turn,
        ) = position
        self.track, self._blocks = self.rules._track, [*blocks]
        self.squads = {RED: red, YELLOW: yellow}
        self.has_wreck = red.has_wreck or yellow.has_wreck

    def read_only(self) -> "Race":
        """The same race with only its questions, even if this one is a draft."""
        race = object.__new__(_ForHooks)
        for name in (*Road.__slots__, *Race.__slots__):
            setattr(race, name, getattr(self, name))
        return race

    # Pieces

    def racing(self, team: Team | None = None) -> Sequence[Piece]:
        return tuple(filter(self.is_racing, PIECES_OF[team] if team else PIECES))

    def marks(self, piece: Piece) -> dict[str, int]:
        return {rule: count for marked, rule, count in sorted(self._marks) if marked == piece}

    def condition(self, piece: Piece) -> str:
        return self.squads[TEAM_OF[piece]].conditions[piece]

    def is_racing(self, piece: Piece) -> bool:
        return piece in self.squads[TEAM_OF[piece]].racing

    def is_locked(self, piece: Piece) -> bool:
        return piece in self._locked

    def is_stacked(self, piece: Piece) -> bool:
        needed = {"small": Tree.COMPLETE, "medium": Tree.MEDIUM}.get(piece.size)
        return needed is not None and self.tree(piece.team) >= needed

    def mates(self, piece: Piece) -> Sequence[Piece]:
        """The piece's team-mates that are racing."""
        return self.squads[TEAM_OF[piece]].mates[piece]

    # Teams

    def unplaced(self, team: Team) -> tuple[str, ...]:
        return self._unplaced[INDEX[team]]

    def tree(self, team: Team) -> Tree:
        return self._trees[INDEX[team]]

    def names(self, team: Team) -> Names:
        return self.players[INDEX[team]]

    def turns_begun(self, team: Team) -> int:
        return self._turns[INDEX[team]]

    def roller(self, team: Team) -> str:
        """BI1: each turn of a team goes to its next player."""
        names, turns_begun = self.players[INDEX[team]], self._turns[INDEX[team]]
        return names[(turns_begun - 1) % len(names)]


class _ForHooks(Race):
    """A race that notes when a house rule asks for the turn's number."""

    __slots__ = ("_turn",)

    @property
    def turn(self) -> int:
        return note_read(self._turn)

    @turn.setter
    def turn(self, number: int) -> None:
        self._turn = number
