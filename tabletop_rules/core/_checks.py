"""Argument checks that both games' interfaces make."""

from typing import Any, NoReturn

from ._errors import WrongTypeError, wrong_type


def check_rng(rng: object) -> None:
    if not hasattr(rng, "randrange"):
        raise wrong_type("a random.Random", rng)


def as_tuple(items: Any) -> tuple[Any, ...]:
    """A converter that never raises: a lone value becomes a tuple of one, for a check to judge."""
    if isinstance(items, str | bytes) or not hasattr(items, "__iter__"):
        return (items,)
    return tuple(items)


def refuse_construction() -> NoReturn:
    raise WrongTypeError("A state comes from new_game, step or from_json, which check it.")
