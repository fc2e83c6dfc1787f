"""A copy of a built-in game, with a `step` of the user's own. Every tool must follow that step."""

import json
from fractions import Fraction
from functools import wraps

import attrs
import pytest

from tabletop_rules import FormatError, Record, analysis
from tabletop_rules import black_ice as bi
from tabletop_rules import freeze_tag as ft

LAST_PIECE = "red small home, red medium home, red large at c37"


def with_triples(game):
    """Three equal dice count as three sixes."""

    @wraps(bi.step)
    def step(state, event):
        event = game.parse_event(str(event), state)
        is_triple = event.kind == "roll" and event.dice == event.dice[:1] * 3
        return game.step(state, bi.Roll((6, 6, 6)) if is_triple else event)._replace(event=event)

    return attrs.evolve(game, step=step)


@pytest.mark.parametrize("game", [bi.GAME, bi.variant("v")])
def test_odds_try_every_roll(game):
    """Large needs a 6. Its own die shows one in 36 rolls, and there are five other triples."""
    start = game.new_game(given=LAST_PIECE)
    found = analysis.chance(with_triples(game), start, "red large home", within=1)
    assert found == Fraction(36 + 5, 216)


@pytest.mark.parametrize("game", [bi.GAME, bi.variant("v")])
def test_our_own_step_is_spared_the_dice_of_pieces_that_are_home(game):
    start = game.new_game(given=LAST_PIECE)
    assert len(game.random_event.chances_under(game.step, start)) == 6


@pytest.mark.parametrize("game", [bi.GAME, bi.variant("v")])
def test_a_race_is_narrated_as_it_is_played(game):
    told = with_triples(game).narrate(game.new_game(given=LAST_PIECE), "rolled 1,1,1")
    assert told == "Red rolls 1, 1, 1. Red large drives from c37 to c43. Red large is home at c43."


def test_a_flick_is_narrated_as_it_is_played():
    game = attrs.evolve(ft.GAME, step=lambda state, _: ft.step(state, "penny 2 hit nickel"))
    assert game.narrate(ft.new_game(), "penny 1 missed", cite=True).endswith("is frozen. [FT5]")


def test_its_record_is_not_replayed_by_the_standard_rules():
    game, start = with_triples(bi.GAME), bi.new_game(given=LAST_PIECE)
    record = Record(game, start).append("rolled 1,1,1")
    assert Record.from_json(game, record.to_json()) == record
    with pytest.raises(FormatError, match="no longer lead"):
        Record.from_json(bi.GAME, record.to_json())
    assert [*json.loads(Record(bi.GAME, start).to_json())] == ["format", "game", "start", "events"]
