"""From a scenario's set-up to its first state, or to the line that is at fault."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial
from sys import maxsize

from ..core import Game, HostGame, SetupError, TabletopError
from ..core._game import check_game
from ..core._options.text import as_name
from ..core._sentences import listed, quote
from ..core._text.typed import game_name
from ..records import Record
from ._proofreading import unreadable
from ._script import Headings, Line, Scenario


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
        return [
            *headings.faults,
            Line(named.number, f"There is no game {quote(named.text)}: use {known}."),
        ]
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
        rules = game.read_options(options)
        return Record(game, game.new_game(rules, players=players or None, given=given))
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
