"""Scripts as phones and chat produce them."""

import pytest
from typed import INVISIBLE, wide

from tabletop_rules import Record, black_ice, freeze_tag
from tabletop_rules.scenarios import parse, run

LINES = [
    "#2024 league night",
    "format: 1",
    "game: black ice",
    "scenario: a",
    "rules: traffic=parallel, distances.oil=-1, -2, -3, 0, 0, 0; senior_gap=12",
    "given finger #4 at b9 # a comment",
    "given oil at a3",
    "rolled 3,5,1",
    "expect not red small clear",
    "expect not effect crashed",
    "refuse red rolled 1,1,1 because wrong-turn",
]
RULES = black_ice.Rules(traffic="parallel", distances={"oil": (-1, -2, -3, 0, 0, 0)}, senior_gap=12)
PLAYED = Record(
    black_ice.GAME, black_ice.new_game(RULES, given=["finger 4 at b9", "oil at a3"])
).append("rolled 3,5,1")


def result(*lines):
    [scenario] = parse("\n".join(lines))
    return run(scenario, black_ice.GAME, freeze_tag.GAME)


@pytest.mark.parametrize(
    "typed",
    [str, wide, "\u200e{}\u200f".format, lambda line: line.replace("-", "\u2212")],
    ids=["clean", "wide", "direction marks", "minus"],
)
def test_every_kind_of_line(typed):
    outcome = result(*map(typed, LINES))
    assert (outcome.message, outcome.record) == ("", PLAYED)


@pytest.mark.parametrize("mark", ["\u00ad", "\u200b", "\ufe0f"], ids=ascii)
def test_an_invisible_mark_anywhere_changes_nothing(mark):
    for number, line in enumerate(LINES):
        for at in range(len(line) + 1):
            marked = line[:at] + mark + line[at:]
            outcome = result(*LINES[:number], marked, *LINES[number + 1 :])
            assert (outcome.message, outcome.record) == ("", PLAYED), ascii(marked)


def test_a_list_of_lines_with_final_marks():
    lines = [f"{number}. {line}!" for number, line in enumerate(LINES[5:])]
    outcome = result(LINES[0], *(f"{line}." for line in LINES[1:5]), *lines)
    assert (outcome.message, outcome.record) == ("", PLAYED)


@pytest.mark.parametrize(
    "sign", ["#2", wide("#2"), "#\u200e2", "#two", "#\u0662", "#2 #one more comment"]
)
def test_a_number_sign_is_never_taken_for_a_comment(sign):
    outcome = result("game: freeze tag", "given turn nickel", f"nickel hit penny {sign}")
    assert outcome.record.state.frozen == {2}


@pytest.mark.parametrize(
    ("line", "red"),
    [
        (f"red = {wide('Ann#1,Bo')}; yellow = Cy", [wide("Ann#1,Bo")]),
        ("red = A\u200dnn\u2026!, - six\ufe0f; yellow = Cy", ["A\u200dnn\u2026!", "- six\ufe0f"]),
        (f"{wide('red=')}Ann{wide(',')}\"B{wide(',')}o\"{wide(';yellow=')}Cy", ["Ann", f"B{wide(',')}o"]),
        ("red = Ann\uff1byellow = Cy", ["Ann"]),
        ("red = Ann\uff1byellow \uff1d Cy", ["Ann"]),
        ('yellow = Cy; red = "Ann"\u200f', ["Ann"]),
        ('red = "C# Fan"; yellow = Cy', ["C# Fan"]),
        ('yellow = Cy; red = "Ann"# a comment', ["Ann"]),
        ("red = Ann #1; yellow = Cy  # was: red = Bo; yellow = Di", ["Ann #1"]),
    ],
)  # fmt: skip
def test_names_are_left_as_typed(line, red):
    players = result("game: black ice", f"players: {line}").record.state.players
    assert players == {"red": tuple(red), "yellow": ("Cy",)}


@pytest.mark.parametrize(
    "line",
    [
        "red = C# Fan; yellow = Cy",
        "red = Ann, F#",
        "red = #Fan",
        "red = Team #A, Bo",
        "red = Ann #best; yellow = Cy",
    ],
)
def test_a_name_is_never_cut_at_a_hash(line):
    outcome = result("game: black ice", f"players: {line}")
    assert (outcome.status, outcome.line) == ("error", 2)
    assert "Put the name in quotes" in outcome.message


@pytest.mark.parametrize("before", ["", "penny missed"])
@pytest.mark.parametrize(
    "line", ["Expect: turn pennies", "Given : turn nickel", wide("refuse: passed"), "penny: missed"]
)
def test_a_stray_colon_is_named(before, line):
    outcome = result("game: freeze tag", before, line)
    assert (outcome.status, outcome.line) == ("error", 3)
    assert "colon" in outcome.message


@pytest.mark.parametrize("mark", INVISIBLE, ids=ascii)
@pytest.mark.parametrize(
    "line",
    [
        "expect penny 1 fro{}zen",
        "expect effect w{}n",
        "pass{}ed",
        "game: x{}x",
        "rules: x{}x",
        "scenario: x{}x\npassed",
    ],
)
def test_no_report_quotes_an_invisible_character_raw(mark, line):
    outcome = result("game: freeze tag", line.format(mark))
    assert not outcome
    assert mark not in str(outcome)


@pytest.mark.parametrize(
    ("end", "passes"), [("# two", False), ("# two and went off", False), ("# two to go", True)]
)
def test_a_number_word_after_a_spaced_hash(end, passes):
    outcome = result("game: freeze tag", f"penny 1 hit penny {end}")
    assert (bool(outcome), "number sign or a comment" in outcome.message) == (passes, not passes)
