"""Two reports side by side."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import attrs

from .._tools.reports import ShownAsText, describe_models
from ..core._errors import wrong_type
from ._report import REMATCHES, Report, Result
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


def compare_pairs(first: Report, second: Report, changes: Changes, among: int) -> Comparison:
    """Compare two runs game by game. `among` comparisons share the 5% chance of a false alarm."""

    def test(measure: str, a: Tally, b: Tally) -> float:
        return paired_p_value({by: n for (name, by), n in changes.items() if name == measure})

    return Comparison(first, second, _differences(first, second, test, among), paired=True)


def _differences(
    first: Report, second: Report, test: Callable[[str, Tally, Tally], float], among: int
) -> tuple[Difference, ...]:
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


def means_of(reports: Sequence[Report]) -> list[dict[str, float]]:
    """For each report, the mean of every measure that appears in any of the reports."""
    tallies = _tallies(reports)
    return [{name: mean(each[at]) for name, each in tallies.items()} for at in range(len(reports))]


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
