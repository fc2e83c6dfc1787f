"""The functions that hosts call. Each checks its arguments, then joins text to rules.

Saves and pictures are imported on first use, which keeps importing the game quick.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, get_args

from ..core import Game, IllegalEventError, Outcome, Refusal, SetupError, Step
from ..core._checks import check_rng
from ..core._data import described
from ..core._errors import wrong_type
from ..core._options import choice_help
from ..core._players import read_players
from ..core._sentences import quote
from ._choices import events_of
from ._effects import Effect
from ._events import Event, Flick
from ._facts import explain_fact, givens_of, is_true, set_up
from ._flick import play, resolve
from ._legality import REFUSAL_CODES, is_unmatched, refusal
from ._notation import read_event
from ._options import DEFAULT_PLAYERS, NAME, SIDES, Rules, Side, read_options, write_options
from ._prompts import Prompt, prompt_of
from ._skill import Skill
from ._state import State, outcome_of

if TYPE_CHECKING:
    from fractions import Fraction
    from random import Random

_DEFAULT_RULES = Rules()
_DESCRIBED = (*get_args(Event), *get_args(Effect), Prompt)
_DEFAULT_SKILL = Skill()


def _checked(state: State) -> State:
    if type(state) is not State:
        raise wrong_type("a Freeze Tag state", state)
    return state


def new_game(
    rules: Rules = _DEFAULT_RULES,
    *,
    players: Mapping[Side, str | Sequence[str]] | Mapping[str, str | Sequence[str]] | None = None,
    given: str | Iterable[str] = (),
) -> State:
    """The first state: the opening, or the position that the `given` facts describe."""
    if not isinstance(rules, Rules):
        raise SetupError(f"rules must be freeze_tag.Rules, not {quote(rules)}.")
    faults: list[str] = []
    return set_up(rules, read_players(players, DEFAULT_PLAYERS, 1, faults), given, faults)


def rematch(state: State) -> State:
    """The next game, with the roles switched (FT8). Refused as ``not-over`` before the end."""
    if awaited := prompt(state):
        raise IllegalEventError(Refusal("not-over", "FT8", f"Finish this game first. {awaited}"))
    return set_up(state.rules, state._players[::-1], (), [])


def step(state: State, event: Event | str) -> Step[State, Event, Effect]:
    """Play one event, typed or as text. Raises `IllegalEventError` if the rules refuse it."""
    _checked(state)
    if isinstance(event, str):
        event = read_event(event, state)
    if refused := refusal(state, event):
        raise IllegalEventError(refused)
    return play(state, event)


def apply(state: State, *events: Event | str) -> State:
    """The state after these events."""
    return GAME.apply(_checked(state), *events)


def why_not(state: State, event: Event | str) -> Refusal | None:
    """The refusal that `step` would raise, if any. Unreadable text still raises."""
    return refusal(_checked(state), read_event(event, state) if isinstance(event, str) else event)


def preview(state: State, flick: Flick | str) -> tuple[Effect, ...]:
    """The effects of a flick still under way. As the flick grows, they only grow."""
    event = step(state, flick).event
    if not isinstance(event, Flick):
        raise wrong_type("a flick", event)
    effects: list[Effect] = []
    resolve(state, event, effects)
    return tuple(effects)


def prompt(state: State) -> Prompt | None:
    """What is awaited, or ``None`` when the game is over."""
    return prompt_of(_checked(state))


def legal_events(state: State) -> Sequence[Event]:
    """A shortest flick for each coin and distinct next state, then the pass if it is legal."""
    return events_of(_checked(state))


def chances(state: State) -> Sequence[tuple[Event, Fraction]]:
    """Always empty: skill decides a flick, not dice."""
    _checked(state)
    return ()


def random_event(state: State, rng: Random) -> Event:
    """A plausible flick, as the default `Skill` would make it."""
    check_rng(rng)
    return _DEFAULT_SKILL(_checked(state), rng)


def outcome(state: State) -> Outcome[Side] | None:
    """Who won and why, or ``None`` while the game goes on."""
    return outcome_of(_checked(state))


def parse_event(text: str, state: State) -> Event:
    """The typed event for this text. The state decides which penny a bare ``penny`` is.

    If no penny fits there is no such event, so this raises the refusal that `step` would.
    """
    event = read_event(text, _checked(state))
    if is_unmatched(event) and (refused := refusal(state, event)):
        raise IllegalEventError(refused)
    return event


def holds(state: State, fact: str) -> bool:
    """Whether a fact, such as ``penny 2 frozen``, is true."""
    return is_true(_checked(state), fact)


def facts(state: State) -> tuple[str, ...]:
    """The position as givens. Raises `SetupError` within the opening and after the end."""
    return givens_of(_checked(state))


def to_json(state: State) -> str:
    """The state's save."""
    from ._save import to_text

    return to_text(_checked(state))


def from_json(text: str | bytes) -> State:
    """The state in a save. Raises `FormatError` unless it is one that the rules allow."""
    from ._save import load

    return load(text)


def to_dict(
    value: State | Event | Effect | Prompt | Outcome[Side] | Refusal,
) -> dict[str, Any]:
    """JSON-ready data: a state as its save, and anything else with its `kind` and `text`."""
    from ._save import dump

    return dump(value) if isinstance(value, State) else described(value, _DESCRIBED)


def render_text(state: State) -> str:
    """The coins and whose turn it is, as lines of text."""
    from ._pictures import text_picture

    return text_picture(_checked(state))


def render_svg(state: State) -> str:
    """The same as SVG. Each coin is a group with its name as `data-coin`."""
    from ._pictures import svg_picture

    return svg_picture(_checked(state))


GAME: Game[Rules, State, Event, Effect] = Game(
    name=NAME,
    read_options=read_options,
    write_options=write_options,
    new_game=new_game,
    step=step,
    parse_event=parse_event,
    legal_events=legal_events,
    outcome=outcome,
    sides=SIDES,
    effect_kinds=tuple(effect.kind for effect in get_args(Effect)),
    refusal_codes=REFUSAL_CODES,
    option_help=choice_help(Rules),
    random_model=str(_DEFAULT_SKILL),
    prompt=prompt,
    chances=chances,
    random_event=random_event,
    holds=holds,
    facts=facts,
    explain_fact=explain_fact,
    to_json=to_json,
    from_json=from_json,
    to_dict=to_dict,
    render_text=render_text,
    render_svg=render_svg,
    rematch=rematch,
)
