"""Exact odds from a position of any `Game`, where it has few enough states to visit them all."""

from ._chain import TooManyStatesError
from ._odds import LimitLeftOut, Odds, chance, odds

__all__ = ["LimitLeftOut", "Odds", "TooManyStatesError", "chance", "odds"]
