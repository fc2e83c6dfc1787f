"""Looking at what a strategy generates, and at what Hypothesis prints when a claim is false."""

import pytest
from hypothesis import Phase, given, seed, settings

from tabletop_rules import scenarios

SEEDS = range(1, 21) if settings.default is settings.get_profile("thorough") else [1]


def examples(strategy, count=100, number=1):
    found = []

    @seed(number)
    @settings(max_examples=count, derandomize=False, database=None)
    @given(strategy)
    def look(example):
        found.append(example)

    look()
    return found


def printed_failure(strategy, is_refuted_by, game, number=1):
    """The scenario that is printed after at most 100 examples, and the record that it replays."""

    @seed(number)
    @settings(
        max_examples=100, derandomize=False, database=None, phases=[Phase.generate, Phase.shrink]
    )
    @given(strategy)
    def claim(example):
        assert not is_refuted_by(example)

    with pytest.raises(AssertionError) as error:
        claim()
    (script,) = [note for note in error.value.__notes__ if note.startswith("format: 1")]
    result = scenarios.run(scenarios.parse(script)[0], game)
    assert result, str(result)
    return script, result.record
