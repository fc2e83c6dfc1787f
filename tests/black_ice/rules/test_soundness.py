"""States at the edge of the possible. Saves that are plainly impossible are in `test_saves.py`."""

import json

import pytest
from race_states import HOME, WON

from tabletop_rules import FormatError
from tabletop_rules import black_ice as bi

RED_IS_DONE = ["red small wrecked", "red medium home", "red large home"]


@pytest.mark.parametrize(
    ("options", "given", "events"),
    [
        pytest.param({}, RED_IS_DONE, ["rolled 1,1,1"] * 3, id="a skipped team falls behind"),
        pytest.param({"chain_tokens": False}, ["roadkill at a1"], ["rolled 1,1,1"], id="one token acts"),
        pytest.param({"dice_order": "piece"}, ["roadkill at a1"], ["rolled 1,1,1"], id="two dice to come"),
        pytest.param({"dice_order": "piece"}, ["roadkill at b1"], ["rolled 1,1,1"], id="one die to come"),
        pytest.param({}, ["finger 5 at a1", "roadkill at e1"], ["rolled 1,1,1"], id="swerved past the rest"),
        pytest.param(
            {"finger_lock": True, "track_length": 3, "stock": {}, "traffic": "parallel"},
            ["finger 6 at a3", "turn red"], ["rolled 3,1,1", "rolled 1,1,1", "rolled 1,1,1"],
            id="home is unlocked",
        ),
        pytest.param(
            {"finger_lock": True}, ["finger 4 at a3", "yellow large at d3"], ["rolled 3,1,1"],
            id="a wreck is unlocked",
        ),
    ],
)  # fmt: skip
def test_what_play_reaches_is_sound(options, given, events):
    state = bi.apply(bi.new_game(bi.Rules(**options), given=given), *events)
    assert bi.from_json(bi.to_json(state)) == state


def refused(state, cause, **changes):
    with pytest.raises(FormatError, match=cause):
        bi.from_json(json.dumps(bi.to_dict(state) | changes))


def test_only_a_skipped_team_can_fall_behind():
    for given in (HOME, ["red small wrecked"]):
        state = bi.new_game(given=[*given, "turn yellow"])
        refused(state, "red has had too few turns", turns={"red": 0, "yellow": 2})


def test_there_are_never_two_complete_trees():
    both_home = bi.new_game(given=HOME + [fact.replace("red", "yellow") for fact in HOME])
    trees = {"red": "complete", "yellow": "complete"}
    refused(WON, "only one", pieces=bi.to_dict(both_home)["pieces"], trees=trees)


def test_no_piece_is_locked_during_the_placing():
    state = bi.new_game(bi.Rules(finger_lock=True))
    pieces = bi.to_dict(state)["pieces"]
    pieces["red small"]["finger_locked"] = True
    refused(state, "During the placing", pieces=pieces)


def test_under_troll_holds_team_no_turn_goes_on_after_a_no():
    trolls = ["troll at a3", "red small at a3", "troll at b3", "red medium at b3"]
    for noes in (1, 2):
        state = bi.apply(bi.new_game(given=trolls), *["flipped no"] * noes)
        refused(state, "while a troll holds red small", rules={"troll_holds": "team"})
