"""One host can serve either game, and no sentence for a player shows a code."""

import io
import pickle
import re
import runpy
import sys
from random import Random

import pig
import pytest
from games import STRATEGIES, each_game
from hypothesis import given
from hypothesis import strategies as st
from manual import DOCS, files_to_save
from race_states import RACING

from tabletop_rules import HostGame, NotationError, Outcome, SetupError, catalog
from tabletop_rules import black_ice as bi
from tabletop_rules import freeze_tag as ft

WRECKS = "red small wrecked, red medium wrecked, red large wrecked"
BORDERS = ft.new_game(ft.Rules(limited_borders=True))


def test_the_built_in_games_and_variants_are_host_games_and_others_need_not_be():
    assert all(isinstance(game, HostGame) for game in [*catalog.GAMES.values(), bi.variant("v")])
    assert not isinstance(pig.GAME, HostGame)
    assert (pig.GAME.read_answer, pig.GAME.narrate, pig.GAME.status) == (None, None, None)


def test_a_variant_narrates_only_its_own_states():
    game = bi.variant("v")
    assert game.narrate(game.new_game(), "placed toll at a3") == "Red places toll at a3."
    with pytest.raises(SetupError, match="not of v"):
        game.narrate(bi.new_game(), "placed toll at a3")


@pytest.mark.parametrize(
    ("name", "typed", "replies"),
    [
        ("freeze tag", "nickel missed\nxyz\n", ["It is the other side's turn.", "Cannot read 'xyz'"]),
        ("black ice", "toll at a3\ntoll at a3\n", ["Red places toll at a3.", "already has a token"]),
    ],
)  # fmt: skip
def test_the_manuals_bot_plays_either_game(name, typed, replies, tmp_path, monkeypatch, capsys):
    (bot := tmp_path / "bot.py").write_text(files_to_save(DOCS / "hosting.md")["bot.py"])
    monkeypatch.setattr(sys, "argv", ["bot.py", name])
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed + "\n" * 100_000))
    monkeypatch.setattr("random.Random", lambda: Random(0))
    runpy.run_path(str(bot))
    out = capsys.readouterr().out
    assert all(reply in out for reply in replies)
    assert out.splitlines()[-1].startswith("Winner: ")


@pytest.mark.parametrize(
    ("game", "state", "sentence"),
    [
        (bi, bi.new_game(given=WRECKS), "yellow, with more pieces left"),
        (ft, ft.new_game(given="all pennies frozen"), "nickel, by freezing every penny"),
        (ft, ft.apply(BORDERS, "penny knocked nickel off"), "pennies, by knocking the nickel off"),
        (ft, ft.new_game(ft.Rules(turn_limit=1), given="nickel turns 1"), "pennies, by lasting until the turn limit"),
    ],
)  # fmt: skip
def test_an_outcome_is_in_words_even_after_loading(game, state, sentence):
    for each in (state, game.from_json(game.to_json(state)), pickle.loads(pickle.dumps(state))):
        outcome = game.outcome(each)
        assert str(outcome) == f"Winner: {sentence}."
        assert str(outcome) in game.why_not(each, "passed").message
        assert {outcome} == {Outcome(outcome.winner, outcome.reason)}


@each_game
@given(data=st.data())
def test_any_game_can_be_told_without_a_code(game, data):
    game, record = game.GAME, data.draw(STRATEGIES[game].records())
    words = *game.outcome_reasons, *game.refusal_codes, *game.effect_kinds
    code = re.compile("|".join(word if "-" in word else rf"\({word}\)" for word in words))
    state = record.start
    for after, event, _ in record.replay():
        assert game.read_answer(state, str(event), Random(0)) == event
        assert not code.search(f"{game.narrate(state, event)} {game.status(after)}")
        state = after
    assert not code.search(game.render_text(state))


def test_a_token_that_does_not_exist_is_not_one_that_ran_out():
    state = bi.new_game(bi.Rules(stock={"toll": 1}))
    messages = [bi.why_not(state, bi.Place(token, "a3")).message for token in ("oil", "ice")]
    assert messages == [
        "There is no token 'oil'. Red has toll.",
        "Red has no 'ice' left. It still has toll.",
    ]


def error_of(read, *arguments):
    with pytest.raises(NotationError) as error:
        read(*arguments)
    return error.value


@pytest.mark.parametrize(
    ("error", "expected"),
    [
        (error_of(bi.step, RACING, "flipped"), ("no", "yes")),
        (error_of(bi.step, RACING, "1. Flipped maybe!"), ("no", "yes")),
        (error_of(bi.step, RACING, "placed toll near a3"), ("at", "on")),
        (error_of(bi.step, RACING, "rolled"), ("large", "medium", "red", "small", "yellow")),
        (error_of(bi.step, RACING, "rolled 3 and"), ()),
        (
            error_of(bi.holds, RACING, "red"),
            ("has", "large", "medium", "small", "turns", "win", "wins"),
        ),
        (error_of(bi.holds, RACING, "toll at z9"), ()),
        (error_of(ft.step, BORDERS, "penny went"), ("off", "off the table", "over the border")),
        (error_of(ft.holds, BORDERS, "penny 1 is"), ("free", "frozen", "unfrozen")),
        (NotationError("A host's own."), ()),
    ],
)
def test_an_error_lists_the_words_that_would_have_fitted(error, expected):
    assert error.expected == pickle.loads(pickle.dumps(error)).expected == expected


def test_those_words_are_spelled_as_they_are_typed():
    assert "isn't" in error_of(ft.holds, BORDERS, "penny 1").expected
    assert "most-pieces" in error_of(bi.holds, RACING, "red wins because").expected
    assert {"passed", "missed", "hit"} <= {*error_of(ft.step, BORDERS, "nickel").expected}
