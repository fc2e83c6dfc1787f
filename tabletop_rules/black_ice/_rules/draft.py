"""The working copy that one step changes, before it is frozen into the next state.

Methods such as `move` make a change and report its effect. Other effects go through `report`.
"""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

import attrs

from .._model import effects
from .._model.board import CELLS, INDEX, OFF_BOARD, RED, TEAM_OF, YELLOW, Block, Piece, Team, Tree
from .._model.events import ONE_DIE, Choose, Event, Question, Unanswered
from .._model.phases import AnyPhase
from .._model.race import Race, squad_with
from .._model.state import State, empty_state
from .._model.tokens import SENIOR
from .._model.view import OptionT
from .._model.vocabulary import CLEAR, HOME, WRECKED

T = TypeVar("T")
_CACHE_SIZE = 2**15


class _Cache(dict[tuple[Any, ...], Any]):
    """`_MADE[make, a, b]` is `make(a, b)`, made once. A hit in `lru_cache` would be slower."""

    def __missing__(self, key: tuple[Any, ...]) -> Any:
        if len(self) >= _CACHE_SIZE:
            self.clear()
        make, *arguments = key
        return self.setdefault(key, make(*arguments))


_MADE = _Cache()  # The same effects and squads come up in race after race.


class Draft(Race):
    """A race that can change, and the effects so far. A draft never outlives its step."""

    # As slots, these stay out of `vars(race)`, which is what a house rule is shown.
    __slots__ = ("dice", "effects")

    dice: dict[Piece, int]  # Only during `on_roll`: each piece's die, in dice order.
    _answers: tuple[Event, ...] = ()  # For the event's next questions.
    _reported = 0  # How many effects the host had seen when it gave the latest answer.
    action_count = crash_count = question_count = 0  # To stop a house rule that loops.

    def __init__(self, state: State) -> None:
        Race.__init__(self, state)
        self.effects: list[effects.Effect] = []

    def freeze(self, phase: AnyPhase) -> State:
        state = object.__new__(State)  # `State(...)` is refused, to keep hosts from making one.
        state.__attrs_init__(
            self.rules,
            self.players,
            self.ties,
            self._board,
            tuple(self._blocks),
            phase,
            self._unplaced,
            (self.squads[RED], self.squads[YELLOW]),
            self._locked,
            self._marks,
            self._trees,
            self._turns,
        )
        return state

    def rewind(self, before: State, answers: tuple[Event, ...] = ()) -> None:
        """Go back to a position earlier in this turn, with the answers to the questions to come."""
        counts = self.ties, self._turns
        Race.__init__(self, before)
        (self.ties, self._turns), self._answers = counts, answers

    def choose(
        self, team: Team, question: str, options: Sequence[OptionT], *, rule: str = ""
    ) -> OptionT:
        return options[self._ask(Question(team, tuple(map(Choose, options)), question, rule))]

    def roll_for(self, piece: Piece, *, rule: str) -> int:
        return ONE_DIE[self._ask(Question(piece.team, ONE_DIE, rule=rule, piece=piece))].dice[0]

    def _ask(self, question: Question) -> int:
        if len(question.answers) == 1:
            return 0
        if not self._answers or self._answers[0] not in question.answers:
            raise Unanswered(question)
        answer, self._answers = self._answers[0], self._answers[1:]
        self._reported = len(self.effects)
        return question.answers.index(answer)

    # Changes that report themselves

    def report(self, effect: effects.Effect) -> None:
        self.effects.append(effect)

    def clear_board(self) -> None:
        Race.__init__(self, empty_state(self.rules, self.players, self.ties + 1))
        self.effects.append(effects.BoardCleared(self.number, blocks=tuple(self._blocks)))

    def place(self, team: Team, token: str, block: Block) -> None:
        unplaced = self.unplaced(team)
        at = unplaced.index(token)
        self.set_unplaced(team, unplaced[:at] + unplaced[at + 1 :])
        self.set_token(block, token)
        self.effects.append(effects.Placed(team, token, block))

    def start_turn(self, team: Team) -> None:
        red, yellow = self._turns
        self._turns = (red + 1, yellow) if team is RED else (red, yellow + 1)
        self.effects.append(effects.TurnStarted(team, red + yellow + 1, self.roller(team)))

    def move(self, piece: Piece, block: Block, cause: str) -> None:
        at, by_house = INDEX[piece], cause in self.rules._house.names
        origin, self._blocks[at] = self._blocks[at], block
        self.effects.append(_MADE[effects.Moved, piece, origin, block, cause, None, by_house])

    def catch(self, piece: Piece, token: str) -> None:
        self.set_condition(piece, token)
        table, by_house = self.rules.distances.get(token), token in self.rules._house.names
        gap = self.rules.senior_gap if token == SENIOR.name else None
        block = self.block(piece)
        self.effects.append(_MADE[effects.Caught, piece, token, block, table, gap, by_house])

    def mark_stop(self, piece: Piece, token: str) -> None:
        """Report that the piece has stopped on this token, which asks for a die.

        `move` cannot know that in advance, since a crash or a house rule may yet intervene. So the
        piece's last move says it now, unless the host has seen that move already.
        """
        for at in reversed(range(self._reported, len(self.effects))):
            if isinstance(leg := self.effects[at], effects.Moved) and leg.piece == piece:
                self.effects[at] = attrs.evolve(leg, stops_on=token)
                return
        self.effects.append(effects.Stopped(piece, token, self.block(piece)))

    def hold(self, piece: Piece, cause: str, *, spent: bool) -> None:
        by_house = cause in self.rules._house.names
        self.effects.append(_MADE[effects.Held, piece, cause, spent, by_house])

    def release(self, piece: Piece, token: str) -> None:
        self.set_condition(piece, CLEAR)
        self.effects.append(
            effects.Released(piece, token, by_house=token in self.rules._house.names)
        )

    def free(self, piece: Piece, rule: str) -> None:
        """A house rule releases the piece, from any token."""
        self.effects.append(effects.Released(piece, self.condition(piece), freed_by=rule))
        self.lift(piece)

    def lock(self, piece: Piece, locked: bool) -> None:
        if self.rules.finger_lock and locked != self.is_locked(piece):  # BI12
            self.set_locked(piece, locked)
            self.effects.append(effects.LockChanged(piece, locked))

    def finish(self, piece: Piece) -> None:
        self.effects.append(effects.Finished(piece, self.block(piece)))
        self.set_condition(piece, HOME)
        self.lock(piece, False)

    def crash(self, piece: Piece, other: Piece, *, lost: Piece) -> None:
        """The moving `piece` has run into the `other`, and one of the two is `lost`."""
        spared = other if lost is piece else piece
        self.effects.append(effects.Crashed(lost, self.block(lost), spared, was_hit=lost is other))
        self._take_off(lost)

    def wreck(self, piece: Piece, rule: str) -> None:
        self.effects.append(effects.Wrecked(piece, self.block(piece), rule))
        self._take_off(piece)

    def _take_off(self, piece: Piece) -> None:
        self.set_piece(piece, OFF_BOARD, WRECKED)
        self.lock(piece, False)

    def mark(self, piece: Piece, rule: str, count: int) -> None:
        if count != self.marks(piece).get(rule, 0):
            self.set_marks(piece, rule, count)
            self.effects.append(effects.Marked(piece, count, rule))

    def set_die(self, piece: Piece, face: int, rule: str) -> None:
        if face != self.dice[piece]:
            self.dice[piece] = face
            self.effects.append(effects.DieSet(piece, face, rule))

    def add_token(self, block: Block, token: str, rule: str) -> None:
        self.set_token(block, token)
        self.effects.append(effects.TokenAdded(token, block, rule))

    def remove_token(self, block: Block, rule: str) -> None:
        if token := self.token_at(block):
            self.set_token(block, "")
            self.effects.append(effects.TokenRemoved(token, block, rule))

    # Silent changes, for bookkeeping and for setting a position up

    def lift(self, piece: Piece) -> None:
        """Free a piece for a rule, which may be about to move it, and forget its settled distance."""
        self.set_condition(piece, CLEAR)
        self.settled.pop(piece, None)

    def set_marks(self, piece: Piece, rule: str, count: int) -> None:
        others = frozenset(each for each in self._marks if each[:2] != (piece, rule))
        self._marks = others | {(piece, rule, count)} if count else others

    def set_condition(self, piece: Piece, condition: str) -> None:
        team = TEAM_OF[piece]
        self.squads[team] = _MADE[squad_with, self.squads[team].conditions, piece, condition]

    def set_piece(self, piece: Piece, block: Block, condition: str) -> None:
        self._blocks[INDEX[piece]] = block
        self.set_condition(piece, condition)
        self.has_wreck = any(squad.has_wreck for squad in self.squads.values())

    def set_locked(self, piece: Piece, locked: bool) -> None:
        self._locked = self._locked | {piece} if locked else self._locked - {piece}

    def set_token(self, block: Block, token: str) -> None:
        self.set_tokens([(block, token)])

    def set_tokens(self, tokens: Iterable[tuple[Block, str]]) -> None:
        board = bytearray(self._board)
        for block, token in tokens:
            board[CELLS[block]] = self.rules._names.index(token)
        self._board = bytes(board)

    def set_unplaced(self, team: Team, tokens: Iterable[str]) -> None:
        self._unplaced = _with(self._unplaced, team, tuple(tokens))

    def set_tree(self, team: Team, tree: Tree) -> None:
        self._trees = _with(self._trees, team, tree)

    def set_turns(self, team: Team, turns: int) -> None:
        self._turns = _with(self._turns, team, turns)


def _with(by_team: tuple[T, ...], team: Team, value: T) -> tuple[T, T]:
    return (value, by_team[1]) if team is RED else (by_team[0], value)
