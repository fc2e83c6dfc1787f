"""What scenarios cannot say about turns."""

from tabletop_rules import black_ice as bi


def test_a_die_that_can_do_nothing_is_not_remembered():
    state = bi.new_game(given=["roadkill at a1", "red medium home"])
    assert bi.apply(state, "rolled 1,2,3") == bi.apply(state, "rolled 1,5,3")
    assert bi.apply(state, "rolled 1,2,3") != bi.apply(state, "rolled 1,2,4")


def test_bi1_team_mates_take_turns_to_roll():
    players = {"red": ["Ann", "Bo", "Cy"], bi.Team.YELLOW: ("Di", "Ed")}
    state = bi.new_game(bi.Rules(first_team="yellow", stock={"toll": 1}), players=players)
    asked = []
    for event in ["placed toll at a20", "placed toll at a21", *["rolled 1,1,1"] * 8]:
        asked.append(bi.prompt(state).player)
        state = bi.apply(state, event)
    assert asked == ["Di", "Ann", "Di", "Ann", "Ed", "Bo", "Di", "Cy", "Ed", "Ann"]


def test_bi16_the_next_race_begins_as_the_first_did():
    rules, players = bi.Rules(turn_limit=3, stock={}), {"red": ["Ann", "Bo", "Cy"]}
    state = bi.apply(bi.new_game(rules, players=players), *["rolled 1,2,3"] * 3, "play again")
    assert state == bi.new_game(rules, players=players, given="race 2")
    assert (state.race, state.turn, bi.prompt(state).player) == (2, 1, "Ann")


def test_the_prompt_says_when_a_no_would_end_the_turn():
    given = ["troll at a3", "red small at a3"]
    usual = bi.prompt(bi.new_game(given=given))
    strict = bi.prompt(bi.new_game(bi.Rules(troll_holds="team"), given=given))
    assert (usual.no_ends_turn, strict.no_ends_turn) == (False, True)
    assert str(strict).endswith("yes gets it past the troll, no ends the turn.")
