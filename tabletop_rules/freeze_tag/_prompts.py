"""What a state is waiting for."""

from typing import Literal, TypeAlias

import attrs

from ..core._sentences import addressed, listed
from ._events import coin_name
from ._options import DEFAULT_PLAYERS, NICKEL, Coin, Side
from ._state import Opening, State, side_to_move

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
    side = side_to_move(state)
    if side is None:
        return None
    opening = isinstance(state._phase, Opening)
    kind: PromptKind = "opening flick" if opening else "flick"
    return Prompt(kind, side, state.players[side][0], flickable(state), may_pass=not opening)
