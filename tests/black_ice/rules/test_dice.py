"""BI4: dice as people roll them, which is only for the pieces that can move, or each by name."""

import json
from itertools import permutations
from random import Random

import house_rules
import pytest
from house_kit import rule, start
from hypothesis import given
from hypothesis import strategies as st
from race_states import AT_TREE, ON_ROADKILL, RACING, TROLL, WON
from schemas import validator

from tabletop_rules import FormatError, IllegalEventError, NotationError, Record
from tabletop_rules import black_ice as bi
from tabletop_rules.black_ice import house, strategies

ON_TOLL = bi.new_game(given="toll at b3, red medium at b3")
SWERVED = bi.new_game(given="red small at e4, red medium at b2, red large at b9")
LAST_ONE = bi.new_game(given="red small and red medium are home, red large at c7")
STUCK = bi.amend(LAST_ONE, "toll at c7")


def red(state):
    return " ".join(state.piece(piece).block or "-" for piece in list(bi.Piece)[:3])


@pytest.mark.parametrize(
    ("state", "dice", "blocks"),
    [
        (ON_TOLL, (2, 5), "a2 b3 c5"),
        (ON_TOLL, (2, 6, 5), "a2 b3 c5"),
        (LAST_ONE, (4,), "a43 b43 c11"),
        (bi.new_game(given="red small wrecked"), (2, 5), "- b2 c5"),
        (bi.apply(bi.new_game(given=TROLL), "flipped no"), (2, 5), "a3 b2 c5"),
        (bi.amend(SWERVED, "senior at b2"), (2, 5), "e9 b2 b11"),
        (bi.new_game(bi.Rules(dice_order="piece"), given="red small at e4, red medium home"), (2, 5), "e6 b43 c5"),
    ],
)  # fmt: skip
def test_the_dice_go_to_the_pieces_that_can_move(state, dice, blocks):
    for event in bi.Roll(dice), f"rolled {' '.join(map(str, dice))}":
        record = Record(bi.GAME, state).append(event)
        assert (red(record.state), record.last_event) == (blocks, bi.Roll(dice))
        assert Record.from_json(bi.GAME, record.to_json()) == record
    assert {len(event.dice) for event in bi.legal_events(state)} == {3}
    assert len(bi.chances(state)) == 216


@pytest.mark.parametrize(
    ("state", "event", "message"),
    [
        (RACING, bi.Roll((2, 5)), "takes three dice, not 2."),
        (ON_TOLL, bi.Roll(2), "or one for red small and one for red large, not 1."),
        (ON_TOLL, bi.Roll((2, 7)), "1 to 6, not 7."),
        (LAST_ONE, bi.Roll((4, 4)), "takes three dice, or one for red large, not 2."),
        (LAST_ONE, bi.Roll({4, 5, 6}), "give a list or tuple."),
        (STUCK, bi.Roll(4), "takes three dice, not 1."),
        (STUCK, bi.Roll(()), "takes three dice, not 0."),
        (STUCK, "rolled large 4", "takes three dice, not 1."),
        (RACING, "rolled small 3, large 5", "Red medium needs a die."),
        (ON_TOLL, "rolled small 3, medium 5", "Red large needs a die."),
        (ON_TOLL, "rolled small 3, large 5, small 3", "Red small has more than one die."),
        (LAST_ONE, "rolled small 9, large 5", "1 to 6, not 9."),
        (ON_ROADKILL, "rolled large 4", "Yellow small needs a die."),
        (ON_ROADKILL, "rolled small 4, large 4", "takes one die, not 2."),
        (RACING, "rolled yellow small 1, medium 1, large 1", "It is not yellow's turn."),
        (AT_TREE, "rolled medium 4", "not what the game is waiting for."),
        (WON, "rolled medium 4", "The game is over."),
    ],
)
def test_any_other_roll_is_refused(state, event, message):
    refusal = bi.why_not(state, event)
    assert message in refusal.message
    assert bi.is_chance(state, event)
    with pytest.raises(IllegalEventError) as error:
        bi.step(state, event)
    assert error.value.refusal == refusal == bi.GAME.why_not(state, event)


@given(strategies.states(), st.lists(st.integers(1, 6), min_size=3, max_size=3))
def test_a_short_or_named_roll_has_the_effects_of_three_dice(state, dice):
    drives = [drive for drive in getattr(bi.prompt(state), "drives", ()) if drive.can_move]
    named = ", ".join(f"{drive.piece.size} {dice[drive.die]}" for drive in reversed(drives))
    for event in [bi.Roll([dice[drive.die] for drive in drives]), f"rolled {named}"] * bool(drives):
        step, full = bi.step(state, event), bi.step(state, bi.Roll(dice))
        assert (step.effects, step.state.pieces) == (full.effects, full.state.pieces)
        assert bi.from_json(bi.to_json(step.state)) == step.state


@pytest.mark.parametrize("dice", [*permutations(["small 1", "medium 5", "large 3"])])
def test_named_dice_come_in_any_order(dice):
    step = bi.step(SWERVED, f"rolled {', '.join(dice)}")
    assert (red(step.state), step.event) == ("e5 b7 b12", bi.Roll((3, 5, 1)))
    assert bi.read_answer(SWERVED, " ".join(dice), Random()) == step.event


@pytest.mark.parametrize(
    ("state", "text", "roll"),
    [
        (ON_TOLL, "large 5 and small 2", bi.Roll((2, 5))),
        (ON_TOLL, "Large: five; the small = 2!", bi.Roll((2, 5))),
        (ON_TOLL, "large 5, medium 6, small 2", bi.Roll((2, 6, 5))),
        (ON_TOLL, "red large 5, red small 2", bi.Roll((2, 5), "red")),
        (LAST_ONE, "small 1, large 4", bi.Roll(4)),
        (STUCK, "small 1, large 4, medium 2", bi.Roll((1, 2, 4))),
        (ON_ROADKILL, "small 4", bi.Roll(4)),
        (bi.apply(AT_TREE, "flipped no"), "medium 4", bi.Roll(4)),
    ],
)
def test_named_dice_are_read_as_a_plain_roll(state, text, roll):
    assert bi.parse_event(f"rolled {text}", state) == bi.read_answer(state, text, Random()) == roll


@pytest.mark.parametrize(
    "text",
    ["small 3, 5", "3, large 5", "small", "small 3,", "red small 3, yellow large 5", "red 3"],
)
def test_every_die_has_a_name_or_none_has(text):
    with pytest.raises(NotationError):
        bi.step(ON_TOLL, f"rolled {text}")


def test_a_misspelt_size_is_suggested():
    with pytest.raises(NotationError, match="Did you mean 'small'"):
        bi.step(ON_TOLL, "rolled smal 3, large 5")


def test_a_rule_that_sees_the_roll_needs_all_three_dice():
    state = start(rule(on_roll=lambda *_: None), given="red small wrecked")
    assert "takes three dice, not 2" in bi.why_not(state, "rolled 2,5").message
    assert "Red small needs a die" in bi.why_not(state, "rolled medium 2, large 5").message
    assert red(bi.apply(state, "rolled medium 2, small 1, large 5")) == "- b2 c5"


def test_a_piece_that_a_house_rule_keeps_still_needs_no_die():
    sleepy = rule(distance=lambda race, piece, rows: 0 if piece.size == "small" else rows)
    step = bi.step(start(sleepy), "rolled 2,5")
    assert (red(step.state), step.effects) == (
        "a0 b2 c5",
        bi.step(start(sleepy), "rolled 6,2,5").effects,
    )


SWAPS = next(game for game in house_rules.GAMES if game.name == "swaps")
BEHIND = "toll at b1, red medium at b1, red small at a4, red large at c9"


def test_a_piece_that_is_freed_in_the_turn_is_then_rolled_for():
    state = bi.apply(SWAPS.new_game(given=[BEHIND, "swap at a6"]), "rolled 2,5")
    assert (red(state), str(bi.prompt(state))) == (
        "b1 a6 c9",
        "Red: roll one die for red medium (BI4).",
    )
    assert red(bi.apply(SWAPS.from_json(bi.to_json(state)), "rolled 4")) == "b1 a10 c14"


@pytest.mark.parametrize("hooks", [{}, {"distance": lambda race, piece, rows: rows}])
def test_a_save_at_roadkill_knows_that_a_piece_has_had_no_die(hooks):
    key = rule(
        "key", house.Token, on_stop=lambda *_: house.Release(bi.Piece("red medium")), **hooks
    )
    game = bi.variant("keys", key)
    waiting = game.apply(game.new_game(given=[BEHIND, "roadkill at a6, key at d6"]), "rolled 2,5")
    validator(bi, "state").validate(game.to_dict(waiting))
    state = game.from_json(game.to_json(waiting))
    assert red(game.apply(state, "rolled 5")) == "e6 b1 c14"
    assert red(game.apply(state, "rolled 4", "rolled 3")) == "d6 b4 c14"


def test_the_standard_game_saves_a_die_for_every_piece():
    save = bi.to_dict(bi.apply(bi.new_game(given=[BEHIND, "roadkill at a6"]), "rolled 2,5"))
    assert red(bi.apply(bi.from_json(json.dumps(save)), "rolled 5")) == "e6 b1 c14"
    save["phase"]["moves"][1]["die"] = 0
    with pytest.raises(FormatError, match="from 1 to 6"):
        bi.from_json(json.dumps(save))
