"""Exact odds on Black Ice and Freeze Tag."""

import pickle
from collections import Counter
from fractions import Fraction as F
from math import sqrt
from random import Random

import house_rules
import pytest
from race_states import EACH_PHASE

from tabletop_rules import NotationError, SetupError
from tabletop_rules import black_ice as bi
from tabletop_rules import freeze_tag as ft
from tabletop_rules.analysis import LimitLeftOut, TooManyStatesError, chance, odds
from tabletop_rules.simulation import Simulation
from tabletop_rules.testing import SearchLimitError, reachable

HOME = [f"{piece} home" for piece in bi.Piece]
BUT_SMALL = [fact for fact in HOME if "small" not in fact]
WALL = "ducks at a1, a2, a3, a4, a5, a6"


def duel(**options):
    return bi.new_game(bi.Rules(**options), given=HOME)


def by_attempt(n):
    """The chance that a team's nth attempt, each one in four, is its second success."""
    return (n - 1) * F(1, 16) * F(3, 4) ** (n - 2)


def not_by(n):
    return 1 - sum(map(by_attempt, range(1, n + 1)))


def test_the_tree_duel():
    result = odds(bi.GAME, duel(turn_limit=None))
    assert result.wins == {"red": F(184, 343), "yellow": F(159, 343)}
    assert (result.endings, result.positions, result.limit_left_out) == ({"tree": 1}, 20, False)
    assert "limit" not in str(result)


def test_a_search_can_use_the_position_key():
    assert len(list(reachable(bi.GAME, duel(), key=bi.GAME.position_key))) == 20
    with pytest.raises(SearchLimitError, match=r"key=game\.position_key"):
        list(reachable(bi.GAME, duel(), max_states=100))


@pytest.mark.parametrize("limit", [400, 10**15 - 1])
def test_a_far_limit_is_left_out_and_that_is_said(limit):
    result = odds(bi.GAME, duel(turn_limit=limit))
    assert (result.wins["red"], result.positions, result.limit_left_out) == (F(184, 343), 20, True)
    assert "turn limit is left out" in str(result)
    for exact in (True, False):
        answer = chance(bi.GAME, duel(turn_limit=limit), "winner red", exact=exact)
        assert answer == pytest.approx(F(184, 343), abs=1e-12)
        assert isinstance(pickle.loads(pickle.dumps(answer)), LimitLeftOut)
        assert repr(answer) == f"<{answer}, with the turn limit left out>"


@pytest.mark.parametrize("limit", [1, 2, 3, 4, 9, 40, 100])
def test_a_limit_that_matters_is_played(limit):
    red, yellow = (limit + 1) // 2, limit // 2
    result = odds(bi.GAME, duel(turn_limit=limit), until="tied")
    assert result.wins["red"] == sum(by_attempt(n) * not_by(n - 1) for n in range(1, red + 1))
    assert result.endings["tied"] == not_by(red) * not_by(yellow)
    assert not result.limit_left_out


def test_the_limit_is_counted_from_the_present_turn():
    late = bi.apply(duel(), *["flipped yes"] * 396)
    assert odds(bi.GAME, late, until="tied").wins["red"] == F(1, 16)


@pytest.mark.parametrize("within", [None, 1])
def test_a_limit_that_cannot_be_reached_is_not_said_to_be_left_out(within):
    state = bi.new_game(given=["red small at a41", *BUT_SMALL, "yellow small home"])
    answer = chance(bi.GAME, state, "red small home", within=within)
    assert (type(answer), answer) == (F, F(5, 6) if within else 1)


def test_a_piece_shut_in_loses_at_the_limit_or_plays_for_ever():
    given = [WALL, "yellow small wrecked", "red medium wrecked", "red large wrecked"]
    given += ["yellow medium wrecked", "yellow large home"]
    limited = odds(bi.GAME, bi.new_game(bi.Rules(turn_limit=50), given=given), until="tied")
    assert (limited.endings, limited.events, limited.limit_left_out) == ({"tied": 1}, 50, False)
    assert odds(bi.GAME, bi.new_game(bi.Rules(turn_limit=None), given=given)).unfinished == 1


def test_races_after_a_tie_are_one_position_each():
    """Every race is called after one turn, so all of them tie."""
    rules = bi.Rules(stock={}, turn_limit=1, track_length=1)
    assert odds(bi.GAME, bi.new_game(rules)).unfinished == 1
    assert chance(bi.GAME, bi.new_game(rules), "race 4") == 1


def test_a_refusal_says_what_made_the_positions_so_many():
    with pytest.raises(TooManyStatesError, match=r"turn's number.*until='tied'.*Simulate"):
        odds(bi.GAME, duel(turn_limit=6), max_states=500)
    with pytest.raises(TooManyStatesError, match=r"exact odds\. Simulate"):
        odds(bi.GAME, bi.new_game(given="empty board"), max_states=500)
    with pytest.raises(TooManyStatesError, match=r"depends on it\. Simulate"):  # It has a `within`.
        chance(bi.GAME, duel(), lambda state: state.turn > 30, within=50, max_states=50)


@pytest.mark.parametrize("limit", [400, None])
def test_a_predicate_may_ask_for_the_turn(limit):
    assert chance(bi.GAME, duel(turn_limit=limit), lambda s: s.turn > 30) == not_by(15) ** 2


def test_a_house_rule_may_ask_for_the_turn():
    class Curfew(bi.house.Rule):
        name = "curfew"

        def on_turn_end(self, race, team):
            if race.turn == 30:
                yield bi.house.Wreck(bi.Piece.RED_SMALL)

    game = bi.variant("curfew", Curfew())
    state = game.new_game(given=[WALL, *BUT_SMALL, "yellow small home"])
    assert odds(game, state).endings["most-pieces"] == not_by(15)


def test_house_rules_that_never_ask_keep_the_positions_few():
    game = bi.variant("portals", house_rules.Portal())
    assert odds(game, game.new_game(given=HOME)).positions == 20


def test_a_whole_race_can_be_asked_about_its_next_events():
    """Red medium must roll 3 with its own die, whatever the other two show."""
    state = bi.new_game(given=["toll at a3", "toll at b3"])
    assert chance(bi.GAME, state, "red medium on toll", within=1) == F(1, 6)
    with pytest.raises(NotationError):
        chance(bi.GAME, state, "red medium on tol", within=1)


def test_random_placing_draws_a_token_and_then_a_block():
    state = bi.new_game(bi.Rules(track_length=1, stock={"toll": 2, "ice": 1}))
    assert chance(bi.GAME, state, "toll at c1", within=1) == F(2, 3) / 6
    with pytest.raises(SetupError, match=r"planner' calls random.*Simulate"):
        odds(bi.GAME, state, policies={"red": bi.Planner()})


def outcomes(game, state, odds):
    found = Counter()
    for event, share in odds:
        step = game.step(state, event)
        found[
            step.state if bi.prompt(step.state) is None else step.state.pieces.__repr__(),
            step.effects,
        ] += share
    return found


@pytest.mark.slow
@pytest.mark.parametrize("game", [bi.GAME, house_rules.GAMES[2]], ids=["standard", "swaps"])
def test_one_roll_stands_only_for_those_that_come_to_the_same(game):
    rules = game.read_options({"track_length": "14", "crash_on": "passing"})
    steps = Simulation(game, game.new_game(rules), until="tied").record(1).replay()
    states = [step.state for step in steps if bi.chances(step.state)][:25]
    for state in [*states, *([EACH_PHASE["roll"]] if game is bi.GAME else [])]:
        merged = game.random_event.chances_under(game.step, state)
        assert outcomes(game, state, merged) == outcomes(game, state, bi.chances(state))


def endgame(seed):
    rng = Random(seed)
    options = {"crash_on": "passing", "troll_holds": "team", "finger_lock": True}
    rules = bi.Rules(track_length=4, stock={}, **dict(rng.sample(sorted(options.items()), 1)))
    blocks = rng.sample([f"{lane}{row}" for lane in "abcdef" for row in range(1, 5)], 9)
    tokens = [f"{rng.choice(rules.tokens)} at {block}" for block in blocks]
    return bi.new_game(rules, given=[*rng.sample(HOME, 3 + seed % 2), *tokens])


def assert_agrees(result, report):
    for exact, counts in ((result.wins, report.wins), (result.endings, report.endings)):
        for name in {*exact, *counts}:
            p = exact.get(name, 0)
            error = sqrt(p * (1 - p) / report.games)
            assert counts[name] / report.games == pytest.approx(p, abs=4 * error + 1e-9)
    assert report.to_dict()["events"]["mean"] == pytest.approx(result.events, rel=0.12)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_a_random_endgame_agrees_with_simulation(seed):
    state = endgame(seed)
    result = odds(bi.GAME, state, until="tied", exact=False)
    assert_agrees(result, Simulation(bi.GAME, state, until="tied").run(500))


def test_floats_match_fractions():
    exact, quick = (odds(bi.GAME, endgame(1), until="tied", exact=e) for e in (True, False))
    assert quick.wins == pytest.approx(exact.wins, abs=1e-12)
    assert quick.events == pytest.approx(exact.events, abs=1e-12)


def test_freeze_tag_with_one_penny():
    """The nickel wins by a hit, 1/3. The penny's flick changes nothing, so each miss costs two."""
    policies = {"nickel": ft.Skill(hit=1 / 3, off=0, stray=0), "pennies": ft.Skill(off=0, stray=0)}
    state = ft.new_game(ft.Rules(pennies=1), given="turn nickel")
    assert odds(ft.GAME, state, policies=policies).events == 5
    state = ft.new_game(ft.Rules(pennies=1, turn_limit=2), given="turn nickel")
    assert odds(ft.GAME, state, policies=policies).wins == {"pennies": F(4, 9), "nickel": F(5, 9)}
    assert (
        odds(
            ft.GAME, ft.new_game(), policies=dict.fromkeys(ft.Side, ft.Skill(hit=0, stray=0))
        ).unfinished
        == 1
    )


def test_freeze_tags_limit_is_left_out_only_if_it_is_far():
    def start(limit):
        return ft.new_game(ft.Rules(pennies=1, turn_limit=limit), given="turn nickel")

    policies = dict.fromkeys(ft.Side, ft.Skill(hit=F(1, 3), off=0, stray=0))
    far, near = (odds(ft.GAME, start(limit), policies=policies) for limit in (10**6, 60))
    assert (far.events, far.positions, far.limit_left_out) == (5, 3, True)
    assert (near.wins["pennies"], near.limit_left_out) == (F(2, 3) ** 60, False)
    assert chance(ft.GAME, start(10**6), "nickel turns 4", policies=policies) == F(2, 3) ** 3


def test_freeze_tag_agrees_with_simulation():
    state, policies = ft.new_game(ft.Rules(limited_borders=True)), {"pennies": ft.Skill(off=0.4)}
    result = odds(ft.GAME, state, policies=policies)
    assert_agrees(result, Simulation(ft.GAME, state, policies=policies).run(1500))


@pytest.mark.parametrize("given", [[], ["turn nickel"], ["turn pennies", "penny 2 frozen"]])
def test_a_skills_chances_are_those_of_its_flicks(given):
    skill, state, rng = ft.Skill(hit=0.6, off=0.3, stray=0.4), ft.new_game(given=given), Random(0)
    drawn, exact = Counter(skill(state, rng) for _ in range(4000)), dict(skill.chances(state))
    assert sum(exact.values()) == 1
    assert drawn.keys() <= exact.keys()
    assert {f: drawn[f] / 4000 for f in exact} == pytest.approx(exact, abs=0.02)


def test_a_skill_takes_a_chance_as_it_was_written():
    state = ft.new_game(ft.Rules(pennies=1), given="turn nickel")
    (_, missed), _ = ft.Skill(hit=0.12345, off=0, stray=0).chances(state)
    assert missed == F(87655, 100_000)


def test_a_race_too_long_to_follow_to_a_far_limit_is_refused():
    """With ducks on five blocks in six, red small needs over 100,000 turns on average."""
    ducks = ", ".join(f"a{row}" for row in range(1, 43) if row % 6)
    given = [f"ducks at {ducks}", "red medium wrecked", "red large wrecked", "yellow large home"]
    given += ["yellow small wrecked", "yellow medium wrecked"]
    far, none = (bi.new_game(bi.Rules(turn_limit=n), given=given) for n in (999_999_999, None))
    with pytest.raises(TooManyStatesError, match="Try it with no turn limit"):
        odds(bi.GAME, far, until="tied", max_states=1000)
    assert odds(bi.GAME, none, until="tied").endings == {"tied": 1}


def test_a_policy_may_not_place_for_the_other_team():
    start = bi.new_game(bi.Rules(track_length=1, stock={"toll": 1}))
    with pytest.raises(SetupError, match=r"policy for red.*an event of yellow"):
        odds(bi.GAME, start, policies={"red": lambda *_: "yellow placed toll at a1"})
