import json
import sys
from pathlib import Path

import pytest

from tabletop_rules import black_ice as bi

HOME = [f"{piece} home" for piece in bi.Piece]
DUEL = "\n".join(["game: black ice", *(f"given {fact}" for fact in HOME)])


def test_a_scenario_and_a_save_give_the_same_odds(cli):
    Path("duel.json").write_text(bi.to_json(bi.new_game(given=HOME)))
    result = cli("odds", "-", stdin=DUEL)
    assert (result.status, result.out, result.err) == (0, cli("odds", "duel.json").out, "")
    assert "red           53.6443%  184/343" in result.out
    assert "turn limit is left out" in result.out
    assert "limit" not in cli("odds", "duel.json", "--rule", "turn_limit=none").out


def test_json(cli):
    exact, quick = (
        json.loads(cli("odds", "-", "--json", *f, stdin=DUEL).out) for f in ([], ["--float"])
    )
    assert exact["wins"]["red"] == {"value": 184 / 343, "exact": "184/343"}
    assert quick["wins"]["red"] == {"value": pytest.approx(184 / 343), "exact": None}
    assert (exact["positions"], exact["limit_left_out"]) == (20, True)


def test_a_fact(cli):
    flags = "odds", "-", "--fact", "red medium stacked", "--within", "2"
    assert cli(*flags, stdin=DUEL).out.endswith("stacked, by event 2: 25.0000%  1/4\n")
    assert json.loads(cli(*flags, "--json", stdin=DUEL).out)["chance"]["exact"] == "1/4"
    assert "left out" in cli("odds", "-", "--fact", "winner red", stdin=DUEL).out


def test_freeze_tag_under_a_stated_skill(cli):
    script = "game: freeze tag\nrules: pennies=1, turn_limit=1\ngiven turn nickel"
    for typed in ("0.7", "7/10"):
        assert (
            "7/10" in cli("odds", "-", "--hit", f"nickel={typed}", "--stray", "0", stdin=script).out
        )


def test_advice_is_given_as_flags(cli):
    result = cli("odds", "-", "--rule", "turn_limit=4", "--max-states", "300", stdin=DUEL)
    assert (result.status, result.out) == (2, "")
    assert all(flag in result.err for flag in ("--until tied", "simulate --from", "--max-states"))
    assert "goes with --fact" in cli("odds", "-", "--within", "2", stdin=DUEL).err


def test_a_terminal_sees_progress_which_is_then_wiped(cli, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    err = cli("odds", "-", stdin=DUEL).err
    assert "positions found" in err
    assert err.endswith(f"\r{' ' * 50}\r")


def test_a_games_own_words_are_not_taken_for_advice(cli):
    Path("picky.py").write_text(
        "import attrs\n"
        "from tabletop_rules import analysis, freeze_tag\n"
        "def refuse(state):\n"
        "    raise analysis.TooManyStatesError('My max_states is 3.')\n"
        "GAME = attrs.evolve(freeze_tag.GAME, name='picky', position_key=refuse)\n"
    )
    result = cli("odds", "-", "--load", "picky.py", stdin="game: picky\npenny missed")
    assert (result.status, result.err) == (2, "tabletop-rules: My max_states is 3.\n")
