"""More false claims like those in `harder`. Do not tune the strategies on these.

Each docstring is a claim, and its function returns True for what refutes it.
"""

from held_out import TEAMS, _awaited, _conditions, _effects, _progress, _squad, _team, _winner

from tabletop_rules import black_ice, freeze_tag

# Black Ice: states


def on_the_start_row_late(state):
    """After the first twelve turns of a race, no piece is on its start row."""
    return state.turn > 12 and any(
        piece.block is not None and _progress(state, piece.piece) == 0
        for piece in state.pieces.values()
    )


def tied_again(state):
    """The race after a tie always has a winner."""
    return state.race >= 2 and bool(_awaited(state, "play again"))


def won_while_both_teams_race(state):
    """A win on most pieces waits until one of the teams has nothing racing."""
    return bool(_winner(black_ice, state, "most-pieces")) and all(
        set(_conditions(state, team)) - {"home", "wrecked"} for team in TEAMS
    )


def whole_team_in_foreign_lanes(state):
    """A team that has lost no piece always has one in its own lanes."""
    return any(
        all(p.block and state.seen_by(team, p.block).lane > 3 for p in _squad(state, team))
        for team in TEAMS
    )


# Black Ice: steps


def back_on_the_same_roadkill(before, step):
    """A piece that comes safely to a stop on RoadKill always has to roll for a lane."""
    return any(
        before.token_at(move.to_block) == "roadkill"
        and step.state.piece(move.piece).block == move.to_block
        for move in _effects(step, "moved", stops_on=None)
    )


def slide_ends_caught_in_another_lane(before, step):
    """A token that catches a piece after a slide on ice is in the lane that it slid down."""
    return any(
        caught.block.lane != slide.from_block.lane
        for slide in _effects(step, "moved", cause="ice")
        for caught in _effects(step, "caught", piece=slide.piece)
    )


def from_troll_to_troll(before, step):
    """A piece that drives away from a troll needs no chip on its next turn."""
    return any(
        before.token_at(move.from_block) == "troll"
        and _effects(step, "caught", piece=move.piece, token="troll")
        for move in _effects(step, "moved", cause="die")
    )


def safe_on_a_block_just_left(before, step):
    """A piece crashes if it stops on a racing block where a team-mate stood before the roll."""
    return any(
        mate.piece != move.piece
        and mate.block == move.to_block == step.state.piece(move.piece).block
        and 0 < move.to_block.row <= before.rules.track_length
        for move in _effects(step, "moved")
        for mate in _squad(before, _team(move.piece))
    )


def crash_on_a_finger(before, step):
    """Nothing crashes on a finger's block, since the finger sends each piece away."""
    return any(
        (before.token_at(crash.block) or "").startswith("finger")
        for crash in _effects(step, "crashed")
    )


def lane_roll_ends_the_game(before, step):
    """The die for RoadKill is never the last event of a game."""
    return bool(_awaited(before, "lane roll") and _effects(step, "won"))


def tree_flip_then_troll_flip(before, step):
    """Two flips of the chip in a row are both for trolls or both for trees."""
    first, second = _awaited(before, "chip"), _awaited(step.state, "chip")
    return bool(first and second) and first.purpose != second.purpose


def stacking_and_a_senior_letting_go(before, step):
    """The roll that stacks a piece leaves every piece on the road as it was."""
    return bool(_effects(step, "stacked")) and any(
        piece.condition != step.state.piece(piece.piece).condition
        for piece in before.pieces.values()
    )


def places_unasked_in_a_rerun(before, step):
    """After a tie, only the team that is asked can place a token."""
    return before.race >= 2 and any(
        placed.team != black_ice.prompt(before).side for placed in _effects(step, "placed")
    )


def wins_with_a_piece_shut_in(before, step):
    """A team cannot win while one of its pieces is shut in."""
    return any(
        _team(piece) == won.winner
        for won in _effects(step, "won")
        for piece in black_ice.shut_in(before)
    )


def opponents_crash_in_a_rerun(before, step):
    """After a tie the teams keep to their own lanes, so they cannot crash into each other."""
    return before.race >= 2 and any(
        _team(crash.piece) != _team(crash.into) for crash in _effects(step, "crashed")
    )


# Freeze Tag: states


def nickel_off_well_into_a_limit(state):
    """Under a turn limit, once the nickel has had two turns the pennies win only by lasting."""
    return bool(_winner(freeze_tag, state, "nickel-off")) and (state.nickel_turns or 0) >= 2


# Freeze Tag: steps


def last_penny_hit_and_knocked_free(before, step):
    """The nickel wins if it hits the last free penny of several and does not go off itself."""
    return (
        freeze_tag.prompt(before).side == "nickel"
        and len(before.free) == 1
        and bool(before.frozen and _effects(step, "frozen", rule="FT5"))
        and not _effects(step, "returned", coin=freeze_tag.NICKEL)
        and not _effects(step, "won", winner="nickel")
    )


def frozen_twice_in_a_flick(before, step):
    """One flick reports each penny frozen at most once."""
    pennies = [effect.penny for effect in _effects(step, "frozen")]
    return len(pennies) > len(set(pennies))


def thaw_in_the_losing_flick(before, step):
    """A flick that thaws a penny never wins the game for the nickel."""
    return bool(_effects(step, "thawed") and _effects(step, "won", winner="nickel"))


def opening_cut_short(before, step):
    """With three or more pennies still to make their opening flicks, the nickel is not next."""
    prompt = freeze_tag.prompt(before)
    return (
        prompt.kind == "opening flick"
        and len(prompt.coins) >= 3
        and bool(_effects(step, "turn-started", side="nickel"))
    )


ICE_STATES = [
    on_the_start_row_late,
    tied_again,
    won_while_both_teams_race,
    whole_team_in_foreign_lanes,
]

ICE_STEPS = [
    back_on_the_same_roadkill,
    slide_ends_caught_in_another_lane,
    from_troll_to_troll,
    safe_on_a_block_just_left,
    crash_on_a_finger,
    lane_roll_ends_the_game,
    tree_flip_then_troll_flip,
    stacking_and_a_senior_letting_go,
    places_unasked_in_a_rerun,
    wins_with_a_piece_shut_in,
    opponents_crash_in_a_rerun,
]

TAG_STATES = [
    nickel_off_well_into_a_limit,
]

TAG_STEPS = [
    last_penny_hit_and_knocked_free,
    frozen_twice_in_a_flick,
    thaw_in_the_losing_flick,
    opening_cut_short,
]
