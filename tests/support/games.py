"""Running one test on both games."""

import pytest

from tabletop_rules import black_ice, freeze_tag
from tabletop_rules.black_ice import strategies as ice
from tabletop_rules.freeze_tag import strategies as tag

STRATEGIES = {freeze_tag: tag, black_ice: ice}

each_game = pytest.mark.parametrize("game", STRATEGIES, ids=["tag", "ice"])


def states_of(record):
    return [record.start, *(step.state for step in record.replay())]
