"""The Fast and Ferocious; or, Black Ice, by Todd Oravic: a dice race through obstacles.

Begin with `new_game`, ask `prompt` what is awaited, and tell `step` what happened:

>>> from tabletop_rules import black_ice
>>> state = black_ice.new_game(given="empty board")
>>> print(black_ice.prompt(state))
Red: roll three dice for small, medium, large.
>>> print(black_ice.step(state, "rolled 3,5,1").effects[0])
Red small drives from a0 to a3.
"""

from . import house
from ._api import apply, is_chance, parse_event, prompt, random_event, side_of, step, why_not
from ._dialogue import narrate, read_answer, status
from ._formats.facts import holds
from ._formats.givens import amend, facts, new_game
from ._game import GAME, variant
from ._model.board import LANES, Block, Piece, Spot, Team
from ._model.effects import (
    BoardCleared,
    Caught,
    Crashed,
    DieSet,
    Effect,
    Finished,
    Held,
    LockChanged,
    Marked,
    Moved,
    Placed,
    RaceStarted,
    Released,
    StackAllowed,
    Stacked,
    StackFailed,
    Stopped,
    Tied,
    TokenAdded,
    TokenRemoved,
    TurnSkipped,
    TurnStarted,
    Won,
    Wrecked,
)
from ._model.events import Choose, Event, Flip, Pass, Place, PlayAgain, Roll
from ._model.options import (
    CrashOn,
    DiceOrder,
    FinishBlock,
    RearEnding,
    Rules,
    SmallPiece,
    Traffic,
    TreeChip,
)
from ._model.prompts import (
    ChipPrompt,
    ChoicePrompt,
    Drive,
    HouseFlipPrompt,
    HouseRollPrompt,
    LaneRollPrompt,
    PlacementPrompt,
    PlayAgainPrompt,
    Prompt,
    RollPrompt,
    TreeRollPrompt,
)
from ._model.state import PieceState, State
from ._model.tokens import TrollHolds
from ._pictures.svg import render_svg
from ._pictures.text import render_text
from ._planning.planner import Planner
from ._planning.traps import shut_in
from ._rules.choices import chances, legal_events, random_placements
from ._rules.machine import outcome
from ._save import event_from_dict, from_json, to_dict, to_json

__all__ = [
    "GAME",
    "LANES",
    "Block",
    "BoardCleared",
    "Caught",
    "ChipPrompt",
    "ChoicePrompt",
    "Choose",
    "CrashOn",
    "Crashed",
    "DiceOrder",
    "DieSet",
    "Drive",
    "Effect",
    "Event",
    "FinishBlock",
    "Finished",
    "Flip",
    "Held",
    "HouseFlipPrompt",
    "HouseRollPrompt",
    "LaneRollPrompt",
    "LockChanged",
    "Marked",
    "Moved",
    "Pass",
    "Piece",
    "PieceState",
    "Place",
    "Placed",
    "PlacementPrompt",
    "Planner",
    "PlayAgain",
    "PlayAgainPrompt",
    "Prompt",
    "RaceStarted",
    "RearEnding",
    "Released",
    "Roll",
    "RollPrompt",
    "Rules",
    "SmallPiece",
    "Spot",
    "StackAllowed",
    "StackFailed",
    "Stacked",
    "State",
    "Stopped",
    "Team",
    "Tied",
    "TokenAdded",
    "TokenRemoved",
    "Traffic",
    "TreeChip",
    "TreeRollPrompt",
    "TrollHolds",
    "TurnSkipped",
    "TurnStarted",
    "Won",
    "Wrecked",
    "amend",
    "apply",
    "chances",
    "event_from_dict",
    "facts",
    "from_json",
    "holds",
    "house",
    "is_chance",
    "legal_events",
    "narrate",
    "new_game",
    "outcome",
    "parse_event",
    "prompt",
    "random_event",
    "random_placements",
    "read_answer",
    "render_svg",
    "render_text",
    "shut_in",
    "side_of",
    "status",
    "step",
    "to_dict",
    "to_json",
    "variant",
    "why_not",
]
