"""Facts, such as ``red small at c17``: asking one of a state, and a state to and from its facts."""

from __future__ import annotations  # So that help() shows the types by their short names.

import re
from collections.abc import Iterator
from functools import partial
from typing import assert_never, get_args

from ...core._facts import Fact, Givens, Language, read_givens, take_joint, take_link
from ...core._messages import NotationError, SetupError, listed, quote, raise_faults
from ...core._text import ANY_NUMBER_WORD, ARTICLES, Words, normalise
from ...core._values import Names
from .._model import phases
from .._model.board import OFF_BOARD, PIECES, TEAMS, Block, Piece, Team
from .._model.effects import REASONS
from .._model.options import Rules, SmallPiece, TreeChip, catchers
from .._model.prompts import Prompt
from .._model.race import Race
from .._model.state import State, checked, empty_state
from .._model.vocabulary import CLEAR, HOME, PARKED, WRECKED, by_phrase
from .._rules.draft import Draft
from .._rules.ending import end_race, judge_count, judge_trees, stack
from .._rules.machine import outcome, prompt
from .._rules.placing import begin_placing, whole_stock
from .._rules.soundness import conditions_at, may_build, unsound_parts
from .._rules.turn import begin_turn, flips_due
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
    return Language(TEAMS, REASONS, partial(_read_own, rules), forms, _actual, _progress, names)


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


def _has(piece: Piece, mark: str, count: int) -> str:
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
    return prompt(Race(state), state._phase), outcome(state._phase)


def _actual(state: State, fact: Fact) -> tuple[object, str]:
    match fact.topic:
        case "race":
            return state.race, f"race {state.race}"
        case "board":
            return not state.tokens, f"tokens on the board: {len(state.tokens)}"
        case "token":
            token = state.token_at(fact.subject)
            return token, f"{token or 'nothing'} at {fact.subject}"
        case "marked" | "marks":
            name, mark = fact.subject
            count = state.piece(name).marks.get(mark, 0)
            return count if fact.topic == "marks" else count > 0, _has(name, mark, count)
    piece = state.piece(fact.subject)
    where = f" at {piece.block}," if piece.block else ""
    caught = "" if piece.condition in (CLEAR, *PARKED) else "caught by the "
    truth = f"{piece.piece}{where} {caught}{piece.condition}"
    if fact.topic == "stacked":
        return piece.stacked, f"{truth}, stacked" if piece.stacked else f"{truth}, not stacked"
    values = {"at": piece.block, "clear": piece.condition == CLEAR}
    return values.get(fact.topic, piece.condition), truth


# Givens, which are the facts that set a position up


def new_game(rules: Rules, players: tuple[Names, ...], given: object, faults: list[str]) -> State:
    """Lay the givens out, let the rules begin from there, and check the state that comes of it."""
    for token in (token for token in rules.tokens if normalise(token) != token):
        faults.append(f"Give the token {quote(token)} a name in plain letters.")
    givens = read_givens(given, language(rules), faults)
    race = Draft(empty_state(rules, players, givens.get(("race", None), 1) - 1))
    faults += _put_tokens(race, givens)
    for piece in PIECES:
        faults += _put_piece(race, piece, givens)
    faults += _put_marks(race, givens)
    faults += _put_trees(race, [piece.team for topic, piece in givens if topic == "stacked"])
    state = race.freeze(_begin(race, givens, faults))
    raise_faults(faults, (fault for _, fault in unsound_parts(state)))
    return state


# Each `_put_` function lays givens out, and yields the conflicts that the state would not reveal.


def _put_tokens(race: Draft, givens: Givens) -> Iterator[str]:
    for (topic, block), token in givens.items():
        if topic == "token":
            race.set_token(block, token)
    if ("board", None) in givens and race.tokens():
        yield "'empty board' conflicts with the given tokens."


def _put_piece(race: Draft, piece: Piece, givens: Givens) -> Iterator[str]:
    parked = givens.get(("parked", piece))
    implied = {None: race.track.start(piece), HOME: race.track.finish(piece), WRECKED: OFF_BOARD}
    block = givens.get(("at", piece), implied[parked])
    possible = conditions_at(race, piece, block)
    condition = CLEAR if ("clear", piece) in givens and CLEAR in possible else possible[0]
    if caught := givens.get(("caught", piece)):
        if caught not in possible or ("clear", piece) in givens:
            yield f"{piece.capitalize()} cannot be caught by {caught}, as these facts have it."
        else:
            condition = caught
    race.set_piece(piece, block, condition)
    if parked not in (None, condition):
        yield f"{piece.capitalize()} cannot be both {parked} and at {block}."
    if ("clear", piece) in givens and CLEAR not in possible:
        yield f"{piece.capitalize()} cannot be both {condition} and clear, which means racing."


def _put_marks(race: Draft, givens: Givens) -> Iterator[str]:
    for topic, subject in givens:
        if topic in ("marked", "marks"):
            (piece, mark), count = subject, givens.get(("marks", subject), 1)
            race.set_marks(piece, mark, count)
            if topic == "marked" and not count:
                yield f"{piece.capitalize()} cannot both have {mark} and have none."


def _put_trees(race: Draft, builders: list[Team]) -> Iterator[str]:
    for team in builders:
        if not may_build(race, team):
            yield f"'{team} medium stacked' needs all of that team home, and no wreck."
        elif not judge_trees(race):
            stack(race, team)
    if len(builders) > 1 and race.rules.small_piece is SmallPiece.FREE:
        yield "With small_piece=free a stacked medium is a win, so only one team can have it."


def _begin(race: Draft, givens: Givens, faults: list[str]) -> phases.Phase:
    if not givens or ("awaiting", None) in givens:
        if all(topic in ("awaiting", "race", "token", "board") for topic, _ in givens):
            return begin_placing(race)
        faults.append("'awaiting placement' can be given only beside tokens and 'race'.")
    if verdict := judge_trees(race) or judge_count(race):
        return end_race(race, verdict)
    return begin_turn(race, Team(givens.get(("turn", None), race.rules.first_team)))


def facts(state: State) -> tuple[str, ...]:
    """The position as facts for `new_game`. Raises `SetupError` if they would make another game.

    >>> from tabletop_rules import black_ice
    >>> black_ice.facts(black_ice.new_game(given="toll at a3"))
    ('turn red', 'red small at a0', ..., 'yellow large at d43', 'toll at a3')
    """
    race, phase = Race(checked(state)), state._phase
    if moment := _beyond_givens(race, phase):
        raise SetupError(f"Givens cannot describe {moment}.")
    number = [f"race {race.number}"] if race.ties else []
    tokens = [f"{token} at {block}" for block, token in race.tokens().items()] or ["empty board"]
    if isinstance(phase, phases.Placing):
        return ("awaiting placement", *number, *tokens)
    turn = [f"turn {phase.team}"] if phase.team else []
    pieces: list[str] = []
    for piece in PIECES:
        pieces += _whereabouts(race, piece)
        pieces += (_has(piece, mark, count) for mark, count in race.marks(piece).items())
    return (*number, *turn, *pieces, *tokens)


def _whereabouts(race: Race, piece: Piece) -> Iterator[str]:
    block, condition = race.block(piece), race.condition(piece)
    if block == OFF_BOARD:
        yield f"{piece} {WRECKED}"
        return
    yield f"{piece} {HOME}" if block == race.track.finish(piece) else f"{piece} at {block}"
    just_stopped = conditions_at(race, piece, block)[0]
    if condition != just_stopped:
        yield f"{piece} {CLEAR}" if condition == CLEAR else f"{piece} caught by {condition}"
    if race.is_stacked(piece):
        yield f"{piece} stacked"


def _beyond_givens(race: Race, phase: phases.AnyPhase) -> str | None:
    """If givens cannot recreate this moment, the words for it, such as "the middle of a turn"."""
    mid_turn = "the middle of a turn"
    match phase:
        case phases.Placing():
            begun = any(race.unplaced(team) != whole_stock(race.rules) for team in TEAMS)
            return "the middle of the placing" if begun else None
        case phases.ReleaseFlip(team, piece):
            return mid_turn if piece != flips_due(race, team)[0] else None
        case phases.Rolling(team):
            return mid_turn if flips_due(race, team) else None
        case phases.LaneRoll() | phases.Asking():
            return mid_turn
        case phases.TreeFlip():
            return None
        case phases.TreeRoll():
            return mid_turn if race.rules.tree_chip is TreeChip.EVERY_ATTEMPT else None
        case phases.Tie():
            return None if judge_count(race) else "a race that was called at the turn limit"
        case phases.Over():
            return "a game that is over"
        case _:
            assert_never(phase)
