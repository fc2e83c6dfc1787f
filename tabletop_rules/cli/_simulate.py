"""``tabletop-rules simulate``."""

import csv
import io
import json
import pickle
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack
from itertools import product
from math import prod
from time import monotonic
from typing import Any, NamedTuple

import attrs

from .. import scenarios
from .._tools import default_start
from ..core import Game, SetupError, TabletopError
from ..core._messages import listed, quote, what_was_raised
from ..core._text import normalise
from ..scenarios._script import read_options
from ..simulation import Simulation
from ..simulation._compare import Row, SoFar, as_text, in_step, rows_of
from ..simulation._simulation import BATCH
from ._arguments import SETTINGS, Setting, add_game, in_force, options_from, policies, whole
from ._loading import Games, load, restart, restocks, stock_in
from ._process import exit_status, print_file, progress_line
from ._specifics import option_name, warnings
from ._workers import Workers

_BATCH_EVENTS, _BATCH_SECONDS = 15_000, 2


_MAX_ROWS = 100
_FORMULA = re.compile(r"[-+=@](?![0-9.]+$)")


class Rival(NamedTuple):
    """A run to compare with the first. `changes` splits into `options` and player `settings`."""

    game: Game
    changes: dict[str, str]
    options: dict[str, str]
    settings: list[Setting]


def add_flags(parser: ArgumentParser) -> None:
    add_game(parser, "--scenario", "--until", "--hit", "--off", "--stray", "--policy")
    flag = parser.add_argument
    flag("--games", type=whole(1), default=1000, metavar="N", help="how many (default: 1000)")
    flag("--seed", type=int, default=0, metavar="S", help="which series of games (default: 0)")
    flag("--workers", type=whole(1, 256), default=1, metavar="W", help="processes (default: 1)")
    meaning = "compare with a game, or with, say, senior_gap=4, hit.nickel=0.7 or policy=planner"
    flag("--versus", action="append", default=[], metavar="GAME|NAME=VALUE", help=meaning)
    meaning = "keep the tokens that stock.TOKEN does not name, as a sweep does, and a variant's own"
    flag("--keep-stock", action="store_true", help=meaning)
    flag("--from", dest="source", metavar="FILE", help="start where a save or scenario ends")
    meaning = "count a longer game as unfinished (default: 10000)"
    flag("--max-events", type=whole(1), default=10_000, metavar="N", help=meaning)
    meaning = "print only game K (from 0) of the last run, as a scenario, or with --json a save"
    flag("--record", type=whole(0), metavar="K", help=meaning)
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print JSON")
    output.add_argument("--csv", action="store_true", help="print CSV, a row for each run")


def main(arguments: Namespace, games: Games) -> int:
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
    return exit_status(stop)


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
        policies=policies(rival.game, state, arguments, *rival.settings),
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


def as_csv(rows: Sequence[Row]) -> str:
    measures, text = list(rows[0].means), io.StringIO()
    tested = measures if rows[1:] else []
    headings = *rows[0].values, "games", *measures, "rematches", *(f"p {each}" for each in tested)
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([*map(_plain, headings), *(["beyond noise"] if tested else [])])
    for row in rows:
        cells = [*map(_plain, row.values.values()), row.report.games, *row.means.values()]
        cells += [row.report.rematches]
        cells += [row.tests[each].p_value if each in row.tests else "" for each in tested]
        beyond = "; ".join(name for name, test in row.tests.items() if test.beyond_noise)
        writer.writerow([*cells, *([beyond] if tested else [])])
    return text.getvalue()


def _plain(text: str) -> str:
    """Prefix ``'`` to text that a spreadsheet would read as a formula, such as ``-1 -2 0``."""
    return f"'{text}" if _FORMULA.match(text) else text


# What --versus asks to compare with


def rivals(flags: Sequence[str], games: Games, game: Game, state: Any) -> list[Rival]:
    """A rival for each combination of values: ``a=1``, ``a=2`` and ``b=3`` give two rivals."""
    named = [flag for flag in flags if flag.strip() and "=" not in normalise(flag)]
    if len(named) > 1:
        raise SetupError(f"--versus takes one game, not {listed(map(quote, named), 'and')}.")
    try:
        other = games.find(named[0]) if named else game
    except SetupError as error:
        raise SetupError(f"--versus takes NAME=VALUE, or a game. {error}") from None
    values: dict[str, dict[str, None]] = {}
    for flag in (flag for flag in flags if flag not in named):
        for name, value in read_options(flag):
            values.setdefault(option_name(state, name), {})[value] = None
    if (count := prod(map(len, values.values()))) > _MAX_ROWS:
        raise SetupError(f"A sweep has at most {_MAX_ROWS} rows, and these values make {count:,}.")
    rows = (dict(zip(values, row, strict=True)) for row in product(*values.values()))
    return [_rival(other, state, changes) for changes in rows] if flags else []


def _rival(game: Game, state: Any, changes: dict[str, str]) -> Rival:
    players = {name: each for name in changes if (each := _player_setting(game, state, name))}
    options = {name: value for name, value in changes.items() if name not in players}
    return Rival(game, changes, options, [Setting(*players[n], changes[n]) for n in players])


def _player_setting(game: Game, state: Any, name: str) -> tuple[str, str] | None:
    """Split ``hit`` or ``hit.nickel`` into name and side, unless the game has such an option."""
    head, _, side = name.partition(".")
    is_one = head in SETTINGS and name not in game.write_options(state.rules)
    return (head, side) if is_one else None


def first_values(rival: Rival, game: Game, state: Any, policies: Any) -> dict[str, str]:
    """The first run's value for each option or setting that `rival` changes."""
    options = game.write_options(state.rules)
    return {
        name: in_force(game, policies, *setting)
        if (setting := _player_setting(game, state, name))
        else options.get(name, "0" if restocks([name]) else "")
        for name in rival.changes
    }


def what_differs(game: Game, rivals: Sequence[Rival], keep_stock: bool) -> Iterator[str]:
    rival, *more = rivals
    if rival.game is not game:
        yield f"The first game is {game.name}, and the {'rest are' if more else 'second is'} {rival.game.name}."
    if rival.options and not more:
        only = ", and no other tokens" if restocks(rival.options) and not keep_stock else ""
        yield f"The second set of rules has {_written(rival.options)}{only}."
        if only:
            yield "--keep-stock would keep the rest."
    if rival.settings and not more:
        players = {name: v for name, v in rival.changes.items() if name not in rival.options}
        yield f"The second run has {_written(players)}."
    if more and restocks(rival.options):
        yield "The rest of the stock is kept."


def _written(changes: dict[str, str]) -> str:
    return ", ".join(f"{name}={value}" for name, value in changes.items())
