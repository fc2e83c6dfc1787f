"""Argument checks that both games' interfaces make."""

from collections.abc import KeysView, Mapping, Sequence, Set
from enum import StrEnum
from typing import Any, TypeVar, cast

from ._errors import wrong_type

ChoiceT = TypeVar("ChoiceT", bound=StrEnum)

_BUILTIN = frozenset((int, str, bool, float))
_TEXT = str, bytes, bytearray, memoryview


def builtin(value: Any) -> Any:
    """Convert a host's number or string, such as numpy's or an enum's, to the built-in type.

    A save then holds the value that comparisons saw. A string that prints as its own value, as a
    `StrEnum` member does, is safe already and keeps its type.
    """
    if type(value) in _BUILTIN:
        return value
    if hasattr(type(value), "tolist") and not isinstance(value, memoryview):
        return value.tolist()  # A number gives a number, and an array a list.
    if isinstance(value, str):
        return value if str(value) == f"{value}" == value else str.__str__(value)
    if isinstance(value, int | float):
        return int(value) if isinstance(value, int) else float(value)
    return value


def is_whole(value: object, least: int, most: int) -> bool:
    """Whether this is an integer in range. ``True`` and ``3.0`` are not."""
    return type(value) is int and least <= value <= most


def member(choices: type[ChoiceT], value: object) -> ChoiceT:
    """The enum member equal to `value`. Any other value is returned for a later check to report."""
    if type(value) is choices:
        return value
    for choice in choices:
        if isinstance(value, str) and choice == value:
            return choice
    plain = builtin(value)
    return cast("ChoiceT", value) if plain is value else member(choices, plain)


def check_rng(rng: object) -> None:
    if not hasattr(rng, "randrange"):
        raise wrong_type("a random.Random", rng)


def is_ordered(items: object) -> bool:
    """Whether `items` iterates in an order that the host chose. Text and bytes do not count."""
    if isinstance(items, Set | Mapping) and not isinstance(items, KeysView | Sequence):
        return len(items) <= 1
    return hasattr(items, "__iter__") and not isinstance(items, _TEXT)


def as_tuple(items: Any) -> tuple[Any, ...]:
    """Ordered items as a tuple. Any other value becomes ``(value,)`` for a later check to judge."""
    if type(items) not in (tuple, list):
        items = builtin(items)
        if not is_ordered(items):
            return (items,)
    return tuple(items)
