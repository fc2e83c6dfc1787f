"""Facts: setting a position up, asking about it, and writing it down."""

from functools import partial

from ..core import SetupError
from ..core._errors import raise_faults
from ..core._players import Names
from ..core._sentences import listed
from ..core._text.facts import Fact, Language, read_fact, read_givens, shared_facts, shared_value
from ..core._text.scanner import Words
from ._flick import ALL_FROZEN, OUT_OF_TURNS, WINS
from ._options import NICKEL, SIDES, Rules, Side, pennies_of
from ._prompts import prompt
from ._state import Opening, Phase, State, Turn, make_state, outcome, side_to_move


def _language(rules: Rules) -> Language:
    return Language(SIDES, WINS, partial(_read_own, rules))


def _read_own(rules: Rules, words: Words) -> Fact:
    if words.take("awaiting"):
        opening = words.take("opening")
        words.need("flick")
        return Fact("awaiting", None, "opening flick" if opening else "flick", not opening)
    words.take("the")
    if words.take(NICKEL):
        return Fact(words.need("turns"), None, _read_turns(rules, words))
    if not words.take("penny"):
        raise words.error("a fact, such as 'penny 2 frozen' or 'turn nickel',")
    words.take("#")
    pennies = pennies_of(rules)
    penny = words.number(listed(pennies))
    if penny not in pennies:
        raise words.error(listed(pennies), back=1)
    return Fact("frozen", penny, words.need("frozen", "free") == "frozen")


def _read_turns(rules: Rules, words: Words) -> int:
    if rules.turn_limit is None:
        raise words.error("another fact, as turns are counted only under a turn_limit,", back=1)
    wanted = f"a number from 0 to {rules.turn_limit}"
    if (turns := words.number(wanted)) > rules.turn_limit:
        raise words.error(wanted, back=1)
    return turns


def new_game(rules: Rules, players: tuple[Names, ...], given: object, faults: list[str]) -> State:
    givens = read_givens(given, _language(rules), faults)
    pennies, turns = frozenset(pennies_of(rules)), givens.get(("turns", None), 0)
    frozen = frozenset(penny for penny in pennies if givens.get(("frozen", penny)))
    side = Side(givens.get(("turn", None), Side.PENNIES))
    opening = not givens or ("awaiting", None) in givens
    if opening and side is Side.NICKEL:
        faults.append("The opening is the pennies' turn, so it conflicts with 'turn nickel'.")
    if opening and turns:
        faults.append(f"The opening comes first, so it conflicts with 'nickel turns {turns}'.")
    raise_faults(faults)
    phase: Phase = Opening(pennies) if opening else Turn(side)
    if frozen == pennies:
        phase = ALL_FROZEN.phase
    elif turns == rules.turn_limit:
        phase = OUT_OF_TURNS.phase
    return make_state(rules, players, frozen, phase, turns)


def holds(state: State, text: str) -> bool:
    fact, asserted = read_fact(text, _language(state.rules))
    if fact.topic == "frozen":
        actual: object = fact.subject in state.frozen
    elif fact.topic == "turns":
        actual = state.nickel_turns
    else:
        actual = shared_value(fact, prompt(state), outcome(state))
    return bool(actual == fact.value) == asserted


def explain_fact(state: State, text: str) -> str:
    """The true fact on the same subject. For ``penny 2 frozen``, it may be ``penny 2 free``."""
    fact, _ = read_fact(text, _language(state.rules))
    if fact.topic == "frozen":
        return _penny_fact(state, fact.subject)
    if fact.topic == "turns":
        return _turns_fact(state)
    return shared_facts(fact, prompt(state), outcome(state))


def _penny_fact(state: State, penny: int) -> str:
    return f"penny {penny} {'frozen' if penny in state.frozen else 'free'}"


def _turns_fact(state: State) -> str:
    return f"nickel turns {state.nickel_turns}"


def facts(state: State) -> tuple[str, ...]:
    phase, side = state._phase, side_to_move(state)
    if side is None:
        raise SetupError("Givens cannot describe a game that is over.")
    if isinstance(phase, Opening) and len(phase.unflicked) < state.rules.pennies:
        raise SetupError("Givens cannot describe the middle of the opening.")
    return (
        "awaiting opening flick" if isinstance(phase, Opening) else f"turn {side}",
        *(_penny_fact(state, penny) for penny in state.pennies),
        *([_turns_fact(state)] if state.nickel_turns else []),
    )
