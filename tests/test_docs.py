"""What doctest cannot check in the manual: its scenarios and its links."""

import re
import runpy
from pathlib import Path

import pytest

from tabletop_rules import scenarios
from tabletop_rules.catalog import GAMES

ROOT = Path(__file__).parent.parent
HOUSE_RULES = ROOT / "docs" / "house-rules.md"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text(encoding="utf-8"))
    return {heading.lower().replace(" ", "-") for heading in headings}


@pytest.fixture
def potholes(tmp_path, monkeypatch):
    """Saves the files of the worked example, and gives its game."""
    page = HOUSE_RULES.read_text(encoding="utf-8")
    for name, code in re.findall(r"(?s)Save this as `(\w+\.py)`.*?```python\n(.*?)```", page):
        (tmp_path / name).write_text(code, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    return runpy.run_path(str(tmp_path / "potholes.py"))["GAME"]


def test_the_house_rules_property_test_passes(potholes, tmp_path):
    runpy.run_path(str(tmp_path / "test_potholes.py"))["test_no_piece_is_dented_twice"]()


def test_the_scenarios_in_the_manual_pass(potholes):
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    scripts = re.findall(r"(?s)```scenario\n(.*?)```", manual)
    assert scripts
    for script in scripts:
        for scenario in scenarios.parse(script):
            result = scenarios.run(scenario, *GAMES.values(), potholes)
            assert result, str(result)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor
