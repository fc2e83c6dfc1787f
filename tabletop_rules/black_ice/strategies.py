"""Hypothesis strategies for Black Ice. They need the ``testing`` extra."""

from math import ceil
from typing import Any

from ..records import Record
from ..testing import strategies as generic
from ..testing._hypothesis import option_strategies, or_just, st
from ._api import GAME, new_game, outcome, why_not
from ._model.board import FACES, OWN_LANES
from ._model.effects import Effect
from ._model.events import Event, Pass, Roll
from ._model.options import Rules
from ._model.phases import Rolling
from ._model.state import State
from ._model.token_options import USUAL_STOCK
from ._staged_positions import positions

__all__ = ["events", "records", "rules", "states"]

_TABLE = st.tuples(*[st.integers(-3, 8)] * len(FACES))
_DISTANCES = st.dictionaries(st.sampled_from(["oil", "toll", "ice"]), _TABLE, max_size=2)
_OPTIONS: dict[str, st.SearchStrategy[Any]] = option_strategies(Rules) | {"distances": _DISTANCES}
_ROLLS = st.builds(Roll, st.tuples(*[st.sampled_from(FACES)] * 3))


def rules(**fixed: Any) -> st.SearchStrategy[Rules]:
    """Any options, except those given here as values or strategies. Stocks are mostly small."""
    return _rules({name: or_just(value) for name, value in fixed.items()})


@st.composite
def _rules(draw: st.DrawFn, fixed: dict[str, st.SearchStrategy[Any]]) -> Rules:
    options = {name: draw(values) for name, values in (_OPTIONS | fixed).items()}
    if "track_length" not in fixed:
        shortest = ceil(sum(options.get("stock", {}).values()) / len(OWN_LANES))
        options["track_length"] = max(options["track_length"], shortest)
    room = len(OWN_LANES) * options["track_length"]
    if "stock" not in options and (room < sum(USUAL_STOCK.values()) or draw(st.integers(0, 3))):
        names = st.sampled_from(list({**USUAL_STOCK, **options["distances"]}))
        tokens = draw(st.lists(names, max_size=min(room, 6)))
        options["stock"] = {token: tokens.count(token) for token in tokens}
    return Rules(**options)


def events(state: State) -> st.SearchStrategy[Event]:
    """One of the legal events."""
    if not isinstance(state._phase, Rolling):
        return generic.events(GAME, state)
    return _ROLLS if why_not(state, Pass()) else _ROLLS | st.just(Pass())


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
