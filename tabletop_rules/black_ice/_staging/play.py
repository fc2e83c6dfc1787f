"""Reading legal events from a tape, with a bias toward events that have many effects."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from ...core import TabletopError
from ...testing._tape import Tape
from .._api import apply, legal_events, outcome, random_event, random_placements, step
from .._model.board import TEAMS
from .._model.effects import Crashed
from .._model.events import Event, Pass
from .._model.phases import Asking, LaneRoll, Over, Placing, Tie, TreeRoll
from .._model.state import State

PLAY_SIZE = 4
_STAGED_TURNS = 6  # By then, the pieces have passed the tokens that were put in their way.
_STRIDE = 89  # A prime, so stepping by it through a list of events comes to each one once.


def read_play(tape: Tape, state: State) -> Iterator[Event]:
    """One event; or during the placing, a run of them."""
    random_run, liveliest = _AFRESH if state.rules._house.rules else _CACHED
    legal = legal_events(state)
    at = tape.pick(range(len(legal)))
    if isinstance(state._phase, Placing):
        left = sum(sum(state.stock_left(team).values()) for team in TEAMS)
        # The run covers part of the placing, or all of it, or goes on into the race.
        more = tape.pick([*range(left), *[left - 1] * (left // 2), *range(left, left + 90)])
        yield legal[at]
        yield from random_run(apply(state, legal[at]), more, seed=at)
    elif legal[-1] == Pass() and tape.pick([False, True]):
        yield Pass()
    elif state.turn <= _STAGED_TURNS and (tries := tape.pick([0, 0, 4, 8, 16, 24, 24])):
        yield liveliest(state, at, tries)
    else:
        yield legal[at]


def _random_run(state: State, count: int, seed: int) -> tuple[Event, ...]:
    rng = Random(seed)
    eager = rng.choice([None, None, *TEAMS])  # BI3: a team can place without waiting its turn.
    events: list[Event] = [*random_placements(state, rng, eager)[:count]] if eager else []
    state = apply(state, *events)
    while len(events) < count and not outcome(state):
        events.append(random_event(state, rng))
        state = apply(state, events[-1])
    return tuple(events)


def _liveliest(state: State, at: int, tries: int) -> Event:
    legal = legal_events(state)
    rivals = (legal[(at + _STRIDE * n) % len(legal)] for n in range(min(tries, len(legal))))
    return max(rivals, key=lambda event: _liveliness(state, event))


def _liveliness(state: State, event: Event) -> float:
    """How many different things the event does, with more for a crash or for a rare phase."""
    try:
        after, _, effects = step(state, event)
    except TabletopError:  # A house rule's fault, which will be raised when the event is played.
        return float("inf")
    is_rare = isinstance(after._phase, LaneRoll | TreeRoll | Asking | Tie | Over)
    crashes = sum(isinstance(effect, Crashed) for effect in effects)
    return len({(effect.kind, effect.rule) for effect in effects}) + crashes + 3 * is_rare


# While Hypothesis shrinks a failure, most tapes repeat recent play. But a house rule can be edited
# between two tests, so a variant's play is never cached.
_AFRESH = _random_run, _liveliest
_CACHED = lru_cache(maxsize=8)(_random_run), lru_cache(maxsize=64)(_liveliest)
