import pytest
from hypothesis import settings

# Seeded, so that a run passes or fails the same everywhere. Choose with --hypothesis-profile.
settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.register_profile("wide", settings.get_profile("quick"), max_examples=100)
settings.register_profile("thorough", max_examples=5000, deadline=None)  # Not seeded.
settings.load_profile("quick")


@pytest.hookimpl(trylast=True)  # By then, Hypothesis has marked its tests.
def pytest_collection_modifyitems(items):
    """Coverage makes a test three times slower, so it leaves out those that play many games."""
    for item in items:
        if item.get_closest_marker("hypothesis") or item.get_closest_marker("exhaustive"):
            item.add_marker("no_cover")
