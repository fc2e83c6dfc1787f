from random import Random

import pytest

from tabletop_rules import IllegalEventError, NotationError, WrongTypeError
from tabletop_rules import freeze_tag as ft

NAMES = {"pennies": "Ann", "nickel": "Bo"}


def answer(given, text):
    state = ft.new_game(given=given)
    event = ft.read_answer(state, text, Random(0))
    return str(event), (refusal := ft.why_not(state, event)) and refusal.code


@pytest.mark.parametrize(
    ("given", "text", "event", "code"),
    [
        ("nickel's turn", "Missed!", "nickel missed", None),
        ("nickel's turn", "2. knocked penny 3 off", "nickel hit penny 3, penny 3 went off", None),
        ("nickel's turn", "pass", "passed", None),
        ("pennies' turn", "missed", "penny 1 missed", None),  # Any penny would do.
        ("pennies 1 and 2 frozen", "hit nickel", "penny 3 hit nickel", None),
        ("pennies 1 frozen", "hit penny 2", "penny 3 hit penny 2", None),  # It cannot hit itself.
        ("nickel's turn", "hit penny 7", "nickel hit penny 7", "no-such-coin"),
        ("all pennies frozen", "missed", "nickel missed", "game-over"),
    ],
)
def test_a_short_answer_is_a_flick_for_the_rules_to_judge(given, text, event, code):
    assert answer(given, text) == (event, code)


def test_an_answer_that_is_unclear_or_misspelt_says_so():
    with pytest.raises(NotationError, match="Which penny"):
        answer("pennies' turn", "hit nickel")
    with pytest.raises(NotationError) as error:
        answer("pennies' turn", "hit nickle")
    assert (error.value.column, error.value.suggestion) == (5, "nickel")


def test_wrong_types():
    state, rng = ft.new_game(), Random(0)
    for arguments in [(None, "missed", rng), (state, None, rng), (state, "missed", None)]:
        with pytest.raises(WrongTypeError):
            ft.read_answer(*arguments)


def test_narration_names_the_player_and_leaves_the_next_turn_to_the_status():
    state = ft.new_game(players=NAMES, given="nickel's turn")
    assert ft.narrate(state, "passed") == "Nickel (Bo): passed."
    assert ft.narrate(state, "nickel hit penny 2") == (
        "Nickel (Bo): nickel hit penny 2. Penny 2 collides with the nickel and is frozen."
    )
    assert ft.status(state) == "Nickel (Bo): flick the nickel, or pass."
    with pytest.raises(IllegalEventError):
        ft.narrate(state, "penny missed")


def test_the_status_at_the_end_keeps_the_winners_name_as_it_is():
    state = ft.new_game(ft.Rules(turn_limit=1), players=NAMES, given="nickel turns 1")
    assert ft.status(state) == "Winner: pennies (Ann), by lasting until the turn limit."


def test_an_unreadable_answer_ends_with_one_that_fits_the_prompt():
    with pytest.raises(NotationError, match=r"found 'off'\. Say, for example, 'nickel missed'\.$"):
        answer("nickel's turn", "off")
