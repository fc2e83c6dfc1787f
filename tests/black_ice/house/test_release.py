"""A house rule can free a piece from any token."""

from fractions import Fraction

import pytest
from house_kit import Mud, Tailwind, rule, start
from scripts import played

from tabletop_rules import analysis
from tabletop_rules import black_ice as bi
from tabletop_rules.black_ice import house
from tabletop_rules.testing import check_laws

SMALL = bi.Piece("red small")


class Bribe(house.Rule):
    """After a no at a troll, the other team may take a bribe: the piece drives, and so does theirs."""

    name = "bribe"

    def on_roll(self, race, team, dice):
        other = "yellow" if team == "red" else "red"
        for piece in race.racing(team):
            if race.condition(piece) == "troll" and race.racing(other):
                offer = f"Let {piece} past the troll, for two rows?"
                if race.choose(other, offer, ["take it", "refuse it"]) == "take it":
                    yield house.Release(piece)
                    yield house.Advance(race.leader(race.racing(other)), 2)


BRIBES = bi.variant("bribes", Bribe())
STOPPED = "given troll at a3, red small at a3|flipped no|rolled 4,1,1|expect yellow's turn|"


def test_the_other_team_may_take_a_bribe():
    taken = "chose take it|expect red small at a7, red small clear, yellow small at f41|"
    assert played(f"{STOPPED}{taken}expect effect released with token=troll, rule=bribe", BRIBES)
    assert played(
        f"{STOPPED}chose refuse it|expect red small on troll, yellow small at f43", BRIBES
    )


def test_the_bribe_obeys_the_laws_and_has_exact_odds():
    state = BRIBES.new_game(given="troll at a3, red small at a3")
    check_laws(BRIBES, state, games=2)
    # A no, a 4 and a bribe take three events. A yes and a 4 take two.
    chance = analysis.chance(BRIBES, BRIBES.apply(state, "flipped no"), "red small at a7", within=2)
    assert chance == Fraction(1, 6) * Fraction(1, 2)


@pytest.mark.parametrize("token", ["toll", "senior", "ducks", "ice", "mud"])
def test_a_freed_piece_drives_by_its_plain_die(token):
    pardon = rule("pardon", on_roll=lambda *_: house.Release(SMALL))
    step = bi.step(start(pardon, Mud(), given=f"{token} at a3; red small at a3"), "rolled 2,1,1")
    assert (str(step.effects[0]), step.effects[0].rule) == (
        f"The {token} lets red small go (pardon).",
        "pardon",
    )
    assert step.state.piece(SMALL).block == "a5"


def test_a_distance_is_settled_again_for_a_piece_that_is_freed_before_its_move():
    key = rule("key", house.Token, on_stop=lambda *_: house.Release(bi.Piece("red large")))
    state = start(
        key,
        Tailwind(),
        given="red small at a9; red medium at b9; key at a10; toll at c1; red large at c1",
    )
    assert bi.apply(state, "rolled 1,1,3").piece("red large").block == "c6"


@pytest.mark.parametrize("given", ["empty board", "red small home", "red small wrecked"])
def test_a_piece_that_nothing_has_caught_is_left_alone(given):
    state = start(rule(on_roll=lambda *_: house.Release(SMALL)), given=given)
    step, usual = bi.step(state, "rolled 1,1,1"), bi.step(bi.new_game(given=given), "rolled 1,1,1")
    assert (step.effects, step.state.pieces) == (usual.effects, usual.state.pieces)
