"""The rules: what an event does (`play`), and whether it is legal (`why_not`).

A flick is played in this order:

1. Apply each happening in turn. A hit freezes (FT5) or thaws (FT6), and a coin that goes off comes
   back (FT9 to FT11, FT13). That coin takes no further part, so it can be settled before the other
   coins stop. A later happening therefore adds effects, but never changes the earlier effects.
2. With the coins at rest, check for the pennies' win (FT12), then for the nickel's (FT7).
3. The opening goes on (FT2), the nickel runs out of turns (FT14), or the turn passes (FT3).
"""

from typing import NamedTuple

from ..core import Outcome, Refusal, Step
from ..core._messages import listed, quote, quoted_value, refuse, wrong_type
from . import _events
from ._events import Effect, Event, Flick, Hit, WentOff, coin_name, coins_in
from ._options import NICKEL, Coin, Rescuer, Side, coins_of
from ._state import Opening, Over, Phase, State, Turn, make_state, outcome, prompt, side_to_move


class Closing(NamedTuple):
    """How a turn closes: the `phase` that follows, and the `effect` that reports it."""

    phase: Turn | Over
    effect: _events.TurnStarted | _events.Won


def _win(winner: Side, reason: str, rule: str, wording: str) -> Closing:
    end = Over(Outcome(winner, reason, wording=wording))
    return Closing(end, _events.Won(winner, reason, rule))


PENNIES_TURN, NICKELS_TURN = (Closing(Turn(side), _events.TurnStarted(side)) for side in Side)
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
            self.effects.append(_events.Frozen(penny, rule))

    def thaw(self, penny: int, rule: str) -> None:
        if penny in self.frozen:
            self.frozen -= {penny}
            self.effects.append(_events.Thawed(penny, rule))

    def bring_back(self, coin: Coin, rule: str, *, to_centre: bool = False) -> None:
        self.effects.append(_events.Returned(coin, to_centre, rule))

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
    for coin, penny in ((one, other), (other, one)):  # A hit has no direction.
        if isinstance(penny, int) and coin == NICKEL:
            table.freeze(penny, "FT5")
        elif isinstance(penny, int) and penny in table.frozen and _rescues(table, flicked, coin):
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
    elif table.is_nickels_turn:  # In the pennies' turn it stays off, and they win (FT12).
        table.bring_back(coin, "FT11", to_centre=True)
        for penny in sorted(table.frozen):
            table.thaw(penny, "FT11")


def _knocks_nickel_off(table: Draft, flick: Flick) -> bool:
    by_a_penny = not table.is_nickels_turn
    return table.rules.limited_borders and by_a_penny and NICKEL_WENT_OFF in flick.happenings


# The one legality check. Refusals are tried in the order of `REFUSAL_CODES`.

REFUSAL_CODES = (
    "game-over",
    "wrong-turn",
    "no-such-coin",
    "cannot-pass",
    "penny-frozen",
    "already-flicked",
    "impossible-flick",
    "not-over",  # This refuses a rematch, not an event.
)

# When no penny fits one of these names, the parser leaves the name in the flick as the coin.
UNMATCHED = ("penny", "free penny", "frozen penny")


def is_unmatched(event: Event) -> bool:
    return isinstance(event, Flick) and any(coin in UNMATCHED for coin in _coins_named(event))


def why_not(state: State, event: Event) -> Refusal | None:
    side = side_to_move(state)
    if side is None:
        return game_over(state)
    if isinstance(event, Flick):
        return _refuse_flick(state, event, side == NICKEL)
    if event.side not in (None, side):
        return _wrong_turn(state)
    if isinstance(state._phase, Opening):
        return _refuse(state, "cannot-pass", "FT2", "There is no passing in the opening.")
    return None


def game_over(state: State) -> Refusal:
    """The refusal of any event after the end. It cites the rule that ended the game."""
    result = outcome(state)
    assert result is not None
    message = f"The game is over. {result} A rematch switches the roles."
    return refuse("game-over", WINS[result.reason].effect.rule, message, outcome=result)


def not_over(state: State) -> Refusal:
    return _refuse(state, "not-over", "FT8", "Finish this game first.")


def _refuse_flick(state: State, flick: Flick, nickels_turn: bool) -> Refusal | None:
    coin, phase = flick.coin, state._phase
    is_penny = type(coin) is int or coin in UNMATCHED
    if (is_penny and nickels_turn) or (coin == NICKEL and not nickels_turn):
        return _wrong_turn(state)
    for each in _coins_named(flick):
        if not (0 < each <= state.rules.pennies if type(each) is int else each == NICKEL):
            return _no_such_coin(state, each)
    if coin in state.frozen:
        return _refuse(state, "penny-frozen", "FT3", f"Penny {coin} is frozen.", coin=coin)
    if isinstance(phase, Opening) and coin not in phase.unflicked:
        why = f"Penny {coin} has had its opening flick."
        return _refuse(state, "already-flicked", "FT2", why, coin=coin)
    return _impossible(flick)


def _coins_named(flick: Flick) -> list[Coin]:
    named = [flick.coin]
    for happening in flick.happenings:
        if not isinstance(happening, Hit | WentOff):
            raise wrong_type("a Hit or a WentOff", happening)
        named += coins_in(happening)
    return named


def _impossible(flick: Flick) -> Refusal | None:
    gone: list[Coin] = []
    for happening in flick.happenings:
        for coin in coins_in(happening):
            if coin in gone:
                name = coin_name(coin).capitalize()
                message = f"{name} went off, so it takes no further part. Report that last."
                return refuse("impossible-flick", "FT4", message, reason="gone-off", coin=coin)
        if isinstance(happening, WentOff):
            gone.append(happening.coin)
        elif happening.a == happening.b:
            message = "A hit takes two different coins."
            return refuse("impossible-flick", "FT4", message, reason="hit-itself", coin=happening.a)
    return None


def _no_such_coin(state: State, coin: object) -> Refusal:
    if coin in UNMATCHED:
        why = f"No coin fits '{coin}' there: name it by its number."
        return _refuse(state, "no-such-coin", "FT1", why, reason="no-penny-fits", given=coin)
    what = "penny" if type(coin) is int else "coin"
    pennies = f"pennies {listed(state.pennies, 'and')}" if state.pennies[1:] else "penny 1"
    why = f"There is no {what} {quote(coin)}: the coins are 'nickel' and {pennies}."
    given, coins = quoted_value(coin), coins_of(state.rules)
    return _refuse(state, "no-such-coin", "FT1", why, given=given, coins=coins)


def _wrong_turn(state: State) -> Refusal:
    rule = "FT2" if isinstance(state._phase, Opening) else "FT3"
    return _refuse(state, "wrong-turn", rule, "It is the other side's turn.")


def _refuse(state: State, code: str, rule: str, why: str, **details: object) -> Refusal:
    """A refusal that goes on to say what is awaited."""
    asked = prompt(state)
    return refuse(code, rule, f"{why} {asked}", **details, prompt=asked)
