"""Reading a fact, such as ``red small at c17``, and asking it of a state."""

from __future__ import annotations  # So that help() shows the types by their short names.

import re
from collections.abc import Sequence
from functools import partial
from typing import get_args

from ...core._facts import Fact, Language, take_joint, take_link
from ...core._messages import NotationError, listed, quote
from ...core._text import ANY_NUMBER_WORD, ARTICLES, Words
from .._model.board import PIECES, PIECES_OF, SIZES, TEAMS, Block, Piece, Team, Tree
from .._model.effects import REASONS
from .._model.options import Rules, TreeChip, catchers
from .._model.prompts import PlayAgainPrompt, Prompt
from .._model.race import Race
from .._model.state import State, checked
from .._model.vocabulary import CLEAR, HOME, PARKED, WRECKED, by_phrase
from .._rules.machine import outcome, prompt
from .notation import read_block_name, read_token

_AWAITED = {prompt.kind: prompt.kind for prompt in get_args(Prompt)}
_TIE = Fact("awaiting", None, PlayAgainPrompt.kind, asked_only=True)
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
    *("red wins because tree", "tie", "game over", "all red pieces are home"),
    *("red has 2 pieces left", "red turns 6", "race 2", "awaiting roll", "not FACT"),
)
_HOUSE_FORMS = "red small has a MARK", "red small has 3 MARK", "red small is caught by TOKEN"


def language(rules: Rules) -> Language:
    forms = _FORMS + _HOUSE_FORMS if rules._house.rules else _FORMS
    names = *rules.tokens, *rules._house.names
    return Language(TEAMS, REASONS, partial(_read_own, rules), forms, _actual, _progress, names)


def _read_own(rules: Rules, words: Words, team: str) -> list[Fact]:
    if team:
        return _team_facts(rules, words, Team(team))
    is_token = words.at_name(rules.tokens)  # A token can be called `tie` or `all`.
    if not is_token and words.take("tie", "tied"):
        return [_TIE]
    if not is_token and words.take("all"):
        words.take("the")
        team = words.take(*TEAMS)
        words.need("pieces")
        return _piece_facts(rules, words, PIECES_OF[Team(team)] if team else PIECES)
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


def _team_facts(rules: Rules, words: Words, team: Team) -> list[Fact]:
    if words.take("turns"):
        return [Fact("turns", team, words.number("a number of turns"))]
    if words.take("has"):
        return [_team_has(rules, words, team)]
    if not words.sees(*SIZES):
        raise words.error(f'a size, "{team} wins" or "{team}\'s turn"')
    pieces = [Piece(f"{team} {words.advance()}")]
    while take_joint(words):  # As in `red small, red medium and large`.
        team = Team(words.take(*TEAMS) or team)
        pieces.append(Piece(f"{team} {words.need(*SIZES)}"))
    return _piece_facts(rules, words, pieces)


def _team_has(rules: Rules, words: Words, team: Team) -> Fact:
    """``2 pieces left``, ``1 piece home`` or ``flipped no``."""
    if words.take("flipped"):
        words.need("no")
        if rules.tree_chip is not TreeChip.ONCE:
            raise NotationError("Only under tree_chip=once does a team keep its 'no'.")
        return Fact("flipped", team, True)
    wanted = "a number of pieces, from 0 to 3,"
    count = 0 if words.take("no") else words.number(wanted)
    if count > len(SIZES):
        raise words.error(wanted, back=1)
    words.need("pieces", "piece")
    return Fact(words.need("left", HOME), team, count, asked_only=True)


def _token_facts(rules: Rules, words: Words, token: str | None) -> list[Fact]:
    """``at a3``, or ``at a3, a4 and b7``."""
    denied = take_link(words)
    words.need("at", "on")
    blocks = [_block(rules, words)]
    while _ANOTHER_BLOCK.match(words.ahead(4)):
        take_joint(words)
        words.take("at", "on")
        blocks.append(_block(rules, words))
    return [Fact("token", block, token).negated(denied) for block in blocks]


def _piece_facts(rules: Rules, words: Words, pieces: Sequence[Piece]) -> list[Fact]:
    """What is said of these pieces, as a fact for each. A mark's subject has its name too."""
    denied = take_link(words)
    said = _said_of(rules, words, {piece.size for piece in pieces}).negated(denied)
    return [said._replace(subject=(p, said.subject) if said.subject else p) for p in pieces]


def _said_of(rules: Rules, words: Words, sizes: set[str]) -> Fact:
    if condition := words.phrase(_PARKED):
        return Fact("parked", None, condition)
    if words.take(CLEAR):
        return Fact("clear", None, True)
    if word := words.take("locked", "unlocked"):
        return Fact("locked", None, word == "locked")
    if "large" not in sizes and (word := words.take("stacked", "unstacked")):
        return Fact("stacked", None, word == "stacked", asked_only="small" in sizes)
    if rules._house.rules and words.take("has", "have"):
        return _mark_fact(rules, words)
    if words.phrase({"held by": True}):
        return Fact("on", None, _catcher(rules, words, "a token"))
    if rules._house.rules and words.take("caught"):
        words.need("by")
        return Fact("caught", None, _catcher(rules, words, "a token"))
    if not (place := words.take("at", "on")):
        stacked = [] if "large" in sizes else ["stacked"]
        raise words.error(listed(map(quote, ["at", "on", HOME, WRECKED, CLEAR, *stacked])))
    if place == "on" and not _A_BLOCK.match(words.ahead(2)):
        return Fact("on", None, _catcher(rules, words, "a token or a block"))
    return Fact("at", None, _block(rules, words))


def _catcher(rules: Rules, words: Words, wanted: str) -> str:
    """A token that can hold a piece. With any other, the fact's denial could never fail."""
    words.take(*ARTICLES)
    if (token := read_token(words, rules.tokens, wanted)) not in catchers(rules):
        raise NotationError(
            f"No {token} ever has a hold on a piece. Say where it is, by 'at' and a block."
        )
    return token


def _mark_fact(rules: Rules, words: Words) -> Fact:
    """``has a shield`` is true of one shield or more. As a given, it gives one if there is none."""
    marks = by_phrase(rules._house.names)
    # Try a name first, since it can begin with a number or an article: `one-use`, `the bends`.
    if mark := words.phrase(marks) or (words.take(*ARTICLES) and words.phrase(marks)):
        return Fact("marked", mark, True)
    wanted = f"a house rule's name, {listed(sorted(marks.values()))},"
    count = 0 if words.take("no") else words.number(wanted)
    if mark := words.phrase(marks):
        return Fact("marks", mark, count)
    raise words.error(wanted)


def has_marks(piece: Piece, mark: str, count: int) -> str:
    return f"{piece} has {count or 'no'} {mark}"


def _block(rules: Rules, words: Words) -> Block:
    block = rules._track.find(read_block_name(words))
    if block is None:
        raise words.error(f"a block from {rules._track}", back=1)
    return block


def holds(state: State, fact: str) -> bool:
    """Whether a fact is true.

    >>> from tabletop_rules import black_ice
    >>> black_ice.holds(black_ice.new_game(), "red small at a0")
    True
    """
    return language(checked(state).rules).holds(state, fact)


def explain_fact(state: State, text: str) -> str:
    return language(state.rules).explain(state, text)


def _progress(state: State) -> tuple[object, object]:
    return prompt(Race(state), state._phase), outcome(state)


def _actual(state: State, fact: Fact) -> tuple[object, str]:
    match fact.topic:
        case "race":
            return state.race, f"race {state.race}"
        case "board":
            return not state.tokens, f"tokens on the board: {len(state.tokens)}"
        case "token":
            token = state.token_at(fact.subject)
            return token, f"{token or 'nothing'} at {fact.subject}"
        case "turns":
            turns = Race(state).turns_begun(fact.subject)
            return turns, f"{fact.subject} turns {turns}"
        case "left" | "home":
            count = getattr(Race(state).squads[fact.subject], fact.topic)
            return count, f"{fact.subject} has {count} piece{'s' * (count != 1)} {fact.topic}"
        case "flipped":
            has = Race(state).tree(fact.subject) is not Tree.BARE
            return has, f"{fact.subject} has {'' if has else 'not '}flipped no"
        case "marked" | "marks":
            name, mark = fact.subject
            count = state.piece(name).marks.get(mark, 0)
            return count if fact.topic == "marks" else count > 0, has_marks(name, mark, count)
    piece = state.piece(fact.subject)
    where = f" at {piece.block}," if piece.block else ""
    caught = "" if piece.condition in (CLEAR, *PARKED) else "caught by the "
    truth = f"{piece.piece}{where} {caught}{piece.condition}"
    if fact.topic in ("stacked", "locked"):
        is_so = piece.stacked if fact.topic == "stacked" else piece.finger_locked
        return is_so, f"{truth}, {'' if is_so else 'not '}{fact.topic}"
    values = {"at": piece.block, "clear": piece.condition == CLEAR}
    return values.get(fact.topic, piece.condition), truth
