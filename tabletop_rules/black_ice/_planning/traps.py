"""Which pieces can never get home. The real rules drive each piece alone, with every die."""

from __future__ import annotations  # So that help() shows the types by their short names.

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import attrs

from .._model.board import FACES, OFF_BOARD, OWN_LANES, PIECES, Block, Piece
from .._model.events import Question
from .._model.hooks import Catcher
from .._model.options import PASSING, RearEnding
from .._model.phases import Asking, LaneRoll
from .._model.race import Race
from .._model.state import State, checked
from .._model.vocabulary import CLEAR, HOME, WRECKED
from .._rules.asking import state_before
from .._rules.draft import Draft
from .._rules.movement import AwaitingDie, distance, make_move, resume_move


class _Standing(NamedTuple):
    """How a piece stands before a die. If that die is RoadKill's, `waiting` is its move so far."""

    block: Block
    condition: str
    locked: bool
    waiting: AwaitingDie | None


def shut_in(state: State) -> tuple[Piece, ...]:
    """The racing pieces that the tokens now on the board will never let home, whatever the dice.

    It names none where a house rule might free them, which is any but a `Catcher`'s plain hold, nor
    under both `crash_on=passing` and `rear_ending=chosen`. A later placing may yet open a way out.

    >>> from tabletop_rules import black_ice
    >>> print(*black_ice.shut_in(black_ice.new_game(given="ducks at b3, b4, b5, b6, b7, b8")))
    red medium
    """
    race, rules = Race(checked(state)), state.rules
    if isinstance(state._phase, Asking):  # The search cannot begin in the middle of a move.
        return tuple(filter(race.is_racing, shut_in(state_before(state, state._phase))))
    # BI14: a piece that outlives a crash on its way stops short, where no die might take it.
    may_stop_short = rules.crash_on is PASSING and rules.rear_ending is RearEnding.CHOSEN
    if may_stop_short or _house_rule_may_help(race):
        return ()

    def gets_home(piece: Piece, blocks: Iterable[Block]) -> bool:
        return any(race.track.is_finish(piece.team, block) for block in blocks)

    # Nearly every piece has a way home of its own, and its search stops at the first one.
    nowhere = {piece: set[Block]() for piece in race.racing()}
    teams = {piece.team for piece in nowhere if not gets_home(piece, _reach(state, piece, nowhere))}

    # A team-mate on its start block turns a piece into another lane (BI6), which may be a way out.
    reach = {piece: set[Block]() for piece in race.racing() if piece.team in teams}
    while (further := {piece: set(_reach(state, piece, reach)) for piece in reach}) != reach:
        reach = further
    return tuple(piece for piece, blocks in reach.items() if not gets_home(piece, blocks))


def _house_rule_may_help(race: Race) -> bool:
    """Whether a house rule might move a piece or a token, which this search cannot predict."""
    in_play = set(race.tokens().values())
    acting = (rule for rule in race.rules._house.rules if rule.name in in_play)
    hooks = attrs.astuple(race.hooks)
    return any(hooks) or any(type(token).on_stop is not Catcher.on_stop for token in acting)


def _reach(state: State, piece: Piece, known: Mapping[Piece, set[Block]]) -> Iterator[Block]:
    """Every block that the piece might reach, given the blocks `known` for its team-mates."""
    race, phase = Race(state), state._phase
    waiting = None
    if isinstance(phase, LaneRoll) and phase.piece is piece:
        waiting = AwaitingDie(piece, phase.token, phase.acted)
    todo = [_Standing(race.block(piece), race.condition(piece), race.is_locked(piece), waiting)]
    seen, mates = set(todo), race.mates(piece)
    starts = [race.track.block_at(piece.team, lane, 0) for lane in OWN_LANES]
    alone = _alone(state, piece)
    while todo:
        standing = todo.pop()
        yield standing.block
        found = set(_after_a_die(alone, piece, standing))
        for each in [each for each in found if each.block in starts]:
            if any(each.block in known[mate] for mate in mates):
                others = [block for block in starts if block != each.block]
                found.update(each._replace(block=block) for block in others[: len(mates)])
        todo += found - seen
        seen |= found


def _alone(state: State, piece: Piece) -> State:
    race = Draft(state)
    for other in PIECES:
        if other is not piece:
            race.set_piece(other, OFF_BOARD, WRECKED)
    return race.freeze(state._phase)


def _after_a_die(alone: State, piece: Piece, before: _Standing) -> Iterator[_Standing]:
    """The standing after each die. A token with no table is assumed to let go in the end."""
    for die in FACES if before.condition != HOME else ():
        race = Trial(alone)  # Any finish block will do (BI6).
        has_table = before.condition in race.rules.distances
        race.set_piece(piece, before.block, before.condition if has_table else CLEAR)
        race.set_locked(piece, before.locked)
        if before.waiting:
            waiting = resume_move(race, before.waiting, die)
        else:
            waiting = make_move(race, piece, *distance(race, piece, die))
        yield _Standing(race.block(piece), race.condition(piece), race.is_locked(piece), waiting)


class Trial(Draft):
    """Every question gets its `nth` answer. After the last answer, the count starts again."""

    def __init__(self, state: State, nth: int = 0) -> None:
        super().__init__(state)
        self._nth = nth

    def _ask(self, question: Question) -> int:
        return self._nth % len(question.answers)
