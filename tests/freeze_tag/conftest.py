import pytest

from tabletop_rules.freeze_tag._choices import _changes, _legal_events


@pytest.fixture(autouse=True)
def _cold_cache():
    """Otherwise a mutation run would test answers that were cached before the mutation."""
    _legal_events.cache_clear()
    _changes.cache_clear()
