"""House rules: what `black_ice.variant` makes a new game of.

Derive from `Rule`, `Token` or `Catcher`, and override *hooks*, the methods that the engine calls. A
hook looks at a `View` of the race, and yields *actions*, which the engine checks and carries out.
`Rule` has an example.
"""

import typing as _typing

from ._model.hooks import Action as Action
from ._model.hooks import AddToken as AddToken
from ._model.hooks import Advance as Advance
from ._model.hooks import Catch as Catch
from ._model.hooks import Catcher as Catcher
from ._model.hooks import ChangeLane as ChangeLane
from ._model.hooks import Mark as Mark
from ._model.hooks import Release as Release
from ._model.hooks import RemoveToken as RemoveToken
from ._model.hooks import Rule as Rule
from ._model.hooks import SetDie as SetDie
from ._model.hooks import Swap as Swap
from ._model.hooks import Token as Token
from ._model.hooks import Wreck as Wreck
from ._model.view import View as View
from ._rules.referee import HouseRuleError as HouseRuleError

if not _typing.TYPE_CHECKING:  # help() needs the list. A type checker goes by each `as`.
    __all__ = [name for name in dir() if not name.startswith("_")]
