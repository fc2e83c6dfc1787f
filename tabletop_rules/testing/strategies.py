"""Hypothesis strategies for any `Game`. They generate by legal play, so nothing is filtered."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ..core import Game
from ..core._game import EffectT, EventT, StateT
from ..core._setup import check_game, default_start
from ..records import Record
from ._hypothesis import T, note, or_just, st
from ._story import story

__all__ = ["events", "records", "states"]

# About how many events a record has. Short ones end in the positions that a start was set up to
# reach, and long ones play whole games.
_LENGTHS = (4, 8, 16, 200)


def events(game: Game[Any, StateT, EventT, Any], state: StateT) -> st.SearchStrategy[EventT]:
    """One of the legal events; nothing once the game is over."""
    legal = check_game(game).legal_events(state)
    return st.integers(0, len(legal) - 1).map(legal.__getitem__) if legal else st.nothing()


def records(
    game: Game[Any, StateT, EventT, EffectT],
    starts: StateT | st.SearchStrategy[StateT] | None = None,
    *,
    max_events: int = 200,
    events: Callable[[StateT], st.SearchStrategy[EventT]] | None = None,
) -> st.SearchStrategy[Record[StateT, EventT, EffectT]]:
    """Play from `starts`, or a new game. A failing test prints its record as a scenario."""
    return _noted(_play(game, starts, max_events, events), lambda record: record)


def states(
    game: Game[Any, StateT, EventT, Any],
    starts: StateT | st.SearchStrategy[StateT] | None = None,
    *,
    max_events: int = 200,
    events: Callable[[StateT], st.SearchStrategy[EventT]] | None = None,
) -> st.SearchStrategy[StateT]:
    """States from such records. Each kind of prompt in a record is as likely, however brief."""
    moments = _play(game, starts, max_events, events).flatmap(_moments)
    return _noted(moments, lambda record: record.state)


def _moments(
    record: Record[StateT, EventT, EffectT],
) -> st.SearchStrategy[Record[StateT, EventT, EffectT]]:
    prompt = record.game.prompt
    latest: dict[object, Record[StateT, EventT, EffectT]] = {}
    for earlier in record._backward():
        latest.setdefault(getattr(prompt and prompt(earlier.state), "kind", None), earlier)
    return st.sampled_from(list(latest.values()))


@st.composite
def _noted(
    draw: st.DrawFn,
    records: st.SearchStrategy[Record[StateT, EventT, EffectT]],
    part: Callable[[Record[StateT, EventT, EffectT]], T],
) -> T:
    # With `map`, Hypothesis would show this function's name in place of the value.
    record = draw(records)
    note(_Story(record))
    return part(record)


class _Story:
    """Written only if Hypothesis comes to print it."""

    def __init__(self, record: Record[Any, Any, Any]) -> None:
        self._record = record

    def __repr__(self) -> str:
        return story(self._record)


@st.composite
def _play(
    draw: st.DrawFn,
    game: Game[Any, StateT, EventT, EffectT],
    starts: StateT | st.SearchStrategy[StateT] | None,
    max_events: int,
    choices: Callable[[StateT], st.SearchStrategy[EventT]] | None,
) -> Record[StateT, EventT, EffectT]:
    # Whether to go on is drawn with each event, so that shrinking can drop any one of them.
    go_on = st.sampled_from([False, *[True] * draw(st.sampled_from(_LENGTHS))])
    start = default_start(game) if starts is None else draw(or_just(starts))
    record, choices = Record(game, start), choices or partial(events, game)
    while len(record) < max_events and game.outcome(record.state) is None and draw(go_on):
        record = record.append(draw(choices(record.state)))
    return record
