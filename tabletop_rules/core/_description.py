"""What a game says about itself: its options, and the text of its rules."""

import re
from functools import cached_property
from typing import Any

import attrs

from ._frozen_map import FrozenMap


@attrs.frozen(kw_only=True)
class Option:
    """One option, as a form needs it. `rule` is the rule that explains it, and `help` is a sentence.

    A ``switch`` is true or false, and a ``choice`` one of `choices`. A ``number`` is whole, from
    `minimum` to `maximum`, and a ``limit`` is such a number or ``None``. The kinds ``counts`` and
    ``tables`` map a token to one such number, or to six.

    >>> from tabletop_rules import freeze_tag
    >>> option = freeze_tag.GAME.options[2]
    >>> option.name, option.kind, option.default, option.minimum, option.maximum
    ('pennies', 'number', 3, 1, 5)
    """

    name: str
    kind: str
    default: Any = attrs.field(hash=False)
    choices: tuple[str, ...] = ()
    minimum: int | None = None
    maximum: int | None = None
    rule: str = ""
    help: str = ""


def _unwrapped(text: str) -> str:
    paragraphs = re.split(r"\n\s*\n", text.strip())
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)


@attrs.frozen
class RuleText:
    """One entry of a rulebook, as plain text. Give it `text` wrapped and indented as you like.

    Each paragraph becomes one line, with a blank line between. The first states the rule.

    >>> from tabletop_rules import black_ice
    >>> black_ice.GAME.rulebook["BI7"]
    RuleText(title='Toll', text="The piece misses its team's next turn.")
    """

    title: str
    text: str = attrs.field(converter=_unwrapped)


class Rulebook(FrozenMap[RuleText]):
    """The rules in a game's ``rules.md``, by number. The file is read when a rule is first wanted.

    A rule begins ``**BI7 Toll.**``, and runs to the next rule, heading or code example.
    """

    def __init__(self, package: str) -> None:
        self._package = package

    @cached_property
    def _entries(self) -> dict[str, RuleText]:  # type: ignore[override]
        from importlib.resources import files  # Imported here because the import is slow.

        page = files(self._package).joinpath("rules.md").read_text(encoding="utf-8")
        rules = re.findall(r"(?ms)^\*\*([A-Z]+\d+) (.+?)\.\*\* (.+?)(?=^\*\*|^#|^```|\Z)", page)
        return {number: RuleText(title, _unmarked(text)) for number, title, text in rules}


def _unmarked(markdown: str) -> str:
    """Strip Markdown: a link keeps its words, code is quoted, and a bullet becomes a paragraph."""
    text = re.sub(r"\[(.+?)\]\(.+?\)", r"\1", markdown)
    return text.replace("`", "'").replace("*", "").replace("\n- ", "\n\n")
