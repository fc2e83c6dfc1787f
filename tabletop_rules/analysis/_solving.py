"""Letting a chance of 1 flow from the start of a chain to where play stops."""

from collections import defaultdict
from fractions import Fraction
from heapq import heapify, heappop, heappush
from math import inf, lcm, pow
from typing import TypeAlias

from ._chain import MAX_STATES, Chain, Number, Question, TooManyStatesError
from ._loops import is_closed, loops

Shares: TypeAlias = dict[int, Number]  # By position.

# In floats, flow is sent round a large loop until next to none is left, if that is soon enough.
_LARGE, _ROUNDS, _DREGS = 200, 2000, 1e-20
# The work that one loop may take, for each of `max_states`, in about a microsecond of arithmetic.
_WORK = 100


def flow_within(chain: Chain, question: Question, events: int) -> Shares:
    """The shares of each position after so many events, counting play that has stopped there."""
    whole, now = 1, {0: _one(question)}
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
                _send(chain, position, share, later)
            else:
                later[position] += share * whole
        now = later
    return now


def flow(chain: Chain, question: Question) -> tuple[Shares, Number]:
    """The chance that play stops at each position, or is shut in from it; and its mean length."""
    stopped: Shares = {}
    inflow: Shares = defaultdict(int, {0: _one(question)})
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
            for position, visits in _visits(chain, question, entering).items():
                events += visits
                _send(chain, position, visits, inflow)
        for position in loop:
            del inflow[position]
    return stopped, inf if endless else events


def _one(question: Question) -> Number:
    return Fraction(1) if question.exact else 1.0


def _send(chain: Chain, position: int, share: Number, into: Shares) -> None:
    for target, chance in zip(chain.targets[position], chain.chances[position], strict=True):
        into[target] += share * chance


def _visits(chain: Chain, question: Question, entering: Shares) -> Shares:
    """How often, on average, play is at each position of a loop."""
    first, *others = entering
    if not others and first not in chain.targets[first]:
        return entering
    if not question.exact and len(entering) > _LARGE:
        return _circulate(chain, entering) or _eliminate(chain, question, entering)
    return _eliminate(chain, question, entering)


def _circulate(chain: Chain, entering: Shares) -> Shares | None:
    visits, waiting = dict.fromkeys(entering, 0.0), defaultdict(float, entering)
    dregs = _DREGS * sum(entering.values())
    for _ in range(_ROUNDS):
        for position in entering:
            share, waiting[position] = waiting[position], 0
            visits[position] += share
            _send(chain, position, share, waiting)
        if sum(waiting[position] for position in entering) <= dregs:
            return visits
    return None


def _eliminate(chain: Chain, question: Question, entering: Shares) -> Shares:
    """Gaussian elimination: take each position out in turn, and join what led in to what led on.

    The least tangled goes first. Nothing is subtracted, so floats keep their digits even where
    play hardly ever leaves.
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
        work += (cost := was * _cost(leaving))
        to_come = (
            cost * len(queue) / 3
        )  # What it would be if the rest all led straight to each other.
        if work + to_come > _WORK * max(question.max_states, MAX_STATES):
            raise _refusal(question, len(entering))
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
    """Roughly how much longer than with floats it takes to multiply and add such numbers."""
    if isinstance(number, float):
        return 0.25
    return 5 + pow(number.denominator.bit_length() / 200, 1.5)


def _refusal(question: Question, size: int) -> TooManyStatesError:
    advice = "Use exact=False" if question.exact else "Simulate instead"
    return TooManyStatesError(
        f"{size:,} positions from here all lead to each other, too many to solve"
        f"{' in fractions' if question.exact else ''}. {advice}, or raise max_states."
    )
