"""The strategies come to the rare places of both games."""

import importlib
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import seed, settings
from sampling import SEEDS, examples

from tabletop_rules import black_ice
from tabletop_rules.black_ice import strategies as ice
from tabletop_rules.freeze_tag import strategies as tag


def awaited(state):
    prompt = black_ice.prompt(state)
    return [prompt.kind if prompt else "over"]


def is_deadlock(state, released):
    """The senior let go although a racing team-mate is not ahead at all."""
    team = released.piece.team
    rows = {
        name: state.seen_by(team, piece.block).progress
        for name, piece in state.pieces.items()
        if name.team == team and piece.condition not in ("home", "wrecked")
    }
    return any(row <= rows[released.piece] for name, row in rows.items() if name != released.piece)


def race_places(record):
    for step in record.replay():
        yield from awaited(step.state)
        for effect in step.effects:
            yield effect.kind
            if (
                effect.rule == "BI9"
                and effect.kind == "released"
                and is_deadlock(step.state, effect)
            ):
                yield "deadlock"


def tag_places(record):
    for step in record.replay():
        rules = [effect.rule for effect in step.effects]
        yield from rules
        if "FT5" in rules and "FT6" in rules[rules.index("FT5") :]:
            yield "rebound"


@pytest.mark.slow
@pytest.mark.parametrize("number", SEEDS)
def test_300_examples_reach_the_rare_places(number):
    for strategy, places, rare in (
        (tag.records(), tag_places, ["rebound", "FT11", "FT12"]),
        (
            ice.records(),
            race_places,
            ["lane roll", "deadlock", "crashed", "tied", "tree roll", "placed"],
        ),
        (
            ice.states(),
            awaited,
            ["lane roll", "chip", "tree roll", "play again", "placement", "over"],
        ),
    ):
        seen = Counter(place for each in examples(strategy, 300, number) for place in places(each))
        assert all(seen[place] for place in rare), seen


@pytest.fixture
def measure(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "benchmarks" / "false_claims")
    return importlib.import_module("measure")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("way", "floor"),
    [("records", 0.9), ("steps", 0.7), ("states", 0.7), ("states with events", 0.6)],
)
def test_one_run_refutes_most_of_the_benchmarks_false_claims(way, floor, measure):
    """One seed can be well below the mean of ten, and another Hypothesis draws other examples."""
    groups = measure.seen_claims()
    refuted = sum(len(measure.refuting_examples(claims, way, 0)) for claims in groups)
    assert refuted >= floor * sum(len(claims.for_way(way)) for claims in groups)


@pytest.mark.slow
def test_one_run_of_every_step_refutes_nearly_all_of_the_held_out_claims(measure):
    for claims in measure.claims_in("held_out"):
        refuted = measure.refuting_examples(claims, "every_step", 0)
        assert len(refuted) >= len(claims.for_way("every_step")) - 1


@pytest.mark.slow
def test_crashes_decide_races_and_end_long_drives():
    met = set()

    @seed(1)
    @settings(max_examples=2000)
    @ice.every_step(black_ice.Rules(), max_events=3)
    def look(before, step):
        for move, crash in pairwise(step.effects):
            if (move.kind, crash.kind) == ("moved", "crashed"):
                last = step.effects[-1]
                met.add(abs(move.to_block.row - move.from_block.row))
                met.add((last.kind, getattr(last, "winner", None) == crash.piece.team))

    look()
    assert {10, 12, 36, ("tied", False), ("won", False), ("won", True)} <= met
