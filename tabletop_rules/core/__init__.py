"""What any game is built on. These names are also exported from ``tabletop_rules``."""

from ._game import Game, HostGame, Option, Outcome, RuleText, Step
from ._messages import (
    FormatError,
    IllegalEventError,
    NotationError,
    Refusal,
    SetupError,
    TabletopError,
    WrongTypeError,
)

__all__ = [
    "FormatError",
    "Game",
    "HostGame",
    "IllegalEventError",
    "NotationError",
    "Option",
    "Outcome",
    "Refusal",
    "RuleText",
    "SetupError",
    "Step",
    "TabletopError",
    "WrongTypeError",
]
