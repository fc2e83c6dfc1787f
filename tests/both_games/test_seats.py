"""What a server asks before it plays a client's event: whose is it, and is it the dice's?"""

import pytest
from games import STRATEGIES, each_game
from hypothesis import given
from hypothesis import strategies as st
from race_states import AT_TREE, RACING, TIED, WON

from tabletop_rules import black_ice as bi
from tabletop_rules import freeze_tag as ft

OPENING, NICKELS_TURN = ft.new_game(), ft.new_game(given="turn nickel")
ALL_FROZEN = ft.new_game(given="all pennies frozen")


@pytest.mark.parametrize(
    ("game", "state", "event", "side", "chance"),
    [
        (bi, bi.new_game(), "placed toll at a30", "red", False),
        (bi, bi.new_game(), "yellow placed toll at a30", "yellow", False),
        (bi, bi.new_game(), bi.Place("toll", "a30", "blue"), "blue", False),
        (bi, bi.new_game(), "rolled 6,6,6", "red", True),
        (bi, RACING, "red rolled 6,6,6", "red", True),
        (bi, RACING, "2. The Yellow rolls six-six-six!", "yellow", True),
        (bi, RACING, bi.Roll((9, 9)), "red", True),
        (bi, RACING, "passed", "red", False),
        (bi, RACING, "play again", None, False),
        (bi, AT_TREE, "red flipped no", "red", True),
        (bi, TIED, "play again", None, False),
        (bi, TIED, "rolled 4", None, True),
        (bi, WON, "yellow passed", "yellow", False),
        (ft, OPENING, "penny missed", "pennies", False),
        (ft, OPENING, "nickel hit penny 1", "nickel", False),
        (ft, NICKELS_TURN, "flicked nickel, penny 1 hit penny 2", "nickel", False),
        (ft, NICKELS_TURN, "penny hit nickel", "pennies", False),
        (ft, NICKELS_TURN, "passed", "nickel", False),
        (ft, NICKELS_TURN, ft.Pass("pennies"), "pennies", False),
        (ft, ALL_FROZEN, "passed", None, False),
    ],
)
def test_whose_an_event_is_and_whether_it_is_chance(game, state, event, side, chance):
    assert game.GAME.side_of(state, event) == side
    assert game.GAME.is_chance(state, event) is chance


@each_game
@given(data=st.data())
def test_a_legal_event_has_the_side_that_the_rules_credit(game, data):
    record = data.draw(STRATEGIES[game].records())
    state = record.start
    for after, event, effects in record.replay():
        placer = [effect.team for effect in effects if effect.kind == "placed"]
        assert [game.side_of(state, event)] == (placer or [game.prompt(state).side])
        assert game.side_of(state, str(event)) == game.side_of(state, event)
        assert game.is_chance(state, event) == (bool(game.chances(state)) and event.kind != "pass")
        state = after
