"""Finding every position that play can reach, and the chances that lead from one to the next."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple, TypeAlias, TypeVar

import attrs

from .._tools.play import DICE, TIED, Policy, check_sides, choosing_side, has_effect
from ..core import TabletopError
from ..core._game import AnyGame
from ..core._sentences import quote
from ..core._watching import Watch
from ._choices import Choices, choices
from ._loops import is_closed, loops

T = TypeVar("T")
Number: TypeAlias = Any  # A Fraction if the question is exact, or else a float.

MAX_STATES = 100_000
_EXACT = Fraction, int

# A turn limit is left out if the chance of reaching it is below this. Even if the game then went on
# for a million events, no figure would change by 1e-9.
_FAR = 1e-15
_SPECK = 1e-24  # A chance too small to be worth following.
# Play is followed toward the limit for _TURNS turns, and then while it has taken fewer steps than
# _STEPS times `max_states`, which is a few seconds' worth.
_TURNS, _STEPS = 1000, 100
_TOO_LONG = (
    "Play from here can last so long that the turn limit may matter, and the limit is too high to "
    "play out. Try it with no turn limit."
)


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

    game: AnyGame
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


def explore(question: Question) -> tuple[Chain, bool]:
    """The smallest chain that gives the right answer, and whether it leaves a turn limit out."""
    key, turns_left = question.game.position_key, question.game.turns_left
    if key:
        left = turns_left(question.start) if turns_left else None
        if turns_left is None or left is None or (question.within or left + 1) <= left:
            if chain := _Search(question, key).run():
                return chain, False
        else:
            chain = _Search(question, key, turns_left).run()
            if chain and (reached := _chance_of_lasting(chain, left, question)) < _FAR:
                return chain, reached > 0
            if chain and left > question.max_states:
                raise too_many(Excess(_TOO_LONG))
            if chain := _Search(question, lambda state: (key(state), turns_left(state))).run():
                return chain, False
    chain = _Search(question, None).run()
    assert chain
    return chain, False


class _Search:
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
        self._watch = Watch()

    def run(self) -> Chain | None:
        """The chain, or ``None`` if a count that the key omits turns out to matter.

        The count matters if a user's code reads it, or if the search reaches the turn limit.
        """
        question, watch, rng = self._question, self._watch, Random(0)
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
        if self._key:
            steps = self._watch.steps(game.step, state, events)
        else:
            steps = [game.step(state, event) for event in events]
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

    def _ask(self, code: Callable[[Any], T], state: object) -> T:
        """Run a user's code. If the key leaves counts out, watch whether the code needs them."""
        return self._watch.answer(code, state) if self._key else code(state)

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


def _chance_of_lasting(chain: Chain, turns: int, question: Question) -> float:
    """An upper bound on the chance that play is still going once `turns` more turns have begun."""
    if any(is_closed(loop, chain.targets) for loop in loops(chain.targets)):
        return 1  # However rarely play enters a closed loop, only the turn limit can end it there.
    floats = {each: tuple(map(float, each)) for each in {*chain.chances}}
    chances = [floats[each] for each in chain.chances]
    now, specks, steps = {0: 1.0}, 0.0, 0
    for turn in range(turns):
        if turn > _TURNS and steps > _STEPS * question.max_states:
            break
        later = defaultdict[int, float](float)
        while now:
            position, share = now.popitem()
            if share < _SPECK:
                specks += share
                continue
            steps += len(chances[position])
            events = chain.targets[position], chances[position], chain.new_turns[position]
            for target, chance, new_turn in zip(*events, strict=True):
                if chain.targets[target]:
                    into = later if new_turn else now
                    into[target] = into.get(target, 0) + share * chance
        if not (now := later):
            break
    return specks + sum(now.values())
