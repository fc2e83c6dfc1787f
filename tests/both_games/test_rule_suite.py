"""Each game's scripts must leave nothing out. The pytest plug-in runs them one by one."""

import re
from enum import StrEnum
from pathlib import Path
from types import SimpleNamespace

import attrs
import pytest
from games import each_game

from tabletop_rules import scenarios

ROOT = Path(__file__).parents[2]
RULES = {"freeze-tag": ("FT", 14), "black-ice": ("BI", 19)}


@pytest.fixture
def suite(game):
    paths = sorted((ROOT / "tests" / game.GAME.name.replace("-", "_")).rglob("*.scenario"))
    text = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    found = [each for path in paths for each in scenarios.parse(path.read_bytes())]
    rules = [scenarios.run(each, game.GAME).record.start.rules for each in found]
    return SimpleNamespace(text=text, names=[each.name for each in found], rules=rules)


@each_game
def test_every_numbered_rule_has_a_scenario_and_a_paragraph(game, suite):
    prefix, last = RULES[game.GAME.name]
    numbers = {f"{prefix}{number}" for number in range(1, last + 1)}
    assert set(game.GAME.rulebook) == numbers
    assert set(re.findall(rf"{prefix}\d+", " ".join(suite.names))) == numbers


@each_game
def test_every_option_value_has_a_scenario(game, suite):
    for field in attrs.fields(game.Rules):
        if field.init:
            used = {getattr(rules, field.name) for rules in suite.rules}
            if isinstance(field.default, StrEnum):
                assert used == set(type(field.default)), field.name
            else:
                assert len(used) > 1, field.name
            assert field.name != "turn_limit" or None in used


@each_game
def test_every_effect_kind_has_a_scenario(game, suite):
    assert set(re.findall(r"(?m)^expect effect (\S+)", suite.text)) == set(game.GAME.effect_kinds)


@each_game
def test_every_refusal_code_has_a_scenario(game, suite):
    codes = re.findall(r"(?m)^refuse .* because (\S+)", suite.text)
    assert set(codes) == set(game.GAME.refusal_codes)
