"""Listing the legal events: flicks are endless, so one stands for each thing a flick can do."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from ._events import Event, Flick, Happening, Hit, Pass, WentOff, coins_in
from ._flick import play
from ._legality import why_not
from ._options import COINS, Coin
from ._prompts import flickable
from ._state import State

HAPPENINGS: tuple[Happening, ...] = (
    *(Hit(a, b) for a, b in combinations(COINS, 2)),
    *map(WentOff, COINS),
)


@lru_cache(maxsize=1024)
def legal_events(state: State) -> tuple[Event, ...]:
    flicks = [flick for coin in flickable(state) for flick in _shortest_flicks(state, coin)]
    return tuple(flicks) if why_not(state, Pass()) else (*flicks, Pass())


def _shortest_flicks(state: State, coin: Coin) -> Iterator[Flick]:
    """Breadth first. What more a flick can do depends only on who is frozen and who has gone."""
    own_first = sorted(HAPPENINGS, key=lambda happening: coin not in coins_in(happening))
    queue = deque([Flick(coin)])
    explored, reached = set(), set()
    while queue:
        flick = queue.popleft()
        if why_not(state, flick):
            continue
        after = play(state, flick).state
        if after not in reached:
            reached.add(after)
            yield flick
        gone = frozenset(each for each in flick.happenings if isinstance(each, WentOff))
        if (after.frozen, gone) not in explored:
            explored.add((after.frozen, gone))
            queue.extend(Flick(coin, (*flick.happenings, more)) for more in own_first)
