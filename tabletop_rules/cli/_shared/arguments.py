"""The flags that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError, RawDescriptionHelpFormatter
from collections.abc import Callable, Iterable
from textwrap import fill
from typing import Any

from ...catalog import GAMES
from ...core._options.declaring import usage
from ...core._sentences import quote
from ...scenarios._syntax import read_options

GAME_HELP = f"{', '.join(GAMES)}, or one from --load"


def options_help() -> str:
    lines = []
    for game in GAMES.values():
        lines += ["", f"options of {game.name}, for --rule NAME=VALUE (default first):"]
        lines += [f"  {name:<21} {values}" for name, values in map(usage, game.options)]
    return "\n".join(lines[1:])


def add_game_command(commands: Any, name: str, summary: str) -> ArgumentParser:
    parser: ArgumentParser = commands.add_parser(
        name,
        help=summary,
        description=fill(f"{summary[0].upper()}{summary[1:]}.", 78),
        epilog=options_help(),
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("game", metavar="GAME", nargs="?", help=GAME_HELP)
    add_rule(parser, "set an option (below)")
    return parser


def add_rule(parser: ArgumentParser, meaning: str) -> None:
    parser.add_argument("--rule", action="append", default=[], metavar="NAME=VALUE", help=meaning)


def add_until(parser: ArgumentParser) -> None:
    meaning = "stop each game at this effect, such as 'tied'"
    parser.add_argument("--until", metavar="EFFECT", help=meaning)


def add_view(parser: ArgumentParser) -> None:
    parser.add_argument("--view", metavar="TEAM", help="see Black Ice from red's or yellow's side")


def add_scenario(parser: ArgumentParser) -> None:
    meaning = "of a script's scenarios, take the one with this in its name (default: the last)"
    parser.add_argument("--scenario", metavar="TEXT", help=meaning)


def options_from(flags: Iterable[str]) -> dict[str, str]:
    return {name: value for flag in flags for name, value in read_options(flag)}


def whole(least: int, most: int = 10**12) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not (text.isascii() and text.isdigit() and least <= int(text[:20]) <= most):
            raise ArgumentTypeError(
                f"expected a number from {least} to {most:,}, not {quote(text)}"
            )
        return int(text)

    return convert
