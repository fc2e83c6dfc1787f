"""Comparing runs: two reports side by side, or a sweep of several."""

from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing, suppress
from typing import Any, NamedTuple

import attrs

from .._tools import ShownAsText, describe_models, models_of
from ..core._messages import visible, wrong_type
from ..core._values import as_tuple
from ._report import REMATCHES, Report, Result
from ._simulation import BATCH, Simulation, checked_run
from ._statistics import CONFIDENCE, Tally, mean, p_value, paired_p_value

_TOO_FEW = 30  # With fewer games than this, the test of a mean is not to be trusted.
EVENTS, TURNS = "mean events", "mean turns"

Changes = Counter[tuple[str, int]]
"""For a measure and a change in it, how many pairs of games had that change."""


@attrs.frozen
class Difference:
    """One measure in both reports: a share of the games, or a mean length.

    Only a measure that is `judged` can be `beyond_noise`. None is judged with under 30 games. Nor is
    ``mean events`` in a game that has turns: even a token that does nothing has to be placed.
    """

    measure: str
    first: float
    second: float
    p_value: float
    beyond_noise: bool
    judged: bool


@attrs.frozen
class Comparison(ShownAsText):
    """`str()` is a table of the `differences`, with the verdict.

    They are `paired` if they were tested game by game, as `sweep` does.
    """

    first: Report
    second: Report
    differences: tuple[Difference, ...]
    paired: bool

    @property
    def identical(self) -> bool:
        """Whether the runs were `paired`, and their reports agree in every count."""
        return self.paired and attrs.evolve(self.second, models=self.first.models) == self.first

    @property
    def beyond_noise(self) -> bool:
        """Whether any one of the differences is more than chance would give."""
        return any(difference.beyond_noise for difference in self.differences)

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready data."""
        return {
            "first": self.first.to_dict(),
            "second": self.second.to_dict(),
            "differences": [attrs.asdict(difference) for difference in self.differences],
            "beyond_noise": self.beyond_noise,
            "paired": self.paired,
            "identical": self.identical,
        }

    def __str__(self) -> str:
        lines = list(dict.fromkeys(describe_models(r.models) for r in (self.first, self.second)))
        lines += ["", f"{'':<22}{'first':>10}{'second':>10}{'change':>10}"]
        lines.append(f"{'games':<22}{self.first.games:>10,}{self.second.games:>10,}")
        for each in self.differences:
            style, noise = figure(each.measure), "beyond" if each.beyond_noise else "within"
            lines.append(
                f"{each.measure:<22}{each.first:>10{style}}{each.second:>10{style}}"
                f"{each.second - each.first:>+10{style}}  "
                + (f"{noise} noise" if each.judged else "not judged")
            )
        lines.append("")
        if self.first.rematches or self.second.rematches:
            lines.append(f"{REMATCHES}: {self.first.rematches:,} and {self.second.rematches:,}.")
        return "\n".join([*lines, verdict([self])])


def figure(measure: str) -> str:
    return ".1f" if measure.startswith("mean") else ".1%"


def verdict(comparisons: Sequence[Comparison]) -> str:
    if any(each.beyond_noise for each in comparisons):
        return "The difference is beyond noise."
    if all(each.identical for each in comparisons):
        return (
            "Nothing differed: the runs agree in every count. The change never came into play, "
            "or the games stopped before it could matter."
        )
    if not any(difference.judged for difference in comparisons[0].differences):
        return f"No difference is beyond noise, since it takes {_TOO_FEW} games to judge one."
    return "No difference is beyond noise. More games may show one."


def compare(first: Report, second: Report) -> Comparison:
    """Test each side's wins, each ending and the mean length, taking the runs to be independent.

    The 5% chance of a false alarm is shared among them (Bonferroni), so it holds for the verdict.
    Fewer than 30 games a side never count as beyond noise. On one seed, `sweep` finds far more.
    """
    for report in (first, second):
        if not isinstance(report, Report):
            raise wrong_type("a Report", report)
    differences = _differences(first, second, lambda _, a, b: p_value(a, b), among=1)
    return Comparison(first, second, differences, paired=False)


def _differences(
    first: Report, second: Report, test: Callable[[str, Tally, Tally], float], among: int
) -> tuple[Difference, ...]:
    """This comparison is one `among` so many, which share the 5% chance of a false alarm."""
    tallies = _tallies([first, second])
    judged = tallies.keys() - ({EVENTS} if TURNS in tallies else set())
    threshold = (1 - CONFIDENCE) / (len(judged) * among)
    if min(first.games, second.games) < _TOO_FEW:
        judged = set()
    differences = []
    for name, (a, b) in tallies.items():
        chance = test(name, a, b)
        beyond = name in judged and chance < threshold
        differences.append(
            Difference(name, mean(a), mean(b), chance, beyond, judged=name in judged)
        )
    return tuple(differences)


def changes_in(before: Result, after: Result) -> Iterator[tuple[str, int]]:
    """Each measure in which two paired games differ, and by how much."""
    change = _measures(after)
    change.subtract(_measures(before))
    return ((measure, by) for measure, by in change.items() if by)


def _measures(result: Result) -> Counter[str]:
    """One game's value for each measure in `_tallies`."""
    shares = {f"wins: {result.winner}": int(bool(result.winner)), f"ends: {result.ending}": 1}
    return Counter(shares | {EVENTS: result.events, TURNS: result.turns})


def _tallies(reports: Sequence[Report]) -> dict[str, list[Tally]]:
    """By measure, a tally for each report."""

    def share(count: int, report: Report) -> Tally:
        return {1: count, 0: report.games - count}

    tallies: dict[str, list[Tally]] = {}
    for side in (side for report in reports for side in report.wins):
        tallies[f"wins: {side}"] = [share(each.wins.get(side, 0), each) for each in reports]
    for ending in (ending for report in reports for ending in report.endings):
        tallies[f"ends: {ending}"] = [share(each.endings.get(ending, 0), each) for each in reports]
    tallies[EVENTS] = [report.events for report in reports]
    if any(any(report.turns) for report in reports):
        tallies[TURNS] = [report.turns for report in reports]
    return tallies


# Sweeps: several simulations on the same dice, compared game by game


@attrs.frozen
class SoFar:
    """The first simulation's report, and each other's report with its `Changes` from the first."""

    first: Report
    others: Sequence[tuple[Report, Changes]]

    def comparisons(self) -> tuple[Comparison, ...]:
        """Exact tests take time, so they are not made after every batch."""
        return tuple(self._compared(*other) for other in self.others)

    def _compared(self, other: Report, changes: Changes) -> Comparison:
        def test(measure: str, a: Tally, b: Tally) -> float:
            return paired_p_value({by: n for (name, by), n in changes.items() if name == measure})

        differences = _differences(self.first, other, test, among=len(self.others))
        return Comparison(self.first, other, differences, paired=True)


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


class Row(NamedTuple):
    values: Mapping[str, str]
    report: Report
    means: Mapping[str, float]
    tests: Mapping[str, Difference]  # The first row has none.


def rows_of(
    values: Sequence[Mapping[str, str]], first: Report, comparisons: Sequence[Comparison]
) -> list[Row]:
    reports = [first, *(each.second for each in comparisons)]
    tests = [{}, *({d.measure: d for d in each.differences} for each in comparisons)]
    tallies = _tallies(reports)
    means = [{name: mean(each[at]) for name, each in tallies.items()} for at in range(len(reports))]
    return list(map(Row, values, reports, means, tests))


def as_text(
    values: Sequence[Mapping[str, str]], first: Report, comparisons: Sequence[Comparison]
) -> str:
    """`values` has a mapping for each row, in order, from each swept name to the row's value."""
    rows = rows_of(values, first, comparisons)
    columns = [["", name, *(visible(row.values[name]) for row in rows)] for name in values[0]]
    for measure in rows[0].means:
        marked = [measure in row.tests and row.tests[measure].beyond_noise for row in rows]
        figures = (format(row.means[measure], figure(measure)) for row in rows)
        cells = (text + " *"[mark] for text, mark in zip(figures, marked, strict=True))
        columns.append([*(f"{word} " for word in measure.split(maxsplit=1)), *cells])
    lines = [f"{first.games:,} games a row. Each row is compared with the first."]
    lines.append(describe_models(first.models))
    if any(row.report.models != first.models for row in rows):
        lines.append("The other rows change that as they show.")
    padded = ([cell.rjust(max(map(len, column))) for cell in column] for column in columns)
    lines += ["", *("  ".join(cells).rstrip() for cells in zip(*padded, strict=True)), ""]
    if any(row.report.rematches for row in rows):
        lines.append(f"{REMATCHES}, by row: {', '.join(f'{r.report.rematches:,}' for r in rows)}.")
    if any(each.beyond_noise for each in comparisons):
        return "\n".join([*lines, "* differs from the first row beyond noise."])
    return "\n".join([*lines, verdict(comparisons)])
