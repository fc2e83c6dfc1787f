"""One piece's move.

Order of resolution:

1. The die becomes a distance, by the table of a token that caught the piece (BI19).
2. The piece drives, no further than an end row, and under `crash_on=passing` no further than
   the first piece in its way (BI14).
3. It stops (BI5). On an end row it parks (BI6). Elsewhere a crash comes first (BI14), then the
   token: a finger or RoadKill changes its lane, which is another stop (BI12, BI13), and any other
   token catches it for a later turn.

A function that returns cells has left the piece on RoadKill, awaiting a die. They are the
cells whose tokens have acted in this move.
"""

from functools import lru_cache

from ._board import BLOCKS, OFF_BOARD, OWN_LANES, PIECES, SIDE_OF, WIDTH, in_lane, lane_number
from ._draft import Draft
from ._effects import DIE, END_BLOCK, Caught, Crashed, Finished, Held, Moved
from ._options import CrashOn
from ._vocabulary import CLEAR, FINGERS, HOME, ROADKILL, SENIOR, TROLL, WRECKED

Used = frozenset[int]

_NONE_USED: Used = frozenset()
_PASSING = CrashOn.PASSING


def drive(race: Draft, car: int, die: int) -> Used | None:
    """Give a racing piece its die."""
    token = race.conditions[car]
    if token == CLEAR:
        return _travel(race, car, die, DIE)
    if token == TROLL:
        return None  # It was reported as held when the chip said no.
    if token != SENIOR:
        race.conditions[car] = CLEAR
        if distance := race.rules.distances[token][die - 1]:
            return _travel(race, car, distance, token)
    race.effects.append(_held(PIECES[car], token))
    return None


def swerve(race: Draft, car: int, number: int, used: Used) -> Used | None:
    """BI13: a piece on RoadKill has its die. If that names its own lane, nothing changes."""
    if number == lane_number(SIDE_OF[car], race.cells[car]):
        return used
    race.locked -= {car}
    return _change_lane(race, car, number, ROADKILL, used)


def _travel(race: Draft, car: int, distance: int, cause: str) -> Used | None:
    track, origin = race.rules._track, race.cells[car]
    target = origin + WIDTH * distance * track.headings[SIDE_OF[car]]
    if race.rules.crash_on is _PASSING:
        target = _first_in_the_way(race, origin, target)
    if WIDTH <= target < WIDTH * track.last_row:
        return _stop(race, car, target, cause, _NONE_USED)
    end_row = 0 if target < WIDTH else track.last_row
    _park(race, car, end_row * WIDTH + origin % WIDTH, cause)
    return None


def _first_in_the_way(race: Draft, origin: int, target: int) -> int:
    stride = WIDTH if target > origin else -WIDTH
    passed, racing = range(origin + stride, target, stride), race.rules._track.racing_cells
    in_the_way = [cell for cell in race.cells if cell in passed and cell in racing]
    return min(in_the_way, key=passed.index, default=target)


# The same few thousand effects come up in race after race, and looking one up is quicker.
_caught = lru_cache(maxsize=2**13)(Caught)
_held = lru_cache(maxsize=2**8)(Held)


@lru_cache(maxsize=2**14)
def _moved(car: int, origin: int, target: int, cause: str) -> Moved:
    return Moved(PIECES[car], BLOCKS[origin], BLOCKS[target], cause)


def _park(race: Draft, car: int, target: int, cause: str) -> None:
    """BI6: stop on an end row, always in an open block of the team's own."""
    side, cells = SIDE_OF[car], race.cells
    race.effects.append(_moved(car, cells[car], target, cause))
    if target in cells or lane_number(side, target) not in OWN_LANES:
        own = (in_lane(side, number, target // WIDTH) for number in OWN_LANES)
        arrival, target = target, next(cell for cell in own if cell not in cells)
        race.effects.append(_moved(car, arrival, target, END_BLOCK))
    if race.rules._track.progress(side, target):
        race.effects.append(Finished(PIECES[car], BLOCKS[target]))
        _retire(race, car, target, HOME)
    else:
        cells[car] = target


def _stop(race: Draft, car: int, target: int, cause: str, used: Used) -> Used | None:
    """BI5: stop on a racing block, with these tokens `used` on the way."""
    cells = race.cells
    race.effects.append(_moved(car, cells[car], target, cause))
    if target in cells:
        race.effects.append(Crashed(PIECES[car], BLOCKS[target], PIECES[cells.index(target)]))
        _retire(race, car, OFF_BOARD, WRECKED)
        return None
    cells[car] = target
    if race.board[target] and (not used or (race.rules.chain_tokens and target not in used)):
        return _meet_token(race, car, used)
    return None


def _retire(race: Draft, car: int, cell: int, condition: str) -> None:
    race.cells[car], race.conditions[car] = cell, condition
    race.locked -= {car}


def _meet_token(race: Draft, car: int, used: Used) -> Used | None:
    cell = race.cells[car]
    token = race.token_at(cell)
    if token == ROADKILL:
        return used | {cell}
    if token in FINGERS:
        return _follow_finger(race, car, token, used | {cell})
    race.conditions[car] = token
    table = None if token in (TROLL, SENIOR) else race.rules.distances[token]
    race.effects.append(_caught(PIECES[car], token, BLOCKS[cell], table))
    return None


def _follow_finger(race: Draft, car: int, finger: str, used: Used) -> Used | None:
    """BI12."""
    if car in race.locked or FINGERS[finger] == lane_number(SIDE_OF[car], race.cells[car]):
        return None
    if race.rules.finger_lock:
        race.locked |= {car}
    return _change_lane(race, car, FINGERS[finger], finger, used)


def _change_lane(race: Draft, car: int, number: int, cause: str, used: Used) -> Used | None:
    target = in_lane(SIDE_OF[car], number, race.cells[car] // WIDTH)
    return _stop(race, car, target, cause, used)
