"""A made-up player, for wherever the game has to play itself."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import compress, product
from math import prod
from random import Random

import attrs

from ..core import IllegalEventError
from ..core._checks import builtin, check_rng
from ..core._errors import raise_faults
from ..core._sentences import quote
from ._events import Flick, Hit, WentOff
from ._legality import game_over
from ._options import NICKEL, Coin, coins_of
from ._prompts import flickable
from ._state import State, checked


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
