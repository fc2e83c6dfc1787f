"""A game's name and its house rules, grouped by hook. The standard game has no house rules."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from os import urandom
from typing import Any, Final, Generic, TypeVar

import attrs

from ...core._description import Rulebook
from ...core._frozen_map import FrozenMap
from .hooks import Rule, Trusted

T = TypeVar("T")

NAME: Final = "black-ice"
RULEBOOK: Final = Rulebook("tabletop_rules.black_ice")
_EMPTY: Final = FrozenMap[Any]({})


@attrs.frozen(repr=False)
class Hooks:
    """For each hook, the rules to call, in order. `on_stop` omits tokens: the board has those."""

    distance: tuple[Trusted, ...] = ()
    on_crash: tuple[Trusted, ...] = ()
    on_roll: tuple[Trusted, ...] = ()
    on_stop: tuple[Trusted, ...] = ()
    on_turn_end: tuple[Trusted, ...] = ()


@attrs.frozen(repr=False, eq=False)
class House:
    """`rules` are as the user wrote them. `vetting.checked_house` works out the other fields."""

    name: str
    rules: tuple[Rule, ...] = ()

    names: frozenset[str] = frozenset()
    hooks: Hooks = attrs.field(factory=Hooks)
    # For the house rules that are tokens, by name: the wrapped rule, its count, and its table.
    tokens: Mapping[str, Trusted] = _EMPTY
    stock: Mapping[str, int] = _EMPTY
    tables: Mapping[str, tuple[int, ...]] = _EMPTY
    # A copy has the same serial, and so is equal even if a rule keeps, say, a plain object.
    serial: bytes = attrs.field(factory=lambda: urandom(16))

    def __eq__(self, other: object) -> bool:
        """A variant equals its copies, and any that is made again from equal rules."""
        with suppress(ValueError):  # Comparing two arrays raises this.
            return isinstance(other, House) and (
                self.serial == other.serial or self._made_of() == other._made_of()
            )
        return False

    def _made_of(self) -> tuple[object, ...]:
        """More than the rules, since a rule's class can be edited between two variants."""
        return self.name, self.rules, self.hooks, self.stock, self.tables

    def __hash__(self) -> int:
        return hash(self.name)


STANDARD: Final = House(NAME)


@attrs.frozen
class Under(Generic[T]):
    """A game's function: `function`, with the `house` as its first argument.

    Unlike a `partial`, it equals its copies.
    """

    house: House
    function: Callable[..., T]

    def __call__(self, *args: Any, **kwargs: Any) -> T:
        return self.function(self.house, *args, **kwargs)
