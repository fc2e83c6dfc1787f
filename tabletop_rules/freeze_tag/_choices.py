"""Choosing an event: the list of legal ones, and a made-up player.

Flicks are endless, so one is listed for each coin and next state.
"""

from __future__ import annotations  # So that help() shows the types by their short names.

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, compress, product
from math import comb, prod
from random import Random

import attrs

from ..core._messages import IllegalEventError, quote, raise_faults
from ..core._values import builtin, check_rng
from ._events import Event, Flick, Happening, Hit, Pass, WentOff, coins_in
from ._options import NICKEL, Coin, Rules, Side, coins_of
from ._rules import NICKEL_WENT_OFF, Draft, game_over, play, resolve, why_not
from ._state import State, Turn, checked, flickable, make_state

Pennies = frozenset[int]


def happenings_among(coins: Sequence[Coin]) -> list[Happening]:
    return [*(Hit(a, b) for a, b in combinations(coins, 2)), *map(WentOff, coins)]


@attrs.frozen
class EveryFlick:
    """Each flick of up to `most` happenings, shortest first; then the rest of `legal_events`."""

    state: State
    most: int

    def __iter__(self) -> Iterator[Event]:
        coins, table = flickable(self.state), coins_of(self.state.rules)
        for length in range(self.most + 1 if coins else 0):
            yield from (Flick(coin, each) for each in _series(table, length) for coin in coins)
        yield from self._others()

    def __len__(self) -> int:
        series = _count_series(len(coins_of(self.state.rules)), self.most)
        return len(flickable(self.state)) * series + len(self._others())

    def _others(self) -> list[Event]:
        listed = legal_events(self.state)
        return [e for e in listed if isinstance(e, Pass) or len(e.happenings) > self.most]


def _series(coins: Sequence[Coin], length: int) -> Iterator[tuple[Happening, ...]]:
    """Each series of so many happenings. FT4: a coin that goes off takes no further part."""
    if not length:
        yield ()
        return
    for first in happenings_among(coins):
        left = [coin for coin in coins if WentOff(coin) != first]
        yield from ((first, *rest) for rest in _series(left, length - 1))


def _count_series(coins: int, most: int) -> int:
    """A series is empty, or starts with a hit, or starts with a coin going off."""
    if not most or not coins:
        return 1
    after_hits = comb(coins, 2) * _count_series(coins, most - 1)
    return 1 + after_hits + coins * _count_series(coins - 1, most - 1)


def legal_events(state: State) -> Sequence[Event]:
    """A shortest flick for each coin and distinct next state, then the pass if it is legal.

    >>> from tabletop_rules import freeze_tag
    >>> state = freeze_tag.new_game(given=["turn nickel", "penny 1 frozen", "penny 2 frozen"])
    >>> [str(event) for event in freeze_tag.legal_events(state)]
    ['nickel missed', 'nickel hit penny 3', 'passed']
    """
    counts = checked(state).rules.turn_limit  # The events are the same whatever the count.
    return _legal_events(state._recounted(lambda *_: 0) if counts else state)


@lru_cache(maxsize=1024)
def _legal_events(state: State) -> tuple[Event, ...]:
    flicks: dict[tuple[Coin, State], Flick] = {}
    for coin in flickable(state):
        for flick in _shortest_flicks(state.rules, state.frozen, coin):
            flicks.setdefault((coin, play(state, flick).state), flick)
    return (*flicks.values(), *([] if why_not(state, Pass()) else [Pass()]))


def _shortest_flicks(rules: Rules, frozen: Pennies, coin: Coin) -> Iterator[Flick]:
    """A shortest flick of `coin` for each result: who is frozen, and whether the nickel went off.

    Search breadth first. How a flick can go on depends only on who is frozen or has gone off.
    """
    queue = deque([(tuple[Happening, ...](), frozen, frozenset[Coin]())])
    explored, reached = set(), set()
    while queue:
        so_far, frozen, gone = queue.popleft()
        if (frozen, NICKEL in gone) not in reached:
            reached.add((frozen, NICKEL in gone))
            yield Flick(coin, so_far)
        for happening, after in _changes(rules, frozen, coin):
            now_gone = gone | {happening.coin} if isinstance(happening, WentOff) else gone
            if gone.isdisjoint(coins_in(happening)) and (after, now_gone) not in explored:  # FT4
                explored.add((after, now_gone))
                queue.append(((*so_far, happening), after, now_gone))


@lru_cache(maxsize=1024)
def _changes(rules: Rules, frozen: Pennies, coin: Coin) -> list[tuple[Happening, Pennies]]:
    """Each happening that freezes, thaws or sends the nickel off, with the pennies then frozen.

    The happenings that involve the flicked `coin` come first.
    """
    own_first = sorted(
        happenings_among(coins_of(rules)), key=lambda each: coin not in coins_in(each)
    )
    turn = Turn(Side.NICKEL if coin == NICKEL else Side.PENNIES)
    state, changes = make_state(rules, (), frozen, turn, 0), []
    for happening in own_first:
        table = Draft(state)
        resolve(table, Flick(coin, [happening]))
        if table.frozen != frozen or happening == NICKEL_WENT_OFF:
            changes.append((happening, table.frozen))
    return changes


@attrs.frozen(kw_only=True)
class Skill:
    """A model of flicking, not a measurement of anyone's. Call it with a state and a `Random`.

    The nickel aims at a free penny. A penny aims at a frozen one, or just moves away if there is
    none. `hit` is the chance of striking the target. `stray` is the chance that the flicked coin
    then also strikes some other coin. `off` is the chance that each coin that moved goes off.

    >>> from random import Random
    >>> from tabletop_rules import freeze_tag
    >>> perfect = freeze_tag.Skill(hit=1, off=0, stray=0)
    >>> state = freeze_tag.new_game(given=["turn nickel", "penny 1 frozen", "penny 2 frozen"])
    >>> print(perfect(state, Random()))
    nickel hit penny 3
    """

    hit: float = 0.5
    off: float = 0.05
    stray: float = 0.1

    def __attrs_post_init__(self) -> None:
        for name, chance in attrs.asdict(self, recurse=False).items():
            is_fraction = isinstance(chance, Fraction) and 0 <= chance <= 1
            object.__setattr__(self, name, float(chance) if is_fraction else builtin(chance))
        raise_faults(
            f"{name} must be a chance from 0 to 1, not {quote(chance)}."
            for name, chance in attrs.asdict(self, recurse=False).items()
            if type(chance) not in (int, float) or not 0 <= chance <= 1
        )

    def __str__(self) -> str:
        return f"skill model (hit {self.hit:g}, off {self.off:g}, stray {self.stray:g})"

    def __call__(self, state: State, rng: Random) -> Flick:
        """A flick for the side to move."""
        check_rng(rng)
        coins = flickable(checked(state))
        if not coins:
            raise IllegalEventError(game_over(state))
        moved = [rng.choice(coins)]
        if (targets := _targets(state, moved[0])) and rng.random() < self.hit:
            moved.append(rng.choice(targets))
        if rng.random() < self.stray and (others := _others(state, moved)):
            moved.append(rng.choice(others))
        return _flick(moved, [coin for coin in moved if rng.random() < self.off])

    def chances(self, state: State) -> tuple[tuple[Flick, Fraction], ...]:
        """Each flick that a call can give, with its exact chance. 0.05 is taken for 1/20.

        >>> from tabletop_rules import freeze_tag
        >>> state = freeze_tag.new_game(given=["turn nickel", "penny 1 frozen", "penny 2 frozen"])
        >>> for flick, chance in freeze_tag.Skill(hit=0.7, off=0, stray=0).chances(state):
        ...     print(chance, flick)
        3/10 nickel missed
        7/10 nickel hit penny 3
        """
        coins, off = flickable(checked(state)), _fraction(self.off)
        flicks = defaultdict[Flick, Fraction](Fraction)
        for coin in coins:
            for moved, chance in self._coins_moved(state, coin):
                for gone in product((False, True), repeat=len(moved)):
                    odds = prod((off if each else 1 - off for each in gone), start=chance)
                    flicks[_flick(moved, compress(moved, gone))] += odds / len(coins)
        return tuple((flick, chance) for flick, chance in flicks.items() if chance)

    def _coins_moved(self, state: State, coin: Coin) -> Iterator[tuple[list[Coin], Fraction]]:
        for aimed, hit in _maybe_one_more([coin], _targets(state, coin), self.hit):
            for moved, stray in _maybe_one_more(aimed, _others(state, aimed), self.stray):
                yield moved, hit * stray


def _targets(state: State, coin: Coin) -> Sequence[Coin]:
    return sorted(state.free if coin == NICKEL else state.frozen)


def _others(state: State, moved: Sequence[Coin]) -> Sequence[Coin]:
    return [coin for coin in coins_of(state.rules) if coin not in moved]


def _flick(moved: Sequence[Coin], gone: Iterable[Coin]) -> Flick:
    coin, *struck = moved
    return Flick(coin, [*(Hit(coin, each) for each in struck), *map(WentOff, gone)])


def _maybe_one_more(
    moved: list[Coin], coins: Sequence[Coin], chance: float
) -> Iterator[tuple[list[Coin], Fraction]]:
    struck = _fraction(chance if coins else 0)
    yield moved, 1 - struck
    yield from (([*moved, coin], struck / len(coins)) for coin in coins)


def _fraction(chance: float) -> Fraction:
    """The simple fraction that a float stands for, such as 1/3, or else its exact decimal value."""
    simple = Fraction(chance).limit_denominator(1000)
    return simple if float(simple) == chance else Fraction(repr(chance))
