"""A variant equals its copy, whatever its rules keep in `self`."""

import pickle
from copy import deepcopy
from dataclasses import dataclass

import pytest

from tabletop_rules import black_ice as bi
from tabletop_rules.simulation import Simulation
from tabletop_rules.testing import check_laws


class Row:
    """Like a numpy array, it raises when it is asked whether it equals another."""

    def __init__(self, *numbers):
        self.numbers = numbers

    def __eq__(self, other):
        raise ValueError("The truth of a row is ambiguous.")

    __hash__ = None


class Settings:
    def __init__(self, rows):
        self.rows, self.name, self.owner = rows, "rows", self
        self.blocks = {f"{lane}{row}" for lane in "abc" for row in range(40)}


class Number:
    """Like one of numpy's numbers."""

    def __init__(self, value):
        self.value = value

    def tolist(self):
        return self.value


class Pad(bi.house.Token):
    name, count = "pad", 1

    def __init__(self, kept):
        self.kept = kept

    def on_stop(self, race, piece):
        yield bi.house.Advance(piece, Number(1))


class SlottedPad(Pad):
    __slots__ = ("kept",)


@dataclass
class DataPad(Pad):
    kept: object


@pytest.mark.parametrize(
    "keep", [Row, Settings, Number, lambda rows: [{"a": Row(rows)}, float("nan")]]
)
@pytest.mark.parametrize("pad", [Pad, SlottedPad, DataPad])
def test_a_variant_equals_its_copy_and_no_other(pad, keep):
    game, other = (bi.variant("pads", pad(keep(rows))) for rows in (1, 2))
    state = game.new_game(given="pad at a3")
    for copy in (pickle.loads(pickle.dumps(game)), deepcopy(game)):
        assert copy == game != other
        assert copy.apply(state, "rolled 3,1,1").piece("red small").block == "a4"


@pytest.mark.parametrize("keep", [Row, Settings])
def test_a_variant_equals_its_copy_in_every_tool(keep):
    game = bi.variant("pads", Pad(keep(1)))
    start = game.new_game(game.read_options({"track_length": "3", "stock.pad": "1"}))
    check_laws(game, start, games=1, max_events=3)
    simulation = Simulation(game, start, policies={"red": bi.Planner()})
    assert simulation.run(1) == pickle.loads(pickle.dumps(simulation)).run(1)


@pytest.mark.parametrize(("keep", "equal"), [(str, True), (Row, False), (Settings, False)])
def test_a_variant_made_again_is_equal_only_if_its_rules_are(keep, equal):
    assert (bi.variant("pads", Pad(keep(1))) == bi.variant("pads", Pad(keep(1)))) is equal
