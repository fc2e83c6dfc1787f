"""The questions that the rules ask of a position. Asking changes nothing."""

from collections.abc import Sequence
from typing import NamedTuple

from ...core._players import Names
from .board import INDEX, PIECES, PIECES_OF, TEAM_OF, Piece, Team
from .hooks import Trusted
from .position import Position, Tree
from .road import Road
from .vocabulary import HOME, PARKED, WRECKED


class Squad(NamedTuple):
    """How many of a team's pieces are `home`, `racing`, and `left`, which is both together."""

    team: Team
    home: int
    racing: int
    left: int


class Race(Road):
    """A position, in the rulebook's words. `Road` answers the questions about where things are."""

    def __init__(self, position: Position) -> None:
        self.rules = rules = position.rules
        self.track, self.hooks = rules._track, rules._house.hooks
        self.players = position.players
        self.number = position.race
        self._board = position.board
        self._unplaced = position.unplaced
        self._blocks = list(position.blocks)
        self._conditions = list(position.conditions)
        self._locked = position.locked
        self._marks = position.marks
        self._trees = position.trees
        self._turns = position.turns

    def position(self) -> Position:
        return Position(
            self.rules,
            self.players,
            self.number,
            self._board,
            self._unplaced,
            tuple(self._blocks),
            tuple(self._conditions),
            self._locked,
            self._marks,
            self._trees,
            self._turns,
        )

    @property
    def turn(self) -> int:
        """The turn's number, counting both teams' turns; 0 before the first."""
        return sum(self._turns)

    @property
    def has_wreck(self) -> bool:
        return WRECKED in self._conditions

    # Pieces

    def condition(self, piece: Piece) -> str:
        return self._conditions[INDEX[piece]]

    def catcher(self, piece: Piece) -> Trusted | None:
        """The token that has caught the piece, if one has."""
        return self.rules._by_name.get(self._conditions[INDEX[piece]])

    def is_racing(self, piece: Piece) -> bool:
        """BI4: neither home nor wrecked."""
        return self._conditions[INDEX[piece]] not in PARKED

    def racing(self, team: Team | None = None) -> Sequence[Piece]:
        return tuple(filter(self.is_racing, PIECES_OF[team] if team else PIECES))

    def mates(self, piece: Piece) -> Sequence[Piece]:
        """The piece's team-mates that are racing."""
        return tuple(mate for mate in self.racing(TEAM_OF[piece]) if mate != piece)

    def marks(self, piece: Piece) -> dict[str, int]:
        return {rule: count for marked, rule, count in sorted(self._marks) if marked == piece}

    def is_locked(self, piece: Piece) -> bool:
        return piece in self._locked

    def is_stacked(self, piece: Piece) -> bool:
        needed = {"small": Tree.COMPLETE, "medium": Tree.MEDIUM}.get(piece.size)
        return needed is not None and self.tree(piece.team) >= needed

    # Teams

    def squad(self, team: Team) -> Squad:
        conditions = [self.condition(piece) for piece in PIECES_OF[team]]
        home, left = conditions.count(HOME), len(conditions) - conditions.count(WRECKED)
        return Squad(team, home, left - home, left)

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
