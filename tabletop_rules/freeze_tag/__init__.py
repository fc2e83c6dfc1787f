"""Tabletop Freeze Tag, by Calen Robertson: a nickel chases three pennies."""

from ._api import (
    GAME,
    apply,
    chances,
    facts,
    holds,
    legal_events,
    new_game,
    outcome,
    parse_event,
    preview,
    prompt,
    random_event,
    rematch,
    step,
    why_not,
)
from ._effects import Effect, Frozen, Returned, Thawed, TurnStarted, Won
from ._events import Event, Flick, Happening, Hit, Pass, WentOff
from ._options import NICKEL, PENNIES, Coin, Rescuer, Rules, Side
from ._prompts import Prompt
from ._skill import Skill
from ._state import State

__all__ = [
    "GAME",
    "NICKEL",
    "PENNIES",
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
    "apply",
    "chances",
    "facts",
    "holds",
    "legal_events",
    "new_game",
    "outcome",
    "parse_event",
    "preview",
    "prompt",
    "random_event",
    "rematch",
    "step",
    "why_not",
]
