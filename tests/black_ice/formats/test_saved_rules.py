"""The options of a loaded save are kept for the next one. No save may get another's by that."""

import json

import pytest

from tabletop_rules import FormatError, black_ice
from tabletop_rules.black_ice import _save as saved_rules
from tabletop_rules.black_ice.house import Rule
from tabletop_rules.core import _json as reading

START = black_ice.new_game(black_ice.Rules(senior_gap=1), given="toll at a3")


class SpeedLimit(Rule):
    name = "speed limit"

    def __init__(self, most):
        self.most = most

    def distance(self, race, piece, rows):
        return min(rows, self.most)


@pytest.fixture(autouse=True)
def kept(monkeypatch):
    monkeypatch.setattr(saved_rules, "_KEPT", {})
    return saved_rules._KEPT


def save_with(**options):
    save = black_ice.to_dict(START)
    return json.dumps(save | {"rules": save["rules"] | options})


def test_the_same_options_are_built_once():
    first, second = (black_ice.from_json(save_with()) for _ in range(2))
    assert first.rules is second.rules
    assert second == START
    assert black_ice.from_json(save_with(senior_gap=2)).rules.senior_gap == 2


@pytest.mark.parametrize(("option", "value"), [("senior_gap", True), ("finger_lock", 0)])
def test_a_value_that_only_equals_a_kept_one_is_still_refused(option, value):
    assert getattr(black_ice.from_json(save_with()).rules, option) == value
    with pytest.raises(FormatError, match=rf"^\$\.rules: {option} must be"):
        black_ice.from_json(save_with(**{option: value}))


def test_variants_of_one_name_each_play_by_their_own_rules():
    for most, block in ((2, "a2"), (4, "a4"), (2, "a2")):
        game = black_ice.variant("slow", SpeedLimit(most))
        state = game.from_json(game.to_json(game.new_game(given="empty board")))
        assert game.apply(state, "rolled 6,1,1").piece("red small").block == block


def test_clients_cannot_fill_the_memory(kept):
    black_ice.from_json(save_with(stock={"toll" + " " * 5000: 1}))
    assert not kept
    for gap in range(1, 201):
        black_ice.from_json(save_with(senior_gap=gap))
        assert 1 <= len(kept) <= 100


def test_options_nested_too_deeply_to_print_are_refused():
    nest = []
    for _ in range(200_000):
        nest = [nest]
    with pytest.raises(FormatError, match="nested too deeply"):
        saved_rules.saved_rules(reading.Node({"stock": nest}), START.rules._house)


def test_a_good_save_words_no_error(monkeypatch):
    for name in ("quote", "visible", "shorten"):
        monkeypatch.setattr(reading, name, lambda *_: pytest.fail("No error needs this."))
    assert black_ice.from_json(save_with()) == START
