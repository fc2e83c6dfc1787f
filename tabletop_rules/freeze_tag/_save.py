"""A state to and from its save."""

import json
from typing import Any

from ..core._data import plain
from ..core._json import Node, header, load_players, load_rules, open_state
from ._flick import NICKEL_OFF, WINS
from ._options import DEFAULT_PLAYERS, NAME, PENNIES, SIDES, Rules
from ._state import ALL_PENNIES, Opening, Over, Phase, State, Turn, make_state


def to_json(state: State) -> str:
    return json.dumps(to_dict(state))


def to_dict(state: State) -> dict[str, Any]:
    return {
        **header(NAME),
        "rules": plain(state.rules),
        "players": plain(state.players),
        "frozen": sorted(state.frozen),
        "phase": _dump_phase(state._phase),
    }


def _dump_phase(phase: Phase) -> dict[str, Any]:
    if isinstance(phase, Opening):
        return {"kind": "opening", "unflicked": sorted(phase.unflicked)}
    if isinstance(phase, Turn):
        return {"kind": "turn", "side": str(phase.side)}
    return {"kind": "over", "winner": str(phase.outcome.winner), "reason": phase.outcome.reason}


def from_json(data: str | bytes) -> State:
    save = open_state(data, NAME, "frozen", "phase")
    rules, frozen = load_rules(save["rules"], Rules), _pennies(save["frozen"])
    players, phase = load_players(save["players"], DEFAULT_PLAYERS, 1), _phase(save["phase"])
    if phase == NICKEL_OFF.phase:
        save["phase"].check(rules.limited_borders, "The pennies win only with limited_borders.")
    else:
        sound = isinstance(phase, Over) == (frozen == ALL_PENNIES)
        save["phase"].check(
            sound, "The nickel has won when, and only when, all pennies are frozen."
        )
    if isinstance(phase, Opening):
        save["phase"].check(phase.unflicked - frozen, "The opening needs a free, unflicked penny.")
    return make_state(rules, players, frozen, phase)


def _pennies(node: Node) -> frozenset[int]:
    pennies = frozenset(item.whole(PENNIES[0], PENNIES[-1]) for item in node)
    node.check(len(pennies) == len(node.value), "A penny is listed twice.")
    return pennies


def _phase(node: Node) -> Phase:
    kind = node["kind"].choice(("opening", "turn", "over"))
    if kind == "opening":
        return Opening(_pennies(node.only("kind", "unflicked")["unflicked"]))
    if kind == "turn":
        return Turn(node.only("kind", "side")["side"].choice(SIDES))
    end = WINS[node.only("kind", "winner", "reason")["reason"].choice(tuple(WINS))].phase
    node["winner"].choice((str(end.outcome.winner),))
    return end
