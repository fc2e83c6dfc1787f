"""Exact odds merge states that differ only in their counts, unless a user's code needs a count."""

import json
import pickle
from collections import Counter
from fractions import Fraction as F
from functools import partial

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletop_rules import black_ice as bi
from tabletop_rules import freeze_tag as ft
from tabletop_rules.analysis import chance, odds

HOME = [f"{piece} home" for piece in bi.Piece]
TEAM_MATES = {"red": ["A", "B"], "yellow": ["C", "D", "E"]}
DUEL = bi.new_game(players=TEAM_MATES, given=HOME)
THIRD_TURN = bi.apply(DUEL, "flipped yes", "flipped yes")  # The start's position again.
SKILL = ft.Skill(hit=F(1, 3), off=0, stray=0)


def enumerated(game, start, is_true, within, chances):
    """The chance by following every event, with no two unequal states taken for one."""
    now, found = Counter({start: F(1)}), 0
    for _ in range(within + 1):
        later = Counter()
        for state, share in now.items():
            if is_true(state):
                found += share
            elif not game.outcome(state):
                for event, odd in chances(state):
                    later[game.apply(state, event)] += share * odd
        now = later
    return found


def looked_ahead(game, state):
    return [game.step(state, event) for event in game.legal_events(state)[:1]]


def after_a_yes(state):
    return bi.step(state, "flipped yes").effects if bi.holds(state, "awaiting chip") else ()


def turns_begun(state):
    return [effect.turn for effect in after_a_yes(state) if effect.kind == "turn-started"]


# Each way to look at a state of either game. A question is whether it shows what a later state does.
VIEWS = {
    "state": lambda game, state: state,
    "hash": lambda game, state: hash(state),
    "repr": lambda game, state: repr(state),
    "copy": lambda game, state: pickle.loads(pickle.dumps(state)),
    "data": lambda game, state: game.to_dict(state),
    "save": lambda game, state: json.loads(game.to_json(state)),
    "text": lambda game, state: game.render_text(state),
    "prompt": lambda game, state: game.prompt(state),
    "player": lambda game, state: getattr(game.prompt(state), "player", None),
    "turns left": lambda game, state: game.turns_left(state),
    "position": lambda game, state: game.position_key(state),
    "next state": lambda game, state: [step.state for step in looked_ahead(game, state)],
    "two steps on": lambda game, state: [
        game.outcome(second.state)
        for first in looked_ahead(game, state)
        for second in looked_ahead(game, first.state)
    ],
    "next prompt": lambda game, state: [
        game.prompt(step.state) for step in looked_ahead(game, state)
    ],
    "last effect": lambda game, state: [step.effects[-1:] for step in looked_ahead(game, state)],
    "effects as text": lambda game, state: [
        f"{step.effects}" for step in looked_ahead(game, state)
    ],
    "next effects": lambda game, state: [step.effects for step in looked_ahead(game, state)],
}
RACE_VIEWS = VIEWS | {
    "turn": lambda game, state: state.turn,
    "race": lambda game, state: state.race,
    "turns": lambda game, state: game.to_dict(state)["turns"],
    "status": lambda game, state: bi.status(state),
    "narration": lambda game, state: [
        bi.narrate(state, s.event) for s in looked_ahead(game, state)
    ],
}
TAG_VIEWS = VIEWS | {"nickel turns": lambda game, state: state.nickel_turns}


def assert_agrees(data, game, start, view, chances, policies=None):
    target, events = start, data.draw(st.integers(2, 6))
    for _ in range(events):
        if not game.outcome(target):
            possible = [event for event, _ in chances(target)]
            target = game.apply(target, data.draw(st.sampled_from(possible)))
    wanted, within = view(game, target), data.draw(st.integers(events, 7))

    def is_true(state):
        return view(game, state) == wanted

    found = chance(game, start, is_true, within=within, policies=policies)
    assert found == enumerated(game, start, is_true, within, chances)


@pytest.mark.parametrize("view", RACE_VIEWS)
@given(data=st.data())
def test_any_look_at_a_race_agrees_with_enumeration(view, data):
    sizes = data.draw(st.tuples(st.integers(1, 3), st.integers(1, 3)))
    rules = bi.Rules(stock={}, turn_limit=data.draw(st.sampled_from([400, None, 8])))
    players = {"red": list("ABC"[: sizes[0]]), "yellow": list("DEF"[: sizes[1]])}
    race = data.draw(st.sampled_from(["race 1", "race 2"]))
    start = bi.new_game(rules, players=players, given=[*HOME, race])

    assert_agrees(data, bi.GAME, start, RACE_VIEWS[view], bi.chances)


@pytest.mark.parametrize("view", TAG_VIEWS)
@given(data=st.data())
def test_any_look_at_freeze_tag_agrees_with_enumeration(view, data):
    rules = ft.Rules(pennies=2, turn_limit=data.draw(st.sampled_from([400, None, 3])))
    start, policies = ft.new_game(rules, given="turn nickel"), dict.fromkeys(ft.Side, SKILL)
    assert_agrees(data, ft.GAME, start, TAG_VIEWS[view], SKILL.chances, policies)


@pytest.mark.parametrize(
    ("is_true", "expected"),
    [
        # A turn is a yes, or a no and a roll. So the third turn, B's, begins within four events.
        (lambda state: bi.prompt(state).player == "B", 1),
        (lambda state: bi.to_dict(state)["turns"]["red"] == 2, 1),
        (lambda state: "(B)" in bi.status(state), 1),
        # The effects of a yes name the turn that it starts. Turn 2 begins within two events.
        (lambda state: "Turn 3: red." in map(str, after_a_yes(state)), 1),
        (lambda state: "turn=3" in repr(after_a_yes(state)), 1),
        (lambda state: any(turn % 3 == 0 for turn in turns_begun(state)), 1),
        (lambda state: any(turn + 397 == 400 for turn in turns_begun(state)), 1),
        (lambda state: any(turn + turn + 1 == 7 for turn in turns_begun(state)), 1),
        (lambda state: any(turn > 2 for turn in turns_begun(state)), 1),
        # Each team's first attempt must fail, as it does three times in four.
        (lambda state: state == THIRD_TURN, F(9, 16)),
        (lambda state: state in {THIRD_TURN}, F(9, 16)),
        (lambda state: pickle.loads(pickle.dumps(state)) == THIRD_TURN, F(9, 16)),
    ],
)
def test_the_third_turn_is_told_from_the_first(is_true, expected):
    assert chance(bi.GAME, DUEL, is_true, within=4) == expected


def test_a_later_race_is_told_from_the_second():
    """Every race is called after one turn, and ties."""
    start = bi.new_game(bi.Rules(stock={}, turn_limit=1, track_length=1))
    assert chance(bi.GAME, start, lambda state: bi.to_dict(state)["race"] == 5) == 1


def test_a_predicate_that_catches_everything_is_still_seen_to_read():
    def is_third(state):
        try:
            return state.turn == 3
        except BaseException:
            return False

    assert chance(bi.GAME, DUEL, is_third) == 1


@pytest.mark.parametrize(
    ("fact", "expected"),
    [
        ("winner red", F(184, 343)),
        ("awaiting tree roll", 1),
        ("race 2", 0),
        (lambda state: state.piece("red small").stacked, F(184, 343)),
        (lambda state: getattr(bi.prompt(state), "side", None) == "yellow", 1),
        (bi.shut_in, 0),
        (lambda s: any(bi.outcome(bi.apply(s, event)) for event in bi.legal_events(s)), 1),
        (lambda state: len(bi.legal_events(state)) == 6, 1),
        (lambda state: state == bi.new_game(), 0),
    ],
)
def test_a_look_at_the_position_alone_keeps_the_positions_few(fact, expected):
    assert chance(bi.GAME, DUEL, fact, max_states=20) == expected


def test_a_policy_may_list_its_events_in_every_race():
    def first(state, rng):
        return bi.legal_events(state)[0]

    start = bi.new_game(bi.Rules(stock={"toll": 1}, turn_limit=1, track_length=1))
    assert odds(bi.GAME, start, policies=dict.fromkeys(bi.Team, first)).unfinished == 1


def test_a_policy_may_read_a_count_from_the_save():
    """The nickel passes until it has had three turns, and then hits."""

    def patient(state, rng):
        return "nickel hit penny 1" if ft.to_dict(state)["nickel_turns"] == 3 else "passed"

    start = ft.new_game(ft.Rules(pennies=1, turn_limit=400), given="turn nickel")
    assert (
        odds(ft.GAME, start, policies={"nickel": patient, "pennies": lambda *_: "passed"}).events
        == 7
    )


@pytest.mark.parametrize("is_late", [lambda s: s.turn == 3, lambda s: bi.prompt(s).player == "B"])
def test_a_hosts_own_step_may_read_a_count(is_late):
    won = bi.apply(DUEL, "flipped no", "rolled 2", "flipped yes", "flipped no", "rolled 2")

    def step(state, event):
        return (
            bi.step(state, event)._replace(state=won) if is_late(state) else bi.step(state, event)
        )

    assert odds(attrs.evolve(bi.GAME, step=step), DUEL).wins["red"] == 1


def test_a_hosts_own_step_that_reads_none_keeps_the_positions_few():
    game = attrs.evolve(bi.GAME, step=partial(bi.step))
    assert odds(game, DUEL).positions == 20


def test_team_mates_keep_the_positions_of_a_variant_few():
    game = bi.variant("v")
    assert odds(game, game.new_game(players=TEAM_MATES, given=HOME)).positions == 20


def test_a_state_that_a_predicate_kept_is_like_any_other():
    kept = []
    chance(bi.GAME, DUEL, kept.append, within=0)
    assert (kept[0], bi.to_json(kept[0])) == (DUEL, bi.to_json(DUEL))
    assert bi.apply(kept[0], "flipped yes", "flipped yes") == THIRD_TURN


def test_a_policy_that_lists_or_tries_its_flicks_keeps_the_positions_few():
    def best(state, rng):
        return max(ft.legal_events(state), key=lambda event: len(ft.apply(state, event).frozen))

    def anything(state, rng):
        return rng.choice(ft.legal_events(state))

    policies, starts = (
        {"nickel": best, "pennies": anything},
        (ft.Rules(turn_limit=n) for n in (None, 10**6)),
    )
    free, limited = (odds(ft.GAME, ft.new_game(rules), policies=policies) for rules in starts)
    assert (limited.positions, limited.wins) == (free.positions, {"pennies": 0, "nickel": 1})


def test_a_look_ahead_meets_the_limit_before_play_does():
    """Two yeses from turn 3 end the fourth and last turn. Turn 3 begins after two yeses."""

    def is_nearly_over(state):
        return not bi.holds(state, "awaiting tree roll") and bi.holds(
            bi.apply(state, "flipped yes", "flipped yes"), "awaiting play again"
        )

    start = bi.new_game(bi.Rules(turn_limit=4), given=HOME)
    assert chance(bi.GAME, start, is_nearly_over, within=2) == F(1, 4)


def test_a_predicate_that_knows_only_the_turns_that_can_be_reached():
    def is_true(state):
        return bi.prompt(state).side and {1: False, 2: True}[state.turn]

    assert chance(bi.GAME, DUEL, is_true, within=1) == F(1, 2)
    with pytest.raises(KeyError):
        chance(bi.GAME, DUEL, lambda state: {}[state.turn])


def test_a_hosts_own_step_may_read_the_count_that_ours_made():
    """Sudden death: the nickel, which never hits, wins after its third turn."""
    won = ft.new_game(ft.Rules(pennies=1), given="turn nickel")

    def step(state, event):
        taken = ft.step(state, event)
        return ft.step(won, "nickel hit penny 1") if taken.state.nickel_turns == 3 else taken

    start = ft.new_game(ft.Rules(pennies=1, turn_limit=400), given="turn nickel")
    policies = dict.fromkeys(ft.Side, lambda *_: "passed")
    assert odds(attrs.evolve(ft.GAME, step=step), start, policies=policies).events == 5


def test_a_fact_about_a_teams_turns_reads_the_count():
    # Red's second turn begins within three events only if some tree attempt ends at its flip.
    # After its no and its roll, yellow needs a yes (1/4). After its yes, yellow's turn ends (1/2).
    duel = bi.GAME.new_game(given="all pieces are home")
    assert chance(bi.GAME, duel, "red turns 2", within=3) == F(3, 4)
