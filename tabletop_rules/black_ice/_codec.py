"""A state to and from its save. `_invariants` judges whether what was read can be."""

import json
from typing import Any

from ..core import Outcome
from ..core._data import plain
from ..core._json import Node, header, load_players, load_rules, open_state
from ._board import BLOCKS, OFF_BOARD, PIECES, TEAMS
from ._draft import Draft, fresh_draft
from ._effects import REASONS
from ._invariants import broken_invariants
from ._options import DEFAULT_PLAYERS, MOST_PLAYERS, NAME, Rules
from ._phases import LaneRoll, Over, Phase, Placing, Rolling, Tie, TreeFlip, TreeRoll, TrollFlip
from ._placing import asked_side, stock_bytes
from ._state import Match, State, Tree
from ._vocabulary import CLEAR, HOME, WRECKED

_TREES = ("bare", "allowed", "medium", "complete")
_PHASES: dict[type, str] = {
    Placing: "placing",
    TrollFlip: "troll-flip",
    Rolling: "roll",
    LaneRoll: "lane-roll",
    TreeFlip: "tree-flip",
    TreeRoll: "tree-roll",
    Tie: "tie",
    Over: "over",
}


def to_text(state: State) -> str:
    return json.dumps(dump(state))


def dump(state: State) -> dict[str, Any]:
    pieces = {
        name: {"block": p.block, "condition": p.condition, "finger_locked": p.finger_locked}
        for name, p in state.pieces.items()
    }
    save = {
        **header(NAME),
        "rules": state.rules,
        "players": state.players,
        "race": state.race,
        "turns": dict(zip(TEAMS, state._turns, strict=True)),
        "tokens": state.tokens,
        "pieces": pieces,
        "trees": {team: _TREES[tree] for team, tree in zip(TEAMS, state._trees, strict=True)},
        "phase": {"kind": _PHASES[type(state._phase)], **_phase_fields(state, state._phase)},
    }
    return {key: plain(value) for key, value in save.items()}


def _phase_fields(state: State, phase: Phase) -> dict[str, object]:
    if isinstance(phase, Tie):
        return {}
    if isinstance(phase, Over):
        return {"winner": phase.outcome.winner, "reason": phase.outcome.reason}
    if isinstance(phase, Placing):
        return {"left": {team: state.stock_left(team) for team in TEAMS}}
    fields: dict[str, object] = {"team": TEAMS[phase.side]}
    if isinstance(phase, TrollFlip | LaneRoll):
        fields["piece"] = PIECES[phase.car]
    if isinstance(phase, LaneRoll):
        fields["used"] = tuple(BLOCKS[cell] for cell in sorted(phase.used))
        fields["moves"] = tuple({"piece": PIECES[car], "die": die} for car, die in phase.moves)
    return fields


def load(data: str | bytes) -> State:
    save = open_state(data, NAME, "race", "turns", "tokens", "pieces", "trees", "phase")
    rules = load_rules(save["rules"], Rules)
    players = load_players(save["players"], DEFAULT_PLAYERS, MOST_PLAYERS)
    race = fresh_draft(Match(rules, players, save["race"].whole(1)))
    red, yellow = (node.whole(0) for node in _by_team(save["turns"]))
    race.turns = red, yellow
    race.trees = tuple(Tree(node.index(_TREES)) for node in _by_team(save["trees"]))
    for block, node in save["tokens"].items():
        race.put_token(node.choice(rules.tokens), _cell(rules, Node(block, node.path)))
    for car, piece in enumerate(PIECES):
        _load_piece(race, car, save["pieces"].only(*PIECES)[piece])
    state = race.freeze(_load_phase(rules, save["phase"]))
    for key, fault in broken_invariants(state):
        raise save[key].error(fault)
    return state


def _by_team(node: Node) -> list[Node]:
    return [node.only(*TEAMS)[team] for team in TEAMS]


def _cell(rules: Rules, node: Node) -> int:
    cell = rules._track.find(node.value)
    if cell is None:
        raise node.error(f"Expected a block from {rules._track}.")
    return cell


def _load_piece(race: Draft, car: int, node: Node) -> None:
    block = node.only("block", "condition", "finger_locked")["block"]
    race.cells[car] = OFF_BOARD if block.value is None else _cell(race.rules, block)
    race.conditions[car] = node["condition"].choice((CLEAR, HOME, WRECKED, *race.rules.tokens))
    if node["finger_locked"].flag():
        race.locked |= {car}


def _load_phase(rules: Rules, node: Node) -> Phase:
    kind = list(_PHASES)[node["kind"].index(tuple(_PHASES.values()))]
    if kind is Tie:
        node.only("kind")
        return Tie()
    if kind is Over:
        node.only("kind", "winner", "reason")
        return Over(Outcome(node["winner"].choice(TEAMS), node["reason"].choice(tuple(REASONS))))
    if kind is Placing:
        red, yellow = (_load_stock(rules, n) for n in _by_team(node.only("kind", "left")["left"]))
        return Placing(asked_side(rules, red, yellow), (red, yellow))
    side = node["team"].index(TEAMS)
    if kind is TrollFlip:
        return TrollFlip(side, node.only("kind", "team", "piece")["piece"].index(PIECES))
    if kind is LaneRoll:
        node.only("kind", "team", "piece", "used", "moves")
        used = frozenset(_cell(rules, block) for block in node["used"])
        node["used"].check(len(used) == len(node["used"].value), "A block is listed twice.")
        moves = [move.only("piece", "die") for move in node["moves"]]
        to_come = tuple((move["piece"].index(PIECES), move["die"].whole(1, 6)) for move in moves)
        return LaneRoll(side, node["piece"].index(PIECES), used, to_come)
    node.only("kind", "team")
    phase: Phase = kind(side)
    return phase


def _load_stock(rules: Rules, node: Node) -> bytes:
    tokens = node.only(*rules.stock).keys()
    return stock_bytes(rules, {token: node[token].whole(0, rules.stock[token]) for token in tokens})
