"""``tabletop-rules simulate``."""

import json
import pickle
import sys
from argparse import ArgumentParser, Namespace
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack
from time import monotonic
from typing import Any

import attrs

from ... import scenarios
from ..._tools.setup import default_start
from ...core import Game, SetupError, TabletopError
from ...core._errors import what_was_raised
from ...core._sentences import listed
from ...simulation import Simulation
from ...simulation._simulation import BATCH
from ...simulation._sweep import SoFar, in_step
from ...simulation._table import as_text, rows_of
from .._shared import signals
from .._shared.arguments import add_game_command, add_scenario, add_until, options_from, whole
from .._shared.games import Games
from .._shared.io import print_file, progress_line
from .._shared.loading import load
from .._shared.restarting import restart, stock_in
from .._shared.skills import add_policy, add_skills, policies, settings_from
from .._shared.specifics import warnings
from .sweep_csv import as_csv
from .versus import Rival, first_values, rivals, what_differs
from .workers import Workers

_BATCH_EVENTS, _BATCH_SECONDS = 15_000, 2


def add_to(commands: Any) -> ArgumentParser:
    parser = add_game_command(commands, "simulate", "play many games and report")
    flag = parser.add_argument
    flag("--games", type=whole(1), default=1000, metavar="N", help="how many (default: 1000)")
    flag("--seed", type=int, default=0, metavar="S", help="which series of games (default: 0)")
    flag("--workers", type=whole(1, 256), default=1, metavar="W", help="processes (default: 1)")
    flag(
        "--versus",
        action="append",
        default=[],
        metavar="GAME|NAME=VALUE",
        help="compare with that game, option, skill or policy; repeat a NAME for a sweep",
    )
    flag("--keep-stock", action="store_true", help="keep the tokens that stock.TOKEN does not name")
    flag("--from", dest="source", metavar="FILE", help="start where a save or scenario ends")
    add_scenario(parser)
    add_until(parser)
    flag("--max-events", type=whole(1), default=10_000, metavar="N", help="cap (default: 10000)")
    add_skills(parser)
    add_policy(parser)
    flag("--record", type=whole(0), metavar="K", help="print only game K, as a scenario")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print JSON")
    output.add_argument("--csv", action="store_true", help="print CSV, a row for each run")
    parser.set_defaults(command=simulate)
    return parser


def simulate(arguments: Namespace, games: Games) -> int:
    game, start = _start(arguments, games)
    start = restart(
        game, start, options_from(arguments.rule), game, keep_stock=arguments.keep_stock
    )
    others = rivals(arguments.versus, games, game, start)
    keep_stock = arguments.keep_stock or len(others) > 1
    simulations = [
        _simulation(arguments, game, start, each, keep_stock)
        for each in (Rival(game, {}, {}, []), *others)
    ]
    notes = (note for each in simulations for note in warnings(each.game, each.start, start))
    for note in dict.fromkeys(notes):
        print(f"Note: {note}", file=sys.stderr)
    if arguments.record is not None:
        record = simulations[-1].record(arguments.record)
        print_file(record.to_json() + "\n" if arguments.json else scenarios.write(record))
        return 0
    results, stop = _run(simulations, arguments.games, arguments.workers, games)
    if results:
        if others and not arguments.json:
            for line in what_differs(game, others, keep_stock):
                print(line, file=sys.stderr if arguments.csv else sys.stdout)
        _print(arguments, simulations[0], others, results)
    if stop is None:
        return 0
    after = f"after {results.first.games if results else 0:,} games"
    if isinstance(stop, BrokenExecutor):
        raise TabletopError(f"A worker process was killed {after}, perhaps for lack of memory.")
    print(f"Interrupted {after}.", file=sys.stderr)
    return signals.status(stop)


def _start(arguments: Namespace, games: Games) -> tuple[Game, Any]:
    game = games.find(arguments.game) if arguments.game else None
    if arguments.source:
        record, _ = load(games, arguments.source, game, arguments.scenario)
        return record.game, record.state
    if arguments.scenario is not None:
        raise SetupError("--scenario goes with --from FILE.")
    if game is None:
        raise SetupError(f"Name a game, {listed(games.by_name)}; or start --from a file.")
    return game, default_start(game)


def _simulation(
    arguments: Namespace, game: Game, start: Any, rival: Rival, keep_stock: bool
) -> Simulation:
    if arguments.keep_stock and rival.game is not game:
        state = restart(game, start, stock_in(rival.game, game, start) | rival.options, rival.game)
    else:
        state = restart(game, start, rival.options, rival.game, keep_stock=keep_stock)
    return Simulation(
        rival.game,
        state,
        seed=arguments.seed,
        policies=policies(rival.game, state, [*settings_from(arguments), *rival.settings]),
        max_events=arguments.max_events,
        until=arguments.until,
    )


def _print(arguments: Namespace, first: Simulation, others: list[Rival], results: SoFar) -> None:
    comparisons = results.comparisons()
    own = first_values(others[0], first.game, first.start, first.policies) if others else {}
    values = [own, *(rival.changes for rival in others)]
    if arguments.csv:
        if others and others[0].game is not first.game:
            names = first.game.name, *(rival.game.name for rival in others)
            values = [{"game": name} | row for name, row in zip(names, values, strict=True)]
        print_file(as_csv(rows_of(values, results.first, comparisons)))
    elif len(others) <= 1:
        result = comparisons[0] if others else results.first
        print(json.dumps(result.to_dict()) if arguments.json else result)
    elif arguments.json:
        pairs = zip(others, comparisons, strict=True)
        rows = [{"changes": rival.changes} | each.to_dict() for rival, each in pairs]
        beyond_noise = any(row["beyond_noise"] for row in rows)
        print(json.dumps({"sweep": rows, "beyond_noise": beyond_noise}))
    else:
        print(as_text(values, results.first, comparisons))


def _run(
    simulations: list[Simulation], games: int, workers: int, known: Games
) -> tuple[SoFar | None, KeyboardInterrupt | BrokenExecutor | None]:
    """Run the simulations in step. Return the results, and any exception that stopped them."""
    done = None
    try:
        with ExitStack() as stack:
            show = stack.enter_context(progress_line())
            batch = min(map(_batch_size, simulations))
            pool = stack.enter_context(_pool(simulations, workers, known)) if workers > 1 else None
            for done in in_step(simulations, games, pool, 4 * workers, batch):
                show(f"{done.first.games:,} of {games:,} games")
    except (KeyboardInterrupt, BrokenExecutor) as stop:
        return done, stop
    return done, None


def _pool(simulations: list[Simulation], workers: int, known: Games) -> Workers:
    try:
        pickle.dumps(simulations)
    except Exception as error:
        raise SetupError(
            "--workers needs a game that pickles, so define its classes and functions at the top "
            f"level of their file. Pickling raised {what_was_raised(error)}."
        ) from error
    return Workers(workers, known.sources)


def _batch_size(simulation: Simulation) -> int:
    """Long or slow games get smaller batches, since an interrupt loses the batches under way."""
    trial = attrs.evolve(simulation, max_events=min(simulation.max_events, _BATCH_EVENTS // 2))
    began, events = monotonic(), len(trial.record(0))
    in_time = 1 + int(_BATCH_SECONDS / (monotonic() - began + 1e-6))
    return min(BATCH, _BATCH_EVENTS // (events + 1), in_time)
