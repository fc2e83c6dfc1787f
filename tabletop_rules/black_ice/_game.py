"""The game as one value, for the shared tools and for hosts that serve several games."""

from collections.abc import Mapping
from typing import TypeAlias, get_args

from ..core import HostGame, Outcome
from ..core._frozen_map import FrozenMap
from ..core._game import Narrator
from ..core._options.declaring import public_options
from ..core._options.text import read_options, write_options
from . import _api
from ._dialogue import read_answer, status, tell
from ._formats import fact_language
from ._formats.effect_fields import effect_fields
from ._model.board import TEAMS, Team
from ._model.effects import REASONS, Effect, StandardEffect
from ._model.events import EVENT_KINDS, Event
from ._model.house_rules import NAME, RULEBOOK, STANDARD
from ._model.options import MOST_PLAYERS, Rules
from ._model.prompts import Prompt, StandardPrompt
from ._model.state import State
from ._model.tokens import BUILT_IN
from ._rules import legality, machine, odds


def _standard_outcome(state: State) -> Outcome[Team] | None:
    """Refuse a variant's state too, since the tools check a start state with `GAME.outcome`."""
    return machine.outcome(_api.checked_under(STANDARD, state)._phase)


def _read_options(options: Mapping[str, str]) -> Rules:
    return read_options(Rules, options)  # Not a `partial`, whose copies are not equal.


BlackIce: TypeAlias = HostGame[Rules, State, Event, Effect, Prompt, Team]

GAME: BlackIce = HostGame(
    name=NAME,
    read_options=_read_options,
    write_options=write_options,
    new_game=_api.new_game,
    step=_api.step,
    parse_event=_api.parse_event,
    legal_events=_api.legal_events,
    outcome=_standard_outcome,
    goal=(
        "Be the first team to drive its three pieces home and stack them into a tree; "
        "or, once any piece has crashed, end the race with more pieces left."
    ),
    sides=TEAMS,
    max_players=MOST_PLAYERS,
    options=public_options(Rules),
    rulebook=RULEBOOK,
    tokens=FrozenMap({name: token.rule for name, token in BUILT_IN.items()}),
    prompt_kinds=tuple(prompt.kind for prompt in get_args(StandardPrompt)),
    event_kinds=EVENT_KINDS,
    effect_kinds=tuple(effect.kind for effect in get_args(StandardEffect)),
    refusal_codes=legality.REFUSAL_CODES,
    outcome_reasons=tuple(REASONS),
    random_model="uniform choices, fair dice, and tokens placed at random",
    prompt=_api.prompt,
    chances=_api.chances,
    random_event=_api.random_event,
    holds=_api.holds,
    facts=_api.facts,
    explain_fact=fact_language.explain_fact,
    effect_fields=effect_fields,
    to_json=_api.to_json,
    from_json=_api.from_json,
    to_dict=_api.to_dict,
    render_text=_api.render_text,
    render_svg=_api.render_svg,
    side_of=_api.side_of,
    is_chance=_api.is_chance,
    event_from_dict=_api.event_from_dict,
    position_key=odds.position_key,
    turns_left=odds.turns_left,
    read_answer=read_answer,
    narrate=Narrator(_api.step, tell),
    status=status,
)
