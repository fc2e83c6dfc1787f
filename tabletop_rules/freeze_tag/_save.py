"""JSON: a state to and from its save, and an event from its data."""

from __future__ import annotations  # So that help() shows the types by their short names.

import json
from typing import Any, get_args

from ..core import Outcome, Refusal, Step
from ..core._game import described
from ..core._json import Node, header, load_players, load_rules, open_state
from ..core._values import plain
from ._events import EVENT_KINDS, Effect, Event, Flick, Happening, Hit, Pass, WentOff
from ._options import DEFAULT_PLAYERS, NAME, NICKEL, SIDES, Coin, Rules, Side
from ._rules import ALL_FROZEN, NICKEL_OFF, OUT_OF_TURNS, WINS
from ._state import Opening, Over, Phase, Prompt, State, Turn, checked, make_state

_DESCRIBED = (*get_args(Event), *get_args(Effect), Prompt)


def to_json(state: State) -> str:
    """The state's save.

    >>> from tabletop_rules import freeze_tag
    >>> state = freeze_tag.new_game()
    >>> freeze_tag.from_json(freeze_tag.to_json(state)) == state
    True
    """
    return json.dumps(_save(checked(state)))


def to_dict(
    value: State | Step[State, Event, Effect] | Event | Effect | Prompt | Outcome[Side] | Refusal,
) -> dict[str, Any]:
    """JSON-ready data: a state as its save, and anything else as its `kind` and its fields."""
    return _save(value) if isinstance(value, State) else described(value, _DESCRIBED, to_dict)


def _save(state: State) -> dict[str, Any]:
    return {
        **header(NAME),
        "rules": plain(state.rules),
        "players": plain(state.players),
        "frozen": sorted(state.frozen),
        "phase": _dump_phase(state._phase),
        **({"nickel_turns": state.nickel_turns} if state.rules.turn_limit else {}),
    }


def _dump_phase(phase: Phase) -> dict[str, Any]:
    if isinstance(phase, Opening):
        return {"kind": "opening", "unflicked": sorted(phase.unflicked)}
    if isinstance(phase, Turn):
        return {"kind": "turn", "side": str(phase.side)}
    return {"kind": "over", "winner": str(phase.outcome.winner), "reason": phase.outcome.reason}


def from_json(text: str | bytes) -> State:
    """The state in a save. Raises `FormatError` unless it is one that the rules allow."""
    save = open_state(text, NAME, "frozen", "phase", "nickel_turns")
    rules = load_rules(save["rules"], Rules)
    frozen, turns = _pennies(rules, save["frozen"]), _turns(rules, save)
    players, phase = load_players(save["players"], DEFAULT_PLAYERS, 1), _phase(rules, save["phase"])
    check = save["phase"].check
    if phase == NICKEL_OFF.phase:
        check(rules.limited_borders, "The pennies win only with limited_borders.")
    else:
        sound = (phase == ALL_FROZEN.phase) == (len(frozen) == rules.pennies)
        check(sound, "The nickel has won when, and only when, all pennies are frozen.")
    if phase != ALL_FROZEN.phase:
        sound = (phase == OUT_OF_TURNS.phase) == (turns == rules.turn_limit)
        check(sound, "The pennies win by the turn limit when, and only when, it is reached.")
    if isinstance(phase, Opening):
        check(phase.unflicked - frozen, "The opening needs a free, unflicked penny.")
        check(not turns, "The nickel has had no turn before the opening ends.")
    return make_state(rules, players, frozen, phase, turns)


def _turns(rules: Rules, save: Node) -> int:
    if rules.turn_limit:
        return save["nickel_turns"].whole(0, rules.turn_limit)
    save.check("nickel_turns" not in save.value, "There is no 'nickel_turns' without a turn_limit.")
    return 0


def _pennies(rules: Rules, node: Node) -> frozenset[int]:
    pennies = frozenset(item.whole(1, rules.pennies) for item in node)
    node.check(len(pennies) == len(node.value), "A penny is listed twice.")
    return pennies


def _phase(rules: Rules, node: Node) -> Phase:
    kind = node["kind"].choice(("opening", "turn", "over"))
    if kind == "opening":
        return Opening(_pennies(rules, node.only("kind", "unflicked")["unflicked"]))
    if kind == "turn":
        return Turn(node.only("kind", "side")["side"].choice(SIDES))
    end = WINS[node.only("kind", "winner", "reason")["reason"].choice(tuple(WINS))].phase
    assert isinstance(end, Over)
    node["winner"].choice((str(end.outcome.winner),))
    return end


def event_from_dict(data: object) -> Event:
    """The reverse of `to_dict`. `text` is not read. Raises a `FormatError` that names the place.

    >>> from tabletop_rules import freeze_tag
    >>> print(freeze_tag.event_from_dict({"kind": "flick", "coin": 2}))
    penny 2 missed
    """
    node = Node(data)
    if node["kind"].choice(EVENT_KINDS) == Pass.kind:
        side = node.only("kind", "text", "side").get("side")
        return Pass(side.choice(SIDES) if side else None)
    happenings = node.only("kind", "text", "coin", "happenings").get("happenings")
    return Flick(_coin(node["coin"]), [_happening(each) for each in happenings or ()])


def _happening(node: Node) -> Happening:
    if node["kind"].choice((Hit.kind, WentOff.kind)) == Hit.kind:
        return Hit(_coin(node.only("kind", "a", "b")["a"]), _coin(node["b"]))
    return WentOff(_coin(node.only("kind", "coin")["coin"]))


def _coin(node: Node) -> Coin:
    is_nickel = isinstance(node.value, str) and node.value == NICKEL
    return NICKEL if is_nickel else node.number("a penny's number or 'nickel'")
