"""``tabletop-rules run``."""

import os
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from io import StringIO
from itertools import zip_longest
from pathlib import Path

from .. import scenarios
from ..core import Game, TabletopError
from ..core._json import decode
from ..core._messages import printable
from ..core._text import first_word
from ..scenarios import Result, Scenario
from ..scenarios._branches import Moment, counted, ways
from ..scenarios._run import Progress, run_watched
from ..scenarios._script import is_remark
from ._loading import Games
from ._process import complain, narration, read


def add_flags(parser: ArgumentParser) -> None:
    parser.description = (
        "Run scenario scripts. Exits 0 if all pass, 1 if an expectation fails or an event is "
        "refused, and 2 if something cannot be read or set up."
    )
    flag = parser.add_argument
    flag("paths", nargs="+", metavar="PATH", help="a script, a folder of *.scenario files, or -")
    meaning = "print each script with what comes of its lines"
    flag("-v", "--verbose", action="store_true", help=meaning)


def main(arguments: Namespace, games: Games) -> int:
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


# --verbose: a script as it was written, with what came of each line


def narrate(script: str, found: Sequence[Scenario], games: Sequence[Game]) -> Iterator[Result]:
    """Run each scenario, and print its part of the script as far as it gets."""
    page = _Page(script)
    for scenario, following in zip_longest(found, found[1:]):
        end = page.end_before(following)
        result = run_watched(scenario, games, page.tell)
        page.print_through(end if result else max(result.line, scenario.line))
        yield result
        page.skip_through(end)


class _Page:
    """The script's lines, and how many of them have been dealt with."""

    def __init__(self, script: str) -> None:
        self._lines = [line.strip().lstrip("\ufeff") for line in StringIO(script, newline=None)]
        self._done = 0
        self.skip_through(0)

    def end_before(self, following: Scenario | None) -> int:
        """The number of the last line of the scenario before `following`, or of the last scenario.

        Comments directly below a scenario belong to it if a blank line follows them. Any other
        comments between two scenarios introduce the second.
        """
        start = end = following.line - 1 if following else len(self._lines)
        while end and is_remark(self._lines[end - 1]):
            end -= 1
        if following:
            return next((at for at in range(end, start) if not self._lines[at]), end)
        return max((at + 1 for at in range(end, start) if self._lines[at]), default=end)

    def print_through(self, number: int) -> None:
        for line in self._lines[self._done : number]:
            _print(line)
        self._done = max(self._done, number)

    def skip_through(self, number: int) -> None:
        """Also skip the blank lines after line `number`, since each report ends with its own."""
        self._done = max(self._done, number)
        while self._lines[self._done : self._done + 1] == [""]:
            self._done += 1

    def tell(self, progress: Progress) -> None:
        line, before, after, refusal = progress
        self.print_through(line.number - 1)
        typed, self._done = self._lines[line.number - 1], line.number
        if line.keyword:
            _print(typed if line.keyword == "given" else f"ok: {typed}")
            notes = [f"  {refusal}"] if refusal else []
        elif after.before is not before:
            _print(f"> {typed}")
            notes = ["  Taken back."]
        else:
            event = None if after.forks else after.record.last_event
            _print(f"> {typed}" if event is None else f"> {event}{typed.partition(line.text)[2]}")
            notes = _what_happened(after, line.text)
        for note in notes:
            _print(note)


def _what_happened(moment: Moment, text: str) -> list[str]:
    if not len(moment.record):
        return ["  Amended." if first_word(text)[0] == "amend" else "  A new game begins."]
    if not moment.forks:
        return narration(moment.record.effects)
    records = [branch.record for branch in moment.branches]
    shared = [e for e in moment.record.effects if all(e in each.effects for each in records)]
    count = f"  {counted(ways(moment.branches))} branches{'. In all of them:' if shared else '.'}"
    return [count, *narration(shared)]


def _print(line: str) -> None:
    print(printable(line.expandtabs()))
