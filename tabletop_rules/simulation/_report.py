"""What came of many games."""

from collections import Counter
from collections.abc import Iterator, Mapping
from textwrap import fill
from typing import Any, NamedTuple, TypeVar

import attrs

from .._tools import UNFINISHED, ShownAsText, describe_models
from ._statistics import CONFIDENCE, Tally, mean, quantile, wilson_interval

K = TypeVar("K", str, int)

REMATCHES = "Games that went on to another race"
_BARS, _BAR_WIDTH = 8, 40


def _ordered(counts: Mapping[K, int]) -> dict[K, int]:
    """Shorter keys first, so that rule 9 comes before rule 10."""
    return {key: counts[key] for key in sorted(counts, key=lambda key: (len(str(key)), key))}


def _sum(first: Mapping[K, int], second: Mapping[K, int]) -> Counter[K]:
    total = Counter(first)
    total.update(second)  # Unlike `+`, this keeps a side that never won.
    return total


class Result(NamedTuple):
    """What came of one game."""

    winner: str | None
    ending: str
    events: int
    turns: int
    rematched: bool


@attrs.frozen
class Report(ShownAsText):
    """Counts over `games` games. `str()` lays them out.

    `events` and `turns` map a length to how many games had it. A turn that is under way at the
    start counts too. `examples` has the number of the first game with each ending, and `models`
    says what stood in for each side's player. `rematches` counts the games that went on to another
    race, after a tie.
    """

    games: int
    wins: Mapping[str, int]
    endings: Mapping[str, int]
    events: Mapping[int, int]
    turns: Mapping[int, int]
    effects: Mapping[str, int]
    rules: Mapping[str, int]
    examples: Mapping[str, int]
    models: Mapping[str, str]
    rematches: int

    @property
    def unfinished(self) -> int:
        """The games that reached the cap on events. They count in every other figure too."""
        return self.endings.get(UNFINISHED, 0)

    def interval(self, side: str) -> tuple[float, float]:
        """The 95% Wilson interval for this side's share of all the games."""
        return wilson_interval(self.wins.get(side, 0), self.games)

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready data. `turns` is ``None`` if no game had any."""
        return attrs.asdict(self) | {
            "intervals": {side: list(self.interval(side)) for side in self.wins},
            "unfinished": self.unfinished,
            "events": _lengths(self.events),
            "turns": _lengths(self.turns) if any(self.turns) else None,
            "rules": _ordered(self.rules),
        }

    def _plus(self, later: "Report") -> "Report":
        new_examples = {end: n for end, n in later.examples.items() if end not in self.examples}
        return Report(
            self.games + later.games,
            _sum(self.wins, later.wins),
            _sum(self.endings, later.endings),
            _sum(self.events, later.events),
            _sum(self.turns, later.turns),
            _sum(self.effects, later.effects),
            _sum(self.rules, later.rules),
            {**self.examples, **new_examples},
            self.models,
            rematches=self.rematches + later.rematches,
        )

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        yield f"{self.games:,} games. {describe_models(self.models)}"
        yield f"\nWins, with {CONFIDENCE:.0%} intervals"
        for side, count in self.wins.items():
            low, high = self.interval(side)
            yield f"{self._share(side, count)}  ({low:.1%} to {high:.1%})"
        yield "\nEndings"
        for ending, count in Counter(self.endings).most_common():
            yield f"{self._share(ending, count)}  (first in game {self.examples[ending]})"
        if self.rematches:
            yield f"\n{REMATCHES}: {self.rematches:,} ({self.rematches / self.games:.1%})."
            yield "After a tie the tokens are placed afresh, and every figure counts those races too."
        yield ""
        lengths = {"Events": self.events} | ({"Turns": self.turns} if any(self.turns) else {})
        for unit, tally in lengths.items():
            span = f"{min(tally)} to {max(tally)}"
            yield f"{unit}: mean {mean(tally):.1f}, median {quantile(tally, 0.5)}, {span}"
        yield from _histogram(list(lengths.values())[-1])
        yield self._rates("Effects", dict(Counter(self.effects).most_common()))
        yield self._rates("Rules", _ordered(self.rules))

    def _share(self, name: str, count: int) -> str:
        return f"  {name:<12} {count:>9,} {count / self.games:>7.1%}"

    def _rates(self, title: str, counts: Mapping[str, int]) -> str:
        rates = ", ".join(f"{name}={count / self.games:.3g}" for name, count in counts.items())
        lines = fill(
            rates or "none", 80, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False
        )
        return f"\n{title} per game\n{lines.replace('=', ' ')}"


def _lengths(tally: Tally) -> dict[str, Any]:
    counts = {str(length): count for length, count in _ordered(tally).items()}
    return {"mean": mean(tally), "median": quantile(tally, 0.5), "counts": counts}


def _histogram(tally: Tally) -> Iterator[str]:
    """The last bar also takes the longest 2% of games, or one long game would squash the rest."""
    least, most = min(tally), quantile(tally, 0.98)
    width = (most - least) // _BARS + 1
    last = (most - least) // width
    bars = Counter[int]()
    for length, count in tally.items():
        bars[min((length - least) // width, last)] += count
    for bar in range(last + 1):
        low = least + bar * width
        high = max(tally) if bar == last else low + width - 1
        marks = "#" * round(_BAR_WIDTH * bars[bar] / max(bars.values()))
        yield f"  {low if low == high else f'{low}-{high}':>11} {marks:<{_BAR_WIDTH}} {bars[bar]:,}"
