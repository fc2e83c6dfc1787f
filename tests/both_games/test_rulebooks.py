"""A game's rulebook is its `rules.md`, as plain text."""

import pickle
import re
import subprocess
import sys

import pytest
from games import each_game

from tabletop_rules import RuleText, black_ice, freeze_tag


@pytest.mark.parametrize(
    ("game", "prefix", "last"), [(black_ice, "BI", 19), (freeze_tag, "FT", 14)]
)
def test_every_rule_is_found(game, prefix, last):
    assert list(game.GAME.rulebook) == [f"{prefix}{number}" for number in range(1, last + 1)]


@each_game
def test_no_markdown_or_example_is_left(game):
    for rule in game.GAME.rulebook.values():
        assert not re.search(r"(?m)[`*#\[]|^- |>>>|\S\n\S", f"{rule.title} {rule.text}")


def test_a_bullet_is_a_paragraph_and_a_link_keeps_its_words():
    rulebook = black_ice.GAME.rulebook
    assert rulebook["BI5"] == RuleText(
        "Stopping",
        """Driving over a token does nothing. A piece has to stop on it.

        Ruling: a stop is a stop, backward too, and the token acts once for it. A crash is checked
        first, because a wreck is no longer there to be acted on.""",
    )
    assert rulebook["BI8"].text.count("\n\nWith 'troll_holds=") == 2
    assert rulebook["BI19"].text.endswith(
        "For a token that does anything else, write a house rule."
    )


@each_game
def test_a_rulebook_is_a_value(game):
    rulebook = game.GAME.rulebook
    copy = pickle.loads(pickle.dumps(rulebook))
    assert (copy, hash(copy)) == (rulebook, hash(rulebook))


def test_importing_and_playing_read_no_rulebook():
    code = """if True:
        import sys
        opened = []
        sys.addaudithook(lambda event, arguments: event == "open" and opened.append(arguments[0]))
        from tabletop_rules import black_ice, freeze_tag
        black_ice.step(black_ice.new_game(), "placed toll at a3")
        freeze_tag.GAME.rulebook["FT1"], freeze_tag.GAME.rulebook["FT2"]
        print(*(str(path)[-19:-9] for path in opened if str(path).endswith("rules.md")))
    """
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == [
        "freeze_tag"
    ]
