"""The questions that the rules ask of a state. Asking changes nothing."""

from collections.abc import Sequence

import attrs

from ...core._values import Names
from .board import CELLS, INDEX, PIECES, PIECES_OF, SIZE_INDEX, TEAM_OF, Block, Piece, Team, Tree
from .hooks import Trusted
from .tokens import numbered_token
from .view import View
from .vocabulary import CLEAR, HOME, PARKED, WRECKED


class Race(View):
    """A state, in the rulebook's words. `View` has the questions that a house rule can ask too."""

    @property
    def number(self) -> int:
        """1, and one more after each tie."""
        return self.ties + 1

    @property
    def is_at_turn_limit(self) -> bool:
        """BI18: whether this is the last turn."""
        return self._turns[0] + self._turns[1] == self.rules.turn_limit

    # Pieces

    def is_racing(self, piece: Piece) -> bool:
        return piece in self.squads[TEAM_OF[piece]].racing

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

    # The road

    def pieces_at(self, block: Block) -> list[Piece]:
        """Only in the middle of a move can there be more than one."""
        return [piece for piece, at in zip(PIECES, self._blocks, strict=True) if at == block]

    def token_on(self, block: Block) -> Trusted | None:
        return self.rules._tokens[self._board[CELLS[block]]]

    def token_named(self, name: str) -> Trusted:
        token = self.rules._tokens[self.rules._names.index(name)]
        assert token is not None
        return token

    def left_to_right(self, team: Team) -> Sequence[Piece]:
        """The team's pieces by lane, the leader first within a lane, and wrecks last."""
        ranks, blocks = self.track.ranks[team], self._blocks
        return sorted(PIECES_OF[team], key=lambda piece: ranks[blocks[INDEX[piece]]])


@attrs.define(repr=False, slots=False, unsafe_hash=True)
class Squad:
    """The conditions of one team's pieces, and what follows from them. Nothing changes a squad."""

    team: Team
    conditions: tuple[str, ...]  # Of small, medium and large: clear, home, wrecked, or a token.

    def __attrs_post_init__(self) -> None:
        pieces = dict(zip(PIECES_OF[self.team], self.conditions, strict=True))
        racing = [piece for piece in pieces if pieces[piece] not in PARKED]  # BI4
        self.racing = frozenset(racing)
        self.mates = tuple(tuple(mate for mate in racing if mate != piece) for piece in pieces)
        self.caught = tuple((piece, pieces[piece]) for piece in racing if pieces[piece] != CLEAR)
        self.need_chip = tuple(p for p, token in self.caught if numbered_token(token).needs_chip)
        self.may_drive = self.racing.difference(self.need_chip)
        self.home = self.conditions.count(HOME)
        self.left = len(pieces) - self.conditions.count(WRECKED)
        self.has_wreck = WRECKED in self.conditions


def squad_with(conditions: tuple[str, ...], piece: Piece, condition: str) -> Squad:
    """The squad that has these conditions, except that this piece has a new one."""
    at = SIZE_INDEX[piece]
    return Squad(piece.team, (*conditions[:at], condition, *conditions[at + 1 :]))
