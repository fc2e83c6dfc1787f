"""The working copy that one step changes, before it is frozen into the next state."""

import attrs

from ._board import PIECES
from ._effects import Effect
from ._phases import Phase
from ._state import Match, State, Tree
from ._vocabulary import CLEAR

# Filling the slots directly is quicker than the generated constructor, which looks each one up.
(
    _set_match,
    _set_board,
    _set_cells,
    _set_conditions,
    _set_locked,
    _set_trees,
    _set_turns,
    _set_phase,
) = (vars(State)[field.name].__set__ for field in attrs.fields(State))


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
        state = object.__new__(State)
        _set_match(state, self.match)
        _set_board(state, self.board)
        _set_cells(state, tuple(self.cells))
        _set_conditions(state, tuple(self.conditions))
        _set_locked(state, self.locked)
        _set_trees(state, self.trees)
        _set_turns(state, self.turns)
        _set_phase(state, phase)
        return state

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
