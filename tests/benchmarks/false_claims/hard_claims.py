"""False claims about both games. Most need three things to happen at once."""

from tabletop_rules import black_ice, freeze_tag

FULL_BOARD = 74  # Both teams' stocks of tokens.


def _effects(step, kind, **fields):
    return [
        effect
        for effect in step.effects
        if effect.kind == kind and all(getattr(effect, k) == v for k, v in fields.items())
    ]


def _pieces(step, kind, **fields):
    return {effect.piece for effect in _effects(step, kind, **fields)}


def _conditions(state, team):
    return [p.condition for p in state.pieces.values() if p.piece.team == team]


def _happenings(step, kind):
    return [h for h in getattr(step.event, "happenings", ()) if h.kind == kind]


# Black Ice: states


def two_team_mates_on_trolls(state):
    """Trolls never hold two pieces of one team at once."""
    return any(_conditions(state, team).count("troll") >= 2 for team in ("red", "yellow"))


def whole_team_in_one_lane(state):
    """A team's three pieces are never all in the same lane."""
    lanes = [(p.piece.team, p.block.lane) for p in state.pieces.values() if p.block]
    return any(lanes.count(lane) == 3 for lane in lanes)


def may_pass_with_three_racing(state):
    """A team can pass only after one of its pieces is home or wrecked."""
    prompt = black_ice.prompt(state)
    if prompt is None or prompt.kind != "roll" or not prompt.may_pass:
        return False
    return not {"home", "wrecked"} & set(_conditions(state, prompt.side))


def both_trees_begun(state):
    """The two teams never both have a piece stacked."""
    return len({p.piece.team for p in state.pieces.values() if p.stacked}) == 2


def winner_has_lost_a_piece(state):
    """The winning team still has all three of its pieces."""
    outcome = black_ice.outcome(state)
    return outcome is not None and "wrecked" in _conditions(state, outcome.winner)


def tie_with_one_piece_each(state):
    """After a tie, each team has two pieces home."""
    prompt = black_ice.prompt(state)
    if prompt is None or prompt.kind != "play again":
        return False
    return _conditions(state, "red").count("home") == 1


def straggler_on_a_full_board(state):
    """On a full board, when two pieces are home their team-mate is past half-way."""
    return len(state.tokens) == FULL_BOARD and any(
        p.block is not None
        and state.seen_by(p.piece.team, p.block).progress <= 21
        and _conditions(state, p.piece.team).count("home") == 2
        for p in state.pieces.values()
    )


# Black Ice: steps


def toll_spent_by_a_pass(before, step):
    """A pass leaves every piece's condition as it was, so a toll still has to be sat out."""
    return step.event.kind == "pass" and any(
        p.condition == "toll" and step.state.piece(p.piece).condition == "clear"
        for p in before.pieces.values()
    )


def senior_lets_go_of_the_leader(before, step):
    """A senior lets go only of a piece that has no racing team-mate behind it."""
    state = step.state
    progress = {
        p.piece: state.seen_by(p.piece.team, p.block).progress
        for p in state.pieces.values()
        if p.block
    }
    return any(
        mate.team == piece.team and progress[mate] < progress[piece]
        for piece in _pieces(step, "released", token="senior")
        for mate in progress
    )


def caught_and_released_in_one_step(before, step):
    """A piece that is reported caught is still held when the step is over."""
    return bool(_pieces(step, "caught") & _pieces(step, "released"))


def ducks_back_to_the_start(before, step):
    """Once a piece has left its start row, it never stands there again in that race."""
    return any(
        step.state.seen_by(move.piece.team, move.to_block).progress == 0
        for move in _effects(step, "moved", cause="ducks")
    )


def ducks_onto_a_finger(before, step):
    """A finger does not act on a piece that backs onto it."""
    reversed_pieces = _pieces(step, "moved", cause="ducks")
    return any(
        move.cause.startswith("finger") and move.piece in reversed_pieces
        for move in _effects(step, "moved")
    )


def ice_into_a_foreign_finish(before, step):
    """A piece that slides home on ice finishes in the lane that it slid down."""
    return any(
        done.piece == slide.piece and done.block.lane != slide.from_block.lane
        for slide in _effects(step, "moved", cause="ice")
        for done in _effects(step, "finished")
    )


def roadkill_into_a_team_mate(before, step):
    """A RoadKill swerve never wrecks a piece against its own team-mate."""
    swerved = _pieces(step, "moved", cause="roadkill")
    return any(
        crash.piece in swerved and crash.into.team == crash.piece.team
        for crash in _effects(step, "crashed")
    )


def lane_roll_for_a_second_piece(before, step):
    """After a lane roll, the next lane roll can only be for the same piece."""
    asked, following = black_ice.prompt(before), black_ice.prompt(step.state)
    if following is None or not asked.kind == following.kind == "lane roll":
        return False
    return asked.piece != following.piece


def crash_into_a_held_piece(before, step):
    """A piece that waits at a toll, troll or senior cannot be run into."""
    return any(
        before.piece(crash.into).condition in ("toll", "troll", "senior")
        and step.state.piece(crash.into).block == before.piece(crash.into).block
        for crash in _effects(step, "crashed")
    )


def two_wrecks_in_one_step(before, step):
    """One event wrecks at most one piece."""
    return len(_effects(step, "crashed")) >= 2


def crash_hands_over_the_win(before, step):
    """The game is always won on the winner's own turn."""
    return any(won.winner != black_ice.prompt(before).side for won in _effects(step, "won"))


def odd_roll_for_the_last_piece(before, step):
    """Once the medium piece is stacked, a no from the chip is enough to finish the tree."""
    failed = _effects(step, "stack-failed", cause="die")
    return any(before.piece(f"{effect.piece.team} medium").stacked for effect in failed)


def late_crash_on_a_full_board(before, step):
    """On a full board, nothing crashes once two pieces are home."""
    return (
        len(before.tokens) == FULL_BOARD
        and sum(p.condition == "home" for p in before.pieces.values()) >= 2
        and bool(_effects(step, "crashed"))
    )


def caught_by_the_finish_on_a_full_board(before, step):
    """On a full board, a team's last piece is safe from seniors and trolls in the last six rows."""
    return len(before.tokens) == FULL_BOARD and any(
        caught.token in ("senior", "troll")
        and before.seen_by(caught.piece.team, caught.block).progress >= 37
        and _conditions(before, caught.piece.team).count("home") == 2
        for caught in _effects(step, "caught")
    )


# Freeze Tag: states


def pennies_win_with_none_free(state):
    """When the pennies win, at least one of them is free."""
    outcome = freeze_tag.outcome(state)
    return outcome is not None and outcome.winner == "pennies" and not state.free


def nickel_wins_on_its_last_turn(state):
    """A game that reaches its turn limit goes to the pennies."""
    outcome = freeze_tag.outcome(state)
    if outcome is None or state.rules.turn_limit is None:
        return False
    return outcome.winner == "nickel" and state.nickel_turns == state.rules.turn_limit


# Freeze Tag: steps


def thawed_and_frozen_again(before, step):
    """A penny that is reported thawed is free when the flick is over."""
    return any(thaw.penny in step.state.frozen for thaw in _effects(step, "thawed"))


def nickel_off_thaws_several(before, step):
    """A flick of the nickel frees at most one of the pennies that were frozen."""
    return freeze_tag.prompt(before).side == "nickel" and len(before.frozen & step.state.free) >= 2


def border_freezes_the_last_penny(before, step):
    """The nickel wins only by a flick in which it touches a penny."""
    return bool(_effects(step, "won", winner="nickel")) and not any(
        freeze_tag.NICKEL in (hit.a, hit.b) for hit in _happenings(step, "hit")
    )


def rebound_saves_the_pennies(before, step):
    """On the pennies' turn, the game ends if the last free penny is frozen."""
    return (
        freeze_tag.prompt(before).side == "pennies"
        and len(before.free) == 1
        and before.free <= step.state.frozen
        and freeze_tag.outcome(step.state) is None
    )


def thawed_by_a_penny_that_was_not_flicked(before, step):
    """On the pennies' turn, a penny thaws only if the flicked penny hits it."""
    hits = [{hit.a, hit.b} for hit in _happenings(step, "hit")]
    return freeze_tag.prompt(before).side == "pennies" and any(
        thaw.penny != step.event.coin and {thaw.penny, step.event.coin} not in hits
        for thaw in _effects(step, "thawed")
    )


ICE_STATES = [
    two_team_mates_on_trolls,
    whole_team_in_one_lane,
    may_pass_with_three_racing,
    both_trees_begun,
    winner_has_lost_a_piece,
    tie_with_one_piece_each,
    straggler_on_a_full_board,
]
ICE_STEPS = [
    toll_spent_by_a_pass,
    senior_lets_go_of_the_leader,
    caught_and_released_in_one_step,
    ducks_back_to_the_start,
    ducks_onto_a_finger,
    ice_into_a_foreign_finish,
    roadkill_into_a_team_mate,
    lane_roll_for_a_second_piece,
    crash_into_a_held_piece,
    two_wrecks_in_one_step,
    crash_hands_over_the_win,
    odd_roll_for_the_last_piece,
    late_crash_on_a_full_board,
    caught_by_the_finish_on_a_full_board,
]
TAG_STATES = [pennies_win_with_none_free, nickel_wins_on_its_last_turn]
TAG_STEPS = [
    thawed_and_frozen_again,
    nickel_off_thaws_several,
    border_freezes_the_last_penny,
    rebound_saves_the_pennies,
    thawed_by_a_penny_that_was_not_flicked,
]
