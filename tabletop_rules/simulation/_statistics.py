"""The few statistics that reports need. A tally maps a value to how often it came up."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import erfc, exp, fsum, lgamma, sqrt
from statistics import NormalDist

Tally = Mapping[int, int]

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)

# A test is exact unless it would take over _MANY additions, and then the normal curve is close.
# Up to _FEW paired differences are always tested exactly, since they have few sums.
_MANY, _FEW = 100_000, 15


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


def p_value(first: Tally, second: Tally) -> float:
    """The chance that two samples of one distribution differ this much.

    Shares, whose values are 0 and 1, get Fisher's exact test. Means get a z-test.
    """
    pooled = Counter(first) + Counter(second)
    sizes = sum(first.values()), sum(second.values())
    if pooled.keys() <= {0, 1} and min(*sizes, pooled[0], pooled[1]) <= _MANY:
        ones, zeros = pooled[1], pooled[0]
        possible = range(max(0, sizes[0] - zeros), min(ones, sizes[0]) + 1)
        ways = {n: _log_choose(ones, n) + _log_choose(zeros, sizes[0] - n) for n in possible}
        return _as_unlikely(ways, first.get(1, 0))
    # A rare, very long game misleads the first estimate if it falls in a small sample, and the
    # second if it does not. So the larger is taken.
    together = _variance(pooled) * (1 / sizes[0] + 1 / sizes[1])
    apart = _variance(first) / sizes[0] + _variance(second) / sizes[1]
    return _normal_tails(mean(first) - mean(second), max(together, apart))


def paired_p_value(differences: Tally) -> float:
    """The chance that paired differences have a sum this far from 0, if their signs are random.

    For wins and endings, every difference is 1 or -1, and this is McNemar's exact test.
    """
    changes = Counter({by: games for by, games in differences.items() if by})
    count, total = changes.total(), sum(by * games for by, games in changes.items())
    if len({abs(by) for by in changes}) <= 1 and count <= _MANY:
        rises = sum(games for by, games in changes.items() if by > 0)
        return _as_unlikely({n: _log_choose(count, n) for n in range(count + 1)}, rises)
    most = sum(abs(by) * games for by, games in changes.items())
    if count > _FEW and count * most > _MANY:
        return _normal_tails(total, sum(by**2 * games for by, games in changes.items()))
    ways = _ways_to_each_sum(changes.elements())
    return sum(n for each, n in ways.items() if abs(each) >= abs(total)) / ways.total()


def _ways_to_each_sum(numbers: Iterable[int]) -> Counter[int]:
    """For each sum, how many choices of the numbers' signs give it."""
    ways = Counter([0])
    for number in numbers:
        before, ways = ways, Counter()
        for total, count in before.items():
            ways[total + number] += count
            ways[total - number] += count
    return ways


def _as_unlikely(log_ways: Mapping[int, float], found: int) -> float:
    """The chance of a result that can come about in no more ways than the one that was `found`."""
    most = max(log_ways.values())
    weights = [exp(each - most) for each in log_ways.values()]
    limit = exp(log_ways[found] - most) * (1 + 1e-7)  # Rounding must not part two that are equal.
    return fsum(each for each in weights if each <= limit) / fsum(weights)


def _log_choose(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)


def _variance(tally: Tally) -> float:
    centre = mean(tally)
    return sum(n * (value - centre) ** 2 for value, n in tally.items()) / sum(tally.values())


def _normal_tails(distance: float, variance: float) -> float:
    """The chance that a normal variable is at least this far from its mean."""
    return erfc(abs(distance) / sqrt(2 * variance)) if variance else 1.0
