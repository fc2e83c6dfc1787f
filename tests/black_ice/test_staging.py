"""Staged positions are ones that play could reach, and they meet a variant's rules."""

from collections import Counter

import pytest
from games import states_of
from house_kit import rule
from house_rules import Mine
from hypothesis import given
from sampling import SEEDS, examples, printed_failure

from tabletop_rules import black_ice as bi
from tabletop_rules.black_ice import house, strategies

MINES = bi.variant("mines", Mine())


class Net(house.Catcher):
    """It catches only a large piece."""

    name, count, table = "net", 2, (0, 0, 0, 0, 0, 1)

    def on_stop(self, race, piece):
        if piece.size == "large":
            yield house.Catch(piece)


def marks_on(token):
    def on_stop(race, piece):
        if race.token_at(race.block(piece)) == token:
            yield house.Mark(piece)

    return on_stop


def test_a_catcher_holds_only_what_it_would_catch():
    states = examples(strategies.states(bi.Rules(), game=bi.variant("nets", Net())))
    held = {p.piece.size for s in states for p in s.pieces.values() if p.condition == "net"}
    assert held == {"large"}


def test_no_piece_stands_on_a_token_that_would_have_wrecked_it():
    """Without `chain_tokens`, a finger could put it there (BI13)."""
    rules = strategies.rules(game=MINES, chain_tokens=True)
    for state in examples(strategies.states(rules, game=MINES)):
        assert "mine" not in {state.tokens.get(piece.block) for piece in state.pieces.values()}


@pytest.mark.slow
@pytest.mark.parametrize("number", SEEDS)
def test_one_example_in_ten_meets_a_variants_own_token(number):
    steps = examples(strategies.steps(game=MINES), 300, number)
    assert sum(any(e.rule == "mine" for e in step.effects) for _, step in steps) >= 30


@pytest.mark.slow
@pytest.mark.parametrize("number", SEEDS)
def test_a_rule_on_ducks_is_met_as_often_as_a_new_token(number):
    on_ducks = rule("feathers", on_stop=marks_on("ducks"))
    game = bi.variant("both", on_ducks, rule("paint", house.Token, on_stop=marks_on("paint")))
    met = Counter()
    for state in examples(strategies.states(bi.Rules(), game=game), 200, number):
        met.update({mark for piece in state.pieces.values() for mark in piece.marks})
    assert met["paint"] >= 20
    assert met["feathers"] >= 0.75 * met["paint"]


def test_a_staged_board_has_no_more_of_a_token_than_two_teams_hold():
    for state in examples(strategies.states(max_events=0), 200):
        on_the_board = Counter(state.tokens.values())
        assert on_the_board <= Counter({name: 2 * n for name, n in state.rules.stock.items()})


@given(strategies.records(bi.Rules(stock={"toll": 3, "ice": 3}), max_events=20))
def test_with_nothing_to_turn_them_pieces_keep_their_lanes(record):
    lanes = {name: piece.block.lane for name, piece in bi.new_game().pieces.items()}
    for state in states_of(record):
        assert all(p.block.lane == lanes[name] for name, p in state.pieces.items() if p.block)


@pytest.mark.slow
def test_a_failure_late_in_a_race_is_told_from_just_before_it():
    """Without RoadKill the pieces start at their starts, seven turns or more from the finish."""

    def finishes(pair):
        return any(effect.kind == "finished" for effect in pair[1].effects)

    steps = strategies.steps(bi.Rules(stock={"toll": 1}))
    _, record = printed_failure(steps, finishes, bi.GAME)
    assert "finished" in [effect.kind for effect in record.effects]
    assert len(record) <= 4


def test_a_house_rules_fault_is_raised():
    faulty = rule("faulty", house.Token, on_stop=lambda race, piece: [1 / 0])
    steps = strategies.steps(game=bi.variant("faulty", faulty), given="faulty at a6")
    with pytest.raises(house.HouseRuleError, match="faulty"):
        examples(steps)
