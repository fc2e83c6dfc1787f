"""Running the files of ``--load`` as ``python FILE`` would: imports look in their folders first."""

import sys
from collections.abc import Sequence
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from ...core import SetupError
from ...core._errors import what_was_raised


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
