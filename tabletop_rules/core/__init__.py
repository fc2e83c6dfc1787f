"""What any game is built on. These names are also exported from ``tabletop_rules``."""

import typing as _typing

from ._game import Game as Game
from ._game import HostGame as HostGame
from ._game import Option as Option
from ._game import Outcome as Outcome
from ._game import RuleText as RuleText
from ._game import Step as Step
from ._messages import FormatError as FormatError
from ._messages import IllegalEventError as IllegalEventError
from ._messages import NotationError as NotationError
from ._messages import Refusal as Refusal
from ._messages import SetupError as SetupError
from ._messages import TabletopError as TabletopError
from ._messages import WrongTypeError as WrongTypeError

if not _typing.TYPE_CHECKING:  # help() needs the list. A type checker goes by each `as`.
    __all__ = [name for name in dir() if not name.startswith("_")]
