import pytest

from tabletop_rules.freeze_tag._choices import events_of


@pytest.fixture(autouse=True)
def _cold_cache():
    """Otherwise a mutation run would test answers that were cached before the mutation."""
    events_of.cache_clear()
