"""Playing an event that may stop for a question: a die, the chip or a choice.

A rule just asks, as in `race.choose(...)`, and goes on with the answer. If there is none yet, the
call raises `Unanswered`, and the race waits where it has got to. The answer then plays the whole
event again from its start. Rules are pure, so all goes as before, and this time the call returns.
"""

import attrs

from .._model.events import Event, PlayAgain, Unanswered
from .._model.phases import AnyPhase, Asking
from .._model.state import State
from .draft import Draft
from .machine import resolve
from .referee import impure


def play(race: Draft, state: State, event: Event) -> AnyPhase:
    """Play a legal event on a draft of the state, and return the next phase."""
    phase = state._phase
    if type(phase) is Asking:
        return _play_again(race, phase, (*phase.answers, _unnamed(event)))
    try:
        return resolve(race, phase, event)
    except Unanswered as stop:
        before, effects = state._recounted(lambda *_: 0), tuple(race.effects)
        return Asking(before, _unnamed(event), (), stop.question, effects)


def _play_again(race: Draft, waiting: Asking, answers: tuple[Event, ...]) -> AnyPhase:
    race.rewind(waiting.before, answers)
    assert not isinstance(waiting.before._phase, Asking)
    try:
        phase: AnyPhase = resolve(race, waiting.before._phase, waiting.event)
    except Unanswered as stop:
        effects = tuple(race.effects)
        phase = attrs.evolve(waiting, answers=answers, question=stop.question, reported=effects)
    old = len(waiting.reported)
    if race._answers or tuple(race.effects[:old]) != waiting.reported:
        raise impure(waiting.question)
    del race.effects[:old]  # Each effect is reported once.
    return phase


def _unnamed(event: Event) -> Event:
    """``red rolled 4`` and ``rolled 4`` must lead to the same state."""
    assert not isinstance(event, PlayAgain)
    return attrs.evolve(event, team=None)


def state_before(state: State, waiting: Asking) -> State:
    """The state in which the waiting event was played."""
    race = Draft(state)
    race.rewind(waiting.before)
    return race.freeze(waiting.before._phase)
