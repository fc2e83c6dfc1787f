import pig


def pytest_tabletop_games():
    """Lets the scenarios in this folder say ``game: pig``."""
    return [pig.GAME]
