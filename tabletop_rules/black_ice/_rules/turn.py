"""A team's turn (BI4), in this order:

1. A team with nothing racing tries its tree (BI17), or is skipped if there is a wreck (BI15).
2. Tokens let go of the pieces that are due (BI9).
3. The chip is flipped for each piece whose token needs it, in dice order (BI8). If the token
   holds the whole team, the other flips and the dice are skipped.
4. The dice are rolled, house rules act, and the pieces move one at a time. A move can pause for an
   extra die (BI13). After each move, the count of pieces left may end the race (BI15).
5. House rules act again, the turn limit is checked (BI18), and the other team's turn begins.

A function that returns a phase plays on until the race needs an event, and returns that phase.
"""

from collections.abc import Iterable, Iterator, Sequence

from .._model.board import OPPONENT, PIECES_OF, STILL, Piece, Team
from .._model.effects import TurnSkipped
from .._model.events import NamedRoll, Roll
from .._model.hooks import Trusted
from .._model.options import BY_PIECE
from .._model.phases import NO_DIE, ROLLING, AnyPhase, LaneRoll, Phase, ReleaseFlip, Rolling
from .._model.race import Race
from .draft import Draft
from .ending import begin_attempt, end_race, judge_at_limit, judge_count
from .movement import AwaitingDie, distance, distances, make_move, obey, resume_move, settle


def begin_turn(race: Draft, team: Team) -> Phase:
    squad = race.squads[team]
    if race.has_wreck and not squad.racing:  # BI15
        race.report(TurnSkipped(team))
        return begin_turn(race, OPPONENT[team])
    race.start_turn(team)
    if not squad.racing:  # BI17
        return begin_attempt(race, team)
    for piece, token in squad.caught:
        if race.token_named(token).lets_go(race, piece):
            race.release(piece, token)
    if race.squads[team].need_chip:
        return ReleaseFlip(team, flips_due(race, team)[0])
    return ROLLING[team]


def flip_for_release(race: Draft, phase: ReleaseFlip, yes: bool) -> Phase:
    team, piece = phase.team, phase.piece
    token, due = race.token_named(race.condition(piece)), flips_due(race, team)
    if yes:  # BI8
        race.release(piece, token.name)
    else:
        race.hold(piece, token.name, spent=False)
        if token.holds_team(race):
            return end_turn(race, team)
    later = due[due.index(piece) + 1 :]
    return ReleaseFlip(team, later[0]) if later else ROLLING[team]


def roll(race: Draft, team: Team, dice: Sequence[int]) -> Phase:
    order = dice_order(race, team)
    if len(dice) < 3:  # BI4: the team rolled only for the pieces that can move.
        rolled = dict(zip(needing_dice(race, team), dice, strict=True))
        # Any face will do for the rest, unless a house rule might yet free one of them.
        dice = [rolled.get(piece, NO_DIE if race.rules._house.rules else 1) for piece in order]
    for rule in race.hooks.on_roll:
        dice = _after_house_rule(race, rule, team, dict(zip(order, dice, strict=True)))
        if verdict := judge_count(race):
            return end_race(race, verdict)
    settle(race, order, dice)
    return _make_moves(race, team, zip(order, dice))  # noqa: B905 (three of each)


def _after_house_rule(race: Draft, rule: Trusted, team: Team, dice: dict[Piece, int]) -> list[int]:
    """Let a rule act on the roll, and return the faces that the dice then show."""
    race.dice = dice
    for action in rule.on_roll(race, team, dice):
        obey(race, rule, action)
    return [*dice.values()]


def pass_turn(race: Draft, team: Team) -> Phase:
    """A team may pass only if no roll could move a piece, so a pass is played as any roll."""
    return roll(race, team, (1, 1, 1))


def roll_for_lane(race: Draft, phase: LaneRoll, die: int) -> Phase:
    race.settled = dict(phase.settled)
    if waiting := resume_move(race, AwaitingDie(phase.piece, phase.token, phase.acted), die):
        return _wait(race, waiting, phase.moves)
    if verdict := judge_count(race):
        return end_race(race, verdict)
    return _make_moves(race, phase.team, iter(phase.moves))


def _make_moves(race: Draft, team: Team, moves: Iterator[tuple[Piece, int]]) -> Phase:
    for piece, die in moves:
        if piece not in race.squads[team].may_drive:
            continue
        rows, cause = distance(race, piece, die or _late_die(race, piece))
        if waiting := make_move(race, piece, rows, cause):
            return _wait(race, waiting, moves)
        if race.has_wreck and (verdict := judge_count(race)):
            return end_race(race, verdict)
    return end_turn(race, team)


def _late_die(race: Draft, piece: Piece) -> int:
    """BI4: a piece that was not rolled for has its die now, if a house rule has freed it since."""
    return race.roll_for(piece, rule="BI4") if _needs_die(race, piece) else 1


def _wait(race: Draft, move: AwaitingDie, later: Iterable[tuple[Piece, int]]) -> LaneRoll:
    """Pause the turn for a die. The phase keeps the unfinished `move`, and the `later` moves."""
    moves = tuple((piece, die) for piece, die in later if race.is_racing(piece))
    settled = tuple((piece, race.settled[piece]) for piece, _ in moves if piece in race.settled)
    return LaneRoll(move.piece.team, move.piece, move.token, move.acted, moves, settled)


def end_turn(race: Draft, team: Team) -> Phase:
    for rule in race.hooks.on_turn_end:
        for action in rule.on_turn_end(race, team):
            obey(race, rule, action)
        if verdict := judge_count(race):
            return end_race(race, verdict)
    if race.is_at_turn_limit:  # BI18
        return end_race(race, judge_at_limit(race))
    return begin_turn(race, OPPONENT[team])


# These change nothing


def dice_order(race: Race, team: Team) -> Sequence[Piece]:
    """BI4: the team's pieces in dice order. The first piece takes the leftmost die."""
    return PIECES_OF[team] if race.rules.dice_order is BY_PIECE else race.left_to_right(team)


def flips_due(race: Race, team: Team) -> Sequence[Piece]:
    """BI4: the pieces that need the chip before they can move, in dice order."""
    due = race.squads[team].need_chip
    return due if len(due) < 2 else sorted(due, key=dice_order(race, team).index)


def may_pass(race: Race, team: Team) -> bool:
    """BI4: no piece can move, whatever the dice show."""
    return not any(_needs_die(race, piece) for piece in PIECES_OF[team])


def needing_dice(race: Race, team: Team) -> Sequence[Piece]:
    """BI4: the pieces that the team has to roll for, in dice order."""
    return [piece for piece in dice_order(race, team) if _needs_die(race, piece)]


def _needs_die(race: Race, piece: Piece) -> bool:
    """Whether the piece can move. A rule with `on_roll` may make anything of any piece's die."""
    return bool(race.hooks.on_roll) or distances(race, piece) != STILL


def in_dice_order(race: Race, phase: AnyPhase, named: NamedRoll) -> Roll:
    """Sort the named dice. Of fewer than three, keep those that move a piece, if any does."""
    faces = dict(zip(named.sizes, named.dice, strict=True))
    if isinstance(phase, Rolling):
        pieces = dice_order(race, phase.team) if len(faces) == 3 else needing_dice(race, phase.team)
        if pieces:
            return Roll([faces[piece.size] for piece in pieces], named.team)
    return Roll(named.dice, named.team)
