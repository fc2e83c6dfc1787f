"""Handing a legal event to the rule that was waiting for it."""

from typing import Any

from ..core import Step
from ._draft import Draft, fresh_draft
from ._effects import BoardCleared, Effect
from ._ending import flip_for_tree, roll_for_tree
from ._events import Event, Pass
from ._phases import LaneRoll, Phase, Placing, Rolling, TreeFlip, TreeRoll, TrollFlip
from ._placing import begin_placing, place
from ._state import Match, State
from ._turn import end_turn, flip_for_troll, roll, roll_for_lane

_ANY_DICE = (1, 1, 1)  # A pass is legal only where every roll would come to the same.


def play(state: State, event: Event) -> Step[State, Event, Effect]:
    race, phase = Draft(state), state._phase
    awaited: Any = event  # The legality check has matched its type to the phase.
    after: Phase
    if type(phase) is Rolling:
        after = roll(race, phase.side, _ANY_DICE if type(event) is Pass else awaited.dice)
    elif type(phase) is Placing:
        after = place(race, phase, awaited)
    elif type(phase) is TrollFlip:
        after = flip_for_troll(race, phase, awaited.yes)
    elif type(phase) is LaneRoll:
        after = roll_for_lane(race, phase, awaited.dice[0])
    elif type(phase) is TreeFlip:
        after = flip_for_tree(race, phase.side, awaited.yes) or end_turn(race, phase.side)
    elif type(phase) is TreeRoll:
        after = roll_for_tree(race, phase.side, awaited.dice[0]) or end_turn(race, phase.side)
    else:
        race = fresh_draft(Match(race.rules, race.match.players, race.match.race + 1))
        race.effects.append(BoardCleared(race.match.race))
        after = begin_placing(race)
    # This is all that `Step(...)` does, less one call.
    return tuple.__new__(Step, (race.freeze(after), event, tuple(race.effects)))
