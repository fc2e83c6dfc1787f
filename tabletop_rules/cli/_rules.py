"""``tabletop-rules rules``, and ``rules`` typed during a game."""

import json
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from textwrap import fill

import attrs

from .._tools import changed_options
from ..core import Game, Option, SetupError
from ..core._messages import printable, quote, suggestion
from ..core._options import usage
from ..core._text import normalise
from ._arguments import GAME_HELP
from ._loading import Games


def add_flags(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=GAME_HELP)
    meaning = "only the rule of this number, or those about this word; put flags after it"
    parser.add_argument("words", metavar="WORD", nargs="*", default=[], help=meaning)
    parser.add_argument("--json", action="store_true", help="print the game's description as JSON")


def main(arguments: Namespace, games: Games) -> int:
    game = games.find(arguments.game)
    if arguments.words:
        game = _narrowed(game, " ".join(arguments.words))
    if arguments.json:
        print(json.dumps(game.describe()))
    elif text := "\n\n".join(_laid_out(game)):
        print(text)
    else:
        raise SetupError(f"The game {game.name} has no rulebook.")
    return 0


def in_play(game: Game, rules: object, query: str) -> str:
    """The rules about `query` in full, or with no query all in short; and any changed options."""
    shown = _narrowed(game, query) if query else game
    if not game.rulebook:
        raise SetupError(f"The game {game.name} has no rulebook.")
    names = {option.name for option in shown.options}
    changed = [
        f"{name}={value}"
        for entries in changed_options(game, rules)
        for name, value in entries.items()
        if name.partition(".")[0] in names
    ]
    in_force = [_filled(f"In this game: {', '.join(changed)}.", "")] if changed else []
    if query:
        return "\n\n".join([*_laid_out(shown), *in_force])
    short = (_filled(_paragraphs_of(game, number)[0], "", "  ") for number in game.rulebook)
    more = f"For a rule in full, add its number or a word: rules {next(iter(game.rulebook))}"
    return "\n".join([*short, "", *in_force, *filter(None, [_filled(game.goal, "")]), more])


def _narrowed(game: Game, query: str) -> Game:
    """The game with only the rules that are asked for, and their options."""
    found = {number: game.rulebook[number] for number in _look_up(game, query)}
    if not found:
        known = {word for number in game.rulebook for word in _words(_names(game, number))}
        hint = suggestion(query.casefold(), filter(str.isalpha, known))
        hint = hint or " Leave it out to see them all."
        raise SetupError(f"No rule of {game.name} is about {quote(query)}.{hint}")
    options = tuple(option for option in game.options if option.rule in found)
    return attrs.evolve(game, rulebook=found, options=options)


def _look_up(game: Game, query: str) -> list[str]:
    """Match `query` to rule numbers (``BI9``, ``9``), else titles and tokens, else full text."""
    book, words = game.rulebook, _words(query)
    number = "".join(words)
    if found := [n for n in book if number in ("".join(_words(n)), re.sub(r"\D+(?=\d)", "", n))]:
        return found
    if not any(map(str.isalpha, words)):
        return []
    # `road kill` finds "RoadKill" and `setup` finds "Set-up", but `ice` does not find "dice".
    phrase = re.compile(r"\b" + r"[\W_]*".join(map("-?".join, words)), re.IGNORECASE)
    return [n for n in book if phrase.search(_names(game, n))] or [
        n for n in book if phrase.search(" ".join(_paragraphs_of(game, n)))
    ]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", normalise(text).casefold())


def _names(game: Game, number: str) -> str:
    tokens = (token for token, rule in game.tokens.items() if rule == number)
    return ", ".join([game.rulebook[number].title, *tokens])


def _paragraphs_of(game: Game, number: str) -> list[str]:
    rule = game.rulebook[number]
    heading = rule.title if rule.title.casefold() == number else f"{number} {rule.title}"
    options = (_option(option) for option in game.options if option.rule == number)
    return [*f"{heading}. {rule.text}".split("\n\n"), *options]


def _option(option: Option) -> str:
    label, values = usage(option)
    return f"Option {label} ({values}). {option.help}"


def _laid_out(game: Game) -> Iterator[str]:
    """Each rule, with its rulings and options indented below; then the options with no rule."""
    for number in game.rulebook:
        first, *rest = _paragraphs_of(game, number)
        yield _filled(first, "")
        yield from (_filled(paragraph, "  ") for paragraph in rest)
    for option in game.options:
        if option.rule not in game.rulebook:
            yield _filled(_option(option), "")


def _filled(text: str, indent: str, hanging: str = "") -> str:
    rest = indent + hanging
    return fill(
        printable(text), 79, initial_indent=indent, subsequent_indent=rest, break_on_hyphens=False
    )
