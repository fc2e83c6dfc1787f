"""Describing any game's start state as text: its options, players and givens."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..core._errors import SetupError
from ..core._game import Game, StateT, check_game


class Setup(NamedTuple):
    options: Mapping[str, str]
    players: Mapping[str, Sequence[str]]
    given: Sequence[str]

    def state(self, game: Game[Any, StateT, Any, Any]) -> StateT:
        rules = game.read_options(self.options)
        return game.new_game(rules, players=self.players or None, given=self.given)


def default_start(game: Game[Any, StateT, Any, Any]) -> StateT:
    """A new game with no options, names or givens."""
    check_game(game)
    return Setup({}, {}, []).state(game)


def setup_of(game: Game, state: Any) -> Setup:
    """A set-up for this position. It may not rebuild `state` exactly: givens omit bookkeeping."""
    players = {str(side): list(names) for side, names in getattr(state, "players", {}).items()}
    setup = Setup(dict(game.write_options(state.rules)), players, [])
    if setup.state(game) == state:
        return setup
    if game.facts is None:
        raise SetupError(f"Only a new game can be written down, as {game.name} has no facts.")
    return setup._replace(given=list(game.facts(state)))


def changed_options(game: Game, rules: object) -> list[dict[str, str]]:
    """A dict for each non-default option. ``stock.toll`` and ``stock.ice`` share one dict."""
    usual = _by_option(game.write_options(game.read_options({})))
    options = _by_option(game.write_options(rules))
    return [entries for option, entries in options.items() if entries != usual.get(option)]


def _by_option(options: Mapping[str, str]) -> dict[str, dict[str, str]]:
    grouped: dict[str, dict[str, str]] = {}
    for name, value in options.items():
        grouped.setdefault(name.partition(".")[0], {})[name] = value
    return grouped
