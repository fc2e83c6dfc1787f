"""A host checks what its front end assumes. If a claim is false, the failure is a scenario."""

from hypothesis import given, settings

from tabletop_rules import black_ice
from tabletop_rules.black_ice import strategies

seeded = settings(derandomize=True, deadline=None)


@seeded
@strategies.every_step()
def test_every_move_can_be_animated_in_a_straight_line(before, step):
    for move in step.effects:
        if isinstance(move, black_ice.Moved):
            start, end = move.from_block, move.to_block
            assert (start.lane == end.lane) != (start.row == end.row)


@seeded
@given(strategies.states(strategies.rules(traffic="parallel")))
def test_in_parallel_traffic_one_sprite_will_do(state):
    assert {piece.heading for piece in state.pieces.values()} == {1}
