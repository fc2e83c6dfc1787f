"""The tokens that hold a piece from turn to turn, and what a die will do for each piece."""

from ._board import CARS, OF_SIDE, PIECES, WIDTH, lane_number
from ._draft import Draft
from ._effects import Released
from ._options import FACES, Rules
from ._vocabulary import CLEAR, PARKED, SENIOR


def release(race: Draft, car: int) -> None:
    race.effects.append(Released(PIECES[car], race.conditions[car]))
    race.conditions[car] = CLEAR


def release_seniors(race: Draft, side: int) -> None:
    """BI9, as the turn of a side with a racing piece starts."""
    conditions, heading = race.conditions, race.rules._track.headings[side]
    racing = []  # From the last to the leader; of two that are level, the lower lane is "ahead".
    for car in CARS[side]:
        if conditions[car] not in PARKED:
            cell = race.cells[car]
            racing.append((heading * (cell // WIDTH), -lane_number(side, cell), car))
    racing.sort()
    (rear, _, last), (_, _, leader) = racing[0], racing[-1]
    # Only the last piece can have every team-mate ahead of it.
    outrun = last == leader or racing[1][0] >= rear + race.rules.senior_gap
    if outrun and conditions[last] == SENIOR:
        release(race, last)
    elif conditions[OF_SIDE[side]].count(SENIOR) == len(racing):
        release(race, leader)


def distances_for(rules: Rules, condition: str) -> tuple[int, ...]:
    """How far each face of the die moves a piece, once the trolls have had their flips."""
    return FACES if condition == CLEAR else rules.distances.get(condition, (0,) * len(FACES))
