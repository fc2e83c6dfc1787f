"""A made-up player, for wherever the game has to play itself."""

from random import Random

import attrs

from ..core import IllegalEventError
from ..core._checks import builtin, check_rng
from ..core._errors import raise_faults
from ..core._sentences import quote
from ._events import Flick, Happening, Hit, WentOff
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
            object.__setattr__(self, name, builtin(chance))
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
        coin = rng.choice(coins)
        targets = sorted(state.free if coin == NICKEL else state.frozen)
        moved: list[Coin] = [coin]
        if targets and rng.random() < self.hit:
            moved.append(rng.choice(targets))
        if rng.random() < self.stray and len(moved) <= state.rules.pennies:
            moved.append(rng.choice([each for each in coins_of(state.rules) if each not in moved]))
        happenings: list[Happening] = [Hit(coin, struck) for struck in moved[1:]]
        happenings += [WentOff(each) for each in moved if rng.random() < self.off]
        return Flick(coin, happenings)
