import re
from unicodedata import east_asian_width
from xml.etree import ElementTree

import pig
import pytest
from games import STRATEGIES, each_game
from hypothesis import given
from hypothesis import strategies as st
from svg import marked, words

from tabletop_rules import Record, WrongTypeError, black_ice, freeze_tag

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
    if game is black_ice and game.outcome(state):
        status = game.status(state)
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


@each_game
def test_two_pictures_on_a_page_can_have_distinct_ids(game):
    state = game.new_game()
    ids = list(marked(game.render_svg(state), "id"))
    assert ("a3" if game is black_ice else "penny-1") in ids
    for prefix in ("left-", '"><b x="'):
        svg = game.GAME.render_svg(state, id_prefix=prefix)
        assert list(marked(svg, "id")) == [prefix + each for each in ids]
    with pytest.raises(WrongTypeError, match="id_prefix"):
        game.render_svg(state, id_prefix=None)


@each_game
@given(data=st.data())
def test_without_captions_there_is_no_word_and_nothing_else_is_lost(game, data):
    state = data.draw(STRATEGIES[game].states())
    bare, full = game.render_svg(state, captions=False), game.render_svg(state)
    text = game.render_text(state, captions=False)
    assert not re.search(r"[^\W\d]{3}", f"{words(ElementTree.fromstring(bare))} {text}")
    for part in ("data-block", "data-piece", "data-tree", "data-coin"):
        assert marked(bare, part).keys() == marked(full, part).keys()
    assert (text if game is black_ice else text.split("\n")[0]) in game.render_text(state)


def test_coins_without_captions_keep_their_numbers():
    state = freeze_tag.new_game(given="penny 2 frozen")
    text = freeze_tag.render_text(state, captions=False)
    assert " ".join(text.split()) == "( N ) ( H ) ( T ) ( H ) 1 2 3"
    coins = marked(freeze_tag.render_svg(state, captions=False), "data-coin")
    assert [words(coin).strip() for coin in coins.values()] == ["N", "H 1", "T 2", "H 3"]


@each_game
def test_a_notebook_shows_states_steps_and_records_as_their_picture(game):
    start = game.new_game()
    step = game.step(start, game.legal_events(start)[0])
    for shown in (step.state, step, Record(game.GAME, start).append(step.event)):
        assert shown._repr_svg_() == game.render_svg(step.state) != game.render_svg(start)


def test_a_game_with_no_picture_leaves_a_notebook_to_its_repr():
    assert pig.step(pig.new_game(), "rolled 3")._repr_svg_() is None
    assert Record(pig.GAME, pig.new_game())._repr_svg_() is None
