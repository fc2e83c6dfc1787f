"""The working copy that one step changes, before it is frozen into the next state.

A change to the road or to a piece reports its own effect. A rule reports any other with `report`.
"""

from collections.abc import Hashable, Iterable
from typing import TypeVar

import attrs

from .._model.board import CELLS, INDEX, OFF_BOARD, RED, TEAM_OF, YELLOW, Block, Piece, Team
from .._model.effects import (
    BoardCleared,
    Caught,
    Crashed,
    Effect,
    Finished,
    Held,
    LockChanged,
    Marked,
    Moved,
    Placed,
    Released,
    TokenAdded,
    TokenRemoved,
    TurnStarted,
    Wrecked,
)
from .._model.phases import Phase, Settled
from .._model.race import Position, Race, Tree, empty_position
from .._model.squad import Squad
from .._model.state import State
from .._model.tokens import SENIOR
from .._model.vocabulary import CLEAR, HOME, WRECKED

T = TypeVar("T")

# The same few thousand values come up in race after race, and looking one up is quicker than
# making it. These are plain dicts, since a hit in `lru_cache` costs about twice as much.
_MOVED: dict[Hashable, Moved] = {}
_CAUGHT: dict[Hashable, Caught] = {}
_HELD: dict[Hashable, Held] = {}
_STARTED: dict[Hashable, TurnStarted] = {}
_SQUADS: dict[Hashable, Squad] = {}
_CACHE_SIZE = 2**15

# A frozen class refuses assignment, and its slots' own setters are the quickest way past that.
_set_position, _set_phase = (vars(State)[name].__set__ for name in ("_position", "_phase"))


def _keep(cache: dict[Hashable, T], key: Hashable, value: T) -> T:
    if len(cache) >= _CACHE_SIZE:
        cache.clear()
    cache[key] = value
    return value


class Draft(Race):
    """A race that can change, and the effects so far. It never outlives the step."""

    __slots__ = ("actions", "crashes", "effects", "settled")

    def __init__(self, position: Position) -> None:
        Race.__init__(self, position)
        self.effects: list[Effect] = []
        self.settled: Settled = ()
        self.actions = self.crashes = (
            0  # How many the house rules have asked for, and been told of.
        )

    def freeze(self, phase: Phase) -> State:
        position: Position = (
            self.rules,
            self.players,
            self.number,
            self._board,
            self._unplaced,
            tuple(self._blocks),
            self.squads[RED],
            self.squads[YELLOW],
            self._locked,
            self._marks,
            self._trees,
            self._turns,
            self.turn,
        )
        state = object.__new__(State)
        _set_position(state, position)
        _set_phase(state, phase)
        return state

    # Changes that report themselves

    def report(self, effect: Effect) -> None:
        self.effects.append(effect)

    def clear_board(self) -> None:
        Race.__init__(self, empty_position(self.rules, self.players, self.number + 1))
        self.effects.append(BoardCleared(self.number, blocks=tuple(self._blocks)))

    def place(self, team: Team, token: str, block: Block) -> None:
        unplaced = self.unplaced(team)
        at = unplaced.index(token)
        self.set_unplaced(team, unplaced[:at] + unplaced[at + 1 :])
        self.set_token(block, token)
        self.effects.append(Placed(team, token, block))

    def start_turn(self, team: Team) -> None:
        red, yellow = self._turns
        self._turns = (red + 1, yellow) if team is RED else (red, yellow + 1)
        self.turn += 1
        key = team, self.turn, (player := self.roller(team))
        self.effects.append(
            _STARTED.get(key) or _keep(_STARTED, key, TurnStarted(team, self.turn, player=player))
        )

    def move(self, piece: Piece, block: Block, cause: str) -> None:
        at = INDEX[piece]
        key = piece, self._blocks[at], block, cause
        self.effects.append(_MOVED.get(key) or _keep(_MOVED, key, Moved(*key)))
        self._blocks[at] = block

    def catch(self, piece: Piece, token: str) -> None:
        self.set_condition(piece, token)
        gap = self.rules.senior_gap if token == SENIOR.name else None
        key = piece, token, self.block(piece), self.rules.distances.get(token), gap
        self.effects.append(_CAUGHT.get(key) or _keep(_CAUGHT, key, Caught(*key[:4], gap=gap)))

    def report_stop(self, piece: Piece, token: str) -> None:
        """The leg that brought a piece to a token which asks for a die now says so."""
        legs = [
            (at, e) for at, e in enumerate(self.effects) if type(e) is Moved and e.piece == piece
        ]
        at, leg = legs[-1]
        self.effects[at] = attrs.evolve(leg, stops_on=token)

    def hold(self, piece: Piece, cause: str, *, spent: bool) -> None:
        key = piece, cause, spent
        self.effects.append(_HELD.get(key) or _keep(_HELD, key, Held(piece, cause, spent=spent)))

    def release(self, piece: Piece, token: str) -> None:
        self.set_condition(piece, CLEAR)
        self.effects.append(Released(piece, token))

    def lock(self, piece: Piece, locked: bool) -> None:
        if locked != self.is_locked(piece):
            self.set_locked(piece, locked)
            self.effects.append(LockChanged(piece, locked))

    def finish(self, piece: Piece) -> None:
        self.effects.append(Finished(piece, self.block(piece)))
        self.set_condition(piece, HOME)
        self.lock(piece, False)

    def crash(self, piece: Piece, into: Piece) -> None:
        self.effects.append(Crashed(piece, self.block(piece), into))
        self._take_off(piece)

    def wreck(self, piece: Piece, rule: str) -> None:
        self.effects.append(Wrecked(piece, self.block(piece), rule))
        self._take_off(piece)

    def _take_off(self, piece: Piece) -> None:
        self.set_piece(piece, OFF_BOARD, WRECKED)
        self.lock(piece, False)

    def mark(self, piece: Piece, rule: str, count: int) -> None:
        if count != self.marks(piece).get(rule, 0):
            self.set_marks(piece, rule, count)
            self.effects.append(Marked(piece, count, rule))

    def add_token(self, block: Block, token: str, rule: str) -> None:
        self.set_token(block, token)
        self.effects.append(TokenAdded(token, block, rule))

    def remove_token(self, block: Block, rule: str) -> None:
        if token := self.token_at(block):
            self.set_token(block, "")
            self.effects.append(TokenRemoved(token, block, rule))

    # Silent changes, for bookkeeping and for setting a position up

    def lift(self, piece: Piece) -> None:
        """Before a rule moves it, a piece loses its token's hold and its settled distance."""
        self.set_condition(piece, CLEAR)
        self.settled = self.settled and tuple(each for each in self.settled if each[0] != piece)

    def set_marks(self, piece: Piece, rule: str, count: int) -> None:
        others = frozenset(each for each in self._marks if each[:2] != (piece, rule))
        self._marks = others | {(piece, rule, count)} if count else others

    def set_condition(self, piece: Piece, condition: str) -> None:
        squad = self.squads[TEAM_OF[piece]]
        key = squad.key, piece, condition
        self.squads[squad.team] = _SQUADS.get(key) or _keep(
            _SQUADS, key, squad.with_condition(piece, condition)
        )

    def set_piece(self, piece: Piece, block: Block, condition: str) -> None:
        self._blocks[INDEX[piece]] = block
        self.set_condition(piece, condition)
        self.has_wreck = any(squad.has_wreck for squad in self.squads.values())

    def set_locked(self, piece: Piece, locked: bool) -> None:
        self._locked = self._locked | {piece} if locked else self._locked - {piece}

    def set_token(self, block: Block, token: str) -> None:
        board = bytearray(self._board)
        board[CELLS[block]] = self.rules._tokens.index(token)
        self._board = bytes(board)

    def set_unplaced(self, team: Team, tokens: Iterable[str]) -> None:
        self._unplaced = _with(self._unplaced, team, tuple(tokens))

    def set_tree(self, team: Team, tree: Tree) -> None:
        self._trees = _with(self._trees, team, tree)

    def set_turns(self, team: Team, turns: int) -> None:
        self._turns = _with(self._turns, team, turns)
        self.turn = sum(self._turns)


def _with(by_team: tuple[T, ...], team: Team, value: T) -> tuple[T, T]:
    return (value, by_team[1]) if team is RED else (by_team[0], value)
