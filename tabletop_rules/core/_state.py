"""What both games' states do alike."""

from collections.abc import Callable
from typing import Any, ClassVar, NoReturn, Self

from ._errors import WrongTypeError


class CheckedState:
    """The base of a frozen state that only its game can make."""

    __slots__ = ()
    # What a notebook shows. A game sets this beside its `render_svg`, which a state cannot import.
    _repr_svg_: ClassVar[Callable[[Any], str]]

    def __init__(self, *private: NoReturn, **fields: NoReturn) -> None:
        raise WrongTypeError("A state comes from new_game, step or from_json, which check it.")

    def __deepcopy__(self, memo: object) -> Self:
        return self  # Search frameworks deep-copy at every node, and nothing in here can change.

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))  # Or Hypothesis would print the private fields.
