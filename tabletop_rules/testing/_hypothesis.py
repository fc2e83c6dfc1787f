"""Hypothesis, or a message that says how to get it; and what the strategies share."""

from collections.abc import Callable
from typing import Any, TypeVar, assert_never

from ..core._options.declaring import Choice, Limit, Number, Switch, Table, options_of

try:
    from hypothesis import assume, event, note
    from hypothesis import strategies as st
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "Strategies need Hypothesis: install tabletop-rules with its 'testing' extra.",
        name=error.name,
    ) from error

__all__ = ["assume", "drawn", "event", "mapped", "note", "option_values", "st"]

T = TypeVar("T")
U = TypeVar("U")

# Small numbers make short games, in which rare things happen.
_ABOVE_MINIMUM = (12, 7, 4, 1, 0)


def drawn(draw: st.DrawFn, value: T | st.SearchStrategy[T]) -> T:
    """The value itself, or one from the strategy."""
    return draw(value) if isinstance(value, st.SearchStrategy) else value


@st.composite
def mapped(draw: st.DrawFn, values: st.SearchStrategy[T], function: Callable[[T], U]) -> U:
    """As `values.map(function)`, except that a failure prints the result and never the call."""
    return function(draw(values))


def option_values(rules_type: type[Any]) -> dict[str, list[Any]]:
    """Values to try for each option, the default first. Tables are left to their game."""
    samples: dict[str, list[object]] = {}
    for option in options_of(rules_type):
        match values := option.values:
            case Switch():
                samples[option.name] = [option.default, not option.default]
            case Choice():
                samples[option.name] = [*values.choices]
            case Number():
                samples[option.name] = [option.default, *_numbers(values)]
            case Limit():
                samples[option.name] = [option.default, None, *_numbers(values)]
            case Table():
                pass
            case _:
                assert_never(values)
    return samples


def _numbers(values: Number | Limit) -> list[int]:
    small = [values.minimum + above for above in _ABOVE_MINIMUM]
    return [*(number for number in small if number < values.maximum), values.maximum]
