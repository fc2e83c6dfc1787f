"""``tabletop-rules simulate``."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, suppress
from typing import Any

import attrs

from .. import scenarios
from ..catalog import GAMES, find
from ..core import FormatError, SetupError, TabletopError
from ..core._sentences import listed, quote
from ..core._setup import AnyGame, Setup, default_start, setup_of
from ..core._typed_text import normalise
from ..simulation import Report, Simulation, compare
from ..simulation._simulation import BATCH
from . import _signals
from ._arguments import add_game_command, options_from, whole
from ._game_specific import skill
from ._io import print_file
from ._loading import load
from ._workers import Workers

AnySimulation = Simulation[Any, Any, Any]

_BATCH_EVENTS = 15_000
_SKILLS = {
    "hit": "Freeze Tag: the chance that a flick hits its target",
    "off": "the chance that each moving coin goes off",
    "stray": "the chance that a flick also hits some other coin",
}


def add_to(commands: Any) -> None:
    parser = add_game_command(commands, "simulate", "play many games and report")
    flag = parser.add_argument
    flag("--games", type=whole(1), default=1000, metavar="N", help="how many (default: 1000)")
    flag("--seed", type=int, default=0, metavar="S", help="which series of games (default: 0)")
    flag("--workers", type=whole(1, 256), default=1, metavar="W", help="processes (default: 1)")
    flag("--versus", action="append", metavar="NAME=VALUE", help="compare with this option changed")
    flag("--from", dest="source", metavar="FILE", help="start where a save or scenario ends")
    flag("--until", metavar="EFFECT", help="stop each game at this effect, such as 'tied'")
    flag("--max-events", type=whole(1), default=10_000, metavar="N", help="cap (default: 10000)")
    for name, meaning in _SKILLS.items():
        flag(f"--{name}", action="append", default=[], metavar="[SIDE=]P", help=meaning)
    flag("--record", type=whole(0), metavar="K", help="print only game K, as a scenario")
    flag("--json", action="store_true", help="print JSON")
    parser.set_defaults(command=simulate)


def simulate(arguments: Namespace) -> int:
    game, start = _start(arguments)
    starts = [_under(game, start, options_from(arguments.rule))]
    if arguments.versus:
        starts.append(_under(game, starts[0], options_from(arguments.versus)))
    simulations = [
        Simulation(
            game,
            each,
            seed=arguments.seed,
            policies=_policies(game, arguments),
            max_events=arguments.max_events,
            until=arguments.until,
        )
        for each in starts
    ]
    if arguments.record is not None:
        record = simulations[-1].record(arguments.record)
        print_file(record.to_json() + "\n" if arguments.json else scenarios.write(record))
        return 0
    reports, stop = _run(simulations, arguments.games, arguments.workers)
    if reports:
        result = compare(*reports) if len(reports) > 1 else reports[0]
        if len(reports) > 1 and not arguments.json:
            only = ", and no other tokens" if _restocks(options_from(arguments.versus)) else ""
            print(f"The second set of rules has {', '.join(arguments.versus)}{only}.")
        print(json.dumps(result.to_dict()) if arguments.json else result)
    if stop is None:
        return 0
    after = f"after {reports[0].games if reports else 0:,} games"
    if isinstance(stop, BrokenExecutor):
        raise TabletopError(f"A worker process was killed {after}, perhaps for lack of memory.")
    print(f"Interrupted {after}.", file=sys.stderr)
    return _signals.status(stop)


def _start(arguments: Namespace) -> tuple[AnyGame, Any]:
    game = find(arguments.game) if arguments.game else None
    if arguments.source:
        record, _ = load(arguments.source, game)
        return record.game, record.state
    if game is None:
        raise SetupError(f"Name a game, {listed(GAMES)}; or start --from a file.")
    return game, default_start(game)


def _restocks(options: Iterable[str]) -> bool:
    return any(normalise(name).casefold().startswith("stock.") for name in options)


def _under(game: AnyGame, state: Any, changes: dict[str, str]) -> Any:
    """The same position under changed options. A stock is replaced whole."""
    if not changes:
        return state
    old = game.write_options(state.rules)
    kept = {n: v for n, v in old.items() if not (_restocks(changes) and _restocks([n]))}
    options, setup = kept | changes, None
    with suppress(SetupError):
        setup = setup_of(game, state)
    if setup and setup.state(game) == state:
        return setup._replace(options=options).state(game)
    # Givens would drop something, such as the turn number, but a save keeps it all.
    assert game.to_dict
    assert game.from_json
    rules = game.to_dict(Setup(options, {}, []).state(game))["rules"]
    try:
        return game.from_json(json.dumps(game.to_dict(state) | {"rules": rules}))
    except FormatError as error:
        raise SetupError(f"This position cannot arise under the changed rules. {error}") from None


def _policies(game: AnyGame, arguments: Namespace) -> dict[str, Any]:
    chances: dict[str, dict[str, float]] = {}
    for name in _SKILLS:
        for flag in getattr(arguments, name):
            side, _, number = flag.rpartition("=")
            if side and side not in game.sides:
                raise SetupError(f"There is no side {quote(side)}: use {listed(game.sides)}.")
            for each in [side] if side else game.sides:
                try:
                    chances.setdefault(each, {})[name] = float(number)
                except ValueError:
                    raise SetupError(f"--{name} takes a chance, not {quote(number)}.") from None
    return {side: skill(game, given) for side, given in chances.items()}


def _run(
    simulations: list[AnySimulation], games: int, workers: int
) -> tuple[list[Report], KeyboardInterrupt | BrokenExecutor | None]:
    """The reports, which advance together; and what cut them short, if anything did."""
    done: list[Report] = []
    try:
        with ExitStack() as stack:
            stack.callback(_show_progress, "")
            batch = min(map(_batch_size, simulations))
            pool = stack.enter_context(Workers(workers)) if workers > 1 else None
            series = [each._progress(games, pool, 4 * workers, batch) for each in simulations]
            for reports in zip(*series, strict=True):
                done = list(reports)
                _show_progress(f"{done[0].games:,} of {games:,} games")
    except (KeyboardInterrupt, BrokenExecutor) as stop:
        return done, stop
    return done, None


def _batch_size(simulation: AnySimulation) -> int:
    """Fewer games at a time if they are long, since a stop loses the batches under way."""
    trial = attrs.evolve(simulation, max_events=min(simulation.max_events, _BATCH_EVENTS // 2))
    return min(BATCH, _BATCH_EVENTS // (len(trial.record(0)) + 1))


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text:<50}\r{text}", end="", file=sys.stderr, flush=True)
