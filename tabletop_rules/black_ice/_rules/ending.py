"""How a race ends: by the count of pieces (BI15, BI16), a tree (BI17) or the limit (BI18).

The `judge_` functions only give a verdict, and change nothing. `end_race` acts on the verdict.
"""

from typing import TypeAlias

from ...core import Outcome
from .._model.board import EVEN_FACES, PIECES_OF, TEAMS, Piece, Team, Tree
from .._model.effects import CHIP, DIE, REASONS, StackAllowed, Stacked, StackFailed, Tied, Won
from .._model.options import SmallPiece, TreeChip
from .._model.phases import Over, Tie, TreeFlip, TreeRoll
from .._model.race import Race
from .draft import Draft

Verdict: TypeAlias = Won | Tied


def judge_count(race: Race) -> Verdict | None:
    """BI15 and BI16: after a wreck, the race ends once the pieces left make the result certain."""
    if not race.has_wreck:
        return None
    red, yellow = race.squads.values()
    for squad, other in ((red, yellow), (yellow, red)):
        if squad.home > other.left or (squad.left and not other.left):
            return Won(squad.team, "most-pieces")
    return None if red.racing or yellow.racing else Tied("BI16")


def judge_trees(race: Race) -> Won | None:
    """BI17: a complete tree wins."""
    return next((Won(team, "tree") for team in TEAMS if race.tree(team) is Tree.COMPLETE), None)


def judge_at_limit(race: Race) -> Verdict:
    """BI18: more pieces left wins, and equal numbers tie."""
    red, yellow = race.squads.values()
    if red.left == yellow.left:
        return Tied("BI18")
    return Won(red.team if red.left > yellow.left else yellow.team, "turn-limit")


def phase_after(verdict: Verdict) -> Over | Tie:
    if isinstance(verdict, Tied):
        return Tie()
    return Over(Outcome(verdict.winner, verdict.reason, wording=REASONS[verdict.reason].wording))


def end_race(race: Draft, verdict: Verdict) -> Over | Tie:
    race.report(verdict)
    return phase_after(verdict)


# The tree (BI17). Where a function returns no phase, the attempt is over, and so is the turn.


def next_on_tree(race: Race, team: Team) -> Piece:
    small, medium, _ = PIECES_OF[team]
    return small if race.tree(team) is Tree.MEDIUM else medium


def begin_attempt(race: Race, team: Team) -> TreeFlip | TreeRoll:
    """An attempt starts with a flip, unless the team has had a `no` that lasts."""
    has_its_no = race.rules.tree_chip is TreeChip.ONCE and race.tree(team) is not Tree.BARE
    return TreeRoll(team) if has_its_no else TreeFlip(team)


def flip_for_tree(race: Draft, team: Team, yes: bool) -> TreeRoll | None:
    """A yes forbids the roll, and a no allows it."""
    if yes:
        race.report(StackFailed(next_on_tree(race, team), CHIP))
        return None
    if race.rules.tree_chip is TreeChip.ONCE:
        race.report(StackAllowed(team))
        race.set_tree(team, Tree.ALLOWED)
    return TreeRoll(team)


def roll_for_tree(race: Draft, team: Team, die: int) -> Over | Tie | None:
    """On 2, 4 or 6 the piece goes on."""
    if die not in EVEN_FACES:
        race.report(StackFailed(next_on_tree(race, team), DIE))
        return None
    stack(race, team)
    verdict = judge_trees(race)
    return end_race(race, verdict) if verdict else None


def stack(race: Draft, team: Team) -> None:
    """The next piece goes on. Under `small_piece=free`, the small one follows the medium."""
    race.report(Stacked(next_on_tree(race, team)))
    race.set_tree(team, Tree.COMPLETE if race.tree(team) is Tree.MEDIUM else Tree.MEDIUM)
    if race.tree(team) is Tree.MEDIUM and race.rules.small_piece is SmallPiece.FREE:
        stack(race, team)
