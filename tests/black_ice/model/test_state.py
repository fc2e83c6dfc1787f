import pickle

import pytest
from race_states import EACH_PHASE, RACING

from tabletop_rules import NotationError
from tabletop_rules import black_ice as bi


def test_queries():
    state = bi.new_game(given=["ice at e7", "yellow large at e7", "red small wrecked"])
    assert state.piece("yellow large") == bi.PieceState(
        "yellow large", "e7", "ice", -1, False, False, {}
    )
    assert state.pieces[bi.Piece.RED_SMALL] == bi.PieceState(
        "red small", None, "wrecked", 1, False, False, {}
    )
    assert (state.piece_at("e7"), state.piece_at("a0")) == ("yellow large", None)
    assert (state.piece_at("e7").team, state.piece_at("e7").size) == ("yellow", "large")
    assert (state.token_at("e7"), state.token_at("e8")) == ("ice", None)
    assert [(block.lane, block.row) for block in state.tokens] == [("e", 7)]
    assert "red small wrecked, red medium b0" in repr(state)


@pytest.mark.parametrize(
    ("traffic", "team", "spot"),
    [("oncoming", "red", (5, 7)), ("oncoming", "yellow", (2, 36)), ("parallel", "yellow", (2, 7))],
)
def test_bi2_a_block_as_a_team_sees_it(traffic, team, spot):
    state = bi.new_game(bi.Rules(traffic=traffic))
    assert state.seen_by(team, "e7") == spot
    assert state.block_at(team, *spot) == "e7"


@pytest.mark.parametrize(
    ("query", "arguments"),
    [
        ("piece", ["blue small"]),
        ("piece_at", ["a44"]),
        ("token_at", [None]),
        ("stock_left", [[]]),
        ("seen_by", ["blue", "a1"]),
        ("block_at", ["red", 0, 1]),
        ("block_at", ["red", 1, 44]),
    ],
)
def test_a_query_about_nothing_says_so(query, arguments):
    with pytest.raises(NotationError):
        getattr(RACING, query)(*arguments)


def test_a_state_is_a_frozen_value():
    caught = ["toll at a3", "red small at a3"]
    state = bi.new_game(given=caught)
    copy = pickle.loads(pickle.dumps(state))
    assert (copy, hash(copy)) == (state, hash(state))
    assert bi.new_game(given=[*caught, "red small clear"]) != state
    with pytest.raises(AttributeError):
        state.rules = bi.Rules()


@pytest.mark.parametrize("kind", EACH_PHASE)
def test_a_save_names_its_phase(kind):
    assert bi.to_dict(EACH_PHASE[kind])["phase"]["kind"] == kind
