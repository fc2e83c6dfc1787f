"""The sides that ``play --computer`` takes."""

from collections.abc import Iterable
from random import Random
from typing import Any, NamedTuple

from ..._tools.play import any_event
from ...core import Game, SetupError, TabletopError
from ...core._sentences import no_such_side
from ...core._text.typed import normalise_phrase
from .._shared.specifics import computers_event

NAME = "Computer"


class Computer(NamedTuple):
    game: Game
    sides: frozenset[str]

    def is_asked(self, state: Any) -> bool:
        prompt = self.sides and self.game.prompt and self.game.prompt(state)
        return bool(prompt and prompt.side in self.sides)

    def event(self, state: Any, rng: Random) -> object:
        """The computer's choice for its own side, and a random event for any other."""
        if self.is_asked(state):
            return computers_event(self.game, state, rng)
        return any_event(self.game, state, rng)

    def refuse_if_its_own(self, state: Any, event: object) -> None:
        """A player may not type an event for the computer's side."""
        if self.sides and self.game.side_of:
            side = self.game.side_of(state, event)
            if side in self.sides:
                raise TabletopError(f"The computer plays {side}.")

    def switched(self) -> "Computer":
        """For a rematch, in which the players change sides."""
        sides = self.game.sides
        others = dict(zip(sides, reversed(sides), strict=True))
        return self._replace(sides=frozenset(others.get(side, side) for side in self.sides))


def computer_for(game: Game, flags: Iterable[str]) -> Computer:
    sides = frozenset(normalise_phrase(flag).casefold() for flag in flags)
    if sides and not (game.prompt and game.sides):
        raise SetupError(f"--computer needs {game.name} to have sides, and a prompt for them.")
    if unknown := sides - {*game.sides}:
        raise SetupError(no_such_side(min(unknown), game.sides))
    return Computer(game, sides)
