"""The chance of each event that a `Simulation` might play next."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod
from random import Random
from typing import Any, NoReturn, TypeAlias

from .._tools.play import Policy
from .._tools.reports import name_of
from ..core import Game, SetupError

Choices: TypeAlias = Sequence[tuple[Any, Fraction]]

_MAX_DRAWS = 100_000  # A policy's random draws in one state, totalled over all the calls to it.


def choices(game: Game, policy: Policy[Any, Any] | None, state: object) -> Choices:
    chooser = policy or game.random_event
    if under := getattr(chooser, "chances_under", None):
        return list(under(game.step, state))
    if own := getattr(chooser, "chances", None):
        return list(own(state))
    if not policy and game.chances and (dice := game.chances(state)):
        return dice
    if chooser:
        return _every_way(chooser, state)
    events = game.legal_events(state)
    share = Fraction(1, len(events) or 1)
    return [(event, share) for event in events]


def _every_way(policy: Policy[Any, Any], state: object) -> Choices:
    """Call a policy once for each possible sequence of its random draws."""
    rng, found = _Counter(policy), []
    while True:
        event = policy(state, rng)
        found.append((event, Fraction(1, prod(rng.sizes))))
        if not rng.advance():
            return found


class _Counter(Random):
    """A `Random` whose draws are the digits of a counter that starts at 0. `advance` adds 1.

    For a policy that calls ``randrange(2)`` twice, the draws are 0 0, then 0 1, 1 0 and 1 1.
    """

    def __init__(self, policy: object) -> None:
        self.gauss_next = None  # All that `Random.__init__` does, apart from calling `seed`.
        self.sizes: list[int] = []
        self._policy, self._digits, self._draws = policy, list[int](), 0

    def advance(self) -> bool:
        digits, sizes, self.sizes = self._digits, self.sizes, []
        while digits and digits[-1] + 1 == sizes[len(digits) - 1]:
            digits.pop()
        if digits:
            digits[-1] += 1
        return bool(digits)

    def _randbelow(self, size: int) -> int:
        """`choice`, `randrange`, `randint`, `sample` and `shuffle` all draw through this method."""
        self._draws += 1
        if self._draws > _MAX_DRAWS:
            self._refuse(f"draws over {_MAX_DRAWS:,} times in all")
        if len(self.sizes) == len(self._digits):
            self._digits.append(0)
        self.sizes.append(size)
        return self._digits[len(self.sizes) - 1]

    def sample(self, population: Any, k: int, *, counts: Any = None) -> list[Any]:
        """`Random.sample` draws again after a repeat, so it has no end of ways to fall."""
        if counts is not None or not 0 <= k <= len(population) <= _MAX_DRAWS:
            return super().sample(population, k, counts=counts)
        pool = list(population)
        return [pool.pop(self._randbelow(len(pool))) for _ in range(k)]

    def seed(self, *seed: Any, **named: Any) -> NoReturn:
        self._refuse("calls seed()")

    def setstate(self, state: Any) -> NoReturn:
        self._refuse("calls setstate()")

    def random(self) -> NoReturn:
        self._refuse("calls random(), as choices and uniform do")

    def getrandbits(self, bits: int, /) -> NoReturn:
        self._refuse("calls getrandbits()")

    def _refuse(self, cause: str) -> NoReturn:
        raise SetupError(
            f"Exact odds try every draw of a policy, but '{name_of(self._policy)}' {cause}. "
            "Simulate instead, draw with choice or randrange, or give it a chances(state) that "
            "lists its events with their odds."
        )
