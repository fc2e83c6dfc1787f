"""How a race ends: by the count of pieces (BI15, BI16), a tree (BI17) or the limit (BI18)."""

from ..core import Outcome
from ._board import CARS, OF_SIDE, PIECES, SIDES, TEAMS
from ._draft import Draft
from ._effects import DIE, Stacked, StackFailed, Tied, Won
from ._options import SmallPiece, TreeChip
from ._phases import Over, Tie, TreeFlip, TreeRoll
from ._state import Tree
from ._vocabulary import HOME, WRECKED


def count(race: Draft, side: int, condition: str) -> int:
    return race.conditions[OF_SIDE[side]].count(condition)


def pieces_left(race: Draft) -> tuple[int, int]:
    return 3 - count(race, 0, WRECKED), 3 - count(race, 1, WRECKED)


def judge_count(race: Draft) -> Over | Tie | None:
    """BI15 and BI16: once there is a wreck, end the race as soon as the count is certain."""
    if WRECKED not in race.conditions:
        return None
    left, home = pieces_left(race), (count(race, 0, HOME), count(race, 1, HOME))
    for side in SIDES:
        if left[side] and (not left[1 - side] or home[side] > left[1 - side]):
            return win(race, side, "most-pieces")
    return _tie(race, "BI16") if home == left else None


def call_race(race: Draft) -> Over | Tie:
    """BI18."""
    red, yellow = pieces_left(race)
    return _tie(race, "BI18") if red == yellow else win(race, int(yellow > red), "turn-limit")


def win(race: Draft, side: int, reason: str) -> Over:
    race.effects.append(Won(TEAMS[side], reason))
    return Over(Outcome(TEAMS[side], reason))


def _tie(race: Draft, rule: str) -> Tie:
    race.effects.append(Tied(rule))
    return Tie()


def next_on_tree(trees: tuple[Tree, ...], side: int) -> int:
    small, medium, _ = CARS[side]
    return small if trees[side] is Tree.MEDIUM else medium


def begin_attempt(race: Draft, side: int) -> TreeFlip | TreeRoll:
    allowed = race.rules.tree_chip is TreeChip.ONCE and race.trees[side] is not Tree.BARE
    return TreeRoll(side) if allowed else TreeFlip(side)


def flip_for_tree(race: Draft, side: int, yes: bool) -> TreeRoll | None:
    """A yes forbids the roll, which ends the turn."""
    if yes:
        race.effects.append(StackFailed(PIECES[next_on_tree(race.trees, side)], "chip"))
        return None
    if race.rules.tree_chip is TreeChip.ONCE:
        race.grow_tree(side, Tree.ALLOWED)
    return TreeRoll(side)


def roll_for_tree(race: Draft, side: int, die: int) -> Over | None:
    if die % 2:
        race.effects.append(StackFailed(PIECES[next_on_tree(race.trees, side)], DIE))
        return None
    return stack(race, side)


def stack(race: Draft, side: int) -> Over | None:
    """Put the next piece on the tree."""
    race.effects.append(Stacked(PIECES[next_on_tree(race.trees, side)]))
    if race.trees[side] is Tree.MEDIUM:
        race.grow_tree(side, Tree.COMPLETE)
        return win(race, side, "tree")
    race.grow_tree(side, Tree.MEDIUM)
    return stack(race, side) if race.rules.small_piece is SmallPiece.FREE else None
