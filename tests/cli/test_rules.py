import json
import re
from pathlib import Path

import pytest

from tabletop_rules.catalog import GAMES
from tabletop_rules.core._options import usage

EXAMPLES = Path(__file__).parents[2] / "examples"
BARE = "import attrs, pig\nGAME = attrs.evolve(pig.GAME, rulebook={}, options=%s)"


def numbers(text):
    return " ".join(re.findall(r"(?m)^([A-Z]+\d+) [A-Z]", text))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_rule_and_option_is_printed_within_the_terminal(cli, game):
    result = cli("rules", game.name)
    assert result.status == 0
    assert max(map(len, result.out.splitlines())) < 80
    printed = " ".join(result.out.split())
    for number, rule in game.rulebook.items():
        assert f"{number} {rule.title}. {' '.join(rule.text.split())}" in printed
    for label, values in map(usage, game.options):
        assert printed.count(f"Option {label} ({values}).") == 1
    assert json.loads(cli("rules", game.name, "--json").out) == game.describe()


@pytest.mark.parametrize(
    ("game", "query", "found"),
    [
        ("black-ice", "BI1", "BI1"),
        ("black-ice", "bi 9", "BI9"),
        ("black-ice", "\uff19", "BI9"),
        ("Black Ice", "Duck", "BI10"),
        ("black-ice", "ice", "BI11"),
        ("black-ice", "road kill", "BI13"),
        ("black-ice", "finger 3", "BI12"),
        ("black-ice", "turn", "BI4 BI18"),
        ("black-ice", "senior_gap", "BI9"),
        ("black-ice", "small_piece", "BI4 BI17"),
        ("black-ice", "shyest", "BI1"),
        ("freeze-tag", "setup", "FT1"),
        ("freeze-tag", "wins", "FT7"),
        ("freeze-tag", "border", "FT9 FT10 FT11 FT12 FT13"),
    ],
)
def test_a_rule_is_found_by_number_or_word(cli, game, query, found):
    assert numbers(cli("rules", game, *query.split()).out) == found
    assert " ".join(json.loads(cli("rules", game, query, "--json").out)["rulebook"]) == found


def test_a_rule_comes_with_its_options_alone(cli):
    about = json.loads(cli("rules", "black-ice", "BI17", "--json").out)
    assert [option["name"] for option in about["options"]] == ["tree_chip", "small_piece"]


@pytest.mark.parametrize(
    ("query", "hint"),
    [
        ("dukcs", "Did you mean 'ducks'?"),
        ("BI20", "see them all."),
        ("42", "see them all."),
        ("(", "see them all."),
        ("", "see them all."),
    ],
)
def test_nothing_found_is_an_error(cli, query, hint):
    result = cli("rules", "black-ice", query)
    assert (result.status, result.out) == (2, "")
    assert f"No rule of black-ice is about {query!r}." in result.err
    assert hint in result.err


def test_loaded_games_print_their_own_rules(cli):
    mine = cli("rules", "mines", "mine", "--load", str(EXAMPLES / "house_rules.py"))
    assert mine.out == "Mine. A piece that stops here is wrecked, and the mine is gone.\n"
    pig = cli("rules", "pig", "P3", "--load", str(EXAMPLES / "pig.py"))
    assert pig.out.split("\n\n") == [
        "P3 Winning. The first to bank the goal wins.",
        "  Option goal (100). What wins.\n",
    ]


def test_a_game_with_no_rulebook_prints_its_options_or_says_so(cli):
    Path("bare.py").write_text(BARE % "(attrs.evolve(pig.GOAL, help='\\x1b[2J'),)")
    assert cli("rules", "pig", "--load", "bare.py").out == "Option goal (100). \\x1b[2J\n"
    Path("bare.py").write_text(BARE % "()")
    result = cli("rules", "pig", "--load", "bare.py")
    assert (result.status, result.err) == (2, "tabletop-rules: The game pig has no rulebook.\n")
