"""The one legality check. Refusals are tried in the order of `REFUSAL_CODES`."""

from typing import assert_never, get_args

from ...core import Refusal
from ...core._errors import wrong_type
from ...core._sentences import listed, quote
from .._model.board import FACES, TEAMS, Team, own_letters
from .._model.effects import REASONS
from .._model.events import Event, Flip, Pass, Place, PlayAgain, Roll
from .._model.state import State, race_of
from .machine import AWAITED, outcome, prompt
from .placing import allowed_lanes, may_place
from .turn import may_pass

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


def why_not(state: State, event: Event) -> Refusal | None:
    awaited = AWAITED[type(state._phase)]
    if type(event) not in awaited.events:
        return _not_awaited(state, event)
    match event:
        case Roll():
            return _out_of_turn(state, event.team) or _bad_dice(state, event.dice, awaited.dice)
        case Place():
            return _bad_placing(state, event)
        case Flip():
            return _out_of_turn(state, event.team) or _bad_flip(state, event.yes)
        case Pass():
            return _out_of_turn(state, event.team) or _cannot_pass(state)
        case PlayAgain():
            return None
        case _:
            assert_never(event)


def game_over(state: State) -> Refusal:
    """The refusal of any event after the end. It cites the rule that ended the game."""
    result = outcome(state)
    assert result is not None
    return Refusal("game-over", REASONS[result.reason].rule, f"The game is over. {result}")


def _not_awaited(state: State, event: object) -> Refusal:
    if type(event) not in get_args(Event):
        raise wrong_type("a Black Ice event or its text", event)
    if outcome(state):
        return game_over(state)
    return _refuse(state, "not-awaited", "That is not what the game is waiting for.")


def _out_of_turn(state: State, team: Team | None) -> Refusal | None:
    return None if team is None or team == state._phase.team else _wrong_turn(state, team, "BI1")


def _bad_dice(state: State, dice: tuple[int, ...], wanted: int) -> Refusal | None:
    if len(dice) != wanted:
        takes = "three dice" if wanted > 1 else "one die"
        return _refuse(state, "bad-dice", f"This roll takes {takes}, not {len(dice)}.")
    for die in dice:
        if type(die) is not int or die not in FACES:
            return _refuse(state, "bad-dice", f"A die shows 1 to 6, not {quote(die)}.")
    return None


def _bad_flip(state: State, yes: object) -> Refusal | None:
    if type(yes) is not bool:
        return _refuse(state, "bad-dice", f"A flip is True or False, not {quote(yes)}.")
    return None


def _cannot_pass(state: State) -> Refusal | None:
    team = state._phase.team
    if team and may_pass(race_of(state), team):
        return None
    return _refuse(state, "cannot-pass", "A team may pass only if no piece can move.")


def _bad_placing(state: State, event: Place) -> Refusal | None:
    race, team = race_of(state), state._phase.team if event.team is None else event.team
    if not isinstance(team, Team) or not may_place(race, team):
        return _wrong_turn(state, team, "BI3")
    block = race.track.find(event.block)
    if block is None:
        why = f"There is no block {quote(event.block)}: use {race.track}."
        return Refusal("no-such-block", "BI2", why)
    if race.track.is_end(block):
        why = f"{block} is an end block. Tokens go on rows 1 to {race.rules.track_length}."
        return Refusal("end-block", "BI3", why)
    if block.lane not in allowed_lanes(race, team):
        first, *_, last = own_letters(team)
        why = f"After a tie, {team} places only in lanes {first} to {last}."
        return Refusal("own-lanes-only", "BI16", why)
    if token := race.token_at(block):
        why = f"{block} already has a token ({token.name}). Choose a free block."
        return Refusal("block-taken", "BI3", why)
    if event.token not in race.unplaced(team):
        left = listed(state.stock_left(team), "and") or "nothing"
        why = f"{team.capitalize()} has no {quote(event.token)} left. It still has {left}."
        return Refusal("out-of-stock", "BI3", why)
    return None


def _wrong_turn(state: State, team: object, rule: str) -> Refusal:
    why = f"It is not {team}'s turn." if team in TEAMS else f"There is no team {quote(team)}."
    return Refusal("wrong-turn", rule, f"{why} {prompt(state)}")


def _refuse(state: State, code: str, why: str) -> Refusal:
    awaited = AWAITED[type(state._phase)]
    return Refusal(code, awaited.rule, f"{why} {prompt(state)} {awaited.advice}")
