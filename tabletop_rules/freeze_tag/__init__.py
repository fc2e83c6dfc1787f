"""Tabletop Freeze Tag, by Calen Robertson: a nickel chases three pennies.

Begin with `new_game`, ask `prompt` what is awaited, and tell `step` what happened:

>>> from tabletop_rules import freeze_tag
>>> state = freeze_tag.new_game()
>>> print(freeze_tag.prompt(state))
Pennies: flick penny 1, penny 2 or penny 3.
>>> print(freeze_tag.step(state, "penny hit nickel").effects[0])
Penny 1 collides with the nickel and is frozen.
"""

from ._api import (
    GAME,
    apply,
    chances,
    holds,
    is_chance,
    narrate,
    new_game,
    parse_event,
    preview,
    random_event,
    read_answer,
    rematch,
    side_of,
    status,
    step,
    why_not,
)
from ._choices import Skill, legal_events
from ._events import (
    Effect,
    Event,
    Flick,
    Frozen,
    Happening,
    Hit,
    Pass,
    Returned,
    Thawed,
    TurnStarted,
    WentOff,
    Won,
)
from ._options import NICKEL, Coin, Rescuer, Rules, Side
from ._pictures import render_svg, render_text
from ._save import event_from_dict, from_json, to_dict, to_json
from ._state import Prompt, State, outcome, prompt
from ._text import amend, facts

__all__ = [
    "GAME",
    "NICKEL",
    "Coin",
    "Effect",
    "Event",
    "Flick",
    "Frozen",
    "Happening",
    "Hit",
    "Pass",
    "Prompt",
    "Rescuer",
    "Returned",
    "Rules",
    "Side",
    "Skill",
    "State",
    "Thawed",
    "TurnStarted",
    "WentOff",
    "Won",
    "amend",
    "apply",
    "chances",
    "event_from_dict",
    "facts",
    "from_json",
    "holds",
    "is_chance",
    "legal_events",
    "narrate",
    "new_game",
    "outcome",
    "parse_event",
    "preview",
    "prompt",
    "random_event",
    "read_answer",
    "rematch",
    "render_svg",
    "render_text",
    "side_of",
    "status",
    "step",
    "to_dict",
    "to_json",
    "why_not",
]
