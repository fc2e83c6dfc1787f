"""Events, facts and options as phones, chat and dictation produce them."""

import pytest
from typed import INVISIBLE, wide

from tabletop_rules import (
    NotationError,
    Record,
    SetupError,
    TabletopError,
    black_ice,
    catalog,
    freeze_tag,
)
from tabletop_rules.black_ice import Place, Roll
from tabletop_rules.freeze_tag import NICKEL, Flick, Hit, WentOff

RACE = black_ice.new_game(given="toll at c17")
TAG = freeze_tag.new_game(given="turn nickel")
KEYCAP = "\ufe0f\u20e3"


@pytest.mark.parametrize(
    "text",
    [
        wide("Rolled 3, 5, 1."),
        "rolled 3\u30015\u30011\u3002",
        "rolled 3\u200b5\u200b1",
        f"rolled 3{KEYCAP} 5{KEYCAP} 1{KEYCAP}",
        f"rolled 3{KEYCAP}5{KEYCAP}1{KEYCAP}",
        "rolled 3\u20e3,5\u20e3,1\u20e3",
        *("rolled ⚂ ⚄ ⚀", "rolled⚂⚄⚀", "rolled ③⑤①", "rolled \u0663 \u0665 \u0661"),
        *("rolled three five one", "rolled a Three, a five and a 1", "rolled three-five-one"),
        *("rolled [3, 5, 1]", "rolled (3 5 1)", "rolled {3,5,1}", "rolled [3] [5] [1]"),
        *("rolled 3-5-1", "rolled 3 - 5 - 1", "rolled 3\u20135\u20141", "rolled 3/5/1"),
        *("rolled 3,5,1!", "rolled 3,5,1 !!!", "rolled 3,5,1\u2026", "rolled 3,5,1..."),
        *("1. rolled 3,5,1", "12)rolled 3,5,1", "(2) rolled 3,5,1", wide("1. rolled 3,5,1!")),
        *("- rolled 3,5,1", "* rolled 3,5,1", "\u2022rolled 3,5,1", "\u2013 rolled 3,5,1"),
    ],
)
def test_one_roll_in_many_hands(text):
    assert black_ice.parse_event(text, RACE) == Roll((3, 5, 1))


@pytest.mark.parametrize(
    "text",
    [
        *("rolled -3,5,1", "rolled \u22123,5,1", "rolled - 3,5,1", "rolled (-3,5,1)"),
        *(
            "rolled 3,-5,1",
            "rolled 3 -5 -1",
            "rolled 3 \u22125 1",
            "rolled 3--5-1",
            "rolled 3-5-1-",
        ),
        *("rolled 351", wide("rolled 351"), "rolled 3.5.1", "rolled 3,5,\u00b9", "rolled 3,\u00bd"),
        *("rolled [3,5,1", "rolled 3,5,1]", "rolled [3,5,1)", "rolled []", "rolled [[3,5,1]]"),
        *("rolled 3,5,1?", "rolled 3,5,\u2026", "rolled! 3,5,1", "1 rolled 3,5,1", "!", "1. "),
    ],
)
def test_what_is_not_that_roll_is_refused(text):
    with pytest.raises(TabletopError, match=r"Cannot read|bad-dice"):
        black_ice.step(RACE, text)


@pytest.mark.parametrize("mark", INVISIBLE, ids=ascii)
def test_an_invisible_mark_anywhere_changes_nothing(mark):
    def marked(text):
        return [text[:at] + mark + text[at:] for at in range(len(text) + 1)]

    for text in marked("placed finger 4 at c17"):
        assert black_ice.parse_event(text, RACE) == Place("finger 4", "c17")
    for text in marked("nickel hit penny #2"):
        assert freeze_tag.parse_event(text, TAG) == Flick(NICKEL, [Hit(NICKEL, 2)])
    assert all(black_ice.holds(RACE, text) for text in marked("not ice at c17"))
    assert all(catalog.find(text) is black_ice.GAME for text in marked("Black Ice"))
    for text in marked("12"):
        assert black_ice.GAME.read_options({f"senior{mark}_gap": text}).senior_gap == 12


@pytest.mark.parametrize("block", ["C 17", "c 017", wide("C17"), f"c1{KEYCAP}7{KEYCAP}"])
def test_a_block(block):
    assert black_ice.parse_event(f"placed finger four at {block}", RACE) == Place("finger 4", "c17")
    assert black_ice.new_game(given=f"toll on {block}!") == RACE


@pytest.mark.parametrize("block", ["c 1 7", "c1 7", "c -17", "c1\u2077", "cc 17"])
def test_what_is_no_block(block):
    with pytest.raises(NotationError):
        black_ice.parse_event(f"placed toll at {block}", RACE)


@pytest.mark.parametrize(
    ("text", "happenings"),
    [
        ("nickel hit nothing", []),
        ("flicked the nickel and hit nothing", []),
        ("nickel hit penny 1 and penny 2", [Hit(NICKEL, 1), Hit(NICKEL, 2)]),
        ("nickel hit penny three, a penny, and penny one", [Hit(NICKEL, n) for n in (3, 2, 1)]),
        ("nickel hit penny 1 and penny 2 went off", [Hit(NICKEL, 1), WentOff(2)]),
        ("nickel hit penny 1 and penny 2 and went off", [Hit(NICKEL, 1), Hit(NICKEL, 2), WentOff(NICKEL)]),
        ("nickel hit penny 1 and penny 2 and penny 2 went off", [Hit(NICKEL, 1), Hit(NICKEL, 2), WentOff(2)]),
        ("nickel hit penny 1 and penny 2, and penny 3 went off", [Hit(NICKEL, 1), Hit(NICKEL, 2), WentOff(3)]),
        ("nickel hit penny 1, penny 1 hit penny 2 and penny 3", [Hit(NICKEL, 1), Hit(1, 2), Hit(1, 3)]),
    ],
)  # fmt: skip
def test_one_verb_for_several_coins_or_none(text, happenings):
    assert freeze_tag.parse_event(text, TAG) == Flick(NICKEL, happenings)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("nickel hit penny 1 and penny 2 and penny 3 went off", "unclear"),
        ("nickel hit penny 1, penny 2, and penny 3 went off", "unclear"),
        ("nickel hit penny 1, penny 2, penny 3 went off", "unclear"),
        ("nickel hit penny 1; penny 2", "unclear"),
        ("nickel went off and penny 2", "expected 'hit'"),
        ("nickel knocked penny 1 off and penny 2", "expected 'hit'"),
        ("nickel hit nothing and penny 2", "the end of the line"),
        ("flicked nickel and penny 2", "expected 'hit'"),
    ],
)
def test_a_coin_with_no_clear_verb_is_refused(text, cause):
    with pytest.raises(NotationError, match=cause):
        freeze_tag.parse_event(text, TAG)


def test_options():
    typed = {
        wide("Traffic"): wide("parallel!"),
        "senior_gap": "Six.",
        "distances.oil": "\u22121 \u20132 -3 " + wide("0, 0, 0"),
        "stock.oil": f"2{KEYCAP}",
        "stock.finger four": "one",
    }
    assert black_ice.GAME.read_options(typed) == black_ice.Rules(
        traffic="parallel",
        senior_gap=6,
        distances={"oil": (-1, -2, -3, 0, 0, 0)},
        stock={"oil": 2, "finger 4": 1},
    )
    with pytest.raises(SetupError, match="from 1 to 200, not 0"):
        black_ice.GAME.read_options({"senior_gap": wide("0")})


@pytest.mark.parametrize("name", ["six", "c", "\u01f0"])
def test_a_house_token_keeps_a_name_that_could_be_read_as_something_else(name):
    rules = black_ice.Rules(distances={name: (2,) * 6, "oil": (1,) * 6}, stock={name: 1})
    assert black_ice.GAME.read_options(black_ice.GAME.write_options(rules)) == rules
    state = black_ice.apply(black_ice.new_game(rules), f"placed {name} at c 6")
    assert state.tokens == {"c6": name}
    assert black_ice.holds(state, f"{name} at c six")


@pytest.mark.parametrize("name", [wide("toll"), wide("oil"), "\u3164"])
def test_a_name_that_tidying_would_change_loads_and_plays_but_starts_no_game(name):
    rules = black_ice.Rules(distances={"mud": (2,) * 6}, stock={"mud": 1})
    played = Record(black_ice.GAME, black_ice.new_game(rules)).append("placed mud at a3")
    record = Record.from_json(black_ice.GAME, played.to_json().replace("mud", name))
    record = record.append(f"Placed {name} at {wide('B5')}!", "rolled 3,5,1")
    assert record.state.tokens == {"a3": name, "b5": name}
    assert black_ice.holds(record.state, f"{name} at a3, red medium on {name}")
    assert Record.from_json(black_ice.GAME, record.to_json()) == record
    with pytest.raises(SetupError, match="a name in plain letters"):
        black_ice.new_game(record.state.rules)


def test_a_full_width_token_in_an_option_is_the_usual_one():
    rules = black_ice.GAME.read_options({wide("distances.toll"): "1 1 1 1 1 1"})
    assert rules == black_ice.Rules(distances={"toll": (1,) * 6})


@pytest.mark.parametrize("mark", INVISIBLE, ids=ascii)
def test_no_message_quotes_an_invisible_character_raw(mark):
    word = f"ab{mark}c"
    for mistake in (
        lambda: black_ice.step(RACE, f"{word} {mark}"),
        lambda: black_ice.step(black_ice.new_game(), Place("toll", word)),
        lambda: black_ice.step(RACE, Roll([1, 2, [word]])),
        lambda: black_ice.new_game(players={word: "Ann"}, given=word),
        lambda: black_ice.Rules(stock={word: 1}, traffic=word),
        lambda: black_ice.from_json(f'{{"{word}": {{"{word}": 1, "{word}": 1}}}}'),
        lambda: catalog.find(word),
    ):
        with pytest.raises(TabletopError, match="ab") as error:
            mistake()
        assert mark not in str(error.value)
