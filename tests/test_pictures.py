from unicodedata import east_asian_width
from xml.etree import ElementTree

import pytest
from games import STRATEGIES, each_game
from hypothesis import given
from hypothesis import strategies as st

from tabletop_rules import black_ice, freeze_tag

HOME = ["red small home", "red medium home", "red large home"]
NAMES = ['<script>alert("x")</script> & \'', "\x1b[2J\x00\n\u202e\uffff", "名" * 200]


def assert_fits_a_terminal(text):
    lines = text.split("\n")
    assert len(lines) <= 24
    assert all(line.isprintable() for line in lines)
    assert max(sum(1 + (east_asian_width(char) in "WF") for char in line) for line in lines) <= 80


def marked(svg, attribute):
    return {
        each.get(attribute): each
        for each in ElementTree.fromstring(svg).iter()
        if each.get(attribute)
    }


def words(element):
    return " ".join(element.itertext())


def test_a_race_as_text_from_both_sides():
    given = [
        "toll at a2",
        "red small at a2",
        "finger 5 at e1",
        "yellow large wrecked",
        "yellow small at b1",
    ]
    state = black_ice.new_game(black_ice.Rules(track_length=3, stock={}), given=given)
    red = black_ice.render_text(state).splitlines()
    assert red[1:8] == [
        "    0  1  2  3  4",
        "1 a |  .  $S>.  |",
        "2 b |M>.<s.  .  |",
        "3 c |L>.  .  .  |",
        "4 d |  .  .  .  |",
        "5 e |  5  .  .  |<m",
        "6 f |  .  .  .  |",
    ]
    assert red[-3:] == [
        "Red: small a2 toll, medium b0, large c0",
        "Yellow: small b1, medium e4, large wrecked",
        "Red: roll three dice for small (toll, stays), medium, large.",
    ]
    assert black_ice.render_text(state, "yellow").splitlines()[1:8] == [
        "    4  3  2  1  0",
        "1 f |  .  .  .  |",
        "2 e |m>.  .  5  |",
        "3 d |  .  .  .  |",
        "4 c |  .  .  .  |<L",
        "5 b |  .  .  .s>|<M",
        "6 a |  .  $<S.  |",
    ]


def test_coins_show_heads_and_tails():
    state = freeze_tag.apply(freeze_tag.new_game(), "penny 2 hit nickel")
    assert "".join(freeze_tag.render_text(state).splitlines()[3].split()) == "(N)(H)(T)(H)"
    coins = marked(freeze_tag.render_svg(state), "data-coin")
    assert list(coins) == ["nickel", "penny 1", "penny 2", "penny 3"]
    assert ["tails" in words(coin) for coin in coins.values()] == [False, False, True, False]
    assert ["may be flicked" in words(coin) for coin in coins.values()] == [
        False,
        True,
        False,
        True,
    ]


@each_game
@given(data=st.data())
def test_every_phase_can_be_drawn(game, data):
    state = data.draw(STRATEGIES[game].states())
    status = str(game.prompt(state) or game.outcome(state))
    assert_fits_a_terminal(game.render_text(state))
    assert status in " ".join(game.render_text(state).split())
    assert status in words(ElementTree.fromstring(game.render_svg(state)))


@given(STRATEGIES[black_ice].states(), st.sampled_from(black_ice.Team))
def test_every_block_and_piece_is_there(state, view):
    svg = black_ice.render_svg(state, view)
    blocks, racing = marked(svg, "data-block"), [p.piece for p in state.pieces.values() if p.block]
    assert blocks.keys() == marked(svg, "id").keys()
    assert len(blocks) == 6 * (state.rules.track_length + 2)
    assert all(token in words(blocks[block]) for block, token in state.tokens.items())
    assert list(marked(svg, "data-piece")) == racing
    road = [line for line in black_ice.render_text(state, view).splitlines() if line[0].isdigit()]
    assert sum(line.count(">") + line.count("<") for line in road) == len(racing)


@pytest.mark.parametrize(
    ("more", "caption"),
    [
        ([], "tree: 1 of 3"),
        (["red medium stacked"], "tree: 2 of 3"),
        (["yellow small wrecked"], None),
    ],
)
def test_a_tree_is_drawn_only_where_one_is_built(more, caption):
    trees = marked(black_ice.render_svg(black_ice.new_game(given=HOME + more)), "data-tree")
    assert {team: words(tree) for team, tree in trees.items()} == (
        {"red": caption} if caption else {}
    )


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
