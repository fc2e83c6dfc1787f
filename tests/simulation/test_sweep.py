from concurrent.futures import ProcessPoolExecutor
from itertools import count
from math import sqrt
from statistics import NormalDist

import attrs
import pytest
from little_games import walk
from null_changes import DUEL, is_false_alarm

from tabletop_rules import SetupError, WrongTypeError, black_ice, freeze_tag
from tabletop_rules.simulation import Simulation, compare, sweep


def tag(hit):
    start = freeze_tag.new_game(freeze_tag.Rules(limited_borders=True, turn_limit=8))
    return Simulation(freeze_tag.GAME, start, policies={"nickel": freeze_tag.Skill(hit=hit)})


def test_the_test_is_of_the_differences_game_by_game():
    first, second = tag(0.5), tag(0.55)
    (result,) = sweep(first, [second], 120)
    assert (result.first, result.second, result.paired) == (first.run(120), second.run(120), True)
    found = {each.measure: each.p_value for each in result.differences}
    measures = {
        "mean events": len,
        "wins: nickel": lambda record: freeze_tag.holds(record.state, "winner nickel"),
        "ends: turn-limit": lambda record: freeze_tag.outcome(record.state).reason == "turn-limit",
    }
    for name, measure in measures.items():
        changes = [measure(second.record(n)) - measure(first.record(n)) for n in range(120)]
        z = sum(changes) / sqrt(sum(change**2 for change in changes))
        assert found[name] == pytest.approx(2 * NormalDist().cdf(-abs(z)))


def test_pairing_finds_what_two_plain_reports_miss():
    first, second = (
        Simulation(black_ice.GAME, black_ice.new_game(black_ice.Rules(tree_chip=chip)))
        for chip in ("every_attempt", "once")
    )
    (result,) = sweep(first, [second], 60)
    assert result.beyond_noise
    assert not compare(result.first, result.second).beyond_noise


def test_the_same_games_show_no_difference():
    (result,) = sweep(tag(0.5), [tag(0.5)], 40)
    assert {each.p_value for each in result.differences} == {1}


def test_the_rows_share_one_chance_of_a_false_alarm():
    """Ten games of 40 change from red to yellow: p = 0.0016, and four measures are tested."""
    games = walk({0: {"red": 1}})

    def yellow_in(numbers):
        calls = count()
        game = attrs.evolve(
            games, random_event=lambda *_: "yellow" if next(calls) < numbers else "red"
        )
        return Simulation(game, 0)

    assert sweep(yellow_in(0), [yellow_in(10) for _ in range(7)], 40)[0].beyond_noise
    assert not sweep(yellow_in(0), [yellow_in(10) for _ in range(9)], 40)[0].beyond_noise


def test_false_alarms_are_rare():
    """At the promised 5%, over 7 in 60 would come less than one time in a hundred."""
    assert sum(is_false_alarm(seed, 30, [1]) for seed in range(60)) <= 7


def test_a_sweep_is_the_same_on_any_executor():
    with ProcessPoolExecutor(2) as pool:
        assert sweep(tag(0.5), [tag(0.7)], 110, pool, window=2) == sweep(tag(0.5), [tag(0.7)], 110)


def test_bad_sweeps():
    with pytest.raises(WrongTypeError):
        sweep(tag(0.5), [tag(0.5).run(1)], 10)
    with pytest.raises(SetupError):
        sweep(tag(0.5), [tag(0.7)], 0)


def test_a_report_counts_the_games_that_went_on_to_another_race():
    """Every race ties after one turn, so in nine events each game has several: it counts once."""
    start = black_ice.new_game(black_ice.Rules(stock={}, turn_limit=1))
    ties = Simulation(black_ice.GAME, start, max_events=9)
    report = ties.run(60)
    assert (report.rematches, report.to_dict()["rematches"]) == (60, 60)
    assert "Games that went on to another race: 60 (100.0%)." in str(report)
    assert "another race: 60 and 0." in str(
        compare(report, attrs.evolve(ties, until="tied").run(1))
    )
    assert "another race" not in str(Simulation(black_ice.GAME, DUEL).run(5))
