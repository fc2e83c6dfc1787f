from fractions import Fraction

import pytest
from race_states import AT_TREE, ON_ROADKILL, PLAIN, RACING, TIED, TROLL

from tabletop_rules import black_ice as bi
from tabletop_rules.black_ice import Drive, Flip, Roll


def test_chances():
    assert len(set(bi.chances(RACING))) == 216
    assert dict(bi.chances(RACING))[Roll((6, 1, 3))] == Fraction(1, 216)
    assert dict(bi.chances(ON_ROADKILL)) == {Roll(die): Fraction(1, 6) for die in PLAIN}
    assert dict(bi.chances(AT_TREE)) == {Flip(True): Fraction(1, 2), Flip(False): Fraction(1, 2)}
    assert bi.chances(TIED) == bi.chances(bi.new_game()) == ()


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
            "Red: flip the chip to stack red medium; if it says no, you can roll.",
        ),
        (
            bi.apply(AT_TREE, "flipped no"), bi.TreeRollPrompt("red", "Red", "red medium"),
            "Red: roll one die; 2, 4 or 6 stacks red medium.",
        ),
        (
            ON_ROADKILL, bi.LaneRollPrompt("yellow", "Yellow", "yellow small", 1),
            "Yellow: roll one die for yellow small's lane after RoadKill; on 1, roll again.",
        ),
        (
            bi.new_game(given=["red small wrecked", "red medium at d4", "ducks at d4"]),
            bi.RollPrompt("red", "Red", (Drive(0, "red large", "clear", PLAIN),
                Drive(1, "red medium", "ducks", (-1, -2, -3, -4, -5, -6))), False),
            "Red: roll three dice for large, medium (ducks); the third is spare.",
        ),
        (
            bi.new_game(bi.Rules(dice_order="piece"),
                given=["red small wrecked", "red medium home", "red large at a4", "toll at a4"]),
            bi.RollPrompt("red", "Red", (Drive(1, "red medium", "home", (0,) * 6),
                Drive(2, "red large", "toll", (0,) * 6)), True),
            "Red: roll three dice for medium (home, stays), large (toll, stays); "
            "the first is spare; or pass.",
        ),
        (
            bi.new_game(given=["red small wrecked", "red medium wrecked"]),
            bi.RollPrompt("red", "Red", (Drive(0, "red large", "clear", PLAIN),), False),
            "Red: roll three dice for large; the second and third are spare.",
        ),
        (TIED, bi.PlayAgainPrompt(), "The race is tied: say 'play again'."),
    ],
)  # fmt: skip
def test_prompts(state, prompt, text):
    assert bi.prompt(state) == prompt
    assert str(bi.prompt(state)) == text
    assert bi.holds(state, f"awaiting {prompt.kind}")
