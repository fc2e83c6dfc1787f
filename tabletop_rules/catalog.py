"""The library's games by name: `GAMES` has them all, and `find` looks one up."""

from collections.abc import Mapping

from . import black_ice, freeze_tag
from .core import HostGame, SetupError
from .core._messages import listed, quote
from .core._text import game_name

__all__ = ["GAMES", "find"]

GAMES: Mapping[str, HostGame] = {
    freeze_tag.GAME.name: freeze_tag.GAME,
    black_ice.GAME.name: black_ice.GAME,
}


def find(name: str) -> HostGame:
    """The game of this name, in any case, with a space, ``-`` or ``_`` in it.

    >>> from tabletop_rules import catalog
    >>> catalog.find("Black Ice")
    <Game black-ice>
    """
    if isinstance(name, str) and (game := GAMES.get(game_name(name))):
        return game
    raise SetupError(f"There is no game {quote(name)}: use {listed(GAMES)}.")
