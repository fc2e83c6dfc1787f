"""Exactly which effects come, in which order, citing which rule."""

from enum import StrEnum

import attrs
import pytest

from tabletop_rules import black_ice as bi
from tabletop_rules.black_ice import (
    BoardCleared,
    Caught,
    Crashed,
    Finished,
    Held,
    LockChanged,
    Moved,
    Placed,
    RaceStarted,
    Released,
    StackAllowed,
    Stacked,
    StackFailed,
    Tied,
    TurnSkipped,
    TurnStarted,
    Won,
)

SMALL, MEDIUM = "red small", "red medium"
ALONE = "red medium home; red large home; "  # Only the small piece is racing.
HOME = ALONE + "red small home; "
MIXED = -9, -2, 0, 0, 1, 2
EVERY = slice(None)
YELLOW = TurnStarted("yellow", 2, "Yellow")
TIED = "red small wrecked; yellow small wrecked; yellow medium home; yellow large home; " + ALONE


def last(given, *events, at=EVERY, **options):
    """A function for these effects of the last event. The small piece takes the left die."""

    def play():
        facts = [fact for fact in given.split(";") if fact.strip()]
        state = bi.new_game(bi.Rules(dice_order="piece", **options), given=facts)
        return list(bi.step(bi.apply(state, *events[:-1]), events[-1]).effects[at])

    return play


CASES = {
    "a plain move": (
        last(ALONE, "rolled 3,1,1"),
        [Moved(SMALL, "a0", "a3", "die"), YELLOW],
        "BI4 BI1",
        "Red small drives from a0 to a3. Turn 2: yellow.",
    ),
    "stopping on a toll": (
        last(ALONE + "toll at a3", "rolled 3,1,1", at=slice(1, 2)),
        [Caught(SMALL, "toll", "a3", (0,) * 6)],
        "BI7",
        "Red small stops on the toll at a3: it sits out its next turn.",
    ),
    "stopping on ice": (
        last(ALONE + "ice at a3", "rolled 3,1,1", at=slice(1, 2)),
        [Caught(SMALL, "ice", "a3", (6, 10, 12, 12, 10, 36))],
        "BI11",
        "Red small stops on the ice at a3: its next die drives it 6, 10, 12, 12, 10 or 36.",
    ),
    "stopping on a troll": (
        last(ALONE + "troll at a3", "rolled 3,1,1", at=slice(1, 2)),
        [Caught(SMALL, "troll", "a3", None)],
        "BI8",
        "Red small stops on the troll at a3: it needs a yes from the chip to move.",
    ),
    "stopping on a senior": (
        last(ALONE + "senior at a3", "rolled 3,1,1", at=slice(1, 2)),
        [Caught(SMALL, "senior", "a3", None, gap=8)],
        "BI9",
        "Red small stops on the senior at a3: it waits until its team-mates are 8 rows ahead.",
    ),
    "stopping on a senior who asks for less": (
        last(ALONE + "senior at a3", "rolled 3,1,1", at=slice(1, 2), senior_gap=1),
        [Caught(SMALL, "senior", "a3", None, gap=1)],
        "BI9",
        "Red small stops on the senior at a3: it waits until its team-mates are 1 row ahead.",
    ),
    "stopping on ducks": (
        last(ALONE + "ducks at a3", "rolled 3,1,1", at=slice(1, 2)),
        [Caught(SMALL, "ducks", "a3", (-1, -2, -3, -4, -5, -6))],
        "BI10",
        "Red small stops on the ducks at a3: its next die drives it backward.",
    ),
    "stopping on ducks with another table": (
        last(ALONE + "ducks at a3", "rolled 3,1,1", at=slice(1, 2), distances={"ducks": MIXED}),
        [Caught(SMALL, "ducks", "a3", MIXED)],
        "BI10",
        "Red small stops on the ducks at a3: "
        "its next die drives it 9 backward, 2 backward, 0, 0, 1 or 2.",
    ),
    "stopping on RoadKill": (
        last("roadkill at b5", "rolled 3,5,1"),
        [Moved(SMALL, "a0", "a3", "die"), Moved(MEDIUM, "b0", "b5", "die", "roadkill")],
        "BI4 BI4",
        "Red small drives from a0 to a3. Red medium drives from b0 to b5, and stops on the roadkill.",
    ),
    "swerving onto RoadKill": (
        last(ALONE + "roadkill at a3, d3; finger 4 at c3", "rolled 3,1,1", "rolled 3"),
        [Moved(SMALL, "a3", "c3", "roadkill"), Moved(SMALL, "c3", "d3", "finger 4", "roadkill")],
        "BI13 BI12",
        "Red small swerves from a3 to c3 (roadkill). "
        "Red small swerves from c3 to d3 (finger 4), and stops on the roadkill.",
    ),
    "passing on a toll": (
        last(ALONE + "toll at a3; red small at a3", "passed"),
        [Held(SMALL, "toll", spent=True), YELLOW],
        "BI7 BI1",
        "Red small is held by the toll. Turn 2: yellow.",
    ),
    "a troll says no": (
        last(ALONE + "troll at a3; red small at a3", "flipped no"),
        [Held(SMALL, "troll", spent=False)],
        "BI8",
        "Red small is held by the troll.",
    ),
    "held only once a turn": (
        last(ALONE + "troll at a3; red small at a3", "flipped no", "rolled 1,1,1"),
        [YELLOW],
        "BI1",
        "Turn 2: yellow.",
    ),
    "a troll says yes": (
        last(ALONE + "troll at a3; red small at a3", "flipped yes"),
        [Released(SMALL, "troll")],
        "BI8",
        "The troll lets red small go.",
    ),
    "a senior holds": (
        last("senior at a3; red small at a3", "rolled 1,1,1", at=slice(0, 1)),
        [Held(SMALL, "senior", spent=False)],
        "BI9",
        "Red small is held by the senior.",
    ),
    "what opens a turn belongs to the step before": (
        last(
            ALONE + "senior at a3; red small at a3; turn yellow", "rolled 1,1,1", at=slice(3, None)
        ),
        [TurnStarted("red", 2, "Red"), Released(SMALL, "senior")],
        "BI1 BI9",
        "Turn 2: red. The senior lets red small go.",
    ),
    "ducks to the start": (
        last(ALONE + "ducks at a3; red small at a3", "rolled 6,1,1", at=slice(0, -1)),
        [Moved(SMALL, "a3", "a0", "ducks")],
        "BI10",
        "Red small drives from a3 to a0 (ducks).",
    ),
    "a house token": (
        last(
            ALONE + "oil at a3; red small at a3",
            "rolled 6,1,1",
            distances={"oil": [2] * 6},
            at=slice(0, 1),
        ),
        [Moved(SMALL, "a3", "a5", "oil")],
        "BI19",
        "Red small drives from a3 to a5 (oil).",
    ),
    "a finger, then RoadKill": (
        last(ALONE + "finger 2 at a3; roadkill at b3", "rolled 3,1,1", at=slice(1, None)),
        [Moved(SMALL, "a3", "b3", "finger 2", "roadkill")],
        "BI12",
        "Red small swerves from a3 to b3 (finger 2), and stops on the roadkill.",
    ),
    "a finger locks a piece": (
        last(ALONE + "finger 2 at a3", "rolled 3,1,1", finger_lock=True, at=slice(1, 3)),
        [LockChanged(SMALL, True), Moved(SMALL, "a3", "b3", "finger 2")],
        "BI12 BI12",
        "Red small is now locked against fingers. Red small swerves from a3 to b3 (finger 2).",
    ),
    "and RoadKill unlocks it": (
        last(
            ALONE + "finger 2 at a3; roadkill at b3",
            "rolled 3,1,1",
            "rolled 3",
            finger_lock=True,
            at=slice(1),
        ),
        [LockChanged(SMALL, False)],
        "BI12",
        "Red small is no longer locked against fingers.",
    ),
    "a finger to the same lane": (
        last(ALONE + "finger 1 at a3", "rolled 3,1,1", at=slice(1, None)),
        [YELLOW],
        "BI1",
        "Turn 2: yellow.",
    ),
    "a re-roll": (last(ALONE + "roadkill at a3", "rolled 3,1,1", "rolled 1"), [], "", ""),
    "a crash": (
        last("roadkill at a3; red medium at b3", "rolled 3,1,1", "rolled 2", at=slice(0, 2)),
        [Moved(SMALL, "a3", "b3", "roadkill"), Crashed(SMALL, "b3", MEDIUM)],
        "BI13 BI14",
        "Red small swerves from a3 to b3 (roadkill). Screeeech! KA-BLAM! Tinkle, tinkle. "
        "Red small crashes into red medium at b3 and is wrecked.",
    ),
    "a crash in passing is at the first piece": (
        last(
            "red medium at a4; red large at a2", "rolled 6,1,1", crash_on="passing", at=slice(1, 2)
        ),
        [Crashed(SMALL, "a2", "red large")],
        "BI14",
        "Screeeech! KA-BLAM! Tinkle, tinkle. Red small crashes into red large at a2 and is wrecked.",
    ),
    "and toward row 0 that is the one on the higher row": (
        last(
            "turn yellow; red small at f38; red medium at f41",
            "rolled 6,1,1",
            crash_on="passing",
            at=slice(1),
        ),
        [Moved("yellow small", "f43", "f41", "die")],
        "BI4",
        "Yellow small drives from f43 to f41.",
    ),
    "home by the other team's lane": (
        last(ALONE + "red small at e42; yellow large wrecked", "rolled 6,1,1"),
        [
            Moved(SMALL, "e42", "e43", "die"),
            Moved(SMALL, "e43", "a43", "end-block"),
            Finished(SMALL, "a43"),
            Won("red", "most-pieces"),
        ],
        "BI4 BI6 BI6 BI15",
        "Red small drives from e42 to e43. Red small is brought from e43 to a43, an open block on its "
        "own side. Red small is home at a43. Red wins with more pieces left.",
    ),
    "a skipped team": (
        last(ALONE + "red small wrecked; turn yellow", "rolled 1,1,1", at=slice(3, None)),
        [TurnSkipped("red"), YELLOW],
        "BI15 BI1",
        "Red has no piece racing and is skipped. Turn 2: yellow.",
    ),
    "the chip forbids": (
        last(HOME, "flipped yes", at=slice(0, 1)),
        [StackFailed(MEDIUM, "chip")],
        "BI17",
        "The chip forbids a roll: red medium stays off the tree.",
    ),
    "a no for one attempt": (last(HOME, "flipped no"), [], "", ""),
    "a no that lasts": (
        last(HOME, "flipped no", tree_chip="once"),
        [StackAllowed("red")],
        "BI17",
        "The no lasts: red needs the chip no more for its tree.",
    ),
    "an odd die": (
        last(HOME + "red medium stacked", "flipped no", "rolled 5", at=slice(0, 1)),
        [StackFailed(SMALL, "die")],
        "BI17",
        "The die is odd: red small stays off the tree.",
    ),
    "a free small piece": (
        last(HOME, "flipped no", "rolled 2", small_piece="free"),
        [Stacked(MEDIUM), Stacked(SMALL), Won("red", "tree")],
        "BI17 BI17 BI17",
        "Red medium goes on the tree. Red small goes on the tree. Red wins with a finished tree.",
    ),
    "a tie by the count": (
        last(TIED.replace("red large home", "red large at c42"), "rolled 1,1,1", at=slice(2, None)),
        [Tied("BI16")],
        "BI16",
        "The teams have equally many pieces left: a tie.",
    ),
    "a tie at the limit": (
        last(ALONE, "rolled 1,1,1", turn_limit=1, at=slice(1, None)),
        [Tied("BI18")],
        "BI18",
        "The turn limit is reached. The teams have equally many pieces left: a tie.",
    ),
    "a win at the limit": (
        last(ALONE + "yellow small wrecked", "rolled 1,1,1", turn_limit=1, at=slice(1, None)),
        [Won("red", "turn-limit")],
        "BI18",
        "Red wins with more pieces left at the turn limit.",
    ),
    "playing again": (
        last(TIED, "play again"),
        [BoardCleared(2, ("a0", "b0", "c0", "f43", "e43", "d43"))],
        "BI16",
        "The board is cleared for race 2. Teams place on their own lanes only.",
    ),
    "the last placing": (
        last("", "placed toll at a1", "placed toll at a2", stock={"toll": 1}),
        [Placed("yellow", "toll", "a2"), RaceStarted(1), TurnStarted("red", 1, "Red")],
        "BI3 BI3 BI1",
        "Yellow places toll at a2. Race 1 is on. Turn 1: red.",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_effects(case):
    play, expected, rules, sentences = CASES[case]
    actual = play()
    assert actual == expected
    assert [effect.rule for effect in actual] == rules.split()
    assert " ".join(map(str, actual)) == sentences


def test_what_a_follower_needs_is_in_the_fields():
    (toll,) = last(ALONE + "toll at a3; red small at a3", "passed", at=slice(1))()
    (troll,) = last(ALONE + "troll at a3; red small at a3", "flipped no")()
    assert (toll.spent, troll.spent) == (True, False)

    (cleared,) = last(TIED, "play again", track_length=20)()
    assert list(cleared.blocks.values()) == ["a0", "b0", "c0", "f21", "e21", "d21"]
    assert list(cleared.blocks) == list(bi.Piece)

    state, rollers = bi.new_game(players={"red": ["Ann", "Bo"]}, given="empty board"), []
    for _ in range(4):
        state, _, effects = bi.step(state, "rolled 1,1,1")
        rollers.append(effects[-1].player)
    assert rollers == ["Yellow", "Bo", "Yellow", "Ann"]


def test_no_public_field_is_left_out_of_equality():
    exported = (getattr(bi, name) for name in bi.__all__)
    classes = [each for each in exported if isinstance(each, type) and attrs.has(each)]
    fields = [field for each in classes for field in attrs.fields(each)]
    assert {"stops_on", "no_ends_turn"} <= {field.name for field in fields}
    assert [f.name for f in fields if not f.eq and not f.name.startswith("_")] == []


def test_a_placing_reports_the_token_as_its_own_event_gave_it():
    """One host's enum must not come back to a host that gave plain text."""
    for token in (StrEnum("Tokens", ["toll"]).toll, "toll"):
        (placed,) = bi.step(bi.new_game(), bi.Place(token, "a3")).effects
        assert type(placed.token) is type(token)
