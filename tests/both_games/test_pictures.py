from unicodedata import east_asian_width
from xml.etree import ElementTree

import pytest
from games import STRATEGIES, each_game
from hypothesis import given
from hypothesis import strategies as st
from svg import words

from tabletop_rules import black_ice

NAMES = ['<script>alert("x")</script> & \'', "\x1b[2J\x00\n\u202e\uffff", "名" * 200]


def assert_fits_a_terminal(text):
    lines = text.split("\n")
    assert len(lines) <= 24
    assert all(line.isprintable() for line in lines)
    assert max(sum(1 + (east_asian_width(char) in "WF") for char in line) for line in lines) <= 80


@each_game
@given(data=st.data())
def test_every_phase_can_be_drawn(game, data):
    state = data.draw(STRATEGIES[game].states())
    status = str(game.prompt(state) or game.outcome(state))
    assert_fits_a_terminal(game.render_text(state))
    assert status in " ".join(game.render_text(state).split())
    assert status in words(ElementTree.fromstring(game.render_svg(state)))


@each_game
@pytest.mark.parametrize("name", NAMES, ids=range(3))
def test_names_stay_text(game, name):
    state = game.new_game(players=dict.fromkeys(game.GAME.sides, name))
    assert_fits_a_terminal(game.render_text(state))
    svg = ElementTree.fromstring(game.render_svg(state))
    assert {each.tag.split("}")[1] for each in svg.iter()} <= {
        "svg",
        "title",
        "g",
        "rect",
        "circle",
        "path",
        "polygon",
        "text",
    }
    assert name[:5] in words(svg) or r"\x1b[2J" in words(svg)


def test_the_most_crowded_text_still_fits():
    house = {letter * 30: [1] * 6 for letter in "bcdefghij"}
    rules = black_ice.Rules(track_length=200, distances=house, stock=dict.fromkeys(house, 9))
    state = black_ice.new_game(rules, players={"red": NAMES, "yellow": NAMES})
    assert_fits_a_terminal(black_ice.render_text(state))
    given = [f"{piece} at c{10 + 33 * at}" for at, piece in enumerate(black_ice.Piece)]
    text = black_ice.render_text(black_ice.new_game(rules, given=given))
    assert_fits_a_terminal(text)
    assert "left out" in text
