"""The one legality check. Refusals are tried in the order of `REFUSAL_CODES`."""

from collections.abc import Iterable
from typing import assert_never, get_args

from ...core import Outcome, Refusal
from ...core._errors import wrong_type
from ...core._sentences import listed, quote
from .._model.board import FACES, TEAMS, Team
from .._model.effects import REASONS
from .._model.events import Event, Flip, Pass, Place, PlayAgain, Roll
from .._model.phases import Over, Phase
from .._model.race import Race
from .machine import AWAITED, prompt
from .placing import may_place, may_use_lane, usable_lanes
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
_FACES = frozenset(FACES)


def why_not(race: Race, phase: Phase, event: Event) -> Refusal | None:
    awaited = AWAITED[type(phase)]
    if type(event) not in awaited.events:
        return _not_awaited(race, phase, event)
    match event:
        case Roll():
            return _bad_roll(race, phase, event, awaited.dice)
        case Place():
            return _bad_placing(race, phase, event)
        case Flip():
            return _out_of_turn(race, phase, event) or _bad_flip(race, phase, event)
        case Pass():
            return _out_of_turn(race, phase, event) or _cannot_pass(race, phase)
        case PlayAgain():
            return None
        case _:
            assert_never(event)


def game_over(outcome: Outcome[Team]) -> Refusal:
    """The refusal of any event after the end. It cites the rule that ended the game."""
    return Refusal("game-over", REASONS[outcome.reason].rule, f"The game is over. {outcome}")


def _not_awaited(race: Race, phase: Phase, event: object) -> Refusal:
    if type(event) not in get_args(Event):
        raise wrong_type("a Black Ice event or its text", event)
    if isinstance(phase, Over):
        return game_over(phase.outcome)
    return _refuse(race, phase, "not-awaited", "That is not what the game is waiting for.")


def _out_of_turn(race: Race, phase: Phase, event: Roll | Flip | Pass) -> Refusal | None:
    if event.team is None or event.team == phase.team:
        return None
    return _wrong_turn(race, phase, event.team, "BI1")


def _bad_roll(race: Race, phase: Phase, roll: Roll, wanted: int) -> Refusal | None:
    if roll.team is not None and (refusal := _out_of_turn(race, phase, roll)):
        return refusal
    if len(roll.dice) != wanted:
        takes = "three dice" if wanted > 1 else "one die"
        lone = len(roll.dice) == 1 and isinstance(roll.dice[0], Iterable)  # Such as a set.
        given = f"{quote(roll.dice[0])}: give a list or tuple" if lone else len(roll.dice)
        return _refuse(race, phase, "bad-dice", f"This roll takes {takes}, not {given}.")
    for die in roll.dice:
        if type(die) is not int or die not in _FACES:
            return _refuse(race, phase, "bad-dice", f"A die shows 1 to 6, not {quote(die)}.")
    return None


def _bad_flip(race: Race, phase: Phase, flip: Flip) -> Refusal | None:
    if type(flip.yes) is not bool:
        return _refuse(race, phase, "bad-dice", f"A flip is True or False, not {quote(flip.yes)}.")
    return None


def _cannot_pass(race: Race, phase: Phase) -> Refusal | None:
    if phase.team and may_pass(race, phase.team):
        return None
    return _refuse(race, phase, "cannot-pass", "A team may pass only if no piece can move.")


def _bad_placing(race: Race, phase: Phase, event: Place) -> Refusal | None:
    team = phase.team if event.team is None else event.team
    if not isinstance(team, Team) or not may_place(race, team):
        return _wrong_turn(race, phase, team, "BI3")
    block = race.track.find(event.block)
    if block is None:
        why = f"There is no block {quote(event.block)}: use {race.track}."
        return Refusal("no-such-block", "BI2", why)
    if block in race.track.end_blocks:
        why = f"{block} is an end block. Tokens go on rows 1 to {race.rules.track_length}."
        return Refusal("end-block", "BI3", why)
    if not may_use_lane(race, team, block):
        first, *_, last = usable_lanes(race, team)
        why = f"After a tie, {team} places only in lanes {first} to {last}."
        return Refusal("own-lanes-only", "BI16", why)
    if token := race.token_on(block):
        why = f"{block} already has a token ({token.name}). Choose a free block."
        return Refusal("block-taken", "BI3", why)
    if event.token not in race.unplaced(team):
        left = listed(dict.fromkeys(race.unplaced(team)), "and") or "nothing"
        why = f"{team.capitalize()} has no {quote(event.token)} left. It still has {left}."
        return Refusal("out-of-stock", "BI3", why)
    return None


def _wrong_turn(race: Race, phase: Phase, team: object, rule: str) -> Refusal:
    why = f"It is not {team}'s turn." if team in TEAMS else f"There is no team {quote(team)}."
    return Refusal("wrong-turn", rule, f"{why} {prompt(race, phase)}")


def _refuse(race: Race, phase: Phase, code: str, why: str) -> Refusal:
    awaited = AWAITED[type(phase)]
    return Refusal(code, awaited.rule, f"{why} {prompt(race, phase)} {awaited.advice}")
