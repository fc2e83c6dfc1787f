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
    race.effects.append(Held(PIECES[car], token))
    return None


def swerve(race: Draft, car: int, number: int, used: Used) -> Used | None:
    """BI13: a piece on RoadKill has its die. If that names its own lane, nothing changes."""
    if number == lane_number(SIDE_OF[car], race.cells[car]):
        return used
    race.locked -= {car}
    return _change_lane(race, car, number, ROADKILL, used)


def _travel(race: Draft, car: int, distance: int, cause: str) -> Used | None:
    track, origin = race.rules._track, race.cells[car]
    row = origin // WIDTH + distance * track.headings[SIDE_OF[car]]
    row = min(max(row, 0), track.last_row)
    target = row * WIDTH + origin % WIDTH
    if race.rules.crash_on is _PASSING:
        target = _first_in_the_way(race, origin, target)
    if target // WIDTH in (0, track.last_row):
        _park(race, car, target, cause)
        return None
    return _meet_token(race, car, _NONE_USED) if _stop(race, car, target, cause) else None


def _first_in_the_way(race: Draft, origin: int, target: int) -> int:
    stride = WIDTH if target > origin else -WIDTH
    passed = range(origin + stride, target, stride)
    return min((cell for cell in race.cells if cell in passed), key=passed.index, default=target)


def _move(race: Draft, car: int, target: int, cause: str) -> None:
    race.effects.append(Moved(PIECES[car], BLOCKS[race.cells[car]], BLOCKS[target], cause))
    race.cells[car] = target


def _park(race: Draft, car: int, target: int, cause: str) -> None:
    """BI6: stop on an end row, always in an open block of the team's own."""
    side = SIDE_OF[car]
    own = [in_lane(side, number, target // WIDTH) for number in OWN_LANES]
    open_cells = [cell for cell in own if cell not in race.cells]
    _move(race, car, target, cause)
    if target not in open_cells:
        _move(race, car, open_cells[0], END_BLOCK)
    if race.rules._track.progress(side, target):
        _retire(race, car, HOME)
        race.effects.append(Finished(PIECES[car], BLOCKS[race.cells[car]]))


def _stop(race: Draft, car: int, target: int, cause: str) -> bool:
    """BI14: stop on a racing block, and say whether the piece survived."""
    if target not in race.cells:
        _move(race, car, target, cause)
        return True
    other = race.cells.index(target)
    _move(race, car, target, cause)
    race.cells[car] = OFF_BOARD
    _retire(race, car, WRECKED)
    race.effects.append(Crashed(PIECES[car], BLOCKS[target], PIECES[other]))
    return False


def _retire(race: Draft, car: int, condition: str) -> None:
    race.conditions[car] = condition
    race.locked -= {car}


def _meet_token(race: Draft, car: int, used: Used) -> Used | None:
    cell = race.cells[car]
    token = race.token_at(cell)
    if not token or cell in used:
        return None
    if token == ROADKILL:
        return used | {cell}
    if token in FINGERS:
        return _follow_finger(race, car, token, used | {cell})
    race.conditions[car] = token
    race.effects.append(Caught(PIECES[car], token, BLOCKS[cell], race.rules.distances.get(token)))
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
    if _stop(race, car, target, cause) and race.rules.chain_tokens:
        return _meet_token(race, car, used)
    return None
