"""False claims that were held out from the first tuning of the strategies."""

from tabletop_rules import black_ice, freeze_tag

TEAMS = ("red", "yellow")
SIZES = ("small", "medium", "large")
HOLDS = {"toll", "troll", "senior", "ducks", "ice"}
FULL_BOARD = 74


def _team(piece):
    return str(piece).split()[0]


def _squad(state, team):
    return [state.piece(f"{team} {size}") for size in SIZES]


def _conditions(state, team):
    return [piece.condition for piece in _squad(state, team)]


def _progress(state, piece):
    block = state.piece(piece).block
    return state.seen_by(_team(piece), block).progress


def _effects(step, kind, **fields):
    return [
        effect
        for effect in step.effects
        if effect.kind == kind and all(getattr(effect, k) == v for k, v in fields.items())
    ]


def _then(step, after, kind, **fields):
    """The effects of this kind that come straight after a piece's move for that cause."""
    return [
        effect
        for move, effect in zip(step.effects, step.effects[1:], strict=False)
        if move.kind == "moved"
        and move.cause.startswith(after)
        and effect in _effects(step, kind, piece=move.piece, **fields)
    ]


def _awaited(state, kind):
    prompt = black_ice.prompt(state)
    return prompt if prompt and prompt.kind == kind else None


def _winner(game, state, reason):
    outcome = game.outcome(state)
    return outcome.winner if outcome and outcome.reason == reason else None


def _happenings(step):
    return step.event.happenings if isinstance(step.event, freeze_tag.Flick) else ()


# Black Ice: states


def two_wait_for_seniors(state):
    """Seniors never hold two pieces of one team at once."""
    return any(_conditions(state, team).count("senior") >= 2 for team in TEAMS)


def three_different_holds(state):
    """A team's three pieces are never held by three different kinds of token."""
    return any(len(HOLDS.intersection(_conditions(state, team))) == 3 for team in TEAMS)


def troll_in_a_foreign_lane(state):
    """The chip is only flipped for a troll in one of the team's own lanes."""
    prompt = _awaited(state, "chip")
    if not prompt or prompt.purpose != "troll":
        return False
    return state.seen_by(prompt.side, state.piece(prompt.piece).block).lane > 3


def pass_with_several_racing(state):
    """A team with two or more pieces racing is never offered a pass."""
    prompt = _awaited(state, "roll")
    if not prompt or not prompt.may_pass:
        return False
    return sum(c not in ("home", "wrecked") for c in _conditions(state, prompt.side)) >= 2


def tree_beats_a_half_built_tree(state):
    """When a tree wins, the losers have stacked nothing."""
    winner = _winner(black_ice, state, "tree")
    return bool(winner) and any(
        state.piece(f"{team} medium").stacked for team in TEAMS if team != winner
    )


def won_with_nothing_home(state):
    """A team needs a piece home to win on most pieces."""
    winner = _winner(black_ice, state, "most-pieces")
    return bool(winner) and "home" not in _conditions(state, winner)


def tie_at_one_each(state):
    """In a tie, each team has lost just one piece, or all three."""
    return bool(_awaited(state, "play again")) and _conditions(state, "red").count("wrecked") == 2


def wreck_in_a_rerun(state):
    """The race after a tie is sudden death: its first wreck ends it."""
    return (
        state.race >= 2
        and bool(_awaited(state, "roll"))
        and any(piece.condition == "wrecked" for piece in state.pieces.values())
    )


def lane_roll_for_the_last_racer(state):
    """RoadKill's die is never awaited for the last piece that a team has racing."""
    prompt = _awaited(state, "lane roll")
    if not prompt:
        return False
    return sum(c in ("home", "wrecked") for c in _conditions(state, prompt.side)) == 2


def both_teams_home_on_a_full_board(state):
    """On a full board, the two teams are never building their trees at the same time."""
    return (
        len(state.tokens) >= FULL_BOARD
        and all(piece.condition == "home" for piece in state.pieces.values())
        and black_ice.outcome(state) is None
    )


def straggler_on_a_full_board(state):
    """On a full board, no token holds a piece in the first ten rows once a team-mate is home."""
    return len(state.tokens) >= FULL_BOARD and any(
        piece.condition in HOLDS
        and _progress(state, piece.piece) <= 10
        and "home" in _conditions(state, _team(piece.piece))
        for piece in state.pieces.values()
    )


# Black Ice: steps


def one_toll_paid_and_another_due(before, step):
    """No roll both frees one piece from a toll and stops another at one."""
    return bool(
        _effects(step, "held", token="toll", spent=True) and _effects(step, "caught", token="toll")
    )


def second_troll_after_a_yes(before, step):
    """When a troll lets go, the dice are rolled next."""
    return bool(_effects(step, "released", token="troll") and _awaited(step.state, "chip"))


def troll_no_leaves_nothing_to_move(before, step):
    """After a troll's no, the team still has some piece that can move."""
    prompt = _effects(step, "held", token="troll") and _awaited(step.state, "roll")
    return bool(prompt) and prompt.may_pass


def senior_lets_go_at_exactly_the_gap(before, step):
    """A senior lets go only when both racing team-mates lead by more than eight rows."""
    for effect in _effects(step, "released", token="senior"):
        mates = [p for p in _squad(step.state, _team(effect.piece)) if p.piece != effect.piece]
        if all(mate.condition not in ("home", "wrecked") for mate in mates):
            nearest = min(_progress(step.state, mate.piece) for mate in mates)
            if nearest - _progress(step.state, effect.piece) == 8:
                return True
    return False


def senior_lets_the_leader_go(before, step):
    """A senior never lets a piece go while a team-mate is behind it."""
    return any(
        mate.condition == "senior"
        and _progress(step.state, mate.piece) < _progress(step.state, effect.piece)
        for effect in _effects(step, "released", token="senior")
        for mate in _squad(step.state, _team(effect.piece))
    )


def ducks_into_a_team_mate(before, step):
    """Ducks never back a piece into one of its own team."""
    return any(_team(e.into) == _team(e.piece) for e in _then(step, "ducks", "crashed"))


def ducks_to_another_start_block(before, step):
    """A piece that ducks send back to the start row stays in its lane."""
    return bool(_then(step, "ducks", "moved", cause="end-block"))


def ice_onto_ducks(before, step):
    """A slide on ice never ends among ducks."""
    return bool(_then(step, "ice", "caught", token="ducks"))


def ice_into_a_foreign_finish(before, step):
    """A piece that slides home on ice finishes in the lane that it slid down."""
    return bool(_then(step, "ice", "moved", cause="end-block"))


def finger_onto_roadkill(before, step):
    """A finger never leaves a piece waiting for RoadKill's die."""
    return any(e.cause.startswith("finger") for e in _effects(step, "moved", stops_on="roadkill"))


def roadkill_onto_a_finger(before, step):
    """After RoadKill, a piece is in the lane that was rolled."""
    return any(e.cause.startswith("finger") for e in _then(step, "roadkill", "moved"))


def finger_into_an_opponent(before, step):
    """A finger never points a piece into one of the other team."""
    return any(_team(e.into) != _team(e.piece) for e in _then(step, "finger", "crashed"))


def lane_roll_changes_nothing(before, step):
    """Every lane roll moves the piece."""
    return bool(_awaited(before, "lane roll")) and not step.effects


def two_wrecks_in_one_roll(before, step):
    """One event wrecks at most one piece."""
    return len(_effects(step, "crashed")) >= 2


def skipped_with_pieces_home(before, step):
    """A team with two pieces home never has its turn skipped."""
    return any(
        _conditions(step.state, effect.team).count("home") >= 2
        for effect in _effects(step, "turn-skipped")
    )


def odd_roll_for_the_small_piece(before, step):
    """Once the medium piece is stacked, a no from the chip is enough for the small one."""
    return any(str(e.piece).endswith("small") for e in _effects(step, "stack-failed", cause="die"))


def crash_ends_a_tree(before, step):
    """A team that has stacked its medium piece can only win by its tree."""
    return any(
        before.piece(f"{effect.winner} medium").stacked
        for effect in _effects(step, "won", reason="most-pieces")
    )


def crash_and_tie_in_one_roll(before, step):
    """The roll that wrecks a piece never also ties the race."""
    return bool(_effects(step, "tied") and _effects(step, "crashed"))


def full_board_cleared(before, step):
    """A race on a full board never has to be run again."""
    return bool(_effects(step, "board-cleared")) and len(before.tokens) >= FULL_BOARD


def red_places_last(before, step):
    """Red places first, so the token that starts the race is always yellow's."""
    return bool(_effects(step, "race-started") and _effects(step, "placed", team="red"))


def late_crash_on_a_full_board(before, step):
    """On a full board, a race with no wreck after 15 turns never has one."""
    return (
        len(before.tokens) >= FULL_BOARD
        and before.turn > 15
        and bool(_effects(step, "crashed"))
        and all(piece.condition != "wrecked" for piece in before.pieces.values())
    )


# Freeze Tag: states


def pennies_win_all_frozen(state):
    """With several pennies and all of them frozen, the nickel has won."""
    return (
        len(state.frozen) >= 2 and not state.free and bool(_winner(freeze_tag, state, "nickel-off"))
    )


def last_penny_outlasts_the_limit(state):
    """One free penny of three or more never outlasts a limit of several turns."""
    return (
        bool(_winner(freeze_tag, state, "turn-limit"))
        and state.nickel_turns >= 2
        and len(state.free) == 1
        and len(state.frozen) >= 2
    )


def opening_with_two_frozen(state):
    """The opening is over by the time that two pennies are frozen."""
    prompt = freeze_tag.prompt(state)
    return bool(prompt) and prompt.kind == "opening flick" and len(state.frozen) >= 2


def nickel_freezes_five_within_borders(state):
    """Under Limited Borders, the nickel cannot beat five pennies."""
    return (
        state.rules.limited_borders
        and len(state.frozen) == 5
        and bool(_winner(freeze_tag, state, "all-frozen"))
    )


# Freeze Tag: steps


def thawed_and_frozen_again(before, step):
    """A penny that a hit thaws is free when the flick ends."""
    return any(e.penny in step.state.frozen for e in _effects(step, "thawed", rule="FT6"))


def last_penny_rebounds_to_the_rescue(before, step):
    """The game ends whenever the last free penny is frozen by its own flick."""
    return (
        len(before.free) == 1
        and bool(_effects(step, "thawed", rule="FT6"))
        and before.free <= step.state.frozen
        and freeze_tag.outcome(step.state) is None
    )


def thawed_at_second_hand(before, step):
    """Only a penny that the flicked penny hits itself is thawed by a hit."""
    pairs = [{h.a, h.b} for h in _happenings(step) if isinstance(h, freeze_tag.Hit)]
    return any(
        {step.event.coin, e.penny} not in pairs for e in _effects(step, "thawed", rule="FT6")
    )


def nickel_throws_away_its_win(before, step):
    """The nickel wins by hitting the last free penny, even if it then goes off."""
    return (
        len(before.free) == 1
        and bool(before.frozen)
        and bool(_effects(step, "frozen") and _effects(step, "returned", to_centre=True))
        and not step.state.frozen
    )


def frozen_penny_knocked_free(before, step):
    """On the nickel's turn, a frozen penny is freed only if the nickel goes off."""
    return (
        freeze_tag.prompt(before).side == "nickel"
        and bool(before.frozen & step.state.free)
        and not _effects(step, "returned", coin=freeze_tag.NICKEL)
    )


def nickel_wins_untouched(before, step):
    """The flick that wins for the nickel always has a hit on the nickel in it."""
    return bool(_effects(step, "won", reason="all-frozen")) and not any(
        freeze_tag.NICKEL in (h.a, h.b) for h in _happenings(step) if isinstance(h, freeze_tag.Hit)
    )


def nickel_and_penny_off_for_nothing(before, step):
    """If the pennies send the nickel and a penny off together, the game is over."""
    off = {h.coin for h in _happenings(step) if isinstance(h, freeze_tag.WentOff)}
    return (
        freeze_tag.NICKEL in off
        and len(off) >= 2
        and step.event.coin != freeze_tag.NICKEL
        and freeze_tag.outcome(step.state) is None
    )


ICE_STATES = [
    two_wait_for_seniors,
    three_different_holds,
    troll_in_a_foreign_lane,
    pass_with_several_racing,
    tree_beats_a_half_built_tree,
    won_with_nothing_home,
    tie_at_one_each,
    wreck_in_a_rerun,
    lane_roll_for_the_last_racer,
    both_teams_home_on_a_full_board,
    straggler_on_a_full_board,
]

ICE_STEPS = [
    one_toll_paid_and_another_due,
    second_troll_after_a_yes,
    troll_no_leaves_nothing_to_move,
    senior_lets_go_at_exactly_the_gap,
    senior_lets_the_leader_go,
    ducks_into_a_team_mate,
    ducks_to_another_start_block,
    ice_onto_ducks,
    ice_into_a_foreign_finish,
    finger_onto_roadkill,
    roadkill_onto_a_finger,
    finger_into_an_opponent,
    lane_roll_changes_nothing,
    two_wrecks_in_one_roll,
    skipped_with_pieces_home,
    odd_roll_for_the_small_piece,
    crash_ends_a_tree,
    crash_and_tie_in_one_roll,
    full_board_cleared,
    red_places_last,
    late_crash_on_a_full_board,
]

TAG_STATES = [
    pennies_win_all_frozen,
    last_penny_outlasts_the_limit,
    opening_with_two_frozen,
    nickel_freezes_five_within_borders,
]

TAG_STEPS = [
    thawed_and_frozen_again,
    last_penny_rebounds_to_the_rescue,
    thawed_at_second_hand,
    nickel_throws_away_its_win,
    frozen_penny_knocked_free,
    nickel_wins_untouched,
    nickel_and_penny_off_for_nothing,
]
