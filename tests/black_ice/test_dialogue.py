"""Short answers, the log's lines and the result in words."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from race_states import AT_TREE, EACH_PHASE, ON_ROADKILL, RACING, TIED

from tabletop_rules import IllegalEventError, NotationError, WrongTypeError
from tabletop_rules import black_ice as bi
from tabletop_rules.black_ice import Flip, Pass, Place, Roll, strategies

TROLL = EACH_PHASE["troll-flip"]
NAMES = {"red": ["Ann", "Bo"], "yellow": "Cy"}
ODD_TOKENS = bi.new_game(bi.Rules(distances=dict.fromkeys(["six", "undo"], (1,) * 6)))


@pytest.mark.parametrize(
    ("text", "event"),
    [
        ("3 5 1", Roll((3, 5, 1))),
        ("2. [three, five, one]!", Roll((3, 5, 1))),
        ("⚂⚄⚀", Roll((3, 5, 1))),
        ("4", Roll(4)),
        ("six", Roll(6)),
        ("Yes.", Flip(True)),
        ("- no", Flip(False)),
        ("toll at a3", Place("toll", "a3")),
        ("1. The black ice on C 17", Place("ice", "c17")),
        ("finger #4 at b7", Place("finger 4", "b7")),
        ("six at a3", Place("six", "a3")),
        ("undo at a3", Place("undo", "a3")),
        ("1. roll 3 5 1", Roll((3, 5, 1))),
        ("pass", Pass()),
    ],
)
def test_short_answers(text, event):
    assert bi.read_answer(ODD_TOKENS, text, Random()) == event


@given(data=st.data())
def test_an_event_in_full_reads_as_itself(data):
    state = data.draw(st.sampled_from([s for s in EACH_PHASE.values() if bi.prompt(s)]))
    event = data.draw(strategies.events(state))
    assert bi.read_answer(state, str(event), Random()) == event


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("tol at a3", "Did you mean 'toll'"),
        ("plced toll at a3", "Did you mean 'placed'"),
        ("roled 3 5 1", "Did you mean 'rolled'"),
        ("toll at a3 and a4", "the end of the line"),
        ("toll a3", "expected 'at' or 'on'"),
        ("red toll at a3", "found 'toll'"),
        ("yes no", "found 'yes'"),
        ("3 5 x", "a die's number"),
        ("-3,5,1", "found '-3'"),
        ("", "at the end"),
        ("3 " * 5001, "limit is 10,000"),
    ],
    ids=range(11),
)
def test_a_slip_is_explained(text, advice):
    with pytest.raises(NotationError, match=advice):
        bi.read_answer(RACING, text, Random())


@pytest.mark.parametrize(
    ("state", "text", "choices"),
    [(RACING, "Roll!", 216), (ON_ROADKILL, "roll the die", 6), (TROLL, "flip the chip", 2)],
)
def test_a_verb_alone_leaves_it_to_chance(state, text, choices):
    rng = Random(0)
    events = {bi.read_answer(state, text, rng) for _ in range(3000)}
    assert len(events) == choices
    assert not any(bi.why_not(state, event) for event in events)


@pytest.mark.parametrize(
    ("state", "verb"), [(RACING, "flip"), (TROLL, "roll"), (ODD_TOKENS, "roll"), (TIED, "roll")]
)
def test_a_verb_alone_never_plays_something_else(state, verb):
    with pytest.raises(NotationError) as error:
        bi.read_answer(state, verb, Random())
    assert str(error.value) == f"There is nothing to {verb} now. {bi.prompt(state)}"


@pytest.mark.parametrize(
    ("facts", "events", "line"),
    [
        ([], ["yellow placed ice at a3"], "Yellow (Cy) places ice at a3."),
        (
            ["toll at a3", "red medium home", "red large home"],
            ["rolled 1,1,1", "rolled 1,1,1", "rolled 1,1,2"],
            "Red (Bo) rolls 1, 1, 2. Red small drives from a1 to a2.",
        ),
        (
            ["toll at a3", "red small at a3", "red medium home", "red large home"],
            ["passed"],
            "Red (Ann) passes. Red small is held by the toll.",
        ),
        (
            ["troll at a3", "red small at a3"],
            ["flipped no"],
            "Red (Ann) flips no. Red small is held by the troll.",
        ),
    ],
)
def test_a_line_says_who_did_what_once(facts, events, line):
    start = bi.new_game(bi.Rules(dice_order="piece"), players=NAMES, given=facts)
    assert bi.narrate(bi.apply(start, *events[:-1]), events[-1]) == line


def test_lines_without_names_and_with_rules():
    assert bi.narrate(TIED, "play again").startswith("The teams play again. The board is cleared")
    assert bi.narrate(bi.new_game(given="ducks at c1"), "rolled 3,5,1", cite=True) == (
        "Red rolls 3, 5, 1. Red small drives from a0 to a3. Red medium drives from b0 to b5. "
        "Red large drives from c0 to c1. "
        "Red large stops on the ducks at c1: its next die drives it backward. [BI10]"
    )


def test_the_status_is_the_prompt_or_the_result():
    assert bi.status(RACING) == "Red: roll three dice for small, medium, large."
    tree = bi.apply(AT_TREE, "flipped no", "rolled 2", "rolled 1,1,1", "flipped no", "rolled 2")
    assert bi.status(tree) == "Winner: red, with a finished tree."
    race = bi.new_game(bi.Rules(turn_limit=1), players=NAMES, given="yellow large wrecked")
    assert bi.status(bi.apply(race, "rolled 1,1,1")) == (
        "Winner: red (Ann and Bo), with more pieces left at the turn limit, 3 to 2."
    )


def test_bad_arguments():
    with pytest.raises(IllegalEventError):
        bi.narrate(RACING, "flipped yes")
    for call in (
        lambda: bi.status(None),
        lambda: bi.narrate(None, "passed"),
        lambda: bi.read_answer(None, "4", Random()),
        lambda: bi.read_answer(RACING, 4, Random()),
        lambda: bi.read_answer(RACING, "4", None),
    ):
        with pytest.raises(WrongTypeError):
            call()


@pytest.mark.parametrize(
    ("given", "text", "ending"),
    [
        ("troll at a3, red small at a3", "heads", "Say, for example, 'flipped yes' or 'flipped no'."),
        ("awaiting placement", "a6", "Say, for example, 'placed toll at c17'."),
        ("empty board", "help", "Say, for example, 'rolled 3,5,1'."),
        ("empty board", "roled 3 5 1", "Did you mean 'rolled'?"),
        ("red small wrecked, red medium wrecked, red large wrecked", "help", "but found 'help'."),
    ],
)  # fmt: skip
def test_an_unreadable_answer_ends_with_one_that_fits_the_prompt(given, text, ending):
    with pytest.raises(NotationError) as error:
        bi.read_answer(bi.new_game(given=given), text, Random())
    assert str(error.value).endswith(ending)
