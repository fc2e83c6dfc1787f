"""The flags that say who plays: a skill for Freeze Tag, or a policy for Black Ice."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from typing import Any, NamedTuple

from ..._tools.specifics import POLICY
from ...core import Game, SetupError
from ...core._sentences import no_such_side
from .games import specifics_of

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
    specifics = specifics_of(game, state)
    by_side: dict[str, dict[str, Any]] = {}
    for name, typed, text in settings:
        value = specifics.read_setting(name, text)
        side = typed.strip().casefold()
        if side and side not in game.sides:
            raise SetupError(no_such_side(typed, game.sides))
        for each in [side] if side else game.sides:
            by_side.setdefault(each, {})[name] = value
    return {side: policy for side, own in by_side.items() if (policy := specifics.policy(own))}


def in_force(game: Game, state: Any, chosen: Any, name: str, side: str) -> str:
    """A setting's value in the `chosen` policies. With no `side`, it is "" if the sides differ."""
    setting_of = specifics_of(game, state).setting_of
    values = {setting_of(chosen.get(each), name) for each in ([side] if side else game.sides)}
    return values.pop() if len(values) == 1 else ""
