"""The games that a command knows: the built-in ones, and those of the files given to ``--load``."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Iterable, Sequence
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from ..catalog import GAMES
from ..core import Game, SetupError
from ..core._messages import listed, quote, what_was_raised
from ..core._text import game_name
from ._io import read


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


# Running the files of --load as `python FILE` would: imports look in their folders first


class Source(NamedTuple):
    """A Python file as it was read, so that workers run the same code even if it is then edited."""

    path: str
    code: bytes


class _Folders(list[str]):
    """Python keeps one module of each name. So as an import hook, this refuses a name in two."""

    def having(self, name: str) -> list[str]:
        return [folder for folder in self if PathFinder.find_spec(name, [folder])]

    def find_spec(self, name: str, package_path: object, target: object = None) -> None:
        if package_path is None and len(found := self.having(name)) > 1:
            raise SetupError(f"{found[0]} and {found[1]} each have a module '{name}'. Rename one.")


def run_sources(sources: Sequence[Source]) -> list[ModuleType]:
    if not sources:
        return []
    folders = _Folders(dict.fromkeys(str(Path(each.path).resolve().parent) for each in sources))
    for file in (file for folder in folders for file in Path(folder).glob("*.py")):
        if file.stem in sys.stdlib_module_names and file.stem in sys.modules:
            raise SetupError(f"{file} would hide Python's own module of that name. Rename it.")
    sys.path[:0] = folders
    sys.meta_path.insert(0, folders)
    return [_run(source, f"_loaded_{at}", folders) for at, source in enumerate(sources)]


def _run(source: Source, name: str, folders: _Folders) -> ModuleType:
    """Run a file once, as a module with the same `name` in every process, so that it pickles."""
    file = Path(source.path).resolve()
    imported = sys.modules.get(file.stem)
    if imported and imported.__spec__ and imported.__spec__.origin == str(file):
        return imported  # An earlier file has run it.
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(file)
    if len(folders.having(file.stem)) == 1:
        sys.modules.setdefault(file.stem, module)  # For a later file that imports this one.
    try:
        exec(compile(source.code, source.path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise SetupError(f"{source.path}: Loading it raised {what_was_raised(error)}.") from error
    return module
