"""``tabletop-rules simulate``."""

import json
import pickle
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack
from typing import Any

import attrs

from .. import scenarios
from ..core import SetupError, TabletopError
from ..core._errors import what_was_raised
from ..core._sentences import listed, quote
from ..core._setup import AnyGame, default_start
from ..core._typed_text import normalise
from ..simulation import Report, Simulation, compare
from ..simulation._simulation import BATCH
from . import _signals
from ._arguments import add_game_command, add_scenario, options_from, whole
from ._game_specific import missing_tokens, skill
from ._games import Games
from ._io import print_file
from ._loading import load
from ._restarting import restart, restocks
from ._workers import Workers

AnySimulation = Simulation[Any, Any, Any]

_BATCH_EVENTS = 15_000
_SKILLS = {
    "hit": "Freeze Tag: the chance that a flick hits its target",
    "off": "the chance that each moving coin goes off",
    "stray": "the chance that a flick also hits some other coin",
}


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
        help="compare with that game, or that option",
    )
    flag("--from", dest="source", metavar="FILE", help="start where a save or scenario ends")
    add_scenario(parser)
    flag("--until", metavar="EFFECT", help="stop each game at this effect, such as 'tied'")
    flag("--max-events", type=whole(1), default=10_000, metavar="N", help="cap (default: 10000)")
    for name, meaning in _SKILLS.items():
        flag(f"--{name}", action="append", default=[], metavar="[SIDE=]P", help=meaning)
    flag("--record", type=whole(0), metavar="K", help="print only game K, as a scenario")
    flag("--json", action="store_true", help="print JSON")
    parser.set_defaults(command=simulate)
    return parser


def simulate(arguments: Namespace, games: Games) -> int:
    game, start = _start(arguments, games)
    other, changes = _versus(arguments.versus, games, game)
    start = restart(game, start, options_from(arguments.rule), game)
    starts = [(game, start)]
    if arguments.versus:
        starts.append((other, restart(game, start, options_from(changes), other)))
    for each, state in starts:
        for token in missing_tokens(each, state):
            print(f"Note: under these options, {each.name} has no {token}.", file=sys.stderr)
    simulations = [
        Simulation(
            each,
            state,
            seed=arguments.seed,
            policies=_policies(each, state, arguments),
            max_events=arguments.max_events,
            until=arguments.until,
        )
        for each, state in starts
    ]
    if arguments.record is not None:
        record = simulations[-1].record(arguments.record)
        print_file(record.to_json() + "\n" if arguments.json else scenarios.write(record))
        return 0
    reports, stop = _run(simulations, arguments.games, arguments.workers, games)
    if reports:
        result = compare(*reports) if len(reports) > 1 else reports[0]
        if len(reports) > 1 and not arguments.json:
            for line in _what_differs(game, other, changes):
                print(line)
        print(json.dumps(result.to_dict()) if arguments.json else result)
    if stop is None:
        return 0
    after = f"after {reports[0].games if reports else 0:,} games"
    if isinstance(stop, BrokenExecutor):
        raise TabletopError(f"A worker process was killed {after}, perhaps for lack of memory.")
    print(f"Interrupted {after}.", file=sys.stderr)
    return _signals.status(stop)


def _start(arguments: Namespace, games: Games) -> tuple[AnyGame, Any]:
    game = games.find(arguments.game) if arguments.game else None
    if arguments.source:
        record, _ = load(games, arguments.source, game, arguments.scenario)
        return record.game, record.state
    if arguments.scenario is not None:
        raise SetupError("--scenario goes with --from FILE.")
    if game is None:
        raise SetupError(f"Name a game, {listed(games.by_name)}; or start --from a file.")
    return game, default_start(game)


def _versus(flags: list[str], games: Games, game: AnyGame) -> tuple[AnyGame, list[str]]:
    """The game to compare with, and the flags that change its options."""
    options = [flag for flag in flags if "=" in normalise(flag) or not flag.strip()]
    names = [flag for flag in flags if flag not in options]
    if len(names) > 1:
        raise SetupError(f"--versus takes one game, not {listed(map(quote, names), 'and')}.")
    try:
        return games.find(names[0]) if names else game, options
    except SetupError as error:
        raise SetupError(f"--versus takes NAME=VALUE, or a game. {error}") from None


def _what_differs(first: AnyGame, second: AnyGame, options: list[str]) -> Iterator[str]:
    if second is not first:
        yield f"The first game is {first.name}, and the second is {second.name}."
    if options:
        only = ", and no other tokens" if restocks(options_from(options)) else ""
        yield f"The second set of rules has {', '.join(options)}{only}."


def _policies(game: AnyGame, state: Any, arguments: Namespace) -> dict[str, Any]:
    chances: dict[str, dict[str, float]] = {}
    for name in _SKILLS:
        for flag in getattr(arguments, name):
            side, _, number = flag.rpartition("=")
            if not game.sides:
                raise SetupError("Only Freeze Tag has a skill model.")
            if side and side not in game.sides:
                raise SetupError(f"There is no side {quote(side)}: use {listed(game.sides)}.")
            for each in [side] if side else game.sides:
                try:
                    chances.setdefault(each, {})[name] = float(number)
                except ValueError:
                    raise SetupError(f"--{name} takes a chance, not {quote(number)}.") from None
    return {side: skill(state, given) for side, given in chances.items()}


def _run(
    simulations: list[AnySimulation], games: int, workers: int, known: Games
) -> tuple[list[Report], KeyboardInterrupt | BrokenExecutor | None]:
    """The reports, which advance together; and what cut them short, if anything did."""
    done: list[Report] = []
    try:
        with ExitStack() as stack:
            stack.callback(_show_progress, "")
            batch = min(map(_batch_size, simulations))
            pool = stack.enter_context(_pool(simulations, workers, known)) if workers > 1 else None
            series = [each._progress(games, pool, 4 * workers, batch) for each in simulations]
            for reports in zip(*series, strict=True):
                done = list(reports)
                _show_progress(f"{done[0].games:,} of {games:,} games")
    except (KeyboardInterrupt, BrokenExecutor) as stop:
        return done, stop
    return done, None


def _pool(simulations: list[AnySimulation], workers: int, known: Games) -> Workers:
    try:
        pickle.dumps(simulations)
    except Exception as error:
        raise SetupError(
            "--workers needs a game that pickles, so define its classes and functions at the top "
            f"level of their file. Pickling raised {what_was_raised(error)}."
        ) from error
    return Workers(workers, known.sources)


def _batch_size(simulation: AnySimulation) -> int:
    """Fewer games at a time if they are long, since a stop loses the batches under way."""
    trial = attrs.evolve(simulation, max_events=min(simulation.max_events, _BATCH_EVENTS // 2))
    return min(BATCH, _BATCH_EVENTS // (len(trial.record(0)) + 1))


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text:<50}\r{text}", end="", file=sys.stderr, flush=True)
