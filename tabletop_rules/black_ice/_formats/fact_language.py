"""Facts, such as ``red small at c17``: reading one, and asking it of a state."""

import re
from functools import partial
from typing import get_args

from ...core import NotationError
from ...core._sentences import listed, quote
from ...core._text.facts import (
    Fact,
    Language,
    all_hold,
    explain,
    shared_facts,
    shared_value,
    take_joint,
    take_link,
)
from ...core._text.scanner import ARTICLES, Words
from ...core._text.typed import ANY_NUMBER_WORD
from .._model.board import TEAMS, Block, Piece
from .._model.effects import REASONS
from .._model.options import Rules, catchers
from .._model.prompts import Prompt
from .._model.race import Race
from .._model.state import State
from .._model.vocabulary import CLEAR, HOME, PARKED, WRECKED, by_phrase
from .._rules.machine import outcome, prompt
from .notation import read_block_name, read_token

_AWAITED = {prompt.kind: prompt.kind for prompt in get_args(Prompt)}
_SIZES = ("small", "medium", "large")
_PARKED = {
    HOME: HOME,
    "finished": HOME,
    WRECKED: WRECKED,
    "crashed": WRECKED,
    "eliminated": WRECKED,
}
_BLOCK = rf"[a-z] ?[0-9]|[a-f] {ANY_NUMBER_WORD}"  # A token can be called `b`.
_A_BLOCK = re.compile(_BLOCK)
_ANOTHER_BLOCK = re.compile(rf"(?:[,;] )?(?:and )?(?:at |on |{_BLOCK})")
_FORMS = (
    *("red small is at c17", "red small is home", "red small is wrecked", "red medium is stacked"),
    *("red small is on the toll", "red small is clear (racing freely)", "toll at a3 and b7"),
    *("nothing at c17 (no token)", "empty board", "red's turn", "red wins", "no winner"),
    *("red wins because tree", "race 2", "awaiting roll", "not FACT"),
)
_HOUSE_FORMS = "red small has a MARK", "red small has 3 MARK", "red small is caught by TOKEN"


def language(rules: Rules) -> Language:
    forms = _FORMS + _HOUSE_FORMS if rules._house.rules else _FORMS
    names = *rules.tokens, *rules._house.names
    return Language(TEAMS, REASONS, partial(_read_own, rules), forms, _actual, _truth, names)


def _read_own(rules: Rules, words: Words, team: str) -> list[Fact]:
    if team:
        if not (size := words.take(*_SIZES)):
            raise words.error(f'a size, "{team} wins" or "{team}\'s turn"')
        piece = Piece(f"{team} {size}")
        denied = take_link(words)
        return [_piece_fact(rules, words, piece).negated(denied)]
    if words.take("awaiting"):
        if kind := words.phrase(_AWAITED):
            return [Fact("awaiting", None, kind, asked_only=kind != "placement")]
        raise words.error(f"one of {', '.join(_AWAITED)}")
    if words.take("race"):
        if number := words.number("the race's number"):
            return [Fact("race", None, number)]
        raise words.error("a number from 1", back=1)
    if words.take("empty"):
        return [Fact(words.need("board"), None, True)]
    token = None if words.take("nothing") else read_token(words, rules.tokens, "a fact")
    return _token_facts(rules, words, token)


def _token_facts(rules: Rules, words: Words, token: str | None) -> list[Fact]:
    """``at a3``, or ``at a3, a4 and b7``."""
    denied = take_link(words)
    words.need("at", "on")
    blocks = [_block(rules, words)]
    while _ANOTHER_BLOCK.match(words.ahead(4)):
        take_joint(words)
        words.take("at", "on")
        blocks.append(_block(rules, words))
    return [Fact("token", block, token, token is None).negated(denied) for block in blocks]


def _piece_fact(rules: Rules, words: Words, piece: Piece) -> Fact:
    if condition := words.phrase(_PARKED):
        return Fact("parked", piece, condition)
    if words.take(CLEAR):
        return Fact("clear", piece, True)
    if piece.size != "large" and words.take("stacked"):
        return Fact("stacked", piece, True, asked_only=piece.size == "small")
    if rules._house.rules and words.take("has"):
        return _mark_fact(rules, words, piece)
    if rules._house.rules and words.take("caught"):
        words.need("by")
        return Fact("caught", piece, _catcher(rules, words, "a token"))
    if not (place := words.take("at", "on")):
        stacked = [] if piece.size == "large" else ["stacked"]
        raise words.error(listed(map(quote, ["at", "on", HOME, WRECKED, CLEAR, *stacked])))
    if place == "on" and not _A_BLOCK.match(words.ahead(2)):
        token = _catcher(rules, words, "a token or a block")
        advice = f"It needs a block, as in '{token} at a3, {piece} at a3'."
        return Fact("caught", piece, token, asked_only=True, advice=advice)
    return Fact("at", piece, _block(rules, words))


def _catcher(rules: Rules, words: Words, wanted: str) -> str:
    """A token that can hold a piece. With any other, the fact's denial could never fail."""
    words.take(*ARTICLES)
    if (token := read_token(words, rules.tokens, wanted)) not in catchers(rules):
        raise NotationError(
            f"No {token} ever has a hold on a piece. Say where it is, by 'at' and a block."
        )
    return token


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
    return all_hold(state, text, language(state.rules))


def explain_fact(state: State, text: str) -> str:
    return explain(state, text, language(state.rules))


def _truth(state: State, fact: Fact) -> str:
    if fact.topic == "race":
        return f"race {state.race}"
    if fact.topic == "board":
        return f"tokens on the board: {len(state.tokens)}"
    if fact.topic == "token":
        return f"{state.token_at(fact.subject) or 'nothing'} at {fact.subject}"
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
        "clear": piece.condition == CLEAR,
        "stacked": piece.stacked,
    }[fact.topic]
