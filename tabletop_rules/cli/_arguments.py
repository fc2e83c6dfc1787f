"""The flags that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from .. import black_ice, freeze_tag
from ..black_ice import Planner
from ..catalog import GAMES
from ..core import Game, SetupError
from ..core._messages import listed, no_such_side, quote
from ..core._options import usage
from ..freeze_tag import Skill
from ..scenarios._script import read_options

GAME_HELP = f"{', '.join(GAMES)}, or one from --load"
_ONCE = {
    "file": ("FILE", "a save, a script, or - for standard input"),
    "--scenario": ("TEXT", "take the scenario with this in its name (default: a script's last)"),
    "--until": ("EFFECT", "stop each game at this effect; 'tied' leaves out races after a tie"),
    "--view": ("TEAM", "see Black Ice from red's or yellow's side"),
}
_REPEATED = {
    "--load": ("FILE", "run this Python file, which you must trust, and add its GAME and GAMES"),
    "--rule": ("NAME=VALUE", "set an option, such as turn_limit=none"),
    "--hit": ("[SIDE=]P", "Freeze Tag: the chance that a flick hits its target (default: 0.5)"),
    "--off": ("[SIDE=]P", "the chance that each moving coin goes off (default: 0.05)"),
    "--stray": ("[SIDE=]P", "the chance that a flick also hits some other coin (default: 0.1)"),
    "--policy": ("[SIDE=]WHO", "Black Ice: who places the tokens, random (the default) or planner"),
}


def options_help() -> str:
    lines = []
    for game in GAMES.values():
        lines += ["", f"options of {game.name}, for --rule NAME=VALUE (default first):"]
        lines += [f"  {name:<21} {values}" for name, values in map(usage, game.options)]
    return "\n".join(lines[1:])


def add_game(parser: ArgumentParser, *shared: str) -> None:
    """A game's name and its options, and these `shared` flags."""
    parser.epilog, parser.formatter_class = options_help(), RawDescriptionHelpFormatter
    parser.add_argument("game", metavar="GAME", nargs="?", help=GAME_HELP)
    add_shared(parser, "--rule", *shared)


def add_shared(parser: ArgumentParser, *names: str) -> None:
    for name in names:
        metavar, meaning = (_ONCE | _REPEATED)[name]
        repeats: dict[str, Any] = {"action": "append", "default": []} if name in _REPEATED else {}
        parser.add_argument(name, metavar=metavar, help=meaning, **repeats)


def options_from(flags: Iterable[str]) -> dict[str, str]:
    return {name: value for flag in flags for name, value in read_options(flag)}


def whole(least: int, most: int = 10**12) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not (text.isascii() and text.isdigit() and least <= int(text[:20]) <= most):
            raise ArgumentTypeError(
                f"expected a number from {least} to {most:,}, not {quote(text)}"
            )
        return int(text)

    return convert


# What the flags say of who plays: a skill for Freeze Tag, or a policy for Black Ice

POLICY = "policy"
SETTINGS = "hit", "off", "stray", POLICY
_PLACERS = {"planner": Planner(), "random": None}


class Setting(NamedTuple):
    """A flag such as ``--hit nickel=0.5``. With an empty `side`, it applies to every side."""

    name: str
    side: str
    value: str


def policies(game: Game, state: Any, arguments: Namespace, *more: Setting) -> dict[str, Any]:
    """Who plays each side, by the flags and then by `more`. A later setting overrides an earlier."""
    flags = ((name, flag) for name in SETTINGS for flag in getattr(arguments, name, ()))
    settings = *(Setting(name, *flag.rpartition("=")[::2]) for name, flag in flags), *more
    by_side: dict[str, dict[str, Any]] = {}
    for name, typed, text in settings:
        value = _read_placer(state, text) if name == POLICY else _read_chance(state, name, text)
        side = typed.strip().casefold()
        if side and side not in game.sides:
            raise SetupError(no_such_side(typed, game.sides))
        for each in [side] if side else game.sides:
            by_side.setdefault(each, {})[name] = value
    chosen = {side: own[POLICY] if POLICY in own else Skill(**own) for side, own in by_side.items()}
    return {side: policy for side, policy in chosen.items() if policy}


def _read_placer(state: object, text: str) -> Planner | None:
    if not isinstance(state, black_ice.State):
        raise SetupError("Only Black Ice has a policy to choose.")
    if (who := text.strip().casefold()) not in _PLACERS:
        raise SetupError(f"--policy takes {listed(_PLACERS)}, not {quote(text)}.")
    return _PLACERS[who]


def _read_chance(state: object, name: str, text: str) -> float:
    if not isinstance(state, freeze_tag.State):
        raise SetupError("Only Freeze Tag has a skill model.")
    above, slash, below = text.partition("/")
    try:
        return float(above) / float(below if slash else 1)
    except (ValueError, ZeroDivisionError):
        raise SetupError(f"--{name} takes a chance, not {quote(text)}.") from None


def in_force(game: Game, chosen: dict[str, Any], name: str, side: str) -> str:
    """A setting's value in the `chosen` policies. With no `side`, it is "" if the sides differ."""
    players = [chosen.get(each) for each in ([side] if side else game.sides)]
    if name == POLICY:
        values = {"planner" if player else "random" for player in players}
    else:
        values = {f"{getattr(player or Skill(), name):g}" for player in players}
    return values.pop() if len(values) == 1 else ""
