"""`every_step` is a Hypothesis test like any other, with more examples and no deadline."""

import time
from contextlib import contextmanager
from statistics import median

import pig
import pytest
from games import STRATEGIES, each_game
from house_kit import rule
from hypothesis import Phase, assume, errors, seed, settings
from hypothesis import strategies as st
from hypothesis.database import InMemoryExampleDatabase

from tabletop_rules import SetupError, TabletopError, black_ice, freeze_tag, scenarios
from tabletop_rules.black_ice import strategies as ice
from tabletop_rules.freeze_tag import strategies as tag
from tabletop_rules.testing import strategies as generic

few = settings(max_examples=20)
# Pig's first event cannot end the game, so each record has just one step.
one_step = generic.every_step(pig.GAME, max_events=1)


@contextmanager
def profile(**values):
    """Hypothesis's own defaults with these changes, in place of this suite's profile."""
    ours = settings.default
    settings.register_profile("user", settings.get_profile("default"), database=None, **values)
    settings.register_profile("ours", ours)
    settings.load_profile("user")
    try:
        yield
    finally:
        settings.load_profile("ours")


def steps_tried(decorate, *above):
    tried = []

    @decorate
    def claim(before, step):
        tried.append((before, step))

    for each in above:
        claim = each(claim)
    claim()
    return tried


def printed(test, game, error=AssertionError):
    """The record that the scenario of this test's failure replays."""
    with pytest.raises(error) as failure:
        test()
    (script,) = [note for note in failure.value.__notes__ if note.startswith("format: 1")]
    return scenarios.run(scenarios.parse(script)[0], game).record


def effects(step, kind):
    return [effect for effect in step.effects if effect.kind == kind]


@each_game
def test_the_claim_gets_each_step_in_turn_with_the_state_before_it(game):
    start = game.new_game()
    tried = steps_tried(STRATEGIES[game].every_step(given=[], max_events=5), few)
    assert len(tried) > 20
    for at, (before, step) in enumerate(tried):
        assert game.step(before, step.event) == step
        assert before in (start, tried[at - 1][1].state)


def test_a_variant_is_played():
    game = black_ice.variant("painted", rule("paint", black_ice.house.Token, on_stop=lambda *_: []))
    tried = steps_tried(ice.every_step(black_ice.Rules(), game=game), few)
    assert any("paint" in before.tokens.values() for before, _ in tried)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("in_profile", "above", "records"),
    [
        ({}, None, 750),
        ({}, {"derandomize": True}, 750),
        ({}, {"max_examples": 7}, 7),
        ({}, {"max_examples": 800}, 800),
        ({"max_examples": 10}, None, 750),
        ({"max_examples": 800}, None, 800),
    ],
    ids=str,
)
def test_the_number_of_records(in_profile, above, records):
    with profile(**in_profile):
        assert len(steps_tried(one_step, *[settings(**above)] if above else [])) == records


@pytest.mark.slow
def test_there_is_no_deadline_unless_the_test_sets_one():
    def run(**above):
        @settings(max_examples=1, phases=[Phase.generate], **above)
        @one_step
        def slow(before, step):
            time.sleep(0.02)

        slow()

    with profile(deadline=1):
        run()
        with pytest.raises(errors.DeadlineExceeded):
            run(deadline=1)


def test_a_seed_chooses_the_games():
    first, again, other = (steps_tried(tag.every_step(), few, seed(n)) for n in (1, 1, 2))
    assert first == again != other


def test_a_failure_is_kept_in_the_database():
    database = InMemoryExampleDatabase()

    def run(*phases):
        @settings(database=database, derandomize=False, phases=phases)
        @one_step
        def claim(before, step):
            assert step.event != "rolled 6"

        claim()

    for phase in Phase.generate, Phase.reuse:  # The second generates nothing.
        with pytest.raises(AssertionError):
            run(phase)


@pytest.mark.slow
@pytest.mark.parametrize("phases", [[Phase.generate], [Phase.generate, Phase.shrink]], ids=len)
def test_the_scenario_ends_with_the_step_that_failed(phases):
    """Play goes on after most crashes, so an unshrunk record has to be cut."""
    records = []
    for number in range(3):

        @seed(number)
        @settings(phases=phases)
        @ice.every_step(black_ice.Rules())
        def nothing_crashes(before, step):
            assert not effects(step, "crashed")

        records.append(printed(nothing_crashes, black_ice.GAME))
    assert all(effects(record, "crashed") for record in records)
    assert Phase.shrink not in phases or median(map(len, records)) <= 2


@pytest.mark.slow
@pytest.mark.parametrize("number", [11, 22, 41])
def test_a_failure_in_mid_game_is_told_from_just_before_it(number):
    """With these seeds, the first long slide on ice comes in the middle of a second race."""

    @seed(number)
    @ice.every_step(black_ice.Rules())
    def no_move_is_over_12_rows(before, step):
        assert all(abs(e.to_block.row - e.from_block.row) <= 12 for e in effects(step, "moved"))

    assert len(printed(no_move_is_over_12_rows, black_ice.GAME)) <= 6


def test_a_scenario_is_printed_however_the_claim_fails():
    @one_step
    def claim(before, step):
        if step.event == "rolled 6":
            pytest.fail("A six.")

    assert printed(claim, pig.GAME, pytest.fail.Exception).events == ("rolled 6",)


@pytest.mark.parametrize("value", [False, True, 0])
def test_a_claim_that_returns_a_value_is_an_error(value):
    with pytest.raises(SetupError, match=f"returned {value}. Use assert"):
        one_step(lambda before, step: value)()


def test_assume_skips_one_step_and_not_its_record():
    """No game reaches the nickel's turn at its first step (FT2), so some step is skipped."""

    @tag.every_step(given=[])
    def the_nickel_never_wins(before, step):
        assume(freeze_tag.prompt(before).side == "nickel")
        assert not effects(step, "won")

    assert len(printed(the_nickel_never_wins, freeze_tag.GAME)) > 1


def test_a_claim_that_assumes_every_step_away_does_not_pass():
    with pytest.raises(errors.Unsatisfiable):
        few(one_step(lambda before, step: assume(False)))()


@each_game
def test_a_test_that_could_see_no_step_is_refused(game):
    with pytest.raises(SetupError, match="max_events must be at least 1"):
        STRATEGIES[game].every_step(max_events=0)


@each_game
def test_a_slip_in_the_decorator_is_named(game):
    def claim(pair):
        pass

    with pytest.raises(SetupError, match=r"claim must take \(before, step\)"):
        STRATEGIES[game].every_step()(claim)
    for no_rules in claim, pig.Rules():  # `@every_step` with no brackets passes the claim.
        with pytest.raises(TabletopError, match=r"rules must be \w+\.Rules"):
            STRATEGIES[game].every_step(no_rules)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [None, ice.rules(traffic="parallel"), st.sampled_from([black_ice.Rules(senior_gap=n) for n in (1, 2)])],
    ids=["any", "fixed", "sampled"],
)  # fmt: skip
def test_the_games_differ_however_the_rules_are_drawn(rules):
    tried = steps_tried(ice.every_step(rules, max_events=1), settings(max_examples=200))
    assert len(set(tried)) > 180


@pytest.mark.slow
def test_it_works_with_pytest(pytester):
    pytester.makepyfile(
        """
        import unittest
        import pytest
        from hypothesis import settings
        from tabletop_rules.freeze_tag import Rules, strategies

        one_penny = strategies.every_step(Rules(pennies=1), max_events=1, given=[])
        calls = []

        @pytest.fixture(scope="module")
        def record():
            return calls

        @pytest.mark.parametrize("number", [1, 2])
        @one_penny
        def test_beside_other_arguments(number, before, step, record):
            record.append(number)

        def test_each_had_all_its_records():
            assert calls == [1] * 750 + [2] * 750

        class TestInAClass:
            @settings(max_examples=5)
            @one_penny
            @pytest.mark.parametrize("number", [1, 2])
            def test_other_names_come_last(self, number, _, after):
                assert after.state.rules.pennies == 1

        class InUnittest(unittest.TestCase):
            @one_penny
            @settings(max_examples=5)
            def test_a_method(self, before, step):
                self.assertFalse(before.frozen)

        @one_penny
        def test_false(before, step):
            assert not step.state.frozen
        """
    )
    result = pytester.runpytest_subprocess("--hypothesis-show-statistics", "--hypothesis-seed=1")
    result.assert_outcomes(passed=6, failed=1)
    output = result.stdout.str()
    # With one penny and no borders, the nickel can only freeze it and win (FT5, FT7).
    assert all(f"%, {met}\n" in output for met in ("effect: frozen", "rule: FT5", "rule: FT7"))
    assert "effect: thawed" not in output
    result.stdout.re_match_lines([r">\s+assert not step.state.frozen", r"E\s+penny 1 hit nickel"])


def test_an_error_in_play_does_not_print_the_rulebook():
    faulty = rule("faulty", black_ice.house.Token, on_stop=lambda race, piece: [1 / 0])
    decorate = ice.every_step(game=black_ice.variant("faulty", faulty), given="faulty at a6")
    with pytest.raises(black_ice.house.HouseRuleError) as error:
        steps_tried(decorate, settings(phases=[Phase.generate]))
    assert len("".join(error.value.__notes__)) < 1000
