"""Finding every position that play can reach, and the chances that lead from one to the next."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import prod
from random import Random
from typing import Any, NamedTuple, NoReturn, TypeAlias, TypeVar

import attrs

from .. import _tools
from ..core._game import Game, Step, check_game
from ..core._messages import SetupError, TabletopError, quote, raise_faults
from ..core._text import MAX_NUMBER
from ..core._values import builtin, is_whole
from ._watching import Watch, unwatched

T = TypeVar("T")
Choices: TypeAlias = Sequence[tuple[Any, Fraction]]
Number: TypeAlias = Any  # A Fraction if the question is exact, or else a float.

MAX_STATES, MAX_WITHIN = 100_000, 10_000
_EXACT = Fraction, int


class TooManyStatesError(TabletopError):
    """The position has too many states, or too large a loop of them, for exact odds."""

    __module__ = "tabletop_rules.analysis"


@attrs.frozen
class Question:
    """What `odds` or `chance` was asked.

    `ending` takes a state, and whether the step to that state had the `until` effect. It returns
    how play ends there, or ``None`` if play goes on.
    """

    game: Game
    start: object
    ending: Callable[[Any, bool], Hashable | None]
    until: str | None = attrs.field(converter=builtin)
    policies: Mapping[Any, _tools.Policy[Any, Any]]
    exact: bool = attrs.field(converter=builtin)
    max_states: int = attrs.field(converter=builtin)
    within: int | None = attrs.field(converter=builtin)
    progress: Callable[[str], object] | None

    def __attrs_post_init__(self) -> None:
        check_game(self.game).outcome(self.start)
        raise_faults(_tools.play_faults(self.game, self.policies, self.until), self._faults())

    def _faults(self) -> Iterator[str]:
        if type(self.exact) is not bool:
            yield f"exact must be True or False, not {quote(self.exact)}."
        if not is_whole(self.max_states, 1, MAX_NUMBER):
            yield f"max_states must be a whole number from 1, not {quote(self.max_states)}."
        if self.within is not None and not is_whole(self.within, 0, MAX_WITHIN):
            wanted = f"a whole number of events from 0 to {MAX_WITHIN:,}"
            yield f"within must be {wanted}, not {quote(self.within)}."
        if self.progress is not None and not callable(self.progress):
            yield f"progress must be a function, not {quote(self.progress)}."

    def tell(self, words: str) -> None:
        if self.progress is not None:
            self.progress(words)


class Chain(NamedTuple):
    """The positions, numbered from 0 for the start. Play stops at a position with no `targets`.

    Each event from a position has a target, a chance, and a byte that is 1 if it begins a turn.
    """

    targets: list[tuple[int, ...]]
    chances: list[tuple[Number, ...]]
    new_turns: list[bytes]
    endings: dict[int, Hashable]


class Search:
    """States with the same `key` are one position. The first state found stands for them all."""

    def __init__(
        self,
        question: Question,
        key: Callable[[Any], Hashable] | None,
        turns_left: Callable[[Any], Any] | None = None,
    ) -> None:
        self._question, self._key, self._turns_left = question, key, turns_left
        self._chain = Chain([], [], [], {})
        self._numbers: dict[Hashable, int] = {}
        self._found: list[tuple[int, object]] = []
        self._shares: dict[Hashable, tuple[Number, ...]] = {}
        self._has_tie = False
        self.watch = Watch()

    def run(self) -> Chain | None:
        """The chain, or ``None`` if a count that the key omits turns out to matter.

        The count matters if a user's code reads it, or if the search reaches the turn limit.
        """
        question, watch, rng = self._question, self.watch, Random(0)
        self._number(question.start, False)
        events = 0
        while self._found and events != question.within:
            if question.within is None:
                # A random order reaches distant positions early, so a search too big fails sooner.
                found, at = self._found, rng.randrange(len(self._found))
                found[at], found[-1] = found[-1], found[at]
                batch = [found.pop()]
            else:
                batch, self._found = self._found, []
            for number, state in batch:
                if self._turns_left and self._turns_left(state) == 0:
                    return None
                self._follow(number, state)
                if watch.counts_matter:
                    return None
            events += 1
        return None if watch.counts_matter else self._chain

    def _follow(self, number: int, state: object) -> None:
        question, chain, left = self._question, self._chain, self._turns_left
        game, policies = question.game, question.policies
        side = _tools.choosing_side(game, state) if policies else _tools.DICE
        policy = policies.get(side)
        odds = self._ask(lambda shown: choices(game, policy, shown), state)
        chain.chances[number] = self._checked(odds, state)
        events = [event for event, chance in odds if chance]
        steps = self._steps(state, events)
        if policy:
            _tools.check_sides(game, policies, side, state, (step.event for step in steps))
        known = len(self._numbers)
        chain.targets[number] = tuple(
            self._number(step.state, _tools.has_effect(step, question.until)) for step in steps
        )
        if left:
            before = left(state)
            chain.new_turns[number] = bytes(left(step.state) < before for step in steps)
        if len(self._numbers) > known and not self._has_tie:
            self._has_tie = any(_tools.has_effect(step, _tools.TIED) for step in steps)
        question.tell(f"{len(self._numbers):,} positions found")

    def _steps(self, state: object, events: list[Any]) -> list[Step]:
        game, until = self._question.game, self._question.until

        def play(shown: object) -> list[Step]:
            return [game.step(shown, event) for event in events]

        def gist(steps: list[Step]) -> object:
            assert game.position_key
            return [
                (game.position_key(step.state), _tools.has_effect(step, until)) for step in steps
            ]

        if not (self._key and _tools.is_variant(game, state)):
            return play(state)
        steps = self.watch.answer(play, state, gist)
        return [step._replace(state=unwatched(step.state)) for step in steps]

    def _ask(self, code: Callable[[Any], T], state: object) -> T:
        """Run a user's code. If the key leaves counts out, watch whether the code needs them."""
        return self.watch.answer(code, state) if self._key else code(state)

    def _number(self, state: object, stopped: bool) -> int:
        chain, numbers = self._chain, self._numbers
        number = numbers.setdefault(
            (self._key(state) if self._key else state, stopped), len(numbers)
        )
        if number < len(chain.targets):
            return number
        if number == self._question.max_states:
            raise self._refusal()
        chain.targets.append(())
        chain.chances.append(())
        chain.new_turns.append(b"")
        ending = self._ask(lambda shown: self._question.ending(shown, stopped), state)
        if ending is None:
            self._found.append((number, state))
        else:
            chain.endings[number] = ending
        return number

    def _checked(self, odds: Choices, state: object) -> tuple[Number, ...]:
        """Check the chances and drop the zeros. Positions with equal chances share one tuple."""
        given = [chance for _, chance in odds]
        is_exact = all(isinstance(chance, _EXACT) for chance in given)
        ratios = tuple(chance.as_integer_ratio() for chance in given if is_exact)  # Quick to hash.
        if ratios not in self._shares:
            if not is_exact or sum(given) != 1 or min(given) < 0:
                raise TabletopError(
                    f"Exact odds need chances that are Fractions and sum to 1, but {quote(state)} "
                    f"has {quote(given) if given else 'no event, and no outcome'}."
                )
            number = Fraction if self._question.exact else float
            self._shares[ratios] = tuple(number(chance) for chance in given if chance)
        return self._shares[ratios]

    def _refusal(self) -> TooManyStatesError:
        question = self._question
        cause = (
            f"There are over {question.max_states:,} positions from here, too many for exact odds."
        )
        if question.game.position_key not in (None, self._key):
            cause += _tools.COUNTS_MATTER
            if question.within is None:
                cause += " A chance within a few events needs fewer."
        if self._has_tie and question.until != _tools.TIED:
            cause += _tools.LEAVE_TIES_OUT
        return TooManyStatesError(f"{cause} Simulate instead, or raise max_states.")


# The chance of each event that a `Simulation` might play next


_MAX_DRAWS = 100_000  # A policy's random draws in one state, totalled over all the calls to it.


def choices(game: Game, policy: _tools.Policy[Any, Any] | None, state: object) -> Choices:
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


def _every_way(policy: _tools.Policy[Any, Any], state: object) -> Choices:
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
            f"Exact odds try every draw of a policy, but '{_tools.name_of(self._policy)}' {cause}. "
            "Simulate instead, draw with choice or randrange, or give it a chances(state) that "
            "lists its events with their odds."
        )
