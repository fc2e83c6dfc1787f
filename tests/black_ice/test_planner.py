from random import Random

import house_rules
import pytest
from hypothesis import given, settings
from plans import PLANS
from race_states import EACH_PHASE

from tabletop_rules import IllegalEventError, TabletopError, WrongTypeError
from tabletop_rules import black_ice as bi
from tabletop_rules.black_ice import house, strategies
from tabletop_rules.simulation import Simulation

PLANNER = bi.Planner()


def placed(state, policies, seed=0, game=bi.GAME):
    return Simulation(game, state, seed=seed, policies=policies, until="race-started").record(0)


def share_won(state, side, others, boards):
    """Over 30 races on each board, since the placing is what takes the time."""
    starts = [placed(state, {side: PLANNER} | others, seed).state for seed in range(boards)]
    reports = [Simulation(bi.GAME, s, seed=n, until="tied").run(30) for n, s in enumerate(starts)]
    return sum(report.wins[side] for report in reports) / (30 * boards)


@pytest.mark.slow
@pytest.mark.parametrize("side", bi.Team)
def test_it_beats_random_placing(side):
    """Four boards only tell it from a poor plan. `benchmarks/planner.py` measures the share."""
    assert share_won(bi.new_game(), side, {}, 4) > 0.8


@pytest.mark.slow
@pytest.mark.parametrize("plan", PLANS)
def test_it_beats_a_simple_plan(plan):
    assert share_won(bi.new_game(), "yellow", {"red": plan}, 2) > 0.55


def test_after_a_tie_it_keeps_its_obstacles_out_of_its_own_way():
    assert share_won(bi.new_game(given=["race 2", "awaiting placement"]), "red", {}, 4) > 0.6


def test_it_varies_with_its_random_and_nothing_else():
    start = bi.new_game(bi.Rules(track_length=12, stock={"toll": 3, "ice": 3}))
    boards = [placed(start, dict.fromkeys(bi.Team, PLANNER), seed).events for seed in (0, 0, 1, 2)]
    assert (boards[0], len(set(boards))) == (boards[1], 3)


@settings(max_examples=15)
@given(strategies.rules(track_length=13))
def test_it_places_legally_under_any_options(rules):
    for race in ("race 1", "race 2"):
        state = bi.new_game(rules, given=[race, "awaiting placement"] if rules.stock else [])
        for number in range(min(4, 2 * sum(rules.stock.values()))):
            event = PLANNER(state, Random(number))
            assert event in bi.legal_events(state)
            state = bi.apply(state, event)


class Glue(house.Catcher):
    name, count = "glue", 1

    def lets_go(self, race, piece):
        return race.turn % 2 == 0


class Kerb(house.Token):
    name, count = "kerb", 1

    def on_stop(self, race, piece):
        yield house.RemoveToken(race.block(piece))
        yield house.ChangeLane(piece, 1)


HOUSE = bi.variant(
    "all", house_rules.Portal(), house_rules.Mine(), house_rules.Shield(), Glue(), Kerb()
)


@pytest.mark.parametrize(
    ("token", "options", "lanes"),
    [
        ("ice", {}, "abc"),
        ("toll", {}, "def"),
        ("troll", {"troll_holds": "team"}, "def"),
        ("ice", {"distances.ice": "-3 -3 -3 0 0 0"}, "def"),
        ("ducks", {"distances.ducks": "9 9 9 9 9 9"}, "abc"),
        ("oil", {"distances.oil": "0 0 1 1 2 2"}, "def"),
        ("finger 1", {"chain_tokens": "false"}, "de"),
        ("portal", {}, "abc"),
        ("mine", {}, "def"),
        ("glue", {}, "def"),
        ("kerb", {}, "de"),
    ],
)
def test_it_reads_what_a_token_does_from_the_rules(token, options, lanes):
    state = HOUSE.new_game(
        HOUSE.read_options({f"stock.{token}": "1", "stock.shield": "0"} | options)
    )
    assert {PLANNER(state, Random(seed)).block[0] for seed in range(3)} <= set(lanes)


def test_it_places_a_token_that_it_makes_nothing_of():
    state = HOUSE.new_game(HOUSE.read_options({"stock.shield": "1"}))
    assert len({PLANNER(state, Random(seed)).block for seed in range(3)}) == 3


def test_it_answers_a_finger_in_its_lane_with_one_that_points_back():
    state = bi.new_game(bi.Rules(stock={"finger 1": 1, "finger 2": 1}))
    state = bi.apply(state, "red placed finger 2 at e1", "yellow placed finger 2 at a6")
    assert str(PLANNER(state, Random(0))) == "red placed finger 1 at b6"


def test_with_nothing_to_place_it_plays_as_chance_does():
    for name in ("roll", "tie"):
        assert PLANNER(EACH_PHASE[name], Random(1)) == bi.random_event(EACH_PHASE[name], Random(1))
    with pytest.raises(IllegalEventError):
        PLANNER(EACH_PHASE["over"], Random())
    for arguments in ((None, Random()), (bi.new_game(), 1)):
        with pytest.raises(WrongTypeError):
            PLANNER(*arguments)


class Rolling(house.Token):
    """It turns into a toll, and throws the piece forward."""

    name, count = "rolling", 1

    def on_stop(self, race, piece):
        yield house.RemoveToken(race.block(piece))
        yield house.AddToken(race.block(piece), "toll")
        yield house.Advance(piece, 12)


class Magnet(house.Token):
    """It pulls the piece to the next token's row. There is always the other team's magnet."""

    name, count = "magnet", 1

    def on_stop(self, race, piece):
        other, *_ = race.tokens().keys() - {race.block(piece)}
        yield house.Advance(piece, abs(other.row - race.block(piece).row))


@pytest.mark.parametrize(("rule", "lanes"), [(Rolling(), "abc"), (Magnet(), "abcdef")])
def test_a_sound_token_is_not_blamed_when_it_is_tried_out(rule, lanes):
    game = bi.variant("tried", rule)
    state = game.new_game(game.read_options({f"stock.{rule.name}": "1"}))
    assert {PLANNER(state, Random(seed)).block[0] for seed in range(8)} <= set(lanes)


def test_it_places_for_a_team_that_is_not_asked():
    state = bi.apply(bi.new_game(), "red placed ice at a3")
    event = PLANNER(state, Random(0), "red")
    assert (bi.prompt(state).side, event.team, event.token) == ("yellow", "red", "ducks")
    assert bi.apply(state, event).stock_left("red")["ducks"] == 4


@pytest.mark.parametrize(
    "rules", [bi.Rules(stock={"ice": 1}), bi.Rules(alternate_placement=True)], ids=["none", "wait"]
)
def test_it_refuses_a_team_that_may_not_place(rules):
    state = bi.apply(bi.new_game(rules), "red placed ice at a3")
    with pytest.raises(TabletopError, match="nothing for red to place now"):
        PLANNER(state, Random(0), "red")
