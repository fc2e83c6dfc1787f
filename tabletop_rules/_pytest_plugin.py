"""Collects ``*.scenario`` files as tests, with one test for each scenario.

pytest loads this in every project, so the library is imported only once such a file is found.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from .core import Game
    from .scenarios import Scenario


class _Hooks:
    @pytest.hookspec
    def pytest_tabletop_games(self) -> Iterable[Game]:
        """Return more games for scenarios to name. Implement this in a ``conftest.py``.

        Mark it ``@pytest.hookimpl(optionalhook=True)``, so that the plug-in can be turned off.
        """
        return ()


def pytest_addhooks(pluginmanager: pytest.PytestPluginManager) -> None:
    pluginmanager.add_hookspecs(_Hooks)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    is_script = file_path.suffix.lower() == ".scenario" and not file_path.name.startswith(".")
    return ScenarioFile.from_parent(parent, path=file_path) if is_script else None


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        from .core import FormatError
        from .core._json import MAX_INPUT
        from .scenarios import parse

        try:
            with self.path.open("rb") as file:
                scenarios = parse(file.read(MAX_INPUT + 1), self.nodeid or str(self.path))
        except FormatError as error:
            raise self.CollectError(f"{self.path}: {error}") from None
        names = set()
        for scenario in scenarios:
            # In a test's id, `[` starts its parameters and `::` a new level.
            name = re.sub(":+", ":", scenario.name).replace("[", "(").replace("]", ")")
            while name in names:
                name += f" (line {scenario.line})"
            names.add(name)
            yield ScenarioItem.from_parent(self, name=name, scenario=scenario)


class ScenarioItem(pytest.Item):
    def __init__(self, *, scenario: Scenario, **others: Any) -> None:
        super().__init__(**others)
        self.scenario = scenario

    def runtest(self) -> None:
        from .catalog import GAMES
        from .scenarios import run

        hosts = [game for games in self.ihook.pytest_tabletop_games() for game in games]
        result = run(self.scenario, *GAMES.values(), *hosts)
        if not result:
            pytest.fail(str(result), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.scenario.line - 1, f"scenario: {self.name}"
