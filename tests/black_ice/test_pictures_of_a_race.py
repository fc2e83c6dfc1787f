import re
from xml.etree import ElementTree

import pytest
from games import STRATEGIES
from hypothesis import given
from hypothesis import strategies as st
from race_states import HOME
from svg import marked, words

from tabletop_rules import black_ice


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


@given(STRATEGIES[black_ice].states(), st.sampled_from(black_ice.Team), st.booleans())
def test_every_block_and_piece_is_there(state, view, upright):
    svg = black_ice.render_svg(state, view, upright=upright)
    blocks, racing = marked(svg, "data-block"), [p.piece for p in state.pieces.values() if p.block]
    assert blocks.keys() == marked(svg, "id").keys()
    assert len(blocks) == 6 * (state.rules.track_length + 2)
    assert all(token in words(blocks[block]) for block, token in state.tokens.items())
    assert list(marked(svg, "data-piece")) == racing
    road = [line for line in black_ice.render_text(state, view).splitlines() if line[0].isdigit()]
    taken = [state.piece(piece).block for piece in racing]
    alone = [block for block in taken if taken.count(block) == 1]  # A shared one has its own mark.
    assert sum(line.count(">") + line.count("<") for line in road) == len(alone)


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


@pytest.mark.parametrize(
    ("view", "start", "beside", "ahead"),
    [("red", "a0", "b0", "a1"), ("yellow", "f43", "e43", "f42")],
)
def test_upright_a_team_drives_up_from_the_bottom_left(view, start, beside, ahead):
    svg = black_ice.render_svg(black_ice.new_game(), view, upright=True)
    groups = marked(svg, "data-block") | marked(svg, "data-piece")
    at = {name: [*map(int, re.findall(r"\d+", g.get("transform")))] for name, g in groups.items()}
    x, y = at[start]
    assert (at[beside], at[ahead]) == ([x + 54, y], [x, y - 34])
    assert x < at[f"{view} small"][0] < x + 54
    assert y < at[f"{view} small"][1] < y + 34
    assert " 0,-13 " in groups[f"{view} small"][0].get("points")  # Its nose.
    assert ElementTree.fromstring(svg).get("width") == "360"


@pytest.mark.parametrize("upright", [False, True])
def test_without_its_heading_a_picture_keeps_its_other_captions(upright):
    def drawn(heading):
        svg = black_ice.render_svg(black_ice.new_game(), heading=heading, upright=upright)
        return " ".join(each.text for each in ElementTree.fromstring(svg).findall(".//{*}text"))

    heading = (
        "Black Ice, race 1, before the first turn, from red's side Red: place a token (37 left)."
    )
    assert drawn(True) == f"{heading} {drawn(False)}"
    assert "Red: 37 to place" in drawn(False)


def test_a_picture_without_captions_is_the_road_alone():
    state = black_ice.new_game(black_ice.Rules(track_length=1, stock={}), given="toll at a1")
    text = black_ice.render_text(state, captions=False)
    assert text.splitlines()[:2] == ["    0  1  2", "1 a |S>$  |"]
    assert len(text.splitlines()) == 1 + 6
    assert "Red" in black_ice.render_svg(state)
    assert "Red" not in black_ice.render_svg(state, captions=False)
