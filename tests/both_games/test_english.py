"""Facts in plain English mean what their short forms mean."""

import pytest
from house_kit import Tailwind, rule, start
from scripts import played

from tabletop_rules import NotationError, SetupError
from tabletop_rules import black_ice as bi
from tabletop_rules import freeze_tag as ft
from tabletop_rules.black_ice import house

TAG = ft.new_game(given=["penny 1 frozen", "penny 2 frozen", "turn nickel"])
TAG_WON = ft.apply(TAG, "nickel hit penny 3")
RACE = bi.new_game(
    given=["toll at a3", "red small at a3", "red large wrecked", "yellow small home", "turn yellow"]
)
RACE_WON = bi.new_game(given=[f"red {size} wrecked" for size in ("small", "medium", "large")])
RACE_TIED = bi.new_game(given="all red pieces are wrecked, all the yellow pieces crashed")
# A state, lines that are true of it, and lines that are false.
CASES = [
    (ft, TAG, "not game over|the game is not over|game isn't over", "game over|the game is over"),
    (ft, TAG_WON, "game over|The game is over!", "not game over"),
    (
        bi,
        RACE_WON,
        "game over, not tie|red has no pieces left|all red pieces are wrecked",
        "tie|tied",
    ),
    (
        bi,
        RACE_TIED,
        "tie|a tie, no winner|not game over|all pieces are wrecked",
        "game over|not tied",
    ),
    (
        bi,
        RACE,
        "red has 2 pieces left|yellow has three pieces left|yellow has 1 piece home|yellow turns 1",
        "red has 3 pieces left|red has 1 piece home|red turns 1|red small is locked",
    ),
    (
        bi,
        RACE,
        "red medium and yellow medium are clear|yellow medium, large, and red medium clear",
        "red small and red medium are clear|all yellow pieces are home|all pieces clear",
    ),
    (
        ft,
        TAG,
        "penny 1 is frozen|penny 3 is not frozen|penny 3 not frozen|penny 3 isn't frozen",
        "penny 3 is frozen|penny 1 isn\u2019t frozen|not penny 3 is not frozen",
    ),
    (ft, TAG, "penny 3 unfrozen|The penny #3 is unfrozen!", "penny 1 is unfrozen"),
    (
        ft,
        TAG,
        "penny 1 and penny 2 are frozen|pennies 1, 2 frozen|penny one and two frozen",
        "pennies 1, 2, and 3 are frozen|all pennies free|all the pennies are frozen",
    ),
    (
        ft,
        TAG,
        "nickel's turn|the nickel\u2019s turn|turn is nickel|not pennies' turn",
        "pennies' turn|pennies's turn|turn isn't nickel|nickel wins|pennies win",
    ),
    (
        ft,
        TAG,
        "penny 1 frozen, penny 3 free; no winner|penny 1 isn't free and not nickel wins",
        "no winner and penny 3 frozen|penny 3 frozen and no winner",
    ),
    (
        ft,
        TAG_WON,
        "all pennies are frozen|the nickel wins because all frozen, penny 1 frozen|the winner is not the pennies",
        "the pennies win|winner is pennies|winner nickel, nickel's turn|nickel wins because turn-limit",
    ),
    (
        bi,
        RACE,
        "red small is on the toll|red small is held by the toll|red medium isn't held by a toll|"
        "red small is still on a3|red medium isn't on a toll",
        "red small is clear|red small is not at a3",
    ),
    (
        bi,
        RACE,
        "red large crashed|red large is eliminated|yellow small finished",
        "red small crashed|red large finished|yellow small is not finished",
    ),
    (
        bi,
        RACE,
        "a toll is at a3|ducks aren't at a3|nothing is at a4 and a5|ducks are not at a3",
        "ducks are at a3|toll not at a3",
    ),
    (
        bi,
        RACE,
        "nothing at a4, a5 and red small at a3|toll at a3, yellow's turn|race 1, awaiting roll",
        "nothing at a4 and a3, yellow's turn|toll at a3 and red's turn",
    ),
    (
        bi,
        RACE_WON,
        "yellow wins|winner yellow, because most pieces, and empty board",
        "red wins|winner yellow and red small home|not yellow wins",
    ),
]


@pytest.mark.parametrize(
    ("game", "state", "fact", "true"),
    [
        (game, state, fact, true)
        for game, state, *lines in CASES
        for facts, true in zip(lines, (True, False), strict=True)
        for fact in facts.split("|")
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fact_has_one_answer_in_python_and_in_a_script(game, state, fact, true):
    assert game.holds(state, fact) is true
    setup = {
        TAG_WON: ["all pennies frozen"],
        RACE_WON: ["red small crashed, red medium crashed, red large crashed"],
    }
    lines = [f"given {each}" for each in setup.get(state) or game.facts(state)]
    result = played("|".join([*lines, f"expect {fact}"]), game.GAME)
    assert result.status == ("passed" if true else "failed")


def test_givens_take_the_same_words():
    assert ft.new_game(given="penny 1 and penny 2 are frozen, nickel's turn") == TAG
    line = "red small is at a3, a toll is on a3; red large crashed and yellow small finished"
    assert bi.new_game(given=[line, "yellow's turn"]) == RACE


@pytest.mark.parametrize(
    ("game", "given", "fault"),
    [
        (ft, ["all pennies frozen, penny 1 free"], "conflicts with itself"),
        (ft, ["penny 1 free", "all pennies frozen"], "conflicts with 'penny 1 free'"),
        (ft, ["penny 1 frozen, nickel wins"], "can be asked, but not given"),
        (ft, ["penny 1 isn't frozen"], "with no 'not'"),
        (bi, ["red small on ice"], "needs a block, as in 'ice at a3, red small at a3'"),
    ],
)
def test_a_line_that_cannot_be_given_is_one_fault(game, given, fault):
    with pytest.raises(SetupError, match=fault) as error:
        game.new_game(given=given)
    assert len(error.value.faults) == 1


@pytest.mark.parametrize(
    ("game", "fact"),
    [
        *((ft, fact) for fact in ("not all pennies frozen", "all pennies are not frozen")),
        *((ft, fact) for fact in ("pennies 1 and 2 aren't free", "not penny 1 free, no winner")),
        *((bi, fact) for fact in ("toll isn't at a3, a4", "not red wins and not yellow wins")),
        (bi, "race 1 and not toll at a3 and a4"),
        *(
            (bi, fact)
            for fact in ("not all red pieces are home", "red small and large aren't home")
        ),
    ],
)
def test_a_denial_of_several_things_is_an_error(game, fact):
    with pytest.raises(NotationError, match=r"Deny each (by itself|on a line of its own)"):
        game.holds(game.new_game(), fact)
    assert played(f"expect {fact}", game.GAME).status == "error"


@pytest.mark.parametrize(
    ("game", "fact"), [(ft, "all pennies frozen"), (bi, "empty board and red wins")]
)
def test_so_is_no_chance_of_several(game, fact):
    result = played(f"expect chance 0 {fact}", game.GAME)
    assert (result.status, "a line of its own" in result.message) == ("error", True)


def test_any_other_chance_is_that_of_all_the_facts_together():
    assert played("given empty board|any|expect chance 1/36 red small at a1 and red large at c2")


@pytest.mark.parametrize(
    ("game", "state", "fact", "instead"),
    [
        (ft, TAG, "all pennies frozen", "penny 3 free"),
        (bi, RACE, "red has 3 pieces left, red turns 2", "red has 2 pieces left, red turns 0"),
        (bi, RACE, "red medium locked", "red medium at b0, clear, not locked"),
        (
            ft,
            TAG,
            "penny 1 isn't frozen, penny 2 frozen, penny 3 frozen",
            "penny 1 frozen, penny 3 free",
        ),
        (
            bi,
            RACE,
            "toll at a3, a4 and red large crashed and red medium home",
            "nothing at a4; red medium at b0, clear",
        ),
    ],
)
def test_only_the_false_parts_are_explained(game, state, fact, instead):
    assert game.GAME.explain_fact(state, fact) == instead


@pytest.mark.parametrize(
    "name",
    [
        "is",
        "are",
        "crashed",
        "finished",
        "all",
        "wins",
        "isn",
        "b",
        "tie",
        "tied",
        "game",
        "turns",
        "locked",
    ],
)
def test_the_new_words_can_still_name_a_token(name):
    rules = bi.Rules(distances={name: (1,) * 6})
    state = bi.new_game(
        rules, given=f"toll at a3, {name} is at a4 and {name} at a5, red small at a4"
    )
    assert state.tokens == {"a3": "toll", "a4": name, "a5": name}
    assert bi.holds(state, f"red small is on {name} and {name} isn't at a3")


@pytest.mark.parametrize("game", [ft, bi, bi.variant("v", Tailwind())])
def test_an_unreadable_fact_lists_forms_that_can_all_be_read(game):
    game = getattr(game, "GAME", game)
    state = game.new_game(game.read_options({"turn_limit": "9"}))
    with pytest.raises(NotationError) as error:
        game.holds(state, "all is well")
    forms = str(error.value).partition("look like this: ")[2].removesuffix(".").split("; ")
    assert len(forms) > 8
    for form in forms:
        fact = (
            form.replace("FACT", "no winner").replace("MARK", "tailwind").replace("TOKEN", "toll")
        )
        assert game.holds(state, fact.partition("(")[0]) in (True, False)
    with pytest.raises(SetupError) as error:
        game.new_game(given=["all is well", "or is it"])
    assert str(error.value).count("look like this") == 1


@pytest.mark.parametrize(
    ("text", "value"), [("yes", True), ("On", True), ("no", False), ("OFF!", False)]
)
def test_a_switch_and_only_a_switch_takes_yes_no_on_and_off(text, value):
    assert ft.GAME.read_options({"limited borders": text}).limited_borders is value
    assert bi.GAME.read_options({"chain_tokens": text}).chain_tokens is value
    with pytest.raises(SetupError, match=f"not '{text.lower().rstrip('!')}'"):
        ft.GAME.read_options({"pennies": text})


def test_a_token_of_two_words_can_begin_with_a_new_word():
    names = "game over", "tie-up", "all pieces"
    state = start(
        *(rule(name, house.Catcher, table=[1] * 6) for name in names),
        given="game over at a3; tie-up at a4; all pieces at a5",
    )
    assert tuple(state.tokens.values()) == names
