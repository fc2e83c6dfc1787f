"""The values that each field of an effect can have, so that a script's misspelling is an error."""

from collections.abc import Collection
from typing import get_args

from ...core._data.described import fields_of
from ...core._text.scanner import MAX_NUMBER
from .._model.board import BLOCKS, FACES, PIECES, TEAMS
from .._model.effects import CHIP, DIE, END_BLOCK, REASONS, Effect
from .._model.house_rules import RULEBOOK
from .._model.options import catchers
from .._model.state import State
from .._model.tokens import ROADKILL


def effect_fields(state: State, kind: str) -> dict[str, Collection[object]]:
    """Each field of this kind of effect, with the values that it can have in this game."""
    rules = state.rules
    house_rules = sorted(rules._house.names)
    tokens = tuple(dict.fromkeys([*rules.tokens, *house_rules]))
    tokens_by_kind: dict[str, Collection[object]] = {
        **dict.fromkeys(("caught", "released"), catchers(rules)),
        "held": (*catchers(rules), *(rule.name for rule in rules._house.hooks.distance)),
        "stopped": (ROADKILL.name,),
    }
    values: dict[str, Collection[object]] = {
        "rule": (*RULEBOOK, *house_rules),
        **dict.fromkeys(("team", "winner"), TEAMS),
        **dict.fromkeys(("piece", "into"), PIECES),
        **dict.fromkeys(("block", "from", "to"), BLOCKS[: rules._track.size]),
        **dict.fromkeys(("spent", "locked"), (True, False)),
        **dict.fromkeys(("turn", "race"), range(1, MAX_NUMBER + 1)),
        "face": FACES,
        "count": range(MAX_NUMBER + 1),
        "token": tokens_by_kind.get(kind, tokens),
        "cause": (CHIP, DIE) if kind == "stack-failed" else (DIE, END_BLOCK, *tokens),
        "distances": (None, *map(list, rules.distances.values())),
        "gap": (None, rules.senior_gap),
        "stops_on": (None, ROADKILL.name),
        "tree": ("allowed", "medium", "complete"),
        "player": [name for names in state.players.values() for name in names],
        "reason": tuple(REASONS),
    }
    return fields_of(kind, get_args(Effect), values)
