"""``tabletop-rules show``."""

from argparse import ArgumentParser, Namespace

from .. import black_ice
from ..core import SetupError
from ._arguments import add_shared
from ._loading import Games, load
from ._specifics import text_picture, view_of


def add_flags(parser: ArgumentParser) -> None:
    add_shared(parser, "file", "--scenario", "--view")
    parser.add_argument("--svg", action="store_true", help="print SVG, not text")


def main(arguments: Namespace, games: Games) -> int:
    record, _ = load(games, arguments.file, name=arguments.scenario)
    game, state, view = record.game, record.state, view_of(record.state, arguments.view)
    if not arguments.svg:
        print(text_picture(game, state, view))
    elif game.render_svg:
        print(black_ice.render_svg(state, view) if view else game.render_svg(state))
    else:
        raise SetupError(f"The game {game.name} has no render_svg.")
    return 0
