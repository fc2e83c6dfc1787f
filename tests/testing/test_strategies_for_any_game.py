"""The strategies for any game, on Pig and on tic-tac-toe."""

import pig
import pytest
from hypothesis import given
from hypothesis import strategies as st
from little_games import EMPTY, TIC_TAC_TOE
from sampling import examples, printed_failure

from tabletop_rules.testing import strategies


@given(strategies.steps(pig.GAME), st.data())
def test_steps_and_events_are_legal(pair, data):
    before, step = pair
    assert pig.step(before, step.event) == step
    assert data.draw(strategies.events(pig.GAME, before)) in pig.legal_events(before)


def test_states_reach_every_ending():
    outcomes = map(TIC_TAC_TOE.outcome, examples(strategies.states(TIC_TAC_TOE, EMPTY), 300))
    assert {outcome.winner for outcome in outcomes if outcome} == {"x", "o", None}


def test_a_finished_start_among_others_gives_no_step():
    starts = st.sampled_from(["xxxoo....", "xx.oo...."])
    steps = examples(strategies.steps(TIC_TAC_TOE, starts, max_events=1), 20)
    assert {before for before, _ in steps} == {"xx.oo...."}
    assert strategies.events(TIC_TAC_TOE, "xoxxoooxx").is_empty


def test_the_events_can_be_your_own():
    records = strategies.records(pig.GAME, events=lambda state: st.just("rolled 6"), max_events=9)
    assert {event for record in examples(records, 20) for event in record.events} == {"rolled 6"}


@pytest.mark.slow
@pytest.mark.parametrize("number", range(4))
def test_a_failure_at_the_end_of_a_long_game_shrinks(number):
    """Only a turn's own rolls count. Each adds 2 or more, so six are enough for 12."""
    records = strategies.records(pig.GAME)
    _, record = printed_failure(records, lambda r: r.state.total >= 12, pig.GAME, number)
    assert record.state.total >= 12
    assert len(record) <= 6
