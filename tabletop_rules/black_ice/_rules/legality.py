"""The one legality check. Refusals are tried in the order of `REFUSAL_CODES`."""

from collections.abc import Iterable, Sequence
from typing import assert_never, get_args

from ...core import Outcome, Refusal
from ...core._messages import listed, quote, quoted_value, refuse, wrong_type
from .._model.board import FACES, PIECES, PIECES_OF, SIZES, TEAMS, Team
from .._model.effects import REASONS
from .._model.events import Choose, Event, Flip, NamedRoll, Pass, Place, PlayAgain, Roll
from .._model.phases import AnyPhase, Over, Rolling
from .._model.race import Race
from .machine import AWAITED, awaited, prompt
from .placing import may_place, may_use_lane, usable_lanes
from .turn import in_dice_order, may_pass, needing_dice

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
    "not-an-option",
)
_FACES = frozenset(FACES)
_PIECE_NAMES = (*PIECES, *SIZES)
_EVENTS = (*get_args(Event), NamedRoll)


def why_not(race: Race, phase: AnyPhase, event: Event) -> Refusal | None:
    wanted = AWAITED.get(type(phase)) or awaited(phase)  # Nearly every step can spare the call.
    if type(event) not in wanted.events:
        return _not_awaited(race, phase, event)
    match event:
        case Roll():
            return _bad_roll(race, phase, event, wanted.dice)
        case Place():
            return _bad_placing(race, phase, event)
        case Flip():
            return _out_of_turn(race, phase, event) or _bad_flip(race, phase, event)
        case Pass():
            return _out_of_turn(race, phase, event) or _cannot_pass(race, phase)
        case Choose():
            return _out_of_turn(race, phase, event) or _bad_choice(race, phase, event)
        case PlayAgain():
            return None
        case _:
            assert_never(event)


def game_over(outcome: Outcome[Team]) -> Refusal:
    """The refusal of any event after the end. It cites the rule that ended the game."""
    rule = REASONS[outcome.reason].rule
    return refuse("game-over", rule, f"The game is over. {outcome}", outcome=outcome)


def checked_event(event: Event) -> Event:
    if type(event) not in _EVENTS:
        raise wrong_type("a Black Ice event or its text", event)
    return event


def acting_team(phase: AnyPhase, event: Place | Roll | Flip | Pass | Choose) -> Team | None:
    """An event that names no team is by the team that is asked."""
    return phase.team if event.team is None else event.team


def _not_awaited(race: Race, phase: AnyPhase, event: Event) -> Refusal:
    checked_event(event)
    if isinstance(phase, Over):
        return game_over(phase.outcome)
    return _refuse(race, phase, "not-awaited", "That is not what the game is waiting for.")


def _out_of_turn(race: Race, phase: AnyPhase, event: Roll | Flip | Pass | Choose) -> Refusal | None:
    if acting_team(phase, event) == phase.team:
        return None
    return _wrong_turn(race, phase, event.team, "BI1")


def _bad_roll(race: Race, phase: AnyPhase, roll: Roll, wanted: int) -> Refusal | None:
    if roll.team is not None and (refusal := _out_of_turn(race, phase, roll)):
        return refusal
    if type(roll) is NamedRoll:
        if refusal := _bad_names(race, phase, roll, wanted):
            return refusal
    elif len(roll.dice) != wanted and (refusal := _bad_count(race, phase, roll.dice, wanted)):
        return refusal
    for die in roll.dice:
        if type(die) is not int or die not in _FACES:
            why = f"A die shows 1 to 6, not {quote(die)}."
            details = {"reason": "no-such-face", "given": quoted_value(die), "faces": FACES}
            return _refuse(race, phase, "bad-dice", why, **details)
    return None


def _bad_names(race: Race, phase: AnyPhase, roll: NamedRoll, wanted: int) -> Refusal | None:
    assert phase.team
    if isinstance(phase, Rolling):
        needed = needing_dice(race, phase.team)
    else:  # One die, which the prompt may say is for one piece.
        its_piece = getattr(prompt(race, phase), "piece", None)
        needed = [its_piece] if its_piece else []
    for piece in PIECES_OF[phase.team]:
        if roll.sizes.count(piece.size) > 1:
            why = f"{piece.capitalize()} has more than one die."
            return _refuse(race, phase, "bad-dice", why, reason="die-repeated", piece=piece)
    for piece in needed:
        if piece.size not in roll.sizes:
            why = f"{piece.capitalize()} needs a die."
            return _refuse(race, phase, "bad-dice", why, reason="die-missing", piece=piece)
    return _bad_count(race, phase, in_dice_order(race, phase, roll).dice, wanted)


def _bad_count(race: Race, phase: AnyPhase, dice: Sequence[object], wanted: int) -> Refusal | None:
    """BI4: in place of three dice, a turn takes one for each piece that can move."""
    needed = needing_dice(race, phase.team) if isinstance(phase, Rolling) else ()
    takes = f"This roll takes {'three dice' if wanted > 1 else 'one die'}"
    if 0 < len(needed) < wanted:
        takes += f", or one for {' and one for '.join(needed)}"
    if len(dice) == 1 and isinstance(dice[0], Iterable):  # Such as a set.
        why = f"{takes}, not {quote(dice[0])}: give a list or tuple."
        reason, given = "not-a-list", quoted_value(dice[0])
    elif dice and len(dice) in (wanted, len(needed)):
        return None
    else:
        why, reason, given = f"{takes}, not {len(dice)}.", "wrong-count", len(dice)
    return _refuse(race, phase, "bad-dice", why, reason=reason, given=given, wanted=wanted)


def _bad_flip(race: Race, phase: AnyPhase, flip: Flip) -> Refusal | None:
    if type(flip.yes) is not bool:
        why, given = f"A flip is True or False, not {quote(flip.yes)}.", quoted_value(flip.yes)
        return _refuse(race, phase, "bad-dice", why, reason="not-a-flip", given=given)
    return None


def _bad_choice(race: Race, phase: AnyPhase, choice: Choose) -> Refusal | None:
    option = choice.option
    if (isinstance(option, str) or type(option) is int) and option in phase.options:
        return None
    why = f"{quote(option)} is not one of the options."
    is_known = type(option) is int or race.track.find(option) or option in _PIECE_NAMES
    reason = "not-an-option" if is_known else "no-such-option"
    return _refuse(race, phase, "not-an-option", why, reason=reason, given=quoted_value(option))


def _cannot_pass(race: Race, phase: AnyPhase) -> Refusal | None:
    if phase.team and may_pass(race, phase.team):
        return None
    why = "A team may pass only if no piece can move."
    if race.hooks.on_roll:
        why = "A house rule acts on every roll, so a team may not pass."
    return _refuse(race, phase, "cannot-pass", why)


def _bad_placing(race: Race, phase: AnyPhase, event: Place) -> Refusal | None:
    team = acting_team(phase, event)
    if not isinstance(team, Team) or not may_place(race, team):
        return _wrong_turn(race, phase, team, "BI3")
    block = race.track.find(event.block)
    if block is None:
        first, last = race.track.corners
        why, given = f"There is no block {quote(event.block)}: use {race.track}.", event.block
        return refuse(
            "no-such-block", "BI2", why, given=quoted_value(given), first=first, last=last
        )
    if block in race.track.end_blocks:
        rows = race.rules.track_length
        why = f"{block} is an end block. Tokens go on rows 1 to {rows}."
        return refuse("end-block", "BI3", why, block=block, first_row=1, last_row=rows)
    if not may_use_lane(race, team, block):
        lanes = usable_lanes(race, team)
        why = f"After a tie, {team} places only in lanes {lanes[0]} to {lanes[-1]}."
        return refuse("own-lanes-only", "BI16", why, team=team, lanes=lanes)
    if token := race.token_on(block):
        why = f"{block} already has a token ({token.name}). Choose a free block."
        return refuse("block-taken", "BI3", why, block=block, token=token.name)
    if event.token not in race.unplaced(team):
        return _out_of_stock(race, team, event.token)
    return None


def _out_of_stock(race: Race, team: Team, token: object) -> Refusal:
    left = tuple(dict.fromkeys(race.unplaced(team)))
    has = listed(left, "and") or "nothing"
    if token in race.rules.tokens:
        reason = "out-of-stock"
        why = f"{team.capitalize()} has no {quote(token)} left. It still has {has}."
    else:
        reason = "no-such-token"
        why = f"There is no token {quote(token)}. {team.capitalize()} has {has}."
    given = quoted_value(token)
    return refuse("out-of-stock", "BI3", why, reason=reason, team=team, given=given, tokens=left)


def _wrong_turn(race: Race, phase: AnyPhase, team: object, rule: str) -> Refusal:
    asked = prompt(race, phase)
    if team in TEAMS:
        why = f"It is not {team}'s turn. {asked}"
        return refuse("wrong-turn", rule, why, team=team, prompt=asked)
    why, given = f"There is no team {quote(team)}. {asked}", quoted_value(team)
    return refuse("wrong-turn", rule, why, reason="no-such-team", given=given, prompt=asked)


def _refuse(race: Race, phase: AnyPhase, code: str, why: str, **details: object) -> Refusal:
    """A refusal that goes on to say what is awaited, and how to give it."""
    wanted, asked = awaited(phase), prompt(race, phase)
    message, examples = f"{why} {asked} {wanted.advice}", tuple(map(str, wanted.examples))
    return refuse(code, wanted.rule, message, **details, prompt=asked, examples=examples)
