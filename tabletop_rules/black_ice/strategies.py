"""Hypothesis strategies for Black Ice. They need the ``testing`` extra."""

from typing import Any

from ..records import Record
from ..testing import strategies as generic
from ..testing._hypothesis import or_just, st
from ._api import GAME, new_game, outcome
from ._board import MAX_TRACK, Team
from ._effects import Effect
from ._events import Event, Pass, Roll
from ._options import FACES, STOCK, CrashOn, DiceOrder, Rules, SmallPiece, Traffic, TreeChip
from ._phases import Rolling
from ._prompts import may_pass
from ._scenes import positions
from ._state import State

__all__ = ["events", "records", "rules", "states"]

_TABLE = st.tuples(*[st.integers(-3, 8)] * len(FACES))
_OPTIONS: dict[str, st.SearchStrategy[Any]] = {
    "first_team": st.sampled_from(Team),
    "traffic": st.sampled_from(Traffic),
    "alternate_placement": st.booleans(),
    "dice_order": st.sampled_from(DiceOrder),
    "senior_gap": st.sampled_from([8, 1, 3, MAX_TRACK]),
    "finger_lock": st.booleans(),
    "chain_tokens": st.sampled_from([True, False]),
    "crash_on": st.sampled_from(CrashOn),
    "tree_chip": st.sampled_from(TreeChip),
    "small_piece": st.sampled_from(SmallPiece),
    "turn_limit": st.sampled_from([400, None, 30, 5, 1]),
    "distances": st.dictionaries(st.sampled_from(["oil", "toll", "ice"]), _TABLE, max_size=2),
}
_ROLLS = st.builds(Roll, st.tuples(*[st.sampled_from(FACES)] * 3))


def rules(**fixed: Any) -> st.SearchStrategy[Rules]:
    """Any options, except those given here as values or strategies. Stocks are mostly small."""
    return _rules({name: or_just(value) for name, value in fixed.items()})


@st.composite
def _rules(draw: st.DrawFn, fixed: dict[str, st.SearchStrategy[Any]]) -> Rules:
    options = {name: draw(values) for name, values in (_OPTIONS | fixed).items()}
    if "track_length" not in options:
        shortest = max(1, -(-sum(options.get("stock", {}).values()) // 3))
        length = draw(st.sampled_from([42, 13, 8, 5, 2, 1, MAX_TRACK]))
        options["track_length"] = max(length, shortest)
    room = 3 * options["track_length"]
    if "stock" not in options and (room < sum(STOCK.values()) or draw(st.integers(0, 3))):
        names = st.sampled_from(list({**STOCK, **options["distances"]}))
        tokens = draw(st.lists(names, max_size=min(room, 6)))
        options["stock"] = {token: tokens.count(token) for token in tokens}
    return Rules(**options)


def events(state: State) -> st.SearchStrategy[Event]:
    """One of the legal events."""
    if not isinstance(state._phase, Rolling):
        return generic.events(GAME, state)
    return _ROLLS | st.just(Pass()) if may_pass(state, state._phase.side) else _ROLLS


def records(
    rules: Rules | st.SearchStrategy[Rules] | None = None, *, max_events: int = 200
) -> st.SearchStrategy[Record[State, Event, Effect]]:
    """Legal play from a new game or a given position. A failure prints it as a scenario."""
    return generic.records(GAME, _starts(rules), max_events=max_events, events=events)


def states(
    rules: Rules | st.SearchStrategy[Rules] | None = None, *, max_events: int = 200
) -> st.SearchStrategy[State]:
    """States from such records."""
    return generic.states(GAME, _starts(rules), max_events=max_events, events=events)


@st.composite
def _starts(draw: st.DrawFn, some: Rules | st.SearchStrategy[Rules] | None) -> State:
    chosen = draw(rules() if some is None else or_just(some))
    state = new_game(chosen, given=draw(positions(chosen)))
    return new_game(chosen, given="empty board") if outcome(state) else state
