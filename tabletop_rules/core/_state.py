"""What the states of both games do alike."""

from contextvars import ContextVar
from typing import Any, NoReturn, Self

from ._errors import WrongTypeError


class CheckedState:
    """The base of a frozen state that only its game can make."""

    __slots__ = ()

    def __init__(self, *private: NoReturn, **fields: NoReturn) -> None:
        raise WrongTypeError("A state comes from new_game, step or from_json, which check it.")

    def __deepcopy__(self, memo: object) -> Self:
        return self  # Search frameworks deep-copy at every node, and nothing in here can change.

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))  # Or Hypothesis would print the private fields.


# Exact odds treat two states as the same if they differ only in a count, such as the turn's number.
# That is wrong if a house rule, a policy or a predicate reads the count, so each reading is noted.
_READINGS = ContextVar("counts_read", default=0)


def note_read(count: int) -> int:
    """Note that a user's code has read this count, and return the count."""
    _READINGS.set(_READINGS.get() + 1)
    return count


def counts_read() -> int:
    """How many times `note_read` has been called in this thread or task."""
    return _READINGS.get()
