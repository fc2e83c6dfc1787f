"""A team's turn (BI4), in this order:

1. A team with nothing racing tries its tree (BI17), or is skipped if there is a wreck (BI15).
2. Tokens let go of the pieces that are due (BI9).
3. The chip is flipped for each piece whose token needs it, in dice order (BI8).
4. The dice are rolled. Each piece makes its whole move, and the count is judged (BI15), before
   the next begins. A move can stop to wait for a die of its own (BI13).
5. The turn limit is checked (BI18), and the other team's turn begins.

A function that returns a phase gives the one in which the race next has to wait.
"""

from collections.abc import Iterable, Iterator, Sequence

from .._model.board import FACES, OPPONENT, PIECES_OF, Piece, Team
from .._model.effects import TurnSkipped
from .._model.options import DiceOrder
from .._model.phases import LaneRoll, Phase, ReleaseFlip, Rolling
from .._model.race import Race
from .._model.tokens import STILL, Catcher
from .draft import Draft
from .ending import begin_attempt, end_race, judge_count, judge_limit
from .movement import AwaitingDie, make_move, obey, resume_move

DICE = 3


def begin_turn(race: Draft, team: Team) -> Phase:
    if is_skipped(race, team):
        race.report(TurnSkipped(team))
        return begin_turn(race, OPPONENT[team])
    race.start_turn(team)
    if not race.racing(team):
        return begin_attempt(race, team)
    for piece, token in releases_due(race, team):
        race.release(piece, token)
    return _ask(team, flips_due(race, team))


def flip_for_release(race: Draft, phase: ReleaseFlip, yes: bool) -> Phase:
    team, piece = phase.team, phase.piece
    due = flips_due(race, team)
    token = dict(race.caught(team))[piece]
    obey(race, piece, token, token.on_flip(race, piece, yes))
    return _ask(team, due[due.index(piece) + 1 :])


def _ask(team: Team, flips: Sequence[Piece]) -> Phase:
    """The flips come first, and then the dice."""
    return ReleaseFlip(team, flips[0]) if flips else Rolling(team)


def roll(race: Draft, team: Team, dice: Sequence[int]) -> Phase:
    return _make_moves(race, team, zip(dice_order(race, team), dice, strict=True))


def pass_turn(race: Draft, team: Team) -> Phase:
    """A team may pass only where every roll would come to the same, so any roll will do."""
    return roll(race, team, (1,) * DICE)


def roll_for_lane(race: Draft, phase: LaneRoll, die: int) -> Phase:
    if waiting := resume_move(race, phase.piece, phase.acted, die):
        return _wait(race, waiting, phase.moves)
    if verdict := judge_count(race):
        return end_race(race, verdict)
    return _make_moves(race, phase.team, iter(phase.moves))


def _make_moves(race: Draft, team: Team, moves: Iterator[tuple[Piece, int]]) -> Phase:
    for piece, die in moves:
        if not race.is_racing(piece):
            continue
        if waiting := make_move(race, piece, die):
            return _wait(race, waiting, moves)
        if verdict := judge_count(race):
            return end_race(race, verdict)
    return end_turn(race, team)


def _wait(race: Race, move: AwaitingDie, later: Iterable[tuple[Piece, int]]) -> LaneRoll:
    moves = tuple((piece, die) for piece, die in later if race.is_racing(piece))
    return LaneRoll(move.piece.team, move.piece, move.acted, moves)


def end_turn(race: Draft, team: Team) -> Phase:
    if verdict := judge_limit(race):
        return end_race(race, verdict)
    return begin_turn(race, OPPONENT[team])


# Questions


def roller(race: Race, team: Team) -> str:
    """BI1: each turn of a team goes to its next player."""
    names = race.names(team)
    return names[(race.turns_begun(team) - 1) % len(names)]


def is_skipped(race: Race, team: Team) -> bool:
    """BI15: once there is a wreck, a team with nothing racing has no turns."""
    return race.has_wreck() and not race.racing(team)


def releases_due(race: Race, team: Team) -> list[tuple[Piece, Catcher]]:
    """The pieces that are let go as the turn starts. All are judged before any is released."""
    return [(piece, token) for piece, token in race.caught(team) if token.lets_go(race, piece)]


def flips_due(race: Race, team: Team) -> list[Piece]:
    """The pieces that need the chip before they can move, in dice order."""
    due = [piece for piece, token in race.caught(team) if token.needs_chip]
    return [piece for piece in dice_order(race, team) if piece in due] if due else []


def dice_order(race: Race, team: Team) -> Sequence[Piece]:
    """BI4: the team's pieces, as they take the dice from the left."""
    return PIECES_OF[team] if race.rules.dice_order is DiceOrder.PIECE else race.left_to_right(team)


def distances(race: Race, piece: Piece) -> tuple[int, ...]:
    """How far each face of its die would move a piece, once the flips are done."""
    if token := race.holder(piece):
        return token.distances(race)
    return FACES if race.is_racing(piece) else STILL


def may_pass(race: Race, team: Team) -> bool:
    """BI4: no piece can move, whatever the dice show."""
    return all(distances(race, piece) == STILL for piece in PIECES_OF[team])
