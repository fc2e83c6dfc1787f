"""How far a die drives a piece: its face, then a token's table (BI19), then any house rules."""

from collections.abc import Sequence

from .._model.board import FACES, STILL, Piece
from .._model.effects import DIE
from .._model.phases import Distance
from .._model.race import Race
from .._model.vocabulary import CLEAR
from .draft import Draft


def distance(race: Race, piece: Piece, die: int) -> Distance:
    """How far this die drives a racing piece, and why. No house rule can change a distance of 0."""
    if piece in race.settled:
        return race.settled[piece]
    rows, cause = die, DIE
    if (token := race.condition(piece)) != CLEAR:
        rows, cause = race.rules.distances.get(token, STILL)[die - 1], token
    for rule in race.hooks.distance:
        if rows and (changed := rule.distance(race, piece, rows)) != rows:
            has_road = race.ahead_of(piece, changed) != race.block(piece)
            rows, cause = (changed if has_road else 0), rule.name
    return rows, cause


def distances(race: Race, piece: Piece) -> tuple[int, ...]:
    """How far each face of its die would move a piece, once the flips are done."""
    if race.hooks.distance and race.is_racing(piece):
        return tuple(distance(race, piece, die)[0] for die in FACES)
    return usual_distances(race, piece)


def usual_distances(race: Race, piece: Piece) -> tuple[int, ...]:
    """How far each face of its die would move a piece, if no house rule changed the distance."""
    condition = race.condition(piece)
    return FACES if condition == CLEAR else race.rules.distances.get(condition, STILL)


def settle(race: Draft, pieces: Sequence[Piece], dice: Sequence[int]) -> None:
    """Record the distances before any piece moves, so that each drives as the prompt promised.

    Only a `distance` hook could answer differently after a team-mate has moved, so a game with no
    such hook records nothing.
    """
    if race.hooks.distance:
        moves = zip(pieces, dice, strict=True)
        race.settled = {p: distance(race, p, die) for p, die in moves if race.is_racing(p)}
