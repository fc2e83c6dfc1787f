import json
import sys
from pathlib import Path

import pytest

from tabletop_rules.simulation import Simulation

LAST_PENNY = "game: freeze tag\ngiven turn nickel\ngiven penny 1 frozen\ngiven penny 2 frozen"


def test_json_is_the_same_for_any_number_of_workers(cli):
    one, two = (
        cli("simulate", "black-ice", "--games", "60", "--workers", w, "--json") for w in "12"
    )
    assert (one.status, one.out, one.err) == (0, two.out, "")
    report = json.loads(one.out)
    assert report["games"] == sum(report["wins"].values()) == sum(report["endings"].values()) == 60


def test_from_a_position_with_a_stated_skill(cli):
    flags = "--from", "-", "--hit", "nickel=1", "--off", "0", "--rule", "limited_borders=true"
    report = json.loads(cli("simulate", "freeze-tag", *flags, "--json", stdin=LAST_PENNY).out)
    assert (report["wins"], report["events"]["counts"]) == (
        {"pennies": 0, "nickel": 1000},
        {"1": 1000},
    )
    assert report["models"]["nickel"] == "skill model (hit 1, off 0, stray 0.1)"


def test_versus_changes_only_what_it_names(cli):
    flags = "--rule", "stock.toll=1,track_length=2", "--versus", "stock.ice=2", "--until", "tied"
    result = json.loads(cli("simulate", "black-ice", *flags, "--games", "50", "--json").out)
    assert [result[which]["effects"]["placed"] for which in ("first", "second")] == [100, 200]
    assert max(map(int, result["second"]["turns"]["counts"])) < 100
    out = cli("simulate", "freeze-tag", "--versus", "limited_borders=true").out
    assert "ends: nickel-off" in out
    assert out.endswith("The difference is beyond noise.\n")


def test_a_report_says_that_a_stock_is_replaced_whole(cli):
    out = cli("simulate", "black-ice", "--games", "1", "--versus", "stock.toll=10").out
    assert out.startswith("The second set of rules has stock.toll=10, and no other tokens.\n")


@pytest.mark.parametrize(
    "lines",
    [
        ["rules: turn_limit=6", "given empty board", *["rolled 1,1,1"] * 4],
        ["rules: finger_lock=true", "given finger 4 at a1", "rolled 1,1,1"],
        [
            "rules: tree_chip=once",
            *(f"given red {size} home" for size in ("small", "medium", "large")),
            *("flipped no", "rolled 1", "rolled 1,1,1"),
        ],
    ],
    ids=["turn number", "finger lock", "flipped no"],
)
def test_changing_a_rule_keeps_the_whole_position(cli, lines):
    script = "\n".join(["game: black ice", *lines])
    flags = "simulate", "--from", "-", "--record", "0", "--json"
    plain, changed = (
        json.loads(cli(*flags, *more, stdin=script).out)["start"]
        for more in ([], ["--versus", "senior_gap=3"])
    )
    assert changed == plain | {"rules": plain["rules"] | {"senior_gap": 3}}


def test_under_other_rules_a_piece_at_its_start_is_still_at_its_start(cli):
    flags = "--from", "-", "--rule", "traffic=parallel", "--record", "0", "--json"
    out = cli("simulate", *flags, stdin="game: black ice\ngiven toll at a3").out
    assert json.loads(out)["start"]["pieces"]["yellow small"]["block"] == "f0"


def test_any_game_comes_back_as_a_scenario(cli):
    flags = "simulate", "freeze-tag", "--rule", "limited_borders=true", "--seed", "3"
    number = json.loads(cli(*flags, "--json").out)["examples"]["nickel-off"]
    script = cli(*flags, "--record", str(number)).out
    assert script.endswith("expect winner pennies\n")
    assert cli("run", "-", stdin=script).status == 0


def test_a_terminal_sees_progress_and_ctrl_c_reports_what_is_done(cli, monkeypatch):
    play = Simulation._play_batch

    def interrupted(self, numbers):
        if numbers.start == 100:
            raise KeyboardInterrupt
        return play(self, numbers)

    monkeypatch.setattr(Simulation, "_play_batch", interrupted)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    result = cli("simulate", "freeze-tag")
    assert (result.status, result.out[:10]) == (130, "100 games.")
    assert "50 of 1,000 games" in result.err
    assert result.err.endswith("Interrupted after 100 games.\n")


def test_a_report_is_the_same_to_the_letter_however_the_games_were_batched(cli, monkeypatch):
    """A busy machine makes the batches smaller."""
    reports = set()
    for size in range(1, 13):
        monkeypatch.setattr("tabletop_rules.cli._simulate._batch_size", lambda _, size=size: size)
        reports.add(cli("simulate", "black-ice", "--games", "12", "--json").out)
    assert len(reports) == 1


def test_a_token_that_does_nothing_changes_no_count_of_turns(cli):
    Path("idle.py").write_text(
        "from tabletop_rules.black_ice import house, variant\n"
        "class Idle(house.Token):\n"
        "    name, count = 'idle', 1\n"
        "    def on_stop(self, race, piece): pass\n"
        "GAME = variant('idle', Idle())"
    )
    flags = "idle --load idle.py --rule stock.idle=0 --versus stock.idle=1 --games 30 --json"
    result = cli("simulate", *flags.split())
    found = json.loads(result.out)
    assert found["first"]["turns"] == found["second"]["turns"]
    assert (found["beyond_noise"], "fewer" in result.err) == (False, False)
