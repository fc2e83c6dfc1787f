"""The game as one value, for the shared tools and for hosts that serve several games."""

from collections.abc import Mapping
from typing import get_args

from ..core import HostGame
from ..core._game import Narrator
from ..core._options.declaring import public_options
from ..core._options.text import read_options, write_options
from . import _api, _facts, _legality
from ._dialogue import read_answer, status, tell
from ._effect_fields import effect_fields
from ._effects import Effect
from ._events import EVENT_KINDS, Event
from ._flick import WINS
from ._options import NAME, RULEBOOK, SIDES, Rules, Side
from ._prompts import Prompt, PromptKind
from ._state import State, position_key, turns_left


def _read_options(options: Mapping[str, str]) -> Rules:
    return read_options(Rules, options)  # With a `partial`, a copy of GAME would not equal GAME.


GAME: HostGame[Rules, State, Event, Effect, Prompt, Side] = HostGame(
    name=NAME,
    read_options=_read_options,
    write_options=write_options,
    new_game=_api.new_game,
    step=_api.step,
    standard_step=_api.step,
    parse_event=_api.parse_event,
    legal_events=_api.legal_events,
    outcome=_api.outcome,
    goal=(
        "The nickel wins by freezing every penny with hits; the pennies can win only if an option is "
        "set, by knocking it off (limited_borders) or by outlasting it (turn_limit)."
    ),
    sides=SIDES,
    options=public_options(Rules),
    rulebook=RULEBOOK,
    prompt_kinds=get_args(PromptKind),
    event_kinds=EVENT_KINDS,
    effect_kinds=tuple(effect.kind for effect in get_args(Effect)),
    refusal_codes=_legality.REFUSAL_CODES,
    outcome_reasons=tuple(WINS),
    random_model=str(_api.DEFAULT_SKILL),
    prompt=_api.prompt,
    chances=_api.chances,
    random_event=_api.random_event,
    holds=_api.holds,
    facts=_api.facts,
    explain_fact=_facts.explain_fact,
    effect_fields=effect_fields,
    to_json=_api.to_json,
    from_json=_api.from_json,
    to_dict=_api.to_dict,
    render_text=_api.render_text,
    render_svg=_api.render_svg,
    side_of=_api.side_of,
    is_chance=_api.is_chance,
    event_from_dict=_api.event_from_dict,
    rematch=_api.rematch,
    position_key=position_key,
    turns_left=turns_left,
    read_answer=read_answer,
    narrate=Narrator(_api.step, tell),
    status=status,
)
