import sys

import pytest
from hypothesis import settings

# Seeded, so that a run passes or fails the same everywhere. Choose with --hypothesis-profile.
settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.register_profile("wide", settings.get_profile("quick"), max_examples=100)
settings.register_profile("thorough", max_examples=5000, deadline=None)  # Not seeded.
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def _pause_coverage(request):
    """It makes a test three times slower. pytest-cov's own `no_cover` does nothing under `-n`."""
    tracer = sys.gettrace()
    is_slow = any(map(request.node.get_closest_marker, ("slow", "hypothesis", "exhaustive")))
    if is_slow and request.config.getoption("cov_source", None):
        sys.settrace(None)
    yield
    if sys.gettrace() is not tracer:
        sys.settrace(tracer)
