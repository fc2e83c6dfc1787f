"""What each game's strategies give, and what they print. For what they reach, see test_reach.py."""

from statistics import median

import pytest
from games import STRATEGIES, each_game, states_of
from hypothesis import given, settings
from hypothesis import strategies as st
from sampling import examples, printed_failure

from tabletop_rules import SetupError, black_ice, freeze_tag
from tabletop_rules.black_ice import strategies as ice
from tabletop_rules.freeze_tag import strategies as tag
from tabletop_rules.testing import strategies as generic

FACTS = {
    freeze_tag: ["turn pennies", "penny 2 frozen"],
    black_ice: ["toll at a3", "red small at a3"],
}
WON = {
    freeze_tag: [f"penny {number} frozen" for number in (1, 2, 3)],
    black_ice: [f"red {size} wrecked" for size in ("small", "medium", "large")],
}


@each_game
@given(data=st.data())
def test_a_step_is_what_its_event_makes_of_the_state_before(game, data):
    before, step = data.draw(STRATEGIES[game].steps())
    assert game.step(before, step.event) == step


@each_game
@settings(max_examples=20)
@given(data=st.data())
def test_strategies_narrow_by_rules_and_length(game, data):
    record = data.draw(STRATEGIES[game].records(game.Rules(), max_events=2))
    assert {state.rules for state in states_of(record)} == {game.Rules()}
    assert len(record) <= 2
    assert STRATEGIES[game].events(record.state).is_empty == bool(game.outcome(record.state))


@each_game
def test_events_are_legal_and_there_are_none_at_the_end(game):
    state = game.new_game(given=FACTS[game])
    events = set(examples(STRATEGIES[game].events(state), 20))
    assert len(events) > 1
    assert not any(game.why_not(state, event) for event in events)
    assert STRATEGIES[game].events(game.new_game(given=WON[game])).is_empty


def test_rules_fit_round_what_is_fixed():
    for short in examples(ice.rules(track_length=st.integers(1, 3), finger_lock=True), 30):
        assert (short.track_length <= 3, short.finger_lock) == (True, True)
    for icy in examples(ice.rules(stock={"ice": 100}), 30):
        assert icy.stock == {"ice": 100}


@each_game
@pytest.mark.parametrize("shape", [list, iter])
def test_given_facts_are_the_only_start(game, shape):
    strategies, facts = STRATEGIES[game], FACTS[game]
    start = game.new_game(given=facts)
    records = examples(strategies.records(given=shape(facts)), 10)
    assert {record.start for record in records} == {start}
    assert len({record.state for record in records}) > 1
    steps = examples(strategies.steps(given=shape(facts), max_events=1), 10)
    assert {before for before, _ in steps} == {start}
    assert examples(strategies.states(given=shape(facts), max_events=0), 2)[-1] == start


def test_given_facts_are_read_under_each_of_the_rules_drawn():
    rules = tag.rules(pennies=st.integers(4, 5))
    starts = {r.start for r in examples(tag.records(rules, given=iter(["penny 4 frozen"])), 20)}
    assert {start.frozen for start in starts} == {frozenset({4})}
    assert {start.rules.pennies for start in starts} == {4, 5}


def test_a_given_fact_that_does_not_fit_is_refused_at_once():
    with pytest.raises(SetupError, match="a30"):
        ice.states(black_ice.Rules(track_length=20), given="toll at a30")


@each_game
def test_there_are_no_steps_without_an_event(game):
    with pytest.raises(SetupError, match="max_events must be at least 1"):
        STRATEGIES[game].steps(max_events=0)
    with pytest.raises(SetupError, match="The game is over"):
        STRATEGIES[game].steps(given=WON[game])


def has_effect(record, **fields):
    effects = [effect for step in record.replay() for effect in step.effects]
    return any(all(getattr(e, name) == fields[name] for name in fields) for e in effects)


def drives_far(step):
    """A 6 on ice drives 36 rows (BI11)."""
    moves = [effect for effect in step.effects if effect.kind == "moved"]
    return any(abs(move.to_block.row - move.from_block.row) > 12 for move in moves)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "fields"), [(freeze_tag, {"rule": "FT12"}), (black_ice, {"kind": "crashed"})]
)
def test_a_failure_shrinks_to_a_few_events(game, fields):
    """Shrinking can stick in a local minimum, such as a crash that is set up by placings."""
    records = STRATEGIES[game].records()
    found = [
        printed_failure(records, lambda record: has_effect(record, **fields), game.GAME, number)[1]
        for number in range(3)
    ]
    assert all(has_effect(record, **fields) for record in found)
    assert median(map(len, found)) <= 3


def test_a_failing_step_is_the_last_of_a_scenario_with_no_idle_givens():
    steps = ice.steps(black_ice.Rules())
    script, record = printed_failure(steps, lambda pair: drives_far(pair[1]), black_ice.GAME)
    assert drives_far([*record.replay()][-1])
    assert len(record) <= 4
    assert len(record.start.tokens) <= 6
    assert "given race 1" not in script


def test_a_failing_state_is_the_end_of_a_scenario():
    def pennies_won(state):
        return freeze_tag.holds(state, "winner pennies")

    _, record = printed_failure(tag.states(), pennies_won, freeze_tag.GAME)
    assert pennies_won(record.state)


def test_the_statistics_name_the_rules_and_effects_that_were_met(pytester):
    """With one penny and no borders, the nickel can only freeze it and win (FT5, FT7)."""
    pytester.makepyfile(
        """
        from hypothesis import given, settings
        from tabletop_rules.freeze_tag import Rules, strategies

        @settings(derandomize=True, deadline=None)
        @given(strategies.steps(Rules(pennies=1)))
        def test_anything(pair):
            pass
        """
    )
    output = pytester.runpytest("--hypothesis-show-statistics").stdout.str()
    assert all(f"%, {met}\n" in output for met in ("effect: frozen", "rule: FT5", "rule: FT7"))
    assert "effect: thawed" not in output


@each_game
def test_a_failure_prints_what_was_drawn_and_not_how(game):
    start, own = game.new_game(), STRATEGIES[game]
    for strategy in (
        own.events(start),
        generic.events(game.GAME, start),
        own.states(st.just(game.Rules()), given=[], max_events=0),
    ):
        drawn = []

        @given(data=st.data())
        def claim(strategy, drawn, data):
            drawn.append(data.draw(strategy))
            raise AssertionError

        with pytest.raises(AssertionError) as error:
            claim(strategy, drawn)
        (line,) = [note for note in error.value.__notes__ if note.startswith("Draw 1: ")]
        assert line.startswith(f"Draw 1: {repr(drawn[-1])[:4]}")
