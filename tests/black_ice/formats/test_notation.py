import pytest

from tabletop_rules import NotationError
from tabletop_rules import black_ice as bi
from tabletop_rules.black_ice import Flip, Pass, Place, PlayAgain, Roll

STATE = bi.new_game(bi.Rules(distances={"oil": (0, 0, 1, 1, 2, 2), "Glätte": (6,) * 6}))

CANONICAL = {
    "red placed toll at c17": Place("toll", "c17", "red"),
    "yellow placed finger 4 at b7": Place("finger 4", "b7", bi.Team.YELLOW),
    "placed oil at a99": Place("oil", "a99"),
    "rolled 3,5,1": Roll([3, 5, 1]),
    "rolled 4": Roll(4),
    "red rolled 7,0": Roll((7, 0), "red"),
    "flipped yes": Flip(True),
    "yellow flipped no": Flip(False, "yellow"),
    "passed": Pass(),
    "red passed": Pass("red"),
    "play again": PlayAgain(),
}


@pytest.mark.parametrize(("text", "event"), CANONICAL.items())
def test_canonical_text(text, event):
    assert str(event) == text
    assert bi.parse_event(text, STATE) == event


@pytest.mark.parametrize(
    ("loose", "canonical"),
    [
        ("Roll 3 5 1", "rolled 3,5,1"),
        ("rolls\u00a03, 5, 1.", "rolled 3,5,1"),
        ("RED rolled 3, 5 and 1", "red rolled 3,5,1"),
        ("rolled a 3, a 5, and a 1", "rolled 3,5,1"),
        ("flips a Yes", "flipped yes"),
        ("yellow passes", "yellow passed"),
        ("Play Again.", "play again"),
        ("red places a senior citizen on C17", "red placed senior at c17"),
        ("place the duck at c07", "placed ducks at c7"),
        ("placed Black Ice at a00", "placed ice at a0"),
        ("placed road kill at a1", "placed roadkill at a1"),
        ("placed pointing finger #4 at a1", "placed finger 4 at a1"),
        ("placed finger4 at a1", "placed finger 4 at a1"),
        ("placed GLA\u0308TTE at a1", "placed glätte at a1"),
    ],
)
def test_loose_spellings(loose, canonical):
    assert str(bi.parse_event(loose, STATE)) == canonical


@pytest.mark.parametrize(
    "text",
    [
        "",
        "red",
        "3,5,1",
        "rolled",
        "rolled 3,5,",
        "rolled 3,,5",
        "rolled 3.0",
        "rolled -1",
        "rolled seven",
        "rolled 3,5,1 twice",
        "blue rolled 3,5,1",
        "flipped",
        "flipped heads",
        "placed toll",
        "placed toll at",
        "placed toll at 17",
        "placed toll at c",
        "placed toll at c17 c18",
        "placed banana at c17",
        "placed finger at c17",
        "placed finger 7 at c17",
        "red play again",
        "play",
    ],
)
def test_unreadable(text):
    with pytest.raises(NotationError):
        bi.step(STATE, text)


def test_a_house_token_is_a_word_only_under_its_rules():
    assert bi.why_not(STATE, "placed oil at a1").code == "out-of-stock"
    with pytest.raises(NotationError):
        bi.why_not(bi.new_game(), "placed oil at a1")


def test_an_error_says_where_and_suggests_a_word():
    with pytest.raises(NotationError, match=r"column 8, but found 'senor'\. Did you mean 'senior'"):
        bi.step(STATE, "placed senor at a1")
