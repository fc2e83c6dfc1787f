"""The working copy that one step changes, before it is frozen into the next state.

Each change that a host has to know of reports its own effect, so no rule can forget to.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from .._model.board import CELLS, INDEX, OFF_BOARD, Block, Piece, Team
from .._model.effects import (
    BoardCleared,
    Caught,
    Crashed,
    Effect,
    Finished,
    Held,
    Moved,
    Placed,
    Released,
    TurnStarted,
)
from .._model.phases import Phase
from .._model.race import Position, Race, Tree, empty_position
from .._model.state import State, make_state
from .._model.tokens import Token
from .._model.vocabulary import CLEAR, HOME, WRECKED

T = TypeVar("T")

# The same few thousand effects come up in race after race, and looking one up is quicker.
_moved = lru_cache(maxsize=2**14)(Moved)
_caught = lru_cache(maxsize=2**13)(Caught)
_held = lru_cache(maxsize=2**8)(Held)
_turn_started = lru_cache(maxsize=2**10)(TurnStarted)


class Draft(Race):
    """A race that can change, and the effects so far. It never outlives the step."""

    __slots__ = ("effects",)
    _blocks: list[Block]
    _conditions: list[str]

    def __init__(self, position: Position) -> None:
        self._load(position)
        self.effects: list[Effect] = []

    def _load(self, position: Position) -> None:
        Race.__init__(self, position)
        self._blocks, self._conditions = list(self._blocks), list(self._conditions)

    def freeze(self, phase: Phase) -> State:
        position = Position(
            self.rules,
            self.players,
            self.number,
            self._board,
            self._unplaced,
            tuple(self._blocks),
            tuple(self._conditions),
            self._locked,
            self._trees,
            self._turns,
        )
        return make_state(position, phase)

    # Changes that report themselves

    def report(self, effect: Effect) -> None:
        self.effects.append(effect)

    def clear_board(self) -> None:
        self._load(empty_position(self.rules, self.players, self.number + 1))
        self.effects.append(BoardCleared(self.number))

    def place(self, team: Team, token: str, block: Block) -> None:
        unplaced = list(self.unplaced(team))
        unplaced.remove(token)
        self.set_unplaced(team, unplaced)
        self.set_token(block, token)
        self.effects.append(Placed(team, token, block))

    def start_turn(self, team: Team) -> None:
        self.set_turns(team, self.turns_begun(team) + 1)
        self.effects.append(_turn_started(team, self.turn()))

    def move(self, piece: Piece, block: Block, cause: str) -> None:
        at = INDEX[piece]
        self.effects.append(_moved(piece, self._blocks[at], block, cause))
        self._blocks[at] = block

    def catch(self, piece: Piece, token: Token) -> None:
        at, name = INDEX[piece], token.name
        self._conditions[at] = name
        self.effects.append(_caught(piece, name, self._blocks[at], self.rules.distances.get(name)))

    def hold(self, piece: Piece, token: Token) -> None:
        self.effects.append(_held(piece, token.name))

    def release(self, piece: Piece, token: Token) -> None:
        self.clear(piece)
        self.effects.append(Released(piece, token.name))

    def finish(self, piece: Piece) -> None:
        self.effects.append(Finished(piece, self.block(piece)))
        self.set_piece(piece, self.block(piece), HOME)
        self.set_locked(piece, False)

    def wreck(self, piece: Piece, into: Piece) -> None:
        self.effects.append(Crashed(piece, self.block(piece), into))
        self.set_piece(piece, OFF_BOARD, WRECKED)
        self.set_locked(piece, False)

    # Silent changes, for bookkeeping and for setting a position up

    def clear(self, piece: Piece) -> None:
        self._conditions[INDEX[piece]] = CLEAR

    def set_piece(self, piece: Piece, block: Block, condition: str) -> None:
        self._blocks[INDEX[piece]], self._conditions[INDEX[piece]] = block, condition

    def set_locked(self, piece: Piece, locked: bool) -> None:
        if locked != self.is_locked(piece):  # Otherwise states go on sharing the one set.
            self._locked ^= {piece}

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


def _with(by_team: tuple[T, ...], team: Team, value: T) -> tuple[T, T]:
    return (by_team[0], value) if INDEX[team] else (value, by_team[1])
