"""Tabletop Freeze Tag, by Calen Robertson: a nickel chases three pennies.

Begin with `new_game`, ask `prompt` what is awaited, and tell `step` what happened:

>>> from tabletop_rules import freeze_tag
>>> state = freeze_tag.new_game()
>>> print(freeze_tag.prompt(state))
Pennies: flick penny 1, penny 2 or penny 3.
>>> print(freeze_tag.step(state, "penny hit nickel").effects[0])
Penny 1 collides with the nickel and is frozen.
"""

import typing as _typing

from ._api import GAME as GAME
from ._api import apply as apply
from ._api import chances as chances
from ._api import holds as holds
from ._api import is_chance as is_chance
from ._api import narrate as narrate
from ._api import new_game as new_game
from ._api import parse_event as parse_event
from ._api import preview as preview
from ._api import random_event as random_event
from ._api import read_answer as read_answer
from ._api import rematch as rematch
from ._api import side_of as side_of
from ._api import status as status
from ._api import step as step
from ._api import why_not as why_not
from ._choices import Skill as Skill
from ._choices import legal_events as legal_events
from ._events import Effect as Effect
from ._events import Event as Event
from ._events import Flick as Flick
from ._events import Frozen as Frozen
from ._events import Happening as Happening
from ._events import Hit as Hit
from ._events import Pass as Pass
from ._events import Returned as Returned
from ._events import Thawed as Thawed
from ._events import TurnStarted as TurnStarted
from ._events import WentOff as WentOff
from ._events import Won as Won
from ._options import NICKEL as NICKEL
from ._options import Coin as Coin
from ._options import Rescuer as Rescuer
from ._options import Rules as Rules
from ._options import Side as Side
from ._pictures import render_svg as render_svg
from ._pictures import render_text as render_text
from ._save import event_from_dict as event_from_dict
from ._save import from_json as from_json
from ._save import to_dict as to_dict
from ._save import to_json as to_json
from ._state import Prompt as Prompt
from ._state import State as State
from ._state import outcome as outcome
from ._state import prompt as prompt
from ._text import amend as amend
from ._text import facts as facts

if not _typing.TYPE_CHECKING:  # help() needs the list. A type checker goes by each `as`.
    __all__ = [name for name in dir() if not name.startswith("_")]
