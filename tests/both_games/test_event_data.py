"""Events to data and back, and whole steps as data."""

import json
from types import MappingProxyType

import pytest
from games import STRATEGIES, each_game
from hypothesis import given
from hypothesis import strategies as st
from schemas import validator

from tabletop_rules import FormatError, WrongTypeError
from tabletop_rules import black_ice as bi
from tabletop_rules import freeze_tag as ft

WORDS = st.sampled_from([*bi.GAME.event_kinds, "flick", "hit", "went-off", "red", "nickel", "a3"])
KEYS = st.sampled_from(["team", "side", "dice", "yes", "token", "block", "coin", "a", "happenings"])
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)


@each_game
@given(data=st.data())
def test_a_step_is_data_and_its_event_reads_back(game, data):
    for step in data.draw(STRATEGIES[game].records(max_events=12)).replay():
        sent = json.loads(json.dumps(game.to_dict(step)))
        assert sent == {
            "kind": "step",
            "state": game.to_dict(step.state),
            "event": game.to_dict(step.event),
            "effects": [game.to_dict(effect) for effect in step.effects],
        }
        validator(game, "step").validate(sent)
        assert game.GAME.event_from_dict(sent["event"]) == step.event


def test_a_step_of_another_game_is_refused():
    with pytest.raises(WrongTypeError, match="this game's"):
        bi.to_dict(ft.step(ft.new_game(), "penny missed"))


@pytest.mark.parametrize(
    ("game", "data", "event"),
    [
        (bi, {"kind": "place", "token": "ice", "block": "c7"}, bi.Place("ice", "c7")),
        (bi, {"kind": "roll", "dice": [4], "team": "yellow"}, bi.Roll(4, "yellow")),
        (bi, {"kind": "flip", "yes": False, "team": None}, bi.Flip(False)),
        (bi, {"kind": "pass", "text": "rolled 6,6,6"}, bi.Pass()),
        (bi, {"kind": "play-again"}, bi.PlayAgain()),
        (ft, {"kind": "pass"}, ft.Pass()),
        (ft, {"kind": "pass", "side": "nickel"}, ft.Pass("nickel")),
        (ft, {"kind": "flick", "coin": "nickel"}, ft.Flick("nickel")),
        (
            ft,
            {"kind": "flick", "coin": 1, "happenings": [
                {"kind": "hit", "a": 1, "b": "nickel"}, {"kind": "went-off", "coin": 1},
            ]},
            ft.Flick(1, [ft.Hit(1, "nickel"), ft.WentOff(1)]),
        ),
    ],
)  # fmt: skip
def test_the_least_that_a_client_can_send(game, data, event):
    validator(game, "event").validate(data)
    assert game.event_from_dict(data) == event


def test_data_made_in_python_need_not_have_been_through_json():
    place = {"kind": "place", "token": "ice", "block": bi.Block("c7"), "team": bi.Team.RED}
    assert bi.event_from_dict(MappingProxyType(place)) == bi.Place("ice", "c7", "red")
    assert bi.event_from_dict({"kind": "roll", "dice": (3, 5, 1)}) == bi.Roll((3, 5, 1))


def test_an_event_that_the_rules_would_refuse_is_still_data():
    assert bi.to_dict(bi.Roll((3, 5, 2.5)))["dice"] == [3, 5, 2.5]


def test_what_has_the_right_shape_is_left_to_the_rules():
    roll = bi.event_from_dict({"kind": "roll", "dice": [3, 5, 7]})
    assert bi.why_not(bi.new_game(given="empty board"), roll).details["given"] == 7
    flick = ft.event_from_dict({"kind": "flick", "coin": 9})
    assert ft.why_not(ft.new_game(), flick).code == "no-such-coin"


@pytest.mark.parametrize(
    ("game", "data", "message"),
    [
        (bi, "rolled 4", "$: Expected an object, but found 'rolled 4'."),
        (bi, {"text": "rolled 4"}, "$: The key 'kind' is missing."),
        (
            bi,
            {"kind": "flick"},
            "$.kind: Expected place, roll, flip, pass, play-again or choose, but",
        ),
        (bi, {"kind": "roll"}, "$: The key 'dice' is missing."),
        (bi, {"kind": "roll", "die": [4]}, "$: The key 'die' is unknown. Did you mean 'dice'?"),
        (bi, {"kind": "roll", "dice": "351"}, "$.dice: Expected a list, but found '351'."),
        (bi, {"kind": "roll", "dice": [3, "5", 1]}, "$.dice[1]: Expected a die's number, but"),
        (bi, {"kind": "roll", "dice": [True]}, "$.dice[0]: Expected a die's number, but"),
        (bi, {"kind": "roll", "dice": [10**5000]}, "$.dice[0]: Expected a die's number, but"),
        (bi, {"kind": "flip", "yes": "no"}, "$.yes: Expected true or false, but found 'no'."),
        (bi, {"kind": "pass", "team": ""}, "$.team: Expected red or yellow, but found ''."),
        (bi, {"kind": "pass", "side": "red"}, "$: The key 'side' is unknown."),
        (bi, {"kind": "pass", 7: 7}, "$: The key 7 is unknown."),
        (bi, {"kind": "place", "token": "ice", "block": 7}, "$.block: Expected text, but"),
        (bi, {"kind": "play-again", "team": "red"}, "$: The key 'team' is unknown."),
        (ft, {"kind": "pass", "side": "red"}, "$.side: Expected pennies or nickel, but"),
        (ft, {"kind": "flick", "coin": "1"}, "$.coin: Expected a penny's number or 'nickel', but"),
        (ft, {"kind": "flick", "coin": 1, "happenings": {}}, "$.happenings: Expected a list"),
        (
            ft,
            {"kind": "flick", "coin": 1, "happenings": [{"kind": "hit", "a": 1, "b": None}]},
            "$.happenings[0].b: Expected a penny's number",
        ),
    ],
    ids=range(19),
)
def test_bad_data_is_named_by_its_place(game, data, message):
    with pytest.raises(FormatError) as error:
        game.event_from_dict(data)
    assert str(error.value).startswith(message)


@each_game
@given(data=st.data(), key=KEYS, value=ANY_JSON)
def test_any_one_change_is_an_event_that_the_rules_can_judge_or_a_format_error(
    game, data, key, value
):
    state = game.new_game()
    sent = game.to_dict(data.draw(STRATEGIES[game].events(state))) | {key: value}
    try:
        event = game.event_from_dict(sent)
    except FormatError as error:
        fault = str(error)
    else:
        fault = None
        assert game.event_from_dict(game.to_dict(event)) == event
        game.why_not(state, event)
    assert fault is None or key in fault


def test_a_whole_float_is_a_number_in_data_but_not_in_python():
    roll = bi.event_from_dict({"kind": "roll", "dice": [3.0, 5.0, 1.0]})
    assert str(roll) == "rolled 3,5,1"
    assert str(ft.event_from_dict({"kind": "flick", "coin": 2.0})) == "penny 2 missed"
    assert bi.why_not(bi.new_game(given="empty board"), bi.Roll((3.0, 5, 1))).code == "bad-dice"
    with pytest.raises(FormatError, match=r"\$.dice\[0\]"):
        bi.event_from_dict({"kind": "roll", "dice": [3.5, 5, 1]})
