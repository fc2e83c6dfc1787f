from tabletop_rules import black_ice as bi
from tabletop_rules.black_ice._rules import draft


def test_a_full_cache_starts_afresh_and_changes_no_effect(monkeypatch):
    monkeypatch.setattr(draft, "_CACHE_SIZE", 2)
    effects = bi.step(bi.new_game(given="empty board"), "rolled 3,5,1").effects
    assert [effect.to_block for effect in effects[:3]] == ["a3", "b5", "c1"]
    assert list(draft._MOVED.values()) == [effects[2]]


def test_a_kept_effect_is_not_reused_under_another_table():
    for table in [(1,) * 6, (2,) * 6]:
        state = bi.new_game(bi.Rules(distances={"oil": table}), given="oil at a3")
        assert bi.step(state, "rolled 3,1,1").effects[1].distances == table
