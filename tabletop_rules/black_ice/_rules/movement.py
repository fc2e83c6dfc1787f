"""One piece's move, in this order:

1. The piece is given a distance (see `distance`, below). If the distance is 0, the piece stays put.
2. It drives, no further than an end row (BI6), and under `crash_on=passing` no further than the
   first piece in its way (BI14).
3. It arrives. On an end row it takes a block of its own (BI6), and elsewhere it can crash (BI14).
4. It stops (BI5): house rules act, and then the token. If either sends the piece on, go back to 3.

Other pieces that a house rule moves skip step 4, so a token waits on only one piece at a time.
A function here returns `AwaitingDie` if a token `needs_die` to go on, and otherwise `None`.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, assert_never

from .._model import hooks as do
from .._model.board import FACES, OWN_LANES, STILL, Block, Piece, across, block_named, lane_of
from .._model.effects import DIE, END_BLOCK
from .._model.hooks import Trusted
from .._model.options import PASSING, FinishBlock, RearEnding
from .._model.phases import Distance
from .._model.race import Race
from .._model.vocabulary import CLEAR
from .draft import Draft

Acted = frozenset[Block]
"""The blocks where, so far in this move, the piece has been sent on or has waited for a die."""


class AwaitingDie(NamedTuple):
    """A move that is paused until a die is rolled for the `token` under the `piece`."""

    piece: Piece
    token: str
    acted: Acted


def make_move(race: Draft, piece: Piece, rows: int, cause: str) -> AwaitingDie | None:
    """Drive a racing piece by `rows`. The die, token or house rule that set `rows` is `cause`."""
    # BI19: a table acts once. If the die alone is the cause, no token has caught the piece.
    if spent := cause != DIE and race.condition(piece) in race.rules.distances:
        race.set_condition(piece, CLEAR)
    if not rows:  # BI19: a distance of 0 is not a new stop.
        race.hold(piece, cause, spent=spent)
        return None
    block = race.ahead_of(piece, rows)
    if race.rules.crash_on is PASSING:
        block = _first_in_the_way(race, piece, block) or block
    _arrive(race, piece, block, cause)
    return _stop(race, piece)


def resume_move(race: Draft, move: AwaitingDie, die: int) -> AwaitingDie | None:
    """Give the token its die, and go on with the move. The token may ask for another die."""
    token = race.token_named(move.token)
    action = token.on_die(race, move.piece, die)
    if action is None:
        return move
    obey(race, token, action)
    return _stop(race, move.piece, move.acted)


def _first_in_the_way(race: Race, piece: Piece, target: Block) -> Block | None:
    """BI14: the first taken block that the piece would drive through."""
    passed = race.track.between(race.block(piece), target)
    return next((block for block in passed if race.piece_at(block)), None)


def _arrive(race: Draft, piece: Piece, block: Block, cause: str) -> None:
    """Move a piece to a block, which may be an end block (BI6) or have another piece (BI14)."""
    other = race.piece_at(block)
    race.move(piece, block, cause)
    if block in race.track.end_blocks:
        _take_end_block(race, piece, is_taken=other is not None)
    elif other:
        _crash(race, piece, other)


def _take_end_block(race: Draft, piece: Piece, *, is_taken: bool) -> None:
    """BI6: shift the piece to a free end block of its team, if need be. A finish makes it home."""
    team, block = piece.team, race.block(piece)
    if is_taken or lane_of(team, block) not in OWN_LANES:
        race.move(piece, _open_end_block(race, piece), END_BLOCK)
    if race.track.is_finish(team, block):
        race.finish(piece)


def _open_end_block(race: Draft, piece: Piece) -> Block:
    """BI6: the first open block of the team's own, or at the finish the one that it chooses."""
    team, block = piece.team, race.block(piece)
    own = (across(team, block, lane) for lane in OWN_LANES)
    open_blocks = [each for each in own if not race.piece_at(each)]
    if race.rules.finish_block is FinishBlock.CHOSEN and race.track.is_finish(team, block):
        return race.choose(team, f"Where does {piece} finish?", open_blocks, rule="BI6")
    return open_blocks[0]


def _crash(race: Draft, piece: Piece, other: Piece) -> None:
    """BI14: one of the two pieces is wrecked, unless a house rule separates them first."""
    block = race.block(piece)
    for rule in race.hooks.on_crash:
        for action in rule.on_crash(race, piece, other):
            obey(race, rule, action)
        there = race.pieces_at(block)
        if piece not in there or there == [piece]:
            return
        other = next(each for each in there if each is not piece)  # It may now be a third piece.
    race.crash(piece, other, lost=_lost(race, piece, other))


def _lost(race: Draft, mover: Piece, other: Piece) -> Piece:
    """BI14: the mover is lost, or between two team-mates the one that their team chooses."""
    may_choose = race.rules.rear_ending is RearEnding.CHOSEN and mover.team is other.team
    if may_choose and len(race.pieces_at(race.block(mover))) == 2:  # A house rule can add a third.
        return race.choose(mover.team, "Which piece is lost?", (mover, other), rule="BI14")
    return mover


def _stop(race: Draft, piece: Piece, acted: Acted = frozenset()) -> AwaitingDie | None:
    """BI5: house rules and then the token act where the piece stops, and wherever they send it."""
    here, stop_rules = race.block(piece), race.hooks.on_stop
    while here in race.track.stops:  # The piece is not wrecked, nor on an end row.
        token = race.token_on(here)
        last_move = _let_act(race, stop_rules, piece) if stop_rules else None
        if token and not last_move and _may_act(race, here, acted):
            if token.needs_die:  # BI13
                race.mark_stop(piece, token.name)
                return AwaitingDie(piece, token.name, acted | {here})
            last_move = _let_act(race, [token], piece)
        if not last_move or isinstance(last_move, do.Swap):  # A swap is not a new stop.
            break
        acted |= {here}
        here = race.block(piece)
    return None


def _may_act(race: Race, block: Block, acted: Acted) -> bool:
    """BI13: a token acts only once in a move, and without `chain_tokens` only at the first stop."""
    return block not in acted if race.rules.chain_tokens else not acted


def _let_act(race: Draft, rules: Iterable[Trusted], piece: Piece) -> do.Action | None:
    """Obey each rule, until one has moved the piece. Return the last action that moved it."""
    last_move = None
    for rule in rules:
        for action in rule.on_stop(race, piece):
            before = race.block(piece)
            obey(race, rule, action)
            if race.block(piece) != before:
                last_move = action
        if last_move:
            break
    return last_move


def obey(race: Draft, rule: Trusted, action: do.Action) -> None:
    """Carry out what a rule asks for."""
    match action:
        case do.Catch():
            race.catch(action.piece, rule.name)
        case do.Release(piece):
            if race.is_racing(piece) and race.condition(piece) != CLEAR:
                race.free(piece, rule.name)
        case do.ChangeLane():
            _change_lane(race, action, rule.name)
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
        case do.SetDie(piece, face):
            race.set_die(piece, face, rule.name)
        case do.AddToken(block, token):
            race.add_token(block_named(block), str(token), rule.name)
        case do.RemoveToken(block):
            race.remove_token(block_named(block), rule.name)
        case _:
            assert_never(action)


def _change_lane(race: Draft, action: do.ChangeLane, cause: str) -> None:
    if race.is_racing(piece := action.piece):
        if action.locked is not None:
            race.lock(piece, action.locked)
        _jump(race, piece, across(piece.team, race.block(piece), action.lane), cause)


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


# How far a die drives a piece: its face, then a token's table (BI19), then any house rules


def distance(race: Race, piece: Piece, die: int) -> Distance:
    """How far this die drives a racing piece, and why. No house rule can change a distance of 0."""
    if piece in race.settled:
        return race.settled[piece]
    rows, cause = die, DIE
    if (token := race.condition(piece)) != CLEAR:
        rows, cause = race.rules.distances.get(token, STILL)[die - 1], token
    for rule in race.hooks.distance:
        if rows and (changed := rule.distance(race, piece, rows)) != rows:
            has_road = race.ahead_of(piece, changed) != race.block(piece)
            rows, cause = (changed if has_road else 0), rule.name
    return rows, cause


def distances(race: Race, piece: Piece) -> tuple[int, ...]:
    """How far each face of its die would move a piece, once the flips are done."""
    if race.hooks.distance and race.is_racing(piece):
        return tuple(distance(race, piece, die)[0] for die in FACES)
    return usual_distances(race, piece)


def usual_distances(race: Race, piece: Piece) -> tuple[int, ...]:
    """How far each face of its die would move a piece, if no house rule changed the distance."""
    condition = race.condition(piece)
    return FACES if condition == CLEAR else race.rules.distances.get(condition, STILL)


def settle(race: Draft, pieces: Sequence[Piece], dice: Sequence[int]) -> None:
    """Record the distances before any piece moves, so that each drives as the prompt promised.

    Only a `distance` hook could answer differently after a team-mate has moved, so a game with no
    such hook records nothing.
    """
    if race.hooks.distance:
        moves = zip(pieces, dice, strict=True)  # With `NO_DIE`, every face gives a distance of 0.
        race.settled = {p: distance(race, p, die or 1) for p, die in moves if race.is_racing(p)}
