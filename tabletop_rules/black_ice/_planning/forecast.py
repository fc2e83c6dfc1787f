"""A rough forecast of one team's race: where its pieces will stop, and what each stop will cost.

Each piece is taken to be alone on the road, and all costs are in turns. A *place* is a block as
the team sees it, numbered row by row from its start.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from .._model.board import LANE_NUMBERS, OWN_LANES, WIDTH, Block, Team
from .._model.options import Rules
from .habits import PACE, Habit, habit

_PASSES = 4  # Sweeps of the road. A piece sent back more often than this is taken to get through.


class Risks(NamedTuple):
    """The risk of a crash as a cost in turns, for a piece with the whole road ahead of it."""

    joining_mate: float  # A change into one of the team's own lanes.
    crossing: float  # A change into one of the other team's lanes.
    staying_across: float  # Each stop in the other team's lanes.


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
