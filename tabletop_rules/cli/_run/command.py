"""``tabletop-rules run``."""

import os
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ... import scenarios
from ...core import TabletopError
from ...core._text.decoding import decode
from .._shared.games import Games
from .._shared.io import complain, read
from .verbose import narrate


def add_to(commands: Any) -> ArgumentParser:
    parser: ArgumentParser = commands.add_parser(
        "run",
        help="run scenario scripts",
        description="Run scenario scripts. Exits 0 if all pass, 1 if an expectation fails or an "
        "event is refused, and 2 if something cannot be read or set up.",
    )
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="a script, a folder of *.scenario files, or -"
    )
    parser.add_argument(
        "-v",
        "--verbose",
        action="store_true",
        help="print each script with what comes of its lines",
    )
    parser.set_defaults(command=run)
    return parser


def run(arguments: Namespace, games: Games) -> int:
    tally: Counter[str] = Counter()
    for argument in arguments.paths:
        paths = _scripts_in(argument)
        if not paths:
            complain(TabletopError("This folder has no *.scenario file."), argument)
            tally["error"] += 1
        for path in paths:
            tally.update(_run_file(games, path, verbose=arguments.verbose))
    errors = f", {tally['error']} could not be run" if tally["error"] else ""
    print(f"{tally['passed']} passed, {tally['failed']} failed{errors}")
    return 2 if tally["error"] else 1 if tally["failed"] else 0


def _scripts_in(argument: str) -> list[str]:
    if argument == "-" or not os.path.isdir(argument):
        return [argument]
    found = (path for path in Path(argument).rglob("*") if path.suffix.lower() == ".scenario")
    # macOS leaves "._name" files, and editors ".#name", beside the real ones.
    return sorted(str(path) for path in found if path.name[0] != "." and not path.is_dir())


def _run_file(games: Games, path: str, *, verbose: bool) -> Iterator[str]:
    """Print each scenario's report, and yield its status."""
    try:
        text = decode(read(path))
        if text.lstrip().startswith("{"):
            raise TabletopError("This is a save, not a script. Use 'show' or 'play --resume'.")
        found = scenarios.parse(text, "<stdin>" if path == "-" else path)
    except (OSError, TabletopError) as error:
        complain(error, path)
        yield "error"
        return
    known = tuple(games.by_name.values())
    results = narrate(text, found, known) if verbose else (scenarios.run(s, *known) for s in found)
    for result in results:
        if verbose or not result:
            print(result, end="\n\n")
        yield result.status
