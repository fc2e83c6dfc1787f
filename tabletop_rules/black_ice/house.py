"""House rules: what `black_ice.variant` makes a new game of.

Derive from `Rule`, `Token` or `Catcher`, and override *hooks*, the methods that the engine calls. A
hook looks at a `View` of the race, and yields *actions*, which the engine checks and carries out:

>>> from tabletop_rules import black_ice
>>> from tabletop_rules.black_ice.house import Advance, Token
>>> class Portal(Token):
...     name, count = "portal", 2
...     def on_stop(self, race, piece):
...         yield Advance(piece, 10)
>>> game = black_ice.variant("portals", Portal())
>>> print(game.step(game.new_game(given="portal at a3"), "rolled 3,5,1").effects[1])
Red small goes from a3 to a13 (portal).
"""

from ._model.hooks import (
    Action,
    AddToken,
    Advance,
    Catch,
    Catcher,
    ChangeLane,
    Mark,
    Release,
    RemoveToken,
    Rule,
    SetDie,
    Swap,
    Token,
    Wreck,
)
from ._model.view import View
from ._rules.referee import HouseRuleError

__all__ = [
    "Action",
    "AddToken",
    "Advance",
    "Catch",
    "Catcher",
    "ChangeLane",
    "HouseRuleError",
    "Mark",
    "Release",
    "RemoveToken",
    "Rule",
    "SetDie",
    "Swap",
    "Token",
    "View",
    "Wreck",
]
