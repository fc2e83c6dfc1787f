"""Running a scenario, and reporting on it."""

from collections.abc import Callable, Sequence
from functools import partial
from textwrap import indent
from typing import Literal, NamedTuple

import attrs

from ..core import Game, Refusal, TabletopError
from ..core._errors import MAX_FAULTS, wrong_type
from ..core._sentences import visible, with_forms_once
from ..records import Record
from ._branches import Branch, Moment, UnmetError
from ._checks import expect
from ._events import play, refuse
from ._proofreading import unreadable
from ._script import Line, Scenario
from ._start import begin
from ._syntax import read_leniently


@attrs.frozen
class Result:
    """How a scenario went. It is true if it passed, and `str()` is the report.

    `status` is ``failed`` for an unmet expectation or a refused event, and ``error`` for what could
    not be read or set up. `record` is the play up to `line`, or ``None`` if there was none. Under
    an ``any``, it is a branch that failed, or else the play before the branching.
    """

    scenario: Scenario
    status: Literal["passed", "failed", "error"]
    line: int
    message: str
    record: Record | None
    _forked: bool = attrs.field(default=False, kw_only=True, eq=False, repr=False)

    def __bool__(self) -> bool:
        return self.status == "passed"

    def __str__(self) -> str:
        details = [self.message] if self.message else []
        if self.status == "failed" and self.record:
            game, state = self.record.game, self.record.state
            try:
                details.append(game.render_text(state) if game.render_text else repr(state))
            except TabletopError as error:  # The picture's prompt can call a faulty house rule.
                details.append(str(error))
        title = visible(f"{self.scenario.source}:{self.line}: {self.status}: {self.scenario.name}")
        return "\n".join([title, *(indent(detail, "  ") for detail in details)])


def run(scenario: Scenario, *games: Game) -> Result:
    """Play a scenario with whichever of these games it names. It stops at the first fault.

    With a built-in game or a variant, the message also lists any other lines that cannot be read.

    >>> from tabletop_rules import freeze_tag, scenarios
    >>> [scenario] = scenarios.parse("game: freeze tag\\npenny hit nickel\\nexpect penny 1 frozen")
    >>> scenarios.run(scenario, freeze_tag.GAME).status
    'passed'
    """
    if not isinstance(scenario, Scenario):
        raise wrong_type("one of the scenarios that parse returns", scenario)
    return run_watched(scenario, games, lambda _: None)


class Progress(NamedTuple):
    """A line that passed, the moments `before` and `after` it, and a ``refuse`` line's refusal."""

    line: Line
    before: Moment
    after: Moment
    refusal: Refusal | None = None


def run_watched(
    scenario: Scenario, games: Sequence[Game], watch: Callable[[Progress], None]
) -> Result:
    record = begin(scenario, games)
    if isinstance(record, list):
        return Result(scenario, "error", record[0].number, _message(*record), None)
    if scenario._is_empty:
        why = "This scenario has no line of its own, so it checks nothing."
        return Result(scenario, "error", scenario.line, why, record)
    moment, lines = Moment([Branch(record)]), iter(scenario._lines)
    for line in lines:
        try:
            progress = read_leniently(partial(_follow, moment, line), line.text)
        except (UnmetError, TabletopError) as error:
            message = _message(Line(line.number, str(error)), *unreadable(record, lines))
            if isinstance(error, UnmetError):
                return Result(scenario, "failed", line.number, message, error.record)
            return Result(scenario, "error", line.number, message, moment.trunk())
        watch(progress)
        moment = progress.after
    return Result(scenario, "passed", scenario.line, "", moment.trunk(), forked=moment.forks > 0)


def _message(first: Line, *others: Line) -> str:
    """The fault that stopped the scenario, and then each other under its line's number."""
    faults = [first.text, *(f"Line {number}: {why}" for number, why, _ in sorted(others))]
    more = ["There may be more."] if len(faults) >= MAX_FAULTS else []
    return "\n".join(with_forms_once(faults[:MAX_FAULTS]) + more)


def _follow(moment: Moment, line: Line, text: str) -> Progress:
    if line.keyword == "refuse":
        return Progress(line, moment, moment, refuse(moment, text))
    if line.keyword == "expect":
        expect(moment, text)
    return Progress(line, moment, moment if line.keyword else play(moment, text))
