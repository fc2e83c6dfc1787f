"""Playing several simulations on the same dice, and comparing them game by game."""

from collections import Counter, deque
from collections.abc import Generator, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing, suppress

import attrs

from .._tools.reports import ShownAsText, models_of
from ..core._checks import as_tuple
from ..core._errors import wrong_type
from ._compare import Changes, Comparison, changes_in, compare_pairs
from ._report import Report
from ._simulation import BATCH, Simulation, checked_run
from ._table import as_text


@attrs.frozen
class SoFar:
    """The first simulation's report, and each other's report with its `Changes` from the first."""

    first: Report
    others: Sequence[tuple[Report, Changes]]

    def comparisons(self) -> tuple[Comparison, ...]:
        """Exact tests take time, so they are not made after every batch."""
        among = len(self.others)
        return tuple(compare_pairs(self.first, *other, among) for other in self.others)


def sweep(
    first: Simulation,
    others: Iterable[Simulation],
    games: int,
    executor: Executor | None = None,
    *,
    window: int = 128,
) -> tuple[Comparison, ...]:
    """Run them all, and compare each of the `others` with the `first`, game number by game number.

    With one seed, a game has the same dice in each, so most of the luck cancels out. All the
    comparisons share one 5% chance of a false alarm. The rest is as in `Simulation.run`.
    The result is a tuple, which prints as a table.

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
    (done,) = deque(in_step(simulations, games, executor, window, BATCH), maxlen=1)
    results = _Sweep(done.comparisons())
    results.labels = _labels(simulations)
    return results or ()


class _Sweep(ShownAsText, tuple[Comparison, ...]):
    """A tuple of comparisons. `str()` is a table, with a row for each run."""

    labels: Sequence[Mapping[str, str]]

    def __str__(self) -> str:
        return as_text(self.labels, self[0].first, self)


def _labels(simulations: Sequence[Simulation]) -> list[dict[str, str]]:
    """Each run's number, and its game, options and players wherever the runs differ in those."""
    runs = [{"run": str(number), "game": each.game.name} for number, each in enumerate(simulations)]
    for run, each in zip(runs, simulations, strict=True):
        with suppress(Exception):  # A game can be simulated though it cannot write its options.
            run.update(each.game.write_options(each.start.rules))
        for side, model in models_of(each.game, each.policies).items():
            run[f"policy.{side}"] = model
    names = dict.fromkeys(name for run in runs for name in run)
    differing = [name for name in names if len({run.get(name) for run in runs}) > 1]
    return [{name: run.get(name, "-") for name in differing} for run in runs]


def in_step(
    simulations: Sequence[Simulation],
    games: int,
    executor: Executor | None,
    window: int,
    batch: int,
) -> Generator[SoFar, None, None]:
    """Yield the results after each batch."""
    changes = [Changes() for _ in simulations[1:]]
    with ExitStack() as stack:
        series = [
            stack.enter_context(closing(each._progress(games, executor, window, batch)))
            for each in simulations
        ]
        for (first, its_games), *others in zip(*series, strict=True):
            for (_, own_games), tally in zip(others, changes, strict=True):
                for pair in zip(its_games, own_games, strict=True):
                    tally.update(changes_in(*pair))
            reports = (report for report, _ in others)
            yield SoFar(first, [*zip(reports, map(Counter.copy, changes), strict=True)])
