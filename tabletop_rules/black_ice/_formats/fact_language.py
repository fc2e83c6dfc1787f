"""Facts, such as ``red small at c17``: reading one, and asking it of a state."""

import re
from functools import partial
from typing import Any, get_args

from ...core import NotationError
from ...core._sentences import listed
from ...core._text.facts import Fact, Language, read_fact, shared_facts, shared_value
from ...core._text.scanner import ARTICLES, Words
from ...core._text.typed import ANY_NUMBER_WORD
from .._model.board import TEAMS, Block, Piece
from .._model.effects import REASONS
from .._model.options import Rules, catchers
from .._model.prompts import Prompt
from .._model.race import Race
from .._model.state import State
from .._model.vocabulary import CLEAR, PARKED, by_phrase
from .._rules.machine import outcome, prompt
from .notation import read_block_name, read_token

_AWAITED = {prompt.kind: prompt.kind for prompt in get_args(Prompt)}
_SIZES = ("small", "medium", "large")
_A_BLOCK = re.compile(rf"[a-z] ?[0-9]|[a-f] {ANY_NUMBER_WORD}")  # A token can be called `b`.


def language(rules: Rules) -> Language:
    return Language(TEAMS, REASONS, partial(_read_own, rules))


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
        return _token_fact(rules, words, None)
    words.take(*ARTICLES)
    if words.take("empty"):
        return Fact(words.need("board"), None, True)
    if team := words.take(*TEAMS):
        return _piece_fact(rules, words, team, words.need(*_SIZES))
    token = read_token(words, rules.tokens, "a fact, such as 'toll at a3' or 'red small home',")
    return _token_fact(rules, words, token)


def _token_fact(rules: Rules, words: Words, token: str | None) -> Fact:
    """``at a3``, or ``at a3, a4 and b7``."""
    words.need("at", "on")
    first, more = _block(rules, words), []
    while words.peek():
        words.take(",")
        words.take("and")
        words.take("at", "on")
        more.append(_block(rules, words))
    return Fact("token", first, token, asked_only=token is None, more=tuple(more))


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
    if not (place := words.take("at", "on")):
        wanted = "'at', 'on', 'home', 'wrecked', 'clear' or, but for a large piece, 'stacked'"
        raise words.error(wanted)
    if place == "on" and not _A_BLOCK.match(" ".join(words.rest())):
        words.take(*ARTICLES)
        token = read_token(words, rules.tokens, "a token or a block")
        if token not in catchers(rules):  # Otherwise `not red small on roadkill` could never fail.
            raise NotationError(f"No {token} ever has a hold on a piece. Ask where it is, by 'at'.")
        return Fact("caught", piece, token, asked_only=True)
    return Fact("at", piece, _block(rules, words))


def _mark_fact(rules: Rules, words: Words, piece: Piece) -> Fact:
    """``has a shield`` is true of one shield or more. As a given, it means exactly one."""
    marks = by_phrase(rules._house.names)
    # Try a name first, since it can begin with a number or an article: `one-use`, `the bends`.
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
    block = rules._track.find(read_block_name(words))
    if block is None:
        raise words.error(f"a block from {rules._track}", back=1)
    return block


def holds(state: State, text: str) -> bool:
    fact, asserted = read_fact(text, language(state.rules))
    return all(_actual(state, fact, each) == fact.value for each in fact.subjects) == asserted


def explain_fact(state: State, text: str) -> str:
    """What is true of the thing that a fact is about."""
    fact, _ = read_fact(text, language(state.rules))
    if fact.topic == "race":
        return f"race {state.race}"
    if fact.topic == "board":
        return f"tokens on the board: {len(state.tokens)}"
    if fact.topic == "token":
        wrong = [block for block in fact.subjects if state.token_at(block) != fact.value]
        return ", ".join(f"{state.token_at(b) or 'nothing'} at {b}" for b in wrong or fact.subjects)
    if fact.topic in ("marked", "marks"):
        name, mark = fact.subject
        return mark_fact(name, mark, state.piece(name).marks.get(mark, 0))
    if fact.subject is None:
        return shared_facts(fact, *_prompt_and_outcome(state))
    piece = state.piece(fact.subject)
    where = f" at {piece.block}," if piece.block else ""
    caught = "" if piece.condition in (CLEAR, *PARKED) else "caught by the "
    sentence = f"{piece.piece}{where} {caught}{piece.condition}"
    if fact.topic == "stacked":
        return f"{sentence}, stacked" if piece.stacked else f"{sentence}, not stacked"
    return sentence


def _prompt_and_outcome(state: State) -> tuple[object, object]:
    return prompt(Race(state), state._phase), outcome(state._phase)


def _actual(state: State, fact: Fact, subject: Any) -> object:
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
