"""What the runner does for a game written outside the library."""

import re

import attrs
import pig
import pytest

from tabletop_rules import IllegalEventError, NotationError, Record, Refusal, SetupError, Step
from tabletop_rules.scenarios import parse, run, write

WON = "game: pig\nrules: goal=5\nrolled 6\nheld\n"


def strict(state, fact):
    if not re.fullmatch("total [0-9]+", fact):
        raise NotationError("Pig knows only 'total N'.")
    return fact == f"total {state.total}"


def careless(state, fact):
    return {"total": state.total}[fact.split()[0]] == int(fact.split()[1])


def lenient(state, fact):
    return fact == f"total {state.total}"


def result(line, **fields):
    return run(parse(WON + line)[0], attrs.evolve(pig.GAME, **fields))


@pytest.mark.parametrize("holds", [strict, careless])
@pytest.mark.parametrize(
    ("fact", "status"),
    [
        *((fact, "passed") for fact in ("total 0", "not total 1", "Not not total 0")),
        *((fact, "passed") for fact in ("winner north", "not winner south", "not no winner")),
        *((fact, "failed") for fact in ("total 1", "not total 0", "not not total 1")),
        *((fact, "failed") for fact in ("winner south", "not winner north", "no winner")),
        *((fact, "error") for fact in ("winner nroth", "not winner nroth", "not winner south x")),
    ],
)
def test_a_game_with_its_own_facts_also_has_not_and_winner(holds, fact, status):
    assert result(f"expect {fact}", holds=holds, sides=pig.SIDES).status == status


@pytest.mark.parametrize(
    ("fact", "reasons", "status"),
    [
        ("winner north because goal", (), "passed"),
        ("not winner south because goal", (), "passed"),
        ("not winner north because forfeit", (), "error"),
        ("not winner north because forfeit", ("goal", "forfeit"), "passed"),
        ("winner north because forfeit", ("goal", "forfeit"), "failed"),
        ("not winner north because luck", ("goal", "forfeit"), "error"),
    ],
)
def test_a_reason_must_be_listed_or_the_true_one(fact, reasons, status):
    outcome = result(f"expect {fact}", sides=pig.SIDES, outcome_reasons=reasons)
    assert outcome.status == status
    assert ("pig lists no outcome_reasons" in outcome.message) == (
        status == "error" and not reasons
    )


def test_a_games_own_reading_comes_first():
    def holds(state, fact):
        return {"winner by luck": True, "winner by skill": False, "not over": True}[fact]

    for fact in ("winner by luck", "not over", "not winner by skill"):
        assert result(f"expect {fact}", holds=holds)


@pytest.mark.parametrize("fact", ["total 0", "not totl 0", "chance 0 winner north"])
def test_a_game_that_answers_to_any_text_is_refused(fact):
    outcome = result(f"expect {fact}", holds=lenient)
    assert (outcome.status, "must raise NotationError" in outcome.message) == ("error", True)


def test_an_unknown_fact_is_an_error_even_after_not():
    outcome = result("expect not totl 1", holds=strict)
    assert (outcome.status, outcome.message) == ("error", "Pig knows only 'total N'.")
    assert "pig has no other facts" in result("expect not turn north", sides=pig.SIDES).message


@pytest.mark.parametrize(
    ("fact", "instead"), [("not total 0", "total 0"), ("no winner", "Winner: north (goal).")]
)
def test_a_failure_is_explained_as_far_as_the_game_can(fact, instead):
    def explain(state, fact):
        strict(state, fact)
        return f"total {state.total}"

    assert result(f"expect {fact}", holds=strict, explain_fact=explain).message.endswith(instead)


def test_a_written_script_expects_the_winner_if_a_fact_can_name_it():
    won = result("", holds=strict).record
    assert write(won).endswith("held\nexpect winner north\n")

    def outcome(state):
        return (real := pig.outcome(state)) and attrs.evolve(real, winner="north & co")

    assert write(result("", outcome=outcome).record).endswith("held\n")


def anything_goes(*events):
    game = attrs.evolve(pig.GAME, step=lambda state, event: Step(state, event, ()))
    return Record(game, pig.new_game()).append(*events)


def test_a_game_gets_its_events_as_typed_and_made_plain_only_if_it_cannot_read_them():
    record = anything_goes("1. e4!", "played \u2665\ufe0f")
    assert run(parse(write(record))[0], record.game).record == record
    assert run(parse("game: pig\n1. rolled \uff13!")[0], pig.GAME).record.events == ("rolled 3",)


@pytest.mark.parametrize(
    ("event", "why"),
    [("move: e4", "line 3: There is no heading 'move'"), ("#4", "such as a comment")],
)
def test_write_says_truly_why_events_cannot_be_written(event, why):
    with pytest.raises(SetupError, match=why):
        write(anything_goes(event))


@pytest.mark.parametrize("fact", ["not total 0!", "not total\u200e 0", "\u200enot total 0"])
def test_a_mark_does_not_make_a_true_fact_false(fact):
    assert result(f"expect {fact}", holds=strict).status == "failed"


def test_kinds_and_codes_are_read_loosely_even_if_the_game_lists_none():
    assert result("expect effect banked!\nrefuse held because game\u2013over\u200e")


def test_a_game_gets_its_options_as_typed():
    seen = []
    line = "rules: two-dice=no, one loses=one, two; title=猫、犬\u2026\uff0cgoal\uff1d5,"
    game = attrs.evolve(pig.GAME, read_options=lambda options: seen.append(options) or pig.Rules())
    assert run(parse(f"game: pig\n{line}")[0], game)
    assert seen == [
        {"two-dice": "no", "one loses": "one, two", "title": "猫、犬\u2026", "goal": "5"}
    ]


def test_a_games_own_refusal_can_have_the_name_of_one_of_our_reasons():
    def step(state, event):
        raise IllegalEventError(Refusal("no-such-option", "P1", "No."))

    assert run(parse("game: pig\nrefuse held")[0], attrs.evolve(pig.GAME, step=step))
