"""Facts: setting a position up, asking about it, and writing it down."""

from ..core import SetupError
from ..core._errors import raise_faults
from ..core._facts import Fact, read_fact, read_givens, shared_facts, shared_value
from ..core._players import Names
from ..core._scanner import Words
from ._flick import ALL_FROZEN
from ._options import PENNIES, SIDES, Rules, Side
from ._prompts import prompt
from ._state import ALL_PENNIES, Opening, Phase, State, Turn, make_state, outcome, side_to_move


def _read_own(words: Words) -> Fact:
    if words.take("awaiting"):
        opening = words.take("opening")
        words.need("flick")
        return Fact("awaiting", None, "opening flick" if opening else "flick", not opening)
    words.take("the")
    if not words.take("penny"):
        raise words.error("a fact, such as 'penny 2 frozen' or 'turn nickel',")
    words.take("#")
    penny = words.number("1, 2 or 3")
    if penny not in PENNIES:
        raise words.error("1, 2 or 3", back=1)
    return Fact("frozen", penny, words.need("frozen", "free") == "frozen")


def new_game(rules: Rules, players: tuple[Names, ...], given: object, faults: list[str]) -> State:
    givens = read_givens(given, SIDES, _read_own, faults)
    frozen = frozenset(penny for penny in PENNIES if givens.get(("frozen", penny)))
    side = Side(givens.get(("turn", None), Side.PENNIES))
    opening = not givens or ("awaiting", None) in givens
    if opening and side is Side.NICKEL:
        faults.append("The opening is the pennies' turn, so it conflicts with 'turn nickel'.")
    raise_faults(faults)
    phase: Phase = Opening(ALL_PENNIES) if opening else Turn(side)
    return make_state(rules, players, frozen, ALL_FROZEN.phase if frozen == ALL_PENNIES else phase)


def holds(state: State, text: str) -> bool:
    fact, asserted = read_fact(text, SIDES, _read_own)
    if fact.topic == "frozen":
        actual: object = fact.subject in state.frozen
    else:
        actual = shared_value(fact, prompt(state), outcome(state))
    return bool(actual == fact.value) == asserted


def explain_fact(state: State, text: str) -> str:
    """What is true of the thing that a fact is about."""
    fact, _ = read_fact(text, SIDES, _read_own)
    if fact.topic == "frozen":
        return _penny_fact(state, fact.subject)
    return shared_facts(prompt(state), outcome(state))


def _penny_fact(state: State, penny: int) -> str:
    return f"penny {penny} {'frozen' if penny in state.frozen else 'free'}"


def facts(state: State) -> tuple[str, ...]:
    phase, side = state._phase, side_to_move(state)
    if side is None:
        raise SetupError("Givens cannot describe a game that is over.")
    if isinstance(phase, Opening) and phase.unflicked != ALL_PENNIES:
        raise SetupError("Givens cannot describe the middle of the opening.")
    return (
        "awaiting opening flick" if isinstance(phase, Opening) else f"turn {side}",
        *(_penny_fact(state, penny) for penny in PENNIES),
    )
