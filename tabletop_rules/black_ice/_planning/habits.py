"""Roughly what each token does to a piece that stops on it, read from the rules in force."""

from collections.abc import Iterable
from contextlib import suppress
from statistics import fmean
from typing import NamedTuple

from .._model import actions as do
from .._model.board import FACES, LANE_NUMBERS, RED, Piece
from .._model.options import Rules
from .._model.state import empty_state
from .._model.tokens import FINGERS, ROADKILL, SENIOR, TROLL, TrollHolds
from .._rules.movement import obey
from .._rules.referee import HouseRuleError
from .trial import Trial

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
