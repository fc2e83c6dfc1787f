"""When each hook is called, and what each action does. `examples/house_rules.scenario` has more."""

import pytest
from house_kit import Deer, Gravel, Mud, OilSlick, Tailwind, rule, start
from house_rules import ExactFinish, OneUse, PileUp, Portal, Shield, SwapToken

from tabletop_rules import black_ice as bi
from tabletop_rules.black_ice import Piece, house
from tabletop_rules.black_ice.house import Advance, ChangeLane, Mark, RemoveToken, Swap, Wreck

SMALL, MEDIUM, LARGE, RIVAL = *list(Piece)[:3], Piece.YELLOW_SMALL
ALONE = "red medium home; red large home; "


def places(state, team="red"):
    return [p.block or p.condition for name, p in state.pieces.items() if name.team == team]


def told(state, *events):
    """The last event's effects, but for the start of the next turn."""
    effects = bi.step(bi.apply(state, *events[:-1]), events[-1]).effects
    return [f"{effect} [{effect.rule}]" for effect in effects if effect.kind != "turn-started"]


def pad(*actions):
    """A token that answers with these actions."""
    return rule("pad", house.Token, on_stop=lambda race, piece: actions)


# distance


def test_the_prompt_has_the_distances_and_they_come_true():
    """Small stops being last as it moves, but the tailwind was its alone when the dice fell."""
    state = start(Tailwind())
    assert str(bi.prompt(state)) == "Red: roll three dice for small (3 4 5 6 7 8), medium, large."
    assert places(bi.apply(state, "rolled 1,1,1")) == ["a3", "b1", "c1"]
    assert told(state, "rolled 1,1,1")[0] == "Red small goes from a0 to a3 (tailwind). [tailwind]"


def test_the_prompts_sentence_shows_a_table_only_if_a_rule_has_changed_it():
    given = "ice at a33; red small at a33; ice at b1; red medium at b1"
    assert str(bi.prompt(start(ExactFinish(), given=given))) == (
        "Red: roll three dice for small (ice: 6 10 0 0 10 0), medium (ice), large."
    )
    drive = bi.Drive(0, bi.Piece("red small"), "ducks", (1, 0, -1, -2, 0, 0), by_house=True)
    assert str(drive) == "small (ducks: 1, 0, 1 backward, 2 backward, 0, 0)"


def test_settled_distances_outlast_a_lane_roll_and_a_save():
    game = bi.variant("windy", Tailwind())
    given = ["red small at a2", "red large at c1", "roadkill at a3"]
    waiting = game.apply(game.new_game(given=given), "rolled 1,1,1")
    assert bi.to_dict(waiting)["phase"]["moves"] == [
        {"piece": "red medium", "die": 1, "rows": 3, "cause": "tailwind"},
        {"piece": "red large", "die": 1, "rows": 1, "cause": "die"},
    ]
    assert places(game.apply(game.from_json(game.to_json(waiting)), "rolled 4")) == [
        "d3",
        "b3",
        "c2",
    ]


def test_a_distance_that_a_token_settled_outlasts_a_save_too():
    """Large is last, so it has the tailwind. Medium's 1 is worth 6 rows on ice."""
    game = bi.variant("windy", Tailwind())
    given = "red small at a2; roadkill at a3; ice at b1; red medium at b1"
    waiting = game.apply(game.new_game(given=given), "rolled 1,1,1")
    loaded = game.from_json(game.to_json(waiting))
    assert places(game.apply(loaded, "rolled 4")) == ["d3", "b7", "c3"]


def test_a_piece_that_a_rule_has_moved_is_asked_again():
    given = "swap at a41; red small at a40; red large at c9"
    state = start(SwapToken(), ExactFinish(), given=given)
    assert places(bi.apply(state, "rolled 1,6,1")) == ["b0", "a41", "c10"]


def test_distances_change_in_the_order_given_and_a_0_is_final():
    double = rule("double", distance=lambda race, piece, rows: rows * 2)
    less = rule("less", distance=lambda race, piece, rows: rows - 2)
    given = "red small at a9; toll at b9; red medium at b9; ducks at c9; red large at c9"
    small, toll, ducks = bi.prompt(start(double, less, given=given)).drives
    assert (small.distances, toll.distances) == ((0, 2, 4, 6, 8, 10), (0,) * 6)
    assert ducks.distances == (-4, -6, -8, -10, -12, -14)
    assert bi.prompt(start(less, double, given=given)).drives[0].distances == (-2, 0, 2, 4, 6, 8)


def test_there_is_no_going_back_from_the_start_so_the_team_may_pass():
    state = start(rule("reverse", distance=lambda race, piece, rows: -rows), given=ALONE)
    assert bi.prompt(state).may_pass
    assert told(state, "passed") == ["Red small stays where it is (reverse). [reverse]"]


# on_stop


def test_a_token_with_two_words_slides_a_piece_which_then_stops_again():
    state = start(OilSlick(), given=ALONE + "oil slick at a3; toll at b3; oil slick at f42")
    assert told(state, "rolled 3,1,1")[1:] == [
        "Red small goes from a3 to b3 (oil slick). [oil slick]",
        "Red small stops on the toll at b3: it sits out its next turn. [BI7]",
    ]
    assert bi.apply(state, "rolled 3,1,1", "rolled 1,2,2").piece(RIVAL).block == "e42"


def test_rules_act_in_order_and_before_the_token_until_one_moves_the_piece():
    first, last = (
        rule(n, on_stop=lambda race, piece: Mark(piece, race.progress(piece)))
        for n in ("first", "last")
    )
    hop = rule("hop", on_stop=lambda race, piece: Advance(piece, race.progress(piece) % 2))
    state = start(Portal(), first, hop, last, given=ALONE + "portal at a3; toll at a4")
    assert [line.rpartition(" ")[2] for line in told(state, "rolled 3,1,1")] == [
        "[BI4]", "[first]", "[hop]", "[first]", "[last]", "[BI7]",
    ]  # fmt: skip


def test_a_block_acts_once_in_a_move_so_two_tokens_cannot_bounce_a_piece():
    state = start(Portal(), pad(Advance(SMALL, -10)), given=ALONE + "portal at a3; pad at a13")
    assert places(bi.apply(state, "rolled 3,1,1"))[0] == "a3"


def test_a_wreck_says_where_it_happened():
    state = start(pad(Wreck(SMALL)), given="pad at a3")
    assert "Red small is wrecked at a3 (pad). [pad]" in told(state, "rolled 3,1,1")


def test_a_long_run_of_tokens_is_no_loop():
    belt = "; ".join(f"pad at a{row}" for row in range(1, 201))
    state = start(pad(Advance(SMALL, 1)), given=belt, track_length="200")
    assert bi.holds(bi.apply(state, "rolled 1,1,1"), "red small home")


def test_the_whole_answer_is_carried_out_before_roadkill_asks_for_its_die():
    state = start(pad(Advance(SMALL, 1), RemoveToken("a3")), given="pad at a3; roadkill at a4")
    state = bi.apply(state, "rolled 3,1,1")
    assert (bi.prompt(state).kind, state.tokens) == ("lane roll", {"a4": "roadkill"})


def test_a_piece_moved_out_of_its_turn_can_crash_or_finish_but_meets_no_token():
    given = "pad at a3; roadkill at f42; toll at b2; red medium at b2; yellow large at c9"
    shove = pad(Advance(RIVAL, 1), Advance(MEDIUM, 99), Advance(LARGE, 9))
    state = bi.apply(start(shove, given=given), "rolled 3,1,1")
    assert places(state) == ["a3", "b43", "wrecked"]
    assert (state.piece(RIVAL).block, bi.prompt(state).kind) == ("f42", "roll")


@pytest.mark.parametrize(
    "action",
    [Advance(MEDIUM, -3), ChangeLane(MEDIUM, 5), Wreck(MEDIUM), Swap(SMALL, MEDIUM), Swap(MEDIUM, SMALL),
     Advance(SMALL, 0), ChangeLane(SMALL, 1), Swap(SMALL, SMALL), RemoveToken("f9"), Mark(SMALL, 0)],
    ids=range(10),
)  # fmt: skip
@pytest.mark.parametrize("fate", ["home", "wrecked"])
def test_an_action_with_nothing_to_do_does_nothing(action, fate):
    state = start(pad(action), given=f"pad at a3; red medium {fate}; red large home")
    assert told(state, "rolled 3,1,1") == ["Red small drives from a0 to a3. [BI4]"]


def test_both_moves_of_a_swap_cite_the_rule():
    state = start(pad(Swap(SMALL, RIVAL)), given=ALONE + "pad at a3; yellow small at f9")
    assert told(state, "rolled 3,1,1")[1:] == [
        "Red small goes from a3 to f9 (pad). [pad]",
        "Yellow small goes from f9 to a3 (pad). [pad]",
    ]


def test_a_swap_onto_the_other_teams_start_is_a_finish_on_ones_own_side():
    state = bi.apply(start(pad(Swap(SMALL, RIVAL)), given="pad at a3"), "rolled 3,1,1")
    assert bi.holds(state, "red small home")
    assert (state.piece(SMALL).block, state.piece(RIVAL).block) == ("a43", "a3")


@pytest.mark.parametrize(("locked", "after"), [(None, True), (False, False), (True, True)])
@pytest.mark.parametrize("finger_lock", [True, False])
def test_a_change_of_lane_and_the_finger_lock(locked, after, finger_lock):
    slide = pad(ChangeLane(SMALL, 5, locked=locked))
    state = start(slide, given="finger 4 at a3; pad at d3", finger_lock=str(finger_lock))
    piece = bi.apply(state, "rolled 3,1,1").piece(SMALL)
    assert (piece.block, piece.finger_locked) == ("e3", after and finger_lock)


def test_the_actions_follow_the_hook_so_it_sees_one_race_throughout():
    def twice(race, piece):
        for _ in range(2):
            yield Mark(piece, race.marks(piece).get("pad", 0) + 1)

    state = start(rule("pad", house.Token, on_stop=twice), given="pad at a3")
    assert bi.apply(state, "rolled 3,1,1").piece(SMALL).marks == {"pad": 1}


def test_a_generator_can_return_its_last_action():
    def on_stop(race, piece):
        yield Mark(piece)
        return Wreck(piece)

    piece = bi.apply(start(rule(on_stop=on_stop, helper=on_stop)), "rolled 3,1,1").piece(SMALL)
    assert (piece.marks, piece.condition) == ({"test": 1}, "wrecked")


# Catchers


def test_a_catcher_with_no_table_holds_until_it_lets_go():
    state = start(Mud(), given="mud at a3; red large wrecked")
    assert told(state, "rolled 3,1,1")[1] == (
        "Red small stops on the mud at a3: it waits until it is let go. [mud]"
    )
    state = bi.apply(state, "rolled 3,1,1", "rolled 1,1,1")
    assert told(state, "rolled 6,3,1")[0] == "Red small stays where it is (mud). [mud]"
    assert told(state, "rolled 6,3,1", "rolled 1,1,1")[-1] == "The mud lets red small go. [mud]"


def test_a_catchers_table_is_one_of_the_distances():
    given = "loose gravel at a3; red small at a3"
    usual = start(Gravel(), given=given)
    changed = start(Gravel(), given=given, **{"distances.loose gravel": "9 9 9 9 9 9"})
    assert usual.rules.distances["loose gravel"] == (0, 0, 1, 1, 2, 2)
    assert [places(bi.apply(each, "rolled 5,1,1"))[0] for each in (usual, changed)] == ["a5", "a12"]
    assert bi.holds(bi.apply(usual, "rolled 1,1,1"), "red small clear")


def test_one_name_cites_bi19_as_a_table_and_itself_as_a_house_rule():
    table = bi.new_game(bi.Rules(distances={"mud": (1,) * 6}), given="mud at a3")
    ruled = start(rule("mud", house.Catcher, table=(1,) * 6), given="mud at a3")
    cited = [bi.step(state, "rolled 3,1,1").effects[1].rule for state in (table, ruled, table)]
    assert cited == ["BI19", "mud", "BI19"]


# on_crash


@pytest.mark.parametrize(
    ("rules", "small"), [((Shield(), PileUp()), "a3"), ((PileUp(), Shield()), None)]
)
def test_the_first_rule_that_parts_the_two_settles_a_crash(rules, small):
    state = start(*rules, given="red small has a shield; yellow small at a3")
    state = bi.apply(state, "rolled 3,1,1")
    assert (state.piece(SMALL).block, state.piece(RIVAL).block) == (small, None)


def test_a_shunt_goes_down_the_line():
    shunt = rule("shunt", on_crash=lambda race, piece, other: Advance(other, 1))
    state = start(shunt, given="red medium at a3; red large at a4; toll at a3", dice_order="piece")
    assert [str(e) for e in bi.step(state, "rolled 3,6,6").effects[1:4]] == [
        "Red medium goes from a3 to a4 (shunt).",
        "Red large goes from a4 to a5 (shunt).",
        "Red small stops on the toll at a3: it sits out its next turn.",
    ]


def test_a_mover_that_bounces_off_stops_where_it_lands():
    bounce = rule("bounce", on_crash=lambda race, piece, other: Advance(piece, -1))
    state = bi.apply(start(bounce, given="yellow small at a3; ice at a2"), "rolled 3,1,1")
    assert (state.piece(SMALL).block, state.piece(SMALL).condition) == ("a2", "ice")


def test_a_third_piece_sent_into_a_crash_leaves_one_on_the_block():
    """Medium wrecks small by the rule. It still shares the block with yellow, so BI14 follows."""

    def on_crash(race, piece, other):
        return Advance(MEDIUM, 2) if piece == SMALL else Wreck(other)

    state = start(
        rule(on_crash=on_crash), given="yellow small at a3; red medium at a1", dice_order="piece"
    )
    state = bi.apply(state, "rolled 3,1,1")
    assert (places(state), state.piece_at("a3")) == (["wrecked", "wrecked", "c1"], RIVAL)


def test_the_count_is_judged_only_when_the_whole_move_is_made():
    game = bi.variant("mixed", Shield(), OneUse())
    given = "yellow medium wrecked; yellow large wrecked; yellow small at a3; roadkill at a3"
    state = game.new_game(given=[*given.split(";"), "red small has a shield"])
    waiting = game.apply(state, "rolled 3,1,1")
    assert game.from_json(game.to_json(waiting)) == waiting
    assert game.outcome(game.apply(waiting, "rolled 5")).winner == "red"


# on_turn_end


def test_a_token_that_moves():
    state = start(Deer(), given=ALONE + "deer at e9; deer at f9; toll at f10; deer at d42")
    assert told(state, "rolled 1,1,1")[1:] == [
        "The deer at e9 is removed. [deer]",
        "Deer appears at e10. [deer]",
    ]
    assert bi.apply(state, "rolled 1,1,1", "rolled 2,2,2").token_at("e10") == "deer"


@pytest.mark.parametrize(
    ("given", "event"),
    [("empty board", "rolled 1,1,1"), (ALONE + "red small home", "flipped yes"),
     ("troll at a3; red small at a3", "flipped no")],
)  # fmt: skip
def test_every_kind_of_turn_ends(given, event):
    count = rule(on_turn_end=lambda race, team: Mark(SMALL, race.turn) if team == "red" else None)
    state = bi.apply(start(count, given=given, troll_holds="team"), event)
    assert state.piece(SMALL).marks == {"test": 1}


def test_the_end_of_a_turn_can_decide_the_race_before_the_limit_does():
    doom = rule(on_turn_end=lambda race, team: map(Wreck, race.racing(team)))
    state = bi.apply(start(doom, turn_limit="1"), "rolled 1,1,1")
    assert (bi.outcome(state).winner, bi.outcome(state).reason) == ("yellow", "most-pieces")


def test_a_tie_clears_the_marks():
    state = start(Shield(), given="red small has a shield", turn_limit="1")
    assert bi.apply(state, "rolled 1,1,1", "play again").piece(SMALL).marks == {}


def test_what_the_view_answers():
    seen = []

    def look(race, team):
        seen.extend([race.racing(), race.racing("yellow"), race.mates(SMALL), race.block(MEDIUM)])
        seen.extend([race.lane(RIVAL), race.progress(RIVAL), race.ahead_of(RIVAL, -9)])
        seen.extend(
            [race.piece_at(""), race.piece_at("a1"), race.token_at("a99"), race.token_at("b7")]
        )
        seen.append([race.is_free(block) for block in ("a0", "a1", "b7", "g1", "a44")])

    given = "red medium wrecked; yellow large home; yellow small at e40; ice at b7"
    bi.step(start(rule(on_turn_end=look), given=given), "rolled 1,1,1")
    yellow = (RIVAL, Piece.YELLOW_MEDIUM)
    assert seen == [
        (SMALL, LARGE, *yellow), yellow, (LARGE,), "",
        2, 3, "e43",
        None, SMALL, None, "ice",
        [False, True, False, False, False],
    ]  # fmt: skip


def test_a_hook_can_fall_back_on_the_one_that_it_overrides():
    class Idle(house.Rule):
        name = "idle"

        def distance(self, *arguments):
            return super().distance(*arguments)

        def on_crash(self, *arguments):
            yield from super().on_crash(*arguments)

        def on_roll(self, *arguments):
            yield from super().on_roll(*arguments)

        def on_stop(self, *arguments):
            yield from super().on_stop(*arguments)

        def on_turn_end(self, *arguments):
            yield from super().on_turn_end(*arguments)

    given = "yellow small at a3"
    assert told(start(Idle(), given=given), "rolled 3,1,1") == told(
        bi.new_game(given=given), "rolled 3,1,1"
    )


def test_one_games_effects_never_show_in_another():
    """The token has the same name in all three. BI19 is cited unless it is a house rule."""
    ones, twos = (1,) * 6, (2,) * 6
    for state, table, cited in [
        (bi.new_game(bi.Rules(distances={"oil": ones}), given="oil at a3"), ones, "BI19"),
        (bi.new_game(bi.Rules(distances={"oil": twos}), given="oil at a3"), twos, "BI19"),
        (start(rule("oil", bi.house.Catcher, table=twos), given="oil at a3"), twos, "oil"),
    ]:
        caught = bi.step(state, "rolled 3,1,1").effects[1]
        moved = bi.step(bi.apply(state, "rolled 3,1,1", "rolled 1,1,1"), "rolled 1,1,1").effects[0]
        assert (caught.distances, caught.rule, moved.rule) == (table, cited, cited)


def test_a_house_rule_cannot_wait_for_the_chip_or_a_die_by_an_attribute():
    mud = rule("mud", bi.house.Catcher, table=(1,) * 6, needs_chip=True, needs_die=True)
    state = bi.apply(start(mud, given="mud at a3"), "rolled 3,1,1", "rolled 1,1,1")
    assert bi.apply(state, "rolled 6,1,1").piece("red small").block == "a4"
