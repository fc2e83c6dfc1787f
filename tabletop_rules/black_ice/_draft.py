"""The working copy that one step changes, before it is frozen into the next state."""

from typing import Any

from ._board import PIECES
from ._effects import Effect
from ._phases import Phase
from ._state import Match, State, Tree
from ._vocabulary import CLEAR


class _Unfrozen(State):
    """A state under construction, which takes plain assignment.

    Filling one and then making it a `State` takes under half a frozen constructor's time.
    """

    __slots__ = ()
    __init__ = object.__init__
    __setattr__ = object.__setattr__
    __delattr__ = object.__delattr__


class Draft:
    """A state's fields, mutable, and the effects so far. It never outlives the step."""

    __slots__ = (
        "board",
        "cells",
        "conditions",
        "effects",
        "locked",
        "match",
        "rules",
        "trees",
        "turns",
    )

    def __init__(self, state: State) -> None:
        self.match = state._match
        self.rules = state._match.rules
        self.board = state._board
        self.cells = list(state._cells)
        self.conditions = list(state._conditions)
        self.locked = state._locked
        self.trees = state._trees
        self.turns = state._turns
        self.effects: list[Effect] = []

    def freeze(self, phase: Phase) -> State:
        state: Any = _Unfrozen()
        state._match = self.match
        state._board = self.board
        state._cells = tuple(self.cells)
        state._conditions = tuple(self.conditions)
        state._locked = self.locked
        state._trees = self.trees
        state._turns = self.turns
        state._phase = phase
        state.__class__ = State
        frozen: State = state
        return frozen

    def token_at(self, cell: int) -> str:
        return self.rules._tokens[self.board[cell]]

    def put_token(self, token: str, cell: int) -> None:
        board = bytearray(self.board)
        board[cell] = self.rules._tokens.index(token)
        self.board = bytes(board)

    def grow_tree(self, side: int, tree: Tree) -> None:
        self.trees = (self.trees[0], tree) if side else (tree, self.trees[1])


def fresh_draft(match: Match) -> Draft:
    """An empty board with the pieces on their start blocks."""
    race, track = object.__new__(Draft), match.rules._track
    race.match, race.rules, race.board = match, match.rules, bytes(track.size)
    race.cells = [track.start(car) for car in range(len(PIECES))]
    race.conditions = [CLEAR] * len(PIECES)
    race.locked, race.trees, race.turns = frozenset(), (Tree.BARE, Tree.BARE), (0, 0)
    race.effects = []
    return race
