"""How often a comparison finds a difference where there is none.

PYTHONPATH=tests/support python tests/benchmarks/false_alarms.py
"""

from concurrent.futures import ProcessPoolExecutor
from functools import partial

from null_changes import is_false_alarm

from tabletop_rules import freeze_tag
from tabletop_rules.simulation import Simulation, compare

TRIALS, LIMIT = 1000, 60
CASES = (30, [1]), (200, [1]), (200, [0.02]), (100, [0.2, 0.5, 1])


def uneven_alarms(seed):
    """Compare 100 runs of 30 games with one of 5,000. About one game in 500 reaches the limit."""
    start = freeze_tag.new_game(freeze_tag.Rules(limited_borders=True, turn_limit=LIMIT))
    large, *small = (Simulation(freeze_tag.GAME, start, seed=101 * seed + n) for n in range(101))
    report = large.run(5000)
    return sum(compare(each.run(30), report).beyond_noise for each in small)


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        for games, shares in CASES:
            trial = partial(is_false_alarm, games=games, shares=shares)
            alarms = sum(pool.map(trial, range(TRIALS), chunksize=50))
            print(f"{games} games, rolls changed {shares}: {alarms / TRIALS:.1%}", flush=True)
        alarms = sum(pool.map(uneven_alarms, range(TRIALS // 100)))
        print(f"30 games against 5,000, unpaired: {alarms / TRIALS:.1%}")
