from fractions import Fraction
from random import Random

import pytest

from tabletop_rules import IllegalEventError, Outcome, SetupError, TabletopError
from tabletop_rules import freeze_tag as ft
from tabletop_rules.freeze_tag import (
    NICKEL,
    Flick,
    Frozen,
    Hit,
    Pass,
    Prompt,
    Returned,
    Thawed,
    TurnStarted,
    WentOff,
    Won,
)

BORDERS = ft.Rules(limited_borders=True)
ALL_FROZEN = ["penny 1 frozen", "penny 2 frozen", "penny 3 frozen"]


@pytest.mark.parametrize(
    ("rules", "given", "event", "effects"),
    [
        (ft.Rules(), [], "penny 1 hit nickel", [Frozen(1, "FT5")]),
        (ft.Rules(), [], "penny 1 hit nickel, penny 1 hit nickel", [Frozen(1, "FT5")]),
        (ft.Rules(), [], "penny 1 went off", [Returned(1, False, "FT13")]),
        (BORDERS, [], "penny 1 went off", [Returned(1, False, "FT9"), Frozen(1, "FT9")]),
        (BORDERS, ["turn pennies"], "passed", [TurnStarted("nickel")]),
        (BORDERS, ["penny 2 frozen"], "penny 1 hit penny 2", [Thawed(2, "FT6"), TurnStarted("nickel")]),
        (
            BORDERS, ["turn nickel"], "nickel knocked penny 2 off",
            [Frozen(2, "FT5"), Returned(2, False, "FT10"), Thawed(2, "FT10"), TurnStarted("pennies")],
        ),
        (
            BORDERS, ["turn nickel", "penny 3 frozen"], "nickel went off",
            [Returned(NICKEL, True, "FT11"), Thawed(3, "FT11"), TurnStarted("pennies")],
        ),
        (BORDERS, [], "penny 1 knocked nickel off", [Frozen(1, "FT5"), Won("pennies", "nickel-off", "FT12")]),
        (BORDERS, ALL_FROZEN[1:], "penny 1 hit nickel", [Frozen(1, "FT5"), Won("nickel", "all-frozen", "FT7")]),
    ],
)  # fmt: skip
def test_effects(rules, given, event, effects):
    assert list(ft.step(ft.new_game(rules, given=given), event).effects) == effects


@pytest.mark.parametrize(
    ("effect", "sentence"),
    [
        (Frozen(1, "FT5"), "Penny 1 collides with the nickel and is frozen."),
        (Frozen(2, "FT9"), "Penny 2 goes off and is frozen."),
        (Thawed(3, "FT6"), "Penny 3 is thawed."),
        (Returned(NICKEL, True, "FT11"), "The nickel comes back to the centre."),
        (Returned(2, False, "FT13"), "Penny 2 comes back where it left."),
        (TurnStarted(ft.Side.NICKEL), "It is the nickel's turn."),
        (TurnStarted(ft.Side.PENNIES), "It is the pennies' turn."),
        (Won(ft.Side.NICKEL, "all-frozen", "FT7"), "Every penny is frozen: the nickel wins."),
        (
            Won(ft.Side.PENNIES, "nickel-off", "FT12"),
            "The nickel was knocked off: the pennies win.",
        ),
    ],
)
def test_sentences(effect, sentence):
    assert str(effect) == sentence


def test_prompts():
    state = ft.apply(ft.new_game(players={"nickel": "Bo"}), "penny hit nickel")
    assert ft.prompt(state) == Prompt("opening flick", "pennies", "Player 1", (2, 3), False)
    assert str(ft.prompt(state)) == "Pennies: flick penny 2 or penny 3."
    state = ft.apply(state, "penny missed", "penny missed")
    assert ft.prompt(state) == Prompt("flick", "nickel", "Bo", (NICKEL,), True)
    assert str(ft.prompt(state)) == "Nickel (Bo): flick the nickel, or pass."
    assert ft.prompt(ft.apply(state, "passed")).coins == (2, 3)


def test_ft8_a_rematch_switches_roles_and_keeps_the_rules():
    over = ft.new_game(BORDERS, players={"pennies": "Ann", "nickel": "Bo"}, given=ALL_FROZEN)
    assert ft.outcome(over) == Outcome("nickel", "all-frozen")
    assert ft.rematch(over) == ft.new_game(BORDERS, players={"pennies": "Bo", "nickel": "Ann"})


def test_ft8_no_rematch_before_the_end():
    with pytest.raises(IllegalEventError) as error:
        ft.rematch(ft.new_game())
    assert (error.value.refusal.code, error.value.refusal.rule) == ("not-over", "FT8")


def test_a_preview_leaves_the_end_to_the_step():
    state = ft.new_game(given=ALL_FROZEN[1:])
    assert ft.preview(state, Flick(1)) == ()
    assert ft.preview(state, "penny 1 hit nickel") == (Frozen(1, "FT5"),)
    assert ft.preview(state, "penny 1 hit nickel and hit penny 2") == (
        Frozen(1, "FT5"),
        Thawed(2, "FT6"),
    )
    with pytest.raises(IllegalEventError, match="penny-frozen"):
        ft.preview(state, Flick(2))
    with pytest.raises(TabletopError, match="a flick"):
        ft.preview(state, Pass())


def test_legal_events_are_the_shortest_for_each_next_state():
    state = ft.new_game(given=["turn nickel", "penny 1 frozen"])
    assert [str(event) for event in ft.legal_events(state)] == [
        "nickel missed",
        "nickel hit penny 2",
        "nickel hit penny 3",
        "nickel hit penny 2, nickel hit penny 3",
        "passed",
    ]


def test_legal_events_use_the_flicked_coin_where_any_would_do():
    state = ft.new_game(BORDERS, given=["penny 1 frozen", "penny 2 frozen"])
    listed = {str(event) for event in ft.legal_events(state)}
    assert {
        "penny 3 hit penny 1",
        "penny 3 hit nickel",
        "flicked penny 3, nickel went off",
    } <= listed
    assert "penny 3 hit penny 1, penny 3 hit nickel, nickel went off" in listed
    # Any of the 8 sets of frozen pennies, with the nickel on or off; and the pass.
    assert len(listed) == 8 * 2 + 1
    ordinary = ft.legal_events(
        ft.new_game(ft.Rules(limited_borders=True, rescuer="any_free"), given="penny 1 frozen")
    )
    assert Flick(3, Hit(3, 1)) in ordinary


@pytest.mark.parametrize(
    ("given", "event", "code", "rule", "advice"),
    [
        (ALL_FROZEN, Pass(), "game-over", "FT7", "rematch"),
        ([], Flick(NICKEL), "wrong-turn", "FT2", "other side's turn. Pennies: flick"),
        (["turn nickel"], Flick(9), "wrong-turn", "FT3", "flick the nickel"),
        (["turn nickel"], Pass("dimes"), "wrong-turn", "FT3", "flick the nickel"),
        (["turn nickel"], Flick("dime"), "no-such-coin", "FT1", "no coin 'dime'"),
        ([], Flick(9), "no-such-coin", "FT1", "no penny 9"),
        ([], Flick(1, [Hit(1, 9), Hit(1, 2)]), "no-such-coin", "FT1", "no penny 9"),
        ([], Flick(True), "no-such-coin", "FT1", "no coin True"),
        ([], Flick(1, [Hit(1, 2.0)]), "no-such-coin", "FT1", "no coin 2.0"),
        ([], Flick(1, [Hit([], 1)]), "no-such-coin", "FT1", "flick penny 1"),
        ([], Flick(1, WentOff(10**5000)), "no-such-coin", "FT1", "huge"),
        ([], Pass(), "cannot-pass", "FT2", "no passing in the opening. Pennies: flick"),
        (["penny 1 frozen"], Flick(1), "penny-frozen", "FT3", "is frozen. Pennies: flick penny 2"),
        ([], Flick(1, [Hit(2, 2)]), "impossible-flick", "FT4", "two different"),
        ([], Flick(1, [WentOff(2), WentOff(2)]), "impossible-flick", "FT4", "Penny 2 went off"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_cite_a_rule_and_give_advice(given, event, code, rule, advice):
    refusal = ft.why_not(ft.new_game(given=given), event)
    assert (refusal.code, refusal.rule) == (code, rule)
    assert advice in refusal.message


def test_a_second_opening_flick_is_refused():
    refusal = ft.why_not(ft.apply(ft.new_game(), Flick(2)), Flick(2))
    assert (refusal.code, refusal.rule) == ("already-flicked", "FT2")
    assert (
        refusal.message == "Penny 2 has had its opening flick. Pennies: flick penny 1 or penny 3."
    )


def test_a_happening_must_be_one():
    with pytest.raises(TabletopError, match="a Hit or a WentOff, but got str"):
        ft.step(ft.new_game(), Flick(1, ["penny 1 hit nickel"]))


def test_facts():
    state = ft.new_game(given=["penny 2 frozen", "awaiting opening flick"])
    assert ft.facts(state) == ("awaiting opening flick", "penny 2 frozen")
    with pytest.raises(SetupError, match="middle of the opening"):
        ft.facts(ft.apply(state, "penny missed"))
    assert ft.facts(ft.apply(state, "penny missed", "penny missed"))[0] == "turn nickel"
    with pytest.raises(SetupError, match="over"):
        ft.facts(ft.new_game(given=ALL_FROZEN))


@pytest.mark.parametrize(
    "fact", ["penny 9 frozen", "not penny 0 free", "turn dimes", "nickel frozen"]
)
def test_a_fact_about_nothing_cannot_be_asked(fact):
    with pytest.raises(TabletopError, match="Cannot read"):
        ft.holds(ft.new_game(), fact)


def test_every_fault_of_a_set_up_is_reported_at_once():
    with pytest.raises(SetupError) as error:
        ft.new_game(
            players={"nickel": ["Ann", "Bo"], "dimes": "Cy"},
            given=[
                "penny 1 free",
                "penny 1 frozen",
                "awaiting flick",
                "awaiting opening flick",
                "turn nickel",
            ],
        )
    causes = [
        "takes one name",
        "no side 'dimes'",
        "conflicts with 'penny 1 free'",
        "not given",
        "opening",
    ]
    assert len(error.value.faults) == len(causes)
    assert all(cause in fault for cause, fault in zip(causes, error.value.faults, strict=True))


def test_bad_rules():
    with pytest.raises(SetupError) as error:
        ft.Rules(limited_borders="yes", rescuer="anyone")
    assert error.value.faults == (
        "limited_borders must be false or true, not 'yes'.",
        "rescuer must be flicked, flicked_while_free or any_free, not 'anyone'.",
    )


def test_the_skill_model_keeps_its_stated_chances():
    state, rng = ft.new_game(given="turn nickel"), Random(1)
    flicks = [ft.Skill(hit=0.3, off=0.1, stray=0)(state, rng) for _ in range(5000)]
    hits = sum(any(isinstance(each, Hit) for each in flick.happenings) for flick in flicks)
    offs = sum(WentOff(NICKEL) in flick.happenings for flick in flicks)
    assert hits / 5000 == pytest.approx(0.3, abs=0.02)
    assert offs / 5000 == pytest.approx(0.1, abs=0.015)


def test_a_skilled_penny_aims_at_a_frozen_one():
    state = ft.new_game(given=ALL_FROZEN[:2])
    assert ft.Skill(hit=1, off=0, stray=0)(state, Random(0)) in (
        Flick(3, Hit(3, 1)),
        Flick(3, Hit(3, 2)),
    )
    with pytest.raises(SetupError, match="hit must be a chance"):
        ft.Skill(hit=50)


@pytest.mark.parametrize(
    ("flick", "rule"), [("penny 1 hit nickel", "FT7"), ("penny 1 knocked nickel off", "FT12")]
)
def test_game_over_cites_the_rule_that_ended_the_game(flick, rule):
    over = ft.apply(ft.new_game(BORDERS, given=ALL_FROZEN[1:]), flick)
    for state in (over, ft.from_json(ft.to_json(over))):
        assert (ft.why_not(state, Pass()).code, ft.why_not(state, Pass()).rule) == (
            "game-over",
            rule,
        )
        with pytest.raises(IllegalEventError, match=f"game-over, {rule}]"):
            ft.random_event(state, Random(0))


@pytest.mark.parametrize("chance", [-0.1, 1.5, Fraction(3, 2), "0.5", None])
def test_a_skill_is_made_of_chances(chance):
    with pytest.raises(SetupError, match="stray must be a chance from 0 to 1"):
        ft.Skill(stray=chance)


def test_a_skill_takes_fractions():
    assert ft.Skill(hit=Fraction(1), off=Fraction(0), stray=Fraction(1, 4)) == ft.Skill(
        hit=1, off=0, stray=0.25
    )
