"""Exact odds on games whose answers are known from elsewhere."""

import json
import pickle
from fractions import Fraction as F
from itertools import product
from math import inf
from random import Random

import attrs
import pig
import pytest
from little_games import EMPTY, TIC_TAC_TOE, walk

from tabletop_rules import SetupError, TabletopError, WrongTypeError
from tabletop_rules.analysis import TooManyStatesError, chance, odds

HALF = F(1, 2)


def ruin(size, up=HALF):
    return walk({at: {at + 1: up, at - 1: 1 - up} for at in range(1, size)})


def test_random_tic_tac_toe():
    result = odds(TIC_TAC_TOE, EMPTY)
    assert result.wins == {"x": F(737, 1260), "o": F(121, 420)}
    assert result.endings == {"line": F(55, 63), "full": F(8, 63)}
    assert (result.positions, result.unfinished, result.limit_left_out) == (5478, 0, False)


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize("size", [4, 400])
def test_a_fair_gambler_wins_in_proportion_to_the_stake(size, exact):
    """From k of n, the chance is k/n, after k(n - k) bets on average."""
    result = odds(ruin(size), 3, exact=exact)
    expected = [F(3, size), 3 * (size - 3)]
    found = [result.wins[str(size)], result.events]
    assert found == (expected if exact else pytest.approx(expected, rel=1e-12))
    assert {type(each) for each in found} == {F if exact else float}


def test_a_large_loop_that_is_soon_left():
    """At odds of 2 to 1 against, the chance from k of n is (2^k - 1) / (2^n - 1)."""
    result = odds(ruin(300, F(1, 3)), 299, exact=False)
    assert result.wins["300"] == pytest.approx(0.5, abs=1e-12)


def test_floats_keep_their_digits_where_play_hardly_ever_ends():
    rare = F(1, 10**14)
    game = walk({0: {1: 1 - rare, "a": rare}, 1: {0: 1 - 3 * rare, "b": 3 * rare}})
    result = odds(game, 0, exact=False)
    assert result.wins == pytest.approx({"a": 0.25, "b": 0.75}, abs=1e-12)
    assert result.events == pytest.approx(10**14 / 2, rel=1e-12)


def test_a_tangled_loop_that_is_seldom_left():
    table = {
        at: dict.fromkeys(range(50), F(9999, 500_000)) | {"a": F(1, 10_000)} for at in range(50)
    }
    assert odds(walk(table), 0, exact=False).events == pytest.approx(10_000, rel=1e-12)


def test_floats_are_refused_where_they_cannot_hold_the_chances():
    game = walk({0: {0: 1 - F(1, 10**400), "a": F(1, 10**400)}})
    with pytest.raises(TabletopError, match="Use fractions"):
        odds(game, 0, exact=False)
    assert odds(game, 0).events == 10**400


@pytest.mark.parametrize("seed", range(10))
def test_any_tangle_obeys_the_law_of_the_first_step(seed):
    rng, states = Random(seed), [*range(8), "a", "b"]
    table = {
        at: dict(zip(rng.sample(states, 3), (HALF, F(1, 3), F(1, 6)), strict=True))
        for at in range(8)
    }
    results = {at: odds(walk(table), at) for at in states}
    for at, onward in table.items():
        wins = sum(p * results[to].wins.get("a", 0) for to, p in onward.items())
        assert results[at].wins.get("a", 0) == wins
        assert results[at].events == 1 + sum(p * results[to].events for to, p in onward.items())


def test_play_that_never_ends_is_reported_with_its_chance():
    game = walk({0: {0: HALF, 1: F(1, 6), "a": F(1, 3)}, 1: {2: 1}, 2: {1: 1, "b": 0}})
    result = odds(game, 0)
    assert (result.wins, result.events) == ({"a": F(2, 3)}, inf)
    assert (result.endings, result.unfinished) == (
        {"arrived": F(2, 3), "unfinished": F(1, 3)},
        F(1, 3),
    )
    assert "can never end" in str(result)
    assert json.loads(json.dumps(result.to_dict()))["events"] == {"value": None, "exact": None}
    assert "Wins\n  none" in str(odds(game, 1))


@pytest.mark.parametrize("exact", [True, False])
def test_a_chance_within_so_many_events(exact):
    """From 2 of 4, the gambler is at 4 after two bets one time in four, and back at 2 one in two."""
    found = [chance(ruin(4), 2, (4).__eq__, within=n, exact=exact) for n in (0, 1, 2, 3, 4, None)]
    assert found == [0, 0, 1 / 4, 1 / 4, 3 / 8, 1 / 2]
    assert {type(each) for each in found} == {F if exact else float}
    assert chance(ruin(4), 2, (2).__eq__, within=5, exact=exact) == 1


def test_a_fact_counts_when_it_is_first_true_even_if_it_does_not_last():
    assert chance(ruin(4), 1, lambda at: at == 2) == HALF
    assert chance(attrs.evolve(TIC_TAC_TOE, sides=("x", "o")), EMPTY, "winner x") == F(737, 1260)


def test_policies_that_are_fixed_or_draw_whole_numbers():
    """With one cell in three a win for x at once, and o then taking the last that could be."""
    board = "xx.oo.ox."

    def wins(policy):
        return chance(TIC_TAC_TOE, board, lambda b: b[2] == "x", within=1, policies={"x": policy})

    assert wins(lambda board, rng: 2) == 1
    assert wins(lambda board, rng: rng.choice([2, 5, 8])) == F(1, 3)
    assert wins(lambda board, rng: 2 if rng.randint(1, 4) == 1 else rng.sample([2, 8], 2)[0]) == F(
        5, 8
    )


@pytest.mark.parametrize(
    ("draw", "expected"),
    [
        (lambda rng: 0 in rng.sample(range(22), 2), F(2, 22)),
        (lambda rng: rng.sample(range(100), 2) == [7, 3], F(1, 100 * 99)),
        (lambda rng: rng.sample("ab", 2, counts=[2, 28]) == ["a", "a"], F(2, 30) * F(1, 29)),
    ],
)
def test_a_policy_may_sample_from_many(draw, expected):
    policies = {"x": lambda board, rng: 0 if draw(rng) else 1}
    assert (
        chance(TIC_TAC_TOE, EMPTY, lambda b: b[0] == "x", within=1, policies=policies) == expected
    )


def forever(board, rng):
    while rng.randrange(2):
        pass
    return 0


@pytest.mark.parametrize(
    "policy",
    [
        lambda _, rng: int(rng.random()),
        lambda _, rng: rng.getrandbits(1),
        forever,
        lambda _, rng: rng.seed(1),
        lambda _, rng: rng.setstate(Random(1).getstate()),
    ],
)
def test_a_policy_whose_draws_cannot_be_listed_is_refused(policy):
    with pytest.raises(SetupError, match="give it a chances"):
        odds(TIC_TAC_TOE, EMPTY, policies={"x": policy})


def test_a_games_own_random_event_is_its_model():
    lowest = attrs.evolve(TIC_TAC_TOE, random_event=lambda board, rng: board.index("."))
    result = odds(lowest, EMPTY)
    assert (result.wins, result.events) == ({"x": 1}, 7)  # 2, 4 and 6 make a diagonal.


def test_pig_to_a_goal_of_two():
    """A turn starts well 5 times in 6, and is then banked before a 1 half the time: 5/12."""
    assert odds(pig.GAME, pig.new_game(pig.Rules(2))).wins["north"] == F(5, 12) / (
        1 - F(7, 12) ** 2
    )


def test_the_cap_on_states_is_exact():
    assert odds(ruin(10), 5, max_states=11).positions == 11
    with pytest.raises(TooManyStatesError, match=r"over 10 positions.*Simulate") as error:
        odds(ruin(10), 5, max_states=10)
    assert type(pickle.loads(pickle.dumps(error.value))) is TooManyStatesError


def test_a_loop_too_tangled_for_fractions_is_solved_in_floats():
    """Every state is left one time in ten, so play lasts ten events."""
    table = {at: dict.fromkeys(range(220), F(9, 2200)) | {"a": F(1, 10)} for at in range(220)}
    with pytest.raises(TooManyStatesError, match=r"220 positions.*exact=False"):
        odds(walk(table), 0)
    assert odds(walk(table), 0, exact=False).events == pytest.approx(10, abs=1e-9)


@pytest.mark.parametrize(
    "onward", [{"a": 0.5, "b": 0.5}, {"a": HALF}, {"a": F(3, 2), "b": -HALF}, {}, {"a": "1"}]
)
def test_unsound_chances_are_refused(onward):
    with pytest.raises(TabletopError, match="Fractions and sum to 1"):
        odds(walk({0: onward}), 0)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *product(["max_states"], [0, 1.5]),
        *product(["within"], [-1, True, 10_001]),
        ("exact", "no"),
        ("progress", 1),
        ("policies", [print]),
    ],
)
def test_a_bad_argument_is_named(name, value):
    with pytest.raises(SetupError, match=name):
        chance(TIC_TAC_TOE, EMPTY, bool, **{name: value})


def test_arguments_of_the_wrong_type():
    for call in (lambda: odds(None, EMPTY), lambda: chance(TIC_TAC_TOE, EMPTY, 3)):
        with pytest.raises(WrongTypeError):
            call()


def test_no_chance_is_shown_as_none_or_all_unless_it_is():
    rare = F(1, 10**5000)
    result = odds(walk({0: {"a": rare, "b": 1 - rare}}), 0)
    assert [line.split() for line in str(result).splitlines()[3:5]] == [
        ["a", "<0.0001%"],
        ["b", ">99.9999%"],
    ]
    assert result.to_dict()["wins"]["b"] == {"value": 1.0, "exact": None}
