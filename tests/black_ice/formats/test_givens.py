"""Setting a position up from facts, and writing it down as facts."""

import json

import pytest
from house_kit import rule, start
from race_states import HOME

from tabletop_rules import FormatError, NotationError, SetupError
from tabletop_rules import black_ice as bi
from tabletop_rules.black_ice import house

SMALL = bi.Piece("red small")
BOTH_HOME = HOME + [fact.replace("red", "yellow") for fact in HOME]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (["toll at a3", "ice at a3"], "conflicts with 'toll at a3'"),
        (["toll at a3, b7", "ice at c1, b7"], "conflicts with 'toll at a3, b7', at b7"),
        (["red small on toll"], "asked, but not given"),
        (["toll at a3", "empty board"], "'empty board' conflicts"),
        (["toll at a43"], "end block a43"),
        (["toll at a44"], "a block from a0 to f43"),
        (["red small at b0"], "Red medium and red small cannot both be at b0"),
        (["red small wrecked", "red medium at c0"], "cannot both be at c0"),
        (["red small home", "red large at a43"], "cannot both be at a43"),
        (["red small at d0"], "Red small cannot be at d0, an end block of the other team"),
        (["red small home", "red small at a3"], "cannot be both home and at a3"),
        (["red small wrecked", "red small at a3"], "cannot be both wrecked and at a3"),
        (["red small wrecked", "red small home"], "conflicts"),
        (["turn red", "turn yellow"], "conflicts"),
        ([*HOME[:2], "red medium stacked"], "needs all of that team home"),
        ([*HOME, "red medium stacked", "yellow small wrecked"], "no wreck"),
        (["awaiting placement", "turn red"], "only beside tokens"),
        (["toll at a3, red small at a4", "red small on toll"], "unless the other facts make it so"),
        (["toll at a3, red small at a3", "red small on toll, red small clear"], "unless the other"),
        (["red turns 0"], "does not make it red's"),
        (["red turns 3", "yellow turns 1"], "yellow has had too few turns"),
        (["red turns 201"], "past its turn limit"),
        (["red small locked"], "Only under finger_lock"),
        (["red has flipped no"], "Only under tree_chip=once"),
        (["tie"], "asked, but not given"),
        (["game over"], "asked, but not given"),
        (["red has 2 pieces left"], "asked, but not given"),
        (["race 0"], "a number from 1"),
        (["red small stacked"], "asked, but not given"),
        (["nothing at a3"], "asked, but not given"),
        (["awaiting roll"], "asked, but not given"),
        (["winner red"], "asked, but not given"),
        (["no winner"], "asked, but not given"),
        (["not not toll at a3"], "asked, but not given"),
        ([3], "as text, not 3"),
        (None, "as text, not None"),
    ],
)
def test_bad_givens(given, cause):
    with pytest.raises(SetupError, match=cause) as error:
        bi.new_game(given=given)
    assert len(error.value.faults) == 1


def test_two_finished_trees_cannot_be_given():
    given = [*BOTH_HOME, "red medium stacked", "yellow medium stacked"]
    assert bi.new_game(given=given).piece("yellow medium").stacked
    with pytest.raises(SetupError, match="only one team"):
        bi.new_game(bi.Rules(small_piece="free"), given=given)


@pytest.mark.parametrize(
    ("given", "fits"),
    [
        (["ice at a1", "ice at b1"], True),
        (["ice at a1", "ice at b1", "ice at f1"], False),
        (["race 2", "ice at a1", "ice at f1"], True),
        (["race 2", "ice at a1", "ice at b1"], False),
        (["race 2", "ice at e1", "ice at f1"], False),
    ],
)
def test_given_tokens_must_leave_room_for_the_stock(given, fits):
    rules, given = bi.Rules(track_length=1, stock={"toll": 2}), ["awaiting placement", *given]
    if fits:
        assert bi.new_game(rules, given=given).stock_left("red") == {"toll": 2}
    else:
        with pytest.raises(SetupError, match="no room"):
            bi.new_game(rules, given=given)


@pytest.mark.parametrize(
    "players", [{"red": []}, {"red": list("abcd")}, {"red": " "}, {"red": [1]}, {"red": {"Ann"}},
    {"red": "x" * 201}, {"red": "\ud800"}, {"blue": "Ann"}, ["Ann", "Bo"]],
    ids=range(9),
)  # fmt: skip
def test_bad_players(players):
    with pytest.raises(SetupError):
        bi.new_game(players=players)


def test_facts_describe_the_position():
    given = [
        "race 2",
        "turn yellow",
        "red small at b43",
        "red medium wrecked",
        "red large home",
        "yellow small at f9",
        "yellow small clear",
        "yellow medium at e8",
        "yellow large at d7",
        "roadkill at d7",
        "ice at e8",
        "toll at f9",
    ]
    assert list(bi.facts(bi.new_game(given=reversed(given)))) == given
    assert bi.facts(bi.new_game()) == ("awaiting placement", "empty board")


@pytest.mark.parametrize(
    ("given", "turn", "roller"),
    [
        ("red turns 6", 11, "Cy"),
        ("red turns 6, yellow's turn", 12, "Ed"),
        ("yellow turns 3", 7, "Ann"),
        ("yellow turns 3, yellow's turn", 6, "Di"),
        ("red turns 3, yellow turns 3", 6, "Cy"),
        ("red turns 6, yellow small home, yellow medium and large wrecked", 6, "Cy"),
    ],
)
def test_a_count_of_turns_fixes_the_turn_and_the_roller(given, turn, roller):
    state = bi.new_game(players={"red": ["Ann", "Bo", "Cy"], "yellow": ["Di", "Ed"]}, given=given)
    assert (state.turn, bi.prompt(state).player, bi.holds(state, given)) == (turn, roller, True)


@pytest.mark.parametrize(
    ("options", "given", "events", "facts"),
    [
        ({}, "toll at a3", [], "turn red|toll at a3"),
        ({}, "yellow's turn", [], "turn yellow|empty board"),
        (
            {"finger_lock": True},
            "finger 4 at a1, red medium and large are home",
            ["rolled 1"],
            "turn yellow|red turns 1|yellow turns 1|red small at d1|red small locked|"
            "red medium home|red large home|finger 4 at a1",
        ),
        (
            {"tree_chip": "once"},
            HOME,
            ["flipped no"],
            "turn red|red small home|red medium home|red large home|red has flipped no|empty board",
        ),
    ],
)
def test_facts_have_all_that_is_not_as_at_the_start(options, given, events, facts):
    state = bi.apply(bi.new_game(bi.Rules(**options), given=given), *events)
    assert "|".join(bi.facts(state)) == facts
    assert bi.new_game(state.rules, given=bi.facts(state)) == state


def test_facts_refuse_a_count_that_is_too_long_to_read():
    state = bi.new_game(bi.Rules(turn_limit=None), given=f"red turns {10**15 - 1}")
    with pytest.raises(SetupError, match="races or turns"):
        bi.facts(bi.apply(state, "rolled 1,1,1", "rolled 1,1,1"))


def test_facts_refuse_a_turn_that_would_begin_with_another_release():
    glue = rule("glue", house.Catcher, lets_go=lambda race, _: race.condition(SMALL) == "clear")
    state = start(glue, given="troll at a3; red small at a3; glue at b3; red medium at b3")
    with pytest.raises(SetupError, match="middle of a turn"):
        bi.facts(bi.apply(state, "flipped yes"))


def test_a_true_hold_can_stand_beside_the_givens_that_make_it_so():
    given = ["toll at a3", "red small at a3"]
    assert bi.new_game(given=["red small on toll", *given]) == bi.new_game(given=given)


TROLLS = ["troll at a3", "troll at b3", "red small at a3", "red medium at b3"]


@pytest.mark.parametrize(
    ("given", "events", "moment"),
    [
        ([], ["placed toll at a1"], "middle of the placing"),
        (["roadkill at a1"], ["rolled 1,1,1"], "middle of a turn"),
        (TROLLS, ["flipped no"], "middle of a turn"),
        (TROLLS, ["flipped yes", "flipped no"], "middle of a turn"),
        (HOME, ["flipped no"], "middle of a turn"),
        (["empty board"], ["rolled 1,1,1"], "turn limit"),
        ([*HOME, "yellow small wrecked"], [], "over"),
    ],
)
def test_facts_refuse_what_givens_cannot_say(given, events, moment):
    state = bi.apply(bi.new_game(bi.Rules(turn_limit=1), given=given), *events)
    with pytest.raises(SetupError, match=moment):
        bi.facts(state)


@pytest.mark.parametrize(
    "fact",
    [
        "not red small at a99",
        "not oil at a1",
        "blue small home",
        "red large stacked",
        "awaiting tea",
        "not red has 4 pieces left",
        "all red pieces are stacked",
        "red small and blue medium are home",
        "toll at a3, a99",
        "toll at a3 and",
        "not toll at a3, a4",
        "red small at a3, a4",
        "not red small on oil",
        "not winner red because luck",
        "not winner red because",
        "not winner red because tree x",
        "no winner because tree",
    ],
)
def test_a_fact_about_nothing_cannot_be_asked(fact):
    with pytest.raises(NotationError):
        bi.holds(bi.new_game(), fact)


@pytest.mark.parametrize(
    ("given", "key", "change"),
    [
        ("toll at a0", "tokens", {"a0": "toll"}),
        ("red small at b0", "pieces", {"red small": {"block": "b0", "condition": "clear", "finger_locked": False}}),
    ],
)  # fmt: skip
def test_givens_and_saves_are_refused_by_the_same_check(given, key, change):
    save = bi.to_dict(bi.new_game(given="empty board"))
    with pytest.raises(SetupError) as from_givens:
        bi.new_game(given=given)
    with pytest.raises(FormatError) as from_save:
        bi.from_json(json.dumps(save | {key: save[key] | change}))
    assert str(from_save.value) == f"$.{key}: {from_givens.value}"


@pytest.mark.parametrize(
    ("options", "given", "events"),
    [
        ({}, TROLLS, []),
        ({}, TROLLS, ["flipped yes"]),
        ({}, HOME, []),
        ({"tree_chip": "once"}, HOME, ["flipped no"]),
    ],
)
def test_facts_describe_a_turn_that_could_start_so(options, given, events):
    state = bi.apply(bi.new_game(bi.Rules(**options), given=given), *events)
    assert bi.facts(state)[0] == "turn red"


def test_facts_describe_a_tie_by_the_count_with_no_turn():
    wrecks = tuple(f"{piece} wrecked" for piece in bi.Piece)
    assert bi.facts(bi.new_game(given=wrecks)) == (*wrecks, "empty board")


@pytest.mark.parametrize(
    "blocks", ["a3, a4 and b7", "a3,a4,b7", "A 3, a four, and at b7.", "a3 a4 b7", "b7, a3, a4, a3"]
)
def test_one_fact_for_several_blocks(blocks):
    state = bi.new_game(given=f"toll at {blocks}")
    assert state.tokens == {"a3": "toll", "a4": "toll", "b7": "toll"}
    assert bi.holds(state, f"toll at {blocks}")
    assert not bi.holds(state, f"nothing at {blocks}")
    assert bi.holds(bi.new_game(), f"nothing at {blocks}")
    assert not bi.holds(bi.new_game(given="toll at a3, b7"), f"toll at {blocks}")


@pytest.mark.parametrize(
    ("fact", "true"),
    [
        *((f"red small on {token}", True) for token in ("ice", "the black ice", "a3", "a 3")),
        *((f"red medium on {token}", True) for token in ("c", "a c", "b four")),
        *((f"red small on {token}", False) for token in ("toll", "c", "troll", "c 3")),
        ("red large on toll", False),
    ],
)
def test_a_piece_is_on_a_token_that_has_a_hold_on_it(fact, true):
    tokens = ["ice at a3", "c at b4", "toll at c5"]
    pieces = ["red small at a3", "red medium at b4", "red large at c5", "red large clear"]
    state = bi.new_game(bi.Rules(distances={"c": [1] * 6}), given=tokens + pieces)
    assert bi.holds(state, fact) == true


@pytest.mark.parametrize(
    ("fact", "true"),
    [
        ("winner red because most-pieces", True),
        ("Winner red, because most pieces.", True),
        ("winner red because tree", False),
        ("winner yellow because most-pieces", False),
    ],
)
def test_a_win_has_a_reason(fact, true):
    state = bi.new_game(given=[*HOME, "yellow small wrecked"])
    assert (bi.holds(state, fact), bi.holds(state, f"not {fact}")) == (true, not true)
    assert not bi.holds(bi.new_game(), fact)
    assert bi.GAME.explain_fact(state, fact) == "winner red because most-pieces"


@pytest.mark.parametrize("names", [["A", "B", "C", "D"], [], 7, [["A"]], [None]])
@pytest.mark.parametrize("team", ["red", "yellow"])
def test_bad_names_are_a_fault_like_any_other_when_the_race_starts_at_once(team, names):
    with pytest.raises(SetupError) as error:
        bi.new_game(players={team: names}, given=[f"turn {team}", "toll at a0"])
    assert [team in fault for fault in error.value.faults] == [True, False]


def test_neither_givens_nor_a_save_can_have_a_piece_off_the_track():
    save = bi.to_dict(bi.new_game(given="empty board"))
    save["pieces"]["red small"]["block"] = "a44"
    with pytest.raises(SetupError, match="a block from a0 to f43"):
        bi.new_game(given="red small at a44")
    with pytest.raises(FormatError, match="a block from a0 to f43"):
        bi.from_json(json.dumps(save))
