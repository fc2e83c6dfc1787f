"""Pure rules engines for Tabletop Freeze Tag and The Fast and Ferocious; or, Black Ice.

Start with ``from tabletop_rules import black_ice, freeze_tag``.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.4.0"
__all__ = [
    "FormatError",
    "Game",
    "HostGame",
    "IllegalEventError",
    "NotationError",
    "Option",
    "Outcome",
    "Record",
    "Refusal",
    "RuleText",
    "SetupError",
    "Step",
    "TabletopError",
    "WrongTypeError",
]

if TYPE_CHECKING:
    from tabletop_rules.core import *
    from tabletop_rules.records import Record
else:
    # Names load on first use. pytest imports this package for its plug-in in every project
    # of an environment, and those that play no game should not pay for attrs.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(".records" if name == "Record" else ".core", __name__), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
