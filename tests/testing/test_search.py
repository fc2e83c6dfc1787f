"""A search gives a shortest record that refutes a claim, or a proof, or an error."""

from collections import Counter
from itertools import combinations, product

import attrs
import pig
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletop_rules import SetupError, WrongTypeError, scenarios
from tabletop_rules import black_ice as bi
from tabletop_rules import freeze_tag as ft
from tabletop_rules.testing import SearchLimitError, find_step_violation, find_violation, reachable

HOME = [f"{piece} home" for piece in bi.Piece]
DUEL = bi.new_game(given=HOME)
BY_POSITION = {"key": bi.GAME.position_key}
# Any roll takes red small home, and then each team has one piece.
ABOUT_TO_TIE = bi.new_game(
    given=["red small at a42", "yellow small home"]
    + [f"{team} {size} wrecked" for team in bi.Team for size in ("medium", "large")]
)


def anything(*_):
    return True


def effects(step, kind):
    return [effect for effect in step.effects if effect.kind == kind]


def test_the_search_finds_a_shortest_violation_or_none():
    game, start = ft.GAME, ft.new_game()
    assert len(find_violation(game, start, lambda s: not ft.holds(s, "awaiting flick"))) == 1
    assert len(find_violation(pig.GAME, pig.new_game(), lambda state: state.total < 19)) == 4
    assert len(find_violation(game, start, lambda _: False)) == 0
    assert find_violation(game, start, lambda s: not ft.holds(s, "winner pennies")) is None


def test_a_search_that_hits_its_cap_does_not_claim_a_proof():
    start, by_side = pig.new_game(), {"key": lambda state: state.side}
    assert len(list(reachable(pig.GAME, start, max_states=2, **by_side))) == 2
    for search in find_violation, find_step_violation:
        with pytest.raises(SearchLimitError, match="over 1 states"):
            search(pig.GAME, start, anything, max_states=1, **by_side)


# Claims about steps


def frozen_stays_frozen(before, step):
    return all(effect.penny in step.state.frozen for effect in effects(step, "frozen"))


def test_a_flick_that_legal_events_leave_out_is_tried():
    """It takes two happenings: one to freeze a penny (FT5), and one to thaw it (FT6)."""
    record = find_step_violation(ft.GAME, ft.new_game(), frozen_stays_frozen)
    assert (len(record), len(record.last_event.happenings)) == (1, 2)
    assert not frozen_stays_frozen(record.start, *record.replay())
    assert record.game is ft.GAME
    assert scenarios.write(record).endswith(f"{record.last_event}\n")
    assert find_step_violation(ft.GAME, ft.new_game(), frozen_stays_frozen, happenings=1) is None


@pytest.mark.parametrize(("pennies", "most"), [(1, 5), (2, 3), (3, 0), (3, 1)])
def test_each_legal_event_of_each_reachable_state_is_tried_once(pennies, most):
    """The rules sort out the legal flicks from all that can be written."""
    start = ft.new_game(ft.Rules(pennies=pennies, limited_borders=True))
    coins = [*start.pennies, ft.NICKEL]
    happenings = [*(ft.Hit(*pair) for pair in combinations(coins, 2)), *map(ft.WentOff, coins)]
    series = [each for length in range(most + 1) for each in product(happenings, repeat=length)]
    events = [ft.Pass(), *(ft.Flick(coin, each) for coin in coins for each in series)]
    states = [record.state for record in reachable(ft.GAME, start)]
    tried = Counter()

    def count(before, step):
        tried[before, step.event] += 1
        return True

    assert find_step_violation(ft.GAME, start, count, happenings=most) is None
    assert tried == Counter(pair for pair in product(states, events) if not ft.why_not(*pair))
    for state in states:
        listed = ft.GAME._every_flick(state, most)
        assert len(listed) == len(set(listed))


def test_a_step_back_to_a_known_state_is_tried():
    """A lane roll for the piece's own lane changes nothing (BI13)."""
    start = bi.apply(bi.new_game(given="roadkill at a1"), "rolled 1,1,1")
    record = find_step_violation(bi.GAME, start, lambda before, step: step.state != before)
    assert [*map(str, record.events)] == ["rolled 1"]


def test_a_game_of_your_own_is_searched():
    record = find_step_violation(pig.GAME, pig.new_game(), lambda b, s: b.total < s.state.total + 7)
    assert len(record) == 3  # Two rolls to pass 6, and one event to lose the total or bank it.


def test_a_copy_is_searched_by_its_own_step():
    def forgets_the_fourth(state, flick):
        if isinstance(flick, ft.Flick):
            flick = ft.Flick(flick.coin, flick.happenings[:3])
        return ft.step(state, flick)

    def agrees(before, step):
        return port.apply(before, step.event) == step.state

    port = attrs.evolve(ft.GAME, step=forgets_the_fourth)
    assert len(find_step_violation(ft.GAME, ft.new_game(), agrees).last_event.happenings) == 4
    assert find_step_violation(port, ft.new_game(), frozen_stays_frozen).game is port


@pytest.mark.parametrize(
    ("rules", "most"), [({"pennies": 5}, 4), ({}, 10), ({"turn_limit": 10**9}, 4)]
)
def test_too_many_flicks_are_refused_before_any_is_tried(rules, most):
    with pytest.raises(SearchLimitError, match="Lower happenings, or raise max_steps"):
        find_step_violation(ft.GAME, ft.new_game(ft.Rules(**rules)), pytest.fail, happenings=most)


def test_too_many_steps_are_refused_once_their_states_are_found():
    """Each roll from an empty board leads to a new state, with 216 rolls of its own."""
    tried = []
    with pytest.raises(SearchLimitError, match=r"over 2,160 steps.* Raise max_steps"):
        find_step_violation(
            bi.GAME, bi.new_game(given="empty board"), lambda *_: [tried.append(1)], max_steps=2160
        )
    assert len(tried) == 9


@pytest.mark.parametrize("search", [find_violation, find_step_violation])
@pytest.mark.parametrize("answer", [None, iter([False])], ids=["assert", "no all"])
def test_a_claim_that_gives_no_answer_is_refused(search, answer):
    with pytest.raises(SetupError, match="must return True or False"):
        search(ft.GAME, ft.new_game(), lambda *_: answer)


def test_an_invariant_that_was_true_can_be_false_by_none():
    """The nickel wins at once if the first flick drives it into all three pennies (FT5, FT7)."""
    assert len(find_violation(ft.GAME, ft.new_game(), ft.prompt)) == 1


@pytest.mark.parametrize("most", [-1, 11, 2.5, True, None])
def test_happenings_are_a_small_number(most):
    with pytest.raises(SetupError, match="happenings must be from 0 to 10"):
        find_step_violation(ft.GAME, ft.new_game(), anything, happenings=most)


def test_a_module_is_not_a_game():
    with pytest.raises(WrongTypeError, match="a Game"):
        find_step_violation(ft, ft.new_game(), anything)


# Stopping at an effect


@pytest.mark.parametrize("search", [find_violation, find_step_violation])
def test_a_tie_runs_on_unless_the_search_stops_there(search):
    with pytest.raises(SearchLimitError, match="until='tied' leaves out"):
        search(bi.GAME, ABOUT_TO_TIE, anything, max_states=50, **BY_POSITION)
    assert search(bi.GAME, ABOUT_TO_TIE, anything, until="tied", **BY_POSITION) is None


def test_the_step_that_stops_a_search_is_part_of_it():
    game, stop = bi.GAME, {"until": "tied"}
    assert [*map(len, reachable(game, ABOUT_TO_TIE, **stop))] == [0, 1]
    assert len(find_violation(game, ABOUT_TO_TIE, lambda s: s == ABOUT_TO_TIE, **stop)) == 1
    assert len(find_step_violation(game, ABOUT_TO_TIE, lambda _, s: not effects(s, "tied"), **stop))


def test_a_state_is_followed_if_any_way_to_it_lacks_the_effect():
    """Without borders, going off changes nothing (FT13). So every state has another way to it."""
    tried, start = set(), ft.new_game()
    find_step_violation(
        ft.GAME, start, lambda before, _: [tried.add(before)], happenings=1, until="returned"
    )
    assert tried == {r.state for r in reachable(ft.GAME, start) if not ft.outcome(r.state)}


def test_until_must_be_a_kind_of_effect():
    with pytest.raises(SetupError, match=r"until must be .*tied.*, not 'tie'"):
        find_violation(bi.GAME, DUEL, anything, until="tie")


# Counts, which `position_key` leaves out


def test_a_claim_that_reads_no_count_is_proved_of_the_20_positions():
    def all_home(state):
        return all(piece.condition == "home" for piece in state.pieces.values())

    few = BY_POSITION | {"max_states": 20, "until": "tied"}
    assert find_violation(bi.GAME, DUEL, all_home, **few) is None
    assert find_violation(bi.GAME, DUEL, anything, max_states=20, **BY_POSITION) is None
    assert find_step_violation(bi.GAME, DUEL, lambda _, s: not effects(s, "moved"), **few) is None


def test_a_copy_with_no_turns_left_is_searched_by_position():
    game = attrs.evolve(bi.GAME, turns_left=None)
    assert find_violation(game, DUEL, anything, max_states=20, **BY_POSITION) is None


def test_a_claim_that_reads_the_turn_gets_the_right_answer():
    """Each yes from the chip ends a turn (BI17)."""

    def early(before, step):
        return all(effect.turn < 20 for effect in effects(step, "turn-started"))

    for record in (
        find_violation(bi.GAME, DUEL, lambda state: state.turn < 20, **BY_POSITION),
        find_step_violation(bi.GAME, DUEL, early, **BY_POSITION),
    ):
        assert (len(record), record.state.turn) == (19, 20)


def test_a_count_in_an_effect_is_a_plain_number_to_the_claim():
    def plain(before, step):
        return all(type(effect.turn) is int for effect in effects(step, "turn-started"))

    assert find_step_violation(bi.GAME, DUEL, plain, until="tied", **BY_POSITION) is None


def test_the_error_says_when_counts_have_made_the_search_large():
    with pytest.raises(SearchLimitError, match="The turn's number is part of each") as error:
        find_violation(bi.GAME, DUEL, lambda state: state.turn, max_states=99, **BY_POSITION)
    assert "key=" not in str(error.value)


def test_any_other_key_is_taken_on_trust():
    def key(state):
        return bi.GAME.position_key(state)

    assert find_violation(bi.GAME, DUEL, lambda state: state.turn < 20, key=key) is None


class Late(bi.house.Rule):
    name = "late"

    def on_turn_end(self, race, team):
        if race.turn == 15:
            yield bi.house.Mark(bi.Piece("red small"), 1)


def test_a_house_rule_that_reads_the_turn_is_noticed():
    game = bi.variant("late", Late())
    start, options = game.new_game(given=HOME), BY_POSITION | {"until": "tied"}
    record = find_violation(game, start, lambda s: not s.piece("red small").marks, **options)
    assert len(record) == 15
    records = [*reachable(game, start, **options)]
    positions = [game.position_key(record.state) for record in records]
    whole = reachable(game, start, until="tied")
    assert Counter(positions) == Counter({game.position_key(record.state) for record in whole})
    assert [*map(len, records)] == sorted(map(len, records))


def test_a_far_turn_limit_is_part_of_the_proof():
    tie = find_step_violation(bi.GAME, DUEL, lambda _, s: not effects(s, "tied"), **BY_POSITION)
    assert len(tie) == 400
    start, key = ft.new_game(ft.Rules(turn_limit=30)), ft.GAME.position_key
    win = find_violation(ft.GAME, start, lambda s: not ft.holds(s, "winner pennies"), key=key)
    assert win.state.nickel_turns == 30


def test_a_tie_at_the_limit_leads_to_a_second_race_unless_the_search_stops_there():
    def first_race(state):
        return state.race == 1

    assert len(find_violation(bi.GAME, DUEL, first_race, **BY_POSITION)) == 401
    assert find_violation(bi.GAME, DUEL, first_race, until="tied", **BY_POSITION) is None


def test_a_true_claim_that_saves_the_state_at_the_limit_is_proved():
    def a_tie_can_be_saved(state):
        is_tie = bi.holds(state, "awaiting play again")
        return not is_tie or bi.from_json(bi.to_json(state)) == state

    assert find_violation(bi.GAME, DUEL, a_tie_can_be_saved, until="tied", **BY_POSITION) is None


def two_on(state):
    return [
        bi.apply(after, second)
        for after in (bi.apply(state, first) for first in bi.legal_events(state)[:1])
        for second in bi.legal_events(after)[:1]
    ]


VIEWS = {
    "turn": lambda state: state.turn,
    "player": lambda state: getattr(bi.prompt(state), "player", None),
    "prompt and tree": lambda state: (str(bi.prompt(state)), state.piece("red medium").stacked),
    "save": bi.to_json,
    "position": bi.GAME.position_key,
    "two events on": lambda state: [bi.holds(s, "awaiting play again") for s in two_on(state)],
}


@pytest.mark.parametrize("view", VIEWS)
@given(data=st.data())
def test_a_search_by_position_agrees_with_one_of_whole_states(view, data):
    rules = bi.Rules(turn_limit=data.draw(st.sampled_from([1, 2, 3, 8, 25])))
    players = {"red": list("ABC"[: data.draw(st.integers(1, 3))]), "yellow": ["D"]}
    start = bi.new_game(rules, players=players, given=HOME)
    states = [record.state for record in reachable(bi.GAME, start, until="tied")]
    shunned = VIEWS[view](data.draw(st.sampled_from(states[::-1])))
    for search, claim in (
        (find_violation, lambda state: VIEWS[view](state) != shunned),
        (find_step_violation, lambda _, step: VIEWS[view](step.state) != shunned),
    ):
        whole, merged = (
            search(bi.GAME, start, claim, until="tied", **k) for k in ({}, BY_POSITION)
        )
        assert (whole and len(whole)) == (merged and len(merged))
