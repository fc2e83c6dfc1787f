"""Playing any game at random."""

from random import Random
from typing import Any

from ._game import EventT, Game, StateT


def any_event(game: Game[Any, StateT, EventT, Any], state: StateT, rng: Random) -> EventT:
    """The game's own random event; or one by its odds; or any legal one, uniformly."""
    if game.random_event:
        return game.random_event(state, rng)
    if game.chances and (odds := game.chances(state)):
        return rng.choices([event for event, _ in odds], [float(p) for _, p in odds])[0]
    return rng.choice(game.legal_events(state))
