"""What the analysis answers."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import inf
from typing import Any

import attrs

from .._tools.play import UNFINISHED
from .._tools.reports import ShownAsText, describe_models

LEFT_OUT = "The turn limit is left out: it is too far off to change any figure by 1e-9."
# Text and data omit an exact fraction whose numerator or denominator reaches their limit.
_MAX_SHOWN, _MAX_DATA = 10**20, 10**1000


class LimitLeftOut:
    """A number from `chance` is also one of these if it leaves a far turn limit out."""

    __slots__ = ()


class _Fraction(LimitLeftOut, Fraction):
    def __repr__(self) -> str:
        return f"<{self}, with the turn limit left out>"


class _Float(LimitLeftOut, float):
    __str__ = float.__repr__
    __repr__ = _Fraction.__repr__


def marked(number: Fraction | float) -> Fraction | float:
    return _Fraction(number) if isinstance(number, Fraction) else _Float(number)


@attrs.frozen(kw_only=True)
class Odds(ShownAsText):
    """The chances of `wins` by side and of `endings` by reason. `str()` lays them out.

    `events` is the mean length, which is infinite if play might never end. `positions` counts those
    that were solved, and `models` says what stood in for each side's player. With `limit_left_out`,
    the figures are those of a game with no turn limit, and within 1e-9 of the true ones.
    """

    wins: Mapping[str, Fraction | float]
    endings: Mapping[str, Fraction | float]
    events: Fraction | float
    positions: int
    limit_left_out: bool
    models: Mapping[str, str]

    @property
    def unfinished(self) -> Fraction | float:
        """The chance of play that can never end. It is among the `endings` unless it is 0."""
        return self.endings.get(UNFINISHED, 0 * sum(self.endings.values()))

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready data. A figure is its `value`, and its `exact` text if it has one."""
        return attrs.asdict(self) | {
            "wins": {side: as_data(chance) for side, chance in self.wins.items()},
            "endings": {ending: as_data(chance) for ending, chance in self.endings.items()},
            "unfinished": as_data(self.unfinished),
            "events": as_data(self.events),
        }

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        count = f"{self.positions:,} position{'s' * (self.positions > 1)}"
        yield f"{count}. {describe_models(self.models)}"
        for title, chances in (("Wins", self.wins), ("Endings", self.endings)):
            yield f"\n{title}"
            yield from [f"  {name:<12} {as_text(c)}" for name, c in chances.items()] or ["  none"]
        if self.events == inf:
            yield "\nUnfinished play can never end, so there is no mean length."
        else:
            yield f"\nEvents: mean {_value(self.events):.6g}{_beside(self.events)}"
        if self.limit_left_out:
            yield LEFT_OUT


def as_text(chance: Fraction | float) -> str:
    """The chance as a percentage. Only exactly 0 or 1 is shown as 0% or 100%."""
    percent = f"{float(chance):.4%}"
    if 0 < chance < 1 and percent in ("0.0000%", "100.0000%"):
        percent = "<0.0001%" if chance < 0.5 else ">99.9999%"
    return f"{percent:>9}{_beside(chance)}"


def _beside(number: Fraction | float) -> str:
    exact = _exact(number, _MAX_SHOWN)
    return f"  {exact}" if exact and "/" in exact else ""


def as_data(number: Fraction | float) -> dict[str, object]:
    value = _value(number)
    return {"value": None if value == inf else value, "exact": _exact(number, _MAX_DATA)}


def _value(number: Fraction | float) -> float:
    return float(number) if number < 1e308 else inf


def _exact(number: Fraction | float, most: int) -> str | None:
    fits = isinstance(number, Fraction) and max(number.as_integer_ratio()) < most
    return str(number) if fits else None
