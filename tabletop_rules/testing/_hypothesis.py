"""Hypothesis, or a message that says how to get it; and what the strategies share."""

from typing import TypeVar

try:
    from hypothesis import note
    from hypothesis import strategies as st
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "Strategies need Hypothesis: install tabletop-rules with its 'testing' extra.",
        name=error.name,
    ) from error

__all__ = ["note", "or_just", "st"]

T = TypeVar("T")


def or_just(value: T | st.SearchStrategy[T]) -> st.SearchStrategy[T]:
    return value if isinstance(value, st.SearchStrategy) else st.just(value)
