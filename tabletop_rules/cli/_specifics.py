"""What the commands do in their own way for Black Ice or for Freeze Tag.

These functions go by the state, so they also serve a loaded game that wraps a built-in one.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from random import Random

from .. import black_ice, freeze_tag
from .._tools import any_event, default_start
from ..black_ice._model.board import RED, TEAMS, YELLOW, Team
from ..black_ice._model.phases import Placing
from ..black_ice._model.state import one_of
from ..black_ice._model.vocabulary import token_name
from ..black_ice._pictures.text import fitted
from ..core import Game, IllegalEventError, NotationError, SetupError
from ..core._messages import listed
from ..core._options import as_name
from ..core._text import normalise


def view_of(state: object, typed: str | None, computer: Collection[str] = ()) -> str | None:
    """The side to see the board from, given ``--view`` and the sides that the computer plays."""
    if not typed:
        return YELLOW if set(computer) == {RED} else None
    if not isinstance(state, black_ice.State):
        raise SetupError("Only Black Ice can be seen from either side.")
    return one_of(TEAMS, typed)


def text_picture(game: Game, state: object, view: str | None, lines: int | None = None) -> str:
    """The picture as text. A race keeps only the captions that fit in so many `lines`."""
    if isinstance(state, black_ice.State) and (view or lines is not None):
        return fitted(
            state, Team(view or RED), captions=True, height=24 if lines is None else lines
        )
    if game.render_text:
        return game.render_text(state)
    if game.status:
        return f"{state!r}\n{game.status(state)}"
    status = game.outcome(state) or (game.prompt and game.prompt(state))
    return f"{state!r}\n{status}" if status else repr(state)


def sample_events(game: Game, state: object) -> str:
    if isinstance(state, black_ice.State):
        usual = "toll at c17; 3 5 1; 4; yes; no; roll; flip; pass; play again"
        return "; ".join(map(str, state._phase.options)) or usual
    if isinstance(state, freeze_tag.State):
        return "penny missed; nickel hit penny 2; penny hit nickel and went off; pass"
    return ", ".join(map(str, islice(game.legal_events(state), 8))) or "(the game is over)"


def is_placing(state: object) -> bool:
    return isinstance(state, black_ice.State) and isinstance(state._phase, Placing)


def is_choice(state: object, line: str) -> bool:
    """Whether the line answers a choice. An option comes before a command of its name."""
    with suppress(NotationError, IllegalEventError):
        if isinstance(state, black_ice.State):
            event = black_ice.read_answer(state, line, Random(0))
            return event.kind == "choose" and not black_ice.why_not(state, event)
    return False


def computers_event(game: Game, state: object, rng: Random) -> object:
    if isinstance(state, black_ice.State):
        return black_ice.Planner()(state, rng)
    return any_event(game, state, rng)


def option_name(state: object, typed: str) -> str:
    """The standard spelling of an option: ``senior_gap`` for ``Senior Gap``."""
    head, dot, key = normalise(typed).partition(".")
    if isinstance(state, black_ice.State):
        return as_name(head) + dot + token_name(key)
    return as_name(head) + dot + as_name(key) if isinstance(state, freeze_tag.State) else typed


def warnings(game: Game, start: object, first: object) -> Iterator[str]:
    """What would mislead in a simulation from `start`, compared with one from `first`."""
    if not isinstance(start, black_ice.State):
        return
    first = first if isinstance(first, black_ice.State) else start
    stock, other = start.rules.stock, first.rules.stock
    own_tokens = default_start(game).rules.stock.keys() - black_ice.GAME.tokens.keys()
    for token in sorted(own_tokens - {*stock, *start.tokens.values()}):
        yield f"under these options, {game.name} has no {token}."
    changed = sorted(token for token in {*stock, *other} if stock.get(token) != other.get(token))
    if changed and not is_placing(start) and not is_placing(first):
        tokens = listed(changed, "and")
        yield f"the placing is over, so the stock of {tokens} plays no part in this race."
