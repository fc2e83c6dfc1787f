import pickle
import tracemalloc

import attrs
import pig
import pytest

from tabletop_rules import (
    FormatError,
    IllegalEventError,
    Record,
    SetupError,
    Step,
    TabletopError,
    black_ice,
    freeze_tag,
)

START = freeze_tag.new_game(given="turn nickel")
EMPTY = Record(freeze_tag.GAME, START)
PLAYED = EMPTY.append("nickel hit penny", "penny hit penny", freeze_tag.Pass())


def test_a_record_has_the_state_and_effects_at_any_point():
    assert [str(event) for event in PLAYED.events] == [
        "nickel hit penny 1",
        "penny 2 hit penny 1",
        "passed",
    ]
    assert [PLAYED.at(length).state.frozen for length in range(4)] == [set(), {1}, set(), set()]
    assert [effect.kind for effect in PLAYED.at(2).effects] == ["thawed", "turn-started"]
    assert [step.state for step in PLAYED.replay()] == [PLAYED.at(n).state for n in (1, 2, 3)]
    assert (EMPTY.state, EMPTY.effects, EMPTY.last_event, len(EMPTY)) == (START, (), None, 0)
    assert EMPTY


def test_a_record_is_a_value():
    assert {PLAYED.undo().append("passed"), PLAYED} == {PLAYED}
    assert PLAYED.undo(3) == EMPTY
    assert PLAYED not in (PLAYED.undo().append("nickel missed"), EMPTY, PLAYED.events)
    assert Record(freeze_tag.GAME, freeze_tag.new_game()) != EMPTY
    with pytest.raises(AttributeError):
        PLAYED.state = START
    with pytest.raises(IllegalEventError):
        PLAYED.append("nickel missed")


@pytest.mark.parametrize("count", [-1, 4, True, 1.0, "1"])
def test_there_is_no_going_outside_a_record(count):
    for method in (PLAYED.undo, PLAYED.at):
        with pytest.raises(TabletopError, match="3 events"):
            method(count)


@pytest.mark.parametrize("game", [freeze_tag, black_ice.GAME])
def test_a_record_needs_a_game_and_its_state(game):
    with pytest.raises(TabletopError, match="Expected a"):
        Record(game, START)


def test_appending_neither_replays_nor_copies():
    calls = []
    counting = attrs.evolve(freeze_tag.GAME, step=lambda *a: calls.append(a) or freeze_tag.step(*a))
    record = Record(counting, START).append(*[freeze_tag.Pass()] * 5000)
    tracemalloc.start()
    longer = record.append(freeze_tag.Pass())
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(calls) == 5001
    assert peak < 5000  # A copy would take eight bytes an event.
    assert longer.undo() is record


@pytest.mark.slow
def test_a_record_of_100_000_events():
    record = EMPTY.append(*[freeze_tag.Pass()] * 100_000)
    assert len(repr(record)) < 200
    assert "100000 events" in repr(record)
    assert pickle.loads(pickle.dumps(record)) == record
    assert hash(Record.from_json(freeze_tag.GAME, record.to_json())) == hash(record)


def test_a_record_pickles():
    assert pickle.loads(pickle.dumps(PLAYED)) == PLAYED


def test_a_cap_on_events_is_tested_before_any_is_played():
    assert Record.from_json(freeze_tag.GAME, PLAYED.to_json(), max_events=3) == PLAYED
    assert Record.from_json(freeze_tag.GAME, freeze_tag.to_json(START), max_events=0) == EMPTY
    unplayable = attrs.evolve(freeze_tag.GAME, step=lambda *_: pytest.fail("An event was played."))
    with pytest.raises(FormatError, match=r"^\$\.events: There are 3 events, and the limit is 2"):
        Record.from_json(unplayable, PLAYED.to_json(), max_events=2)


@pytest.mark.parametrize("cap", [-1, True, 3.0, "3"])
def test_a_cap_is_a_whole_number(cap):
    with pytest.raises(TabletopError, match="max_events"):
        Record.from_json(freeze_tag.GAME, PLAYED.to_json(), max_events=cap)


def test_a_record_too_long_to_load_is_not_saved():
    wordy = attrs.evolve(pig.GAME, step=lambda state, event: Step(state, event, ()))
    with pytest.raises(FormatError, match="too long to save"):
        Record(wordy, pig.new_game()).append(*["x" * 1_000_000] * 64).to_json()


def test_a_states_save_loads_as_a_record_but_not_the_reverse():
    assert Record.from_json(freeze_tag.GAME, freeze_tag.to_json(START)) == EMPTY
    with pytest.raises(FormatError, match=r"Record\.from_json"):
        freeze_tag.from_json(PLAYED.to_json())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"passed"', '"pennies passed"', r"\$\.events\[2\]: .*wrong-turn"),
        ('"passed"', '"pased"', r"\$\.events\[2\]: Cannot read"),
        ('"passed"', "7", r"\$\.events\[2\]: Expected text"),
        ('"frozen": []', '"frozen": [4]', r"\$\.start\.frozen\[0\]"),
        ('"events"', '"event"', "Did you mean 'events'"),
    ],
)
def test_a_damaged_record_names_the_place(old, new, message):
    with pytest.raises(FormatError, match=message):
        Record.from_json(freeze_tag.GAME, PLAYED.to_json().replace(old, new))


def test_a_game_with_no_codec_saves_only_starts_that_it_can_make_again():
    record = Record(pig.GAME, pig.new_game(pig.Rules(7))).append("rolled 3")
    assert Record.from_json(pig.GAME, record.to_json()) == record
    with pytest.raises(FormatError, match=r"\$\.start: Pig's one option"):
        Record.from_json(pig.GAME, record.to_json().replace('"7"', '"x"'))
    with pytest.raises(SetupError, match="no facts"):
        Record(pig.GAME, record.state).to_json()


def test_a_start_that_its_own_set_up_does_not_make_is_not_saved():
    forgetful = attrs.evolve(pig.GAME, facts=lambda state: ())
    with pytest.raises(SetupError, match="needs pig to have its own to_json"):
        Record(forgetful, pig.GAME.apply(pig.new_game(), "rolled 3")).to_json()


def test_a_start_that_exhausts_the_stack_is_a_format_error():
    def bottomless(text):
        return bottomless(text)

    with pytest.raises(FormatError, match=r"\$\.start: The JSON is nested too deeply"):
        Record.from_json(attrs.evolve(freeze_tag.GAME, from_json=bottomless), PLAYED.to_json())
