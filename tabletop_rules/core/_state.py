"""What the states of both games do alike."""

from collections.abc import Callable
from typing import Any, NoReturn, Self

from ._errors import WrongTypeError


class CheckedState:
    """The base of a frozen state that only its game can make."""

    __slots__ = ()

    def __init__(self, *private: NoReturn, **fields: NoReturn) -> None:
        raise WrongTypeError("A state comes from new_game, step or from_json, which check it.")

    def __deepcopy__(self, memo: object) -> Self:
        return self  # Search frameworks deep-copy at every node, and nothing in here can change.

    def _recounted(self, change: Callable[[str, int], Any]) -> Self:
        """A copy with `change` applied to each count, of ``turns`` or of ``ties``."""
        raise NotImplementedError

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))  # Or Hypothesis would print the private fields.
