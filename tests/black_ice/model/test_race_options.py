import attrs
import pytest

from tabletop_rules import SetupError
from tabletop_rules import black_ice as bi

OIL = (0, 0, 1, 1, 2, 2)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"first_team": "blue"}, "first_team must be red or yellow"),
        ({"traffic": None}, "traffic must be oncoming or parallel"),
        ({"chain_tokens": 1}, "chain_tokens must be true or false"),
        ({"track_length": 0}, "from 1 to 200"),
        ({"track_length": 201}, "from 1 to 200"),
        ({"track_length": 42.0}, "from 1 to 200"),
        ({"track_length": 12}, "37 tokens does not fit in three lanes of 12"),
        ({"senior_gap": True}, "senior_gap must be"),
        ({"turn_limit": 0}, "turn_limit must be"),
        ({"turn_limit": 10**15}, "turn_limit must be"),
        ({"stock": ["toll"]}, "stock must be a mapping"),
        ({"stock": {"duck": 1, "ducks": 2}}, "names each token once"),
        ({"stock": {"tol": 1}}, "Did you mean 'toll'"),
        ({"stock": {"gravel": 1}}, "needs its distances"),
        ({"stock": {7: 1}}, "unknown token 7"),
        ({"stock": {"toll": -1}}, "whole number from 0"),
        ({"distances": None}, "distances must be a mapping"),
        ({"distances": {"troll": OIL}}, "cannot name 'troll'"),
        ({"distances": {"Red": OIL}}, "cannot name 'red'"),
        ({"distances": {"oil slick": OIL}}, "cannot name 'oil slick'"),
        ({"distances": {"x" * 31: OIL}}, "up to 30 letters"),
        ({"distances": {"oil": OIL[:5]}}, "six whole numbers"),
        ({"distances": {"oil": 3}}, "six whole numbers"),
        ({"distances": {"oil": "001122"}}, "six whole numbers"),
        ({"distances": {"oil": [1001] * 6}}, "six whole numbers"),
        (
            {"distances": {f"x{a}{b}": OIL for a in "abcdefghij" for b in "abcdefghij"}},
            "at most 100",
        ),
    ],
)
def test_bad_rules(options, cause):
    with pytest.raises(SetupError, match=cause) as error:
        bi.Rules(**options)
    assert len(error.value.faults) == 1


def test_every_fault_is_reported_even_with_validators_off():
    with attrs.validators.disabled(), pytest.raises(SetupError) as error:
        bi.Rules(traffic="left", senior_gap=0, stock={"oil": 1.5})
    assert len(error.value.faults) == 4


def test_rules_are_equal_however_they_were_written():
    stock = {"Oil": 3, "pointing finger #4": 1, "toll": 0, "black ice": 2}
    written = bi.Rules(
        stock=stock, distances={"OIL": list(OIL), "toll": [0] * 6}, turn_limit="none"
    )
    plain = bi.Rules(
        stock={"ice": 2, "finger 4": 1, "oil": 3}, distances={"oil": OIL}, turn_limit=None
    )
    stock["Oil"] = 9
    assert (written, hash(written)) == (plain, hash(plain))
    assert attrs.evolve(written, senior_gap=2).stock == {"ice": 2, "finger 4": 1, "oil": 3}
    assert "stock={'ice': 2, 'finger 4': 1, 'oil': 3}" in repr(written)


def test_the_limits_themselves_are_allowed():
    rules = bi.Rules(
        track_length=200, senior_gap=200, stock={"toll": 600}, distances={"oil": [-1000] * 6}
    )
    assert bi.new_game(rules).piece("yellow small").block == "f201"


def test_options_as_text():
    options = {
        "Dice Order": "Piece",
        "tree-chip": "every attempt",
        "turn_limit": "none",
        "stock.Finger 4": "1",
        "distances.oil": "-1, 0 +1 1 2 2",
    }
    assert bi.GAME.read_options(options) == bi.Rules(
        dice_order="piece",
        turn_limit=None,
        stock={"finger 4": 1},
        distances={"oil": (-1, 0, 1, 1, 2, 2)},
    )
    with pytest.raises(SetupError, match=r"Did you mean 'traffic'.*senior_gap must be"):
        bi.GAME.read_options({"trafic": "parallel", "senior_gap": "far"})
