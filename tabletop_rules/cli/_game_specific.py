"""What the command line offers that only one of the games has. A game goes by its state's type."""

import re
from itertools import islice
from random import Random
from typing import Any

from .. import black_ice, freeze_tag
from ..black_ice._model.vocabulary import token_name
from ..core import SetupError
from ..core._option_text import as_name
from ..core._setup import AnyGame, default_start
from ..core._typed_text import ANY_NUMBER_WORD, normalise, normalise_line
from ..scenarios._branches import AnyRecord

_BARE_DICE = re.compile(rf"[(\[{{]?\s*(?:[0-9]|{ANY_NUMBER_WORD})", re.IGNORECASE)


def picture(record: AnyRecord, view: str | None = None, *, svg: bool = False) -> str:
    game, state = record.game, record.state
    if view and isinstance(state, black_ice.State):
        return (black_ice.render_svg if svg else black_ice.render_text)(state, view)
    if view:
        raise SetupError("Only Black Ice can be seen from either side.")
    if render := game.render_svg if svg else game.render_text:
        return render(state)
    if svg:
        raise SetupError(f"The game {game.name} has no render_svg.")
    status = game.outcome(state) or (game.prompt and game.prompt(state))
    return f"{state!r}\n{status}" if status else repr(state)


def placings(state: Any, rng: Random) -> tuple[object, ...]:
    """Random events for all that is left to place."""
    return black_ice.random_placements(state, rng) if isinstance(state, black_ice.State) else ()


def in_full(state: Any, line: str) -> str:
    """At the terminal, bare dice or a bare side of the chip can mean only one thing."""
    plain = normalise_line(line)
    if isinstance(state, black_ice.State) and _BARE_DICE.match(plain):
        return f"rolled {plain}"
    if isinstance(state, black_ice.State) and re.fullmatch(r"(?i)yes|no", plain):
        return f"flipped {plain}"
    return line


def option_name(state: Any, typed: str) -> str:
    """One name for all the spellings of a built-in game's option: ``Senior Gap``, ``stock.duck``."""
    if not isinstance(state, black_ice.State | freeze_tag.State):
        return typed
    head, dot, key = normalise(typed).partition(".")
    return as_name(head) + dot + token_name(key)


def missing_tokens(game: AnyGame, state: Any) -> list[str]:
    """A variant's own tokens that are neither in stock nor on the board, as after `stock.toll=3`."""
    if not isinstance(state, black_ice.State):
        return []
    absent = default_start(game).rules.stock.keys() - {*state.rules.stock, *state.tokens.values()}
    return sorted(absent - black_ice.Rules().stock.keys())


def sample_events(game: AnyGame, state: Any) -> str:
    if isinstance(state, freeze_tag.State):
        return "penny missed, nickel hit penny 2, penny hit nickel and went off, passed"
    if isinstance(state, black_ice.State):
        return "placed toll at c17, rolled 3 5 1, rolled 4, flipped yes, passed, play again"
    return ", ".join(map(str, islice(game.legal_events(state), 8))) or "(the game is over)"
