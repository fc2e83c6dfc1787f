"""One piece's move, in this order:

1. Its die is its distance, unless a token has caught it. Then that token says what the die does.
2. It drives, no further than an end row (BI6), and under `crash_on=passing` no further than the
   first piece in its way (BI14).
3. It stops (BI5). On an end row it parks (BI6). Elsewhere a crash comes first (BI14), and then
   the token there, which may send it on to another stop.

A function here returns `AwaitingDie` if the move cannot go on without a die, and otherwise `None`.
"""

from typing import NamedTuple, assert_never

from .._model.actions import Actions, Advance, AskForDie, Catch, ChangeLane, Hold, Release, Spend
from .._model.board import OWN_LANES, Block, Piece, across, lane_of
from .._model.effects import DIE, END_BLOCK
from .._model.options import CrashOn
from .._model.race import Race
from .._model.tokens import Token
from .draft import Draft

Acted = frozenset[Block]
"""The blocks whose tokens have acted so far in this move."""


class AwaitingDie(NamedTuple):
    """A move that has been broken off, until the token under `piece` gets its die."""

    piece: Piece
    acted: Acted


def make_move(race: Draft, piece: Piece, die: int) -> AwaitingDie | None:
    """Give a racing piece its die."""
    if token := race.holder(piece):
        return obey(race, piece, token, token.on_die(race, piece, die))
    return _drive(race, piece, die, DIE)


def resume_move(race: Draft, piece: Piece, acted: Acted, die: int) -> AwaitingDie | None:
    """Give the token under a piece the die that it asked for."""
    token = race.token_at(race.block(piece))
    assert token is not None
    return obey(race, piece, token, token.on_die(race, piece, die), acted)


def obey(
    race: Draft, piece: Piece, token: Token, actions: Actions, acted: Acted = frozenset()
) -> AwaitingDie | None:
    """Carry out what a token asks for."""
    waiting = None
    for action in actions:
        match action:
            case Catch():
                race.catch(piece, token)
            case Hold():
                race.hold(piece, token)
            case Spend():
                race.clear(piece)
            case Advance():
                waiting = _drive(race, piece, action.rows, token.name)
            case Release():
                race.release(piece, token)
            case ChangeLane():
                race.set_locked(piece, action.locked)
                block = across(piece.team, race.block(piece), action.lane)
                waiting = _stop(race, piece, block, token.name, acted)
            case AskForDie():
                waiting = AwaitingDie(piece, acted)
            case _:
                assert_never(action)
    return waiting


def _drive(race: Draft, piece: Piece, rows: int, cause: str) -> AwaitingDie | None:
    block = race.ahead_of(piece, rows)
    if race.rules.crash_on is CrashOn.PASSING:
        block = _first_in_the_way(race, piece, block) or block
    if race.track.is_end(block):
        _park(race, piece, block, cause)
        return None
    return _stop(race, piece, block, cause, frozenset())


def _first_in_the_way(race: Race, piece: Piece, target: Block) -> Block | None:
    """BI14: the first taken block that the piece would drive through."""
    passed = race.track.between(race.block(piece), target)
    return next((block for block in passed if race.piece_at(block)), None)


def _park(race: Draft, piece: Piece, block: Block, cause: str) -> None:
    """BI6: a piece ends up on an open end block of its own team's. On the finish, it is home."""
    team = piece.team
    may_stay = lane_of(team, block) in OWN_LANES and not race.piece_at(block)
    race.move(piece, block, cause)
    if not may_stay:
        own = (across(team, block, lane) for lane in OWN_LANES)
        race.move(piece, next(each for each in own if not race.piece_at(each)), END_BLOCK)
    if race.track.is_finish(team, block):
        race.finish(piece)


def _stop(race: Draft, piece: Piece, block: Block, cause: str, acted: Acted) -> AwaitingDie | None:
    """BI5: on a racing block, a crash comes first (BI14), and then the token."""
    other = race.piece_at(block)
    race.move(piece, block, cause)
    if other:
        race.wreck(piece, into=other)
        return None
    token = race.token_at(block)
    if token and _may_act(race, block, acted):
        return obey(race, piece, token, token.on_stop(race, piece), acted | {block})
    return None


def _may_act(race: Race, block: Block, acted: Acted) -> bool:
    """BI13: each block acts once in a move, and without `chain_tokens` only the first does."""
    return block not in acted if race.rules.chain_tokens else not acted
