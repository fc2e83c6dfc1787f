"""Solving one loop: how often, on average, play is at each of its positions."""

from collections import defaultdict
from heapq import heapify, heappop, heappush
from math import pow
from typing import TypeAlias

from ..core import TabletopError
from ._chain import MAX_STATES, Chain, Excess, Number, Question, TooManyStatesError, too_many

Shares: TypeAlias = dict[int, Number]  # By position.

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
        raise _refusal(question, len(entering))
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


def _refusal(question: Question, size: int) -> TooManyStatesError:
    how = " in fractions" if question.exact else ""
    cause = f"{size:,} positions from here all lead to each other, too many to solve{how}."
    return too_many(Excess(cause, try_floats=question.exact))
