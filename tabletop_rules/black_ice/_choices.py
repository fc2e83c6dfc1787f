"""Listing the legal events, their odds, and drawing one at random."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import TYPE_CHECKING, overload

from ..core import IllegalEventError
from ._board import BLOCKS, TEAMS
from ._events import Event, Flip, Pass, Place, PlayAgain, Roll
from ._legality import game_over, refusal
from ._options import FACES
from ._phases import LaneRoll, Over, Placing, Rolling, Tie, TreeFlip, TreeRoll, TrollFlip
from ._placing import is_open, may_place
from ._play import play
from ._prompts import may_pass
from ._state import State

if TYPE_CHECKING:
    from fractions import Fraction
    from random import Random


_CHIP = 0
_DICE: dict[type, int] = {TrollFlip: _CHIP, TreeFlip: _CHIP, Rolling: 3, LaneRoll: 1, TreeRoll: 1}


@cache
def _equally_likely(dice: int | None) -> tuple[Event, ...]:
    if dice == _CHIP:
        return Flip(True), Flip(False)
    return () if dice is None else tuple(map(Roll, product(FACES, repeat=dice)))


@cache
def _odds(dice: int | None) -> tuple[tuple[Event, Fraction], ...]:
    from fractions import Fraction  # Slow to import, and most hosts never ask.

    events = _equally_likely(dice)
    return tuple((event, Fraction(1, len(events))) for event in events)


def odds_of(state: State) -> tuple[tuple[Event, Fraction], ...]:
    return _odds(_DICE.get(type(state._phase)))


def events_of(state: State) -> Sequence[Event]:
    phase = state._phase
    if isinstance(phase, Placing):
        return _Placings(state, phase)
    if isinstance(phase, Tie):
        return (PlayAgain(),)
    events = _equally_likely(_DICE.get(type(phase)))
    return (*events, Pass()) if type(phase) is Rolling and may_pass(state, phase.side) else events


class _Placings(Sequence[Place]):
    """Thousands of events, each made only when asked for: by team, then token, then block."""

    def __init__(self, state: State, phase: Placing) -> None:
        self._state = state
        self._runs = []
        for side in (phase.side, 1 - phase.side):
            if may_place(state.rules, phase, side):
                team, racing = TEAMS[side], state.rules._track.racing_cells
                cells = [cell for cell in racing if is_open(state, side, cell)]
                self._runs += [(team, token, cells) for token in state.stock_left(team)]

    def __len__(self) -> int:
        return sum(len(cells) for _, _, cells in self._runs)

    @overload
    def __getitem__(self, index: int) -> Place: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Place, ...]: ...
    def __getitem__(self, index: int | slice) -> Place | tuple[Place, ...]:
        if isinstance(index, slice):
            return tuple(self[at] for at in range(len(self))[index])
        at, runs = range(len(self))[index], iter(self._runs)
        team, token, cells = next(runs)
        while at >= len(cells):
            at -= len(cells)
            team, token, cells = next(runs)
        return Place(token, BLOCKS[cells[at]], team)

    def __iter__(self) -> Iterator[Place]:
        for team, token, cells in self._runs:
            for cell in cells:
                yield Place(token, BLOCKS[cell], team)

    def __contains__(self, event: object) -> bool:
        return isinstance(event, Place) and bool(event.team) and not refusal(self._state, event)

    def __eq__(self, other: object) -> bool:
        return self._runs == other._runs if isinstance(other, _Placings) else NotImplemented

    def __hash__(self) -> int:
        return len(self)

    def __repr__(self) -> str:
        return f"<{len(self)} placings>"


def draw_event(state: State, rng: Random) -> Event:
    phase = state._phase
    if events := _equally_likely(_DICE.get(type(phase))):
        return rng.choice(events)
    if isinstance(phase, Placing):
        return _draw_placing(state, phase, phase.side, rng)
    if isinstance(phase, Over):
        raise IllegalEventError(game_over(state))
    return PlayAgain()


def _draw_placing(state: State, phase: Placing, side: int, rng: Random) -> Place:
    """Draw blocks until one is open, which is uniform and lists nothing. One always is."""
    token, cells = (
        state.rules._tokens[rng.choice(phase.left[side])],
        state.rules._track.racing_cells,
    )
    while not is_open(state, side, cell := rng.choice(cells)):
        pass
    return Place(token, BLOCKS[cell], TEAMS[side])


def draw_placings(state: State, rng: Random, only: int | None) -> Iterator[Place]:
    while isinstance(phase := state._phase, Placing):
        side = phase.side if only is None else only
        if not phase.left[side] or not may_place(state.rules, phase, side):
            return
        event = _draw_placing(state, phase, side, rng)
        yield event
        state = play(state, event).state
