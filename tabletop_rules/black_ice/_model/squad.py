"""The conditions of one team's three pieces, and what follows from them."""

import attrs

from .board import PIECES_OF, SIZE_INDEX, Piece, Team
from .tokens import numbered_token
from .vocabulary import CLEAR, HOME, PARKED, WRECKED


@attrs.frozen(repr=False, cache_hash=True)
class Squad:
    """Make a squad with `squad_of`, which works out the later fields from `conditions`."""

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
