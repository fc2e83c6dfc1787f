"""What the rules made of an event."""

from typing import ClassVar, Literal, TypeAlias

import attrs

from ._events import coin_name
from ._options import NICKEL, Coin, Side


@attrs.frozen
class Frozen:
    """A free penny turns tails up."""

    kind: ClassVar[Literal["frozen"]] = "frozen"
    penny: int
    rule: str

    def __str__(self) -> str:
        cause = "collides with the nickel" if self.rule == "FT5" else "goes off"
        return f"Penny {self.penny} {cause} and is frozen."


@attrs.frozen
class Thawed:
    """A frozen penny turns heads up."""

    kind: ClassVar[Literal["thawed"]] = "thawed"
    penny: int
    rule: str

    def __str__(self) -> str:
        return f"Penny {self.penny} is thawed."


@attrs.frozen
class Returned:
    """A coin that went off is put back: where it left, unless `to_centre`."""

    kind: ClassVar[Literal["returned"]] = "returned"
    coin: Coin
    to_centre: bool
    rule: str

    def __str__(self) -> str:
        coin = "The nickel" if self.coin == NICKEL else coin_name(self.coin).capitalize()
        return f"{coin} comes back {'to the centre' if self.to_centre else 'where it left'}."


@attrs.frozen
class TurnStarted:
    """It is now this side's turn."""

    kind: ClassVar[Literal["turn-started"]] = "turn-started"
    rule: ClassVar[str] = "FT3"
    side: Side

    def __str__(self) -> str:
        return "It is the nickel's turn." if self.side == NICKEL else "It is the pennies' turn."


@attrs.frozen
class Won:
    """The game is over."""

    kind: ClassVar[Literal["won"]] = "won"
    winner: Side
    reason: str
    rule: str

    def __str__(self) -> str:
        if self.winner == NICKEL:
            return "Every penny is frozen: the nickel wins."
        if self.reason == "turn-limit":
            return "The nickel has run out of turns: the pennies win."
        return "The nickel was knocked off: the pennies win."


Effect: TypeAlias = Frozen | Thawed | Returned | TurnStarted | Won
