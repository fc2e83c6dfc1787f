"""``tabletop-rules show``."""

from argparse import ArgumentParser, Namespace

from ._arguments import add_scenario, add_view
from ._loading import Games, load
from ._specifics import svg_picture, text_picture, view_of


def add_flags(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a save, a script, or - for standard input")
    parser.add_argument("--svg", action="store_true", help="print SVG, not text")
    add_scenario(parser)
    add_view(parser)


def main(arguments: Namespace, games: Games) -> int:
    record, _ = load(games, arguments.file, name=arguments.scenario)
    draw = svg_picture if arguments.svg else text_picture
    print(draw(record.game, record.state, view_of(record.state, arguments.view)))
    return 0
