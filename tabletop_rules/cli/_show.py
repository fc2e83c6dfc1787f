"""``tabletop-rules show``."""

from argparse import ArgumentParser, Namespace
from typing import Any

from ._shared.arguments import add_scenario, add_view
from ._shared.games import Games, specifics_of
from ._shared.loading import load


def add_to(commands: Any) -> ArgumentParser:
    summary = "draw a save, or a scenario's last position"
    parser: ArgumentParser = commands.add_parser(
        "show", help=summary, description=f"{summary.capitalize()}."
    )
    parser.add_argument("file", metavar="FILE", help="a save, a script, or - for standard input")
    parser.add_argument("--svg", action="store_true", help="print SVG, not text")
    add_scenario(parser)
    add_view(parser)
    parser.set_defaults(command=show)
    return parser


def show(arguments: Namespace, games: Games) -> int:
    record, _ = load(games, arguments.file, name=arguments.scenario)
    specifics = specifics_of(record.game, record.state)
    draw = specifics.svg if arguments.svg else specifics.text
    print(draw(record.state, specifics.view(arguments.view)))
    return 0
