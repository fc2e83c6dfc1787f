"""One piece's move, in this order:

1. Its die is its distance, unless a token has caught it. Then that token says what the die does.
2. It drives, no further than an end row (BI6), and under `crash_on=passing` no further than the
   first piece in its way (BI14).
3. It stops (BI5). On an end row it takes a block of its own (BI6). Elsewhere a crash comes first (BI14), and then
   the token there, which may send it on to another stop.

A function here returns `AwaitingDie` if the move cannot go on without a die, and otherwise `None`.
"""

from typing import NamedTuple, assert_never

from .._model.actions import Action, Advance, AskForDie, Catch, ChangeLane, Hold, Release
from .._model.board import OWN_LANES, TEAM_OF, Block, Piece, across, lane_of
from .._model.effects import DIE, END_BLOCK
from .._model.race import Race
from .._model.tokens import Token
from .._model.vocabulary import CLEAR
from .draft import Draft

Acted = frozenset[Block]
"""The blocks whose tokens have sent the piece on, or asked for its die, so far in this move."""

_NONE_YET: Acted = frozenset()


class AwaitingDie(NamedTuple):
    """A move that has been broken off, until the token under `piece` gets its die."""

    piece: Piece
    acted: Acted


def make_move(race: Draft, piece: Piece, die: int) -> AwaitingDie | None:
    """Give a racing piece its die."""
    if token := race.squads[TEAM_OF[piece]].catchers.get(piece):
        return obey(race, piece, token, token.on_die(race, piece, die))
    return _drive(race, piece, die, DIE)


def resume_move(race: Draft, piece: Piece, acted: Acted, die: int) -> AwaitingDie | None:
    """Give the token under a piece the die that it asked for."""
    token = race.token_at(race.block(piece))
    assert token is not None
    return obey(race, piece, token, token.on_die(race, piece, die), acted)


def obey(
    race: Draft, piece: Piece, token: Token, action: Action | None, acted: Acted = _NONE_YET
) -> AwaitingDie | None:
    """Carry out what a token asks for."""
    match action:
        case None:
            pass
        case Catch():
            race.catch(piece, token)
        case Advance():
            race.set_condition(piece, CLEAR)
            if action.rows:
                return _drive(race, piece, action.rows, token.name)
            race.hold(piece, token)  # BI19: a distance of 0 is not a new stop.
        case Hold():
            race.hold(piece, token)
        case ChangeLane():
            race.set_locked(piece, action.locked)
            here = race.block(piece)
            there = across(piece.team, here, action.lane)
            return _stop(race, piece, there, token.name, acted | {here})
        case Release():
            race.release(piece, token)
        case AskForDie():
            return AwaitingDie(piece, acted | {race.block(piece)})
        case _:
            assert_never(action)
    return None


def _drive(race: Draft, piece: Piece, rows: int, cause: str) -> AwaitingDie | None:
    block = race.ahead_of(piece, rows)
    if race.rules.crash_on == "passing":
        block = _first_in_the_way(race, piece, block) or block
    if block in race.track.end_blocks:
        _stop_at_end(race, piece, block, cause)
        return None
    return _stop(race, piece, block, cause, _NONE_YET)


def _first_in_the_way(race: Race, piece: Piece, target: Block) -> Block | None:
    """BI14: the first taken block that the piece would drive through."""
    passed = race.track.between(race.block(piece), target)
    return next((block for block in passed if race.piece_at(block)), None)


def _stop_at_end(race: Draft, piece: Piece, block: Block, cause: str) -> None:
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
        return obey(race, piece, token, token.on_stop(race, piece), acted)
    return None


def _may_act(race: Race, block: Block, acted: Acted) -> bool:
    """BI13: each block acts once in a move, and without `chain_tokens` only the first does."""
    return block not in acted if race.rules.chain_tokens else not acted
