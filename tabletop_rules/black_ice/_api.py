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
from ..core._players import read_players
from ..core._sentences import quote
from ._board import TEAMS, Team
from ._choices import draw_event, draw_placings, events_of, odds_of
from ._effects import Effect
from ._events import Event, Place
from ._facts import explain_fact, givens_of, is_true
from ._legality import REFUSAL_CODES, refusal
from ._notation import read_event
from ._option_text import OPTION_HELP, read_options, write_options
from ._options import DEFAULT_PLAYERS, MOST_PLAYERS, NAME, Rules
from ._play import play
from ._prompts import Prompt, prompt_of
from ._setup import set_up
from ._state import State, index_of, outcome_of

if TYPE_CHECKING:
    from fractions import Fraction
    from random import Random

_DEFAULT_RULES = Rules()
_DESCRIBED = (*get_args(Event), *get_args(Effect), *get_args(Prompt))


def _checked(state: State) -> State:
    if type(state) is not State:
        raise wrong_type("a Black Ice state", state)
    return state


def new_game(
    rules: Rules = _DEFAULT_RULES,
    *,
    players: Mapping[Team, str | Sequence[str]] | Mapping[str, str | Sequence[str]] | None = None,
    given: str | Iterable[str] = (),
) -> State:
    """The first state: the placing, or the position that the `given` facts describe."""
    if not isinstance(rules, Rules):
        raise SetupError(f"rules must be black_ice.Rules, not {quote(rules)}.")
    faults: list[str] = []
    names = read_players(players, DEFAULT_PLAYERS, MOST_PLAYERS, faults)
    return set_up(rules, names, given, faults)


def step(state: State, event: Event | str) -> Step[State, Event, Effect]:
    """Play one event, typed or as text. Raises `IllegalEventError` if the rules refuse it."""
    if type(state) is not State:  # Tested here to save a call.
        _checked(state)
    if isinstance(event, str):
        event = read_event(event, state._match.rules.tokens)
    if refused := refusal(state, event):
        raise IllegalEventError(refused)
    return play(state, event)


def apply(state: State, *events: Event | str) -> State:
    """The state after these events."""
    return GAME.apply(_checked(state), *events)


def why_not(state: State, event: Event | str) -> Refusal | None:
    """The refusal that `step` would raise, if any. Unreadable text still raises."""
    return refusal(_checked(state), parse_event(event, state) if isinstance(event, str) else event)


def prompt(state: State) -> Prompt | None:
    """What is awaited, or ``None`` when the game is over."""
    return prompt_of(_checked(state))


def legal_events(state: State) -> Sequence[Event]:
    """Every legal event, in a fixed order. Placings name their team; other events do not."""
    return events_of(_checked(state))


def chances(state: State) -> Sequence[tuple[Event, Fraction]]:
    """Each roll or flip with its probability; empty where chance does not decide."""
    return odds_of(_checked(state))


def random_event(state: State, rng: Random) -> Event:
    """A fair roll or flip, or one of the asked team's tokens on a uniformly drawn block."""
    check_rng(rng)
    return draw_event(_checked(state), rng)


def random_placements(
    state: State, rng: Random, team: Team | str | None = None
) -> tuple[Place, ...]:
    """Events that finish the placing, or just that `team`'s part. They are legal in order.

    Under `alternate_placement`, one team's part ends where the other team has to place.
    """
    check_rng(rng)
    only = None if team is None else index_of(TEAMS, team)
    return tuple(draw_placings(_checked(state), rng, only))


def outcome(state: State) -> Outcome[Team] | None:
    """Who won and why, or ``None`` while the game goes on, as it does after a tie."""
    return outcome_of(_checked(state))


def parse_event(text: str, state: State) -> Event:
    """The typed event for this text. The state's rules say which tokens there are."""
    return read_event(text, _checked(state).rules.tokens)


def holds(state: State, fact: str) -> bool:
    """Whether a fact, such as ``red small at c17``, is true."""
    return is_true(_checked(state), fact)


def facts(state: State) -> tuple[str, ...]:
    """The position as givens. Raises `SetupError` where givens would make another game."""
    return givens_of(_checked(state))


def to_json(state: State) -> str:
    """The state's save."""
    from ._codec import to_text

    return to_text(_checked(state))


def from_json(text: str | bytes) -> State:
    """The state in a save. Raises `FormatError` unless it is one that the rules allow."""
    from ._codec import load

    return load(text)


def to_dict(
    value: State | Event | Effect | Prompt | Outcome[Team] | Refusal,
) -> dict[str, Any]:
    """JSON-ready data: a state as its save, and anything else with its `kind` and `text`."""
    from ._codec import dump

    return dump(value) if isinstance(value, State) else described(value, _DESCRIBED)


def render_text(state: State, view: Team | str = Team.RED) -> str:
    """The board from one team's side, within 80 by 24. A long track shows the rows near pieces."""
    from ._text_picture import text_picture

    return text_picture(_checked(state), TEAMS[index_of(TEAMS, view)])


def render_svg(state: State, view: Team | str = Team.RED) -> str:
    """The whole board as SVG. Each block is a group with its name as `id` and `data-block`."""
    from ._svg_picture import svg_picture

    return svg_picture(_checked(state), TEAMS[index_of(TEAMS, view)])


GAME: Game[Rules, State, Event, Effect] = Game(
    name=NAME,
    read_options=read_options,
    write_options=write_options,
    new_game=new_game,
    step=step,
    parse_event=parse_event,
    legal_events=legal_events,
    outcome=outcome,
    sides=TEAMS,
    effect_kinds=tuple(effect.kind for effect in get_args(Effect)),
    refusal_codes=REFUSAL_CODES,
    option_help=OPTION_HELP,
    random_model="fair dice, and tokens placed at random",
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
)
