"""The planner's share of first races against random placing and simple plans, from each side.

PYTHONPATH=tests/support python tests/benchmarks/planner.py
"""

from concurrent.futures import ProcessPoolExecutor

from plans import PLANS

from tabletop_rules import black_ice
from tabletop_rules.simulation import Simulation

if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        for plan, games in ((black_ice.random_event, 2000), *((each, 200) for each in PLANS)):
            for side, other in (("red", "yellow"), ("yellow", "red")):
                policies = {side: black_ice.Planner(), other: plan}
                report = Simulation(
                    black_ice.GAME, black_ice.new_game(), seed=1, policies=policies, until="tied"
                ).run(games, pool)
                low, high = report.interval(side)
                print(
                    f"as {side} against {plan.__name__}, {games:,} games: wins "
                    f"{report.wins[side] / games:.1%} ({low:.1%} to {high:.1%}), "
                    f"loses {report.wins[other] / games:.1%}",
                    flush=True,
                )
