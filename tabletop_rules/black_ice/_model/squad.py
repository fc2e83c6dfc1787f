"""The conditions of one team's three pieces, and what follows from them."""

from collections.abc import Mapping

import attrs

from .board import PIECES_OF, SIZE_INDEX, Piece, Team
from .tokens import token_named
from .vocabulary import CLEAR, HOME, PARKED, WRECKED


@attrs.frozen(repr=False)
class Squad:
    """Make one with `squad_of`. The fields after `conditions` are worked out from it."""

    team: Team
    conditions: tuple[str, ...]  # Of small, medium and large: clear, home, wrecked, or a token.

    racing: frozenset[Piece] = attrs.field(eq=False)  # Neither home nor wrecked (BI4).
    mates: Mapping[Piece, tuple[Piece, ...]] = attrs.field(eq=False)  # The other racing pieces.
    caught: Mapping[Piece, str] = attrs.field(eq=False)  # Each with the name of its token.
    need_chip: tuple[Piece, ...] = attrs.field(eq=False)  # Caught by a token that `needs_chip`.
    may_drive: frozenset[Piece] = attrs.field(eq=False)  # Racing, and not waiting for the chip.
    home: int = attrs.field(eq=False)
    left: int = attrs.field(eq=False)  # How many are not wrecked.


def squad_of(team: Team, conditions: tuple[str, ...]) -> Squad:
    by_piece = dict(zip(PIECES_OF[team], conditions, strict=True))
    racing = tuple(piece for piece in by_piece if by_piece[piece] not in PARKED)
    caught = {piece: by_piece[piece] for piece in racing if by_piece[piece] != CLEAR}
    need_chip = tuple(piece for piece in caught if token_named(caught[piece]).needs_chip)
    return Squad(
        team,
        conditions,
        frozenset(racing),
        mates={piece: tuple(mate for mate in racing if mate != piece) for piece in by_piece},
        caught=caught,
        need_chip=need_chip,
        may_drive=frozenset(racing).difference(need_chip),
        home=conditions.count(HOME),
        left=len(conditions) - conditions.count(WRECKED),
    )


def squad_with(conditions: tuple[str, ...], piece: Piece, condition: str) -> Squad:
    """The squad that has these conditions, except that this piece has a new one."""
    at = SIZE_INDEX[piece]
    return squad_of(piece.team, (*conditions[:at], condition, *conditions[at + 1 :]))
