"""Rebuilding a position under changed options or in another game, as a comparison needs."""

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from ..._tools.setup import Setup, changed_options, setup_of
from ...core import FormatError, Game, SetupError
from ...core._text.typed import normalise

_OF_THE_GAME = "game", "house_rules", "rules"  # The keys of a save that are not the position.


def restocks(options: Iterable[str]) -> bool:
    return any(normalise(name).casefold().startswith("stock.") for name in options)


def stock_in(other: Game, game: Game, state: Any) -> dict[str, str]:
    """The state's stock, with the `other` game's own tokens in place of this game's own."""
    ours, theirs = (each.write_options(each.read_options({})) for each in (game, other))
    kept = {
        n: v for n, v in game.write_options(state.rules).items() if n in theirs or n not in ours
    }
    added = {n: v for n, v in theirs.items() if n not in ours}
    return {name: count for name, count in (kept | added).items() if restocks([name])}


def restart(
    game: Game, state: Any, changes: dict[str, str], other: Game, *, keep_stock: bool = False
) -> Any:
    """The same position in the `other` game, which may be `game` itself, with changed options.

    A change such as ``stock.toll=3`` replaces the whole stock, unless `keep_stock` is true.
    """
    if keep_stock and restocks(changes):
        in_force = other.write_options(restart(game, state, {}, other).rules)
        changes = {name: n for name, n in in_force.items() if restocks([name])} | changes
    if other is game and not changes:
        return state
    if other.sides != game.sides:
        raise SetupError(f"{game.name} and {other.name} have different sides, so do not compare.")
    old = {n: v for entries in changed_options(game, state.rules) for n, v in entries.items()}
    kept = {n: v for n, v in old.items() if not (restocks(changes) and restocks([n]))}
    options, setup = kept | changes, None
    with suppress(SetupError):
        setup = setup_of(game, state)
    if setup and setup.state(game) == state:
        return setup._replace(options=options).state(other)
    # Givens would drop something, such as the turn number, but a save keeps it all.
    if not (game.to_json and other.to_json and other.from_json):
        raise SetupError(f"Only a new game of {game.name} can be given other rules.")
    new = json.loads(other.to_json(Setup(options, {}, []).state(other)))
    save = {key: v for key, v in json.loads(game.to_json(state)).items() if key not in _OF_THE_GAME}
    save |= {key: v for key, v in new.items() if key in _OF_THE_GAME}
    try:
        restarted = other.from_json(json.dumps(save))
    except FormatError as error:
        raise SetupError(f"This position cannot arise under the changed rules. {error}") from None
    if restarted.rules != other.read_options(options):
        raise SetupError(f"Only a new game of {game.name} can be given other rules.")
    return restarted
