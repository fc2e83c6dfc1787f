"""What any game is built on. These names are also exported from ``tabletop_rules``."""

from ._description import Option, RuleText
from ._errors import (
    FormatError,
    IllegalEventError,
    NotationError,
    Refusal,
    SetupError,
    TabletopError,
    WrongTypeError,
)
from ._game import Game, HostGame, Outcome, Step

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
