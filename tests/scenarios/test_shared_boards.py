"""Givens above the first scenario, and the short form for several blocks."""

from random import Random

import attrs
import pig
import pytest
from scripts import played

from tabletop_rules import Record, black_ice
from tabletop_rules.scenarios import parse, run, write
from tabletop_rules.scenarios._write import story

ABOVE = "game: black ice\ngiven toll at a3\nrules: senior_gap=2\ngiven ice at a4\n"


def results(script):
    return [run(scenario, black_ice.GAME) for scenario in parse(script)]


def test_every_scenario_has_the_givens_above_and_only_its_own_besides():
    first, second = results(f"{ABOVE}scenario: a\ngiven ducks at b1\nscenario: b")
    assert first.record.start.tokens == {"a3": "toll", "a4": "ice", "b1": "ducks"}
    assert second.record.start.tokens == {"a3": "toll", "a4": "ice"}


@pytest.mark.parametrize(
    ("lines", "outcomes"),
    [
        ("scenario: a\ngiven ice at a3\nscenario: b\nexpect toll at a3", [("error", 6), ("passed", 7)]),
        ("given tol at a5\nscenario: a\nscenario: b", [("error", 5), ("error", 5)]),
        ("scenario: a\nrules: track_length=2, stock.toll=0\nscenario: b\nany", [("error", 6), ("passed", 7)]),
        ("rolled 1,1,1\nscenario: a\nexpect toll at a3", [("error", 5), ("passed", 6)]),
    ],
)  # fmt: skip
def test_a_fault_is_reported_at_its_own_line(lines, outcomes):
    assert [(result.status, result.line) for result in results(ABOVE + lines)] == outcomes


def test_only_givens_that_are_shared_have_a_limit():
    many = ABOVE + "given toll at a3\n" * 4000
    assert results(many)[0]
    assert "at most 50,000 characters" in results(f"{many}scenario: a")[0].message
    blocks = [f"{lane}{row}" for lane in "abcdef" for row in range(1, 201)]
    longest = "".join(f"given finger 4 at {block}\n" for block in blocks)
    above = f"game: black ice\nrules: track_length=200\n{longest}"
    assert results(f"{above}scenario: a\nexpect finger 4 at f200")[0]


@pytest.mark.parametrize("denial", ["not", "not not", "chance 1 not"])
def test_a_list_of_blocks_cannot_be_denied(denial):
    result = played(f"given toll at a3|expect {denial} toll at a3, a4")
    assert (result.status, result.message[-20:]) == ("error", "Deny each by itself.")


def test_a_failure_names_the_blocks_that_differ():
    result = played("given toll at a3, a5|given ice at a6|expect toll at a3, a4, a5 and a6")
    assert result.message.endswith("instead:  nothing at a4, ice at a6")


def test_a_full_board_is_written_in_twelve_lines():
    state = black_ice.new_game()
    state = black_ice.apply(state, *black_ice.random_placements(state, Random(0)))
    record = Record(black_ice.GAME, state).append("rolled 1,2,3")
    for script in (write(record), story(record)):
        givens = [line.split()[1] for line in script.splitlines() if line.startswith("given")]
        assert len([word for word in givens if word not in ("turn", "red", "yellow")]) == 12
        assert results(script)[0].record == record
    assert len(black_ice.facts(state)) == 1 + 74  # The turn, and a fact for each token.


def test_a_written_list_is_in_order():
    start = black_ice.new_game(given=["awaiting placement", "ice at b1", "toll at c9, a4, a3"])
    assert write(Record(black_ice.GAME, start)).endswith(
        "given awaiting placement\ngiven ice at b1\ngiven toll at a3, a4 and c9\n"
    )


@pytest.mark.parametrize("read", [int, lambda text: int(text[0]), lambda text: [1, 2][len(text)]])
def test_a_game_without_lists_keeps_a_line_for_each_fact(read):
    def new_game(rules, *, players=None, given=()):
        return pig.State(rules, total=sum(read(fact.removeprefix("chip at ")) for fact in given))

    facts = ["chip at 1", "chip at 2"]
    game = attrs.evolve(pig.GAME, new_game=new_game, facts=lambda state: facts)
    script = write(Record(game, new_game(pig.Rules(), given=facts)))
    assert script.endswith("given chip at 1\ngiven chip at 2\n")


@pytest.mark.parametrize(
    ("stray", "shown"),
    [
        ("My puzzle", "'My puzzle'"),
        ("givn toll at a9", "'givn toll at a9'"),
        ("expect  turn red", "'expect turn red'"),
        ("\x1b[32m#1", r"'\x1b[32m#1'"),
    ],
)
def test_a_stray_line_above_the_set_up_is_quoted_in_every_error_that_it_causes(stray, shown):
    above, spoiled = results(f"\n{stray}\n{ABOVE}scenario: a")
    assert (above.line, above.message) == (
        2,
        f"Only set-up goes above the first scenario, not {shown}.",
    )
    assert (spoiled.line, spoiled.message) == (
        3,
        f"Set-up comes before the first event or check, which is {shown} on line 2.",
    )


def test_late_set_up_names_the_first_event_and_not_the_latest():
    result = played("given empty board|rolled 1,1,1|rolled 2,2,2|given toll at a3")
    assert result.message.endswith("which is 'rolled 1,1,1' on line 3.")
