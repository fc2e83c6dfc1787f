"""A check that could never fail, or that passes only for a slip, is an error."""

import pytest
from house_rules import GAMES
from scripts import played

from tabletop_rules import black_ice as bi

VARIANTS = {game.name: game for game in GAMES}
NITRO = "given red large home|rolled 1,1,1"  # The options are red small, red medium and nobody.


@pytest.mark.parametrize(
    ("check", "status"),
    [
        ("red small is not caught by portal", "error"),
        ("red small is not caught by the roadkill", "error"),
        ("chance 0 red small caught by finger 2", "error"),
        ("not effect held with token=portal", "error"),
        ("not effect held with token=roadkill", "error"),
        ("red small is not caught by toll", "passed"),
        ("not effect held with token=toll", "passed"),
    ],
)
def test_only_a_token_that_can_hold_a_piece_can_be_said_not_to(check, status):
    script = f"given portal at a3|rolled 3,1,1|expect {check}"
    assert played(script, VARIANTS["portals"]).status == status


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("red smal", "error", "Did you mean 'red small'?"),
        ("red smal because not-an-option", "error", "Did you mean 'red small'?"),
        ("nobdy because not-an-option", "error", "Did you mean 'nobody'?"),
        ("small red", "error", "add 'because not-an-option'"),
        ("z99", "error", "add 'because not-an-option'"),
        ("red small", "failed", "it is legal"),
        *((line, "passed", "") for line in ("red large", "large", "c17", "4")),
        ("everybody because not-an-option", "passed", ""),
    ],
)
def test_a_misspelt_option_is_no_refusal(line, status, message):
    result = played(f"{NITRO}|refuse chose {line}", VARIANTS["nitro"])
    assert (result.status, message in result.message) == (status, True)


@pytest.mark.parametrize(
    ("given", "is_clear"),
    [
        ("red large at c5", True),
        ("red large at c5, toll at c5", False),
        ("red large wrecked", False),
        ("red large home", False),
        ("red large at c43", False),
    ],
)
def test_clear_is_a_pieces_condition(given, is_clear):
    assert bi.holds(bi.new_game(given=given), "red large is clear") is is_clear


@pytest.mark.parametrize("parked", ["wrecked", "home", "at c43"])
def test_a_piece_that_is_not_racing_cannot_be_given_as_clear(parked):
    assert "and clear" in played(f"given red large {parked}|given red large clear").message


@pytest.mark.parametrize(
    ("lines", "status"),
    [
        ("scenario: To do", "error"),
        ("given toll at a3|scenario: To do|# expect red wins", "error"),
        ("scenario: A position|given toll at a3", "passed"),
        ("scenario: Sound options|rules: senior_gap=2", "passed"),
        ("", "passed"),
    ],
)
def test_a_title_alone_is_no_scenario(lines, status):
    assert played(lines).status == status
