"""The one soundness check, for a state that did not come from play: a save, or given facts.

A state is *sound* if it passes these checks, as does every state that givens and play can reach.
No check calls a house rule. House rules can move pieces and tokens at will, so a variant gets fewer
checks. They run lazily and in order: if the caller stops at the first fault, each check can assume
that the earlier checks passed.

A state that waits on a question is not checked here, since it may be in the middle of a crash.
Its save is checked by playing its event again, from a sound state.
"""

from collections import Counter
from collections.abc import Iterator
from typing import assert_never

from .._model import phases
from .._model.board import (
    CELLS,
    OFF_BOARD,
    OPPONENT,
    OWN_LANES,
    PIECES,
    PIECES_OF,
    TEAMS,
    Block,
    Piece,
    Team,
    Tree,
    lane_of,
)
from .._model.effects import DIE
from .._model.options import DiceOrder, RearEnding, SmallPiece, TreeChip, catchers
from .._model.race import Race
from .._model.state import State
from .._model.tokens import SENIOR, TROLL, Finger, RoadKill
from .._model.vocabulary import CLEAR, HOME, WRECKED
from .ending import begin_attempt, judge_at_limit, judge_count, judge_trees, phase_after
from .movement import usual_distances
from .placing import has_room, whole_stock
from .turn import dice_order, flips_due


def unsound_parts(state: State) -> Iterator[tuple[str, str]]:
    """Yield each fault as a pair: the key of the faulty part in a save, and a message."""
    race, phase = Race(state), state._phase
    assert not isinstance(phase, phases.Asking)
    for key, faults in (
        ("tokens", _tokens(race)),
        ("pieces", _blocks(race)),
        ("pieces", _conditions(race)),
        ("trees", _trees(race)),
        ("turns", _turns(race, phase)),
        ("phase", _phase(race, phase)),
    ):
        yield from ((key, fault) for fault in faults)


def _tokens(race: Race) -> Iterator[str]:
    for block in sorted(race.track.end_blocks, key=CELLS.__getitem__):
        if race.token_on(block):
            yield f"No token can be on the end block {block}."


def _blocks(race: Race) -> Iterator[str]:
    for piece in PIECES:
        block = race.block(piece)
        if block == OFF_BOARD:
            continue
        if race.piece_at(block) != piece:
            yield f"{piece.capitalize()} and {race.piece_at(block)} cannot both be at {block}."
        if block in race.track.end_blocks and lane_of(piece.team, block) not in OWN_LANES:
            yield f"{piece.capitalize()} cannot be at {block}, an end block of the other team."


def conditions_at(race: Race, piece: Piece, block: Block) -> tuple[str, ...]:
    """The conditions that a piece can have on a block. A piece that just stopped has the first."""
    if block == OFF_BOARD:
        return (WRECKED,)
    if race.track.is_finish(piece.team, block):
        return (HOME,)
    token = race.token_at(block)
    usual = (token, CLEAR) if token and token in catchers(race.rules) else (CLEAR,)
    # A house rule may have removed the token that caught the piece.
    if race.rules._house.rules and block not in race.track.end_blocks:
        return (*usual, *catchers(race.rules))
    return usual


def _conditions(race: Race) -> Iterator[str]:
    for piece in PIECES:
        if race.condition(piece) not in conditions_at(race, piece, race.block(piece)):
            yield f"The condition '{race.condition(piece)}' does not fit where {piece} is."
        if race.is_locked(piece) and not (race.rules.finger_lock and race.is_racing(piece)):
            yield f"Only under finger_lock, and while racing, can {piece} be locked."


def _trees(race: Race) -> Iterator[str]:
    for team in TEAMS:
        tree = race.tree(team)
        if tree is not Tree.BARE and race.squads[team].home < len(PIECES_OF[team]):
            yield f"There is no tree until all of {team} is home."
        if tree is Tree.ALLOWED and race.rules.tree_chip is not TreeChip.ONCE:
            yield "A tree is 'allowed' only under tree_chip=once."
        if tree is Tree.MEDIUM and race.rules.small_piece is SmallPiece.FREE:
            yield "Under small_piece=free, the small piece goes on with the medium."
    complete = [team for team in TEAMS if race.tree(team) is Tree.COMPLETE]
    if len(complete) > 1 or (complete and race.has_wreck):
        yield "A complete tree ends the race, so there is only one, and no wreck."


def _turns(race: Race, phase: phases.Phase) -> Iterator[str]:
    if race.rules.turn_limit is not None and race.turn > race.rules.turn_limit:
        yield "The race is past its turn limit."
    yield from miscounted_turns(race, None if isinstance(phase, phases.Placing) else phase.team)


def miscounted_turns(race: Race, in_turn: Team | None) -> Iterator[str]:
    for team, other in OPPONENT.items():
        own, others = race.turns_begun(team), race.turns_begun(other)
        if own + 1 < others and not race.is_skipped(team):
            yield f"The teams alternate, but {team} has had too few turns."
        elif team is in_turn and (own < others or not own):
            yield f"The count of turns does not make it {team}'s."


def _phase(race: Race, phase: phases.Phase) -> Iterator[str]:
    match phase:
        case phases.Placing():
            yield from _placing(race)
        case phases.ReleaseFlip() | phases.Rolling():
            yield from _in_turn(race, phase)
            yield from _before_the_dice(race, phase)
        case phases.LaneRoll():
            yield from _in_turn(race, phase)
            yield from _lane_roll(race, phase)
        case phases.TreeFlip() | phases.TreeRoll():
            yield from _in_turn(race, phase)
            yield from _attempt(race, phase)
        case phases.Tie() | phases.Over():
            verdict = judge_trees(race) or judge_count(race)
            if verdict is None and race.is_at_turn_limit:
                verdict = judge_at_limit(race)
            if verdict is None or phase != phase_after(verdict):
                yield "The position does not give this result."
        case _:
            assert_never(phase)


def _placing(race: Race) -> Iterator[str]:
    if race.turn or any(race.block(p) != race.track.start(p) or race.is_locked(p) for p in PIECES):
        yield "During the placing, no turn has begun and the pieces are on their start blocks."
    if any(map(race.marks, PIECES)):
        yield "During the placing, no piece has a mark."
    if not any(map(race.unplaced, TEAMS)):
        yield "No token is left to place."
    if not has_room(race):
        yield "The tokens on the board leave no room for those that are still to be placed."
    first = race.unplaced(race.rules.first_team)
    second = race.unplaced(OPPONENT[race.rules.first_team])
    present = Counter([*race.tokens().values(), *first, *second])
    for token in Counter(whole_stock(race.rules) * len(TEAMS)) - present:
        yield f"One {token} is neither left to place nor on the board. Only undo takes one back."
    if race.rules.alternate_placement and len(second) - len(first) not in (0, 1):
        yield "Under alternate_placement, the teams place by turns."


def _in_turn(race: Race, phase: phases.InTurn) -> Iterator[str]:
    team = phase.team
    # BI15 is judged only when a move ends, and under these rules a move can go on after a wreck.
    outlives_wrecks = race.rules._house.rules or race.rules.rear_ending is RearEnding.CHOSEN
    mid_move = isinstance(phase, phases.LaneRoll) and outlives_wrecks
    if judge_trees(race) or (judge_count(race) and not mid_move):
        yield "The position has already decided the race."
    if not isinstance(phase, phases.TreeFlip | phases.TreeRoll) and not race.squads[team].racing:
        yield f"No piece of {team} is racing."


def _before_the_dice(race: Race, phase: phases.ReleaseFlip | phases.Rolling) -> Iterator[str]:
    for piece, token in race.squads[phase.team].caught:
        if token == SENIOR.name and SENIOR.lets_go(race, piece):
            yield "A senior would have let go as the turn started."
    due, flipping = flips_due(race, phase.team), getattr(phase, "piece", None)
    if flipping and flipping not in due:
        yield f"No troll holds {flipping} in {phase.team}'s turn."
    if TROLL.holds_team(race) and due and flipping != due[0]:
        yield f"Under troll_holds=team, the turn cannot go on while a troll holds {due[0]}."


def may_build(race: Race, team: Team) -> bool:
    """BI17: a tree needs the whole team home, and no wreck."""
    return not race.has_wreck and not race.squads[team].racing


def _attempt(race: Race, phase: phases.TreeFlip | phases.TreeRoll) -> Iterator[str]:
    if not may_build(race, phase.team):
        yield "A tree needs the whole team home, and no wreck."
    if race.rules.tree_chip is TreeChip.ONCE and phase != begin_attempt(race, phase.team):
        yield "Under tree_chip=once, a team rolls if it has had its 'no', and flips if not."


def _lane_roll(race: Race, phase: phases.LaneRoll) -> Iterator[str]:
    block, racing = race.block(phase.piece), race.squads[phase.team].racing
    to_come = [piece for piece, _ in phase.moves]
    named = [phase.piece, *to_come]
    if len(set(named)) < len(named) or not set(named) <= racing:
        yield "The pieces to move must be the team's own, racing, and each named once."
    on_roadkill = race.rules._house.rules or isinstance(race.token_on(block), RoadKill)
    if block not in phase.acted or block in race.track.end_blocks or not on_roadkill:
        yield f"A lane roll needs {phase.piece} on RoadKill, with that block used."
    if race.rules._house.rules:
        yield from _settled(race, phase)
        return
    if not all(
        each.row == block.row and isinstance(race.token_on(each), Finger | RoadKill)
        for each in phase.acted
    ):
        yield "The used blocks must be fingers or RoadKill, in the piece's row."
    if len(phase.acted) > 1 and not race.rules.chain_tokens:
        yield "Without chain_tokens, only one token acts in a move."
    order = [piece for piece in dice_order(race, phase.team) if piece in racing]
    # Under `dice_order=position`, moves change the order, so only the unmoved pieces are checked.
    by_piece = race.rules.dice_order is DiceOrder.PIECE
    later = order[order.index(phase.piece) + 1 :] if by_piece else to_come
    due = [piece for piece in order if piece in later]
    if to_come != due:
        yield "The moves to come are not in dice order."


def _settled(race: Race, phase: phases.LaneRoll) -> Iterator[str]:
    dice = {piece: die or 1 for piece, die in phase.moves}  # As `settle` treats `NO_DIE`.
    house = [rule.name for rule in race.hooks.distance]
    for piece, (rows, cause) in phase.settled:
        token = race.condition(piece)
        usual = usual_distances(race, piece)[dice[piece] - 1], DIE if token == CLEAR else token
        has_road = not rows or race.ahead_of(piece, rows) != race.block(piece)
        if (rows, cause) != usual and not (usual[0] and cause in house and has_road):
            yield f"No rule can have settled that distance for {piece}."
