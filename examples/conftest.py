import house_rules
import pig
import pytest


@pytest.hookimpl(optionalhook=True)
def pytest_tabletop_games():
    """Lets the scenarios in this folder say ``game: pig`` or ``game: portals``."""
    return [pig.GAME, *house_rules.GAMES]
