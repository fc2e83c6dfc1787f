"""What doctest cannot check in the manual: its scenarios and its links."""

import json
import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis.stateful import run_state_machine_as_test
from manual import files_to_save

from tabletop_rules import scenarios
from tabletop_rules.catalog import GAMES

ROOT = Path(__file__).parent.parent
HOUSE_RULES = ROOT / "docs" / "house-rules.md"
TESTING = ROOT / "docs" / "testing.md"
PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    ROOT / "CONTRIBUTING.md",
    ROOT / "examples" / "README.md",
    *sorted([*ROOT.glob("docs/*.md"), *ROOT.glob("tabletop_rules/*/*.md")]),
]
UNSHRUNK = settings(max_examples=100, phases=[Phase.generate])


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text(encoding="utf-8"))
    return {heading.lower().replace(" ", "-") for heading in headings}


@pytest.mark.slow
def test_the_house_rules_property_test_passes_in_a_clone(tmp_path):
    """The reader saves the files below our `pyproject.toml`, so its settings for pytest apply."""
    (folder := tmp_path / "mine").mkdir()
    for name, code in files_to_save(HOUSE_RULES).items():
        (folder / name).write_text(code, encoding="utf-8")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    command = [sys.executable, "-P", "-m", "pytest", "test_potholes.py"]
    plain = {name: value for name, value in os.environ.items() if name != "PYTEST_ADDOPTS"}
    result = subprocess.run(command, cwd=folder, env=plain, capture_output=True, check=False)
    assert b"1 passed" in result.stdout, result.stdout.decode()


def names_in(code, tmp_path):
    (path := tmp_path / "test_manual.py").write_text(code, encoding="utf-8")
    return runpy.run_path(str(path))


@pytest.mark.slow
def test_the_readmes_claim_passes_and_its_opposite_fails(tmp_path):
    code, name = files_to_save(ROOT / "README.md")["test_crash.py"], "test_a_crash_leaves_a_wreck"
    UNSHRUNK(names_in(code, tmp_path)[name])()
    with pytest.raises(AssertionError):
        UNSHRUNK(names_in(code.replace('== "wrecked"', '!= "wrecked"'), tmp_path)[name])()


@pytest.mark.slow
def test_the_false_claim_fails(tmp_path):
    names = names_in(files_to_save(TESTING)["test_claim.py"], tmp_path)
    with pytest.raises(AssertionError):
        UNSHRUNK(names["test_no_move_is_over_12_rows"])()


def test_the_failure_that_is_shown_refutes_the_false_claim():
    [script] = re.findall(r"(?s)```scenario\n(.*?)```", TESTING.read_text(encoding="utf-8"))
    [scenario] = scenarios.parse(f"{script}expect effect moved with from=c1, to=c37")
    assert scenarios.run(scenario, *GAMES.values())


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_cases_for_a_port_replay(game, tmp_path, capsys):
    code = (ROOT / "examples" / "port_cases.py").read_text(encoding="utf-8")
    names_in(code.replace("freeze_tag", game.name.replace("-", "_")), tmp_path)["write_case"]()
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) >= 750
    for case in map(json.loads, lines[::50]):
        before, after = (game.from_json(json.dumps(case[key])) for key in ("before", "state"))
        step = game.step(before, game.event_from_dict(case["event"]))
        assert (step.state, [*map(game.to_dict, step.effects)]) == (after, case["effects"])


@pytest.mark.slow
def test_the_state_machine_passes_until_its_host_has_a_fault(tmp_path):
    def run(code):
        machine = names_in(code, tmp_path)["SpritesFollowTheRace"]
        run_state_machine_as_test(machine, settings=settings(UNSHRUNK, stateful_step_count=10))

    code = (ROOT / "examples" / "test_sprites.py").read_text(encoding="utf-8")
    run(code)
    with pytest.raises(AssertionError):
        run(code.replace('"crashed"', '"crahsed"'))


def test_the_scenarios_in_the_manual_pass():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    scripts = re.findall(r"(?s)```scenario\n(.*?)```", manual)
    assert scripts
    for script in scripts:
        for scenario in scenarios.parse(script):
            result = scenarios.run(scenario, *GAMES.values())
            assert result, str(result)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor


def test_the_manual_can_be_read_in_an_hour():
    manual = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("tabletop_rules/*/rules.md")]
    assert sum(len(page.read_text(encoding="utf-8").split()) for page in manual) <= 17_000
