"""What can come next: the legal events and their odds, and which states play alike."""

from __future__ import annotations  # So that help() shows the types by their short names.

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product, repeat
from random import Random
from typing import overload

from ...core import IllegalEventError
from ...core._values import check_rng
from .._model.board import FACES, OPPONENT, TEAMS, Piece, Team
from .._model.events import Event, Pass, Place, PlayAgain, Roll
from .._model.phases import Asking, Over, Placing, Rolling, Tie
from .._model.race import Race
from .._model.state import State, checked, one_of
from .draft import Draft
from .legality import game_over, why_not
from .machine import AWAITED, awaited, resolve
from .movement import usual_distances
from .placing import can_place, is_open, may_place, open_blocks
from .turn import dice_order, may_pass


def evenly(events: Sequence[Event]) -> tuple[tuple[Event, Fraction], ...]:
    return tuple(zip(events, repeat(Fraction(1, len(events) or 1))))


_ODDS = {phase: evenly(each.chance) for phase, each in AWAITED.items()}


def chances(state: State) -> Sequence[tuple[Event, Fraction]]:
    """Each roll or flip with its probability; empty where chance does not decide.

    >>> from tabletop_rules import black_ice
    >>> state = black_ice.new_game(given=["troll at a3", "red small at a3"])
    >>> [f"{event}: {chance}" for event, chance in black_ice.chances(state)]
    ['flipped yes: 1/2', 'flipped no: 1/2']
    """
    phase = checked(state)._phase
    return evenly(awaited(phase).chance) if isinstance(phase, Asking) else _ODDS[type(phase)]


def legal_events(state: State) -> Sequence[Event]:
    """Every legal event, in a fixed order. Placings name their team; other events do not.

    >>> from tabletop_rules import black_ice
    >>> events = black_ice.legal_events(black_ice.new_game(given="empty board"))
    >>> print(len(events), events[0], sep="; ")
    216; rolled 1,1,1
    """
    phase = checked(state)._phase
    if isinstance(phase, Placing):
        return _Placings(Race(state), phase)
    if isinstance(phase, Tie):
        return (PlayAgain(),)
    if isinstance(phase, Asking):
        return phase.question.answers
    events = awaited(phase).chance
    passable = isinstance(phase, Rolling) and may_pass(Race(state), phase.team)
    return (*events, Pass()) if passable else events


class _Placings(Sequence[Place]):
    """The legal placings, by team, token and block. There are thousands, so each is made lazily."""

    def __init__(self, race: Race, phase: Placing) -> None:
        self._race, self._phase = race, phase
        self._runs = []
        for team in (phase.team, OPPONENT[phase.team]):
            if may_place(race, team):
                blocks = open_blocks(race, team)
                self._runs += [
                    (team, token, blocks) for token in dict.fromkeys(race.unplaced(team))
                ]

    def __len__(self) -> int:
        return sum(len(blocks) for _, _, blocks in self._runs)

    @overload
    def __getitem__(self, index: int) -> Place: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Place, ...]: ...
    def __getitem__(self, index: int | slice) -> Place | tuple[Place, ...]:
        if isinstance(index, slice):
            return tuple(self[at] for at in range(len(self))[index])
        at, runs = range(len(self))[index], iter(self._runs)
        team, token, blocks = next(runs)
        while at >= len(blocks):
            at -= len(blocks)
            team, token, blocks = next(runs)
        return Place(token, blocks[at], team)

    def __iter__(self) -> Iterator[Place]:
        for team, token, blocks in self._runs:
            for block in blocks:
                yield Place(token, block, team)

    def __contains__(self, event: object) -> bool:
        return (
            isinstance(event, Place)
            and bool(event.team)
            and not why_not(self._race, self._phase, event)
        )

    def __eq__(self, other: object) -> bool:
        return self._runs == other._runs if isinstance(other, _Placings) else NotImplemented

    def __hash__(self) -> int:
        return len(self)

    def __repr__(self) -> str:
        return f"<{len(self)} placings>"


def random_event(state: State, rng: Random) -> Event:
    phase = state._phase
    if events := awaited(phase).chance:
        return rng.choice(events)
    if isinstance(phase, Placing):
        return _random_placing(Race(state), phase.team, rng)
    if isinstance(phase, Over):
        raise IllegalEventError(game_over(phase.outcome))
    return PlayAgain() if isinstance(phase, Tie) else rng.choice(legal_events(state))


def _random_placing(race: Race, team: Team, rng: Random) -> Place:
    """Draw blocks until one is open. That is uniform, needs no list, and ends: there is room."""
    token, blocks = rng.choice(race.unplaced(team)), race.track.racing_blocks
    while not is_open(race, team, block := rng.choice(blocks)):
        pass
    return Place(token, block, team)


def random_placements(
    state: State, rng: Random, team: Team | str | None = None
) -> tuple[Place, ...]:
    """Events that finish the placing, or just that `team`'s part. They are legal in order.

    Under `alternate_placement`, one team's part ends where the other team has to place.

    >>> from random import Random
    >>> from tabletop_rules import black_ice
    >>> state = black_ice.new_game()
    >>> len(black_ice.apply(state, *black_ice.random_placements(state, Random())).tokens)
    74
    """
    check_rng(rng)
    only = None if team is None else one_of(TEAMS, team)
    race, phase, events = Draft(checked(state)), state._phase, list[Place]()
    while isinstance(phase, Placing):
        placer = only or phase.team
        if not can_place(race, placer):
            break
        events.append(_random_placing(race, placer, rng))
        phase = resolve(race, phase, events[-1])
    return tuple(events)


# For exact odds: which states are the same position, and which rolls act alike

Odds = Sequence[tuple[Event, Fraction]]


def position_key(state: State) -> Hashable:
    """The state without its counts of turns and races, except whether this is race 1 (BI16)."""
    game = checked(state).rules, state._players, bool(state._ties)
    pieces = state._blocks, state._squads, state._locked, state._marks, state._trees
    return game, state._board, state._unplaced, pieces, state._phase


def turns_left(state: State) -> int | None:
    """BI18: how many more turns can begin."""
    limit = checked(state).rules.turn_limit
    return None if limit is None else limit - state.turn


def random_odds(state: State, *, merge: bool) -> Odds:
    """The odds of `random_event`. With `merge`, the lowest roll stands for all that play alike."""
    race, phase = Race(state), state._phase
    if merge and isinstance(phase, Rolling):
        return _rolls(tuple(_faces(race, piece) for piece in dice_order(race, phase.team)))
    if isinstance(phase, Placing):
        tokens, blocks = Counter(race.unplaced(phase.team)), open_blocks(race, phase.team)
        shares = {token: Fraction(n, tokens.total() * len(blocks)) for token, n in tokens.items()}
        return [(Place(t, block, phase.team), shares[t]) for t in tokens for block in blocks]
    return chances(state) or evenly(legal_events(state))


def _faces(race: Race, piece: Piece) -> tuple[int, ...]:
    """For each face of a piece's die, the lowest face that takes the piece to the same block."""
    if not race.is_racing(piece) and not race.hooks.on_roll:  # That hook sees even a spare die.
        return (1,) * len(FACES)
    if race.rules._house.rules:  # A house rule might move the piece before it has used its die.
        return FACES
    blocks = [race.ahead_of(piece, rows) for rows in usual_distances(race, piece)]
    return tuple(FACES[blocks.index(block)] for block in blocks)


@lru_cache(maxsize=1024)
def _rolls(dice: tuple[tuple[int, ...], ...]) -> Odds:
    rolls = Counter(product(*dice))
    return tuple((Roll(roll), Fraction(ways, rolls.total())) for roll, ways in rolls.items())
