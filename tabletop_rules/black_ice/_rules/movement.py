"""One piece's move, in this order:

1. Its die is its distance, unless a token has caught it. House rules can then change that.
2. It drives, no further than an end row (BI6), and under `crash_on=passing` no further than the
   first piece in its way (BI14).
3. It arrives. On an end row it takes a block of its own (BI6), and elsewhere it can crash (BI14).
4. It stops (BI5): house rules act, and then the token. Either may send it on, back to 3.

Any other piece that a house rule moves only arrives, so no move ever waits behind another.
A function here returns `AwaitingDie` if the move cannot go on without a die, and otherwise `None`.
"""

from collections.abc import Iterable
from typing import NamedTuple, assert_never

from .._model import actions as do
from .._model.board import OWN_LANES, STILL, TEAM_OF, Block, Piece, across, block_named, lane_of
from .._model.effects import DIE, END_BLOCK
from .._model.hooks import Rule
from .._model.phases import Distance
from .._model.race import Race
from .._model.tokens import ROADKILL, TROLL, Numbered
from .._model.vocabulary import CLEAR
from . import referee
from .draft import Draft

Acted = frozenset[Block]
"""The blocks from which the piece was sent on, or where it waited for a die, so far in this move."""

_NONE_YET: Acted = frozenset()


class AwaitingDie(NamedTuple):
    """A move that has been broken off, until the RoadKill under `piece` gets its die."""

    piece: Piece
    acted: Acted


def make_move(race: Draft, piece: Piece, die: int) -> AwaitingDie | None:
    """Give a racing piece its die."""
    rows, cause = die, DIE
    if (token := race.squads[TEAM_OF[piece]].catchers.get(piece)) or race.rules._house.distance:
        if token == TROLL.name:  # BI8: the piece was held when the chip said no.
            return None
        rows, cause = (race.settled and dict(race.settled).get(piece)) or distance(race, piece, die)
        if spent := token in race.rules.distances:  # BI19: a table acts once.
            race.set_condition(piece, CLEAR)
        if not rows:  # BI19: a distance of 0 is not a new stop.
            race.hold(piece, cause, spent=spent)
            return None
    block = race.ahead_of(piece, rows)
    if race.rules.crash_on == "passing":
        block = _first_in_the_way(race, piece, block) or block
    return _stop(race, piece, _arrive(race, piece, block, cause), _NONE_YET)


def distance(race: Race, piece: Piece, die: int) -> Distance:
    """How far a die drives a racing piece. Each house rule in turn can change any distance but 0."""
    rows, cause = die, DIE
    if token := race.squads[TEAM_OF[piece]].catchers.get(piece):
        rows, cause = race.rules.distances.get(token, STILL)[die - 1], token
    for rule in race.rules._house.distance:
        if rows and (changed := referee.distance(race, rule, piece, rows)) != rows:
            has_road = race.ahead_of(piece, changed) != race.block(piece)
            rows, cause = changed if has_road else 0, rule.name
    return rows, cause


def resume_move(race: Draft, piece: Piece, acted: Acted, die: int) -> AwaitingDie | None:
    """Give RoadKill the die that it asked for."""
    action = ROADKILL.on_die(race, piece, die)
    if isinstance(action, do.AskForDie):
        return AwaitingDie(piece, acted)
    obey(race, ROADKILL, action)
    return _stop(race, piece, race.block(piece), acted)


def _first_in_the_way(race: Race, piece: Piece, target: Block) -> Block | None:
    """BI14: the first taken block that the piece would drive through."""
    passed = race.track.between(race.block(piece), target)
    return next((block for block in passed if race.piece_at(block)), None)


def _arrive(race: Draft, piece: Piece, block: Block, cause: str) -> Block:
    """Move a piece to a block, and return where that leaves it."""
    other = race.piece_at(block)
    race.move(piece, block, cause)
    if block in race.track.end_blocks:
        _take_end_block(race, piece, is_taken=other is not None)
    elif other:
        _crash(race, piece, other)
    else:
        return block
    return race.block(piece)


def _take_end_block(race: Draft, piece: Piece, *, is_taken: bool) -> None:
    """BI6: a piece ends up on an open end block of its own team's. On the finish, it is home."""
    team, block = piece.team, race.block(piece)
    if is_taken or lane_of(team, block) not in OWN_LANES:
        own = (across(team, block, lane) for lane in OWN_LANES)
        race.move(piece, next(each for each in own if not race.piece_at(each)), END_BLOCK)
    if race.track.is_finish(team, block):
        race.finish(piece)


def _crash(race: Draft, piece: Piece, other: Piece) -> None:
    """BI14: the mover is wrecked, unless a house rule has parted the two."""
    block = race.block(piece)
    for rule in race.rules._house.on_crash:
        for action in referee.actions(race, rule, "on_crash", piece, other):
            obey(race, rule, action)
        there = [each for each in race.racing() if race.block(each) == block]
        if piece not in there or there == [piece]:
            return
        other = next(each for each in there if each is not piece)  # A third may have come.
    race.crash(piece, into=other)


def _stop(race: Draft, piece: Piece, here: Block, acted: Acted) -> AwaitingDie | None:
    """BI5: the piece stops on a racing block, and again wherever that sends it."""
    while here in race.track.stops:
        rules, token = race.rules._house.on_stop, race.token_on(here)
        if token and _may_act(race, here, acted):
            rules += (token,)
        if not rules or not (action := _let_act(race, piece, here, rules)):
            return None  # Nothing has sent the piece on.
        if type(action) is do.Swap:
            return None
        if type(action) is do.AskForDie:
            race.report_stop(piece, ROADKILL.name)
            return AwaitingDie(piece, acted | {here})
        here, acted = race.block(piece), acted | {here}
    return None


def _may_act(race: Race, block: Block, acted: Acted) -> bool:
    """BI13: each block acts once in a move, and without `chain_tokens` only the first does."""
    return block not in acted if race.rules.chain_tokens else not acted


def _let_act(
    race: Draft, piece: Piece, here: Block, rules: Iterable[Rule]
) -> do.Action | do.AskForDie | None:
    """Obey each rule until one moves the piece or asks for a die. Return the last action that did."""
    decisive: do.Action | do.AskForDie | None = None
    for rule in rules:
        trusted = isinstance(rule, Numbered)
        for action in (
            rule.on_stop(race, piece) if trusted else referee.actions(race, rule, "on_stop", piece)
        ):
            if isinstance(action, do.AskForDie):
                return action
            obey(race, rule, action)
            if race.block(piece) != here:
                decisive, here = action, race.block(piece)
        if decisive:
            break
    return decisive


def obey(race: Draft, rule: Rule, action: do.Action | do.Hold | do.Release) -> None:
    """Carry out what a rule asks for."""
    match action:
        case do.Catch():
            race.catch(action.piece, rule.name)
        case do.ChangeLane():
            _change_lane(race, action, rule.name)
        case do.Hold():
            race.hold(action.piece, rule.name, spent=False)
        case do.Release():
            race.release(action.piece, rule.name)
        case do.Advance(piece, rows):
            if race.is_racing(piece):
                _jump(race, piece, race.ahead_of(piece, rows), rule.name)
        case do.Swap(piece, other):
            if race.is_racing(piece) and race.is_racing(other) and other is not piece:
                _swap(race, piece, other, rule.name)
        case do.Wreck(piece):
            if race.is_racing(piece):
                race.wreck(piece, rule.name)
        case do.Mark(piece, count):
            race.mark(piece, rule.name, count)
        case do.AddToken(block, token):
            race.add_token(block_named(block), str(token), rule.name)
        case do.RemoveToken(block):
            race.remove_token(block_named(block), rule.name)
        case _:
            assert_never(action)


def _change_lane(race: Draft, action: do.ChangeLane, cause: str) -> None:
    if race.is_racing(piece := action.piece):
        if race.rules.finger_lock and action.locked is not None:  # BI12
            race.lock(piece, action.locked)
        _jump(race, piece, across(TEAM_OF[piece], race.block(piece), action.lane), cause)


def _jump(race: Draft, piece: Piece, block: Block, cause: str) -> None:
    if block != race.block(piece):
        race.lift(piece)
        _arrive(race, piece, block, cause)


def _swap(race: Draft, one: Piece, other: Piece, cause: str) -> None:
    for piece, block in ((one, race.block(other)), (other, race.block(one))):
        race.lift(piece)
        race.move(piece, block, cause)
        if block in race.track.end_blocks:
            _take_end_block(race, piece, is_taken=False)
