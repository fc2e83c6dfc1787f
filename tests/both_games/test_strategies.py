from collections import Counter
from random import Random
from statistics import median

import pytest
from games import STRATEGIES, each_game, states_of
from house_rules import Mine
from hypothesis import Phase, find, given, seed, settings
from hypothesis import strategies as st

from tabletop_rules import black_ice, freeze_tag, scenarios
from tabletop_rules.black_ice import strategies as ice
from tabletop_rules.freeze_tag import strategies as tag

THOROUGH = settings.default is settings.get_profile("thorough")


def tally(strategy, places, number):
    """In how many of 300 examples each place comes up."""
    seen = Counter()

    @seed(number)
    @settings(max_examples=300, derandomize=False)
    @given(strategy)
    def look(example):
        seen.update(set(places(example)))

    look()
    return seen


def awaited(state):
    prompt = black_ice.prompt(state)
    return [prompt.kind if prompt else "over"]


def is_deadlock(state, released):
    """The senior let go although a racing team-mate is not ahead at all."""
    team = released.piece.team
    rows = {
        name: state.seen_by(team, piece.block).progress
        for name, piece in state.pieces.items()
        if name.team == team and piece.condition not in ("home", "wrecked")
    }
    return any(row <= rows[released.piece] for name, row in rows.items() if name != released.piece)


def race_places(record):
    for step in record.replay():
        yield from awaited(step.state)
        for effect in step.effects:
            yield effect.kind
            if (
                effect.rule == "BI9"
                and effect.kind == "released"
                and is_deadlock(step.state, effect)
            ):
                yield "deadlock"


def tag_places(record):
    for step in record.replay():
        rules = [effect.rule for effect in step.effects]
        yield from rules
        if "FT5" in rules and "FT6" in rules[rules.index("FT5") :]:
            yield "rebound"


@pytest.mark.parametrize("number", range(1, 21) if THOROUGH else [1])
def test_300_examples_reach_the_rare_places(number):
    for strategy, places, rare in (
        (tag.records(), tag_places, ["rebound", "FT11", "FT12"]),
        (
            ice.records(),
            race_places,
            ["lane roll", "deadlock", "crashed", "tied", "tree roll", "placed"],
        ),
        (
            ice.states(),
            awaited,
            ["lane roll", "chip", "tree roll", "play again", "placement", "over"],
        ),
    ):
        seen = tally(strategy, places, number)
        assert all(seen[place] for place in rare), seen


@pytest.mark.parametrize("number", range(1, 21) if THOROUGH else [1])
def test_one_example_in_ten_meets_a_variants_own_token(number):
    records = ice.records(game=black_ice.variant("mines", Mine()))
    seen = tally(records, lambda record: [effect.rule for effect in record.effects], number)
    assert seen["mine"] >= 30, seen


@pytest.mark.parametrize(
    ("strategy", "places", "place"),
    [(tag.records(), tag_places, "FT12"), (ice.records(), race_places, "crashed")],
)
def test_a_failure_shrinks_to_a_few_events(strategy, places, place):
    """Shrinking can stick in a local minimum, such as a crash that is set up by placings."""
    quick = settings(max_examples=300, derandomize=False, phases=[Phase.generate, Phase.shrink])
    found = [
        find(
            strategy, lambda record: place in places(record), settings=quick, random=Random(number)
        )
        for number in range(3)
    ]
    assert median(map(len, found)) <= 3


def test_a_failure_prints_a_scenario():
    @settings(phases=[Phase.generate, Phase.shrink])
    @given(tag.records())
    def claim(record):
        assert not freeze_tag.holds(record.state, "winner pennies")

    with pytest.raises(AssertionError) as error:
        claim()
    (script,) = [note for note in error.value.__notes__ if note.startswith("format: 1")]
    replayed = scenarios.run(scenarios.parse(script)[0], freeze_tag.GAME)
    assert freeze_tag.outcome(replayed.record.state).winner == "pennies"


@each_game
@settings(max_examples=20)
@given(data=st.data())
def test_strategies_narrow_by_rules_and_length(game, data):
    record = data.draw(STRATEGIES[game].records(game.Rules(), max_events=2))
    assert {state.rules for state in states_of(record)} == {game.Rules()}
    assert len(record) <= 2
    assert STRATEGIES[game].events(record.state).is_empty == bool(game.outcome(record.state))


@settings(max_examples=30)
@given(ice.rules(track_length=st.integers(1, 3), finger_lock=True), ice.rules(stock={"ice": 100}))
def test_rules_fit_round_what_is_fixed(short, icy):
    assert (short.track_length <= 3, short.finger_lock) == (True, True)
    assert icy.stock == {"ice": 100}
