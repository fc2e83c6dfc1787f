"""Running the files of ``--load``, so that each imports its own *neighbours*: those in its folder.

Python has one module for each name, so two folders could not each have a ``tuning.py``. Here each
folder becomes a package, such as ``_loaded_0``, in which ``import tuning`` means
``from . import tuning`` if the folder has that file.
"""

import builtins
import os
import sys
from collections.abc import Iterable
from importlib.machinery import PathFinder
from importlib.util import find_spec
from types import ModuleType
from typing import Any, NamedTuple

from ...core import SetupError
from ...core._errors import what_was_raised

_PREFIX = "_loaded_"
_usual_import = builtins.__import__


class Source(NamedTuple):
    """A Python file as it was read, so that workers run the same code even if it is then edited."""

    path: str
    code: bytes


def run_sources(sources: Iterable[Source]) -> list[ModuleType]:
    """Run each file once, as a module with the same name in every process, so that it pickles."""
    for name in [name for name in sys.modules if name.startswith(_PREFIX)]:
        del sys.modules[name]
    packages: dict[str, str] = {}
    modules = []
    for path, code in sources:
        folder, file = os.path.split(os.path.realpath(path))
        if folder not in packages:
            packages[folder] = _add_package(f"{_PREFIX}{len(packages)}", folder)
        name = f"{packages[folder]}.{file.removesuffix('.py')}"
        modules.append(sys.modules.get(name) or _run(name, path, code))
    return modules


def _add_package(name: str, folder: str) -> str:
    package = sys.modules[name] = ModuleType(name)
    package.__path__ = [folder]
    sys.path.append(folder)  # For `importlib.import_module`, which does not call `_import`.
    builtins.__import__ = _import
    return name


def _run(name: str, path: str, code: bytes) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = path
    try:
        exec(compile(code, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise SetupError(f"{path}: Loading it raised {what_was_raised(error)}.") from error
    return module


def _import(
    name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
) -> ModuleType:
    importer = str(globals.get("__name__")) if isinstance(globals, dict) else ""
    if level == 0 and importer.startswith(_PREFIX) and (package := _home(name, importer)):
        globals, level = {"__package__": package}, 1
    return _usual_import(name, globals, locals, fromlist, level)


def _home(name: str, importer: str) -> str | None:
    """The loaded folder that has this module for the `importer`, if Python is not to find it.

    The importer's own folder comes first, then what is installed, and then the other folders.
    """
    top, own = name.partition(".")[0], importer.partition(".")[0]
    if top == "tabletop_rules":  # A second copy of the library would have classes of its own.
        return None
    packages = [each for each in sys.modules if each.startswith(_PREFIX) and "." not in each]
    found = {each: PathFinder.find_spec(top, sys.modules[each].__path__) for each in packages}
    is_itself = importer == f"{own}.{top}" and not hasattr(sys.modules[importer], "__path__")
    if (spec := found[own]) and spec.origin and not is_itself:
        return own
    if top in sys.modules or not (usual := find_spec(top)):
        return None
    return next((p for p in (own, *packages) if (s := found[p]) and s.origin == usual.origin), None)
