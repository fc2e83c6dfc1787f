from random import Random

import house_rules
import pytest
from race_states import EACH_PHASE

from tabletop_rules import black_ice as bi
from tabletop_rules.analysis import chance

WALL = "ducks at a11, a12, a13, a14, a15, a16"
EARLY_WALL = "ducks at a1, a2, a3, a4, a5, a6"
NEXT_WALL = "ducks at b1, b2, b3, b4, b5, b6"
SMALL = ("red small",)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ([WALL], SMALL),
        (["ducks at a11, a12, a13, a14, a15"], ()),
        ([WALL, "red small at a17"], ()),
        ([WALL, "red small at a16"], SMALL),
        ([WALL, "ice at a8"], ()),
        ([WALL, "ice at a4", "red small at a9"], SMALL),  # The ducks can send it to a5, but no further.
        ([WALL, "ice at a5", "red small at a9"], ()),
        ([WALL, "toll at a10", "troll at a9", "senior at a8"], SMALL),
        ([WALL, "finger 1 at a7"], SMALL),
        ([WALL, "finger 2 at a7"], ()),
        ([WALL, "finger 2 at a7", "finger 1 at b7"], SMALL),
        ([WALL, "roadkill at a7"], ()),
        ([WALL, "red medium at a2", "yellow large at a30"], ("red small", "red medium", "yellow large")),
        ([EARLY_WALL], SMALL),
        ([EARLY_WALL, "red medium at a2"], ()),  # If one is on a0, the other goes to b0 (BI6).
        ([EARLY_WALL, NEXT_WALL, "red medium at a2", "red large home"], ("red small", "red medium")),
        ([WALL, "red small wrecked"], ()),
    ],
)  # fmt: skip
def test_who_is_shut_in(given, expected):
    assert bi.shut_in(bi.new_game(given=given)) == expected


def test_the_options_count():
    def under(*given, **options):
        return bi.shut_in(bi.new_game(bi.Rules(**options), given=given))

    assert under(WALL, "finger 2 at a7", "finger 1 at b7", finger_lock=True) == ()
    assert under(WALL, distances={"ducks": (-1, -2, -3, -4, -5, 1)}) == ()
    assert under(WALL.replace("ducks", "ice"), distances={"ice": (-1,) * 6}) == SMALL


def test_a_piece_that_waits_for_roadkills_die_must_leave_its_lane():
    walls = [f"ducks at {lane}{row}" for lane in "bcdef" for row in range(21, 27)]
    state = bi.apply(bi.new_game(given=[*walls, "roadkill at a1"]), "rolled 1,1,1")
    assert "red small" in bi.shut_in(state)
    assert "red small" not in bi.shut_in(bi.new_game(given=[*walls, "roadkill at a1"]))


def test_nothing_is_promised_where_a_house_rule_might_free_a_piece():
    one_use, portals = house_rules.GAMES[-1], house_rules.GAMES[0]
    assert bi.shut_in(one_use.new_game(given=WALL)) == ()
    assert bi.shut_in(portals.new_game(given=[WALL, "portal at a9"])) == ()
    assert bi.shut_in(portals.new_game(given=WALL)) == SMALL


@pytest.mark.parametrize("phase", EACH_PHASE)
def test_it_can_be_asked_at_any_moment(phase):
    assert bi.shut_in(EACH_PHASE[phase]) == ()


def test_it_names_a_lone_piece_just_when_its_chance_of_home_is_nil():
    rng, named = Random(0), []
    rules = bi.Rules(track_length=7, stock={}, turn_limit=None)
    others = [f"{piece} home" for piece in bi.Piece if piece != "red small"]
    for _ in range(12):
        tokens = rng.choices(["ducks", "finger 1", "finger 2", "toll"], [30, 1, 2, 1], k=14)
        board = [f"{token} at {'ab'[at % 2]}{at // 2 + 1}" for at, token in enumerate(tokens)]
        state = bi.new_game(rules, given=others + board)
        named.append(bi.shut_in(state) == SMALL)
        assert named[-1] == (chance(bi.GAME, state, "red small home", exact=False) == 0)
    assert set(named) == {True, False}
