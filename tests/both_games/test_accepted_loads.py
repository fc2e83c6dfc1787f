"""Whatever the library accepts, in whichever of a host's types, loads again."""

import pickle
from collections import deque
from enum import Enum, IntEnum, StrEnum
from random import Random

import pytest
from games import STRATEGIES, each_game
from hypothesis import example, given
from hypothesis import strategies as st
from optional import need

from tabletop_rules import NotationError, Record, SetupError, TabletopError, scenarios
from tabletop_rules import black_ice as bi
from tabletop_rules import freeze_tag as ft
from tabletop_rules.black_ice import Flip, Place, Roll
from tabletop_rules.freeze_tag import NICKEL, Flick, Hit, WentOff
from tabletop_rules.simulation import Simulation
from tabletop_rules.testing import check_laws

RACE = bi.new_game(given="empty board")


def assert_loads(record):
    game = record.game
    assert Record.from_json(game, record.to_json().encode()) == record
    assert game.from_json(game.to_json(record.state)) == record.state
    [scenario] = scenarios.parse(scenarios.write(record).encode())
    assert scenarios.run(scenario, game).record == record


def in_a_hosts_type(value):
    """Values that equal this one, most of which print as something else."""
    if isinstance(value, str):
        odd = type("Odd", (str,), {"__str__": lambda _: "odd"})
        kinds = [Enum("T", {"X": str(value)}, type=str).X, StrEnum("T", {"X": str(value)}).X]
        return st.sampled_from([value, odd(value), *kinds])
    kinds = [Enum("T", {"X": value}, type=int).X, IntEnum("T", {"X": value}).X]
    return st.sampled_from([value, *kinds])


def retyped(event, draw):
    def other(value):
        return value and draw(in_a_hosts_type(value))

    match event:
        case Place():
            return Place(other(event.token), other(event.block), other(event.team))
        case Roll():
            return Roll(draw(st.sampled_from([list, iter, deque]))(map(other, event.dice)))
        case Flick():
            parts = [
                Hit(other(each.a), other(each.b))
                if isinstance(each, Hit)
                else WentOff(other(each.coin))
                for each in event.happenings
            ]
            return Flick(other(event.coin), parts)
    return event


@each_game
@given(data=st.data())
def test_typed_events_and_names_load(game, data):
    played = data.draw(STRATEGIES[game].records(max_events=10))
    record = Record(game.GAME, played.start).append(*(retyped(e, data.draw) for e in played.events))
    assert record.to_json() == played.to_json()
    assert_loads(record)
    names = st.text(min_size=1, max_size=8).filter(str.strip).flatmap(in_a_hosts_type)
    players = {data.draw(in_a_hosts_type(side)): data.draw(names) for side in game.GAME.sides}
    assert_loads(Record(game.GAME, game.new_game(players=players)))


COINS = st.sampled_from([1, 2, 3, NICKEL])


@given(COINS, st.lists(st.builds(Hit, COINS, COINS), max_size=4), st.integers(1, 400), COINS)
@example(1, [Hit(1, 2)], 477, 2)
@example(1, [Hit(3, 2)], 1000, NICKEL)
def test_a_flick_of_any_length_loads(coin, hits, times, gone):
    flick = Flick(coin, [*(hit for hit in hits * times if hit.a != hit.b), WentOff(gone)])
    start = ft.new_game(given="turn nickel" if coin == NICKEL else "turn pennies")
    assert_loads(Record(ft.GAME, start).append(flick))


def test_only_a_flicks_own_text_can_pass_the_limit():
    text = str(flick := Flick(1, [Hit(1, 2)] * 477))
    assert ft.parse_event(text, ft.new_game()) == flick
    for other in (text.upper(), f"{text}.", text.replace(",", " and")):
        with pytest.raises(NotationError, match="limit is 10,000"):
            ft.step(ft.new_game(), other)


@given(st.text(st.characters(categories=["L"]), min_size=1, max_size=3))
@example("\u0390")
def test_any_house_token_that_is_accepted_loads(name):
    try:
        start = bi.new_game(bi.Rules(distances={name: (1,) * 6}, stock={name: 1}))
    except SetupError:
        return
    assert_loads(Record(bi.GAME, start).append(Place(*start.rules.stock, "a1")))


@pytest.mark.parametrize(
    "dice",
    [{6, 1, 3}, frozenset((6, 1, 3)), {6: 0, 1: 0, 3: 0}, b"\6\1\3", bytearray(b"\6\1\3"),
     memoryview(b"\6\1\3"), "613", (True, 1, 3), (3.0, 1, 3)],
    ids=range(9),
)  # fmt: skip
def test_what_is_not_dice_in_order_is_refused(dice):
    assert bi.why_not(RACE, Roll(dice)).code == "bad-dice"


def test_a_collection_is_taken_only_if_its_order_is_sure():
    assert Roll({4}) == Roll(4)
    assert Roll(dict.fromkeys([6, 1, 3]).keys()) == Roll((6, 1, 3))
    with pytest.raises(TabletopError, match="but got set"):
        ft.step(ft.new_game(), Flick(1, {Hit(1, 2), WentOff(3)}))


@pytest.mark.parametrize(
    "row", [b"123456", bytearray(6), memoryview(b"123456"), "123456", {1, 2, 3, 4, 5, 6}]
)
def test_a_table_is_six_numbers_in_order(row):
    with pytest.raises(SetupError, match="six whole numbers"):
        bi.Rules(distances={"oil": row})


def test_numpys_numbers_are_numbers():
    np = need("numpy", "dev")
    one, three = np.int64(1), np.uint8(3)
    rules = bi.Rules(
        track_length=np.int32(20),
        turn_limit=np.int64(9),
        finger_lock=np.True_,
        stock={np.str_("oil"): three},
        distances={"oil": np.arange(6), "mud": [one] * 6},
    )
    start = bi.new_game(rules, players={"red": np.array(["Ann", "Bo"])}, given="empty board")
    record = Record(bi.GAME, start).append(Roll(np.array([3, 5, 1])), Roll((three, one, one)))
    assert [*map(str, record.events)] == ["rolled 3,5,1", "rolled 3,1,1"]
    assert_loads(record)
    assert_loads(Record(ft.GAME, ft.new_game()).append(Flick(one, [Hit(one, three), WentOff(one)])))
    assert Roll(three) == Roll(np.array(3)) == Roll(3)
    assert Flip(np.True_).yes is True
    assert Roll(3, np.array("red")).team is bi.Team.RED
    assert record.undo(one) is record.at(one)
    assert start.block_at("red", three, np.uint8(17)) == "c17"
    assert ft.Skill(hit=np.float32(0.25), off=np.float64(0), stray=one).hit == 0.25
    assert Simulation(bi.GAME, start, seed=one).run(three) == Simulation(
        bi.GAME, start, seed=1
    ).run(3)
    check_laws(ft.GAME, games=one, seed=one)
    for die in (np.True_, np.float64(3)):
        assert bi.why_not(RACE, Roll((die, 1, 1))).code == "bad-dice"


def test_a_number_with_tolist_is_a_number():
    """As numpy's are. This test runs without numpy."""

    class Three:
        def tolist(self):
            return 3

    start = bi.new_game(players={"red": "Ann"}, given="empty board")
    record = Record(bi.GAME, start).append(Roll((Three(), 1, 1)))
    assert record.events == (Roll((3, 1, 1)),)
    assert_loads(record)


def test_a_skill_checks_its_arguments():
    for state, rng in ((RACE, Random()), (None, Random()), (ft.new_game(), None)):
        with pytest.raises(TabletopError, match="Expected a"):
            ft.Skill()(state, rng)
    assert ft.Skill(hit=Enum("T", {"X": 0.25}, type=float).X) == ft.Skill(hit=0.25)


class Ramp(bi.house.Token):
    name, count = "ramp", 1

    def __init__(self, jumps):
        self.jumps, self.longest = jumps, jumps.max()

    def on_stop(self, race, piece):
        yield bi.house.Advance(piece, self.longest)


def test_a_house_rule_may_keep_arrays_and_answer_with_their_numbers():
    np = need("numpy", "dev")
    game = bi.variant("ramps", Ramp(np.array([1, 2, 3])))
    state = pickle.loads(pickle.dumps(game.new_game(given="ramp at a3")))
    assert game.apply(state, "rolled 3,1,1").piece("red small").block == "a6"
    assert game != bi.variant("ramps", Ramp(np.array([1, 1, 3])))
