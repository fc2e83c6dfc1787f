import pytest

from tabletop_rules.black_ice._rules import draft


@pytest.fixture(autouse=True)
def _cold_cache():
    """Otherwise a mutation run would test answers that were cached before the mutation."""
    draft._MADE.clear()
