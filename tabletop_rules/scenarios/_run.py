"""Running a scenario, and reporting on it."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial
from textwrap import indent
from typing import Literal

import attrs

from ..core import IllegalEventError, NotationError, TabletopError
from ..core._errors import wrong_type
from ..core._sentences import listed, printable, quote, shorten, suggestion
from ..core._setup import AnyGame, Setup, check_game, game_name
from ..records import Record
from ._checks import AnyRecord, expect, split_refusal
from ._script import KEYWORDS, Line, Scenario


@attrs.frozen
class Result:
    """How a scenario went. It is true if it passed, and `str()` is the report.

    `status` is ``failed`` for an unmet expectation or a refused event, and ``error`` for what could
    not be read or set up. `record` is the play up to `line`, or ``None`` if there was none.
    """

    scenario: Scenario
    status: Literal["passed", "failed", "error"]
    line: int
    message: str
    record: AnyRecord | None

    def __bool__(self) -> bool:
        return self.status == "passed"

    def __str__(self) -> str:
        details = [self.message] if self.message else []
        if self.status == "failed" and self.record:
            game, state = self.record.game, self.record.state
            details.append(game.render_text(state) if game.render_text else repr(state))
        title = (
            f"{printable(self.scenario.source)}:{self.line}: {self.status}: {self.scenario.name}"
        )
        return "\n".join([title, *(indent(detail, "  ") for detail in details)])


class _SetupFault(Exception):
    """Carries the `Line` that says where and why."""


def run(scenario: Scenario, *games: AnyGame) -> Result:
    """Play a scenario with whichever of these games it names. It stops at the first fault.

    >>> from tabletop_rules import freeze_tag, scenarios
    >>> [scenario] = scenarios.parse("game: freeze tag\\npenny hit nickel\\nexpect penny 1 frozen")
    >>> scenarios.run(scenario, freeze_tag.GAME).status
    'passed'
    """
    if not isinstance(scenario, Scenario):
        raise wrong_type("one of the scenarios that parse returns", scenario)
    try:
        record = _begin(scenario, games)
    except _SetupFault as fault:
        return Result(scenario, "error", fault.args[0].number, fault.args[0].text, None)
    for line in scenario._lines:
        try:
            record, mismatch = _follow(record, line)
        except TabletopError as error:
            return Result(scenario, "error", line.number, str(error), record)
        if mismatch:
            expected, actual = (shorten(printable(text), 400) for text in mismatch)
            message = f"expected: {expected}\ninstead:  {actual}"
            return Result(scenario, "failed", line.number, message, record)
    return Result(scenario, "passed", scenario.line, "", record)


def _follow(record: AnyRecord, line: Line) -> tuple[AnyRecord, tuple[str, str] | None]:
    """The record after this line; and, if it failed, what was expected and what is true."""
    if line.keyword == "given":
        return record, None
    if line.keyword == "expect":
        instead = expect(record, line.text)
        return record, (line.text, instead) if instead is not None else None
    if line.keyword == "refuse":
        event, code = split_refusal(record.game, line.text)
        refusal = record.game.why_not(record.state, event)
        if refusal and code in (None, refusal.code):
            return record, None
        expected = f"{quote(event)} is refused" + (f" because {code}" if code else "")
        return record, (expected, f"it is refused: {refusal}" if refusal else "it is legal")
    try:
        return record.append(line.text), None
    except IllegalEventError as error:
        return record, (f"{quote(line.text)} is legal", f"it is refused: {error}")
    except NotationError as error:
        raise NotationError(
            f"{error}{suggestion(line.text.split()[0].casefold(), KEYWORDS)}"
        ) from None


def _begin(scenario: Scenario, games: Sequence[AnyGame]) -> AnyRecord:
    by_name = {game_name(check_game(game).name): game for game in games}
    named, known = scenario._game, listed(by_name) or "a game passed to run"
    if scenario._fault:
        raise _SetupFault(scenario._fault)
    if named is None:
        raise _SetupFault(Line(scenario.line, f"Name the game in a 'game:' line: {known}."))
    game = by_name.get(game_name(named.text[:200]))
    if game is None:
        raise _SetupFault(Line(named.number, f"There is no game {quote(named.text)}: use {known}."))
    numbers = [line.number for _, line in scenario._options]
    numbers += [number for _, number, _ in scenario._players]
    numbers += [line.number for line in scenario._lines if line.keyword == "given"]
    start_up_to = partial(_start, game, scenario)
    try:
        return Record(game, start_up_to(max(numbers, default=0)))
    except TabletopError as error:
        number = _blame(start_up_to, sorted(numbers) or [scenario.line], error)
        raise _SetupFault(Line(number, str(error))) from None


def _start(game: AnyGame, scenario: Scenario, last: int) -> object:
    """The state that the set-up gives, as far as line `last`."""
    return Setup(
        {name: line.text for name, line in scenario._options if line.number <= last},
        {side: names for side, number, names in scenario._players if number <= last},
        [line.text for line in scenario._lines if line.keyword == "given" and line.number <= last],
    ).state(game)


def _blame(start_up_to: Callable[[int], object], numbers: list[int], error: TabletopError) -> int:
    """The line by which the set-up's first fault has appeared. A game reports faults, not lines."""

    def faults(of: TabletopError) -> Sequence[str]:
        return getattr(of, "faults", None) or [str(of)]

    def has_fault(last: int) -> bool:
        try:
            start_up_to(last)
        except TabletopError as earlier:
            return faults(error)[0] in faults(earlier)
        return False

    return numbers[bisect_left(numbers, True, hi=len(numbers) - 1, key=has_fault)]
