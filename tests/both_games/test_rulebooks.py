"""The rule texts in the package are those of the manual, less its Markdown."""

import re
from pathlib import Path

from games import each_game

DOCS = Path(__file__).parents[2] / "docs"
RULE = re.compile(r"(?ms)^\*\*([A-Z]{2}\d+) (.+?)\.\*\* (.+?)(?=^\*\*|^#|^```|\Z)")


def rules_in_the_manual(name):
    """A rule runs to the next rule, heading or example. Each bullet is a paragraph."""
    for number, title, marked in RULE.findall((DOCS / f"{name}.md").read_text(encoding="utf-8")):
        text = re.sub(r"\[(.+?)\]\(.+?\)", r"\1", marked).replace("`", "'").replace("*", "")
        paragraphs = re.split(r"\n+- |\n\n", text.strip())
        yield number, title, [" ".join(paragraph.split()) for paragraph in paragraphs]


@each_game
def test_the_packaged_rulebook_is_the_manuals(game):
    packaged = [(n, rule.title, rule.text.split("\n\n")) for n, rule in game.GAME.rulebook.items()]
    assert packaged == list(rules_in_the_manual(game.GAME.name))
