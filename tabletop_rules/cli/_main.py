"""Choosing the command, and turning a user's mistakes into messages."""

import io
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from contextlib import ExitStack, redirect_stderr, suppress
from typing import NoReturn

from .. import __version__
from ..core._messages import TabletopError, visible
from . import _odds, _play, _rules, _run, _show, _simulate
from ._arguments import add_shared, options_help
from ._loading import Games
from ._process import complain, exit_status, flush_or_drop, stopping

_ERROR, _BROKEN_PIPE = 2, 141
_ABOUT = """Freeze Tag and Black Ice. A command exits 2 at an error. If a signal stops it,
it saves or reports first, and exits 128 plus the signal's number."""
_COMMANDS = {
    "play": (_play, "play a game in the terminal"),
    "rules": (_rules, "print a game's rules and options"),
    "run": (_run, "run scenario scripts"),
    "show": (_show, "draw a save, or a scenario's last position"),
    "simulate": (_simulate, "play many games and report"),
    "odds": (_odds, "work out the exact odds from a save, or a scenario's last position"),
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(visible(message))


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    with ExitStack() as stack:
        stack.enter_context(redirect_stderr(sys.stderr or io.StringIO()))
        stack.callback(flush_or_drop, sys.stderr)
        if sys.stdout is None:
            print("tabletop-rules: Standard output is closed.", file=sys.stderr)
            return _ERROR
        stack.callback(flush_or_drop, sys.stdout)
        stack.enter_context(stopping(exiting=argv is None))
        return _status_of(argv)


def _status_of(argv: Sequence[str] | None) -> int:
    try:
        try:
            arguments = _parser().parse_args(argv)
            return int(arguments.command(arguments, Games(arguments.load)))
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        return _BROKEN_PIPE
    except (TabletopError, OSError) as error:
        flush_or_drop(sys.stdout)
        with suppress(OSError):
            complain(error)
        return _ERROR
    except KeyboardInterrupt as stop:
        with suppress(OSError):
            print(file=sys.stderr)
        return exit_status(stop)


def _parser() -> ArgumentParser:
    parser = _Parser(
        prog="tabletop-rules",
        description=_ABOUT,
        epilog=options_help(),
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, (module, summary) in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        command.set_defaults(command=module.main)
        module.add_flags(command)
        add_shared(command, "--load")
    return parser
