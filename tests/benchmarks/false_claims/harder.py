"""False claims about both games. Most take two to four things at once to refute.

Each docstring is a claim, and its function returns True for what refutes it.
"""

from held_out import (
    FULL_BOARD,
    HOLDS,
    SIZES,
    TEAMS,
    _awaited,
    _conditions,
    _effects,
    _happenings,
    _progress,
    _squad,
    _team,
    _winner,
)

from tabletop_rules import black_ice, freeze_tag

# Black Ice: states


def every_racer_held(state):
    """While each team has two or more pieces racing, some piece on the road is clear."""
    return all(
        sum(c in HOLDS for c in _conditions(state, team)) >= 2
        and "clear" not in _conditions(state, team)
        for team in TEAMS
    )


def both_teams_racing_late_on_a_full_board(state):
    """On a full board, one of the teams has stopped racing by turn 50."""
    return (
        len(state.tokens) >= FULL_BOARD
        and state.turn > 50
        and black_ice.outcome(state) is None
        and all(set(_conditions(state, team)) - {"home", "wrecked"} for team in TEAMS)
    )


def tree_wins_a_rerun(state):
    """A race after a tie is decided by counting pieces, never by a tree."""
    return state.race >= 2 and bool(_winner(black_ice, state, "tree"))


def row_with_no_gap(state):
    """The placing leaves at least one empty block in every row."""
    rows = [block.row for block in state.tokens]
    return any(rows.count(row) == 6 for row in set(rows))


# Black Ice: steps


def fingers_send_a_piece_back(before, step):
    """A piece that a finger moves ends up in a different lane from that finger."""
    return any(
        move.cause.startswith("finger") and step.state.piece(move.piece).block == move.from_block
        for move in _effects(step, "moved")
    )


def roadkill_twice_in_a_move(before, step):
    """Once a lane roll has moved a piece, that piece needs no more lane rolls in that turn."""
    prompt = _awaited(step.state, "lane roll")
    return bool(prompt and _effects(step, "moved", cause="roadkill", piece=prompt.piece))


def senior_lets_the_sole_survivor_go(before, step):
    """A senior lets a piece go only while it has a team-mate on the board."""
    return any(
        _conditions(step.state, _team(effect.piece)).count("wrecked") == 2
        for effect in _effects(step, "released", token="senior")
    )


def rear_senior_lets_go_first(before, step):
    """When seniors hold two team-mates, the one behind is never let go first."""
    return any(
        mate.condition == "senior"
        and _progress(step.state, mate.piece) > _progress(step.state, effect.piece)
        for effect in _effects(step, "released", token="senior")
        for mate in _squad(step.state, _team(effect.piece))
    )


def senior_lets_go_of_a_level_piece(before, step):
    """A senior never lets a piece go while a team-mate is in the same row."""
    return any(
        mate.piece != effect.piece
        and mate.block is not None
        and _progress(step.state, mate.piece) == _progress(step.state, effect.piece)
        for effect in _effects(step, "released", token="senior")
        for mate in _squad(step.state, _team(effect.piece))
    )


def crash_on_a_block_that_was_empty(before, step):
    """A piece can only crash on a block that was taken before the dice were rolled."""
    return any(before.piece_at(crash.block) is None for crash in _effects(step, "crashed"))


def clear_piece_loses_its_die(before, step):
    """Unless RoadKill interrupts it, a roll moves every clear piece of the team."""
    prompt = _awaited(before, "roll")
    if not prompt or _awaited(step.state, "lane roll"):
        return False
    return any(
        piece.condition == "clear" and not _effects(step, "moved", piece=piece.piece)
        for piece in _squad(before, prompt.side)
    )


def wins_with_the_roll_that_wrecks_it(before, step):
    """A team never wins with a roll that wrecks one of its own pieces."""
    return any(
        _team(crash.piece) == won.winner
        for won in _effects(step, "won")
        for crash in _effects(step, "crashed")
    )


def pass_and_go_again(before, step):
    """A pass hands the turn to the other team."""
    return isinstance(step.event, black_ice.Pass) and bool(
        _effects(step, "turn-started", team=black_ice.prompt(before).side)
    )


def meets_an_opponent_unhurt(before, step):
    """A piece whose move ends on a block that the other team stands on is wrecked."""
    return any(
        other.block == move.to_block and not _effects(step, "crashed", piece=move.piece)
        for move in _effects(step, "moved")
        for other in before.pieces.values()
        if _team(other.piece) != _team(move.piece)
    )


def own_finish_block_taken(before, step):
    """A piece that comes home down its starting lane finishes in that lane."""
    return any(
        before.seen_by(_team(move.piece), move.from_block).lane
        == SIZES.index(str(move.piece).split()[1]) + 1
        and _effects(step, "finished", piece=move.piece)
        for move in _effects(step, "moved", cause="end-block")
    )


# Freeze Tag: states


def nickel_off_with_all_free(state):
    """When several pennies win by sending the nickel off, one is frozen from hitting it."""
    return (
        bool(_winner(freeze_tag, state, "nickel-off")) and len(state.free) >= 2 and not state.frozen
    )


# Freeze Tag: steps


def opening_flick_won_back(before, step):
    """A penny that is frozen before its opening flick has lost that flick for good."""
    prompt = freeze_tag.prompt(step.state)
    return (
        bool(prompt) and prompt.kind == "opening flick" and bool(before.frozen & set(prompt.coins))
    )


def freed_as_time_runs_out(before, step):
    """The flick that uses up the nickel's last turn never frees a frozen penny."""
    return bool(_effects(step, "won", reason="turn-limit") and before.frozen & step.state.free)


def flicked_penny_is_rescued(before, step):
    """A penny that is frozen during its own flick stays frozen until that flick is over."""
    return isinstance(step.event, freeze_tag.Flick) and bool(
        _effects(step, "thawed", penny=step.event.coin)
    )


def rescued_penny_rescues_another(before, step):
    """A hit thaws a penny only if the other penny was free when the flick began."""
    pairs = [{h.a, h.b} for h in _happenings(step) if isinstance(h, freeze_tag.Hit)]
    return any(
        not any({thaw.penny, rescuer} in pairs for rescuer in before.free)
        for thaw in _effects(step, "thawed", rule="FT6")
    )


ICE_STATES = [
    every_racer_held,
    both_teams_racing_late_on_a_full_board,
    tree_wins_a_rerun,
    row_with_no_gap,
]

ICE_STEPS = [
    fingers_send_a_piece_back,
    roadkill_twice_in_a_move,
    senior_lets_the_sole_survivor_go,
    rear_senior_lets_go_first,
    senior_lets_go_of_a_level_piece,
    crash_on_a_block_that_was_empty,
    clear_piece_loses_its_die,
    wins_with_the_roll_that_wrecks_it,
    pass_and_go_again,
    meets_an_opponent_unhurt,
    own_finish_block_taken,
]

TAG_STATES = [
    nickel_off_with_all_free,
]

TAG_STEPS = [
    opening_flick_won_back,
    freed_as_time_runs_out,
    flicked_penny_is_rescued,
    rescued_penny_rescues_another,
]
