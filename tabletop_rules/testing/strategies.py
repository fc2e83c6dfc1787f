"""Hypothesis strategies for any `Game`. They generate by legal play."""

from collections.abc import Callable
from typing import Any

from .._tools import default_start
from ..core._game import EffectT, EventT, Game, StateT, Step, check_game
from ..records import Record
from ._every_step import Decorator, on_every_step
from ._games import Games
from ._tape import Tape, mapped, st

__all__ = ["events", "every_step", "records", "states", "steps"]


def events(game: Game[Any, StateT, EventT, Any], state: StateT) -> st.SearchStrategy[EventT]:
    """One of the legal events; nothing once the game is over."""
    legal = check_game(game).legal_events(state)
    return mapped(st.integers(0, len(legal) - 1), legal.__getitem__) if legal else st.nothing()


def every_step(
    game: Game[Any, StateT, EventT, Any],
    starts: StateT | st.SearchStrategy[StateT] | None = None,
    *,
    max_events: int = 200,
    events: Callable[[StateT], st.SearchStrategy[EventT]] | None = None,
) -> Decorator:
    """Decorate a test of `(before, step)`, to try it on every step of 750 `records`.

    The arguments are those of `records`. The test must assert, and return nothing.
    """
    return on_every_step(_games(game, starts, max_events, events))


def steps(
    game: Game[Any, StateT, EventT, EffectT],
    starts: StateT | st.SearchStrategy[StateT] | None = None,
    *,
    max_events: int = 200,
    events: Callable[[StateT], st.SearchStrategy[EventT]] | None = None,
) -> st.SearchStrategy[tuple[StateT, Step[StateT, EventT, EffectT]]]:
    """Pairs `(before, step)` from `records`: a state, and what a legal event made of it."""
    return _games(game, starts, max_events, events).steps()


def records(
    game: Game[Any, StateT, EventT, EffectT],
    starts: StateT | st.SearchStrategy[StateT] | None = None,
    *,
    max_events: int = 200,
    events: Callable[[StateT], st.SearchStrategy[EventT]] | None = None,
) -> st.SearchStrategy[Record[StateT, EventT, EffectT]]:
    """Play from `starts`, or a new game. A failing test prints its record as a scenario."""
    return _games(game, starts, max_events, events).records()


def states(
    game: Game[Any, StateT, EventT, Any],
    starts: StateT | st.SearchStrategy[StateT] | None = None,
    *,
    max_events: int = 200,
    events: Callable[[StateT], st.SearchStrategy[EventT]] | None = None,
) -> st.SearchStrategy[StateT]:
    """States from such records. Each kind of prompt or effect has its share, however brief."""
    return _games(game, starts, max_events, events).states()


def _games(
    game: Game[Any, StateT, EventT, EffectT],
    starts: StateT | st.SearchStrategy[StateT] | None,
    max_events: int,
    events: Callable[[StateT], st.SearchStrategy[EventT]] | None,
) -> Games[StateT, EventT, EffectT]:
    def play(draw: st.DrawFn, tape: Tape, state: StateT) -> list[EventT]:
        # Drawn even if the play is left out, so that the draws after it keep their places.
        return [draw(events(state)) if events else tape.pick(game.legal_events(state))]

    starts = default_start(game) if starts is None else starts
    return Games(game, starts, max_events, play, play_size=3, draws=events is not None)
