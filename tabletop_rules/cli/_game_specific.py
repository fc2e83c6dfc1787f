"""What the command line offers that only one of the games has."""

import re
from random import Random
from typing import Any

from .. import black_ice, freeze_tag
from ..core import SetupError
from ..core._setup import AnyGame
from ..core._typed_text import ANY_NUMBER_WORD, normalise_line

_BARE_DICE = re.compile(rf"[(\[{{]?\s*(?:[0-9]|{ANY_NUMBER_WORD})", re.IGNORECASE)


def picture(state: Any, view: str | None = None, *, svg: bool = False) -> str:
    if isinstance(state, black_ice.State):
        return (black_ice.render_svg if svg else black_ice.render_text)(state, view or "red")
    if view:
        raise SetupError("Only Black Ice can be seen from either side.")
    return (freeze_tag.render_svg if svg else freeze_tag.render_text)(state)


def placings(state: Any, rng: Random) -> tuple[object, ...]:
    """Random events for all that is left to place."""
    return black_ice.random_placements(state, rng) if isinstance(state, black_ice.State) else ()


def in_full(game: AnyGame, line: str) -> str:
    """At the terminal, bare dice or a bare side of the chip can mean only one thing."""
    plain = normalise_line(line)
    if game is black_ice.GAME and _BARE_DICE.match(plain):
        return f"rolled {plain}"
    if game is black_ice.GAME and re.fullmatch(r"(?i)yes|no", plain):
        return f"flipped {plain}"
    return line


def skill(game: AnyGame, chances: dict[str, float]) -> freeze_tag.Skill:
    if game is not freeze_tag.GAME:
        raise SetupError("Only Freeze Tag has a skill model.")
    return freeze_tag.Skill(**chances)


def sample_events(game: AnyGame) -> str:
    if game is freeze_tag.GAME:
        return "penny missed, nickel hit penny 2, penny hit nickel and went off, passed"
    return "placed toll at c17, rolled 3 5 1, rolled 4, flipped yes, passed, play again"
