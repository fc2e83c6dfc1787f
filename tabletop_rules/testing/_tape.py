"""A *tape* is a row of random bytes, from which a whole example is read.

Hypothesis follows each new example with up to five copies of it, in which one drawn part replaces
another of the same kind. So a game made of many draws would come up again and again. A tape is a
single draw, so every example is a new game.

A failure shrinks as Hypothesis lowers the bytes. Two habits make that work. A low byte picks the
simplest choice, such as "no token". And each byte keeps its place on the tape, whatever was read
before it, so that lowering one leaves the meaning of the others alone.
"""

from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from typing import Any, TypeVar

from ..core._options import Choice, Limit, Number, Switch, options_of

try:
    import hypothesis
    from hypothesis import strategies as st
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "Strategies need Hypothesis: install tabletop-rules with its 'testing' extra.",
        name=error.name,
    ) from error

__all__ = ["drawn", "hypothesis", "mapped", "option_values", "st"]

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
    for name, default, values, _, _ in options_of(rules_type):
        if isinstance(values, Switch):
            samples[name] = [default, not default]
        elif isinstance(values, Choice):
            samples[name] = [*values.choices]
        elif isinstance(values, Number | Limit):
            small = (values.minimum + above for above in _ABOVE_MINIMUM)
            numbers = [*(number for number in small if number < values.maximum), values.maximum]
            samples[name] = [default, *([None] if isinstance(values, Limit) else []), *numbers]
    return samples


class Tape:
    """Bytes that are read from the left. Past the end, they are all zero."""

    def __init__(self, data: bytes) -> None:
        self._data = data

    def read(self, size: int) -> bytes:
        head, self._data = self._data[:size], self._data[size:]
        return head.ljust(size, b"\0")

    def take(self, size: int) -> "Tape":
        """The next bytes, as a tape of their own, for a reader that may not need them all."""
        return Tape(self.read(size))

    def byte(self) -> int:
        return self.read(1)[0]

    def pick(self, choices: Sequence[T]) -> T:
        """Lower bytes pick earlier choices. It reads one byte for up to 256 choices."""
        size = 1 + max(0, (len(choices) - 1).bit_length() - 1) // 8
        return choices[int.from_bytes(self.read(size)) * len(choices) >> 8 * size]

    def maybe(self, choices: Sequence[T]) -> T | None:
        """One of a few choices, or `None` at a zero byte. Zeros are rare until shrinking."""
        byte = self.byte()
        return choices[byte * len(choices) // 256] if byte and choices else None

    def random(self) -> Random:
        """A generator seeded by two bytes, for what is too long to spell out."""
        return Random(self.read(2))


@cache
def short_tapes(size: int) -> st.SearchStrategy[Tape]:
    """Tapes for a set of options or a single event, which a test may draw beside a game.

    These are drawn as text, so that Hypothesis sees another kind of draw, and does not copy them
    over the game's tape.
    """
    characters = st.characters(min_codepoint=256, max_codepoint=511)
    return st.text(characters, min_size=size, max_size=size).map(
        lambda text: Tape(bytes(ord(character) - 256 for character in text))
    )
