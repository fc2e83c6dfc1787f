"""Legal events, with a leaning toward those at which much happens."""

from collections.abc import Iterator
from random import Random

from ...core import TabletopError
from ...testing._tape import Tape
from .._api import apply, legal_events, outcome, random_event, step
from .._model.board import TEAMS
from .._model.events import Event, Pass
from .._model.phases import LaneRoll, Over, Placing, Tie, TreeRoll
from .._model.state import State

PLAY_SIZE = 4
_STAGED_TURNS = 6  # By then, the pieces have passed the tokens that were put in their way.
_STRIDE = 89  # A prime, so stepping by it through a list of events comes to each one once.


def read_play(tape: Tape, state: State) -> Iterator[Event]:
    """One event; or during the placing, a run of them."""
    legal = legal_events(state)
    at = tape.pick(range(len(legal)))
    if isinstance(state._phase, Placing):
        yield from _run(tape, state, legal[at], Random(at))
    elif legal[-1] == Pass() and tape.pick([False, True]):
        yield Pass()
    elif state.turn <= _STAGED_TURNS and (tries := tape.pick([0, 0, 4, 8, 12, 16, 16])):
        rivals = (legal[(at + _STRIDE * n) % len(legal)] for n in range(min(tries, len(legal))))
        yield max(rivals, key=lambda event: _liveliness(state, event))
    else:
        yield legal[at]


def _run(tape: Tape, state: State, event: Event, rng: Random) -> Iterator[Event]:
    """Random play from this event: part of the placing, all of it, or on into the race."""
    left = sum(sum(state.stock_left(team).values()) for team in TEAMS)
    more = tape.pick([*range(left), *[left - 1] * (left // 2), *range(left, left + 90)])
    yield event
    for _ in range(more):
        if outcome(state := apply(state, event)):
            return
        yield (event := random_event(state, rng))


def _liveliness(state: State, event: Event) -> float:
    """How many different things the event does. Coming to a rare phase counts as three more."""
    try:
        after, _, effects = step(state, event)
    except TabletopError:  # A house rule's fault, which will be raised when the event is played.
        return float("inf")
    phase = after._phase
    is_rare = isinstance(phase, LaneRoll | TreeRoll | Tie | Over) and phase != state._phase
    return len({(effect.kind, effect.rule) for effect in effects}) + 3 * is_rare
