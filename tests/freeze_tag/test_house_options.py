"""FT14 beyond play: facts, saves, pictures and the model player. `rules.scenario` has the play."""

import json
from random import Random

import pytest
from svg import marked, words

from tabletop_rules import FormatError, NotationError, SetupError
from tabletop_rules import freeze_tag as ft

TIMED = ft.new_game(ft.Rules(pennies=5, turn_limit=9), given=["nickel turns 4", "penny 5 frozen"])


def test_the_facts_have_the_frozen_pennies_and_the_count():
    assert ft.facts(TIMED) == ("turn pennies", "penny 5 frozen", "nickel turns 4")
    assert ft.GAME.explain_fact(TIMED, "nickel turns 9") == "nickel turns 4"
    assert repr(TIMED) == "<Freeze Tag, pennies to flick: penny 5 frozen, nickel turns 4>"


@pytest.mark.parametrize(
    ("rules", "fact", "cause"),
    [
        (ft.Rules(), "nickel turns 0", "only under a turn_limit"),
        (ft.Rules(turn_limit=9), "nickel turns 10", "from 0 to 9"),
        (ft.Rules(pennies=2), "not penny 3 frozen", "expected 1 or 2"),
    ],
)
def test_a_fact_that_the_options_rule_out(rules, fact, cause):
    with pytest.raises(NotationError, match=cause):
        ft.holds(ft.new_game(rules), fact)


def test_the_opening_comes_before_any_turn_of_the_nickel():
    with pytest.raises(SetupError, match="conflicts with 'nickel turns 1'"):
        ft.new_game(ft.Rules(turn_limit=9), given=["nickel turns 1", "awaiting opening flick"])


def test_without_a_limit_no_turn_is_counted():
    state = ft.new_game(given="turn nickel")
    assert ft.apply(state, "passed", "passed") == state


def test_the_end_at_the_limit_cites_ft14():
    step = ft.step(ft.new_game(ft.Rules(turn_limit=1), given="turn nickel"), "passed")
    assert step.effects == (ft.Won("pennies", "turn-limit", "FT14"),)
    assert str(step.effects[0]) == "The nickel has run out of turns: the pennies win."
    assert ft.why_not(step.state, "passed").rule == "FT14"
    assert ft.rematch(step.state).nickel_turns == 0


@pytest.mark.parametrize(
    ("pennies", "coins"), [(1, "penny 1"), (2, "pennies 1 and 2"), (4, "pennies 1, 2, 3 and 4")]
)
def test_a_refusal_names_the_coins_there_are(pennies, coins):
    for number in (0, pennies + 1):
        refusal = ft.why_not(ft.new_game(ft.Rules(pennies=pennies)), ft.Flick(number))
        assert f"the coins are 'nickel' and {coins}." in refusal.message


OUT_OF_TURNS = {"kind": "over", "winner": "pennies", "reason": "turn-limit"}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"nickel_turns": 10}, r"\$.nickel_turns: .* 0 to 9"),
        ({"nickel_turns": 9}, "only when, it is reached"),
        ({"phase": OUT_OF_TURNS}, "only when, it is reached"),
        ({"phase": OUT_OF_TURNS, "nickel_turns": 9, "frozen": [1, 2, 3, 4, 5]}, "nickel has won"),
        ({"phase": {"kind": "opening", "unflicked": [1]}}, "no turn before the opening"),
        ({"rules": {"pennies": 5}}, "without a turn_limit"),
        ({"rules": {"pennies": 4, "turn_limit": 9}}, r"\$.frozen\[0\]: .* 1 to 4"),
    ],
)
def test_an_impossible_save(changes, cause):
    with pytest.raises(FormatError, match=cause):
        ft.from_json(json.dumps(ft.to_dict(TIMED) | changes))


def test_the_pictures_have_every_penny_and_the_count():
    text = ft.render_text(TIMED)
    assert max(map(len, text.splitlines())) <= 80
    assert text.splitlines()[5].split() == ["it", "free", "free", "free", "free", "frozen"]
    for picture in (text, words(marked(ft.render_svg(TIMED), "role")["img"])):
        assert "penny 5" in picture
        assert "nickel turns: 4 of 9" in picture


def test_a_stray_flick_with_no_other_coin_to_hit():
    state = ft.new_game(ft.Rules(pennies=1), given="turn nickel")
    assert str(ft.Skill(hit=1, stray=1, off=0)(state, Random())) == "nickel hit penny 1"


def test_five_pennies_have_a_flick_for_each_result():
    """Each of five pennies can leave any of 2**5 sets frozen, with the nickel gone off or not."""
    state = ft.new_game(ft.Rules(pennies=5, limited_borders=True))
    assert len(ft.legal_events(state)) == 5 * 2**5 * 2


@pytest.mark.parametrize(("limit", "turns"), [(None, None), (5, 1)])
def test_a_count_that_is_not_kept_is_none(limit, turns):
    state = ft.new_game(ft.Rules(turn_limit=limit), given="turn nickel")
    assert ft.apply(state, "nickel missed").nickel_turns == turns
