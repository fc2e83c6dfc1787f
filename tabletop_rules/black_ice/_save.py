"""JSON: a state to and from its save, and an event from its data.

`soundness` checks that a loaded state is possible.
"""

from __future__ import annotations  # So that help() shows the types by their short names.

import json
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any, assert_never, get_args

from ..core import Outcome, Refusal, Step
from ..core._game import described
from ..core._json import MAX_COUNT, TOO_DEEP, Node, header, load_players, load_rules, open_state
from ..core._messages import FormatError, TabletopError, listed, quote
from ..core._values import Names, plain
from ._api import apply
from ._model import phases
from ._model.board import CELLS, MAX_DISTANCE, OFF_BOARD, PIECES, TEAMS, Block, Piece, Team, Tree
from ._model.effects import REASONS, Effect, Won
from ._model.events import EVENT_KINDS, Choose, Event, Flip, Pass, Place, PlayAgain, Roll
from ._model.hooks import STANDARD, House
from ._model.options import DEFAULT_PLAYERS, MOST_PLAYERS, Rules, rules_under
from ._model.prompts import Prompt
from ._model.race import Race
from ._model.state import State, checked, empty_state
from ._model.tokens import ROADKILL
from ._model.vocabulary import CLEAR, HOME, WRECKED
from ._rules.asking import state_before
from ._rules.draft import Draft
from ._rules.ending import phase_after
from ._rules.placing import asked_team
from ._rules.soundness import unsound_parts

_DESCRIBED = (*get_args(Event), *get_args(Effect), *get_args(Prompt))

_KEYS = ("race", "turns", "tokens", "pieces", "trees", "phase")
_TREES = ("bare", "allowed", "medium", "complete")
_KINDS = tuple(phase.kind for phase in get_args(phases.Phase))


def to_json(state: State) -> str:
    """The state's save.

    >>> from tabletop_rules import black_ice
    >>> state = black_ice.new_game()
    >>> black_ice.from_json(black_ice.to_json(state)) == state
    True
    """
    save = _save(checked(state))
    if max(save["race"], *save["turns"].values()) > MAX_COUNT:
        raise FormatError(f"A save cannot count past {MAX_COUNT:,} races or turns.")
    return json.dumps(save, default=plain)


def to_dict(
    value: State | Step[State, Event, Effect] | Event | Effect | Prompt | Outcome[Team] | Refusal,
) -> dict[str, Any]:
    """JSON-ready data: a state as its save, and anything else as its `kind` and its fields."""
    if isinstance(value, State):
        return {key: plain(part) for key, part in _save(value).items()}
    return described(value, _DESCRIBED, to_dict)


def _save(state: State) -> dict[str, Any]:
    house = state.rules._house
    return {
        **header(house.name),
        **({} if house == STANDARD else {"house_rules": _names(house)}),
        "rules": state.rules,
        "players": state.players,
        **_moment(state),
    }


def _moment(state: State) -> dict[str, object]:
    """The keys of a save that change in the course of a game."""
    race = Race(state)
    return {
        "race": state.race,
        "turns": {team: race.turns_begun(team) for team in TEAMS},
        "tokens": race.tokens(),
        "pieces": {piece: _piece(race, piece) for piece in PIECES},
        "trees": {team: _TREES[race.tree(team)] for team in TEAMS},
        "phase": {"kind": state._phase.kind, **_phase_fields(state)},
    }


def _piece(race: Race, piece: Piece) -> dict[str, object]:
    marks = race.marks(piece)
    return {
        "block": race.block(piece) or None,
        "condition": race.condition(piece),
        "finger_locked": race.is_locked(piece),
        **({"marks": marks} if marks else {}),
    }


def _phase_fields(state: State) -> dict[str, object]:
    match phase := state._phase:
        case phases.Placing():
            return {"left": {team: state.stock_left(team) for team in TEAMS}}
        case phases.Rolling() | phases.TreeFlip() | phases.TreeRoll():
            return {"team": phase.team}
        case phases.ReleaseFlip():
            return {"team": phase.team, "piece": phase.piece}
        case phases.LaneRoll():
            return {
                "team": phase.team,
                "piece": phase.piece,
                "used": tuple(sorted(phase.acted, key=CELLS.__getitem__)),
                "moves": tuple(_move(phase, piece, die) for piece, die in phase.moves),
            }
        case phases.Asking():
            events = [str(event) for event in (phase.event, *phase.answers)]
            before = _moment(state_before(state, phase))
            return {"team": phase.team, "before": before, "events": events}
        case phases.Tie():
            return {}
        case phases.Over():
            return {"winner": phase.outcome.winner, "reason": phase.outcome.reason}
        case _:
            assert_never(phase)


def _move(phase: phases.LaneRoll, piece: Piece, die: int) -> dict[str, object]:
    settled = dict(phase.settled).get(piece)
    distance = {"rows": settled[0], "cause": settled[1]} if settled else {}
    return {"piece": piece, "die": die, **distance}


def from_json(text: str | bytes) -> State:
    """The state in a save. Raises `FormatError` unless it is one that the rules allow."""
    return load(STANDARD, text)


def load(house: House, text: str | bytes) -> State:
    save = open_state(text, house.name, *_KEYS, *([] if house == STANDARD else ["house_rules"]))
    if "house_rules" in save.value:
        _check_house_rules(save["house_rules"], house)
    rules = saved_rules(save["rules"], house)
    players = load_players(save["players"], DEFAULT_PLAYERS, MOST_PLAYERS)
    if save["phase"]["kind"].choice((*_KINDS, phases.Asking.kind)) == phases.Asking.kind:
        return _load_waiting(rules, players, save)
    return _load_state(rules, players, save)


def _load_position(rules: Rules, players: tuple[Names, ...], save: Node) -> Draft:
    race = Draft(empty_state(rules, players, save["race"].whole(1, MAX_COUNT) - 1))
    for team, node in _by_team(save["turns"]):
        race.set_turns(team, node.whole(0, MAX_COUNT))
    for team, node in _by_team(save["trees"]):
        race.set_tree(team, Tree(node.index(_TREES)))
    race.set_tokens(_load_tokens(race, save["tokens"]))
    pieces = save["pieces"].only(*PIECES)
    for piece in PIECES:
        _load_piece(race, piece, pieces[piece])
    return race


def _load_state(rules: Rules, players: tuple[Names, ...], save: Node) -> State:
    race = _load_position(rules, players, save)
    state = race.freeze(_load_phase(race, save["phase"]))
    for key, fault in unsound_parts(state):
        raise save[key].error(fault)
    return state


def _load_waiting(rules: Rules, players: tuple[Names, ...], save: Node) -> State:
    """A state that waits on a question must be just what its events make of the state `before`."""
    node = save["phase"].only("kind", "team", "before", "events")
    state = _load_state(rules, players, node["before"].only(*_KEYS))
    for event in node["events"]:
        text = event.text()
        try:
            state = apply(state, text)
        except TabletopError as error:
            raise event.error(str(error)) from None
        event.check(isinstance(state._phase, phases.Asking), "By these rules, no question follows.")
    node["events"].check(isinstance(state._phase, phases.Asking), "Expected at least one event.")
    node["team"].check(
        node["team"].value == state._phase.team, f"It is {state._phase.team} that is asked."
    )
    claimed = _load_position(rules, players, save).freeze(state._phase)
    node.check(claimed == state, "These events do not lead to the position in this save.")
    return state


def _names(house: House) -> list[str]:
    return [rule.name for rule in house.rules]


def _check_house_rules(node: Node, house: House) -> None:
    """Other rules, or the same in another order, would replay a record's events differently."""
    saved, own = [each.text() for each in node], _names(house)
    if saved != own:
        had, has = (
            listed(map(quote, names[:50]), "and") or "no house rule" for names in (saved, own)
        )
        raise node.error(f"This game was played with {had}, but {house.name} now has {has}.")


def _by_team(node: Node) -> list[tuple[Team, Node]]:
    return [(team, node.only(*TEAMS)[team]) for team in TEAMS]


def _load_tokens(race: Race, node: Node) -> Iterator[tuple[Block, str]]:
    """There are dozens of tokens, so only a faulty one gets a `Node` of its own."""
    known = race.rules.tokens
    for name in node.keys():  # noqa: SIM118 (a `Node` is no dict)
        token, block = node.value[name], race.track.find(name)
        if token not in known:
            raise node[name].not_among(known)
        if block is None:
            raise _no_block(race, node[name])
        yield block, token


def _block(race: Race, node: Node) -> Block:
    block = race.track.find(node.value)
    if block is None:
        raise _no_block(race, node)
    return block


def _no_block(race: Race, node: Node) -> FormatError:
    return node.error(f"Expected a block from {race.track}.")


def _load_piece(race: Draft, piece: Piece, node: Node) -> None:
    marks = race.rules._house.names
    where = node.only("block", "condition", "finger_locked", *(["marks"] if marks else []))["block"]
    block = OFF_BOARD if where.value is None else _block(race, where)
    condition = node["condition"].choice((CLEAR, HOME, WRECKED, *race.rules.tokens))
    race.set_piece(piece, block, condition)
    race.set_locked(piece, node["finger_locked"].flag())
    for mark, count in node["marks"].only(*marks).items() if "marks" in node.value else ():
        race.set_marks(piece, mark, count.whole(1))


def _load_phase(race: Draft, node: Node) -> phases.Phase:
    match node["kind"].choice(_KINDS):
        case phases.Placing.kind:
            for team, left in _by_team(node.only("kind", "left")["left"]):
                race.set_unplaced(team, _load_stock(race.rules, left).elements())
            return phases.Placing(asked_team(race))
        case phases.ReleaseFlip.kind:
            return phases.ReleaseFlip(_team(node, "piece"), node["piece"].choice(PIECES))
        case phases.Rolling.kind:
            return phases.Rolling(_team(node))
        case phases.LaneRoll.kind:
            return _load_lane_roll(race, node)
        case phases.TreeFlip.kind:
            return phases.TreeFlip(_team(node))
        case phases.TreeRoll.kind:
            return phases.TreeRoll(_team(node))
        case phases.Tie.kind:
            node.only("kind")
            return phases.Tie()
        case phases.Over.kind:
            winner = node.only("kind", "winner", "reason")["winner"].choice(TEAMS)
            return phase_after(Won(winner, node["reason"].choice(tuple(REASONS))))
        case _:
            raise NotImplementedError  # A new phase needs a case here.


def _team(node: Node, *other_keys: str) -> Team:
    team = node["team"].choice(TEAMS)
    node.only("kind", "team", *other_keys)
    return team


def _load_lane_roll(race: Race, node: Node) -> phases.LaneRoll:
    team = _team(node, "piece", "used", "moves")
    acted = frozenset(_block(race, block) for block in node["used"])
    node["used"].check(len(acted) == len(node["used"].value), "A block is listed twice.")
    distance_keys = ("rows", "cause") if race.hooks.distance else ()
    moves = [move.only("piece", "die", *distance_keys) for move in node["moves"]]
    least = phases.NO_DIE if race.rules._house.rules else 1
    to_come = tuple((move["piece"].choice(PIECES), move["die"].whole(least, 6)) for move in moves)
    settled = tuple(
        (piece, (move["rows"].whole(-MAX_DISTANCE, MAX_DISTANCE), move["cause"].text()))
        for move, (piece, _) in zip(moves, to_come, strict=True)
        if set(move.keys()) & set(distance_keys)
    )
    return phases.LaneRoll(
        team, node["piece"].choice(PIECES), ROADKILL.name, acted, to_come, settled
    )


def _load_stock(rules: Rules, node: Node) -> Counter[str]:
    """The tokens left to place, in the order of `rules.stock`, whatever their order in the save."""
    saved = node.only(*rules.stock).keys()
    return Counter({t: node[t].whole(0, most) for t, most in rules.stock.items() if t in saved})


# The options in a save. A server loads the same ones at every message, so good ones are kept.

_MOST_KEPT, _LONGEST_KEPT = 100, 5000  # Sets of options, and the characters in one.
_KEPT: dict[tuple[str, str], Rules] = {}


def saved_rules(node: Node, house: House) -> Rules:
    try:
        text = repr(node.value)  # Unlike ``==``, this tells ``true`` from ``1``.
    except RecursionError:
        raise node.error(TOO_DEEP) from None
    rules = _KEPT.get((house.name, text))
    if rules is None or rules._house is not house:  # Two variants can have one name.
        rules = load_rules(node, Rules, partial(rules_under, house))
        if len(_KEPT) >= _MOST_KEPT:
            _KEPT.clear()
        if len(text) <= _LONGEST_KEPT:
            _KEPT[house.name, text] = rules
    return rules


# An event from its data. Only its shape is checked here: the rules judge the rest.


def event_from_dict(data: object) -> Event:
    """The reverse of `to_dict`. `text` is not read. Raises a `FormatError` that names the place.

    >>> from tabletop_rules import black_ice
    >>> print(black_ice.event_from_dict({"kind": "roll", "dice": [3, 5, 1]}))
    rolled 3,5,1
    """
    node = Node(data)
    match node["kind"].choice(EVENT_KINDS):
        case Place.kind:
            team = _named_team(node, "token", "block")
            return Place(node["token"].text(), node["block"].text(), team)
        case Roll.kind:
            team = _named_team(node, "dice")
            return Roll([die.number("a die's number") for die in node["dice"]], team)
        case Flip.kind:
            team = _named_team(node, "yes")
            return Flip(node["yes"].flag(), team)
        case Choose.kind:
            team, option = _named_team(node, "option"), node["option"]
            is_text = isinstance(option.value, str)
            return Choose(option.text() if is_text else option.number("text or a number"), team)
        case Pass.kind:
            return Pass(_named_team(node))
        case PlayAgain.kind:
            node.only("kind", "text")
            return PlayAgain()
        case _:
            raise NotImplementedError  # A new event needs a case here.


def _named_team(node: Node, *other_keys: str) -> Team | None:
    team = node.only("kind", "text", "team", *other_keys).get("team")
    return team.choice(TEAMS) if team else None
