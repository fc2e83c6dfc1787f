"""The state machine. For every phase: what it awaits, its odds, its prompt and what resolves it.

Placing ──> a turn: ReleaseFlip ──> Rolling ──> LaneRoll ──> the other team's turn,
   ^            or: TreeFlip ──> TreeRoll                    or Over,
   └──────────────────────── play again <─────────────────── or Tie

A turn passes through only the phases that it needs, and some of them more than once. Any event of
a turn can also stop at a question, in the phase `Asking`. That one is resolved by `asking`.
"""

from __future__ import annotations  # So that help() shows the types by their short names.

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple, assert_never

from ...core import Outcome
from .._model import phases, prompts
from .._model.board import FACES, Team, block_named
from .._model.events import CHIP_SIDES, Choose, Event, Flip, NamedRoll, Pass, Place, PlayAgain, Roll
from .._model.phases import AnyPhase, Phase
from .._model.race import Race
from .._model.state import State, checked
from .._model.vocabulary import WRECKED
from . import ending, placing, turn
from .draft import Draft
from .movement import distances, usual_distances


class Awaited(NamedTuple):
    """The kinds of `events` that a phase takes, the `rule` that says so, and `advice` to a player.

    `examples` are the events that the advice quotes. Where dice or the chip decide, `chance` lists
    the equally likely events. `dice` is the number of dice in a roll.
    """

    events: tuple[type[Event], ...]
    rule: str
    advice: str
    examples: tuple[Event, ...]
    chance: tuple[Event, ...] = ()
    dice: int = 0


def _chip(rule: str) -> Awaited:
    return Awaited((Flip,), rule, "Say 'flipped yes' or 'flipped no'.", CHIP_SIDES, CHIP_SIDES)


def _dice(rule: str, example: Roll, *others: type[Event]) -> Awaited:
    rolls = tuple(map(Roll, product(FACES, repeat=len(example.dice))))
    advice = f"Say, for example, '{example}'."
    return Awaited((Roll, NamedRoll, *others), rule, advice, (example,), rolls, len(example.dice))


_PLACING = Place("toll", "c17")

AWAITED: dict[type[AnyPhase], Awaited] = {
    phases.Placing: Awaited((Place,), "BI3", f"Say, for example, '{_PLACING}'.", (_PLACING,)),
    phases.ReleaseFlip: _chip("BI8"),
    phases.Rolling: _dice("BI4", Roll((3, 5, 1)), Pass),
    phases.LaneRoll: _dice("BI13", Roll(4)),
    phases.TreeFlip: _chip("BI17"),
    phases.TreeRoll: _dice("BI17", Roll(4)),
    phases.Tie: Awaited((PlayAgain,), "BI16", "That clears the board.", (PlayAgain(),)),
    phases.Over: Awaited((), rule="", advice="", examples=()),
}


def awaited(phase: AnyPhase) -> Awaited:
    return _answer_to(phase) if type(phase) is phases.Asking else AWAITED[type(phase)]


def _answer_to(phase: phases.Asking) -> Awaited:
    rule, answer = phase.question.rule, phase.question.answers[0]
    if isinstance(answer, Choose):
        return Awaited((Choose,), rule, f"Say, for example, '{answer}'.", (answer,))
    return _dice(rule, Roll(4)) if isinstance(answer, Roll) else _chip(rule)


def resolve(race: Draft, phase: Phase, event: Event) -> Phase:
    """Hand a legal event to the rule that awaits it, and return the next phase."""
    match phase, event:
        case phases.Rolling(), Roll():
            return turn.roll(race, phase.team, event.dice)
        case phases.Placing(), Place():
            team = event.team or phase.team
            return placing.place(race, team, event.token, block_named(event.block))
        case phases.Rolling(), Pass():
            return turn.pass_turn(race, phase.team)
        case phases.ReleaseFlip(), Flip():
            return turn.flip_for_release(race, phase, event.yes)
        case phases.LaneRoll(), Roll():
            return turn.roll_for_lane(race, phase, *event.dice)
        case phases.TreeFlip(team), Flip():
            return ending.flip_for_tree(race, team, event.yes) or turn.end_turn(race, team)
        case phases.TreeRoll(team), Roll():
            return ending.roll_for_tree(race, team, *event.dice) or turn.end_turn(race, team)
        case phases.Tie(), PlayAgain():
            return placing.play_again(race)
        case _:
            raise NotImplementedError  # `AWAITED` has a pair that needs a case here.


def prompt(race: Race, phase: AnyPhase) -> prompts.Prompt | None:
    match phase:
        case phases.Placing(team):
            tokens, lanes = race.unplaced(team), placing.usable_lanes(race, team)
            placer = race.names(team)[0]  # BI1
            return prompts.PlacementPrompt(
                team, placer, tuple(dict.fromkeys(tokens)), len(tokens), lanes
            )
        case phases.ReleaseFlip(team, piece):
            token = race.token_named(race.condition(piece))
            ends = token.holds_team(race)
            return prompts.ChipPrompt(team, race.roller(team), piece, token.name, no_ends_turn=ends)
        case phases.Rolling(team):
            drives, may_pass = tuple(_drives(race, team)), turn.may_pass(race, team)
            return prompts.RollPrompt(team, race.roller(team), drives, may_pass)
        case phases.LaneRoll(team, piece):
            return prompts.LaneRollPrompt(team, race.roller(team), piece, race.lane(piece))
        case phases.TreeFlip(team):
            piece = ending.next_on_tree(race, team)
            return prompts.ChipPrompt(team, race.roller(team), piece, "tree")
        case phases.TreeRoll(team):
            return prompts.TreeRollPrompt(team, race.roller(team), ending.next_on_tree(race, team))
        case phases.Asking():
            return _question_prompt(race, phase)
        case phases.Tie():
            return prompts.PlayAgainPrompt()
        case phases.Over():
            return None
        case _:
            assert_never(phase)


def player_asked(race: Race, phase: AnyPhase) -> str:
    """BI1: the roller. For a question in the other team's turn, the player who rolls next."""
    assert phase.team
    is_out_of_turn = isinstance(phase, phases.Asking) and phase.team is not phase.before._phase.team
    return race.next_roller(phase.team) if is_out_of_turn else race.roller(phase.team)


def _question_prompt(race: Race, phase: phases.Asking) -> prompts.Prompt:
    team, player, question = phase.team, player_asked(race, phase), phase.question
    if options := phase.options:
        return prompts.ChoicePrompt(team, player, question.rule, question.text, options)
    kind = prompts.HouseFlipPrompt if question.answers == CHIP_SIDES else prompts.HouseRollPrompt
    return kind(team, player, question.rule, question.piece)


def _drives(race: Race, team: Team) -> Iterator[prompts.Drive]:
    for die, piece in enumerate(turn.dice_order(race, team)):
        if race.condition(piece) != WRECKED:
            rows = distances(race, piece)
            changed = bool(race.hooks.distance) and rows != usual_distances(race, piece)
            yield prompts.Drive(die, piece, race.condition(piece), rows, by_house=changed)


def outcome(state: State) -> Outcome[Team] | None:
    """Who won and why, or ``None`` while the game goes on, as it does after a tie.

    >>> from tabletop_rules import black_ice
    >>> wrecks = ["red small wrecked", "red medium wrecked", "red large wrecked"]
    >>> print(black_ice.outcome(black_ice.new_game(given=wrecks)))
    Winner: yellow, with more pieces left.
    """
    phase = checked(state)._phase
    return phase.outcome if isinstance(phase, phases.Over) else None
