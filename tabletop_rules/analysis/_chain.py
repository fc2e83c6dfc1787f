"""Finding every position that play can reach, and the chances that lead from one to the next."""

from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple, TypeAlias, TypeVar

import attrs

from .._tools.play import DICE, TIED, Policy, check_sides, choosing_side, has_effect, is_variant
from ..core import Game, Step, TabletopError
from ..core._sentences import quote
from ._choices import Choices, choices
from ._watching import Watch, unwatched

T = TypeVar("T")
Number: TypeAlias = Any  # A Fraction if the question is exact, or else a float.

MAX_STATES = 100_000
_EXACT = Fraction, int


class Excess(NamedTuple):
    """Why exact odds were refused, and whether stopping at a tie or using floats would help."""

    cause: str
    has_tie: bool = False
    try_floats: bool = False

    def explain(
        self,
        until_tied: str = f"until={TIED!r}",
        floats: str = "exact=False",
        simulate: str = "Simulate",
        max_states: str = "max_states",
    ) -> str:
        """The cause, and advice. The arguments name the settings, so the CLI can name its own."""
        tie = (
            f" A tie leads to another race, which {until_tied} leaves out." if self.has_tie else ""
        )
        advice = f"Use {floats}" if self.try_floats else f"{simulate} instead"
        return f"{self.cause}{tie} {advice}, or raise {max_states}."


class TooManyStatesError(TabletopError):
    """The position has too many states, or too large a loop of them, for exact odds."""

    __module__ = "tabletop_rules.analysis"
    _excess: Excess | None = None


def too_many(excess: Excess) -> TooManyStatesError:
    error = TooManyStatesError(excess.explain())
    error._excess = excess
    return error


@attrs.frozen
class Question:
    """What `odds` or `chance` was asked.

    `ending` takes a state, and whether the step to that state had the `until` effect. It returns
    how play ends there, or ``None`` if play goes on.
    """

    game: Game
    start: object
    ending: Callable[[Any, bool], Hashable | None]
    until: str | None
    policies: Mapping[Any, Policy[Any, Any]]
    exact: bool
    max_states: int
    within: int | None
    tell: Callable[[str], object]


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
        side = choosing_side(game, state) if policies else DICE
        policy = policies.get(side)
        odds = self._ask(lambda shown: choices(game, policy, shown), state)
        chain.chances[number] = self._checked(odds, state)
        events = [event for event, chance in odds if chance]
        steps = self._steps(state, events)
        if policy:
            check_sides(game, policies, side, state, (step.event for step in steps))
        known = len(self._numbers)
        chain.targets[number] = tuple(
            self._number(step.state, has_effect(step, question.until)) for step in steps
        )
        if left:
            before = left(state)
            chain.new_turns[number] = bytes(left(step.state) < before for step in steps)
        if len(self._numbers) > known and not self._has_tie:
            self._has_tie = any(has_effect(step, TIED) for step in steps)
        question.tell(f"{len(self._numbers):,} positions found")

    def _steps(self, state: object, events: list[Any]) -> list[Step]:
        game, until = self._question.game, self._question.until

        def play(shown: object) -> list[Step]:
            return [game.step(shown, event) for event in events]

        def gist(steps: list[Step]) -> object:
            assert game.position_key
            return [(game.position_key(step.state), has_effect(step, until)) for step in steps]

        if not (self._key and is_variant(game, state)):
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
            cause += (
                " The turn's number is part of each, since a limit or your own code depends on it."
            )
            if question.within is None:
                cause += " A chance within a few events needs fewer."
        return too_many(Excess(cause, has_tie=self._has_tie and question.until != TIED))
