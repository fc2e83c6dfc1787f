"""The one legality check. Refusals are tried in the order of `REFUSAL_CODES`."""

from ..core import Refusal
from ..core._errors import refuse, wrong_type
from ..core._sentences import listed, quote, quoted_value
from ._events import Event, Flick, Hit, WentOff, coin_name, coins_in
from ._flick import WINS
from ._options import NICKEL, Coin, coins_of
from ._prompts import prompt
from ._state import Opening, State, outcome, side_to_move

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
    if (type(coin) is int or coin in UNMATCHED) if nickels_turn else coin == NICKEL:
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
