"""Saves written by format 1, of every phase. These files never change, and must always load."""

from pathlib import Path

import pytest

from tabletop_rules import Record, black_ice, freeze_tag

V1 = Path(__file__).parents[1] / "saves" / "v1"
HOME = "red small home; red medium home; red large home"
TROLLS = "troll at a3; troll at b3; red small at a3; red medium at b3"
NOT_DEFAULT = {
    "first_team": "yellow",
    "track_length": 20,
    "traffic": "parallel",
    "alternate_placement": True,
    "stock": {"oil": 2, "finger 4": 1},
    "dice_order": "piece",
    "senior_gap": 3,
    "finger_lock": True,
    "chain_tokens": False,
    "crash_on": "passing",
    "tree_chip": "once",
    "small_piece": "free",
    "turn_limit": None,
    "distances": {"oil": (0, 0, 1, 1, 2, 2)},
}

# How each saved game was played: its options, givens and events.
CASES = {
    "freeze-tag-opening": ({}, "", "penny 2 hit nickel"),
    "freeze-tag-turn": ({"rescuer": "any_free"}, "penny 1 frozen", "passed"),
    "freeze-tag-all-frozen": ({}, "penny 1 frozen; penny 2 frozen", "penny 3 hit nickel"),
    "freeze-tag-nickel-off": ({"limited_borders": True}, "", "penny 3 knocked nickel off"),
    "freeze-tag-five-timed": (
        {"pennies": 5, "turn_limit": 4},
        "nickel turns 2; turn nickel",
        "nickel hit penny 5",
    ),
    "black-ice-placing": ({}, "", "placed finger 4 at c17"),
    "black-ice-every-option": (NOT_DEFAULT, "race 2; awaiting placement", "placed oil at f3"),
    "black-ice-roll": ({"finger_lock": True}, "finger 4 at a3; ice at b5", "rolled 3,5,1"),
    "black-ice-second-troll": ({}, TROLLS, "flipped no"),
    "black-ice-lane-roll": ({}, "finger 2 at a3; roadkill at b3", "rolled 3,5,1"),
    "black-ice-question": (
        {"finish_block": "chosen"},
        "red small at d42; red medium at e42",
        "rolled 1,1,1; chose b43",
    ),
    "black-ice-tree-flip": ({}, f"{HOME}; red medium stacked; turn yellow", "rolled 1,1,1"),
    "black-ice-tree-roll": ({"tree_chip": "once"}, HOME, "flipped no"),
    "black-ice-tie": ({"turn_limit": 1}, "empty board", "rolled 1,2,3"),
    "black-ice-won-by-tree": ({}, f"{HOME}; red medium stacked", "flipped no; rolled 2"),
    "black-ice-won-by-count": ({}, f"{HOME}; turn yellow; finger 2 at f42", "rolled 1,1,1"),
    "black-ice-won-at-limit": ({"turn_limit": 1}, "red small wrecked", "rolled 1,2,3"),
}


def played(name):
    game = freeze_tag if name.startswith("freeze-tag") else black_ice
    options, given, events = CASES[name]
    players = {game.GAME.sides[0]: 'Zoë "Z" #1'}
    start = game.new_game(
        game.Rules(**options), players=players, given=filter(None, given.split(";"))
    )
    return Record(game.GAME, start).append(*events.split(";"))


@pytest.mark.parametrize("name", CASES)
def test_a_stored_state_loads(name):
    record = played(name)
    assert record.game.from_json((V1 / f"{name}.json").read_bytes()) == record.state


@pytest.mark.parametrize("name", CASES)
def test_a_stored_record_loads(name):
    record = played(name)
    assert Record.from_json(record.game, (V1 / f"{name}.record.json").read_bytes()) == record
