"""What doctest cannot check in the manual: its scenarios and its links."""

import re
from pathlib import Path

import pytest

from tabletop_rules import scenarios
from tabletop_rules.catalog import GAMES

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text(encoding="utf-8"))
    return {heading.lower().replace(" ", "-") for heading in headings}


def test_the_scenarios_in_the_manual_pass():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    scripts = re.findall(r"(?s)```scenario\n(.*?)```", manual)
    assert scripts
    for script in scripts:
        for scenario in scenarios.parse(script):
            result = scenarios.run(scenario, *GAMES.values())
            assert result, str(result)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor
