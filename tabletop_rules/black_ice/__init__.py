"""The Fast and Ferocious; or, Black Ice, by Todd Oravic: a dice race through obstacles.

Begin with `new_game`, ask `prompt` what is awaited, and tell `step` what happened:

>>> from tabletop_rules import black_ice
>>> state = black_ice.new_game(given="empty board")
>>> print(black_ice.prompt(state))
Red: roll three dice for small, medium, large.
>>> print(black_ice.step(state, "rolled 3,5,1").effects[0])
Red small drives from a0 to a3.
"""

import typing as _typing

from . import house as house
from ._api import apply as apply
from ._api import is_chance as is_chance
from ._api import parse_event as parse_event
from ._api import prompt as prompt
from ._api import random_event as random_event
from ._api import side_of as side_of
from ._api import step as step
from ._api import why_not as why_not
from ._dialogue import narrate as narrate
from ._dialogue import read_answer as read_answer
from ._dialogue import status as status
from ._formats.facts import holds as holds
from ._formats.givens import amend as amend
from ._formats.givens import facts as facts
from ._formats.givens import new_game as new_game
from ._game import GAME as GAME
from ._game import variant as variant
from ._model.board import LANES as LANES
from ._model.board import Block as Block
from ._model.board import Piece as Piece
from ._model.board import Spot as Spot
from ._model.board import Team as Team
from ._model.effects import BoardCleared as BoardCleared
from ._model.effects import Caught as Caught
from ._model.effects import Crashed as Crashed
from ._model.effects import DieSet as DieSet
from ._model.effects import Effect as Effect
from ._model.effects import Finished as Finished
from ._model.effects import Held as Held
from ._model.effects import LockChanged as LockChanged
from ._model.effects import Marked as Marked
from ._model.effects import Moved as Moved
from ._model.effects import Placed as Placed
from ._model.effects import RaceStarted as RaceStarted
from ._model.effects import Released as Released
from ._model.effects import StackAllowed as StackAllowed
from ._model.effects import Stacked as Stacked
from ._model.effects import StackFailed as StackFailed
from ._model.effects import Stopped as Stopped
from ._model.effects import Tied as Tied
from ._model.effects import TokenAdded as TokenAdded
from ._model.effects import TokenRemoved as TokenRemoved
from ._model.effects import TurnSkipped as TurnSkipped
from ._model.effects import TurnStarted as TurnStarted
from ._model.effects import Won as Won
from ._model.effects import Wrecked as Wrecked
from ._model.events import Choose as Choose
from ._model.events import Event as Event
from ._model.events import Flip as Flip
from ._model.events import Pass as Pass
from ._model.events import Place as Place
from ._model.events import PlayAgain as PlayAgain
from ._model.events import Roll as Roll
from ._model.options import CrashOn as CrashOn
from ._model.options import DiceOrder as DiceOrder
from ._model.options import FinishBlock as FinishBlock
from ._model.options import RearEnding as RearEnding
from ._model.options import Rules as Rules
from ._model.options import SmallPiece as SmallPiece
from ._model.options import Traffic as Traffic
from ._model.options import TreeChip as TreeChip
from ._model.prompts import ChipPrompt as ChipPrompt
from ._model.prompts import ChoicePrompt as ChoicePrompt
from ._model.prompts import Drive as Drive
from ._model.prompts import HouseFlipPrompt as HouseFlipPrompt
from ._model.prompts import HouseRollPrompt as HouseRollPrompt
from ._model.prompts import LaneRollPrompt as LaneRollPrompt
from ._model.prompts import PlacementPrompt as PlacementPrompt
from ._model.prompts import PlayAgainPrompt as PlayAgainPrompt
from ._model.prompts import Prompt as Prompt
from ._model.prompts import RollPrompt as RollPrompt
from ._model.prompts import TreeRollPrompt as TreeRollPrompt
from ._model.state import PieceState as PieceState
from ._model.state import State as State
from ._model.tokens import TrollHolds as TrollHolds
from ._pictures.svg import render_svg as render_svg
from ._pictures.text import render_text as render_text
from ._planning.planner import Planner as Planner
from ._planning.traps import shut_in as shut_in
from ._rules.choices import chances as chances
from ._rules.choices import legal_events as legal_events
from ._rules.choices import random_placements as random_placements
from ._rules.machine import outcome as outcome
from ._save import event_from_dict as event_from_dict
from ._save import from_json as from_json
from ._save import to_dict as to_dict
from ._save import to_json as to_json

if not _typing.TYPE_CHECKING:  # help() needs the list. A type checker goes by each `as`.
    __all__ = [name for name in dir() if not name.startswith("_")]
