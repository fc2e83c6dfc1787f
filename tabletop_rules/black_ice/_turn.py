"""A team's turn (BI4).

Order of resolution:

1. A team with nothing racing tries its tree (BI17), or is skipped if there is a wreck (BI15).
2. Seniors release (BI9).
3. The chip is flipped for each piece on a troll, in dice order (BI8).
4. The dice are rolled. Each piece makes its whole move, and the count is judged (BI15), before
   the next begins. RoadKill suspends this until its die is rolled (BI13).
5. The turn limit is checked (BI18), and the other team's turn begins.

Each function returns the phase in which the race next has to wait.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache

from ._board import BLOCKS, CARS, OF_SIDE, OFF_BOARD, PIECES, SIDES, TEAMS, lane_number
from ._draft import Draft
from ._effects import Held, TurnSkipped, TurnStarted
from ._ending import begin_attempt, call_race, judge_count
from ._movement import drive, swerve
from ._options import DiceOrder, Rules
from ._phases import LaneRoll, Moves, Phase, Rolling, TrollFlip
from ._tokens import release, release_seniors
from ._vocabulary import PARKED, SENIOR, TROLL, WRECKED

_ROLLING = tuple(map(Rolling, SIDES))
_BY_PIECE = DiceOrder.PIECE
_turn_started = lru_cache(maxsize=1024)(TurnStarted)  # Looking one up is quicker than making it.


def dice_order(rules: Rules, cells: Sequence[int], side: int) -> Sequence[int]:
    """The side's cars, as they take the dice from the left."""
    if rules.dice_order is _BY_PIECE:
        return CARS[side]
    (small, medium, large), rank = CARS[side], _ranks(side, rules._track.headings[side])
    a, b, c = rank[cells[small]], rank[cells[medium]], rank[cells[large]]
    # Sorting three by hand takes a third of the time that `sorted` does.
    first, second = (small, medium) if a <= b else (medium, small)
    if c < a and c < b:
        return large, first, second
    return (first, large, second) if c < a or c < b else (first, second, large)


@cache
def _ranks(side: int, heading: int) -> dict[int, int]:
    """Each cell's place by position: by lane number, then the leader first; wrecks come last."""
    cells = sorted(range(len(BLOCKS)), key=lambda cell: (lane_number(side, cell), -heading * cell))
    return {cell: rank for rank, cell in enumerate([*cells, OFF_BOARD])}


def begin_turn(race: Draft, side: int) -> Phase:
    conditions = race.conditions[OF_SIDE[side]]
    parked = conditions[0] in PARKED and conditions[1] in PARKED and conditions[2] in PARKED
    if parked and WRECKED in race.conditions:
        race.effects.append(TurnSkipped(TEAMS[side]))
        return begin_turn(race, 1 - side)
    red, yellow = race.turns
    race.turns = (red, yellow + 1) if side else (red + 1, yellow)
    race.effects.append(_turn_started(TEAMS[side], red + yellow + 1))
    if parked:
        return begin_attempt(race, side)
    if SENIOR in conditions:
        release_seniors(race, side)
    if TROLL in conditions:
        return _next_troll(race, side, dice_order(race.rules, race.cells, side))
    return _ROLLING[side]


def flip_for_troll(race: Draft, phase: TrollFlip, yes: bool) -> Phase:
    if yes:
        release(race, phase.car)
    else:
        race.effects.append(Held(PIECES[phase.car], TROLL))
    order = dice_order(race.rules, race.cells, phase.side)
    return _next_troll(race, phase.side, order[order.index(phase.car) + 1 :])


def _next_troll(race: Draft, side: int, cars: Iterable[int]) -> Phase:
    for car in cars:
        if race.conditions[car] == TROLL:
            return TrollFlip(side, car)
    return _ROLLING[side]


def roll(race: Draft, side: int, dice: Sequence[int]) -> Phase:
    return _make_moves(race, side, zip(dice_order(race.rules, race.cells, side), dice))  # noqa: B905


def roll_for_lane(race: Draft, phase: LaneRoll, die: int) -> Phase:
    if used := swerve(race, phase.car, die, phase.used):
        return LaneRoll(phase.side, phase.car, used, phase.moves)
    return judge_count(race) or _make_moves(race, phase.side, iter(phase.moves))


def _make_moves(race: Draft, side: int, moves: Iterator[tuple[int, int]]) -> Phase:
    conditions = race.conditions
    for car, die in moves:
        if conditions[car] in PARKED:
            continue
        if used := drive(race, car, die):
            return LaneRoll(side, car, used, _still_to_make(race, moves))
        # Only a piece that has just finished or crashed can change the count.
        if conditions[car] in PARKED and (end := judge_count(race)):
            return end
    return end_turn(race, side)


def _still_to_make(race: Draft, moves: Iterable[tuple[int, int]]) -> Moves:
    return tuple([move for move in moves if race.conditions[move[0]] not in PARKED])


def end_turn(race: Draft, side: int) -> Phase:
    if race.turns[0] + race.turns[1] == race.rules.turn_limit:
        return call_race(race)
    return begin_turn(race, 1 - side)
