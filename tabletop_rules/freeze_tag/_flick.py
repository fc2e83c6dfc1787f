"""What a legal event does.

Order of resolution:

1. Apply each happening in turn. A hit freezes (FT5) or thaws (FT6), and a coin that goes off comes
   back (FT9 to FT11, FT13). That coin takes no further part, so it can be settled before the other
   coins stop. A later happening therefore adds effects, but never changes the earlier effects.
2. With the coins at rest, check for the pennies' win (FT12), then for the nickel's (FT7).
3. The opening goes on (FT2), the nickel runs out of turns (FT14), or the turn passes (FT3).
"""

from typing import NamedTuple

from ..core import Outcome, Step
from ._effects import Effect, Frozen, Returned, Thawed, TurnStarted, Won
from ._events import Event, Flick, Hit, WentOff
from ._options import NICKEL, Coin, Rescuer, Side
from ._state import Opening, Over, Phase, State, Turn, make_state, side_to_move


class Closing(NamedTuple):
    """How a turn closes: the `phase` that follows, and the `effect` that reports it."""

    phase: Turn | Over
    effect: TurnStarted | Won


def _win(winner: Side, reason: str, rule: str, wording: str) -> Closing:
    return Closing(Over(Outcome(winner, reason, wording=wording)), Won(winner, reason, rule))


PENNIES_TURN, NICKELS_TURN = (Closing(Turn(side), TurnStarted(side)) for side in Side)
ALL_FROZEN = _win(Side.NICKEL, "all-frozen", "FT7", "by freezing every penny")
NICKEL_OFF = _win(Side.PENNIES, "nickel-off", "FT12", "by knocking the nickel off")
OUT_OF_TURNS = _win(Side.PENNIES, "turn-limit", "FT14", "by lasting until the turn limit")
WINS = {"all-frozen": ALL_FROZEN, "nickel-off": NICKEL_OFF, "turn-limit": OUT_OF_TURNS}
NICKEL_WENT_OFF = WentOff(NICKEL)


class Draft:
    """The working copy that one event changes. Each change reports its effect."""

    def __init__(self, state: State) -> None:
        self.rules, self.frozen, self.nickel_turns = state.rules, state.frozen, state._nickel_turns
        self.is_nickels_turn = side_to_move(state) == NICKEL
        self.effects: list[Effect] = []

    def freeze(self, penny: int, rule: str) -> None:
        if penny not in self.frozen:
            self.frozen |= {penny}
            self.effects.append(Frozen(penny, rule))

    def thaw(self, penny: int, rule: str) -> None:
        if penny in self.frozen:
            self.frozen -= {penny}
            self.effects.append(Thawed(penny, rule))

    def bring_back(self, coin: Coin, rule: str, *, to_centre: bool = False) -> None:
        self.effects.append(Returned(coin, to_centre, rule))

    def close(self, closing: Closing) -> Phase:
        self.effects.append(closing.effect)
        return closing.phase


def play(state: State, event: Event) -> Step[State, Event, Effect]:
    table = Draft(state)
    if table.is_nickels_turn and table.rules.turn_limit:  # FT14
        table.nickel_turns += 1
    phase = _flick(table, event, state._phase) if isinstance(event, Flick) else _end_turn(table)
    after = make_state(state.rules, state._players, table.frozen, phase, table.nickel_turns)
    return Step(after, event, tuple(table.effects))


def _flick(table: Draft, flick: Flick, phase: Phase) -> Phase:
    resolve(table, flick)
    if _knocks_nickel_off(table, flick):  # FT12
        return table.close(NICKEL_OFF)
    if len(table.frozen) == table.rules.pennies:  # FT7
        return table.close(ALL_FROZEN)
    if isinstance(phase, Opening) and phase.unflicked - table.frozen - {flick.coin}:  # FT2
        return Opening(phase.unflicked - {flick.coin})
    return _end_turn(table)


def _end_turn(table: Draft) -> Phase:
    if table.nickel_turns == table.rules.turn_limit:  # FT14
        return table.close(OUT_OF_TURNS)
    return table.close(PENNIES_TURN if table.is_nickels_turn else NICKELS_TURN)  # FT3


def resolve(table: Draft, flick: Flick) -> None:
    """FT4: the happenings count in the order that they happened."""
    for happening in flick.happenings:
        if isinstance(happening, Hit):
            _hit(table, flick.coin, happening.a, happening.b)
        else:
            _went_off(table, happening.coin)


def _hit(table: Draft, flicked: Coin, one: Coin, other: Coin) -> None:
    match one, other:
        case ("nickel", int(penny)) | (int(penny), "nickel"):
            table.freeze(penny, "FT5")
        case _, int(penny) if penny in table.frozen and _rescues(table, flicked, one):
            table.thaw(penny, "FT6")
        case int(penny), _ if penny in table.frozen and _rescues(table, flicked, other):
            table.thaw(penny, "FT6")


def _rescues(table: Draft, flicked: Coin, penny: Coin) -> bool:
    """FT6: whether this penny thaws a frozen one that it hits."""
    if table.is_nickels_turn:
        return False
    if table.rules.rescuer is Rescuer.FLICKED:
        return penny == flicked
    if table.rules.rescuer is Rescuer.FLICKED_WHILE_FREE:
        return penny == flicked and penny not in table.frozen
    return penny not in table.frozen


def _went_off(table: Draft, coin: Coin) -> None:
    if not table.rules.limited_borders:
        table.bring_back(coin, "FT13")
    elif isinstance(coin, int) and table.is_nickels_turn:
        table.bring_back(coin, "FT10")
        table.thaw(coin, "FT10")
    elif isinstance(coin, int):
        table.bring_back(coin, "FT9")
        table.freeze(coin, "FT9")
    elif table.is_nickels_turn:
        table.bring_back(coin, "FT11", to_centre=True)
        for penny in sorted(table.frozen):
            table.thaw(penny, "FT11")


def _knocks_nickel_off(table: Draft, flick: Flick) -> bool:
    by_a_penny = not table.is_nickels_turn
    return table.rules.limited_borders and by_a_penny and NICKEL_WENT_OFF in flick.happenings
