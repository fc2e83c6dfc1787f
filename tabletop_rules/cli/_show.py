"""``tabletop-rules show``."""

from argparse import ArgumentParser, Namespace
from typing import Any

from ._arguments import add_scenario, add_view
from ._games import Games
from ._positions import load
from ._specifics import svg_picture, text_picture, view_of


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
    draw = svg_picture if arguments.svg else text_picture
    print(draw(record.game, record.state, view_of(record.state, arguments.view)))
    return 0
