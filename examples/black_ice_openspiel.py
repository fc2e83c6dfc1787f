"""Black Ice for OpenSpiel: ``python examples/black_ice_openspiel.py``. Needs the `openspiel` extra.

Placings are decisions, and the dice and the chip are chance nodes. Importing this registers
``python_black_ice``. Use OpenSpiel's Python `MCTSBot`: the C++ one crashes on Python games.
"""

from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts

from tabletop_rules import black_ice

TEAMS = list(black_ice.Team)
MAX_RACES = 5  # OpenSpiel needs a longest game, and ties could go on for ever. Past this, a draw.

GAME_TYPE = pyspiel.GameType(
    short_name="python_black_ice",
    long_name="The Fast and Ferocious; or, Black Ice",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=False,
    provides_information_state_tensor=False,
    provides_observation_string=False,
    provides_observation_tensor=False,
    parameter_specification={"track_length": 42, "tokens": 0},
)


class Game(pyspiel.Game):
    """`tokens`, if it is not 0, swaps the stock for that many each of toll, senior and ice."""

    def __init__(self, params: dict[str, int] | None = None) -> None:
        params = GAME_TYPE.parameter_specification | (params or {})
        small = dict.fromkeys(["toll", "senior", "ice"], params["tokens"])
        rules = black_ice.Rules(
            alternate_placement=True,  # OpenSpiel has one player to move.
            track_length=params["track_length"],
            stock=small if params["tokens"] else black_ice.Rules().stock,
        )
        self.start = black_ice.new_game(rules)
        # An action is a token on a block. The first position has every one that there is.
        self.placings = [_placing(event) for event in black_ice.legal_events(self.start)]
        self.actions = {placing: action for action, placing in enumerate(self.placings)}
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.placings),
            max_chance_outcomes=6**3,
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=MAX_RACES * 2 * sum(rules.stock.values()),
        )
        super().__init__(GAME_TYPE, info, params)

    def __reduce__(self) -> tuple[object, ...]:
        """Make a copy afresh, since OpenSpiel's own would lack the attributes set above."""
        return Game, (self.get_parameters(),)

    def new_initial_state(self) -> "State":
        return State(self)

    def max_chance_nodes_in_history(self) -> int:
        """RoadKill can be re-rolled without end, so this is only far more than any game has."""
        return 1_000_000


class State(pyspiel.State):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.position = game.start

    def current_player(self) -> int:
        prompt = black_ice.prompt(self.position)
        if prompt is None or self.position.race > MAX_RACES:
            return int(pyspiel.PlayerId.TERMINAL)
        if isinstance(prompt, black_ice.PlacementPrompt):
            return TEAMS.index(prompt.side)
        return int(pyspiel.PlayerId.CHANCE)

    def is_terminal(self) -> bool:
        return bool(self.current_player() == pyspiel.PlayerId.TERMINAL)

    def _legal_actions(self, player: int) -> list[int]:
        actions = self.get_game().actions
        return sorted(actions[_placing(event)] for event in black_ice.legal_events(self.position))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """`play again` is a chance node with one outcome, since nobody has a choice."""
        odds = [float(chance) for _, chance in black_ice.chances(self.position)]
        return list(enumerate(odds or [1.0]))

    def _event(self, player: int, action: int) -> black_ice.Event:
        if player != pyspiel.PlayerId.CHANCE:
            token, block = self.get_game().placings[action]
            return black_ice.Place(token, block, TEAMS[player])
        odds = black_ice.chances(self.position)
        return odds[action][0] if odds else black_ice.PlayAgain()

    def _apply_action(self, action: int) -> None:
        self.position = black_ice.apply(self.position, self._event(self.current_player(), action))

    def _action_to_string(self, player: int, action: int) -> str:
        return str(self._event(player, action))

    def returns(self) -> list[float]:
        outcome = black_ice.outcome(self.position)
        return [(1.0 if team == outcome.winner else -1.0) if outcome else 0.0 for team in TEAMS]

    def __str__(self) -> str:
        return black_ice.render_text(self.position)


def _placing(event: Any) -> tuple[str, str]:
    return event.token, event.block


pyspiel.register_game(GAME_TYPE, Game)


def main() -> None:
    """On a short track, tree search places red's tokens, and yellow's go down at random."""
    game, rng = (
        pyspiel.load_game("python_black_ice(track_length=10,tokens=1)"),
        np.random.RandomState(0),
    )
    bot = mcts.MCTSBot(game, 2, 200, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    state = game.new_initial_state()
    while not state.is_terminal():
        action = (
            bot.step(state) if state.current_player() == 0 else rng.choice(state.legal_actions())
        )
        print(state.action_to_string(state.current_player(), action))
        state.apply_action(action)
    print(state)


if __name__ == "__main__":
    main()
