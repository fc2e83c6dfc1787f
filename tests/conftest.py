import importlib
import pkgutil
import sys

import pytest
from hypothesis import settings

import tabletop_rules

# Seeded, so that a run passes or fails the same everywhere. Choose with --hypothesis-profile.
settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.register_profile("wide", settings.get_profile("quick"), max_examples=100)
settings.register_profile("thorough", max_examples=5000, deadline=None)  # Not seeded.
settings.load_profile("quick")


@pytest.fixture(autouse=True, scope="session")
def _import_everything(request):
    """Some modules are imported on first use, which coverage would miss if it had paused by then."""
    if request.config.getoption("cov_source", None):
        for module in pkgutil.walk_packages(tabletop_rules.__path__, "tabletop_rules."):
            if not module.name.endswith(("__main__", "hook-tabletop_rules")):
                importlib.import_module(module.name)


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
