"""Every reachable state, under every reading of the rules. `pytest -s` prints the counts."""

from functools import cache
from itertools import product

import pytest

from tabletop_rules import freeze_tag as ft
from tabletop_rules.testing import find_step_violation, find_violation, reachable

READINGS = [ft.Rules(limited_borders=b, rescuer=r) for b, r in product([False, True], ft.Rescuer)]
HOUSE = [
    ft.Rules(pennies=1, turn_limit=3),
    ft.Rules(pennies=2, turn_limit=3, limited_borders=True),
    ft.Rules(pennies=4, turn_limit=1, limited_borders=True, rescuer="any_free"),
    ft.Rules(pennies=5),
]

pytestmark = [
    pytest.mark.exhaustive,
    pytest.mark.parametrize(
        "rules",
        READINGS + HOUSE,
        ids=lambda rules: "-".join(ft.GAME.write_options(rules).values()),
    ),
]


def states(rules):
    return [record.state for record in reachable(ft.GAME, ft.new_game(rules))]


def result(step):
    """The coin, and all that a flick can change in a state. That hashes quicker than the whole."""
    return step.event.coin, step.state.frozen, step.state._phase


def test_the_invariants_hold_everywhere(rules):
    for record in reachable(ft.GAME, ft.new_game(rules)):
        state = record.state
        outcome, prompt = ft.outcome(state), ft.prompt(state)
        effects = [effect for step in record.replay() for effect in step.effects]
        last_turned = {each.penny: each.kind for each in effects if hasattr(each, "penny")}
        for penny in range(1, rules.pennies + 1):
            tails = last_turned.get(penny) == "frozen"
            assert (penny in state.frozen, penny in state.free) == (tails, not tails)
        turns = sum(effect == ft.TurnStarted("nickel") for effect in effects)
        if rules.turn_limit and outcome is None:
            assert state.nickel_turns == turns - (prompt.side == "nickel") < rules.turn_limit
        assert ft.from_json(ft.to_json(state)) == state
        assert (outcome is None) == (prompt is not None) == bool(ft.legal_events(state))
        if outcome is None:
            assert state.free
            assert prompt.coins
            assert set(prompt.coins) <= (state.free if prompt.side == "pennies" else {ft.NICKEL})
        elif outcome.winner == "nickel":
            assert not state.free
        elif outcome.reason == "turn-limit":
            assert turns == rules.turn_limit
        else:
            assert rules.limited_borders


def test_an_end_can_always_be_reached(rules):
    for state in states(rules):
        assert find_violation(ft.GAME, state, lambda each: ft.outcome(each) is None)


def test_legal_events_miss_nothing_and_are_shortest(rules):
    played = []

    @cache
    def lengths(state):
        listed = [event for event in ft.legal_events(state) if isinstance(event, ft.Flick)]
        found = {result(ft.step(state, flick)): len(flick.happenings) for flick in listed}
        assert len(found) == len(listed)
        return found

    def is_listed(before, step):
        if isinstance(step.event, ft.Pass):
            return step.event in ft.legal_events(before)
        played.append(None)
        return lengths(before)[result(step)] <= len(step.event.happenings)

    most = {4: 2, 5: 1}.get(rules.pennies, 4)
    assert find_step_violation(ft.GAME, ft.new_game(rules), is_listed, happenings=most) is None
    print(f"\n{rules}: {len(states(rules))} states, {len(played)} flicks")
    assert played
