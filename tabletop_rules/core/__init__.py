"""What both games share. These names are also exported from ``tabletop_rules``."""

from ._errors import (
    FormatError,
    IllegalEventError,
    NotationError,
    Refusal,
    SetupError,
    TabletopError,
    WrongTypeError,
)
from ._game import Game, Outcome, Step

__all__ = [
    "FormatError",
    "Game",
    "IllegalEventError",
    "NotationError",
    "Outcome",
    "Refusal",
    "SetupError",
    "Step",
    "TabletopError",
    "WrongTypeError",
]
