"""Listing the legal events, and drawing them at random."""

from collections import Counter
from itertools import product
from random import Random

import pytest
from race_states import EACH_PHASE, PLAIN, RACING

from tabletop_rules import IllegalEventError
from tabletop_rules import black_ice as bi
from tabletop_rules.black_ice import Place


def test_bi3_all_74_tokens_are_placed_and_then_the_race_starts():
    state = bi.new_game()
    events = bi.random_placements(state, Random(0))
    state = bi.apply(state, *events)
    fingers = {f"finger {number}": 2 for number in PLAIN}
    obstacles = dict.fromkeys(["toll", "troll", "senior", "ducks"], 10)
    assert Counter(state.tokens.values()) == obstacles | {"ice": 14, "roadkill": 8} | fingers
    assert [event.team for event in events] == ["red", "yellow"] * 37
    assert (state.turn, state.stock_left("red")) == (1, {})
    assert bi.random_placements(state, Random(0)) == ()


@pytest.mark.parametrize(("alternate", "red", "yellow"), [(False, 37, 37), (True, 1, 0)])
def test_random_placements_for_one_team(alternate, red, yellow):
    state = bi.new_game(bi.Rules(alternate_placement=alternate))
    for team, number in (("red", red), ("yellow", yellow)):
        assert [each.team for each in bi.random_placements(state, Random(0), team)] == [
            team
        ] * number


def test_a_random_placing_is_on_a_uniformly_drawn_open_block():
    rules = bi.Rules(track_length=1, stock={"toll": 1})
    state, rng = bi.new_game(rules, given=["awaiting placement", "race 2", "ice at b1"]), Random(0)
    blocks = Counter(bi.random_event(state, rng).block for _ in range(2000))
    assert blocks == {"a1": pytest.approx(1000, abs=70), "c1": pytest.approx(1000, abs=70)}


def test_legal_placings_are_a_whole_sequence():
    state = bi.apply(bi.new_game(), "red placed finger 6 at f42")
    events = bi.legal_events(state)
    assert len(events) == (12 + 11) * (6 * 42 - 1)
    assert events[0] == Place("toll", "a1", "yellow")
    assert events[-1] == Place("finger 5", "e42", "red")
    assert list(events[240:260]) == list(events)[240:260]
    assert Place("toll", "a1", "red") in events
    assert all(each not in events for each in (Place("toll", "f42", "red"), Place("toll", "a1"), 7))
    assert {events, bi.legal_events(state)} == {events}
    assert events not in ((), bi.legal_events(bi.new_game()))
    assert repr(events) == "<5773 placings>"
    with pytest.raises(IndexError):
        events[len(events)]


def test_after_a_tie_yellows_legal_placings_are_on_its_own_lanes():
    state = bi.new_game(
        bi.Rules(track_length=1, stock={"toll": 1}), given=["awaiting placement", "race 2"]
    )
    assert [each.block for each in bi.legal_events(state) if each.team == "yellow"] == [
        "d1",
        "e1",
        "f1",
    ]


FLIPS = [bi.Flip(True), bi.Flip(False)]
ONE_DIE = [bi.Roll(die) for die in PLAIN]
THREE_DICE = [bi.Roll(dice) for dice in product(PLAIN, repeat=3)]


@pytest.mark.parametrize(
    ("state", "events"),
    [
        (RACING, THREE_DICE),
        (EACH_PHASE["roll"], [*THREE_DICE, bi.Pass()]),
        (EACH_PHASE["troll-flip"], FLIPS),
        (EACH_PHASE["lane-roll"], ONE_DIE),
        (EACH_PHASE["tree-flip"], FLIPS),
        (EACH_PHASE["tree-roll"], ONE_DIE),
        (EACH_PHASE["tie"], [bi.PlayAgain()]),
    ],
    ids=range(7),
)
def test_the_events_that_are_listed_and_drawn(state, events):
    rng = Random(0)
    assert list(bi.legal_events(state)) == events
    assert {bi.random_event(state, rng) for _ in range(3000)} == set(events) - {bi.Pass()}


def test_nothing_is_listed_or_drawn_after_the_end():
    assert bi.legal_events(EACH_PHASE["over"]) == ()
    with pytest.raises(IllegalEventError, match="game-over, BI17"):
        bi.random_event(EACH_PHASE["over"], Random(0))


def test_by_turns_only_the_asked_teams_placings_are_listed():
    state = bi.new_game(bi.Rules(alternate_placement=True))
    assert {event.team for event in bi.legal_events(state)} == {"red"}
