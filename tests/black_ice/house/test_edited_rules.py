"""A rule is edited in a running program, as in a notebook. Nothing may play by the old rule."""

import json
from random import Random

import pytest
from schemas import validator

from tabletop_rules import FormatError, Record, SetupError, scenarios
from tabletop_rules import black_ice as bi
from tabletop_rules.black_ice import house
from tabletop_rules.black_ice._staging import read_play
from tabletop_rules.testing._tape import Tape


class Oil(house.Catcher):
    name, count, table = "oil", 1, (1,) * 6


class Pad(house.Token):
    name, count, rows = "pad", 1, 20

    def on_stop(self, race, piece):
        yield house.Advance(piece, self.rows)


def test_a_script_plays_by_the_new_table(monkeypatch):
    for rows in (1, 5):
        monkeypatch.setattr(Oil, "table", (rows,) * 6)
        [script] = scenarios.parse("game: oily\ngiven oil at a3, red small at a3\nrolled 2,1,1")
        state = scenarios.run(script, bi.variant("oily", Oil())).record.state
        assert state.piece("red small").block == f"a{3 + rows}"


@pytest.mark.parametrize(
    ("name", "value"), [("table", (5,) * 6), ("count", 2), ("on_turn_end", lambda *_: ())]
)
def test_the_new_variant_refuses_a_state_of_the_old(monkeypatch, name, value):
    old = bi.variant("oily", Oil())
    monkeypatch.setattr(Oil, name, value)
    new = bi.variant("oily", Oil())
    assert old != new == bi.variant("oily", Oil())
    with pytest.raises(SetupError, match="another variant of that name"):
        new.step(old.new_game(), "placed oil at a3")


def test_the_planner_keeps_a_help_and_gives_a_hindrance_away(monkeypatch):
    game = bi.variant("pads", Pad())
    state = game.new_game(game.read_options({"stock.pad": "1"}))
    for rows, lanes in ((20, "abc"), (-20, "def")):
        monkeypatch.setattr(Pad, "rows", rows)
        assert bi.Planner()(state, Random(0)).block[0] in lanes


def test_a_record_that_now_ends_elsewhere_is_refused_unless_it_has_no_end(monkeypatch):
    game = bi.variant("pads", Pad())
    record = Record(game, game.new_game(given="pad at a3")).append("rolled 3,1,1")
    save = json.loads(record.to_json())
    validator(bi, "save").validate(save)
    assert save["end"]["pieces"]["red small"]["block"] == "a23"
    assert Record.from_json(game, json.dumps(save)) == record
    monkeypatch.setattr(Pad, "rows", 5)
    with pytest.raises(FormatError, match=r"^\$\.end: The events no longer lead"):
        Record.from_json(game, json.dumps(save))
    del save["end"]
    assert Record.from_json(game, json.dumps(save)).state.piece("red small").block == "a8"


def test_the_strategies_play_only_what_the_new_rule_allows(monkeypatch):
    """These bytes give a placing and 90 random events. A long jump ends the driving far sooner."""
    game = bi.variant("pads", Pad())
    pads = f"pad at {', '.join(f'{lane}{row}' for lane in bi.LANES for row in range(1, 42))}"
    start = game.new_game(game.read_options({"stock.pad": "1"}), given=[pads, "awaiting placement"])
    runs = []
    for rows in (0, 40):
        monkeypatch.setattr(Pad, "rows", rows)
        runs.append(Record(game, start).append(*read_play(Tape(b"\0\xff"), start)))
    assert [run.at(4).state.piece("red small").condition for run in runs] == ["clear", "home"]
