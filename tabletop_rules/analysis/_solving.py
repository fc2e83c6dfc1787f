"""Letting a chance of 1 flow from the start of a chain to where play stops."""

from collections import defaultdict
from fractions import Fraction
from math import inf, lcm

from ._chain import Chain, Number, Question
from ._equations import Shares, send, solve_loop
from ._loops import is_closed, loops


def flow_within(chain: Chain, question: Question, events: int) -> Shares:
    """Each position's share of play after so many events, including play that stopped there.

    Exact shares are whole numbers, so divide a share by the total to get its chance.
    """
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
            for position, visits in solve_loop(chain, question, entering).items():
                events += visits
                send(chain, position, visits, inflow)
        for position in loop:
            del inflow[position]
    return stopped, inf if endless else events


def _one(question: Question) -> Number:
    return Fraction(1) if question.exact else 1.0
