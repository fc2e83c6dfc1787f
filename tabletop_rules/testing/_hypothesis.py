"""Hypothesis, or a message that says how to get it; and what the strategies share."""

from typing import Any, TypeVar, assert_never

from ..core._options import Choice, Limit, Number, Switch, Table, options_of

try:
    from hypothesis import note
    from hypothesis import strategies as st
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "Strategies need Hypothesis: install tabletop-rules with its 'testing' extra.",
        name=error.name,
    ) from error

__all__ = ["note", "option_strategies", "or_just", "st"]

T = TypeVar("T")

# Small numbers make short games, in which rare things happen.
_ABOVE_MINIMUM = (12, 7, 4, 1, 0)


def or_just(value: T | st.SearchStrategy[T]) -> st.SearchStrategy[T]:
    return value if isinstance(value, st.SearchStrategy) else st.just(value)


def option_strategies(rules_type: type[Any]) -> dict[str, st.SearchStrategy[Any]]:
    """Values for each option, which shrink to its default. Tables are left to their game."""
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
    return {name: st.sampled_from(values) for name, values in samples.items()}


def _numbers(values: Number | Limit) -> list[int]:
    small = [values.minimum + above for above in _ABOVE_MINIMUM]
    return [*(number for number in small if number < values.maximum), values.maximum]
