"""From unchecked givens to a checked first state."""

from collections.abc import Iterator

from ..core import SetupError
from ..core._facts import Givens, read_givens
from ..core._players import Names
from ._board import BLOCKS, OFF_BOARD, PIECES, SIDE_OF, TEAMS
from ._draft import Draft, fresh_draft
from ._ending import count, judge_count, stack
from ._facts import fact_reader
from ._options import Rules, SmallPiece
from ._phases import Phase
from ._placing import begin_placing, has_room, whole_stock
from ._position import is_home, piece_faults, token_faults
from ._state import Match, State
from ._turn import begin_turn
from ._vocabulary import CLEAR, HOME, LANE_CHANGERS, WRECKED


def set_up(rules: Rules, players: tuple[Names, ...], given: object, faults: list[str]) -> State:
    givens = read_givens(given, TEAMS, fact_reader(rules), faults)
    race = fresh_draft(Match(rules, players, givens.get(("race", None), 1)))
    for (topic, cell), token in givens.items():
        if topic == "token":
            race.put_token(token, cell)
    if ("board", None) in givens and any(race.board):
        faults.append("'empty board' conflicts with the given tokens.")
    for car in range(len(PIECES)):
        faults.extend(_put_piece(race, car, givens))
    stacked = [SIDE_OF[car] for topic, car in givens if topic == "stacked"]
    placing = not givens or ("awaiting", None) in givens
    faults += [*token_faults(race), *piece_faults(race), *_tree_faults(race, stacked)]
    if placing:
        faults.extend(_placing_faults(race, givens))
    if faults:
        raise SetupError(*faults)
    side = TEAMS.index(givens.get(("turn", None), rules.first_team))
    return race.freeze(begin_placing(race) if placing else _begin_race(race, side, stacked))


def _put_piece(race: Draft, car: int, givens: Givens) -> Iterator[str]:
    parked, track = givens.get(("parked", car)), race.rules._track
    cell = givens.get(("at", car), track.finish(car) if parked == HOME else track.start(car))
    token = race.token_at(cell)
    if parked == WRECKED and ("at", car) not in givens:
        cell, condition = OFF_BOARD, WRECKED
    elif is_home(track, car, cell):
        condition = HOME
    elif token and token not in LANE_CHANGERS and ("clear", car) not in givens:
        condition = token
    else:
        condition = CLEAR
    race.cells[car], race.conditions[car] = cell, condition
    if parked not in (None, condition):
        yield f"{PIECES[car].capitalize()} cannot be both {parked} and at {BLOCKS[cell]}."


def _tree_faults(race: Draft, stacked: list[int]) -> Iterator[str]:
    for side in stacked:
        if WRECKED in race.conditions or count(race, side, HOME) < len(PIECES) // len(TEAMS):
            yield f"'{TEAMS[side]} medium stacked' needs all of that team home, and no wreck."
    if len(stacked) > 1 and race.rules.small_piece is SmallPiece.FREE:
        yield "With small_piece=free a stacked medium is a win, so only one team can have it."


def _placing_faults(race: Draft, givens: Givens) -> Iterator[str]:
    if any(topic not in ("awaiting", "race", "token", "board") for topic, _ in givens):
        yield "'awaiting placement' can be given only beside tokens and 'race'."
    stock = whole_stock(race.rules)
    if not has_room(race, (stock, stock)):
        yield "The given tokens leave no room for both teams to place their stock."


def _begin_race(race: Draft, side: int, stacked: list[int]) -> Phase:
    for builder in stacked:
        if won := stack(race, builder):
            return won
    return judge_count(race) or begin_turn(race, side)
