"""The conditions of one team's three pieces, with all that follows from them.

Turn after turn asks the same questions of the same few combinations, so each is worked out once.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Final

from .board import PIECES_OF, Piece, Team
from .tokens import Troll
from .vocabulary import CLEAR, HOME, PARKED, TABLED, WRECKED

_NEVER_LET_GO = {*TABLED, Troll.name}


class Squad:
    """A read-only value, from `squad_of`. Its `conditions` are given as small, medium, large."""

    def __init__(self, team: Team, conditions: tuple[str, ...]) -> None:
        by_piece = dict(zip(PIECES_OF[team], conditions, strict=True))
        racing = [piece for piece, condition in by_piece.items() if condition not in PARKED]
        catchers = {piece: by_piece[piece] for piece in racing if by_piece[piece] != CLEAR}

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

        # The tokens that have caught pieces; those that might let go; and the pieces due a flip.
        self.catchers: Final[Mapping[Piece, str]] = catchers
        self.waiting: Final = tuple(
            each for each in catchers.items() if each[1] not in _NEVER_LET_GO
        )
        self.need_chip: Final = tuple(piece for piece in catchers if catchers[piece] == Troll.name)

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
