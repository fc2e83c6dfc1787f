"""The one legality check. Refusals are tried in the order of `REFUSAL_CODES`."""

from typing import Any, get_args

from ..core import Refusal
from ..core._errors import wrong_type
from ..core._sentences import listed, quote
from ._board import TEAMS, WIDTH
from ._effects import REASONS
from ._events import Event, Flip, Pass, Place, PlayAgain, Roll
from ._phases import LaneRoll, Over, Placing, Rolling, Tie, TreeFlip, TreeRoll, TrollFlip
from ._placing import may_place, may_use_lane, placer
from ._prompts import may_pass, prompt_of
from ._state import State, outcome_of

REFUSAL_CODES = (
    "game-over",
    "not-awaited",
    "wrong-turn",
    "cannot-pass",
    "bad-dice",
    "no-such-block",
    "end-block",
    "own-lanes-only",
    "block-taken",
    "out-of-stock",
)

_EVENTS = get_args(Event)
_FLIP = "Say 'flipped yes' or 'flipped no'."
_ONE_DIE = "Say, for example, 'rolled 4'."
_PLACE = (
    "Say, for example, 'placed toll at c17'. To skip the placing, play random_placements(state, "
    "rng), or start from new_game(given='empty board'), which a script writes 'given empty board'."
)

# For each phase: the events that it takes, its rule, and how to go on.
_AWAITED: dict[type, tuple[tuple[type, ...], str, str]] = {
    Placing: ((Place,), "BI3", _PLACE),
    TrollFlip: ((Flip,), "BI8", _FLIP),
    Rolling: ((Roll, Pass), "BI4", "Say, for example, 'rolled 3,5,1'."),
    LaneRoll: ((Roll,), "BI13", _ONE_DIE),
    TreeFlip: ((Flip,), "BI17", _FLIP),
    TreeRoll: ((Roll,), "BI17", _ONE_DIE),
    Tie: ((PlayAgain,), "BI16", "That clears the board."),
    Over: ((), "", ""),
}


def refusal(state: State, event: Event) -> Refusal | None:
    phase: Any = state._phase  # The table matches its type to the event's.
    if type(event) not in _AWAITED[type(phase)][0]:
        return _not_awaited(state, event)
    if type(event) is Place:
        return _refuse_placing(state, phase, event)
    if type(event) is PlayAgain:
        return None
    taken: Any = event
    if taken.team is not None and taken.team != TEAMS[phase.side]:
        return _wrong_turn(state, taken.team, "BI1")
    if type(event) is Roll:
        return _refuse_dice(state, event.dice, 3 if type(phase) is Rolling else 1)
    if type(event) is Pass:
        why = "A team may pass only if no piece can move."
        return None if may_pass(state, phase.side) else _refuse(state, "cannot-pass", why)
    if type(taken.yes) is not bool:
        return _refuse(state, "bad-dice", f"A flip is True or False, not {quote(taken.yes)}.")
    return None


def game_over(state: State) -> Refusal:
    outcome = outcome_of(state)
    assert outcome is not None
    return Refusal("game-over", REASONS[outcome.reason][0], f"The game is over. {outcome}")


def _not_awaited(state: State, event: object) -> Refusal:
    if type(event) not in _EVENTS:
        raise wrong_type("a Black Ice event or its text", event)
    if outcome_of(state):
        return game_over(state)
    return _refuse(state, "not-awaited", "That is not what the game is waiting for.")


def _refuse_dice(state: State, dice: tuple[int, ...], wanted: int) -> Refusal | None:
    if len(dice) != wanted:
        takes = "three dice" if wanted > 1 else "one die"
        return _refuse(state, "bad-dice", f"This roll takes {takes}, not {len(dice)}.")
    for die in dice:
        if type(die) is not int or not 1 <= die <= 6:
            return _refuse(state, "bad-dice", f"A die shows 1 to 6, not {quote(die)}.")
    return None


def _refuse_placing(state: State, phase: Placing, event: Place) -> Refusal | None:
    rules, token, block = state._match.rules, event.token, event.block
    side, track = placer(phase, event), rules._track
    if side != phase.side and (event.team not in TEAMS or not may_place(rules, phase, side)):
        return _wrong_turn(state, event.team, "BI3")
    cell = track.find(block)
    if cell is None:
        return Refusal("no-such-block", "BI2", f"There is no block {quote(block)}: use {track}.")
    if not WIDTH <= cell < WIDTH * track.last_row:
        why = f"{block} is an end block. Tokens go on rows 1 to {rules.track_length}."
        return Refusal("end-block", "BI3", why)
    if not may_use_lane(state._match.race, side, cell):
        why = f"After a tie, {TEAMS[side]} places only in lanes {('a to c', 'd to f')[side]}."
        return Refusal("own-lanes-only", "BI16", why)
    if state._board[cell]:
        why = f"{block} already has a token ({state.token_at(block)}). Choose a free block."
        return Refusal("block-taken", "BI3", why)
    if token not in rules._tokens or rules._tokens.index(token) not in phase.left[side]:
        left = listed(state.stock_left(TEAMS[side]), "and") or "nothing"
        why = f"{TEAMS[side].capitalize()} has no {quote(token)} left. It still has {left}."
        return Refusal("out-of-stock", "BI3", why)
    return None


def _wrong_turn(state: State, team: object, rule: str) -> Refusal:
    why = f"It is not {team}'s turn." if team in TEAMS else f"There is no team {quote(team)}."
    return Refusal("wrong-turn", rule, f"{why} {prompt_of(state)}")


def _refuse(state: State, code: str, why: str) -> Refusal:
    _, rule, advice = _AWAITED[type(state._phase)]
    return Refusal(code, rule, f"{why} {prompt_of(state)} {advice}")
