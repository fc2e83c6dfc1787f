"""The tests of a difference, checked against scipy's."""

from collections import Counter
from random import Random

import pytest
from optional import need

from tabletop_rules.simulation._statistics import p_value, paired_p_value

stats = need("scipy.stats", "dev")


def share(wins, games):
    return {1: wins, 0: games - wins}


@pytest.mark.parametrize("sizes", [(1, 1), (7, 9), (30, 30), (30, 5000), (2000, 1500)])
def test_shares_get_fishers_exact_test(sizes):
    rng = Random(0)
    for rate in (0, 0.002, 0.05, 0.5, 0.97, 1) * 10:
        wins = [sum(rng.random() < rate for _ in range(size)) for size in sizes]
        table = [[won, size - won] for won, size in zip(wins, sizes, strict=True)]
        assert p_value(*map(share, wins, sizes)) == pytest.approx(stats.fisher_exact(table).pvalue)


@pytest.mark.parametrize(
    ("rises", "falls"), [(4, 0), (0, 1), (3, 3), (9, 2), (40, 61), (5000, 5300)]
)
def test_paired_shares_get_mcnemars_exact_test(rises, falls):
    expected = stats.binomtest(rises, rises + falls).pvalue
    assert paired_p_value({1: rises, -1: falls, 0: 7}) == pytest.approx(expected)


@pytest.mark.parametrize("count", [2, 5, 12])
@pytest.mark.parametrize("most", [3, 10**6])
def test_a_few_paired_lengths_get_the_exact_permutation_test(count, most):
    rng = Random(count)
    changes = [rng.randint(-most // 2, most) for _ in range(count)]
    expected = stats.permutation_test(
        [changes],
        lambda sample: abs(sum(sample)),
        permutation_type="samples",
        alternative="greater",
    )
    assert paired_p_value(Counter(changes)) == pytest.approx(expected.pvalue)


def test_large_counts_are_close_to_the_exact_tests():
    expected = stats.fisher_exact([[500_000, 500_000], [501_500, 498_500]]).pvalue
    assert p_value(share(500_000, 10**6), share(501_500, 10**6)) == pytest.approx(
        expected, rel=0.01
    )
    expected = stats.binomtest(100_000, 201_000).pvalue
    assert paired_p_value({1: 100_000, -1: 101_000}) == pytest.approx(expected, rel=0.01)


def test_means_of_many_games_are_close_to_the_t_tests():
    rng = Random(0)
    first, second = ([round(rng.gauss(mean, 20)) for _ in range(3000)] for mean in (100, 101))
    expected = stats.ttest_ind(first, second).pvalue
    assert p_value(Counter(first), Counter(second)) == pytest.approx(expected, rel=0.05)
    changes = Counter(b - a for a, b in zip(first, second, strict=True))
    assert paired_p_value(changes) == pytest.approx(stats.ttest_rel(first, second).pvalue, rel=0.05)
