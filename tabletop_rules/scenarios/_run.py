"""Running a scenario, and reporting on it."""

from functools import partial
from textwrap import indent
from typing import Literal

import attrs

from ..core import IllegalEventError, NotationError, TabletopError
from ..core._errors import wrong_type
from ..core._sentences import quote, shorten, suggestion, visible
from ..core._setup import AnyGame
from ..core._typed_text import first_word, read_leniently
from ._checks import AnyRecord, expect, split_refusal
from ._script import KEYWORDS, Line, Scenario
from ._start import begin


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
            try:
                details.append(game.render_text(state) if game.render_text else repr(state))
            except TabletopError as error:  # Its prompt can call a faulty house rule.
                details.append(str(error))
        title = visible(f"{self.scenario.source}:{self.line}: {self.status}: {self.scenario.name}")
        return "\n".join([title, *(indent(detail, "  ") for detail in details)])


def run(scenario: Scenario, *games: AnyGame) -> Result:
    """Play a scenario with whichever of these games it names. It stops at the first fault.

    >>> from tabletop_rules import freeze_tag, scenarios
    >>> [scenario] = scenarios.parse("game: freeze tag\\npenny hit nickel\\nexpect penny 1 frozen")
    >>> scenarios.run(scenario, freeze_tag.GAME).status
    'passed'
    """
    if not isinstance(scenario, Scenario):
        raise wrong_type("one of the scenarios that parse returns", scenario)
    record = begin(scenario, games)
    if isinstance(record, Line):
        return Result(scenario, "error", record.number, record.text, None)
    for line in scenario._lines:
        try:
            record, mismatch = read_leniently(partial(_follow, record, line.keyword), line.text)
        except TabletopError as error:
            return Result(scenario, "error", line.number, str(error), record)
        if mismatch:
            expected, actual = (visible(shorten(text, 400)) for text in mismatch)
            message = f"expected: {expected}\ninstead:  {actual}"
            return Result(scenario, "failed", line.number, message, record)
    return Result(scenario, "passed", scenario.line, "", record)


def _follow(record: AnyRecord, keyword: str, text: str) -> tuple[AnyRecord, tuple[str, str] | None]:
    """The record after this line; and, if it failed, what was expected and what is true."""
    if keyword == "given":
        return record, None
    if keyword == "expect":
        instead = expect(record, text)
        return record, (text, instead) if instead is not None else None
    if keyword == "refuse":
        event, code = split_refusal(record.game, text)
        refusal = record.game.why_not(record.state, event)
        if refusal and code in (None, refusal.code):
            return record, None
        expected = f"{quote(event)} is refused" + (f" because {code}" if code else "")
        return record, (expected, f"it is refused: {refusal}" if refusal else "it is legal")
    try:
        return record.append(text), None
    except IllegalEventError as error:
        return record, (f"{quote(text)} is legal", f"it is refused: {error}")
    except NotationError as error:
        raise NotationError(f"{error}{suggestion(first_word(text)[0], KEYWORDS)}") from None
