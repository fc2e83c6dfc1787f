"""The tokens that hold a piece from turn to turn, and what a die will do for each piece."""

from ._board import CARS, PIECES, lane_number
from ._draft import Draft
from ._effects import Released
from ._options import FACES, Rules
from ._vocabulary import CLEAR, PARKED, SENIOR


def release(race: Draft, car: int) -> None:
    race.effects.append(Released(PIECES[car], race.conditions[car]))
    race.conditions[car] = CLEAR


def release_seniors(race: Draft, side: int) -> None:
    """BI9, as a turn starts."""
    track, cells = race.rules._track, race.cells
    racing = [car for car in CARS[side] if race.conditions[car] not in PARKED]
    progress = {car: track.progress(side, cells[car]) for car in racing}
    held = [car for car in racing if race.conditions[car] == SENIOR]
    gap = race.rules.senior_gap
    freed = [
        car
        for car in held
        if all(progress[mate] >= progress[car] + gap for mate in racing if mate != car)
    ]
    if not freed and held == racing:
        freed = [min(held, key=lambda car: (-progress[car], lane_number(side, cells[car])))]
    for car in freed:
        release(race, car)


def distances_for(rules: Rules, condition: str) -> tuple[int, ...]:
    """How far each face of the die moves a piece, once the trolls have had their flips."""
    return FACES if condition == CLEAR else rules.distances.get(condition, (0,) * len(FACES))
