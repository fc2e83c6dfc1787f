import pytest

from tabletop_rules import SetupError, black_ice, catalog, freeze_tag


@pytest.mark.parametrize("name", ["black-ice", "Black Ice", " black_ICE "])
def test_a_game_is_found_however_it_is_spelled(name):
    assert catalog.find(name) is catalog.GAMES["black-ice"] is black_ice.GAME
    assert catalog.find("freeze tag") is freeze_tag.GAME


@pytest.mark.parametrize("name", ["chess", None])
def test_an_unknown_game_lists_the_known(name):
    with pytest.raises(SetupError, match="use freeze-tag or black-ice"):
        catalog.find(name)
