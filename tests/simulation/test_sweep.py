import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import count

import attrs
import pytest
from little_games import walk
from null_changes import DUEL, is_false_alarm

from tabletop_rules import SetupError, WrongTypeError, black_ice, freeze_tag
from tabletop_rules.simulation import Simulation, compare, sweep


def tag(hit):
    start = freeze_tag.new_game(freeze_tag.Rules(limited_borders=True, turn_limit=8))
    return Simulation(freeze_tag.GAME, start, policies={"nickel": freeze_tag.Skill(hit=hit)})


def by_every_choice_of_signs(changes):
    @cache
    def as_far(at, total):
        if at == len(changes):
            return abs(total) >= abs(sum(changes))
        return (as_far(at + 1, total + changes[at]) + as_far(at + 1, total - changes[at])) / 2

    return as_far(0, 0)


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
        assert found[name] == pytest.approx(by_every_choice_of_signs(changes))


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
    assert (result.identical, result.to_dict()["identical"]) == (True, True)
    assert str(result).splitlines()[-1].startswith("Nothing differed")
    assert not sweep(tag(0.5), [tag(0.6)], 40)[0].identical
    assert not compare(result.first, result.second).identical


def test_a_token_that_does_nothing_is_not_beyond_noise():
    class Litter(black_ice.house.Token):
        name, count = "litter", 3

        def on_stop(self, race, piece):
            return ()

    game, options = (
        black_ice.variant("untidy", Litter()),
        {"track_length": "6", "stock.litter": "4"},
    )
    first = Simulation(
        game, game.new_game(game.read_options(options | {"stock.litter": "1"})), until="tied"
    )
    second = attrs.evolve(first, start=game.new_game(game.read_options(options)))
    (result,) = sweep(first, [second], 40)
    (events,) = (each for each in result.differences if not each.judged)
    assert (events.measure, events.second - events.first) == ("mean events", pytest.approx(6))
    assert (events.beyond_noise, result.beyond_noise) == (False, False)
    assert "+6.0  not judged" in str(result)


def test_the_rows_share_one_chance_of_a_false_alarm():
    """Ten games of 40 change from red to yellow: p = 2/1024, and 5% shared by 24 tests is more."""
    games = walk({0: {"red": 1}})

    def yellow_in(numbers):
        calls = count()
        game = attrs.evolve(
            games, random_event=lambda *_: "yellow" if next(calls) < numbers else "red"
        )
        return Simulation(game, 0)

    assert sweep(yellow_in(0), [yellow_in(10) for _ in range(6)], 40)[0].beyond_noise
    assert not sweep(yellow_in(0), [yellow_in(10) for _ in range(7)], 40)[0].beyond_noise
    (four,) = sweep(yellow_in(0), [yellow_in(4)], 40)
    assert four.differences[0].p_value == pytest.approx(2 / 2**4)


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


def one_turn(pennies):
    """The nickel has one flick, which always hits. So it wins against one penny, and loses to two."""
    start = freeze_tag.new_game(
        freeze_tag.Rules(pennies=pennies, turn_limit=1), given="turn nickel"
    )
    return Simulation(freeze_tag.GAME, start, policies={"nickel": freeze_tag.Skill(hit=1, stray=0)})


def test_a_sweep_prints_a_row_for_each_run_with_the_options_that_differ():
    rows = [line.split() for line in str(sweep(one_turn(1), [one_turn(2)], 40)).splitlines()]
    at = next(at for at, row in enumerate(rows) if row[:1] == ["run"])
    assert [row[:4] for row in rows[at : at + 3]] == [
        ["run", "pennies", "pennies", "nickel"],
        ["0", "1", "0.0%", "100.0%"],
        ["1", "2", "100.0%*", "0.0%*"],
    ]


def test_a_sweep_is_still_a_tuple():
    result = sweep(one_turn(1), [one_turn(2)], 4)
    assert result == (result[0],) == (copy := pickle.loads(pickle.dumps(result)))
    assert str(copy) == str(result)
    assert str(sweep(one_turn(1), [], 4)) == "()"


def test_a_game_that_cannot_write_its_options_can_be_swept():
    run = attrs.evolve(one_turn(1), game=attrs.evolve(freeze_tag.GAME, write_options=None))
    assert "Nothing differed" in str(sweep(run, [run], 4))
