"""The sides, the coins and the options."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Final, Literal, TypeAlias

import attrs

from ..core import _options
from ..core._game import Rulebook
from ..core._messages import raise_faults
from ..core._options import Choice, Limit, Number, Switch, about, choice_or_text

Coin: TypeAlias = int | Literal["nickel"]
"""A penny's number, or `NICKEL`."""

NAME: Final = "freeze-tag"
RULEBOOK: Final = Rulebook("tabletop_rules.freeze_tag")
NICKEL: Final = "nickel"
MOST_PENNIES: Final = 5


class Side(StrEnum):
    """The coins that a player flicks (FT1). A member equals its text: ``"nickel"``."""

    PENNIES = "pennies"
    NICKEL = "nickel"


SIDES: Final = tuple(Side)
DEFAULT_PLAYERS: Final[Mapping[str, str]] = {Side.PENNIES: "Player 1", Side.NICKEL: "Player 2"}


class Rescuer(StrEnum):
    """Which penny can thaw another (FT6)."""

    FLICKED = "flicked"
    FLICKED_WHILE_FREE = "flicked_while_free"
    ANY_FREE = "any_free"


@_options.documented
@attrs.frozen(kw_only=True)
class Rules:
    """The options of a game of Freeze Tag. Bad ones raise a `SetupError` that lists the faults.

    >>> from tabletop_rules import freeze_tag
    >>> print(freeze_tag.Rules(limited_borders=True, rescuer="any_free").rescuer)
    any_free

    Each option follows, with its rule and its values, the default first.
    """

    limited_borders: bool = attrs.field(
        default=False,
        metadata=about("FT9", Switch(), "Whether going off has consequences (FT9 to FT12)."),
    )
    rescuer: Rescuer = attrs.field(
        default=Rescuer.FLICKED,
        converter=choice_or_text,
        metadata=about("FT6", Choice(Rescuer), "Which penny can thaw another."),
    )
    pennies: int = attrs.field(
        default=3,
        metadata=about("FT14", Number(1, MOST_PENNIES), "How many pennies there are."),
    )
    turn_limit: int | None = attrs.field(
        default=None,
        converter=_options.limit_or_text,
        metadata=about("FT14", Limit(), "The nickel's turns, after which the pennies win."),
    )

    def __attrs_post_init__(self) -> None:
        raise_faults(_options.settle_options(self))


def pennies_of(rules: Rules) -> tuple[int, ...]:
    return tuple(range(1, rules.pennies + 1))


def coins_of(rules: Rules) -> tuple[Coin, ...]:
    return (*pennies_of(rules), NICKEL)
