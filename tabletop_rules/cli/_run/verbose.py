"""``run --verbose``: a script as it was written, with what came of each line."""

from collections.abc import Iterator, Sequence
from io import StringIO
from itertools import zip_longest

from ...core import Game
from ...core._sentences import printable
from ...scenarios import Result, Scenario
from ...scenarios._branches import Moment, counted, ways
from ...scenarios._run import Progress, run_watched
from ...scenarios._syntax import is_remark
from .._shared.io import narration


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
            notes = _what_happened(after)
        for note in notes:
            _print(note)


def _what_happened(moment: Moment) -> list[str]:
    if not len(moment.record):
        return ["  A new game begins."]
    if not moment.forks:
        return narration(moment.record.effects)
    records = [branch.record for branch in moment.branches]
    shared = [e for e in moment.record.effects if all(e in each.effects for each in records)]
    count = f"  {counted(ways(moment.branches))} branches{'. In all of them:' if shared else '.'}"
    return [count, *narration(shared)]


def _print(line: str) -> None:
    print(printable(line.expandtabs()))
