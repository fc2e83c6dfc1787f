"""Staged positions are ones that play could reach."""

import pytest
from sampling import examples

from tabletop_rules import freeze_tag
from tabletop_rules.freeze_tag import Rules, strategies
from tabletop_rules.testing import reachable


@pytest.mark.parametrize(
    "rules",
    [Rules(), Rules(pennies=2, turn_limit=1), Rules(pennies=2, turn_limit=3, limited_borders=True)],
)
def test_a_search_from_a_new_game_finds_every_staged_start(rules):
    searched = {record.state for record in reachable(freeze_tag.GAME, freeze_tag.new_game(rules))}
    staged = set(examples(strategies.states(rules, max_events=0)))
    assert len(staged) > 1
    assert staged <= searched
