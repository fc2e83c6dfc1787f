import copy
import pickle

import pytest
from optional import need

from tabletop_rules import black_ice

example = need("black_ice_openspiel", "openspiel")
pyspiel = example.pyspiel


def test_openspiels_own_checks():
    for name, games in (("python_black_ice", 1), ("python_black_ice(track_length=5,tokens=1)", 10)):
        game = pyspiel.load_game(name)
        pyspiel.random_sim_test(game, num_sims=games, serialize=True, verbose=False)
    assert game.num_distinct_actions() == 3 * 6 * 5


def test_placings_are_decisions_and_dice_are_chance():
    state, players = pyspiel.load_game("python_black_ice(tokens=1)").new_initial_state(), []
    while not state.is_chance_node():
        players.append(state.current_player())
        state.apply_action(state.legal_actions()[-1])
    assert players == [0, 1] * 3
    assert len(state.chance_outcomes()) == 216


def test_a_tie_goes_on_until_the_cap_and_a_win_pays():
    state = pyspiel.load_game("python_black_ice").new_initial_state()
    wrecks = [f"{piece} wrecked" for piece in black_ice.Piece]
    for race, terminal in ((1, False), (example.MAX_RACES, True)):
        state.position = black_ice.new_game(state.position.rules, given=[*wrecks, f"race {race}"])
        assert state.chance_outcomes() == [(0, 1.0)]
        state.apply_action(0)
        assert (state.is_terminal(), state.returns()) == (terminal, [0, 0])
    state.position = black_ice.new_game(given=wrecks[:3])
    assert (state.is_terminal(), state.returns()) == (True, [-1, 1])


def test_tree_search_plays_a_game(capsys):
    example.main()
    assert "Winner: " in capsys.readouterr().out


@pytest.mark.parametrize(
    "copied", [copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_of_the_game_has_the_same_start(copied):
    game = copied(pyspiel.load_game("python_black_ice(track_length=5,tokens=1)"))
    state = game.new_initial_state()
    assert (state.position.rules.track_length, len(state.legal_actions())) == (5, 3 * 6 * 5)
    state.apply_action(0)
    assert len(copied(state).legal_actions()) == 3 * (6 * 5 - 1)
