"""Small inputs must stay cheap. These count work and memory, and time nothing."""

import tracemalloc
from itertools import islice, product, repeat

import pytest
from games import each_game

from tabletop_rules import SetupError, TabletopError, black_ice, scenarios
from tabletop_rules.black_ice._model import options
from tabletop_rules.black_ice._rules import draft
from tabletop_rules.core import _text as scanner

NAMES = ["".join(letters) for letters in islice(product("bcdfghjklm", repeat=4), 1000)]
TABLES = "rules: " + ", ".join(f"distances.{name}=1 2 3 4 5 6" for name in NAMES[:97])


def forbidden(*arguments):
    pytest.fail("This work should not have begun.")


@each_game
def test_the_search_for_faults_stops_at_the_number_shown(game):
    givens = repeat("x", 1000)
    for mistake in (
        lambda: game.new_game(given=givens),
        lambda: game.new_game(players=dict.fromkeys(NAMES, "Ann")),
        lambda: game.GAME.read_options(dict.fromkeys(NAMES, "1")),
    ):
        with pytest.raises(SetupError, match=r"There may be more\.$") as error:
            mistake()
        assert len(error.value.faults) == 20
    assert len(list(givens)) > 970


def test_a_hosts_own_long_list_of_faults_is_kept():
    error = SetupError(*["Bad."] * 23)
    assert (len(error.faults), str(error)) == (23, "Bad. " * 20 + "And 3 more.")


def test_the_sizes_of_tables_are_checked_before_their_names(monkeypatch):
    monkeypatch.setattr(options, "token_name", forbidden)
    with pytest.raises(SetupError) as error:
        black_ice.Rules(stock=dict.fromkeys(NAMES, 1), distances=dict.fromkeys(NAMES, (1,) * 6))
    # 100 tables, and the nine tokens that have none.
    assert error.value.faults == (
        "stock names at most 109 tokens.",
        "distances holds at most 100 tables.",
    )


def test_a_row_is_measured_before_it_is_read():
    with pytest.raises(SetupError, match="six whole numbers"):
        black_ice.Rules(distances={"oil": range(10**15)})
    with pytest.raises(SetupError, match="over the limit of 1,000"):
        black_ice.GAME.read_options({"distances.oil": "1 " * 501})


def test_only_the_start_of_a_long_list_is_quoted():
    unprintable = type("Unprintable", (), {"__repr__": forbidden})()
    with pytest.raises(SetupError, match=r"1 to 3 names, not \['Ann', 'Ann'"):
        black_ice.new_game(players={"red": ["Ann"] * 100 + [unprintable]})


def test_a_heap_of_accents_is_never_sorted(monkeypatch):
    monkeypatch.setattr(scanner, "normalize", lambda _, text: forbidden() if text[200:] else text)
    heap = "a" + "\u0301\u0316" * 4000
    for mistake in (
        lambda: black_ice.Rules(stock={heap * 10: 1}),
        lambda: black_ice.step(black_ice.new_game(), f"placed {heap} at a1"),
    ):
        with pytest.raises(TabletopError, match=r"unknown token|Cannot read"):
            mistake()


def test_options_above_the_first_scenario_are_not_copied_for_each():
    def memory(above):
        tracemalloc.start()
        scenarios.parse(f"{above}\n" + "scenario:\nrules: senior_gap=2\n" * 1000)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return peak

    assert memory(TABLES) < 1.5 * memory("")


def test_a_given_that_is_repeated_is_read_once(monkeypatch):
    scanned, scan = [], scanner.Words
    monkeypatch.setattr(scanner, "Words", lambda text, at: scanned.append(text) or scan(text, at))
    assert black_ice.new_game(given=["toll at a3"] * 100).tokens == {"a3": "toll"}
    assert scanned == ["toll at a3"]


def test_play_does_not_fill_the_memory(monkeypatch):
    monkeypatch.setattr(draft, "_CACHE_SIZE", 2)
    monkeypatch.setattr(draft, "_MADE", draft._Cache())
    effects = black_ice.step(black_ice.new_game(given="empty board"), "rolled 3,5,1").effects
    assert [effect.to_block for effect in effects[:3]] == ["a3", "b5", "c1"]
    assert len(draft._MADE) <= 2
