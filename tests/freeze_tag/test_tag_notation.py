import pytest

from tabletop_rules import IllegalEventError, NotationError
from tabletop_rules import freeze_tag as ft
from tabletop_rules.freeze_tag import NICKEL, Flick, Hit, Pass, WentOff

CANONICAL = {
    "penny 1 missed": Flick(1),
    "nickel missed": Flick(NICKEL),
    "penny 1 hit nickel": Flick(1, [Hit(NICKEL, 1)]),
    "nickel went off": Flick(NICKEL, [WentOff(NICKEL)]),
    "penny 1 hit penny 2, penny 2 hit nickel": Flick(1, [Hit(2, 1), Hit(NICKEL, 2)]),
    "penny 3 hit nickel, nickel hit penny 1": Flick(3, [Hit(3, NICKEL), Hit(1, NICKEL)]),
    "nickel hit penny 3, penny 3 hit penny 1": Flick(NICKEL, [Hit(3, NICKEL), Hit(1, 3)]),
    "flicked penny 1, penny 3 hit nickel": Flick(1, [Hit(NICKEL, 3)]),
    "flicked penny 1, penny 2 hit penny 3": Flick(1, [Hit(3, 2)]),
    "flicked nickel, penny 2 went off": Flick(NICKEL, [WentOff(2)]),
    "passed": Pass(),
    "pennies passed": Pass("pennies"),
    "nickel passed": Pass(ft.Side.NICKEL),
}


@pytest.mark.parametrize(("text", "event"), CANONICAL.items())
def test_canonical_text(text, event):
    assert str(event) == text
    assert ft.parse_event(text, ft.new_game()) == event


@pytest.mark.parametrize(
    ("loose", "canonical"),
    [
        ("  PENNY\u00a01   Hits The Nickel. ", "penny 1 hit nickel"),
        ("\ufeffpenny1 tagged a nickel", "penny 1 hit nickel"),
        ("the penny #2 bumped into the nickel", "penny 2 hit nickel"),
        ("penny 1 hit nickel and went off", "penny 1 hit nickel, penny 1 went off"),
        ("penny 1 hit nickel and went off the table", "penny 1 hit nickel, penny 1 went off"),
        ("penny 1 knocked the nickel off the table.", "penny 1 hit nickel, nickel went off"),
        (
            "penny 1 went over the border, then penny 2 fell off",
            "penny 1 went off, penny 2 went off",
        ),
        ("penny 1 hit nickel; nickel fell off", "penny 1 hit nickel, nickel went off"),
        ("penny 1 hit penny 2, and then hit nickel", "penny 1 hit penny 2, penny 1 hit nickel"),
        (
            "penny 1 hit penny 2 then penny 2 hit nickel and goes off",
            "penny 1 hit penny 2, penny 2 hit nickel, penny 2 went off",
        ),
        ("penny 1 knocked nickel off", "penny 1 hit nickel, nickel went off"),
        (
            "penny 1 knocks off penny 2 and falls off",
            "penny 1 hit penny 2, penny 2 went off, penny 1 went off",
        ),
        ("flicked penny 2", "penny 2 missed"),
        ("flicked penny 2 and missed", "penny 2 missed"),
        ("flicked penny 2 and hit nickel", "penny 2 hit nickel"),
        ("the pennies pass", "pennies passed"),
    ],
)
def test_loose_spellings(loose, canonical):
    assert str(ft.parse_event(loose, ft.new_game())) == canonical


@pytest.mark.parametrize(
    ("frozen", "turn", "text", "meaning"),
    [
        ([1], "pennies", "penny missed", "penny 2 missed"),
        ([], "pennies", "penny hit penny 1", "penny 2 hit penny 1"),
        ([3], "pennies", "penny hit penny", "penny 1 hit penny 3"),
        ([], "pennies", "penny hit penny", "penny 1 hit penny 2"),
        ([2], "pennies", "penny hit free penny", "penny 1 hit penny 3"),
        ([1], "nickel", "nickel hit penny", "nickel hit penny 2"),
        ([3], "nickel", "nickel hit frozen penny", "nickel hit penny 3"),
        ([1, 2], "nickel", "nickel hit penny and hit penny", "nickel hit penny 3, nickel hit penny 1"),
        ([], "nickel", "nickel hit penny and hit penny 1", "nickel hit penny 2, nickel hit penny 1"),
        ([], "nickel", "nickel hit penny 3, penny went off", "nickel hit penny 3, penny 3 went off"),
        ([3], "nickel", "nickel hit penny, penny hit penny", "nickel hit penny 1, penny 1 hit penny 3"),
        ([], "nickel", "flicked nickel, penny 2 hit nickel, penny went off", "nickel hit penny 2, penny 2 went off"),
        ([], "pennies", "penny 2 hit penny, penny went off", "penny 2 hit penny 1, penny 2 went off"),
        ([2], "pennies", "penny hit nickel, nickel hit penny", "penny 1 hit nickel, nickel hit penny 3"),
    ],
)  # fmt: skip
def test_bare_pennies(frozen, turn, text, meaning):
    state = ft.new_game(given=[f"turn {turn}", *(f"penny {n} frozen" for n in frozen)])
    assert str(ft.parse_event(text, state)) == meaning


@pytest.mark.parametrize(
    "text",
    [
        "nickel hit frozen penny",
        "nickel hit penny, hit penny, hit penny, hit penny",
        "flicked nickel, penny went off",
        "nickel hit penny, frozen penny went off",
    ],
)
def test_a_bare_penny_that_nothing_fits_is_refused(text):
    refusal = ft.why_not(ft.new_game(given="turn nickel"), text)
    assert refusal.code == "no-such-coin"
    assert "number" in refusal.message


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("penny 4 hit nickel, penny hit penny 3", "no-such-coin"),
        ("frozen penny missed", "no-such-coin"),
        ("nickel hit frozen penny", "wrong-turn"),
    ],
)
def test_such_a_line_has_no_typed_event(text, code):
    with pytest.raises(IllegalEventError, match=code):
        ft.parse_event(text, ft.new_game())


@pytest.mark.parametrize(
    "text",
    [
        "",
        "penny",
        "penny 1 hit",
        "penny 1 hit nickel hard",
        "penny 1 hit nickel the",
        "penny 1 hit nickel,",
        "penny 1 hit nickel..",
        "penny 1 missed, penny 1 hit nickel",
        "penny 1 hit nickel and missed",
        "penny 1 knocked nickel",
        "penny 1 went",
        "penny # missed",
        "penny \u00b2 missed",
        "penny 1 passed",
        "pennies hit nickel",
        "passed twice",
        "nickel passed twice",
        "frozen nickel missed",
        f"penny {'9' * 5000} missed",
    ],
    ids=lambda text: text[:40],
)
def test_unreadable(text):
    with pytest.raises(NotationError):
        ft.why_not(ft.new_game(), text)


def test_an_error_says_where_and_suggests_a_word():
    with pytest.raises(
        NotationError, match=r"column 11, but found 'nickle'\. Did you mean 'nickel'"
    ):
        ft.step(ft.new_game(), "penny hit nickle")


def test_a_hit_has_no_direction():
    assert Hit(1, NICKEL) == Hit(NICKEL, 1)
    assert hash(Hit(1, NICKEL)) == hash(Hit(NICKEL, 1))
    assert Hit(1, 2) != Hit(1, 3)
    assert Hit(1, 2) != (1, 2)
