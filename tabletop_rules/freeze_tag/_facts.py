"""Facts: setting a position up, asking about it, and writing it down."""

from collections.abc import Sequence
from functools import partial

from ..core._facts import Fact, Language, read_givens, take_joint, take_link
from ..core._messages import SetupError, listed, raise_faults
from ..core._text import Words
from ..core._values import Names
from ._options import NICKEL, SIDES, Rules, Side, pennies_of
from ._rules import ALL_FROZEN, OUT_OF_TURNS, WINS
from ._state import Opening, Phase, State, Turn, make_state, outcome, prompt, side_to_move

_FORMS = (
    *("penny 1 is frozen", "pennies 1 and 2 are free", "all pennies frozen", "nickel's turn"),
    *("nickel wins", "no winner", "awaiting opening flick", "nickel turns 2", "not FACT"),
)


def language(rules: Rules) -> Language:
    return Language(
        SIDES, WINS, partial(_read_own, rules), _FORMS, _actual, lambda s: (prompt(s), outcome(s))
    )


def _read_own(rules: Rules, words: Words, side: str) -> list[Fact]:
    if side == NICKEL:
        if not words.take("turns"):
            raise words.error('"nickel wins", "nickel\'s turn" or "nickel turns"')
        return [Fact("turns", None, _read_turns(rules, words))]
    if not side and words.take("awaiting"):
        opening = words.take("opening")
        words.need("flick")
        return [Fact("awaiting", None, "opening flick" if opening else "flick", not opening)]
    pennies = _read_pennies(rules, words, side)
    denied = take_link(words)
    frozen = words.need("frozen", "free", "unfrozen") == "frozen"
    return [Fact("frozen", penny, frozen).negated(denied) for penny in pennies]


def _read_pennies(rules: Rules, words: Words, side: str) -> Sequence[int]:
    """``penny 1``, ``penny 1 and penny 2``, ``pennies 1, 2 and 3`` or ``all pennies``."""
    if not side and words.take("all"):
        words.take("the")
        words.need(Side.PENNIES)
        return pennies_of(rules)
    if not (side or words.take("penny")):
        raise words.error("a fact")
    if side and not (words.at_number() or words.peek() == "#"):
        raise words.error('"pennies win", "pennies\' turn" or their numbers')
    pennies = [_read_number(rules, words)]
    while take_joint(words):
        words.take("penny")
        pennies.append(_read_number(rules, words))
    return pennies


def _read_number(rules: Rules, words: Words) -> int:
    words.take("#")
    pennies = pennies_of(rules)
    penny = words.number(f"a penny's number, {listed(pennies)},")
    if penny not in pennies:
        raise words.error(listed(pennies), back=1)
    return penny


def _read_turns(rules: Rules, words: Words) -> int:
    if rules.turn_limit is None:
        raise words.error("another fact, as turns are counted only under a turn_limit,", back=1)
    wanted = f"a number from 0 to {rules.turn_limit}"
    if (turns := words.number(wanted)) > rules.turn_limit:
        raise words.error(wanted, back=1)
    return turns


def new_game(rules: Rules, players: tuple[Names, ...], given: object, faults: list[str]) -> State:
    givens = read_givens(given, language(rules), faults)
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


def explain_fact(state: State, text: str) -> str:
    return language(state.rules).explain(state, text)


def _actual(state: State, fact: Fact) -> tuple[object, str]:
    if fact.topic == "frozen":
        return fact.subject in state.frozen, _penny_fact(state, fact.subject)
    return state.nickel_turns, f"nickel turns {state.nickel_turns}"


def _penny_fact(state: State, penny: int) -> str:
    return f"penny {penny} {'frozen' if penny in state.frozen else 'free'}"


def facts(state: State) -> tuple[str, ...]:
    phase, side = state._phase, side_to_move(state)
    if side is None:
        raise SetupError("Givens cannot describe a game that is over.")
    if isinstance(phase, Opening) and len(phase.unflicked) < state.rules.pennies:
        raise SetupError("Givens cannot describe the middle of the opening.")
    return (
        "awaiting opening flick" if isinstance(phase, Opening) else f"turn {side}",
        *(_penny_fact(state, penny) for penny in state.pennies),
        *([f"nickel turns {state.nickel_turns}"] if state.nickel_turns else []),
    )
