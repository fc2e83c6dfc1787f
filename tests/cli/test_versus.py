"""``simulate --versus`` with several values, ``--csv`` and ``--policy``."""

import csv
import json

import pytest

SMALL = "simulate", "black-ice", "--rule", "track_length=13", "--games", "3", "--until", "tied"


def rows(result):
    return list(csv.DictReader(result.out.splitlines()))


def test_each_value_is_played_as_it_would_be_alone(cli):
    found = json.loads(
        cli(*SMALL, "--versus", "senior_gap=1", "--versus", "Senior Gap=12", "--json").out
    )
    assert [row["changes"] for row in found["sweep"]] == [{"senior_gap": "1"}, {"senior_gap": "12"}]
    for row, gap in zip(found["sweep"], (1, 12), strict=True):
        assert row["first"] == json.loads(cli(*SMALL, "--json").out)
        assert row["second"] == json.loads(cli(*SMALL, "--rule", f"senior_gap={gap}", "--json").out)


def test_several_names_make_every_combination(cli):
    flags = "--versus", "pennies=1,pennies=2,turn_limit=1", "--versus", "turn_limit=2"
    table = rows(cli("simulate", "freeze-tag", "--games", "2", *flags, "--csv"))
    assert [(row["pennies"], row["turn_limit"]) for row in table] == [
        ("3", "none"), ("1", "1"), ("1", "2"), ("2", "1"), ("2", "2"),
    ]  # fmt: skip


def test_a_sweep_of_a_token_keeps_the_rest_of_the_stock(cli):
    """Each team has 30 tokens besides its ice."""
    flags = "--versus", "stock.ice=0", "--versus", "stock.black ice=2", "--until", "race-started"
    table = rows(cli(*SMALL, *flags, "--csv"))
    assert [(r["stock.ice"], r["mean events"]) for r in table] == [
        ("7", "74.0"),
        ("0", "60.0"),
        ("2", "64.0"),
    ]
    one = "--versus", "stock.ice=2", "--until", "race-started", "--csv"
    assert rows(cli(*SMALL, *one, "--keep-stock"))[1]["mean events"] == "64.0"
    assert rows(cli(*SMALL, *one))[1]["mean events"] == "4.0"
    assert rows(cli(*SMALL, "--rule", *one[1:], "--keep-stock"))[0]["mean events"] == "64.0"
    assert "and no other tokens" in cli(*SMALL, *one).err


def test_a_sweep_of_a_skill(cli):
    """With no strays, a nickel that never hits runs out of turns, and one that always does wins."""
    flags = (
        "simulate",
        "freeze-tag",
        "--rule",
        "pennies=1,turn_limit=1",
        "--stray",
        "0",
        "--games",
        "40",
    )
    flags += "--versus", "hit.nickel=0", "--versus", "hit.nickel=1"
    first, never, always = rows(cli(*flags, "--csv"))
    assert (first["hit.nickel"], first["p wins: nickel"]) == ("0.5", "")
    assert (never["wins: nickel"], always["wins: nickel"]) == ("0.0", "1.0")
    assert "wins: nickel" in always["beyond noise"]
    text = cli(*flags).out.splitlines()
    assert text[-3].split()[:3] == ["1", "0.0%*", "100.0%*"]
    assert text[-1] == "* differs from the first row beyond noise."


def test_a_spreadsheet_takes_no_value_for_a_formula(cli):
    table = rows(cli(*SMALL, "--versus", "distances.ducks=1 1 1 1 1 1", "--csv"))
    assert [row["distances.ducks"] for row in table] == ["'-1 -2 -3 -4 -5 -6", "1 1 1 1 1 1"]


def test_one_run_as_csv(cli):
    (row,) = rows(cli("simulate", "freeze-tag", "--games", "5", "--csv"))
    assert (row["games"], row["wins: nickel"], row["rematches"]) == ("5", "1.0", "0")


def test_the_planner_plays_a_side_or_both(cli):
    def planned(*flags):
        out = cli(*SMALL, "--rule", "stock.toll=2", "--json", *flags).out
        report = json.loads(out).get("second") or json.loads(out)
        return [side for side, model in report["models"].items() if "planner" in model]

    assert planned("--policy", "Yellow=planner") == ["yellow"]
    assert planned("--policy", "planner", "--workers", "2") == ["red", "yellow"]
    assert planned("--policy", "planner", "--versus", "policy.yellow=random") == ["red"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("black-ice --policy blue=planner", "no side 'blue'"),
        ("black-ice --policy red=clever", "planner or random, not 'clever'"),
        ("freeze-tag --policy planner", "Only Black Ice"),
        ("black-ice --versus hit=0.3", "Only Freeze Tag"),
        ("freeze-tag --versus hit=1 --versus hit=2", "from 0 to 1"),
        (
            "freeze-tag --versus " + ",".join(f"turn_limit={n + 1}" for n in range(101)),
            "at most 100 rows",
        ),
        ("freeze-tag --csv --json", "not allowed with"),
    ],
    ids=range(7),
)
def test_mistakes_are_named(cli, flags, cause):
    result = cli("simulate", *flags.split())
    assert (result.status, result.out) == (2, "")
    assert cause in result.err
