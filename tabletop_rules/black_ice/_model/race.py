"""The questions that the rules ask of a position. Asking changes nothing."""

from collections.abc import Sequence

from ...core._players import Names
from .board import FACES, INDEX, PIECES, PIECES_OF, RED, SIZE_INDEX, TEAM_OF, YELLOW, Piece, Team
from .events import Choose
from .phases import Distance
from .position import Position, Tree
from .questions import CHIP_SIDES, ONE_DIE, Question, Unanswered
from .road import Road
from .view import OptionT


class Race(Road):
    """A position, in the rulebook's words. `Road` answers the questions about where things are."""

    def __init__(self, position: Position) -> None:
        self.rules = rules = position._rules
        self.track, self.hooks = rules._track, rules._house.hooks
        self.players = position._players
        self.ties = position._ties
        self._board = position._board
        self._unplaced = position._unplaced
        self._blocks = [*position._blocks]
        red, yellow = position._squads
        self.squads = {RED: red, YELLOW: yellow}
        self._locked = position._locked
        self._marks = position._marks
        self._trees = position._trees
        self._turns = position._turns
        self.has_wreck = red.has_wreck or yellow.has_wreck
        self.settled: dict[Piece, Distance] = {}  # Only during a roll: see `distances.settle`.

    @property
    def number(self) -> int:
        """1, and one more after each tie."""
        return self.ties + 1

    @property
    def turn(self) -> int:
        """The turn's number, or 0 before the first."""
        return self._turns[0] + self._turns[1]

    # Pieces

    def condition(self, piece: Piece) -> str:
        return self.squads[TEAM_OF[piece]].conditions[SIZE_INDEX[piece]]

    def is_racing(self, piece: Piece) -> bool:
        return piece in self.squads[TEAM_OF[piece]].racing

    def racing(self, team: Team | None = None) -> Sequence[Piece]:
        return tuple(filter(self.is_racing, PIECES_OF[team] if team else PIECES))

    def mates(self, piece: Piece) -> Sequence[Piece]:
        """The piece's team-mates that are racing."""
        return self.squads[TEAM_OF[piece]].mates[SIZE_INDEX[piece]]

    def marks(self, piece: Piece) -> dict[str, int]:
        return {rule: count for marked, rule, count in sorted(self._marks) if marked == piece}

    def is_locked(self, piece: Piece) -> bool:
        return piece in self._locked

    def is_stacked(self, piece: Piece) -> bool:
        needed = {"small": Tree.COMPLETE, "medium": Tree.MEDIUM}.get(piece.size)
        return needed is not None and self.tree(piece.team) >= needed

    # Teams

    def unplaced(self, team: Team) -> tuple[str, ...]:
        return self._unplaced[INDEX[team]]

    def tree(self, team: Team) -> Tree:
        return self._trees[INDEX[team]]

    def names(self, team: Team) -> Names:
        return self.players[INDEX[team]]

    def turns_begun(self, team: Team) -> int:
        return int(self._turns[INDEX[team]])

    def roller(self, team: Team) -> str:
        """BI1: each turn of a team goes to its next player."""
        at = INDEX[team]
        names, turns_begun = self.players[at], self._turns[at]
        return names[turns_begun % len(names) - 1]

    def next_roller(self, team: Team) -> str:
        """The player who rolls in the team's next turn."""
        names = self.names(team)
        return names[self._turns[INDEX[team]] % len(names)]

    # Asking the table

    def roll_die(self, team: Team) -> int:
        return FACES[self.ask(Question(team, ONE_DIE))]

    def flip_chip(self, team: Team) -> bool:
        return CHIP_SIDES[self.ask(Question(team, CHIP_SIDES))].yes

    def choose(
        self, team: Team, question: str, options: Sequence[OptionT], *, rule: str = ""
    ) -> OptionT:
        if len(options) == 1:
            return options[0]
        return options[self.ask(Question(team, tuple(map(Choose, options)), question, rule))]

    def ask(self, question: Question) -> int:
        """The index of the answer that was given. Only a `Draft` can have any."""
        raise Unanswered(question)
