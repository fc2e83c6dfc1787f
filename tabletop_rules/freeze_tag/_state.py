"""The state of a game. Turns are counted only under a limit, so the number of states is finite."""

from __future__ import annotations  # So that help() shows the types by their short names.

from collections.abc import Callable, Hashable
from typing import Any, Literal, TypeAlias

import attrs

from ..core._game import CheckedState, Outcome
from ..core._messages import addressed, listed, wrong_type
from ..core._values import Names
from ._events import coin_name
from ._options import DEFAULT_PLAYERS, NICKEL, SIDES, Coin, Rules, Side, pennies_of


@attrs.frozen
class Opening:
    """The pennies' first turn (FT2)."""

    unflicked: frozenset[int]

    def __str__(self) -> str:
        return "opening"


@attrs.frozen
class Turn:
    """Any later turn (FT3)."""

    side: Side

    def __str__(self) -> str:
        return f"{self.side} to flick"


@attrs.frozen
class Over:
    """A side has won (FT7, FT12, FT14)."""

    outcome: Outcome[Side]

    def __str__(self) -> str:
        return f"won by {self.outcome.winner} ({self.outcome.reason})"


Phase: TypeAlias = Opening | Turn | Over


@attrs.frozen(init=False, slots=False, repr=False)  # With slots, a state is slower to make.
class State(CheckedState):
    """A moment in a game, from `new_game`, `step` or `from_json`. It never changes.

    `frozen` holds the numbers of the frozen pennies.

    >>> from tabletop_rules import freeze_tag
    >>> state = freeze_tag.new_game(given=["turn nickel", "penny 2 frozen"])
    >>> state
    <Freeze Tag, nickel to flick: penny 2 frozen>
    >>> sorted(state.frozen), sorted(state.free)
    ([2], [1, 3])
    """

    rules: Rules
    _players: tuple[Names, ...]
    frozen: frozenset[int]
    _phase: Phase
    _nickel_turns: int

    def __repr__(self) -> str:
        frozen = ", ".join(f"penny {penny} frozen" for penny in sorted(self.frozen))
        turns = f", nickel turns {self.nickel_turns}" if self.rules.turn_limit else ""
        return f"<Freeze Tag, {self._phase}: {frozen or 'all free'}{turns}>"

    def _repr_svg_(self) -> str:
        """What a notebook shows."""
        from ._pictures import render_svg

        return render_svg(self)

    def _recounted(self, change: Callable[[str, int], Any]) -> State:
        turns = change("turns", self._nickel_turns) if self.rules.turn_limit else 0
        return make_state(self.rules, self._players, self.frozen, self._phase, turns)

    @property
    def players(self) -> dict[Side, Names]:
        """Each side's player, as a tuple of one name."""
        return dict(zip(SIDES, self._players, strict=True))

    @property
    def nickel_turns(self) -> int | None:
        """The turns that the nickel has had, or ``None``: only a `turn_limit` has them counted."""
        return int(self._nickel_turns) if self.rules.turn_limit else None

    @property
    def pennies(self) -> tuple[int, ...]:
        """The numbers of all the pennies, from 1."""
        return pennies_of(self.rules)

    @property
    def free(self) -> frozenset[int]:
        """The numbers of the free pennies."""
        return frozenset(range(1, self.rules.pennies + 1)) - self.frozen


def checked(state: State) -> State:
    if type(state) is not State:
        raise wrong_type("a Freeze Tag state", state)
    return state


def make_state(
    rules: Rules, players: tuple[Names, ...], frozen: frozenset[int], phase: Phase, turns: int
) -> State:
    state = object.__new__(State)
    state.__attrs_init__(rules, players, frozen, phase, turns)
    return state


def position_key(state: State) -> Hashable:
    return checked(state).rules, state._players, state.frozen, state._phase


def turns_left(state: State) -> int | None:
    """FT14: how many more turns the nickel can have after its next turn."""
    limit = checked(state).rules.turn_limit
    return None if limit is None else limit - int(state._nickel_turns) - 1


def side_to_move(state: State) -> Side | None:
    phase = state._phase
    if type(phase) is Turn:
        return phase.side
    return Side.PENNIES if type(phase) is Opening else None


def outcome(state: State) -> Outcome[Side] | None:
    """Who won and why, or ``None`` while the game goes on.

    >>> from tabletop_rules import freeze_tag
    >>> state = freeze_tag.new_game(freeze_tag.Rules(limited_borders=True))
    >>> print(freeze_tag.outcome(freeze_tag.apply(state, "penny knocked nickel off")))
    Winner: pennies, by knocking the nickel off.
    """
    phase = checked(state)._phase
    return phase.outcome if isinstance(phase, Over) else None


PromptKind: TypeAlias = Literal["opening flick", "flick"]


@attrs.frozen
class Prompt:
    """A flick of one of `coins` is awaited. `kind` is ``opening flick`` or ``flick``."""

    kind: PromptKind
    side: Side
    player: str
    coins: tuple[Coin, ...]
    may_pass: bool

    def __str__(self) -> str:
        who = addressed(self.side, self.player, DEFAULT_PLAYERS.values())
        coins = "the nickel" if self.side == NICKEL else listed(map(coin_name, self.coins))
        or_pass = ", or pass" if self.may_pass else ""
        return f"{who}: flick {coins}{or_pass}."


def flickable(state: State) -> tuple[Coin, ...]:
    """The coins that may be flicked now, in order."""
    if isinstance(state._phase, Opening):
        return tuple(sorted(state._phase.unflicked - state.frozen))
    side = side_to_move(state)
    if side is None:
        return ()
    return (NICKEL,) if side is Side.NICKEL else tuple(sorted(state.free))


def prompt(state: State) -> Prompt | None:
    """What is awaited, or ``None`` when the game is over.

    >>> from tabletop_rules import freeze_tag
    >>> print(freeze_tag.prompt(freeze_tag.new_game(given="penny 2 frozen")))
    Pennies: flick penny 1 or penny 3, or pass.
    """
    side = side_to_move(checked(state))
    if side is None:
        return None
    opening = isinstance(state._phase, Opening)
    kind: PromptKind = "opening flick" if opening else "flick"
    (player,) = state._players[SIDES.index(side)]
    return Prompt(kind, side, player, flickable(state), may_pass=not opening)
