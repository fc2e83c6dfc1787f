"""The few statistics that reports need. A tally maps a value to how often it came up."""

from collections.abc import Mapping
from math import erfc, sqrt
from statistics import NormalDist

Tally = Mapping[int, int]

CONFIDENCE = 0.95
_NORMAL = NormalDist()
_Z = _NORMAL.inv_cdf((1 + CONFIDENCE) / 2)


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """Unlike the plain normal interval, this stays honest near 0 and 1."""
    centre = successes + _Z**2 / 2
    spread = _Z * sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    low, high = (centre - spread) / (trials + _Z**2), (centre + spread) / (trials + _Z**2)
    return low if successes else 0.0, high if successes < trials else 1.0


def mean(tally: Tally) -> float:
    return sum(value * count for value, count in tally.items()) / sum(tally.values())


def quantile(tally: Tally, share: float) -> int:
    """The smallest value such that at least `share` of the tally is at or below it."""
    enough, seen = share * sum(tally.values()), 0
    return next(value for value in sorted(tally) if (seen := seen + tally[value]) >= enough)


def median(tally: Tally) -> int:
    """The middle value, or the lower of the two middle values."""
    return quantile(tally, 0.5)


def p_value(first: Tally, second: Tally) -> float:
    """A pooled z-test: the chance that two samples of one distribution differ this much in mean."""
    pooled = {value: first.get(value, 0) + second.get(value, 0) for value in {*first, *second}}
    centre, sizes = mean(pooled), (sum(first.values()), sum(second.values()))
    variance = sum(count * (value - centre) ** 2 for value, count in pooled.items()) / sum(sizes)
    error = sqrt(variance * (1 / sizes[0] + 1 / sizes[1]))
    return 2 * _NORMAL.cdf(-abs(mean(first) - mean(second)) / error) if error else 1.0


def paired_p_value(total: float, squares: float) -> float:
    """The chance that paired differences sum to a `total` this large, if their signs are random.

    `squares` is the sum of their squares. For wins and endings, this is McNemar's test.
    """
    return erfc(abs(total) / sqrt(2 * squares)) if squares else 1.0
