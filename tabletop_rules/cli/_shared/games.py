"""The games that a command knows: the built-in ones, and those of the files given to ``--load``."""

import os
from argparse import ArgumentParser
from collections.abc import Iterable
from types import ModuleType
from typing import Any

from ...catalog import GAMES
from ...core import Game, SetupError
from ...core._sentences import listed, quote
from ...core._text.typed import game_name
from .io import read
from .neighbours import Source, run_sources


def add_load(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--load",
        action="append",
        default=[],
        metavar="FILE",
        help="run this Python file, and add its GAME and GAMES",
    )


class Games:
    def __init__(self, paths: Iterable[str]) -> None:
        once = {os.path.realpath(path): path for path in paths}
        self.sources = [Source(path, read(path)) for path in once.values()]
        self.by_name: dict[str, Game] = dict(GAMES)
        for source, module in zip(self.sources, run_sources(self.sources), strict=True):
            for game in _games_of(source.path, module):
                if self.by_name.setdefault(game_name(game.name), game) != game:
                    raise SetupError(f"{source.path}: There is already a game {quote(game.name)}.")

    def find(self, name: str) -> Game:
        if game := self.by_name.get(game_name(name)):
            return game
        raise SetupError(
            f"There is no game {quote(name)}: use {listed(self.by_name)}, or --load its Python file."
        )


def _games_of(path: str, module: ModuleType) -> list[Game]:
    found: Any = getattr(module, "GAMES", None) or getattr(module, "GAME", None)
    games = list(found) if isinstance(found, list | tuple) else [found]
    if not all(isinstance(game, Game) for game in games):
        wrong = "neither" if found is None else quote(found)
        raise SetupError(f"{path}: It needs GAMES, a list of games, or one GAME; it has {wrong}.")
    return [*games, module.GAME] if isinstance(getattr(module, "GAME", None), Game) else games
