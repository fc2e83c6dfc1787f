"""Playing several simulations on the same dice, and comparing them game by game."""

from collections import Counter, deque
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from typing import Any, NamedTuple

from ..core._checks import as_tuple
from ..core._errors import wrong_type
from ._compare import Comparison, compare_pairs, measures_of
from ._report import Report
from ._simulation import BATCH, Simulation, checked_run

AnySimulation = Simulation[Any, Any, Any]


class SoFar(NamedTuple):
    """The first simulation's report, and how each of the others compares with it."""

    first: Report
    comparisons: tuple[Comparison, ...]


def sweep(
    first: AnySimulation,
    others: Iterable[AnySimulation],
    games: int,
    executor: Executor | None = None,
    *,
    window: int = 128,
) -> tuple[Comparison, ...]:
    """Run them all, and compare each of the `others` with the `first`, game number by game number.

    With one seed, a game has the same dice in each, so most of the luck cancels out. All the
    comparisons share one 5% chance of a false alarm. The rest is as in `Simulation.run`.

    >>> from tabletop_rules import freeze_tag
    >>> from tabletop_rules.simulation import Simulation, sweep
    >>> starts = [freeze_tag.new_game(freeze_tag.Rules(pennies=n)) for n in (3, 3, 1)]
    >>> first, *others = (Simulation(freeze_tag.GAME, start) for start in starts)
    >>> [comparison.beyond_noise for comparison in sweep(first, others, 100)]
    [False, True]
    """
    simulations = first, *as_tuple(others)
    for each in simulations:
        if not isinstance(each, Simulation):
            raise wrong_type("a Simulation", each)
    games, window = checked_run(games, executor, window)
    return deque(in_step(simulations, games, executor, window, BATCH), maxlen=1)[0].comparisons


def in_step(
    simulations: Sequence[AnySimulation],
    games: int,
    executor: Executor | None,
    window: int,
    batch: int,
) -> Generator[SoFar, None, None]:
    """Yield the results after each batch. Game-by-game differences are kept as sums of squares."""
    squares = [Counter[str]() for _ in simulations[1:]]
    with ExitStack() as stack:
        series = [
            stack.enter_context(closing(each._progress(games, executor, window, batch)))
            for each in simulations
        ]
        for (first, its_games), *others in zip(*series, strict=True):
            its_measures, comparisons = [measures_of(game) for game in its_games], []
            for (second, own_games), sums in zip(others, squares, strict=True):
                for before, game in zip(its_measures, own_games, strict=True):
                    change = measures_of(game)
                    change.subtract(before)
                    sums.update({measure: by**2 for measure, by in change.items()})
                comparisons.append(compare_pairs(first, second, sums, among=len(others)))
            yield SoFar(first, tuple(comparisons))
