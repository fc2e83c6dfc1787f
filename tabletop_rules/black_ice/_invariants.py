"""What is true of every state that givens and play can reach.

The checks run lazily and in order, so each can count on those before it.
"""

from collections.abc import Iterator

from ._board import CARS, OFF_BOARD, PIECES, SIDES, TEAMS, WIDTH
from ._draft import Draft, fresh_draft
from ._ending import begin_attempt, call_race, count, judge_count, win
from ._options import DiceOrder, SmallPiece, TreeChip
from ._phases import InTurn, LaneRoll, Over, Placing, Tie, TreeFlip, TreeRoll, TrollFlip
from ._placing import has_room, whole_stock
from ._position import is_home, piece_faults, token_faults
from ._state import State, Tree
from ._tokens import release_seniors
from ._turn import dice_order
from ._vocabulary import CLEAR, HOME, LANE_CHANGERS, PARKED, ROADKILL, TROLL, WRECKED


def broken_invariants(state: State) -> Iterator[tuple[str, str]]:
    """The part of a save that is at fault, and why."""
    race, phase = Draft(state), state._phase
    if isinstance(phase, Placing):
        phase_faults = _placing(race, phase)
    elif isinstance(phase, Tie | Over):
        phase_faults = _ended(race, phase)
    else:
        phase_faults = _in_turn(race, phase)
    for key, faults in (
        ("tokens", token_faults(race)),
        ("pieces", piece_faults(race)),
        ("pieces", _conditions(race)),
        ("trees", _trees(race)),
        ("turns", _turns(race)),
        ("phase", phase_faults),
    ):
        yield from ((key, fault) for fault in faults)


def _is_racing(race: Draft, side: int) -> bool:
    return any(race.conditions[car] not in PARKED for car in CARS[side])


def _conditions(race: Draft) -> Iterator[str]:
    for car, (cell, condition) in enumerate(zip(race.cells, race.conditions, strict=True)):
        if cell == OFF_BOARD:
            possible = {WRECKED}
        elif is_home(race.rules._track, car, cell):
            possible = {HOME}
        else:
            possible = {CLEAR, race.token_at(cell)} - LANE_CHANGERS
        if condition not in possible:
            yield f"The condition '{condition}' does not fit where {PIECES[car]} is."
        if car in race.locked and (condition in PARKED or not race.rules.finger_lock):
            yield f"Only under finger_lock, and while racing, can {PIECES[car]} be locked."


def _trees(race: Draft) -> Iterator[str]:
    for team, tree, side in zip(TEAMS, race.trees, SIDES, strict=True):
        if tree is not Tree.BARE and count(race, side, HOME) < len(CARS[side]):
            yield f"There is no tree until all of {team} is home."
        if tree is Tree.ALLOWED and race.rules.tree_chip is not TreeChip.ONCE:
            yield "A tree is 'allowed' only under tree_chip=once."
        if tree is Tree.MEDIUM and race.rules.small_piece is SmallPiece.FREE:
            yield "Under small_piece=free, the small piece goes on with the medium."
    if Tree.COMPLETE in race.trees and (WRECKED in race.conditions or len(set(race.trees)) == 1):
        yield "A complete tree ends the race, so there is only one, and no wreck."


def _was_skipped(race: Draft, side: int) -> bool:
    return WRECKED in race.conditions and not _is_racing(race, side)


def _turns(race: Draft) -> Iterator[str]:
    if race.rules.turn_limit is not None and sum(race.turns) > race.rules.turn_limit:
        yield "The race is past its turn limit."
    for side in SIDES:
        if race.turns[side] + 1 < race.turns[1 - side] and not _was_skipped(race, side):
            yield f"The teams alternate, but {TEAMS[side]} has had too few turns."


def _placing(race: Draft, phase: Placing) -> Iterator[str]:
    rules, stock = race.rules, whole_stock(race.rules)
    if race.cells != fresh_draft(race.match).cells or any(race.turns) or race.locked:
        yield "During the placing, no turn has begun and the pieces are on their start blocks."
    if not any(phase.left):
        yield "No token is left to place."
    if not has_room(race, phase.left):
        yield "There is no room for the tokens that are left."
    left = b"".join(phase.left)
    if any(
        race.board.count(code) + left.count(code) < 2 * stock.count(code) for code in set(stock)
    ):
        yield "A token is neither left to place nor on the board."
    first = TEAMS.index(rules.first_team)
    lead = len(phase.left[1 - first]) - len(phase.left[first])
    if rules.alternate_placement and lead not in (0, 1):
        yield "Under alternate_placement, the teams place by turns."


def _verdict(race: Draft) -> Over | Tie | None:
    if Tree.COMPLETE in race.trees:
        return win(race, race.trees.index(Tree.COMPLETE), "tree")
    return judge_count(race)


def _ended(race: Draft, phase: Tie | Over) -> Iterator[str]:
    at_limit = sum(race.turns) == race.rules.turn_limit
    if phase != (_verdict(race) or (call_race(race) if at_limit else None)):
        yield "The position does not give this result."


def _in_turn(race: Draft, phase: InTurn) -> Iterator[str]:
    side = phase.side
    if _verdict(race):
        yield "The position has already decided the race."
    if not race.turns[side] or race.turns[side] < race.turns[1 - side]:
        yield f"The count of turns does not make it {TEAMS[side]}'s."
    if isinstance(phase, TreeFlip | TreeRoll):
        yield from _attempt(race, phase)
    elif not _is_racing(race, side):
        yield f"No piece of {TEAMS[side]} is racing."
    elif isinstance(phase, LaneRoll):
        yield from _lane_roll(race, phase)
    else:
        release_seniors(race, side)
        if race.effects:
            yield "A senior would have let go as the turn started."
        trolled = [car for car in CARS[side] if race.conditions[car] == TROLL]
        if isinstance(phase, TrollFlip) and phase.car not in trolled:
            yield f"No troll holds {PIECES[phase.car]} in {TEAMS[side]}'s turn."


def _attempt(race: Draft, phase: TreeFlip | TreeRoll) -> Iterator[str]:
    if WRECKED in race.conditions or _is_racing(race, phase.side):
        yield "A tree needs the whole team home, and no wreck."
    if race.rules.tree_chip is TreeChip.ONCE and phase != begin_attempt(race, phase.side):
        yield "Under tree_chip=once, a team rolls if it has had its 'no', and flips if not."


def _lane_roll(race: Draft, phase: LaneRoll) -> Iterator[str]:
    cell, cars = race.cells[phase.car], [phase.car, *(car for car, _ in phase.moves)]
    racing = [car for car in CARS[phase.side] if race.conditions[car] not in PARKED]
    if len(set(cars)) < len(cars) or not set(cars) <= set(racing):
        yield "The pieces to move must be the team's own, racing, and each named once."
    if cell not in phase.used or race.token_at(cell) != ROADKILL:
        yield f"A lane roll needs {PIECES[phase.car]} on RoadKill, with that block used."
    if any(
        c // WIDTH != cell // WIDTH or race.token_at(c) not in LANE_CHANGERS for c in phase.used
    ):
        yield "The used blocks must be fingers or RoadKill, in the piece's row."
    if len(phase.used) > 1 and not race.rules.chain_tokens:
        yield "Without chain_tokens, only one token acts in a move."
    # By position, pieces that have moved no longer show where they came in the order.
    by_piece = race.rules.dice_order is DiceOrder.PIECE
    due = [car for car in racing if car > phase.car] if by_piece else cars[1:]
    if cars[1:] != [car for car in dice_order(race.rules, race.cells, phase.side) if car in due]:
        yield "The moves to come are not in dice order."
