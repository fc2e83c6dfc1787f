"""Hypothesis strategies for Black Ice. They need the ``testing`` extra.

For a variant, pass it as `game`.
"""

from __future__ import annotations  # So that help() shows the types by their short names.

from collections.abc import Iterable
from typing import Any, TypeAlias

from .._tools import default_start
from ..core import Game, Step
from ..core._messages import wrong_type
from ..records import Record
from ..testing._every_step import Decorator, on_every_step
from ..testing._games import Games, check_rules, given_starts
from ..testing._tape import Tape, drawn, mapped, short_tapes, st
from ._game import GAME
from ._model.effects import Effect
from ._model.events import Event
from ._model.hooks import House
from ._model.options import Rules
from ._model.state import State
from ._rules.machine import outcome
from ._staging import PLAY_SIZE, RULES_SIZE, for_shrinking, read_play, read_rules, staging

__all__ = ["events", "every_step", "records", "rules", "states", "steps"]

SomeRules: TypeAlias = Rules | st.SearchStrategy[Rules] | None
Givens: TypeAlias = str | Iterable[str] | None

_Game = Game[Rules, State, Event, Effect]


def rules(*, game: _Game = GAME, **fixed: Any) -> st.SearchStrategy[Rules]:
    """Any options, except those given here as values or strategies."""
    return _rules(_house_of(game), fixed)


def events(state: State) -> st.SearchStrategy[Event]:
    """One of the legal events, and most often one at which much happens."""
    if outcome(state):
        return st.nothing()
    return mapped(short_tapes(PLAY_SIZE), lambda tape: next(read_play(tape, state)))


def every_step(
    rules: SomeRules = None, *, max_events: int = 200, game: _Game = GAME, given: Givens = None
) -> Decorator:
    """Decorate a test of `(before, step)`, to try it on every step of 750 `records`.

    The arguments are those of `records`. The test must assert, and return nothing.
    """
    return on_every_step(_games(game, rules, max_events, given))


def steps(
    rules: SomeRules = None, *, max_events: int = 200, game: _Game = GAME, given: Givens = None
) -> st.SearchStrategy[tuple[State, Step[State, Event, Effect]]]:
    """Pairs `(before, step)` from `records`: a state, and what a legal event made of it."""
    return _games(game, rules, max_events, given).steps()


def records(
    rules: SomeRules = None, *, max_events: int = 200, game: _Game = GAME, given: Givens = None
) -> st.SearchStrategy[Record[State, Event, Effect]]:
    """Legal play, from a new game or a staged position. A failure prints it as a scenario.

    With `given`, play is from those facts alone, and `rules` are the default unless you pass some.
    """
    return _games(game, rules, max_events, given).records()


def states(
    rules: SomeRules = None, *, max_events: int = 200, game: _Game = GAME, given: Givens = None
) -> st.SearchStrategy[State]:
    """States from such records."""
    return _games(game, rules, max_events, given).states()


def _house_of(game: _Game) -> House:
    start = default_start(game)
    if not isinstance(start, State):
        raise wrong_type("Black Ice or a variant of it", game)
    return start.rules._house


@st.composite
def _rules(draw: st.DrawFn, house: House, fixed: dict[str, Any]) -> Rules:
    tape = draw(short_tapes(RULES_SIZE))
    return read_rules(tape, house, {name: drawn(draw, fixed[name]) for name in fixed})


def _games(
    game: _Game, some: SomeRules, max_events: int, given: Givens
) -> Games[State, Event, Effect]:
    house = _house_of(game)
    check_rules(game, some)
    starts = staging(game, house, some) if given is None else given_starts(game, some, given)
    play = for_shrinking(house, lambda data, state: [*read_play(Tape(data), state)])
    return Games(game, starts, max_events, lambda _, t, s: play(t.read(PLAY_SIZE), s), PLAY_SIZE)
