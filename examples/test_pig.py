"""What a game gets from its `Game` alone."""

import pig
from hypothesis import given, settings

from tabletop_rules import Record
from tabletop_rules.testing import check_laws, find_violation, strategies


def test_pig_obeys_the_general_laws():
    check_laws(pig.GAME)


def test_the_quickest_win_is_two_rolls_and_a_hold():
    start = pig.new_game(pig.Rules(goal=12))
    win = find_violation(pig.GAME, start, lambda state: pig.outcome(state) is None)
    assert win.events == ("rolled 6", "rolled 6", "held")


@settings(derandomize=True, deadline=None)
@given(strategies.records(pig.GAME))
def test_any_game_can_be_saved(record):
    assert Record.from_json(pig.GAME, record.to_json()) == record
