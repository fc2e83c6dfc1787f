"""Facts, such as ``red small at c17``: reading one, and asking it of a state."""

from functools import partial

from ...core._facts import Fact, ReadFact, read_fact, shared_facts, shared_value
from ...core._scanner import ARTICLES, Words
from ...core._sentences import listed
from .._model.board import TEAMS, Block, Piece
from .._model.options import Rules
from .._model.state import State, race_of
from .._model.vocabulary import CLEAR, PARKED, by_phrase
from .._rules.machine import outcome, prompt
from .notation import read_block, read_token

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
        return Fact("token", _block(rules, words), None, asked_only=True)
    words.take(*ARTICLES)
    if words.take("empty"):
        return Fact(words.need("board"), None, True)
    if team := words.take(*TEAMS):
        return _piece_fact(rules, words, team, words.need(*_SIZES))
    token = read_token(words, rules.tokens, "a fact, such as 'toll at a3' or 'red small home',")
    return Fact("token", _block(rules, words), token)


def _piece_fact(rules: Rules, words: Words, team: str, size: str) -> Fact:
    piece = Piece(f"{team} {size}")
    if condition := words.take(*PARKED):
        return Fact("parked", piece, condition)
    if words.take(CLEAR):
        return Fact("clear", piece, True)
    if size != "large" and words.take("stacked"):
        return Fact("stacked", piece, True, asked_only=size == "small")
    if rules._house.rules and words.take("has"):
        return _mark_fact(rules, words, piece)
    if rules._house.rules and words.take("caught"):
        words.need("by")
        words.take(*ARTICLES)
        return Fact("caught", piece, read_token(words, rules.tokens))
    if words.peek() not in ("at", "on"):
        raise words.error("'at', 'home', 'wrecked', 'clear' or, but for a large piece, 'stacked'")
    return Fact("at", piece, _block(rules, words))


def _mark_fact(rules: Rules, words: Words, piece: Piece) -> Fact:
    """``has a shield`` is true of any count from 1, and as a given it is 1."""
    marks = by_phrase(rules._house.names)
    # A name comes first, since it can begin with a number or an article: `one-use`, `the bends`.
    if mark := words.phrase(marks) or (words.take(*ARTICLES) and words.phrase(marks)):
        return Fact("marked", (piece, mark), True)
    wanted = f"a house rule's name, {listed(sorted(marks.values()))},"
    count = 0 if words.take("no") else words.number(wanted)
    if mark := words.phrase(marks):
        return Fact("marks", (piece, mark), count)
    raise words.error(wanted)


def mark_fact(piece: Piece, mark: str, count: int) -> str:
    return f"{piece} has {count or 'no'} {mark}"


def _block(rules: Rules, words: Words) -> Block:
    block = rules._track.find(read_block(words))
    if block is None:
        raise words.error(f"a block from {rules._track}", back=1)
    return block


def holds(state: State, text: str) -> bool:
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
        return f"{_actual(state, fact) or 'nothing'} at {fact.subject}"
    if fact.topic in ("marked", "marks"):
        name, mark = fact.subject
        return mark_fact(name, mark, state.piece(name).marks.get(mark, 0))
    if fact.subject is None:
        return shared_facts(*_prompt_and_outcome(state))
    piece = state.piece(fact.subject)
    where = f" at {piece.block}," if piece.block else ""
    caught = "" if piece.condition in (CLEAR, *PARKED) else "caught by the "
    sentence = f"{piece.piece}{where} {caught}{piece.condition}"
    if fact.topic == "stacked":
        return f"{sentence}, stacked" if piece.stacked else f"{sentence}, not stacked"
    return sentence


def _prompt_and_outcome(state: State) -> tuple[object, object]:
    return prompt(race_of(state), state._phase), outcome(state._phase)


def _actual(state: State, fact: Fact) -> object:
    subject = fact.subject
    if fact.topic == "race":
        return state.race
    if fact.topic == "board":
        return not state.tokens
    if subject is None:
        return shared_value(fact, *_prompt_and_outcome(state))
    if fact.topic == "token":
        return state.token_at(subject)
    if fact.topic in ("marked", "marks"):
        count = state.piece(subject[0]).marks.get(subject[1], 0)
        return count if fact.topic == "marks" else count > 0
    piece = state.piece(subject)
    return {
        "at": piece.block,
        "parked": piece.condition,
        "caught": piece.condition,
        "clear": piece.condition in (CLEAR, *PARKED),
        "stacked": piece.stacked,
    }[fact.topic]
