"""Facts: reading one, asking it of a state, and writing a position down as givens."""

from collections.abc import Iterator
from functools import partial

from ..core import SetupError
from ..core._facts import Fact, ReadFact, read_fact, shared_facts, shared_value
from ..core._scanner import ARTICLES, Words
from ._board import BLOCKS, PIECES, TEAMS
from ._draft import Draft
from ._ending import judge_count
from ._options import Rules, TreeChip
from ._phases import LaneRoll, Over, Placing, Rolling, Tie, TreeRoll, TrollFlip
from ._placing import whole_stock
from ._prompts import prompt_of
from ._state import State, outcome_of
from ._turn import dice_order
from ._vocabulary import CLEAR, HOME, LANE_CHANGERS, PARKED, TROLL, WRECKED, read_block, read_token

_AWAITED = {k: k for k in ("placement", "chip", "roll", "lane roll", "tree roll", "play again")}
_SIZES = ("small", "medium", "large")


def fact_reader(rules: Rules) -> ReadFact:
    return partial(_read_own, rules)


def _read_own(rules: Rules, words: Words) -> Fact:
    if words.take("awaiting"):
        if kind := words.phrase(_AWAITED):
            return Fact("awaiting", None, kind, asked_only=kind != "placement")
        raise words.error(f"one of {', '.join(_AWAITED)}")
    if words.take("race"):
        if number := words.number("the race's number"):
            return Fact("race", None, number)
        raise words.error("a number from 1", back=1)
    if words.take("nothing"):
        return Fact("token", _cell(rules, words), None, asked_only=True)
    words.take(*ARTICLES)
    if words.take("empty"):
        return Fact(words.need("board"), None, True)
    if team := words.take(*TEAMS):
        return _piece_fact(rules, words, team, words.need(*_SIZES))
    token = read_token(words, rules.tokens, "a fact, such as 'toll at a3' or 'red small home',")
    return Fact("token", _cell(rules, words), token)


def _piece_fact(rules: Rules, words: Words, team: str, size: str) -> Fact:
    car = PIECES.index(f"{team} {size}")
    if condition := words.take(*PARKED):
        return Fact("parked", car, condition)
    if words.take(CLEAR):
        return Fact("clear", car, True)
    if size != "large" and words.take("stacked"):
        return Fact("stacked", car, True, asked_only=size == "small")
    if words.peek() not in ("at", "on"):
        raise words.error("'at', 'home', 'wrecked', 'clear' or, but for a large piece, 'stacked'")
    return Fact("at", car, _cell(rules, words))


def _cell(rules: Rules, words: Words) -> int:
    cell = rules._track.find(read_block(words))
    if cell is None:
        raise words.error(f"a block from {rules._track}", back=1)
    return cell


def is_true(state: State, text: str) -> bool:
    fact, asserted = read_fact(text, TEAMS, fact_reader(state.rules))
    return bool(_actual(state, fact) == fact.value) == asserted


def explain_fact(state: State, text: str) -> str:
    """What is true of the thing that a fact is about."""
    fact, _ = read_fact(text, TEAMS, fact_reader(state.rules))
    if fact.topic == "race":
        return f"race {state.race}"
    if fact.topic == "board":
        return f"tokens on the board: {len(state.tokens)}"
    if fact.topic == "token":
        return f"{_actual(state, fact) or 'nothing'} at {BLOCKS[fact.subject]}"
    if fact.subject is None:
        return shared_facts(prompt_of(state), outcome_of(state))
    piece = state.piece(PIECES[fact.subject])
    where = f" at {piece.block}," if piece.block else ""
    caught = "" if piece.condition in (CLEAR, *PARKED) else "caught by the "
    stacked = f", {'not ' * (not piece.stacked)}stacked" * (fact.topic == "stacked")
    return f"{piece.piece}{where} {caught}{piece.condition}{stacked}"


def _actual(state: State, fact: Fact) -> object:
    subject = fact.subject
    if fact.topic == "race":
        return state.race
    if fact.topic == "board":
        return not any(state._board)
    if subject is None:
        return shared_value(fact, prompt_of(state), outcome_of(state))
    if fact.topic == "token":
        return state.token_at(BLOCKS[subject])
    piece = state.piece(PIECES[subject])
    return {
        "at": state._cells[subject],
        "parked": piece.condition,
        "clear": piece.condition in (CLEAR, *PARKED),
        "stacked": piece.stacked,
    }[fact.topic]


def givens_of(state: State) -> tuple[str, ...]:
    if moment := _beyond_givens(state):
        raise SetupError(f"Givens cannot describe {moment}.")
    phase = state._phase
    race = [f"race {state.race}"] if state.race > 1 else []
    tokens = [f"{token} at {block}" for block, token in state.tokens.items()] or ["empty board"]
    if isinstance(phase, Placing):
        return ("awaiting placement", *race, *tokens)
    turn = [] if isinstance(phase, Tie | Over) else [f"turn {TEAMS[phase.side]}"]
    return (*race, *turn, *_piece_givens(state), *tokens)


def _piece_givens(state: State) -> Iterator[str]:
    for name, piece in state.pieces.items():
        if piece.block is None:
            yield f"{name} {WRECKED}"
            continue
        at_own_finish = piece.block == BLOCKS[state.rules._track.finish(PIECES.index(name))]
        yield f"{name} {HOME}" if at_own_finish else f"{name} at {piece.block}"
        if piece.condition == CLEAR and state.token_at(piece.block) not in (None, *LANE_CHANGERS):
            yield f"{name} {CLEAR}"
        if piece.stacked:
            yield f"{name} stacked"


def _beyond_givens(state: State) -> str | None:
    phase, rules = state._phase, state.rules
    if isinstance(phase, Over):
        return "a game that is over"
    if isinstance(phase, Tie):
        return None if judge_count(Draft(state)) else "a race that was called at the turn limit"
    if isinstance(phase, Placing):
        return None if phase.left == (whole_stock(rules),) * 2 else "the middle of the placing"
    order = dice_order(rules, state._cells, phase.side)
    trolls = [car for car in order if state._conditions[car] == TROLL]
    begun = (
        isinstance(phase, LaneRoll)
        or (isinstance(phase, Rolling) and trolls)
        or (isinstance(phase, TrollFlip) and phase.car != trolls[0])
        or (isinstance(phase, TreeRoll) and rules.tree_chip is TreeChip.EVERY_ATTEMPT)
    )
    return "the middle of a turn" if begun else None
