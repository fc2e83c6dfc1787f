"""Two reports side by side."""

from collections.abc import Iterator
from typing import Any

import attrs

from ..core._errors import wrong_type
from ..core._play import describe_models
from ..core._shown import ShownAsText
from ._report import Report
from ._statistics import CONFIDENCE, Tally, mean, p_value

_TOO_FEW = 30  # Below this, the normal approximation is not to be trusted.


@attrs.frozen
class Difference:
    """One measure in both reports: a share of the games, or a mean length."""

    measure: str
    first: float
    second: float
    p_value: float
    beyond_noise: bool


@attrs.frozen
class Comparison(ShownAsText):
    """`str()` is a table of the `differences`, with the verdict."""

    first: Report
    second: Report
    differences: tuple[Difference, ...]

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
        }

    def __str__(self) -> str:
        lines = list(dict.fromkeys(describe_models(r.models) for r in (self.first, self.second)))
        lines += ["", f"{'':<22}{'first':>10}{'second':>10}{'change':>10}"]
        lines.append(f"{'games':<22}{self.first.games:>10,}{self.second.games:>10,}")
        for each in self.differences:
            style = ".1f" if each.measure.startswith("mean") else ".1%"
            verdict = "beyond noise" if each.beyond_noise else "within noise"
            lines.append(
                f"{each.measure:<22}{each.first:>10{style}}{each.second:>10{style}}"
                f"{each.second - each.first:>+10{style}}  {verdict}"
            )
        if self.beyond_noise:
            return "\n".join([*lines, "", "The difference is beyond noise."])
        return "\n".join([*lines, "", "No difference is beyond noise. More games may show one."])


def compare(first: Report, second: Report) -> Comparison:
    """Test each side's wins, each ending and the mean length.

    The 5% chance of a false alarm is shared among them (Bonferroni), so it holds for the verdict.
    Fewer than 30 games a side never count as beyond noise.
    """
    for report in (first, second):
        if not isinstance(report, Report):
            raise wrong_type("a Report", report)
    measures = list(_measures(first, second))
    enough = min(first.games, second.games) >= _TOO_FEW
    threshold = (1 - CONFIDENCE) / len(measures) if enough else 0
    differences = (
        Difference(name, mean(a), mean(b), chance := p_value(a, b), chance < threshold)
        for name, a, b in measures
    )
    return Comparison(first, second, tuple(differences))


def _measures(first: Report, second: Report) -> Iterator[tuple[str, Tally, Tally]]:
    def share(count: int, report: Report) -> Tally:
        return {1: count, 0: report.games - count}

    for label, a, b in (("wins", first.wins, second.wins), ("ends", first.endings, second.endings)):
        for name in {**a, **b}:
            yield f"{label}: {name}", share(a.get(name, 0), first), share(b.get(name, 0), second)
    yield "mean events", first.events, second.events
    if any(first.turns) or any(second.turns):
        yield "mean turns", first.turns, second.turns
