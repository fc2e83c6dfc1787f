"""What an effect's data can hold, so that a script's misspelling is an error."""

from collections.abc import Collection
from typing import get_args

from ..core._data.described import fields_of
from ._effects import Effect
from ._flick import WINS
from ._options import RULEBOOK, SIDES, coins_of
from ._state import State


def effect_fields(state: State, kind: str) -> dict[str, Collection[object]]:
    """Each field of this kind of effect, with the values that it can have in this game."""
    values: dict[str, Collection[object]] = {
        "rule": tuple(RULEBOOK),
        "penny": state.pennies,
        "coin": coins_of(state.rules),
        "to_centre": (True, False),
        "side": SIDES,
        "winner": SIDES,
        "reason": tuple(WINS),
    }
    return fields_of(kind, get_args(Effect), values)
