"""Laws of both games, over whole games under random options."""

from collections import Counter
from random import Random

import attrs
import pytest
from games import STRATEGIES, each_game, states_of
from hypothesis import given
from hypothesis import strategies as st
from mirrors import follow, view_of

from tabletop_rules import IllegalEventError, Record, SetupError, black_ice, freeze_tag
from tabletop_rules.testing import check_laws

COINS = st.sampled_from([1, 2, 3, 4, "nickel"])
HAPPENINGS = st.builds(freeze_tag.Hit, COINS, COINS) | st.builds(freeze_tag.WentOff, COINS)
TEAMS = st.sampled_from([None, "red", "yellow"])
BLOCKS = st.builds("{}{}".format, st.sampled_from("acdfg"), st.sampled_from([0, 1, 2, 6, 42, 43]))
ANY_EVENT = {
    freeze_tag: st.builds(freeze_tag.Flick, COINS, st.lists(HAPPENINGS, max_size=4))
    | st.builds(freeze_tag.Pass, st.sampled_from([None, "pennies", "nickel"])),
    black_ice: st.one_of(
        st.builds(black_ice.Place, st.sampled_from(["toll", "ice", "finger 2"]), BLOCKS, TEAMS),
        st.builds(black_ice.Roll, st.lists(st.integers(1, 7), min_size=1, max_size=3), TEAMS),
        st.builds(black_ice.Flip, st.booleans(), TEAMS),
        st.builds(black_ice.Pass, TEAMS),
        st.just(black_ice.PlayAgain()),
    ),
}


def assert_frozen(value):
    hash(value)
    if attrs.has(type(value)):
        for field in attrs.fields(type(value)):
            with pytest.raises(attrs.exceptions.FrozenInstanceError):
                setattr(value, field.name, None)
            assert_frozen(getattr(value, field.name))
    elif isinstance(value, tuple | frozenset):
        for item in value:
            assert_frozen(item)
    else:
        assert not hasattr(value, "__setitem__")


@each_game
@given(data=st.data())
def test_steps_are_frozen_all_the_way_down(game, data):
    record = data.draw(STRATEGIES[game].records())
    assert_frozen((record.state, record.last_event, record.effects, game.prompt(record.state)))


@each_game
@given(data=st.data())
def test_the_general_laws(game, data):
    check_laws(game.GAME, data.draw(STRATEGIES[game].states()), games=1, max_events=5)


@pytest.mark.slow
@each_game
def test_the_general_laws_over_whole_default_games(game):
    check_laws(game.GAME, games=2)


@each_game
@given(data=st.data())
def test_legal_events_why_not_and_step_agree(game, data):
    state = data.draw(STRATEGIES[game].states())
    legal = game.legal_events(state)
    for event in data.draw(st.lists(ANY_EVENT[game], min_size=10, max_size=10)):
        assert game.parse_event(str(event), state) == event
        if refusal := game.why_not(state, event):
            assert event not in legal
            assert refusal.code in game.GAME.refusal_codes
            with pytest.raises(IllegalEventError) as error:
                game.step(state, event)
            assert error.value.refusal == refusal
        elif isinstance(event, black_ice.Place):
            assert attrs.evolve(event, team=event.team or game.prompt(state).side) in iter(legal)
        else:
            assert game.apply(state, event) in (game.apply(state, each) for each in legal)


def check_following(game, record):
    view = view_of(game, record.start)
    for step in record.replay():
        for effect in map(game.to_dict, step.effects):
            if effect["kind"] == "caught":
                assert view["tokens"][effect["block"]] == effect["token"]
            follow(view, effect)
        assert view == view_of(game, step.state)


@each_game
@given(data=st.data())
def test_a_board_kept_from_effects_matches_the_state(game, data):
    check_following(game, data.draw(STRATEGIES[game].records()))


def test_a_follower_keeps_up_with_locks_a_lasting_no_rollers_and_a_cleared_board():
    stock = {"toll": 1, "troll": 1, "roadkill": 1, "finger 2": 2, "finger 5": 2}
    rules = black_ice.Rules(
        track_length=6, stock=stock, finger_lock=True, tree_chip="once", turn_limit=12
    )
    start = black_ice.new_game(rules, players={"red": ["Ann", "Bo", "Cy"], "yellow": ["Di", "Ed"]})
    rng, seen = Random(0), set()
    for _ in range(60):
        record = Record(black_ice.GAME, start)
        while black_ice.prompt(record.state):
            record = record.append(black_ice.random_event(record.state, rng))
            seen.update(effect.kind for effect in record.effects)
        check_following(black_ice, record)
    assert seen >= {"lock-changed", "stack-allowed", "stacked", "board-cleared", "held", "crashed"}


@each_game
@given(data=st.data())
def test_every_state_loads_equal(game, data):
    for state in states_of(data.draw(STRATEGIES[game].records())):
        assert game.from_json(game.to_json(state)) == state


def beyond_givens(record):
    """The moment that givens cannot describe, by the manual, from the events and effects alone."""
    state, kind = record.state, getattr(record.game.prompt(record.state), "kind", "over")
    latest = {(effect.kind, effect.rule) for effect in record.effects}
    if kind == "over":
        return "a game that is over"
    if kind == "opening flick":
        return "middle of the opening" if len(record) else None
    if kind == "placement":
        return "middle of the placing" if ("placed", "BI3") in latest else None
    if kind == "play again":
        return "turn limit" if ("tied", "BI18") in latest else None
    if kind == "tree roll":
        return "middle of a turn" if state.rules.tree_chip == "every_attempt" else None
    this_turn = []
    for effect in (effect for step in record.replay() for effect in step.effects):
        this_turn = (
            [] if effect.kind == "turn-started" else [*this_turn, (effect.kind, effect.rule)]
        )
    # After a troll's yes, the position is one that a turn could start in. After its no, it is not.
    is_under_way = kind in ("lane roll", "choice") or ("held", "BI8") in this_turn
    return "middle of a turn" if is_under_way else None


@each_game
@given(data=st.data())
def test_facts_give_the_same_state_or_say_why_not(game, data):
    played, rng = data.draw(STRATEGIES[game].records()), data.draw(st.randoms(use_true_random=True))
    for record in map(played.at, range(len(played) + 1)):
        if moment := beyond_givens(record):
            with pytest.raises(SetupError, match=moment):
                game.facts(record.state)
        else:
            check_facts(game, record.state, rng)


def check_facts(game, state, rng):
    facts = game.facts(state)
    assert game.new_game(state.rules, given=rng.sample(facts, len(facts))) == state
    assert game.amend(state, facts) == state
    assert not any(game.holds(state, f"not {fact}") for fact in facts)


@each_game
@given(data=st.data(), rng=st.randoms(use_true_random=True))
def test_a_random_event_is_legal_until_the_end(game, data, rng):
    state = data.draw(STRATEGIES[game].states())
    if game.outcome(state):
        with pytest.raises(IllegalEventError, match="game-over"):
            game.random_event(state, rng)
    else:
        assert game.why_not(state, game.random_event(state, rng)) is None


@given(STRATEGIES[black_ice].states())
def test_the_queries_agree_with_each_other_in_every_phase(state):
    for block in filter(None, (piece.block for piece in state.pieces.values())):
        first, *others = (name for name, piece in state.pieces.items() if piece.block == block)
        assert state.piece_at(block) == first
        assert not others or black_ice.holds(state, "awaiting choice")
    for block, token in state.tokens.items():
        assert state.token_at(block) == token
        assert state.block_at("yellow", *state.seen_by("yellow", block)) == block
    placing = black_ice.holds(state, "awaiting placement")
    assert placing == any(state.stock_left(team) for team in black_ice.Team)


@given(STRATEGIES[black_ice].records())
def test_each_racing_piece_drives_or_is_held_once_a_turn(record):
    due, acted = None, Counter()
    view = view_of(black_ice, record.start)
    for effect in (effect for step in record.replay() for effect in step.effects):
        if effect.kind == "turn-started":
            assert due is None or acted == due
            parked = ("home", "wrecked")
            racing = [p for p in black_ice.Piece if view["pieces"][p]["condition"] not in parked]
            due, acted = Counter(piece for piece in racing if piece.team == effect.team), Counter()
        elif effect.kind == "tied":
            due = None
        elif effect.kind == "crashed" and due and not acted[effect.piece]:
            assert record.start.rules.rear_ending == "chosen"  # BI14: it was standing still.
            del due[effect.piece]
        elif effect.kind == "held" or (
            effect.kind == "moved" and effect.from_block.row != effect.to_block.row
        ):
            acted[effect.piece] += 1
            if effect.rule == "BI8" and record.start.rules.troll_holds == "team":
                due = due and Counter([effect.piece])  # The turn ends before any other acts.
        follow(view, black_ice.to_dict(effect))


@given(STRATEGIES[freeze_tag].records())
def test_a_preview_only_grows(record):
    for before, step in zip(states_of(record), record.replay(), strict=False):
        happenings = getattr(step.event, "happenings", ())
        for length in range(len(happenings)):
            early = freeze_tag.preview(
                before, attrs.evolve(step.event, happenings=happenings[: length + 1])
            )
            assert early == step.effects[: len(early)]
        if happenings:
            assert {effect.kind for effect in step.effects[len(early) :]} <= {"turn-started", "won"}
