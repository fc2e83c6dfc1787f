"""The sides, the coins and the options."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Final, Literal, TypeAlias

import attrs

from ..core import SetupError
from ..core._options import (
    build_rules,
    choice_faults,
    member,
    option_items,
    option_name,
    read_value,
    value_text,
)

Coin: TypeAlias = int | Literal["nickel"]
"""A penny's number, or `NICKEL`."""

NAME: Final = "freeze-tag"
NICKEL: Final = "nickel"
PENNIES: Final = (1, 2, 3)
COINS: Final[tuple[Coin, ...]] = (*PENNIES, NICKEL)


class Side(StrEnum):
    PENNIES = "pennies"
    NICKEL = "nickel"


SIDES: Final = tuple(Side)
DEFAULT_PLAYERS: Final[Mapping[str, str]] = {Side.PENNIES: "Player 1", Side.NICKEL: "Player 2"}


class Rescuer(StrEnum):
    """Which penny can thaw another (FT6)."""

    FLICKED = "flicked"
    FLICKED_WHILE_FREE = "flicked_while_free"
    ANY_FREE = "any_free"


def _rescuer(value: Rescuer | str) -> Rescuer:
    return member(Rescuer, value)


@attrs.frozen(kw_only=True)
class Rules:
    """The options of a game of Freeze Tag."""

    limited_borders: bool = False
    rescuer: Rescuer = attrs.field(default=Rescuer.FLICKED, converter=_rescuer)

    def __attrs_post_init__(self) -> None:
        if faults := list(choice_faults(self)):
            raise SetupError(*faults)


def read_options(options: Mapping[str, str]) -> Rules:
    values = {option_name(name): read_value(text) for name, text in option_items(options)}
    return build_rules(Rules, values)


def write_options(rules: Rules) -> dict[str, str]:
    return {name: value_text(value) for name, value in attrs.asdict(rules).items()}
