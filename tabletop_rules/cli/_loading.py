"""What a command loads: the games of ``--load``, and a position from a save or a script."""

import os
import re
import sys
from collections.abc import Iterable, Sequence
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from .. import scenarios
from .._tools import changed_options, setup_of
from ..catalog import GAMES
from ..core import FormatError, Game, SetupError, TabletopError
from ..core._json import as_save, decode, parse
from ..core._messages import listed, quote, visible, what_was_raised
from ..core._text import game_name, normalise
from ..records import Record
from ..scenarios import Scenario
from ..scenarios._script import squeeze
from ._process import read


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


# Getting a position out of a file, whether that is a save or a script

_NAMES_LISTED = 10


def load(
    games: Games, path: str, game: Game | None = None, name: str | None = None
) -> tuple[Record, bytes]:
    """A file's record, and the file's bytes if it is a saved record. `name` picks a scenario."""
    data = read(path)
    try:
        text = decode(data)
        if not text.strip():
            raise FormatError("The file is empty.")
        # No line of a script starts with a bracket, so such text is JSON, perhaps damaged.
        save = as_save(parse(text)) if re.search(r"(?m)^[ \t]*+[{\[]", text) else None
        record = save and Record.from_json(games.find(save["game"].text()), text)
    except TabletopError as error:
        raise FormatError(f"{visible(path)}: {error}") from None
    if record and name is not None:
        _note(f"{path} is a save, so --scenario picks nothing.")
    record = record or _play_script(games, path, text, name)
    if game and record.game is not game:
        raise SetupError(f"{visible(path)} is a game of {record.game.name}, not of {game.name}.")
    return record, data if save and "events" in save.value else b""


def _play_script(games: Games, path: str, text: str, name: str | None) -> Record:
    found = scenarios.parse(text, path)
    matches = found if name is None else _named(found, name)
    if not matches:
        names = [quote(each.name) for each in found[:_NAMES_LISTED]]
        has = listed([*names, "more"] if found[_NAMES_LISTED:] else names, "and")
        raise SetupError(
            f"{visible(path)} has no scenario with {quote(name)} in its name. It has {has}."
        )
    result = scenarios.run(matches[-1], *games.by_name.values())
    if found[1:] or name is not None:
        others = f", the last of {len(matches):,}. --scenario picks another" if matches[1:] else ""
        _note(f"Took the scenario '{matches[-1].name}' (line {matches[-1].line}){others}.")
    if result.record is None or not (result or matches[-1]._is_empty):  # A title is a position.
        summary = " ".join(result.message.splitlines()[:2])
        raise FormatError(squeeze(f"{path}:{result.line}: {summary}"))
    if result._forked:
        _note("The scenario ends in branches, so this is its position before the 'any'.")
    return result.record


def _named(found: Sequence[Scenario], name: str) -> list[Scenario]:
    """Match whole names, then parts of names; then try both again, ignoring case and spacing."""
    loose = squeeze(name).casefold()
    return (
        [each for each in found if name == each.name]
        or [each for each in found if name in each.name]
        or [each for each in found if loose == each.name.casefold()]
        or [each for each in found if loose in each.name.casefold()]
    )


def _note(text: str) -> None:
    """Print to standard error, since standard output may be SVG or JSON."""
    print(visible(text), file=sys.stderr)


# The same position under changed options or in another game, as a comparison needs


def restocks(options: Iterable[str]) -> bool:
    return any(normalise(name).casefold().startswith("stock.") for name in options)


def stock_in(other: Game, game: Game, state: Any) -> dict[str, str]:
    """The state's stock, with the `other` game's own tokens in place of this game's own."""
    ours, theirs = (each.write_options(each.read_options({})) for each in (game, other))
    kept = {
        n: v for n, v in game.write_options(state.rules).items() if n in theirs or n not in ours
    }
    added = {n: v for n, v in theirs.items() if n not in ours}
    return {name: count for name, count in (kept | added).items() if restocks([name])}


def restart(
    game: Game, state: Any, changes: dict[str, str], other: Game, *, keep_stock: bool = False
) -> Any:
    """The same position in the `other` game, which may be `game` itself, with changed options.

    A change such as ``stock.toll=3`` replaces the whole stock, unless `keep_stock` is true.
    """
    if keep_stock and restocks(changes):
        in_force = other.write_options(restart(game, state, {}, other).rules)
        changes = {name: n for name, n in in_force.items() if restocks([name])} | changes
    if other is game and not changes:
        return state
    if other.sides != game.sides:
        raise SetupError(f"{game.name} and {other.name} have different sides, so do not compare.")
    old = {n: v for entries in changed_options(game, state.rules) for n, v in entries.items()}
    kept = {n: v for n, v in old.items() if not (restocks(changes) and restocks([n]))}
    options = kept | changes
    other.read_options(options)  # Refuse a bad option here, since it is not the position's fault.
    try:
        setup = setup_of(game, state)
        if setup.state(game) == state:
            return setup._replace(options=options).state(other)
    except SetupError as error:
        raise SetupError(f"This position cannot be set up under other rules. {error}") from None
    raise SetupError(f"Only a new game of {game.name} can be given other rules.")
