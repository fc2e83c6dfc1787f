"""Choosing the command, and turning a user's mistakes into messages."""

import io
import os
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence

from .. import __version__
from ..core import TabletopError
from . import _play, _run, _show, _simulate
from ._arguments import options_help
from ._io import INTERRUPTED, complain

_BROKEN_PIPE = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    parser = ArgumentParser(
        prog="tabletop-rules",
        description="Freeze Tag and Black Ice.",
        epilog=options_help(),
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in (_play, _run, _show, _simulate):
        command.add_to(commands)
    arguments = parser.parse_args(argv)
    try:
        status: int = arguments.command(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or exiting complains too.
        return _BROKEN_PIPE
    except (TabletopError, OSError) as error:
        complain(error)
        return 2
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return INTERRUPTED
    return status
