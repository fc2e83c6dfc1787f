"""Command-line features that differ from game to game. The state's type identifies the game."""

from collections.abc import Set
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any

from ... import black_ice, freeze_tag
from ..._tools.setup import default_start
from ...black_ice._model.board import TEAMS
from ...black_ice._model.state import one_of
from ...black_ice._model.vocabulary import token_name
from ...core import NotationError, SetupError, Step, TabletopError
from ...core._game import AnyGame
from ...core._options.text import as_name
from ...core._text.typed import normalise, normalise_line
from ...freeze_tag._events import coin_name
from ...records import AnyRecord
from .io import narration


def picture(record: AnyRecord, view: str | None = None, *, svg: bool = False) -> str:
    game, state = record.game, record.state
    if view and isinstance(state, black_ice.State):
        return (black_ice.render_svg if svg else black_ice.render_text)(state, view)
    _check_view(state, view)
    if render := game.render_svg if svg else game.render_text:
        return render(state)
    if svg:
        raise SetupError(f"The game {game.name} has no render_svg.")
    status = game.outcome(state) or (game.prompt and game.prompt(state))
    return f"{state!r}\n{status}" if status else repr(state)


def _check_view(state: Any, view: str | None) -> None:
    if view and not isinstance(state, black_ice.State):
        raise SetupError("Only Black Ice can be seen from either side.")


def players_view(state: Any, view: str | None, computer: Set[str]) -> str | None:
    """The team to view the board from: `view`, or else yellow if the computer plays only red."""
    _check_view(state, view)
    if view:
        return one_of(TEAMS, view)
    return "yellow" if isinstance(state, black_ice.State) and computer == {"red"} else None


def picture_within(record: AnyRecord, view: str | None, lines: int) -> str:
    """The picture. Black Ice's is tall, so it keeps only the captions that fit in `lines`."""
    if isinstance(record.state, black_ice.State):
        from ...black_ice._pictures import text

        team = one_of(TEAMS, view or "red")
        return text.render_text(record.state, team, captions=True, height=lines)
    return picture(record, view)


def latest_news(record: AnyRecord, prefix: str) -> list[str]:
    """The last event and its effects. Black Ice's narration names the player, so has no prefix."""
    if isinstance(before := record.undo().state, black_ice.State):
        return [black_ice.narrate(before, record.last_event or "", cite=True)]
    return [f"{prefix}{record.last_event}", *narration(record.effects)]


def is_placing(state: Any) -> bool:
    return isinstance(state, black_ice.State) and black_ice.holds(state, "awaiting placement")


def is_choice(state: Any, line: str) -> bool:
    """Whether the line answers a choice. An option comes before a command of its name."""
    if isinstance(state, black_ice.State):
        with suppress(NotationError):
            event = black_ice.read_answer(state, line, Random(0))
            return event.kind == "choose" and not black_ice.why_not(state, event)
    return False


def meant(state: Any, line: str, rng: Random) -> object:
    """The event for a typed line, which may be shorthand: ``missed`` need not name the coin."""
    if isinstance(state, black_ice.State):
        return black_ice.read_answer(state, line, rng)
    if not isinstance(state, freeze_tag.State):
        return line
    try:
        return freeze_tag.parse_event(line, state)
    except NotationError:
        steps = _with_each_coin(state, normalise_line(line))
        if not steps:
            raise
    if len({step.state for step in steps}) > 1:
        raise NotationError(f"Which penny? Say, for example, '{steps[0].event}'.")
    return steps[0].event


def _with_each_coin(state: freeze_tag.State, deed: str) -> list[Step[Any, Any, Any]]:
    """Try a `deed` such as ``missed`` with each flickable coin, and return the legal steps."""
    steps, prompt = [], freeze_tag.prompt(state)
    for coin in prompt.coins if prompt else ():
        with suppress(TabletopError):
            steps.append(freeze_tag.step(state, f"{coin_name(coin)} {deed}"))
    return steps


def option_name(state: Any, typed: str) -> str:
    """The standard spelling of a built-in game's option: ``senior_gap`` for ``Senior Gap``."""
    if not isinstance(state, black_ice.State | freeze_tag.State):
        return typed
    head, dot, key = normalise(typed).partition(".")
    return as_name(head) + dot + token_name(key)


def missing_tokens(game: AnyGame, state: Any) -> list[str]:
    """A variant's own tokens that are not in stock or on the board, as after `stock.toll=3`."""
    if not isinstance(state, black_ice.State):
        return []
    absent = default_start(game).rules.stock.keys() - {*state.rules.stock, *state.tokens.values()}
    return sorted(absent - black_ice.Rules().stock.keys())


def unused_stock(state: Any, first: Any) -> list[str]:
    """The tokens of which `state` has another stock than `first`, if it is too late to place them."""
    if any(not isinstance(each, black_ice.State) or is_placing(each) for each in (state, first)):
        return []
    own, other = state.rules.stock, first.rules.stock
    return sorted(token for token in {*own, *other} if own.get(token) != other.get(token))


def sample_events(game: AnyGame, state: Any) -> str:
    if isinstance(state, freeze_tag.State):
        return "penny missed; nickel hit penny 2; penny hit nickel and went off; pass"
    if isinstance(state, black_ice.State):
        if isinstance(prompt := black_ice.prompt(state), black_ice.ChoicePrompt):
            return "; ".join(map(str, prompt.options))
        return "toll at c17; 3 5 1; 4; yes; no; roll; flip; pass; play again"
    return ", ".join(map(str, islice(game.legal_events(state), 8))) or "(the game is over)"
