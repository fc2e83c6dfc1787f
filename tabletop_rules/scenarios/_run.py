"""Running a scenario, and reporting on it."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from sys import maxsize
from textwrap import indent
from typing import Literal, NamedTuple

import attrs

from .._tools import Setup
from ..core import Game, HostGame, NotationError, Refusal, SetupError, TabletopError
from ..core._game import check_game
from ..core._messages import MAX_FAULTS, listed, quote, visible, with_forms_once, wrong_type
from ..core._options import as_name
from ..core._text import game_name, normalise
from ..records import Record
from ._branches import ANY, Branch, Moment, UnmetError
from ._checks import expect
from ._events import play, refuse
from ._script import Headings, Line, Scenario, read_leniently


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


# From the set-up to the first state, or to the line that is at fault


def begin(scenario: Scenario, games: Sequence[Game]) -> Record | list[Line]:
    """A record with no events yet. If set-up fails, the faults: each a line's number and a reason.

    The first fault is the one that stopped the set-up. The rest are lines that cannot be read.
    """
    by_name = {game_name(check_game(game).name): game for game in games}
    headings = scenario._above.then(scenario._own)
    named, known = headings.game, listed(by_name) or "a game passed to run"
    if named is None:
        return [*headings.faults] or [
            Line(scenario.line, f"Name the game in a 'game:' line: {known}.")
        ]
    game = by_name.get(game_name(named.text[:200]))
    if game is None:
        why = f"There is no game {quote(named.text)}: use {known}."
        how = "For a game of your own, use --load or pytest_tabletop_games."
        return [*headings.faults, Line(named.number, f"{why} {how}")]
    lines = *scenario._shared, *scenario._lines
    if headings.faults:
        return [*headings.faults, *_proofread(game, headings, lines)]
    givens = [line for line in lines if line.keyword == "given"]
    numbers = {line.number for _, line in headings.options}
    numbers |= {number for _, (number, _) in headings.players}
    numbers |= {line.number for line in givens}
    start_up_to = partial(_start, game, headings, givens)
    start = start_up_to(max(numbers, default=0))
    if not isinstance(start, TabletopError):
        return start
    blamed = _blame(start_up_to, sorted(numbers) or [scenario.line], start)
    if others := _proofread(game, headings, [line for line in lines if line.number != blamed]):
        # The error lists every given that cannot be read. Leave those to their own lines.
        (first, *more), told = _faults(start), {line.text for line in others}
        start = SetupError(first, *(fault for fault in more if fault not in told))
    return [Line(blamed, str(start)), *others]


def _proofread(game: Game, headings: Headings, lines: Sequence[Line]) -> list[Line]:
    """Try the lines in a game that has no givens, and none of the options that are at fault."""
    if not isinstance(game, HostGame):
        return []
    start = _start(game, headings, [], maxsize)
    if isinstance(start, SetupError):
        sound = (
            o for o in headings.options if as_name(o[0].partition(".")[0]) not in start.options
        )
        start = _start(game, headings._replace(options=tuple(sound)), [], maxsize)
    return [] if isinstance(start, TabletopError) else unreadable(start, lines)


def _start(game: Game, headings: Headings, givens: list[Line], last: int) -> Record | TabletopError:
    """The record or the error that results from the set-up lines up to line `last`."""
    options = {name: line.text for name, line in headings.options if line.number <= last}
    players = {side: names for side, (number, names) in headings.players if number <= last}
    given = [line.text for line in givens if line.number <= last]
    try:
        return Record(game, Setup(options, players, given).state(game))
    except TabletopError as error:
        return error


def _faults(error: TabletopError) -> Sequence[str]:
    return getattr(error, "faults", None) or [str(error)]


def _blame(start_up_to: Callable[[int], object], numbers: list[int], error: TabletopError) -> int:
    """Bisect for the line where the set-up's first fault appears, since a game names no lines."""

    def has_fault(last: int) -> bool:
        earlier = start_up_to(last)
        return isinstance(earlier, TabletopError) and _faults(error)[0] in _faults(earlier)

    return numbers[bisect_left(numbers, True, hi=len(numbers) - 1, key=has_fault)]


# Once a scenario has stopped, the other lines that cannot be read


def unreadable(record: Record, lines: Iterable[Line]) -> list[Line]:
    """The first of these lines that cannot be read, each with the reason as its text.

    Every line is tried at the end of the `record`, and whether it is legal or true there does not
    matter. Only a `HostGame` is asked: another game may read a line only where it is legal.
    """
    if not isinstance(game := record.game, HostGame):
        return []
    moment, readable, faults = Moment([Branch(record)]), set(), list[Line]()
    for number, text, keyword in lines:
        if (keyword, text) not in readable and len(faults) < MAX_FAULTS:
            try:
                read_leniently(partial(_try, game, moment, keyword), text)
                readable.add((keyword, text))
            except NotationError as error:
                faults.append(Line(number, str(error)))
    return faults


def _try(game: HostGame, moment: Moment, keyword: str, text: str) -> None:
    """Raise only a `NotationError`. A line with ``any`` can be read only where its dice are due."""
    try:
        if keyword == "given":
            game.holds(moment.record.state, text)
        elif keyword == "expect":
            expect(moment, text)
        elif not ANY.search(normalise(text)):
            (refuse if keyword else play)(moment, text)
    except NotationError:
        raise
    except (UnmetError, TabletopError):
        pass
