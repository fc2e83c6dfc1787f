"""How often a paired comparison finds a difference where there is none.

PYTHONPATH=tests/support python tests/benchmarks/false_alarms.py
"""

from concurrent.futures import ProcessPoolExecutor
from functools import partial

from null_changes import is_false_alarm

TRIALS = 1000
CASES = (30, [1]), (200, [1]), (200, [0.02]), (100, [0.2, 0.5, 1])

if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        for games, shares in CASES:
            trial = partial(is_false_alarm, games=games, shares=shares)
            alarms = sum(pool.map(trial, range(TRIALS), chunksize=50))
            print(f"{games} games, rolls changed {shares}: {alarms / TRIALS:.1%}", flush=True)
