"""What a legal event does.

Order of resolution:

1. Apply each happening in turn. A hit freezes (FT5) or thaws (FT6), and a coin that goes off comes
   back (FT9 to FT11, FT13). That coin takes no further part, so it can be settled before the other
   coins stop. A later happening therefore adds effects, but never changes the earlier effects.
2. With the coins at rest, check for the pennies' win (FT12), then for the nickel's (FT7).
3. The opening goes on (FT2), the nickel runs out of turns (FT14), or the turn passes (FT3).
"""

from typing import Generic, NamedTuple, TypeVar

from ..core import Outcome, Step
from ._effects import Effect, Frozen, Returned, Thawed, TurnStarted, Won
from ._events import Event, Flick, Hit, WentOff
from ._options import NICKEL, Coin, Rescuer, Rules, Side
from ._state import Opening, Over, Phase, State, Turn, make_state, side_to_move

Pennies = frozenset[int]
PhaseT = TypeVar("PhaseT", Turn, Over)


class Closing(NamedTuple, Generic[PhaseT]):
    """How a turn closes: the `phase` that follows, and the `effect` that reports it."""

    phase: PhaseT
    effect: Effect


def _turn_of(side: Side) -> Closing[Turn]:
    return Closing(Turn(side), TurnStarted(side))


def _win(winner: Side, reason: str, rule: str, wording: str) -> Closing[Over]:
    return Closing(Over(Outcome(winner, reason, wording=wording)), Won(winner, reason, rule))


_NICKELS_TURN = _turn_of(Side.NICKEL)
_PENNIES_TURN = _turn_of(Side.PENNIES)
ALL_FROZEN = _win(Side.NICKEL, "all-frozen", "FT7", "by freezing every penny")
NICKEL_OFF = _win(Side.PENNIES, "nickel-off", "FT12", "by knocking the nickel off")
OUT_OF_TURNS = _win(Side.PENNIES, "turn-limit", "FT14", "by lasting until the turn limit")
WINS = {"all-frozen": ALL_FROZEN, "nickel-off": NICKEL_OFF, "turn-limit": OUT_OF_TURNS}


def play(state: State, event: Event) -> Step[State, Event, Effect]:
    effects: list[Effect] = []
    rules, frozen, turns = state.rules, state.frozen, state._nickel_turns
    if rules.turn_limit and side_to_move(state) == NICKEL:  # FT14: count only under a limit.
        turns += 1
    if isinstance(event, Flick):
        frozen = resolve(rules, frozen, event, effects)
        phase = _come_to_rest(state, event, frozen, turns, effects)
    else:
        phase = _close(_after_turn(rules, side_to_move(state) == NICKEL, turns), effects)
    return Step(make_state(rules, state._players, frozen, phase, turns), event, tuple(effects))


def resolve(rules: Rules, frozen: Pennies, flick: Flick, effects: list[Effect]) -> Pennies:
    """The frozen pennies after the flick's happenings."""
    for happening in flick.happenings:
        if isinstance(happening, Hit):
            frozen = _hit(rules, flick.coin, happening, frozen, effects)
        else:
            frozen = _went_off(rules, flick.coin, happening.coin, frozen, effects)
    return frozen


def _hit(rules: Rules, flicked: Coin, hit: Hit, frozen: Pennies, effects: list[Effect]) -> Pennies:
    for coin, penny in ((hit.a, hit.b), (hit.b, hit.a)):
        if isinstance(penny, str):
            continue
        if coin == NICKEL:
            return _freeze(penny, "FT5", frozen, effects)
        if penny in frozen and _rescues(rules, flicked, coin, frozen):
            return _thaw(penny, "FT6", frozen, effects)
    return frozen


def _rescues(rules: Rules, flicked: Coin, penny: Coin, frozen: Pennies) -> bool:
    """FT6: whether this penny thaws a frozen one that it hits."""
    if flicked == NICKEL:
        return False
    if rules.rescuer is Rescuer.FLICKED:
        return penny == flicked
    return penny not in frozen and (penny == flicked or rules.rescuer is Rescuer.ANY_FREE)


def _went_off(
    rules: Rules, flicked: Coin, coin: Coin, frozen: Pennies, effects: list[Effect]
) -> Pennies:
    if not rules.limited_borders:
        effects.append(Returned(coin, False, "FT13"))
    elif isinstance(coin, int):
        rule, turn_over = ("FT10", _thaw) if flicked == NICKEL else ("FT9", _freeze)
        effects.append(Returned(coin, False, rule))
        frozen = turn_over(coin, rule, frozen, effects)
    elif flicked == NICKEL:
        effects.append(Returned(coin, True, "FT11"))
        for penny in sorted(frozen):
            frozen = _thaw(penny, "FT11", frozen, effects)
    return frozen


def _freeze(penny: int, rule: str, frozen: Pennies, effects: list[Effect]) -> Pennies:
    if penny in frozen:
        return frozen
    effects.append(Frozen(penny, rule))
    return frozen | {penny}


def _thaw(penny: int, rule: str, frozen: Pennies, effects: list[Effect]) -> Pennies:
    if penny not in frozen:
        return frozen
    effects.append(Thawed(penny, rule))
    return frozen - {penny}


NICKEL_WENT_OFF = WentOff(NICKEL)


def _come_to_rest(
    state: State, flick: Flick, frozen: Pennies, turns: int, effects: list[Effect]
) -> Phase:
    before, by_nickel = state._phase, flick.coin == NICKEL
    if state.rules.limited_borders and not by_nickel and NICKEL_WENT_OFF in flick.happenings:
        return _close(NICKEL_OFF, effects)
    if len(frozen) == state.rules.pennies:
        return _close(ALL_FROZEN, effects)
    if isinstance(before, Opening) and (unflicked := before.unflicked - {flick.coin}) - frozen:
        return Opening(unflicked)
    return _close(_after_turn(state.rules, by_nickel, turns), effects)


def _after_turn(rules: Rules, by_nickel: bool, turns: int) -> Closing[Turn] | Closing[Over]:
    if turns == rules.turn_limit:
        return OUT_OF_TURNS
    return _PENNIES_TURN if by_nickel else _NICKELS_TURN


def _close(closing: Closing[Turn] | Closing[Over], effects: list[Effect]) -> Phase:
    effects.append(closing.effect)
    return closing.phase
