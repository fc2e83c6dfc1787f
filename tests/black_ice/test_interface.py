from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from tabletop_rules import NotationError
from tabletop_rules import black_ice as bi
from tabletop_rules.black_ice import Drive, Flip, Pass, Place, PlayAgain, Roll

HOME = ["red small home", "red medium home", "red large home"]
TROLL = ["troll at a3", "red small at a3"]
RACING = bi.new_game(given="empty board")
ON_ROADKILL = bi.apply(bi.new_game(given=["roadkill at f42", "turn yellow"]), "rolled 1,1,1")
AT_TREE = bi.new_game(given=HOME)
TIED = bi.apply(bi.new_game(bi.Rules(turn_limit=1), given="empty board"), "rolled 1,1,1")
PLAIN = (1, 2, 3, 4, 5, 6)


def test_bi3_all_74_tokens_are_placed_and_then_the_race_starts():
    state = bi.new_game()
    events = bi.random_placements(state, Random(0))
    state = bi.apply(state, *events)
    fingers = {f"finger {number}": 2 for number in PLAIN}
    obstacles = dict.fromkeys(["toll", "troll", "senior", "ducks"], 10)
    assert Counter(state.tokens.values()) == obstacles | {"ice": 14, "roadkill": 8} | fingers
    assert [event.team for event in events] == ["red", "yellow"] * 37
    assert (state.turn, state.stock_left("red")) == (1, {})
    assert bi.random_placements(state, Random(0)) == ()


@pytest.mark.parametrize(("alternate", "red", "yellow"), [(False, 37, 37), (True, 1, 0)])
def test_random_placements_for_one_team(alternate, red, yellow):
    state = bi.new_game(bi.Rules(alternate_placement=alternate))
    for team, number in (("red", red), ("yellow", yellow)):
        assert [each.team for each in bi.random_placements(state, Random(0), team)] == [
            team
        ] * number


def test_a_random_placing_is_on_a_uniformly_drawn_open_block():
    rules = bi.Rules(track_length=1, stock={"toll": 1})
    state, rng = bi.new_game(rules, given=["awaiting placement", "race 2", "ice at b1"]), Random(0)
    blocks = Counter(bi.random_event(state, rng).block for _ in range(2000))
    assert blocks == {"a1": pytest.approx(1000, abs=70), "c1": pytest.approx(1000, abs=70)}


def test_legal_placings_are_a_whole_sequence():
    state = bi.apply(bi.new_game(), "red placed finger 6 at f42")
    events = bi.legal_events(state)
    assert len(events) == (12 + 11) * (6 * 42 - 1)
    assert events[0] == Place("toll", "a1", "yellow")
    assert events[-1] == Place("finger 5", "e42", "red")
    assert list(events[240:260]) == list(events)[240:260]
    assert Place("toll", "a1", "red") in events
    assert all(each not in events for each in (Place("toll", "f42", "red"), Place("toll", "a1"), 7))
    assert {events, bi.legal_events(state)} == {events}
    assert events not in ((), bi.legal_events(bi.new_game()))
    assert repr(events) == "<5773 placings>"
    with pytest.raises(IndexError):
        events[len(events)]


def test_after_a_tie_yellows_legal_placings_are_on_its_own_lanes():
    state = bi.new_game(
        bi.Rules(track_length=1, stock={"toll": 1}), given=["awaiting placement", "race 2"]
    )
    assert [each.block for each in bi.legal_events(state) if each.team == "yellow"] == [
        "d1",
        "e1",
        "f1",
    ]


def test_a_die_that_can_do_nothing_is_not_remembered():
    state = bi.new_game(given=["roadkill at a1", "red medium home"])
    assert bi.apply(state, "rolled 1,2,3") == bi.apply(state, "rolled 1,5,3")
    assert bi.apply(state, "rolled 1,2,3") != bi.apply(state, "rolled 1,2,4")


def test_chances():
    assert len(set(bi.chances(RACING))) == 216
    assert dict(bi.chances(RACING))[Roll((6, 1, 3))] == Fraction(1, 216)
    assert dict(bi.chances(ON_ROADKILL)) == {Roll(die): Fraction(1, 6) for die in PLAIN}
    assert dict(bi.chances(AT_TREE)) == {Flip(True): Fraction(1, 2), Flip(False): Fraction(1, 2)}
    assert bi.chances(TIED) == bi.chances(bi.new_game()) == ()


def test_bi1_team_mates_take_turns_to_roll():
    players = {"red": ["Ann", "Bo", "Cy"], bi.Team.YELLOW: ("Di", "Ed")}
    state = bi.new_game(bi.Rules(first_team="yellow", stock={"toll": 1}), players=players)
    asked = []
    for event in ["placed toll at a20", "placed toll at a21", *["rolled 1,1,1"] * 8]:
        asked.append(bi.prompt(state).player)
        state = bi.apply(state, event)
    assert asked == ["Di", "Ann", "Di", "Ann", "Ed", "Bo", "Di", "Cy", "Ed", "Ann"]


def test_bi16_the_next_race_begins_as_the_first_did():
    rules, players = bi.Rules(turn_limit=3, stock={}), {"red": ["Ann", "Bo", "Cy"]}
    state = bi.apply(bi.new_game(rules, players=players), *["rolled 1,2,3"] * 3, "play again")
    assert state == bi.new_game(rules, players=players, given="race 2")
    assert (state.race, state.turn, bi.prompt(state).player) == (2, 1, "Ann")


@pytest.mark.parametrize(
    ("state", "prompt", "text"),
    [
        (
            bi.new_game(bi.Rules(stock={"ice": 2, "toll": 1}), players={"red": "Ann\x1b"}),
            bi.PlacementPrompt("red", "Ann\x1b", ("toll", "ice"), 3, tuple("abcdef")),
            r"Red (Ann\x1b): place a token (3 left).",
        ),
        (
            bi.new_game(bi.Rules(stock={"ice": 1}, first_team="yellow"), given=["awaiting placement", "race 2"]),
            bi.PlacementPrompt("yellow", "Yellow", ("ice",), 1, tuple("def")),
            "Yellow: place a token in lane d, e or f (1 left).",
        ),
        (
            bi.new_game(given=TROLL), bi.ChipPrompt("red", "Red", "red small", "troll"),
            "Red: flip the chip for red small; yes gets it past the troll.",
        ),
        (
            AT_TREE, bi.ChipPrompt("red", "Red", "red medium", "tree"),
            "Red: flip the chip to stack red medium; no allows a roll.",
        ),
        (
            bi.apply(AT_TREE, "flipped no"), bi.TreeRollPrompt("red", "Red", "red medium"),
            "Red: roll one die; 2, 4 or 6 stacks red medium.",
        ),
        (
            ON_ROADKILL, bi.LaneRollPrompt("yellow", "Yellow", "yellow small", 1),
            "Yellow: roll one die for yellow small's new lane; on 1, roll again.",
        ),
        (
            bi.new_game(given=["red small wrecked", "red medium at d4", "ducks at d4"]),
            bi.RollPrompt("red", "Red", (Drive(0, "red large", "clear", PLAIN),
                Drive(1, "red medium", "ducks", (-1, -2, -3, -4, -5, -6))), False),
            "Red: roll three dice for large, medium (ducks), nothing.",
        ),
        (
            bi.new_game(bi.Rules(dice_order="piece"),
                given=["red small wrecked", "red medium home", "red large at a4", "toll at a4"]),
            bi.RollPrompt("red", "Red", (Drive(1, "red medium", "home", (0,) * 6),
                Drive(2, "red large", "toll", (0,) * 6)), True),
            "Red: roll three dice for nothing, medium (home, stays), large (toll, stays); or pass.",
        ),
        (TIED, bi.PlayAgainPrompt(), "The race is tied: say 'play again'."),
    ],
)  # fmt: skip
def test_prompts(state, prompt, text):
    assert bi.prompt(state) == prompt
    assert str(bi.prompt(state)) == text
    assert bi.holds(state, f"awaiting {prompt.kind}")


PLACING = bi.new_game(bi.Rules(alternate_placement=True), given=["awaiting placement", "ice at a1"])
SPENT = bi.apply(bi.new_game(bi.Rules(stock={"ice": 1})), "placed ice at a1")
WON = bi.new_game(bi.Rules(small_piece="free"), given=[*HOME, "red medium stacked"])


@pytest.mark.parametrize(
    ("state", "event", "code", "rule", "advice"),
    [
        (WON, PlayAgain(), "game-over", "BI17", "Winner: red"),
        (bi.new_game(given=[*HOME, "yellow small wrecked"]), Pass(), "game-over", "BI15", "most-pieces"),
        (PLACING, "rolled 3,5,1", "not-awaited", "BI3", "'placed toll at c17'"),
        (PLACING, "rolled 3,5,1", "not-awaited", "BI3", "new_game(given='empty board')"),
        (RACING, Flip(True, "yellow"), "not-awaited", "BI4", "'rolled 3,5,1'"),
        (bi.new_game(given=TROLL), Pass(), "not-awaited", "BI8", "'flipped yes'"),
        (AT_TREE, Roll(2), "not-awaited", "BI17", "not what the game is waiting for. Red: flip the chip"),
        (TIED, Roll(2), "not-awaited", "BI16", "'play again'"),
        (RACING, Roll(9, "yellow"), "wrong-turn", "BI1", "not yellow's turn. Red: roll"),
        (RACING, Pass("blue"), "wrong-turn", "BI1", "no team 'blue'"),
        (PLACING, Place("toll", "z9", "yellow"), "wrong-turn", "BI3", "not yellow's turn. Red: place"),
        (PLACING, Place("toll", "a2", "blue"), "wrong-turn", "BI3", "no team 'blue'"),
        (RACING, Pass(), "cannot-pass", "BI4", "only if no piece can move. Red: roll"),
        (RACING, Roll((3, 5)), "bad-dice", "BI4", "three dice, not 2"),
        (RACING, Roll((3, 5, 7)), "bad-dice", "BI4", "1 to 6, not 7"),
        (RACING, Roll((True, 5, 1)), "bad-dice", "BI4", "not True"),
        (RACING, Roll((3.0, 5, 1)), "bad-dice", "BI4", "not 3.0"),
        (RACING, Roll("351"), "bad-dice", "BI4", "three dice"),
        (ON_ROADKILL, Roll((3, 5, 1)), "bad-dice", "BI13", "one die, not 3"),
        (ON_ROADKILL, Roll(None), "bad-dice", "BI13", "not None"),
        (bi.apply(AT_TREE, "flipped no"), Roll(0), "bad-dice", "BI17", "'rolled 4'"),
        (AT_TREE, Flip("no"), "bad-dice", "BI17", "True or False, not 'no'"),
        (PLACING, Place("toll", "a44"), "no-such-block", "BI2", "'a44': use a0 to f43"),
        (PLACING, Place("toll", ["a", 4]), "no-such-block", "BI2", "a0 to f43"),
        (PLACING, Place("toll", "f0"), "end-block", "BI3", "rows 1 to 42"),
        (bi.apply(TIED, PlayAgain()), Place("toll", "d1"), "own-lanes-only", "BI16", "red places only in lanes a to c"),
        (bi.apply(TIED, PlayAgain()), Place("toll", "c1", "yellow"), "own-lanes-only", "BI16", "lanes d to f"),
        (PLACING, Place("toll", "a1"), "block-taken", "BI3", "a1 already has a token (ice)"),
        (PLACING, Place("", "a2"), "out-of-stock", "BI3", "finger 5 and finger 6"),
        (PLACING, Place([], "a2"), "out-of-stock", "BI3", "toll, troll"),
        (SPENT, Place("ice", "a2", "red"), "out-of-stock", "BI3", "Red has no 'ice' left. It still has nothing."),
    ],
)  # fmt: skip
def test_refusals_cite_a_rule_and_give_advice(state, event, code, rule, advice):
    refusal = bi.why_not(state, event)
    assert (refusal.code, refusal.rule) == (code, rule)
    assert advice in refusal.message


def test_queries():
    state = bi.new_game(given=["ice at e7", "yellow large at e7", "red small wrecked"])
    assert state.piece("yellow large") == bi.PieceState(
        "yellow large", "e7", "ice", -1, False, False
    )
    assert state.pieces[bi.Piece.RED_SMALL] == bi.PieceState(
        "red small", None, "wrecked", 1, False, False
    )
    assert (state.piece_at("e7"), state.piece_at("a0")) == ("yellow large", None)
    assert (state.piece_at("e7").team, state.piece_at("e7").size) == ("yellow", "large")
    assert (state.token_at("e7"), state.token_at("e8")) == ("ice", None)
    assert [(block.lane, block.row) for block in state.tokens] == [("e", 7)]
    assert "red small wrecked, red medium b0" in repr(state)


@pytest.mark.parametrize(
    ("traffic", "team", "spot"),
    [("oncoming", "red", (5, 7)), ("oncoming", "yellow", (2, 36)), ("parallel", "yellow", (2, 7))],
)
def test_bi2_a_block_as_a_team_sees_it(traffic, team, spot):
    state = bi.new_game(bi.Rules(traffic=traffic))
    assert state.seen_by(team, "e7") == spot
    assert state.block_at(team, *spot) == "e7"


@pytest.mark.parametrize(
    ("query", "arguments"),
    [
        ("piece", ["blue small"]),
        ("piece_at", ["a44"]),
        ("token_at", [None]),
        ("stock_left", [[]]),
        ("seen_by", ["blue", "a1"]),
        ("block_at", ["red", 0, 1]),
        ("block_at", ["red", 1, 44]),
    ],
)
def test_a_query_about_nothing_says_so(query, arguments):
    with pytest.raises(NotationError):
        getattr(RACING, query)(*arguments)
