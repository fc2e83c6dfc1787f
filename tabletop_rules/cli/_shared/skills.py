"""The flags that say who plays: a skill for Freeze Tag, or a policy for Black Ice."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from typing import Any, NamedTuple

from ... import black_ice, freeze_tag
from ...black_ice import Planner
from ...core import Game, SetupError
from ...core._sentences import listed, no_such_side, quote
from ...freeze_tag import Skill

POLICY = "policy"
_PLACERS = {"planner": Planner(), "random": None}
SKILLS = {
    "hit": "Freeze Tag: the chance that a flick hits its target",
    "off": "the chance that each moving coin goes off",
    "stray": "the chance that a flick also hits some other coin",
}


class Setting(NamedTuple):
    """A flag such as ``--hit nickel=0.5``. With an empty `side`, it applies to every side."""

    name: str
    side: str
    value: str


def add_skills(parser: ArgumentParser) -> None:
    for name, meaning in SKILLS.items():
        parser.add_argument(
            f"--{name}", action="append", default=[], metavar="[SIDE=]P", help=meaning
        )


def add_policy(parser: ArgumentParser) -> None:
    meaning = "Black Ice: who places the tokens, planner or random (default: random)"
    parser.add_argument("--policy", action="append", default=[], metavar="[SIDE=]WHO", help=meaning)


def settings_from(arguments: Namespace) -> list[Setting]:
    flags = ((name, flag) for name in (*SKILLS, POLICY) for flag in getattr(arguments, name, ()))
    return [Setting(name, *flag.rpartition("=")[::2]) for name, flag in flags]


def policies(game: Game, state: Any, settings: Iterable[Setting]) -> dict[str, Any]:
    """A later setting overrides an earlier one."""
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
