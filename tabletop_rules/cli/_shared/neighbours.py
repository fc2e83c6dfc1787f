"""Running the files of ``--load``, so that each imports its own *neighbours*: those in its folder.

Python keeps one module for each name, but two folders can each have a ``tuning.py``. So a module
whose name is in use elsewhere is in `sys.modules` only while a file of its own folder is running.
"""

import os
import sys
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from ...core import SetupError
from ...core._errors import what_was_raised


class Source(NamedTuple):
    """A Python file as it was read, so that workers run the same code even if it is then edited."""

    path: str
    code: bytes


class _Folder:
    """A folder of loaded files. `contested` are its modules whose names are in use elsewhere."""

    def __init__(self, path: Path, contested: Collection[str]) -> None:
        self._path, self._contested = str(path), contested
        self._set_aside: dict[str, ModuleType] = {}

    @contextmanager
    def entered(self) -> Iterator[None]:
        """Look here first for imports, as ``python FILE`` would. Afterwards, look here last."""
        self._swap()
        sys.path.insert(0, self._path)
        try:
            yield
        finally:
            with suppress(ValueError):  # The file may have changed the list.
                sys.path.remove(self._path)
            sys.path.append(self._path)
            self._swap()

    def _swap(self) -> None:
        names = [name for name in sys.modules if name.partition(".")[0] in self._contested]
        coming, self._set_aside = self._set_aside, {name: sys.modules.pop(name) for name in names}
        sys.modules.update(coming)


class _Finder:
    """Python asks this first about each import."""

    def __init__(self) -> None:
        self.installed: dict[str, ModuleSpec] = {}  # So that a loaded chess.py can import chess.
        self.ambiguous: Collection[str] = ()

    def find_spec(self, name: str, *where: object) -> ModuleSpec | None:
        if name in self.ambiguous:
            raise ImportError(f"Two folders of --load each have a module '{name}'. Rename one")
        return self.installed.get(name)


def run_sources(sources: Sequence[Source]) -> list[ModuleType]:
    """Run each file once, as a module with the same name in every process, so that it pickles."""
    if not sources:
        return []
    files = [Path(os.path.realpath(source.path)) for source in sources]
    names = {folder: _modules_in(folder) for folder in {file.parent for file in files}}
    finder = _Finder()
    elsewhere = [each for each in sys.path if Path(each).resolve() not in names]
    specs = (PathFinder.find_spec(file.stem, elsewhere) for file in files)
    finder.installed = {spec.name: spec for spec in specs if spec and spec.origin}
    sys.meta_path[:] = [finder, *(each for each in sys.meta_path if type(each) is not _Finder)]
    owners = Counter(name for each in names.values() for name in each)
    shared = {name for name in owners if owners[name] > 1}
    taken = {*shared, *sys.modules} - {*finder.installed, "tabletop_rules", "__main__"}
    folders = {folder: _Folder(folder, names[folder] & taken) for folder in names}
    modules = []
    for number, (source, file) in enumerate(zip(sources, files, strict=True)):
        with folders[file.parent].entered():
            modules.append(_imported(file) or _run(source, file, number, finder.installed))
    finder.ambiguous = {name for name in shared if not PathFinder.find_spec(name, elsewhere)}
    return modules


def _modules_in(folder: Path) -> set[str]:
    packages = {file.parent.name for file in folder.glob("*/*.py")}
    return packages | {file.stem for file in folder.glob("*.py")}


def _imported(file: Path) -> ModuleType | None:
    """The file's module, if an earlier file has imported it."""
    module = sys.modules.get(file.stem)
    origin = getattr(module, "__file__", None)
    return module if origin and Path(origin).resolve() == file else None


def _run(source: Source, file: Path, number: int, installed: Collection[str]) -> ModuleType:
    module = sys.modules[f"_loaded_{number}"] = ModuleType(f"_loaded_{number}")
    module.__file__ = source.path
    if file.stem not in installed:
        sys.modules.setdefault(file.stem, module)  # For a later file that imports this one.
    try:
        exec(compile(source.code, source.path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise SetupError(f"{source.path}: Loading it raised {what_was_raised(error)}.") from error
    return module
