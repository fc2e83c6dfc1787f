"""Placing the tokens (BI3), on the teams' own lanes after a tie (BI16)."""

from collections.abc import Mapping

from ._board import BLOCKS, CELLS, OWN_LANES, SIDES, TEAMS, WIDTH, lane_number
from ._draft import Draft
from ._effects import Placed, RaceStarted
from ._events import Place
from ._options import Rules
from ._phases import Phase, Placing
from ._state import State
from ._turn import begin_turn


def stock_bytes(rules: Rules, counts: Mapping[str, int]) -> bytes:
    codes = enumerate(rules._tokens)
    return b"".join(bytes([code]) * counts.get(token, 0) for code, token in codes)


def whole_stock(rules: Rules) -> bytes:
    return stock_bytes(rules, rules.stock)


def begin_placing(race: Draft) -> Phase:
    stock = whole_stock(race.rules)
    return _ask(race, stock, stock)


def asked_side(rules: Rules, red: bytes, yellow: bytes) -> int:
    """The team with more tokens left, or else the first."""
    if len(red) == len(yellow):
        return TEAMS.index(rules.first_team)
    return 0 if len(red) > len(yellow) else 1


def _ask(race: Draft, red: bytes, yellow: bytes) -> Phase:
    side = asked_side(race.rules, red, yellow)
    if red or yellow:
        return Placing(side, (red, yellow))
    race.effects.append(RaceStarted(race.match.race))
    return begin_turn(race, side)


def placer(phase: Placing, event: Place) -> int:
    """The side that was asked, unless the event names some other team."""
    return phase.side if event.team in (None, TEAMS[phase.side]) else 1 - phase.side


def place(race: Draft, phase: Placing, event: Place) -> Phase:
    side, cell, (red, yellow) = placer(phase, event), CELLS[event.block], phase.left
    race.put_token(event.token, cell)
    race.effects.append(Placed(TEAMS[side], event.token, BLOCKS[cell]))
    code = race.board[cell : cell + 1]
    if side:
        return _ask(race, red, yellow.replace(code, b"", 1))
    return _ask(race, red.replace(code, b"", 1), yellow)


def may_place(rules: Rules, phase: Placing, side: int) -> bool:
    return side == phase.side or not rules.alternate_placement


def may_use_lane(race_number: int, side: int, cell: int) -> bool:
    return race_number == 1 or lane_number(side, cell) in OWN_LANES


def is_open(state: State, side: int, cell: int) -> bool:
    """Whether this side may put a token on this racing block."""
    return not state._board[cell] and may_use_lane(state.race, side, cell)


def has_room(race: Draft, left: tuple[bytes, bytes]) -> bool:
    """Whether the placing can be finished, however it goes."""
    free = [cell for cell in range(WIDTH, len(race.board) - WIDTH) if not race.board[cell]]
    return len(free) >= sum(map(len, left)) and all(
        sum(may_use_lane(race.match.race, side, cell) for cell in free) >= len(left[side])
        for side in SIDES
    )
