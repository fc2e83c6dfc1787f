"""Events, which happen at the table, and effects, which are what the rules make of them."""

from collections.abc import Iterable
from typing import ClassVar, Final, Literal, TypeAlias, cast, get_args

import attrs

from ..core._values import as_tuple, builtin, member
from ._options import NICKEL, Coin, Side


def coin_name(coin: Coin) -> str:
    return f"penny {coin}" if type(coin) is int else str(coin)


def _coin(coin: Coin) -> Coin:
    return cast("Coin", builtin(coin))


@attrs.frozen(eq=False)
class Hit:
    """One coin pushed another. A hit has no direction: ``Hit(a, b) == Hit(b, a)``."""

    kind: ClassVar[Literal["hit"]] = "hit"
    a: Coin = attrs.field(converter=_coin)
    b: Coin = attrs.field(converter=_coin)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Hit):
            return NotImplemented
        return (self.a, self.b) in ((other.a, other.b), (other.b, other.a))

    def __hash__(self) -> int:
        return hash(frozenset((self.a, self.b)))

    def __str__(self) -> str:
        return f"{coin_name(self.a)} hit {coin_name(self.b)}"


@attrs.frozen
class WentOff:
    """A coin crossed the border, or fell off the table."""

    kind: ClassVar[Literal["went-off"]] = "went-off"
    coin: Coin = attrs.field(converter=_coin)

    def __str__(self) -> str:
        return f"{coin_name(self.coin)} went off"


Happening: TypeAlias = Hit | WentOff


def coins_in(happening: Happening) -> tuple[Coin, ...]:
    return (happening.a, happening.b) if isinstance(happening, Hit) else (happening.coin,)


def _happenings(happenings: Iterable[Happening]) -> tuple[Happening, ...]:
    return as_tuple(happenings)


@attrs.frozen
class Flick:
    """The coin that was flicked and all that happened, in order, until the coins came to rest.

    >>> from tabletop_rules.freeze_tag import NICKEL, Flick, Hit, WentOff
    >>> print(Flick(1, [Hit(1, NICKEL), WentOff(1)]))
    penny 1 hit nickel, penny 1 went off
    """

    kind: ClassVar[Literal["flick"]] = "flick"
    coin: Coin = attrs.field(converter=_coin)
    happenings: tuple[Happening, ...] = attrs.field(default=(), converter=_happenings)

    def __str__(self) -> str:
        if not self.happenings:
            return f"{coin_name(self.coin)} missed"
        opens_itself = self.coin in coins_in(self.happenings[0])
        clauses = [] if opens_itself else [f"flicked {coin_name(self.coin)}"]
        moving = {self.coin: 0}

        def precedence(coin: Coin) -> tuple[int, bool, str]:
            return moving.get(coin, len(moving)), coin == NICKEL, str(coin)

        # In each hit, name first the coin that has moved longer, so that equal flicks print alike.
        for happening in self.happenings:
            coins = sorted(coins_in(happening), key=precedence)
            clauses.append(str(type(happening)(*coins)))
            for coin in coins:
                moving.setdefault(coin, len(moving))
        return ", ".join(clauses)


def _side(side: Side | str | None) -> Side | None:
    return member(Side, side)


@attrs.frozen
class Pass:
    """The side to move declines its flick (FT3). If `side` is named, it is checked."""

    kind: ClassVar[Literal["pass"]] = "pass"
    side: Side | None = attrs.field(default=None, converter=_side)

    def __str__(self) -> str:
        return f"{self.side} passed" if self.side else "passed"


Event: TypeAlias = Flick | Pass
EVENT_KINDS: Final[tuple[str, ...]] = tuple(event.kind for event in get_args(Event))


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
