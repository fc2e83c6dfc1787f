"""The conditions of one team's three pieces, with all that follows from them.

Turn after turn asks the same questions of the same few combinations, so each is worked out once.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Final

from .board import PIECES_OF, Piece, Team
from .tokens import Catcher, catcher_named
from .vocabulary import CLEAR, HOME, PARKED, WRECKED


class Squad:
    """A read-only value, from `squad_of`. Its `conditions` are given as small, medium, large."""

    def __init__(self, team: Team, conditions: tuple[str, ...]) -> None:
        by_piece = dict(zip(PIECES_OF[team], conditions, strict=True))
        racing = [piece for piece, condition in by_piece.items() if condition not in PARKED]
        catchers = {p: catcher_named(by_piece[p]) for p in racing if by_piece[p] != CLEAR}

        self.team: Final = team
        self.key: Final = ",".join((team, *conditions))  # Unlike a tuple, text keeps its hash.
        self.conditions: Final[Mapping[Piece, str]] = by_piece

        self.racing: Final = frozenset(racing)  # Neither home nor wrecked (BI4).
        self.home: Final = conditions.count(HOME)
        self.left: Final = len(conditions) - conditions.count(WRECKED)
        self.has_wreck: Final = WRECKED in conditions
        self.mates: Final[Mapping[Piece, tuple[Piece, ...]]] = {
            piece: tuple(mate for mate in racing if mate != piece) for piece in by_piece
        }

        # The pieces that tokens have caught: by piece, as pairs, by token, and those due a flip.
        self.catchers: Final[Mapping[Piece, Catcher]] = catchers
        self.caught: Final = tuple(catchers.items())
        self.caught_by: Final[Mapping[str, frozenset[Piece]]] = {
            token.name: frozenset(piece for piece in catchers if by_piece[piece] == token.name)
            for token in catchers.values()
        }
        self.need_chip: Final = tuple(piece for piece in catchers if catchers[piece].needs_chip)

    def with_condition(self, piece: Piece, condition: str) -> "Squad":
        return squad_of(self.team, tuple({**self.conditions, piece: condition}.values()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Squad) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __reduce__(self) -> tuple[object, ...]:
        return squad_of, (self.team, tuple(self.conditions.values()))


@lru_cache(maxsize=2**11)  # The built-in tokens make 1,024.
def squad_of(team: Team, conditions: tuple[str, ...]) -> Squad:
    return Squad(team, conditions)
