"""From a scenario's set-up to its first state, or to the line that is at fault."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial

from ..core import TabletopError
from ..core._game import AnyGame, check_game
from ..core._sentences import listed, quote
from ..core._text.typed import game_name
from ..records import AnyRecord, Record
from ._script import Headings, Line, Scenario


def begin(scenario: Scenario, games: Sequence[AnyGame]) -> AnyRecord | Line:
    """A record with no events yet. If set-up fails, a `Line` with the fault's line and reason."""
    by_name = {game_name(check_game(game).name): game for game in games}
    headings = scenario._above.then(scenario._own)
    named, known = headings.game, listed(by_name) or "a game passed to run"
    if headings.fault:
        return headings.fault
    if named is None:
        return Line(scenario.line, f"Name the game in a 'game:' line: {known}.")
    game = by_name.get(game_name(named.text[:200]))
    if game is None:
        return Line(named.number, f"There is no game {quote(named.text)}: use {known}.")
    givens = [*scenario._shared, *(line for line in scenario._lines if line.keyword == "given")]
    numbers = {line.number for _, line in headings.options}
    numbers |= {number for _, (number, _) in headings.players}
    numbers |= {line.number for line in givens}
    start_up_to = partial(_start, game, headings, givens)
    start = start_up_to(max(numbers, default=0))
    if isinstance(start, TabletopError):
        return Line(_blame(start_up_to, sorted(numbers) or [scenario.line], start), str(start))
    return start


def _start(
    game: AnyGame, headings: Headings, givens: list[Line], last: int
) -> AnyRecord | TabletopError:
    """The record or the error that results from the set-up lines up to line `last`."""
    options = tuple((name, line.text) for name, line in headings.options if line.number <= last)
    rules = _rules(game.read_options, options)
    if isinstance(rules, TabletopError):
        return rules
    players = {side: names for side, (number, names) in headings.players if number <= last}
    given = [line.text for line in givens if line.number <= last]
    try:
        return Record(game, game.new_game(rules, players=players or None, given=given))
    except TabletopError as error:
        return error


@lru_cache(maxsize=32)
def _rules(
    read_options: Callable[[Mapping[str, str]], object], options: tuple[tuple[str, str], ...]
) -> object:
    """The rules, or their error. Cached, so that options that scenarios share are read once."""
    try:
        return read_options(dict(options))
    except TabletopError as error:
        return error


def _blame(start_up_to: Callable[[int], object], numbers: list[int], error: TabletopError) -> int:
    """Bisect for the line where the set-up's first fault appears, since a game names no lines."""

    def faults(of: TabletopError) -> Sequence[str]:
        return getattr(of, "faults", None) or [str(of)]

    def has_fault(last: int) -> bool:
        earlier = start_up_to(last)
        return isinstance(earlier, TabletopError) and faults(error)[0] in faults(earlier)

    return numbers[bisect_left(numbers, True, hi=len(numbers) - 1, key=has_fault)]
