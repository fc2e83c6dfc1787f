"""The questions that the rules ask of a state, and the squads that answer some of them."""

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

    def is_skipped(self, team: Team) -> bool:
        """BI15: after a wreck, a team with nothing racing has no turns."""
        return self.has_wreck and not self.squads[team].racing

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
        return names[turns_begun % len(names) - 1]  # At 0, that is the last player.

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
        small, medium, large = blocks[3:] if INDEX[team] else blocks[:3]
        if ranks[small] < ranks[medium] < ranks[large]:  # They mostly stay as they started.
            return PIECES_OF[team]
        return sorted(PIECES_OF[team], key=lambda piece: ranks[blocks[INDEX[piece]]])


@attrs.frozen(repr=False)
class Squad:
    """One team's conditions, and what follows from them. `squad_of` works that out."""

    team: Team
    conditions: tuple[str, ...]  # Of small, medium and large: clear, home, wrecked, or a token.

    racing: frozenset[Piece] = attrs.field(eq=False)  # Neither home nor wrecked (BI4).
    mates: tuple[tuple[Piece, ...], ...] = attrs.field(eq=False)  # Each piece's racing team-mates.
    caught: tuple[tuple[Piece, str], ...] = attrs.field(eq=False)  # Each with its token's name.
    need_chip: tuple[Piece, ...] = attrs.field(eq=False)  # Caught by a token that `needs_chip`.
    may_drive: frozenset[Piece] = attrs.field(eq=False)  # Racing, and not waiting for the chip.
    home: int = attrs.field(eq=False)
    left: int = attrs.field(eq=False)  # How many are not wrecked.
    has_wreck: bool = attrs.field(eq=False)


def squad_of(team: Team, conditions: tuple[str, ...]) -> Squad:
    pieces = dict(zip(PIECES_OF[team], conditions, strict=True))
    racing = tuple(piece for piece in pieces if pieces[piece] not in PARKED)
    caught = tuple((piece, pieces[piece]) for piece in racing if pieces[piece] != CLEAR)
    need_chip = tuple(piece for piece, token in caught if numbered_token(token).needs_chip)
    return Squad(
        team,
        conditions,
        frozenset(racing),
        mates=tuple(tuple(mate for mate in racing if mate != piece) for piece in pieces),
        caught=caught,
        need_chip=need_chip,
        may_drive=frozenset(racing).difference(need_chip),
        home=conditions.count(HOME),
        left=len(conditions) - conditions.count(WRECKED),
        has_wreck=WRECKED in conditions,
    )


def squad_with(conditions: tuple[str, ...], piece: Piece, condition: str) -> Squad:
    """The squad that has these conditions, except that this piece has a new one."""
    at = SIZE_INDEX[piece]
    return squad_of(piece.team, (*conditions[:at], condition, *conditions[at + 1 :]))
