"""The computer player: choosing a token, and the block where it does its team the most good.

It forecasts where each team's pieces will stop, as if each were alone on the road. All costs are in
turns. A *place* is a block as the team sees it, numbered row by row from its start.
"""

from __future__ import annotations  # So that help() shows the types by their short names.

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from random import Random
from statistics import fmean
from typing import NamedTuple

import attrs

from ...core import TabletopError
from ...core._values import check_rng
from .._api import random_event
from .._model import hooks as do
from .._model.board import FACES, LANE_NUMBERS, OPPONENT, OWN_LANES, RED, WIDTH, Block, Piece, Team
from .._model.events import Event, Place
from .._model.options import Rules
from .._model.phases import Placing
from .._model.race import Race
from .._model.state import State, checked, empty_state, one_of
from .._model.tokens import FINGERS, ROADKILL, SENIOR, TROLL, TrollHolds
from .._rules.movement import obey
from .._rules.placing import can_place, open_blocks
from .._rules.referee import HouseRuleError
from .traps import Trial


class Risks(NamedTuple):
    """The risk of a crash as a cost in turns, for a piece with the whole road ahead of it."""

    joining_mate: float  # A change into one of the team's own lanes.
    crossing: float  # A change into one of the other team's lanes.
    staying_across: float  # Each stop in the other team's lanes.


# These were tuned by simulation. A team that wrecks a piece nearly always loses the race, so a team
# also wants the other team's pieces kept out of its lanes.
_OWN_RISKS = Risks(joining_mate=40, crossing=35, staying_across=1.5)
_OTHER_RISKS = Risks(joining_mate=4, crossing=-16, staying_across=0)
_WHIM = 0.1  # Each block's gain is raised at random, by up to this share.


@attrs.frozen
class Planner:
    """A computer player. Call it with a state and a `Random`, for a placing by the team asked.

    It weighs every open block by the turns that each team would lose there, and by the risk of a
    crash. Where there is nothing to place, it gives what `random_event` does, at a choice too.

    >>> from random import Random
    >>> from tabletop_rules import black_ice
    >>> event = black_ice.Planner()(black_ice.new_game(), Random())
    >>> print(event.team, event.token, event.block[0] in "def")
    red ducks True
    """

    def __str__(self) -> str:
        return "uniform choices, fair dice, and tokens placed by the planner"

    def __call__(self, state: State, rng: Random, team: Team | str | None = None) -> Event:
        """An event for the team that is asked, or a placing for a `team` that may place now."""
        check_rng(rng)
        phase = checked(state)._phase
        if team is not None:
            race, team = Race(state), one_of(tuple(Team), team)
            if not can_place(race, team):
                raise TabletopError(f"There is nothing for {team} to place now.")
            return _plan(race, team, rng)
        if isinstance(phase, Placing):
            return _plan(Race(state), phase.team, rng)
        return random_event(state, rng)


def _plan(race: Race, team: Team, rng: Random) -> Place:
    token, blocks, tokens = _next_token(race, team), open_blocks(race, team), race.tokens()
    own = Forecast(race.rules, team, tokens, _OWN_RISKS).delays(token, blocks)
    other = Forecast(race.rules, OPPONENT[team], tokens, _OTHER_RISKS).delays(token, blocks)
    gains = [
        ((theirs - ours) * (1 + _WHIM * (whim := rng.random())), whim)
        for ours, theirs in zip(own, other, strict=True)
    ]
    return Place(token, blocks[gains.index(max(gains))], team)


def _next_token(race: Race, team: Team) -> str:
    """Choose the worst obstacle first, while the board still has room to use it well.

    Helpful tokens, which speed a piece up, wait until there are obstacles to jump. They come first
    in two cases. The other team may be placing mostly helpful tokens, which would jump any obstacle
    placed now. And after a tie, a team's obstacles go where its own pieces will jump them (BI16).
    """
    stock, own = race.rules.stock, race.unplaced(team)
    delay = {token: habit(race.rules, token, OWN_LANES[0]).delay for token in stock}
    theirs = Counter(stock) - Counter(race.unplaced(OPPONENT[team]))
    their_helps = sum(count for token, count in theirs.items() if delay[token] < 0)
    best, worst = min(own, key=delay.__getitem__), max(own, key=delay.__getitem__)
    helps_first = race.ties or 2 * their_helps > theirs.total()
    return best if helps_first and delay[best] < 0 else worst


_PASSES = 4  # Sweeps of the road. A piece sent back more often than this is taken to get through.


class _Stop(NamedTuple):
    """What comes of a stop: its `cost`, and the equally likely `places` of the next stop."""

    cost: float
    places: tuple[int, ...]


class Forecast:
    def __init__(self, rules: Rules, team: Team, tokens: Mapping[Block, str], risks: Risks) -> None:
        self._rules, self._risks, self._places = rules, risks, _places(rules, team)
        self._clear = _stops_on(rules, None, risks)
        self._stops = stops = list(self._clear)
        placed = {self._places[block]: token for block, token in tokens.items()}
        by_token = {token: _stops_on(rules, token, risks) for token in set(placed.values())}
        for place, token in placed.items():
            stops[place] = by_token[token][place]
        for place in [each for each in placed if self._returned(each, stops[each]) == 1]:
            stops[place] = self._clear[place]
        self._to_go, self._visits = _turns_to_go(stops), _visits(stops)

    def delays(self, token: str, blocks: Sequence[Block]) -> list[float]:
        """The turns that a piece would lose by this token, on each of these empty blocks."""
        stops = _stops_on(self._rules, token, self._risks)
        return [self._delay(place, stops[place]) for place in map(self._places.__getitem__, blocks)]

    def _delay(self, place: int, stop: _Stop) -> float:
        if share := self._returned(place, stop):
            (source,) = stop.places
            undone = share * self._change(source, self._clear[source])
            return undone + (0 if share == 1 else self._change(place, stop))
        return self._change(place, stop)

    def _change(self, place: int, stop: _Stop) -> float:
        return self._visits[place] * (_turns(stop, self._to_go) - self._to_go[place])

    def _returned(self, place: int, stop: _Stop) -> float:
        """The chance that the token this finger points at sends the piece straight back (BI13)."""
        source = stop.places[0]
        if len(stop.places) > 1 or source // WIDTH != place // WIDTH or self._rules.finger_lock:
            return 0
        sent = self._stops[source].places
        return sent.count(place) / len(sent)


def _turns(stop: _Stop, to_go: Sequence[float]) -> float:
    cost, places = stop
    return cost + sum([to_go[place] for place in places]) / len(places)


def _turns_to_go(stops: Sequence[_Stop]) -> list[float]:
    """The expected turns from each place to the finish. The finish row's places come last."""
    finish = len(stops) // WIDTH
    to_go = [(finish - place // WIDTH) / PACE for place in range(len(stops) + WIDTH)]
    for _ in range(_PASSES):
        for place in reversed(range(len(stops))):
            to_go[place] = _turns(stops[place], to_go)
    return to_go


def _visits(stops: Sequence[_Stop]) -> list[float]:
    """How often one of the team's pieces, on average, stops at each place."""
    visits, arriving = [0.0] * len(stops), [0.0] * (len(stops) + WIDTH)
    arriving[: len(OWN_LANES)] = [1 / len(OWN_LANES)] * len(OWN_LANES)
    for _ in range(_PASSES):
        for place, (_, places) in enumerate(stops):
            if share := arriving[place]:
                arriving[place] = 0
                visits[place] += share
                share /= len(places)
                for each in places:
                    arriving[each] += share
    return visits


def _places(rules: Rules, team: Team) -> dict[Block, int]:
    track = rules._track
    spots = ((lane, row) for row in range(track.last_row) for lane in LANE_NUMBERS)
    return {track.block_at(team, *spot): place for place, spot in enumerate(spots)}


def _stops_on(rules: Rules, token: str | None, risks: Risks) -> Sequence[_Stop]:
    """For each place short of the finish, what comes of a stop there if it has this token."""
    habits = tuple(habit(rules, token, lane) for lane in LANE_NUMBERS)
    return _stops_by(habits, rules._track.last_row, risks)


@lru_cache(maxsize=256)  # The key is only numbers, so no change to a house rule can outdate it.
def _stops_by(habits: tuple[Habit, ...], finish: int, risks: Risks) -> Sequence[_Stop]:
    def place(lane: int, row: int) -> int:
        lane = lane if row > 0 or lane in OWN_LANES else OWN_LANES[0]  # BI6
        return min(max(row, 0), finish) * WIDTH + lane - 1

    def risk(lane: int, new: int, row: int) -> float:
        if new == lane:
            return 0 if lane in OWN_LANES else risks.staying_across
        return (risks.joining_mate if new in OWN_LANES else risks.crossing) * (1 - row / finish)

    def stop(lane: int, row: int) -> _Stop:
        turns, moves = habits[lane - 1]
        cost = turns + fmean([risk(lane, new, row) for new, _ in moves])
        return _Stop(cost, tuple(place(new, row + rows) for new, rows in moves))

    return [stop(lane, row) for row in range(finish) for lane in LANE_NUMBERS]


# Roughly what each token does to a piece that stops on it, read from the rules in force

PACE = fmean(FACES)  # Rows a turn.
_WRECK = 100  # The cost of losing a piece, in turns.


class Habit(NamedTuple):
    """The `turns` to the piece's next stop, and its equally likely `moves`, as (lane, rows)."""

    turns: float
    moves: tuple[tuple[int, int], ...]

    @property
    def delay(self) -> float:
        """The turns that the piece loses, compared with driving on an empty road."""
        return self.turns - fmean(rows for _, rows in self.moves) / PACE


def habit(rules: Rules, token: str | None, lane: int) -> Habit:
    """With no token, the piece just drives on."""
    if token is None:
        return _wait(lane, 0)
    if table := rules.distances.get(token):
        if all(table):
            return Habit(1, tuple((lane, rows) for rows in table))
        moves = tuple((lane, rows or die) for rows in table for die in FACES)
        return Habit(1 + table.count(0) / len(table), moves) if any(table) else _wait(lane, 1)
    if token == TROLL.name:
        return _wait(lane, 1 if rules.troll_holds is TrollHolds.PIECE else 2)
    if token == SENIOR.name:  # The rearmost piece, which matters most, seldom waits long.
        return _wait(lane, min(rules.senior_gap, rules.track_length) / PACE / 4)
    if token == ROADKILL.name:
        return _swerve(rules, lane, LANE_NUMBERS)
    if token in FINGERS:
        return _swerve(rules, lane, [FINGERS[token].lane])
    # A token that asks the table is tried with as many answers as a die has faces.
    habits = [_tried_out(rules, token, lane, nth) for nth in range(len(FACES))]
    if habits.count(habits[0]) == len(habits):
        return habits[0]
    moves = tuple(move for each in habits for move in each.moves)
    return Habit(fmean(each.turns for each in habits), moves)


def _wait(lane: int, turns: float) -> Habit:
    return Habit(1 + turns, tuple((lane, rows) for rows in FACES))


def _swerve(rules: Rules, lane: int, lanes: Iterable[int]) -> Habit:
    if not (others := [other for other in lanes if other != lane]):
        return _wait(lane, 0)
    if rules.chain_tokens:
        return Habit(0, tuple((other, 0) for other in others))
    return Habit(1, tuple((other, rows) for other in others for rows in FACES))


def _tried_out(rules: Rules, name: str, lane: int, nth: int) -> Habit:
    """Learn a house token's habit by stopping a piece on it, half-way down an empty road."""
    race, piece = Trial(empty_state(rules, (("",), ("",)), ties=0), nth), Piece.RED_SMALL
    block = race.track.block_at(RED, lane, (rules.track_length + 1) // 2)
    race.set_token(block, name)
    race.set_piece(piece, block, race.condition(piece))
    with suppress(HouseRuleError):  # A sound rule may count on a road that is not empty.
        for action in (token := race.token_named(name)).on_stop(race, piece):
            match action if getattr(action, "piece", None) is piece else None:
                case do.Wreck():
                    return _wait(lane, _WRECK)
                case do.Catch():
                    return _wait(lane, 1)
                case do.Advance(rows=rows) if rows:
                    return Habit(0, ((lane, rows),))
                case do.ChangeLane(lane=other):
                    return _swerve(rules, lane, [other])
            obey(race, token, action)  # The next action may depend on this one.
    return _wait(lane, 0)
