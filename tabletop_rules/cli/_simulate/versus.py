"""What ``--versus`` asks to compare with."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import Any, NamedTuple

from ...core import Game, SetupError
from ...core._sentences import listed, quote
from ...core._text.typed import normalise
from ...scenarios._syntax import read_options
from .._shared.games import Games
from .._shared.restarting import restocks
from .._shared.skills import POLICY, SKILLS, Setting, in_force
from .._shared.specifics import option_name

_MAX_ROWS = 100


class Rival(NamedTuple):
    """A run to compare with the first. `changes` splits into `options` and player `settings`."""

    game: Game
    changes: dict[str, str]
    options: dict[str, str]
    settings: list[Setting]


def rivals(flags: Sequence[str], games: Games, game: Game, state: Any) -> list[Rival]:
    """A rival for each combination of values: ``a=1``, ``a=2`` and ``b=3`` give two rivals."""
    named = [flag for flag in flags if flag.strip() and "=" not in normalise(flag)]
    if len(named) > 1:
        raise SetupError(f"--versus takes one game, not {listed(map(quote, named), 'and')}.")
    try:
        other = games.find(named[0]) if named else game
    except SetupError as error:
        raise SetupError(f"--versus takes NAME=VALUE, or a game. {error}") from None
    values: dict[str, dict[str, None]] = {}
    for flag in (flag for flag in flags if flag not in named):
        for name, value in read_options(flag):
            values.setdefault(option_name(state, name), {})[value] = None
    if (count := prod(map(len, values.values()))) > _MAX_ROWS:
        raise SetupError(f"A sweep has at most {_MAX_ROWS} rows, and these values make {count:,}.")
    rows = (dict(zip(values, row, strict=True)) for row in product(*values.values()))
    return [_rival(other, state, changes) for changes in rows] if flags else []


def _rival(game: Game, state: Any, changes: dict[str, str]) -> Rival:
    players = {name: each for name in changes if (each := _player_setting(game, state, name))}
    options = {name: value for name, value in changes.items() if name not in players}
    return Rival(game, changes, options, [Setting(*players[n], changes[n]) for n in players])


def _player_setting(game: Game, state: Any, name: str) -> tuple[str, str] | None:
    """Split ``hit`` or ``hit.nickel`` into name and side, unless the game has such an option."""
    head, _, side = name.partition(".")
    is_one = head in (*SKILLS, POLICY) and name not in game.write_options(state.rules)
    return (head, side) if is_one else None


def first_values(rival: Rival, game: Game, state: Any, policies: Any) -> dict[str, str]:
    """The first run's value for each option or setting that `rival` changes."""
    options = game.write_options(state.rules)
    return {
        name: in_force(game, policies, *setting)
        if (setting := _player_setting(game, state, name))
        else options.get(name, "0" if restocks([name]) else "")
        for name in rival.changes
    }


def what_differs(game: Game, rivals: Sequence[Rival], keep_stock: bool) -> Iterator[str]:
    rival, *more = rivals
    if rival.game is not game:
        yield f"The first game is {game.name}, and the {'rest are' if more else 'second is'} {rival.game.name}."
    if rival.options and not more:
        only = ", and no other tokens" if restocks(rival.options) and not keep_stock else ""
        yield f"The second set of rules has {_written(rival.options)}{only}."
        if only:
            yield "--keep-stock would keep the rest."
    if rival.settings and not more:
        players = {name: v for name, v in rival.changes.items() if name not in rival.options}
        yield f"The second run has {_written(players)}."
    if more and restocks(rival.options):
        yield "The rest of the stock is kept."


def _written(changes: dict[str, str]) -> str:
    return ", ".join(f"{name}={value}" for name, value in changes.items())
