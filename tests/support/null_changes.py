"""Changes that alter some games and no odds, so that whatever a comparison finds is a false alarm."""

import attrs

from tabletop_rules import black_ice as bi
from tabletop_rules.simulation import Simulation, sweep

DUEL = bi.new_game(given=[f"{piece} home" for piece in bi.Piece])


@attrs.frozen
class UpsideDown:
    """Fair dice, of which this `share` of the rolls are read from underneath."""

    share: float

    def __call__(self, state, rng):
        event, turned = bi.random_event(state, rng), rng.random() < self.share
        return (
            bi.Roll([7 - die for die in event.dice]) if turned and event.kind == "roll" else event
        )


def is_false_alarm(seed, games, shares):
    first, *others = (
        Simulation(attrs.evolve(bi.GAME, random_event=UpsideDown(share)), DUEL, seed=seed)
        for share in (0, *shares)
    )
    return any(comparison.beyond_noise for comparison in sweep(first, others, games))
