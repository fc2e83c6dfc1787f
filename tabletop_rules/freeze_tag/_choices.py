"""Listing the legal events. Flicks are endless, so one is listed for each coin and next state."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from ._events import Event, Flick, Happening, Hit, Pass, WentOff, coins_in
from ._flick import NICKEL_WENT_OFF, Draft, play, resolve
from ._legality import why_not
from ._options import NICKEL, Coin, Rules, Side, coins_of
from ._prompts import flickable
from ._state import State, Turn, make_state

Pennies = frozenset[int]


def happenings_under(rules: Rules) -> list[Happening]:
    coins = coins_of(rules)
    return [*(Hit(a, b) for a, b in combinations(coins, 2)), *map(WentOff, coins)]


def legal_events(state: State) -> tuple[Event, ...]:
    """The same events are listed whatever the count of turns."""
    return _legal_events(state._recounted(lambda *_: 0) if state.rules.turn_limit else state)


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
    own_first = sorted(happenings_under(rules), key=lambda each: coin not in coins_in(each))
    turn = Turn(Side.NICKEL if coin == NICKEL else Side.PENNIES)
    state, changes = make_state(rules, (), frozen, turn, 0), []
    for happening in own_first:
        table = Draft(state)
        resolve(table, Flick(coin, [happening]))
        if table.frozen != frozen or happening == NICKEL_WENT_OFF:
            changes.append((happening, table.frozen))
    return changes
