import json
import pickle
from collections import Counter
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction
from math import comb
from types import SimpleNamespace
from xml.etree import ElementTree

import attrs
import pig
import pytest
from hypothesis.vendor.pretty import pretty
from little_games import walk

from tabletop_rules import SetupError, TabletopError, black_ice, freeze_tag
from tabletop_rules.simulation import Report, Simulation, compare

TAG = freeze_tag.GAME, freeze_tag.new_game(freeze_tag.Rules(limited_borders=True))


def report(games, red, lengths=None):
    wins, lengths = {"red": red, "yellow": games - red}, lengths or {10: games}
    return Report(
        games, wins, {"tree": games}, lengths, {0: games}, {}, {}, {"tree": 0}, {"all": "x"}, 0
    )


def test_a_tree_duel_has_the_odds_that_the_rules_give():
    """An attempt succeeds one time in four, so the first to try wins 1/4 / (1 - 9/16) = 4/7."""
    home = [f"{piece} home" for piece in black_ice.Piece]
    start = black_ice.new_game(black_ice.Rules(small_piece="free"), given=home)
    result = Simulation(black_ice.GAME, start).run(4000)
    assert result.wins["red"] / 4000 == pytest.approx(4 / 7, abs=0.025)
    assert result.to_dict()["turns"]["mean"] == pytest.approx(4, abs=0.2)
    assert (result.endings, result.effects["stacked"]) == ({"tree": 4000}, 8000)


@pytest.mark.slow
def test_first_races_match_two_independent_implementations():
    result = Simulation(black_ice.GAME, black_ice.new_game(), until="tied").run(800)
    shares = {ending: count / 800 for ending, count in result.endings.items()}
    assert shares == {
        "tree": pytest.approx(0.55, abs=0.05),
        "most-pieces": pytest.approx(0.40, abs=0.05),
        "tied": pytest.approx(0.046, abs=0.022),
    }
    assert result.to_dict()["turns"]["mean"] == pytest.approx(40.5, abs=1.5)


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_a_seed_gives_the_same_report_on_any_executor(pool):
    simulation = Simulation(*TAG, seed=7, policies={"nickel": freeze_tag.Skill(hit=0.7)})
    with pool(2) as executor:
        assert json.dumps(simulation.run(175, executor, window=2).to_dict()) == json.dumps(
            simulation.run(175).to_dict()
        )
    assert attrs.evolve(simulation, seed=8).run(175) != simulation.run(175)


def test_the_report_is_the_sum_of_its_records():
    simulation = Simulation(*TAG, max_events=12)
    result, records = simulation.run(120), [simulation.record(number) for number in range(120)]
    outcomes = [freeze_tag.outcome(record.state) for record in records]
    endings = [outcome.reason if outcome else "unfinished" for outcome in outcomes]
    effects = [effect for record in records for step in record.replay() for effect in step.effects]
    assert result.endings == Counter(endings)
    assert result.examples == {ending: endings.index(ending) for ending in endings}
    assert +Counter(result.wins) == Counter(outcome.winner for outcome in outcomes if outcome)
    assert result.events == Counter(map(len, records))
    assert (result.effects, result.rules) == (
        Counter(e.kind for e in effects),
        Counter(e.rule for e in effects),
    )
    assert 0 < result.unfinished == 120 - sum(result.wins.values())


def test_policies_decide_for_their_side_but_never_roll():
    def lane_a(state, rng):
        return "placed toll at a1" if not state.token_at("a1") else 1 / 0

    start = black_ice.new_game(black_ice.Rules(stock={"toll": 1}, turn_limit=4))
    simulation = Simulation(black_ice.GAME, start, policies={"red": lane_a}, until="tied")
    assert {simulation.record(n).events[0].block for n in range(9)} == {"a1"}
    assert len({simulation.record(n).events[1].block for n in range(9)}) > 1
    assert "red: lane_a" in str(simulation.run(1))


def test_a_perfect_nickel_wins_in_three_flicks():
    policies = {"nickel": freeze_tag.Skill(hit=1, off=0, stray=0), "pennies": lambda *_: "passed"}
    result = Simulation(
        freeze_tag.GAME, freeze_tag.new_game(given="turn nickel"), policies=policies
    ).run(20)
    assert (result.wins, result.events) == ({"pennies": 0, "nickel": 20}, {5: 20})
    assert "nickel: skill model (hit 1, off 0, stray 0)" in str(result)


def test_a_game_with_only_the_required_parts():
    result = Simulation(pig.GAME, pig.new_game(pig.Rules(10))).run(50)
    assert sum(result.wins.values()) == result.endings["goal"] == 50
    assert "Turns" not in str(result)


def test_work_is_handed_out_a_little_at_a_time_and_cancelled():
    futures = []

    class Slow(Executor):
        def submit(self, work, batch):
            futures.append(Future())
            if len(futures) == 1:
                futures[0].set_result(work(batch))
            return futures[-1]

    progress = Simulation(*TAG).progress(10**9, Slow(), window=4)
    assert next(progress).games == 50
    progress.close()
    assert [future.cancelled() for future in futures] == [False, True, True, True]


@pytest.mark.parametrize(
    ("wins", "interval"),
    [(50, (0.4038, 0.5962)), (0, (0, 0.0370)), (100, (0.9630, 1)), (10, (0.0552, 0.1744))],
)
def test_wilson_intervals(wins, interval):
    assert report(100, wins).interval("red") == pytest.approx(interval, abs=1e-4)


def test_the_histogram_counts_every_game_and_is_not_squashed_by_one():
    lengths = dict.fromkeys(range(10, 26), 10) | {9000: 1}
    bars = [line.split() for line in str(report(161, 0, lengths)).splitlines() if "#" in line]
    assert [(bar[0], bar[-1]) for bar in (bars[0], bars[-1])] == [
        ("10-11", "20"),
        ("24-9000", "21"),
    ]
    assert sum(int(bar[-1]) for bar in bars) == 161
    assert "median 18, 10 to 9000" in str(report(161, 0, lengths))


def test_comparison():
    """For 500 against 560 of 1,000, Fisher's test counts the splits of 1,060 wins as uneven."""
    result = compare(report(1000, 500), report(1000, 560))
    as_uneven = 2 * sum(comb(1000, n) * comb(1000, 1060 - n) for n in range(60, 501))
    assert result.differences[0].p_value == pytest.approx(as_uneven / comb(2000, 1060))
    assert [each.beyond_noise for each in result.differences] == [True, True, False, False]
    assert "The difference is beyond noise" in str(result)
    # With 550, p = 0.028: under 5%, but not under the share of it that one of four measures gets.
    assert "No difference" in str(compare(report(1000, 500), report(1000, 550)))
    few = compare(report(29, 0), report(1000, 1000))
    assert (few.beyond_noise, "within noise" in str(few), "takes 30 games" in str(few)) == (
        False,
        False,
        True,
    )


@pytest.mark.parametrize(
    "options",
    [
        {"seed": "a"},
        {"max_events": 0},
        {"until": "tied"},
        {"policies": {"dimes": print}},
        {"policies": {"nickel": 1}},
    ],
)
def test_bad_simulations(options):
    with pytest.raises(SetupError):
        Simulation(*TAG, **options)


def test_bad_calls():
    for call in (
        lambda: Simulation(*TAG).run(0),
        lambda: Simulation(*TAG).record(-1),
        lambda: Simulation(pig.GAME, pig.new_game(), policies={"north": print}),
        lambda: compare(report(1, 1), None),
    ):
        with pytest.raises(TabletopError):
            call()


def test_a_number_of_workers_is_not_an_executor():
    with pytest.raises(TypeError, match="Expected an Executor"):
        Simulation(freeze_tag.GAME, freeze_tag.new_game()).run(20, 2)


def test_a_game_with_only_odds_is_played_by_them():
    def loaded(state):
        return () if state.total else [("rolled 6", Fraction(9, 10)), ("rolled 2", Fraction(1, 10))]

    simulation = Simulation(attrs.evolve(pig.GAME, chances=loaded), pig.new_game(), max_events=1)
    first_rolls = Counter(simulation.record(number).last_event for number in range(1000))
    assert first_rolls == {
        "rolled 6": pytest.approx(900, abs=40),
        "rolled 2": pytest.approx(100, abs=40),
    }


def test_a_notebook_shows_a_report_as_its_table_and_names_stay_text():
    first = attrs.evolve(report(100, 50), models={"all": "<b> & co"})
    for shown in (first, compare(first, report(100, 60))):
        assert pretty(shown) == str(shown)
        page = ElementTree.fromstring(shown._repr_html_())
        assert (page.tag, len(page), page.text) == ("pre", 0, str(shown))
        assert "monospace" in page.get("style")


def test_one_rare_game_in_a_small_run_is_no_alarm():
    """One of 30 games and five of 5,000 are far longer. The small run has one of six 3.5% of the time."""
    result = compare(report(30, 1, {10: 29, 9000: 1}), report(5000, 5, {10: 4995, 9000: 5}))
    assert result.differences[0].p_value == pytest.approx(1 - comb(5000, 6) / comb(5030, 6))
    assert not result.beyond_noise


SHORT_RACE = black_ice.new_game(black_ice.Rules(track_length=6, stock={"toll": 2}))


def any_placing(state, rng):
    return rng.choice(black_ice.legal_events(state))


def test_a_policy_may_not_place_for_a_side_that_another_plays():
    for yellow in ({}, {"yellow": black_ice.Planner()}):
        simulation = Simulation(black_ice.GAME, SHORT_RACE, policies={"red": any_placing, **yellow})
        with pytest.raises(SetupError, match="red, 'any_placing', gave 'yellow placed toll at"):
            simulation.run(20)
    both = Simulation(
        black_ice.GAME, SHORT_RACE, policies=dict.fromkeys(black_ice.Team, any_placing)
    )
    assert both.run(20).models == {"red": "any_placing", "yellow": "any_placing"}


def first_rolls(simulation):
    records = map(simulation.record, range(20))
    return [next(event for event in record.events if event.kind == "roll") for record in records]


def test_no_policy_and_no_stock_changes_the_dice():
    def seeding(state, rng):
        rng.seed(1)
        return black_ice.random_event(state, rng)

    usual = Simulation(black_ice.GAME, SHORT_RACE, until="tied")
    seeded = attrs.evolve(usual, policies={"red": seeding})
    stocked = attrs.evolve(usual, start=black_ice.new_game(black_ice.Rules(stock={"ice": 5})))
    assert first_rolls(usual) == first_rolls(seeded) == first_rolls(stocked)
    assert len(set(first_rolls(seeded))) > 10
    assert len({seeded.record(n).events[1] for n in range(20)}) > 10  # Yellow's first placing.


def test_a_policy_for_no_side_never_rolls():
    game = attrs.evolve(walk({0: {"a": 1}}), prompt=lambda state: SimpleNamespace(side=None))
    assert Simulation(game, 0, policies={None: lambda *_: "b"}).run(1).wins == {"a": 1}


TWO_TURNS = black_ice.Rules(turn_limit=2, stock={"toll": 1})
TIED = black_ice.apply(black_ice.new_game(TWO_TURNS, given="empty board"), *["rolled 1,1,1"] * 2)


@pytest.mark.parametrize(
    ("game", "start", "turns"),
    [
        (black_ice, black_ice.new_game(TWO_TURNS), 2),
        (black_ice, black_ice.new_game(TWO_TURNS, given="empty board"), 2),
        (black_ice, TIED, 2),
        (freeze_tag, freeze_tag.new_game(freeze_tag.Rules(turn_limit=1)), 2),
        (freeze_tag, freeze_tag.new_game(given="all pennies frozen"), 0),
    ],
    ids=["placing", "racing", "tied", "opening", "over"],
)
def test_the_turn_that_a_run_starts_in_is_counted(game, start, turns):
    until = "tied" if game is black_ice else None
    assert Simulation(game.GAME, start, until=until).run(5).turns == {turns: 5}


def test_a_game_without_turns_reports_no_count_of_them():
    assert Simulation(pig.GAME, pig.new_game()).run(1).to_dict()["turns"] is None


class Sharing:
    """Like Dask's executor, it makes one task of calls that pickle alike. Each runs on demand."""

    def __init__(self):
        self.tasks = {}

    def submit(self, *call):
        key = pickle.dumps(call)
        if key not in self.tasks:
            self.tasks[key] = task = Future()
            task.result = lambda: Future.result(task) if task.cancelled() else call[0](*call[1:])
        return self.tasks[key]


def test_closing_one_run_cancels_no_other_of_the_same_simulation():
    simulation, executor = Simulation(*TAG), Sharing()
    first, second = (simulation.progress(150, executor) for _ in range(2))
    assert next(first) == next(second)
    first.close()
    assert [report.games for report in second] == [100, 150]
