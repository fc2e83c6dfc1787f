import pytest

from tabletop_rules.black_ice._model.squad import squad_of
from tabletop_rules.black_ice._rules import draft


@pytest.fixture(autouse=True)
def _cold_caches():
    """Otherwise a mutation run would test answers that were cached before the mutation."""
    squad_of.cache_clear()
    for cache in (draft._MOVED, draft._CAUGHT, draft._HELD, draft._STARTED, draft._SQUADS):
        cache.clear()
