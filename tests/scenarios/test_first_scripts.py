"""A script that cannot be read shows the way, for all of its lines at once."""

import re

import attrs
import pig
import pytest
from scripts import played

from tabletop_rules import black_ice, freeze_tag

TAG = freeze_tag.GAME


def numbers(result):
    return [result.line, *map(int, re.findall(r"(?m)^Line (\d+): ", result.message))]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("penny 1 is frozen", "is a fact, not an event. Put 'expect' before it to check it, or 'given'"),
        ("Then penny 1 is frozen", "No line starts with 'then'. Write 'expect FACT'"),
        ("And penny 1 is frozen", "No line starts with 'and'. Write 'given' or 'expect'"),
        ("WHEN penny hit nickel", "No line starts with 'when'. Write the event by itself."),
        ("amend no penny frozen", "no other fact starts with 'no'"),
        ("expect refused passed", "write 'refuse EVENT'"),
        ("expect passing is refused", "write 'refuse EVENT'"),
        ("expect the pennies are winning", "look like this: penny 1 is frozen;"),
        ("expect the nickel has won", 'expected "nickel wins", '),
        ("expect pennies to move", """expected "pennies win", "pennies' turn" or"""),
        ("expect winner pennies by luck", "look like this: penny 1 is frozen;"),
    ],
)  # fmt: skip
def test_the_message_shows_the_way_and_no_other(line, advice):
    result = played(line, TAG)
    assert (result.status, advice in result.message) == ("error", True)
    assert "Did you mean" not in result.message


@pytest.mark.parametrize(
    ("lines", "status", "faulty"),
    [
        ("penny mised|penny missed|expect x|refuse y|undo z|expect effect frozn", "error", [2, 4, 5, 6, 7]),
        ("expect nickel wins|penny missed|penny mised|penny mised", "failed", [2, 4, 5]),
        ("given x|given penny 1 frozen|given y|z", "error", [2, 4, 5]),
        ("given nickel wins|given x|penny 9 missed", "error", [2, 3]),
        ("rule: x|expect: y|given z|w", "error", [2, 3, 4, 5]),
        ("penny 1 frozen|given nickel's turn|given x", "error", [3, 2, 4]),
        ("rules: pennies=5, borders=yes|expect penny 5 free|expect penny 6 free", "error", [2, 4]),
        ("players: nobody = Ann|x", "error", [2]),
        ("game: chess|rule: x", "error", [3, 2]),
    ],
)  # fmt: skip
def test_every_unreadable_line_is_reported_once(lines, status, faulty):
    result = played(lines, TAG)
    assert (result.status, numbers(result)) == (status, faulty)
    assert result.message.count("look like this") <= 1
    assert result.message.count("Cannot read 'y'") <= 1


def test_a_line_is_not_blamed_for_being_tried_out_of_its_place():
    lines = [
        *("given toll at a3", "x", "rolled 3,1,1", "expect effect caught with token=toll"),
        *("flipped any", "undo 2", "chose red small", "refuse passed", "expect red wins"),
        "expect chance 0 toll at a3, a4",
    ]
    assert numbers(played("|".join(lines))) == [3]


@pytest.mark.parametrize("line", ["x", "given x", "rule: x"])
def test_the_report_stops_at_twenty(line):
    result = played("|".join([line] * 50), black_ice.GAME)
    assert numbers(result) == [*range(2, 22)]
    assert result.message.endswith("There may be more.")


@pytest.mark.parametrize("first", ["x", "rules: goal=x"])
def test_another_game_is_asked_only_about_lines_in_their_place(first):
    game = attrs.evolve(pig.GAME, holds=lambda state, fact: False)
    result = played(f"{first}|y", game)
    assert (numbers(result), "is a fact" in result.message) == ([2], False)
