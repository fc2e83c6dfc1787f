"""Hypothesis strategies for Freeze Tag. They need the ``testing`` extra."""

from __future__ import annotations  # So that help() shows the types by their short names.

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from ..core import Step
from ..records import Record
from ..testing._every_step import Decorator, on_every_step
from ..testing._games import Games, Staging, check_rules, given_starts
from ..testing._tape import Tape, drawn, mapped, option_values, short_tapes, st
from ._api import GAME, new_game, step
from ._choices import happenings_among
from ._events import Effect, Event, Flick, Happening, Pass, WentOff, coins_in
from ._options import Rules, Side, coins_of, pennies_of
from ._rules import why_not
from ._state import State, flickable
from ._text import facts

__all__ = ["events", "every_step", "records", "rules", "states", "steps"]

SomeRules: TypeAlias = Rules | st.SearchStrategy[Rules] | None
Givens: TypeAlias = str | Iterable[str] | None

_OPTIONS = option_values(Rules)
_POSITION_SIZE, _EVENT_SIZE = 9, 8  # In bytes of tape.
_PLAY_SIZE = 1 + 3 * _EVENT_SIZE


def rules(**fixed: Any) -> st.SearchStrategy[Rules]:
    """Any options, except those given here as values or strategies."""
    return _rules(fixed)


def events(state: State) -> st.SearchStrategy[Event]:
    """A legal event: a pass, or any flick of up to six happenings."""
    if not flickable(state):
        return st.nothing()
    return mapped(short_tapes(_PLAY_SIZE), lambda tape: _read_lively_event(tape, state))


def every_step(
    rules: SomeRules = None, *, max_events: int = 200, given: Givens = None
) -> Decorator:
    """Decorate a test of `(before, step)`, to try it on every step of 750 `records`.

    The arguments are those of `records`. The test must assert, and return nothing.
    """
    return on_every_step(_games(rules, max_events, given))


def steps(
    rules: SomeRules = None, *, max_events: int = 200, given: Givens = None
) -> st.SearchStrategy[tuple[State, Step[State, Event, Effect]]]:
    """Pairs `(before, step)` from `records`: a state, and what a legal event made of it."""
    return _games(rules, max_events, given).steps()


def records(
    rules: SomeRules = None, *, max_events: int = 200, given: Givens = None
) -> st.SearchStrategy[Record[State, Event, Effect]]:
    """Legal play, from a new game or a staged position. A failure prints it as a scenario.

    With `given`, play is from those facts alone, and `rules` are the default unless you pass some.
    """
    return _games(rules, max_events, given).records()


def states(
    rules: SomeRules = None, *, max_events: int = 200, given: Givens = None
) -> st.SearchStrategy[State]:
    """States from such records."""
    return _games(rules, max_events, given).states()


def _games(some: SomeRules, max_events: int, given: Givens) -> Games[State, Event, Effect]:
    check_rules(GAME, some)

    def stage(draw: st.DrawFn, tape: Tape) -> tuple[State, bool]:
        chosen = _read_rules(tape, {}) if some is None else drawn(draw, some)
        position = [*_read_position(tape, chosen)]
        return new_game(chosen, given=position), bool(position)

    def restart(state: State, _: object) -> State:
        return new_game(state.rules, given=facts(state))

    size = len(_OPTIONS) + _POSITION_SIZE
    starts = Staging(size, stage, restart) if given is None else given_starts(GAME, some, given)
    return Games(
        GAME, starts, max_events, lambda _, tape, s: [_read_lively_event(tape, s)], _PLAY_SIZE
    )


@st.composite
def _rules(draw: st.DrawFn, fixed: dict[str, Any]) -> Rules:
    tape = draw(short_tapes(len(_OPTIONS)))
    return _read_rules(tape, {name: drawn(draw, fixed[name]) for name in fixed})


def _read_rules(tape: Tape, fixed: dict[str, Any]) -> Rules:
    return Rules(**{name: tape.pick(values) for name, values in _OPTIONS.items()} | fixed)


def _read_position(tape: Tape, rules: Rules) -> Iterator[str]:
    """The givens for a turn after the opening, or no givens for a new game.

    Some pennies may be frozen, and the nickel may have few turns left.
    """
    side = tape.pick([None, Side.NICKEL, Side.NICKEL, Side.PENNIES, Side.PENNIES])
    turns_left, spared = tape.pick([None, None, 2, 1]), tape.pick(pennies_of(rules))
    fewest = int(side is Side.PENNIES)  # FT3: after the opening, the nickel goes first.
    if side is None or fewest == rules.turn_limit:
        return
    yield f"turn {side}"
    if rules.turn_limit:
        yield f"nickel turns {max(fewest, rules.turn_limit - turns_left if turns_left else 0)}"
    odds = tape.pick([[False, True], [False, True], [False, *[True] * 7]])
    frozen = [penny for penny in pennies_of(rules) if tape.pick(odds)]
    if len(frozen) == rules.pennies:  # That game would be over.
        frozen.remove(spared)
    yield from (f"penny {penny} frozen" for penny in frozen)


def _read_event(tape: Tape, state: State) -> Event:
    coin, count = tape.pick(flickable(state)), tape.pick([0, 1, 1, 2, 2, 3, 3, 4, 5, 6, 6, None])
    if count is None and not why_not(state, Pass()):
        return Pass()
    anything = happenings_among(coins_of(state.rules))
    own = [each for each in anything if coin in coins_in(each)]  # Favoured, to make rebounds.
    happenings: list[Happening] = []
    for _ in range(count or 0):
        each = tape.maybe(own + anything)
        if each and not any(WentOff(other) in happenings for other in coins_in(each)):  # FT4
            happenings.append(each)
    return Flick(coin, happenings)


def _read_lively_event(tape: Tape, state: State) -> Event:
    """Read up to three events, and return the one with the most effects."""
    rivals = [_read_event(tape.take(_EVENT_SIZE), state) for _ in range(tape.pick([1, 2, 3]))]
    return max(rivals, key=lambda event: len(step(state, event).effects))
