"""Argument checks that both games' interfaces make."""

from enum import StrEnum
from typing import Any, TypeVar, cast

from ._errors import wrong_type

ChoiceT = TypeVar("ChoiceT", bound=StrEnum)


def is_whole(value: object, least: int, most: int) -> bool:
    """Whether this is an integer in range. ``True`` and ``3.0`` are not."""
    return type(value) is int and least <= value <= most


def member(choices: type[ChoiceT], value: object) -> ChoiceT:
    """The member that `value` spells. Anything else passes through, for a check to report."""
    for choice in choices:
        if isinstance(value, str) and choice == value:
            return choice
    return cast("ChoiceT", value)


def check_rng(rng: object) -> None:
    if not hasattr(rng, "randrange"):
        raise wrong_type("a random.Random", rng)


def as_tuple(items: Any) -> tuple[Any, ...]:
    """A converter that never raises: a lone value becomes a tuple of one, for a check to judge."""
    if isinstance(items, str | bytes) or not hasattr(items, "__iter__"):
        return (items,)
    return tuple(items)
