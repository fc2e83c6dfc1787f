from itertools import permutations

import pytest

from tabletop_rules import black_ice as bi


@pytest.mark.parametrize("sizes", list(permutations(["small", "medium", "large"])), ids=" ".join)
@pytest.mark.parametrize(
    ("traffic", "team", "left_to_right"),
    [
        ("oncoming", "red", "a2 b200 f1"),
        ("oncoming", "red", "c9 c8 d200"),
        ("oncoming", "yellow", "f200 e1 a200"),
        ("oncoming", "yellow", "b1 b2 b200"),
        ("parallel", "yellow", "b200 b1 a200"),
    ],
)
def test_bi4_dice_go_by_lane_and_then_to_the_leader(traffic, team, left_to_right, sizes):
    pieces = [f"{team} {size}" for size in sizes]
    given = map("{} at {}".format, pieces, left_to_right.split())
    state = bi.new_game(bi.Rules(track_length=200, traffic=traffic), given=[f"turn {team}", *given])
    assert [drive.piece for drive in bi.prompt(state).drives] == pieces
