"""Letting a chance of 1 flow from the start of a chain to where play stops.

A *loop* is a largest group of positions that can all reach each other.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from heapq import heapify, heappop, heappush
from math import inf, lcm, pow
from typing import TypeAlias

from ..core import TabletopError
from ._chain import MAX_STATES, Chain, Number, Question, TooManyStatesError

Shares: TypeAlias = dict[int, Number]  # By position.
Targets: TypeAlias = Sequence[Sequence[int]]


def flow_within(chain: Chain, question: Question, events: int) -> Shares:
    """Each position's share of play after so many events, including play that stopped there.

    Exact shares are whole numbers, so divide a share by the total to get its chance.
    """
    whole = 1
    now: Shares = {0: 1.0}
    if question.exact:  # Whole numbers over one denominator are far quicker than fractions.
        whole = lcm(*{chance.denominator for each in chain.chances for chance in each})
        weights = {each: tuple(int(chance * whole) for chance in each) for each in {*chain.chances}}
        chain, now = chain._replace(chances=[weights[each] for each in chain.chances]), {0: 1}
    for event in range(events):
        question.tell(f"{event:,} of {events:,} events followed")
        if not any(chain.targets[position] for position in now):
            break
        later: Shares = defaultdict(int)
        for position, share in now.items():
            if chain.targets[position]:
                send(chain, position, share, later)
            else:
                later[position] += share * whole
        now = later
    return now


def flow(chain: Chain, question: Question) -> tuple[Shares, Number]:
    """The chance that play stops at each position, and the mean number of events.

    Play that enters a loop with no way out counts as stopping there, and makes the mean infinite.
    """
    stopped: Shares = {}
    inflow: Shares = defaultdict(int, {0: Fraction(1) if question.exact else 1.0})
    events, solved, endless = 0 * inflow[0], 0, False
    for loop in loops(chain.targets):
        question.tell(f"{solved:,} of {len(chain.targets):,} positions solved")
        solved += len(loop)
        entering = {position: inflow[position] for position in loop}
        closed = is_closed(loop, chain.targets)
        endless |= closed
        if closed or not chain.targets[loop[0]]:
            stopped |= entering
        else:
            for position, visits in solve_loop(chain, question, entering).items():
                events += visits
                send(chain, position, visits, inflow)
        for position in loop:
            del inflow[position]
    return stopped, inf if endless else events


def loops(targets: Targets) -> list[list[int]]:
    """Group the positions that position 0 leads to into loops. A loop may be a single position.

    No loop leads to an earlier loop in the list. This is Tarjan's algorithm, written without
    recursion because paths are long.
    """
    done = len(targets)  # Higher than any place on the stack.
    found: list[list[int]] = []
    stack, lowest = [0], {0: 0}  # The lowest place on the stack that a position leads back to.
    path: list[tuple[int, int, Iterator[int]]] = [(0, 0, iter(targets[0]))]
    while path:
        position, place, untried = path[-1]
        target = next((each for each in untried if each not in lowest), None)
        if target is not None:
            lowest[target] = len(stack)
            path.append((target, len(stack), iter(targets[target])))
            stack.append(target)
            continue
        path.pop()
        lowest[position] = min([place, *(lowest[each] for each in targets[position])])
        if lowest[position] == place:
            found.append(stack[place:])
            del stack[place:]
            lowest.update(dict.fromkeys(found[-1], done))
    return found[::-1]


def is_closed(loop: Sequence[int], targets: Targets) -> bool:
    """Whether play that enters this loop goes round it for ever."""
    inside = set(loop)
    return bool(targets[loop[0]]) and all(inside.issuperset(targets[each]) for each in loop)


# Solving one loop: how often, on average, play is at each of its positions


# A unit of work is about a microsecond of arithmetic. Solving a loop may take _WORK units times
# `max_states` or MAX_STATES, whichever is greater. In floats, if elimination would take over _WORK
# units for each position in the loop, it is quicker to send the chance round and round the loop
# until only the fraction _DREGS of it is still inside.
_WORK = 100
_ROUNDS, _DREGS = 2000, 1e-20
_LEAST = 1e-250  # Near the smallest number that a float can hold.


def send(chain: Chain, position: int, share: Number, into: Shares) -> None:
    for target, chance in zip(chain.targets[position], chain.chances[position], strict=True):
        into[target] += share * chance


def solve_loop(chain: Chain, question: Question, entering: Shares) -> Shares:
    """The visits to each position, given the chance of `entering` the loop there."""
    first, *others = entering
    if not others and first not in chain.targets[first]:
        return entering
    visits = None
    if not question.exact:
        quick = _eliminate(chain, question, entering, _WORK * len(entering))
        visits = quick or _circulate(chain, question, entering)
    most = _WORK * max(question.max_states, MAX_STATES)
    if not (visits := visits or _eliminate(chain, question, entering, most)):
        how = " in fractions. Use exact=False" if question.exact else ". Simulate instead"
        raise TooManyStatesError(
            f"{len(entering):,} positions from here all lead to each other, too many to solve{how}, "
            "or raise max_states."
        )
    return visits


def _circulate(chain: Chain, question: Question, entering: Shares) -> Shares | None:
    visits, waiting = dict.fromkeys(entering, 0.0), defaultdict(float, entering)
    dregs = _DREGS * sum(entering.values())
    for rounds in range(_ROUNDS):
        question.tell(f"{rounds:,} times round a loop")
        for position in entering:
            share, waiting[position] = waiting[position], 0
            visits[position] += share
            send(chain, position, share, waiting)
        if sum(waiting[position] for position in entering) <= dregs:
            return visits
    return None


def _eliminate(chain: Chain, question: Question, entering: Shares, most: int) -> Shares | None:
    """Gaussian elimination: remove each position in turn, and link its sources to its targets.

    The position with the least *tangle* (sources times targets) goes first. Nothing is subtracted,
    so floats stay precise even where play hardly ever leaves the loop. The result is ``None`` once
    the estimated work exceeds `most`.
    """
    outside = -1
    onward: dict[int, Shares] = {position: defaultdict(int) for position in entering}
    sources: dict[int, set[int]] = defaultdict(set)
    for position, row in onward.items():
        for target, chance in zip(chain.targets[position], chain.chances[position], strict=True):
            row[target if target in entering else outside] += chance
            sources[target].add(position)

    def tangle(position: int) -> int:
        return len(sources[position]) * len(onward[position])

    queue = [(tangle(position), position) for position in entering]
    heapify(queue)
    waiting, taken, work = defaultdict(int, entering), [], 0.0
    while queue:
        was, position = heappop(queue)
        if tangle(position) > was:
            heappush(queue, (tangle(position), position))
            continue
        row = onward.pop(position)
        row.pop(position, None)
        leaving = sum(row.values())
        if not question.exact and leaving < _LEAST:
            raise TabletopError("Play ends too seldom for floats to measure. Use fractions.")
        work += (cost := was * _cost(leaving))
        if work + cost * len(queue) / 3 > most:  # Assume that the rest all link to each other.
            return None
        question.tell(f"{len(queue):,} positions of a loop to go")
        feeders = {s: onward[s].pop(position) / leaving for s in sources[position] - {position}}
        own = waiting[position] / leaving
        for target, chance in row.items():
            waiting[target] += own * chance
            sources[target].discard(position)
            sources[target].update(feeders)
            for feeder, share in feeders.items():
                onward[feeder][target] += share * chance
        taken.append((position, own, feeders))
    visits: Shares = {}
    for position, own, feeders in reversed(taken):
        visits[position] = own + sum(visits[feeder] * share for feeder, share in feeders.items())
    return visits


def _cost(number: Number) -> float:
    """Roughly how many units of work it takes to multiply and add numbers like this one."""
    if isinstance(number, float):
        return 0.25
    return 5 + pow(number.denominator.bit_length() / 200, 1.5)
