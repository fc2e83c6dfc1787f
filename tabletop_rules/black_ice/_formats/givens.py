"""*Givens* are the facts that set a position up. This turns givens into a state, and back."""

from collections.abc import Iterator
from typing import assert_never

from ...core import SetupError
from ...core._errors import raise_faults
from ...core._players import Names
from ...core._sentences import quote
from ...core._text.givens import Givens, read_givens
from ...core._text.typed import normalise
from .._model.board import OFF_BOARD, PIECES, TEAMS, Piece, Team
from .._model.options import Rules, SmallPiece, TreeChip
from .._model.phases import (
    AnyPhase,
    Asking,
    LaneRoll,
    Over,
    Phase,
    Placing,
    ReleaseFlip,
    Rolling,
    Tie,
    TreeFlip,
    TreeRoll,
)
from .._model.race import Race
from .._model.state import State, empty_state
from .._model.vocabulary import CLEAR, HOME, WRECKED
from .._rules.draft import Draft
from .._rules.ending import end_race, judge_count, judge_trees, stack
from .._rules.placing import begin_placing, whole_stock
from .._rules.soundness import conditions_at, may_build, unsound_parts
from .._rules.turn import begin_turn, flips_due
from .fact_language import language, mark_fact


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


def _begin(race: Draft, givens: Givens, faults: list[str]) -> Phase:
    if not givens or ("awaiting", None) in givens:
        if all(topic in ("awaiting", "race", "token", "board") for topic, _ in givens):
            return begin_placing(race)
        faults.append("'awaiting placement' can be given only beside tokens and 'race'.")
    if verdict := judge_trees(race) or judge_count(race):
        return end_race(race, verdict)
    return begin_turn(race, Team(givens.get(("turn", None), race.rules.first_team)))


def facts(state: State) -> tuple[str, ...]:
    race, phase = Race(state), state._phase
    if moment := _beyond_givens(race, phase):
        raise SetupError(f"Givens cannot describe {moment}.")
    number = [f"race {race.number}"] if race.ties else []
    tokens = [f"{token} at {block}" for block, token in race.tokens().items()] or ["empty board"]
    if isinstance(phase, Placing):
        return ("awaiting placement", *number, *tokens)
    turn = [f"turn {phase.team}"] if phase.team else []
    pieces = [fact for piece in PIECES for fact in _piece_facts(race, piece)]
    return (*number, *turn, *pieces, *tokens)


def _piece_facts(race: Race, piece: Piece) -> Iterator[str]:
    yield from _whereabouts(race, piece)
    yield from (mark_fact(piece, mark, count) for mark, count in race.marks(piece).items())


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


def _beyond_givens(race: Race, phase: AnyPhase) -> str | None:
    """If givens cannot recreate this moment, the words for it, such as "the middle of a turn"."""
    mid_turn = "the middle of a turn"
    match phase:
        case Placing():
            begun = any(race.unplaced(team) != whole_stock(race.rules) for team in TEAMS)
            return "the middle of the placing" if begun else None
        case ReleaseFlip(team, piece):
            return mid_turn if piece != flips_due(race, team)[0] else None
        case Rolling(team):
            return mid_turn if flips_due(race, team) else None
        case LaneRoll() | Asking():
            return mid_turn
        case TreeFlip():
            return None
        case TreeRoll():
            return mid_turn if race.rules.tree_chip is TreeChip.EVERY_ATTEMPT else None
        case Tie():
            return None if judge_count(race) else "a race that was called at the turn limit"
        case Over():
            return "a game that is over"
        case _:
            assert_never(phase)
