import pickle

from tabletop_rules import black_ice as bi
from tabletop_rules.black_ice._model.squad import squad_of

CAUGHT = ["toll at a3", "red small at a3"]


def test_states_are_equal_by_their_conditions_whatever_is_cached():
    before = bi.new_game(given=CAUGHT)
    squad_of.cache_clear()
    after = pickle.loads(pickle.dumps(before))
    assert (after, hash(after)) == (before, hash(before))
    assert bi.new_game(given=[*CAUGHT, "red small clear"]) != before
