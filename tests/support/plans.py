"""Simple ways to place Black Ice's tokens, for the planner to beat.

Each puts ice early in its own lanes, and obstacles early in the other team's.
"""

from itertools import product

from tabletop_rules import black_ice as bi

ROW_BY_ROW = [(lane, row) for row in range(1, 43) for lane in (1, 2, 3)]
LANE_BY_LANE = list(product((1, 2, 3), range(1, 43)))


def _plan(state, first, obstacles):
    prompt = bi.prompt(state)
    (other,) = set(bi.Team) - {prompt.side}
    token = first if first in prompt.tokens else prompt.tokens[0]
    team, spots = (prompt.side, ROW_BY_ROW) if token == "ice" else (other, obstacles)
    blocks = (state.block_at(team, *spot) for spot in spots)
    return bi.Place(token, next(block for block in blocks if not state.token_at(block)))


def ice_first(state, rng):
    return _plan(state, "ice", ROW_BY_ROW)


def tolls_first(state, rng):
    return _plan(state, "toll", ROW_BY_ROW)


def ducks_in_a_row(state, rng):
    return _plan(state, "ducks", LANE_BY_LANE)


PLANS = ice_first, tolls_first, ducks_in_a_row
