"""``tabletop-rules odds``."""

import json
from argparse import ArgumentParser, Namespace
from typing import Any

from .. import analysis
from .._tools import describe_models, models_of
from ..analysis._chain import MAX_STATES, MAX_WITHIN
from ..analysis._odds import LEFT_OUT, as_data, as_text
from ..core._messages import SetupError, visible
from ._arguments import add_shared, options_from, policies, whole
from ._loading import Games, load, restart
from ._process import progress_line

_AS_FLAGS = {  # The advice in an error names Python's arguments.
    "until='tied'": "--until tied",
    "exact=False": "--float",
    "Simulate instead": "Use 'simulate --from' instead",
    "max_states": "--max-states",
}


def add_flags(parser: ArgumentParser) -> None:
    add_shared(parser, "file", "--scenario", "--rule", "--until", "--hit", "--off", "--stray")
    flag = parser.add_argument
    flag("--fact", metavar="TEXT", help="give only the chance that this comes true")
    flag("--within", type=whole(0, MAX_WITHIN), metavar="N", help="allow the fact only N events")
    flag("--float", action="store_true", help="be quicker: no fractions, and chances to 1e-9")
    meaning = f"refuse more positions than this (default: {MAX_STATES})"
    flag("--max-states", type=whole(1), default=MAX_STATES, metavar="N", help=meaning)
    flag("--json", action="store_true", help="print JSON")


def main(arguments: Namespace, games: Games) -> int:
    if arguments.within is not None and arguments.fact is None:
        raise SetupError("--within goes with --fact TEXT.")
    record, _ = load(games, arguments.file, name=arguments.scenario)
    game = record.game
    state = restart(game, record.state, options_from(arguments.rule), game)
    model: dict[str, Any] = {
        "until": arguments.until,
        "policies": policies(game, state, arguments),
        "exact": not arguments.float,
        "max_states": arguments.max_states,
    }
    try:
        with progress_line() as show:
            if arguments.fact is None:
                found = analysis.odds(game, state, **model, progress=show)
                text, data = str(found), found.to_dict()
            else:
                text, data = _chance(arguments, game, state, model | {"progress": show})
    except analysis.TooManyStatesError as error:
        if not (message := str(error)).endswith(", or raise max_states."):
            raise  # The user's own game raised this error.
        for argument, flag in _AS_FLAGS.items():
            message = message.replace(argument, flag)
        raise SetupError(message) from None
    print(json.dumps(data) if arguments.json else text)
    return 0


def _chance(arguments: Namespace, game: Any, state: Any, model: Any) -> tuple[str, Any]:
    chance = analysis.chance(game, state, arguments.fact, within=arguments.within, **model)
    left_out, models = isinstance(chance, analysis.LimitLeftOut), models_of(game, model["policies"])
    within = "" if arguments.within is None else f", by event {arguments.within:,}"
    within += f", stopping at {visible(arguments.until)}" if arguments.until else ""
    lines = [
        describe_models(models),
        f"{visible(arguments.fact)}{within}: {as_text(chance).strip()}",
    ]
    data = {"chance": as_data(chance), "limit_left_out": left_out, "models": models}
    return "\n".join([*lines, LEFT_OUT] if left_out else lines), data
