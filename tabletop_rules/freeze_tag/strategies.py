"""Hypothesis strategies for Freeze Tag. They need the ``testing`` extra."""

from typing import Any

from ..records import Record
from ..testing import strategies as generic
from ..testing._hypothesis import option_strategies, or_just, st
from ._api import GAME, new_game
from ._choices import happenings_under
from ._effects import Effect
from ._events import Event, Flick, Happening, Hit, WentOff, coins_in
from ._options import Coin, Rules, Side, coins_of, pennies_of
from ._prompts import flickable
from ._state import State

__all__ = ["events", "records", "rules", "states"]


def rules(**fixed: Any) -> st.SearchStrategy[Rules]:
    """Any options, except those given here as values or strategies."""
    options = option_strategies(Rules) | {name: or_just(value) for name, value in fixed.items()}
    return st.builds(Rules, **options)


def events(state: State) -> st.SearchStrategy[Event]:
    """A legal event: one that `legal_events` lists, or any flick of up to five happenings."""
    if not (coins := flickable(state)):
        return st.nothing()
    coin, happening = st.sampled_from(coins), st.sampled_from(happenings_under(state.rules))
    anything = st.builds(_possible, coin, st.lists(happening, max_size=5))
    rebounds = st.builds(_rebounding, coin, st.permutations(coins_of(state.rules)), st.booleans())
    return generic.events(GAME, state) | anything | rebounds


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
    frozen = st.lists(st.sampled_from(pennies_of(chosen)), max_size=chosen.pennies - 1)
    givens = st.just(()) | st.builds(_position, st.sampled_from(Side), frozen)
    return new_game(chosen, given=draw(givens))


def _possible(coin: Coin, happenings: list[Happening]) -> Flick:
    kept: list[Happening] = []
    for happening in happenings:
        if not any(WentOff(each) in kept for each in coins_in(happening)):
            kept.append(happening)
    return Flick(coin, kept)


def _rebounding(coin: Coin, order: list[Coin], goes_off: bool) -> Flick:
    """The coin bounces off each of the others."""
    hits = [Hit(coin, other) for other in order if other != coin]
    return Flick(coin, [*hits, WentOff(coin)] if goes_off else hits)


def _position(side: Side, frozen: list[int]) -> list[str]:
    return [f"turn {side}", *(f"penny {penny} frozen" for penny in frozen)]
