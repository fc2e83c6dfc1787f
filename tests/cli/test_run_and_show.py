import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tabletop_rules import black_ice

GOOD = "game: freeze tag\npenny hit nickel\nexpect penny 1 frozen\n"
FAILING = GOOD.replace("1 frozen", "2 frozen")
RACES = "game: black ice\nscenario: one\ngiven empty board\nscenario: two\n"
MID_RACE = "game: black ice\ngiven empty board\nrolled 1,1,1"


def test_run_takes_files_folders_and_standard_input(cli):
    Path("in/deep").mkdir(parents=True)
    for name in ("a.txt", "in/b.scenario", "in/deep/C.SCENARIO"):
        Path(name).write_text(GOOD)
    for name in ("in/notes.txt", "in/._b.scenario"):
        Path(name).write_text("junk")
    result = cli("run", "a.txt", "in", "-", stdin=GOOD.encode("utf-16"))
    assert (result.status, result.out) == (0, "4 passed, 0 failed\n")


def test_the_worst_result_is_the_status_and_hides_nothing(cli):
    Path("bad.scenario").write_text(FAILING)
    Path("binary").write_bytes(b"\x81")
    Path("empty").mkdir()
    result = cli("run", "bad.scenario")
    assert result.status == 1
    assert result.out.startswith("bad.scenario:3: failed: script\n  expected: penny 2 frozen\n")
    result = cli("run", "missing", "binary", "empty", "bad.scenario", "-", stdin=GOOD)
    assert (result.status, result.out.splitlines()[-1]) == (
        2,
        "1 passed, 1 failed, 3 could not be run",
    )
    assert [line.split(": ")[1] for line in result.err.splitlines()] == [
        "missing",
        "binary",
        "empty",
    ]


def test_verbose_narrates(cli):
    out = cli("run", "--verbose", "-", stdin=GOOD).out
    assert "> penny 1 hit nickel\n  Penny 1 collides with the nickel and is frozen. [FT5]\n" in out


LESSON = """\
# Lessons \x1b[2J
game: black ice
given toll at a3

# The first.
scenario: one
rolls any 1 1   # Every die.
expect turn yellow
# So ends the first.

# The second.
scenario: two
given red small wrecked
rolls 1 1 1\t# Slow.
undo
refuse rolled 7,1 because bad-dice
expect red small home
# Never reached.
rolled 2,2,2
# The third.
scenario: three
game: freeze tag
scenario: four
given ice at a4
# The end.

"""


def test_verbose_reads_as_a_tutorial(cli):
    out = cli("run", "--verbose", "-", stdin=LESSON).out
    told, drawn, rest = out.partition("  Black Ice, race 1")
    assert drawn
    assert re.sub(r"  .* (\[bad-dice)", r"  \1", told).splitlines() == [
        r"# Lessons \x1b[2J",
        *("game: black ice", "given toll at a3", "", "# The first.", "scenario: one"),
        "> rolls any 1 1   # Every die.",
        "  6 branches. In all of them:",
        "  Red medium drives from b0 to b1. [BI4]",
        "  Red large drives from c0 to c1. [BI4]",
        "  Turn 2: yellow. [BI1]",
        *("ok: expect turn yellow", "# So ends the first.", "<stdin>:6: passed: one", ""),
        *("# The second.", "scenario: two", "given red small wrecked"),
        "> rolled 1,1,1  # Slow.",
        "  Red medium drives from b0 to b1. [BI4]",
        "  Red large drives from c0 to c1. [BI4]",
        "  Turn 2: yellow. [BI1]",
        *("> undo", "  Taken back.", "ok: refuse rolled 7,1 because bad-dice", "  [bad-dice, BI4]"),
        *("expect red small home", "<stdin>:17: failed: two"),
        *("  expected: red small home", "  instead:  red small wrecked"),
    ]
    assert "Never reached" not in out
    assert "\n\n# The third.\nscenario: three\n<stdin>:3: error: three\n" in rest
    assert "\n\nscenario: four\ngiven ice at a4\n# The end.\n<stdin>:23: passed: four\n" in rest


def test_verbose_tells_of_an_amend(cli):
    script = "game: freeze tag\namend penny 1 frozen"
    assert "> amend penny 1 frozen\n  Amended.\n" in cli("run", "-v", "-", stdin=script).out


def test_verbose_tells_of_a_rematch(cli):
    script = "game: freeze tag\nrules: pennies=1\npenny hit nickel\nrematch"
    assert "> rematch\n  A new game begins.\n" in cli("run", "-v", "-", stdin=script).out


SEVERAL = "game: black ice\n" + "".join(
    f"scenario: {name}\ngiven red small at a{row}\n"
    for row, name in enumerate(["Ice", "Ice again", "Toll"], start=1)
)


@pytest.mark.parametrize("command", ["show", "play --resume", "simulate --record 0 --from"])
@pytest.mark.parametrize(
    ("flags", "block", "note"),
    [
        ([], "a3", "'Toll' (line 6), the last of 3. --scenario picks another."),
        (["--scenario", "Ice"], "a1", "'Ice' (line 2)."),
        (["--scenario", "ce"], "a2", "'Ice again' (line 4), the last of 2. --scenario picks another."),
        (["--scenario", "ICE"], "a1", "'Ice' (line 2)."),
        (["--scenario", "TOL"], "a3", "'Toll' (line 6)."),
    ],
)  # fmt: skip
def test_one_scenario_of_several_is_taken_and_named(cli, command, flags, block, note):
    Path("f").write_text(SEVERAL)
    result = cli(*command.split(), "f", *flags)
    assert (result.status, result.err) == (0, f"Took the scenario {note}\n")
    assert re.search(f"small (at )?{block}\\b", result.out)


def test_a_note_says_when_there_is_no_one_scenario_or_position(cli):
    assert cli("show", "-", stdin=GOOD).err == ""
    result = cli("show", "-", stdin=f"{MID_RACE}\nany")
    assert "position before the 'any'" in result.err
    assert "turn 2" in result.out
    result = cli("show", "-", "--scenario", "x", stdin=black_ice.to_json(black_ice.new_game()))
    assert (result.status, result.err) == (0, "- is a save, so --scenario picks nothing.\n")


def test_show_draws_saves_and_scripts(cli):
    state = black_ice.new_game(given="empty board")
    Path("save").write_text(black_ice.to_json(state), encoding="utf-16")
    assert (
        cli("show", "save", "--view", "yellow").out == black_ice.render_text(state, "yellow") + "\n"
    )
    assert (
        cli("show", "-", "--svg", "--scenario", "one", stdin=RACES).out
        == black_ice.render_svg(state) + "\n"
    )
    assert "place a token" in cli("show", "-", stdin=RACES).out


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        ("show missing", "", "missing: No such file"),
        ("show .", "", "tabletop-rules: ."),
        ("show -", '{"game": "chess"}', "no game 'chess'"),
        ("show -", '{"name": "my-project"}', "This is not a save"),
        ("show -", "{", "not JSON"),
        ("show -", '{"game', "not JSON (Unterminated string)."),
        ("show -", "\n", "The file is empty"),
        ("run -", '{"format": 1}', "This is a save"),
        ("show -", "// my game\n{}", "Line 1, column 1: This is not JSON"),
        ("show -", FAILING, ":3: expected: penny 2 frozen"),
        ("show - --scenario three", RACES, "'three' in its name. It has 'one' and 'two'."),
        ("show - --scenario z", "scenario: a\n" * 11, "'a' and more."),
        ("play black-ice --scenario one", "", "--scenario goes with --resume"),
        ("simulate black-ice --scenario one", "", "--scenario goes with --from"),
        ("show - --view blue", RACES, "red or yellow"),
        ("show - --view red", GOOD, "Only Black Ice"),
        ("show a\u200d", "", r"a\u200d: No such file"),
        ("show - a\u200d", "", r"unrecognized arguments: a\u200d"),
        ("play", "", "Name a game"),
        ("play chess", "", "freeze-tag or black-ice"),
        ("play black-ice --rule trafic=parallel", "", "Did you mean 'traffic'"),
        ("play black-ice --rule parallel", "", "NAME=VALUE"),
        ("play black-ice --players Ann", "", "SIDE = NAME"),
        ("play black-ice --save no/such/folder", "", "No such file"),
        ("play black-ice --save . --overwrite", "", "not an ordinary file"),
        ("play black-ice --resume -", GOOD, "is a game of freeze-tag"),
        ("play --resume - --rule a=1", GOOD, "keeps its own rules"),
        ("simulate black-ice --games 0", "", "from 1"),
        ("simulate black-ice --hit 0.5", "", "Only Freeze Tag"),
        ("simulate freeze-tag --hit 50", "", "chance from 0 to 1"),
        ("simulate freeze-tag --hit half", "", "takes a chance"),
        ("simulate freeze-tag --hit dimes=1", "", "no side 'dimes'"),
        ("simulate", "", "Name a game"),
        (
            "simulate --from - --rule track_length=13",
            f"{MID_RACE}\nrolled 1,1,1",
            "other rules. Cannot read 'yellow small at f42'",
        ),
        (
            "simulate --from - --rule senior_gap=3",
            "game: black ice\ngiven roadkill at a1\nrolled 1,2,3",
            "other rules. Givens cannot describe the middle of a turn",
        ),
        ("simulate --from - --rule senior_gap=0", MID_RACE, "tabletop-rules: senior_gap must be"),
        ("", "", "COMMAND"),
    ],
)
def test_a_users_mistake_gets_a_message(cli, arguments, stdin, cause):
    result = cli(*arguments.split(), stdin=stdin)
    assert result.status == 2
    assert cause in result.err


@pytest.mark.parametrize("command", [[], ["play"], ["simulate"]])
def test_help_lists_the_options_with_their_values(cli, command):
    out = " ".join(cli(*command, "--help").out.split())
    assert "rescuer flicked, flicked_while_free, any_free" in out
    assert all(
        name.split(".")[0] in out for name in black_ice.GAME.write_options(black_ice.Rules())
    )


def test_the_module_runs_even_where_names_cannot_be_printed():
    done = subprocess.run(
        [sys.executable, "-P", "-m", "tabletop_rules", "show", "-"],
        input="game: black ice\nplayers: red = Zoë".encode(),
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        check=True,
    )
    assert rb"Red (Zo\xeb)" in done.stdout


def test_a_title_alone_checks_nothing_but_still_names_a_position(cli):
    script = "game: black ice\ngiven red small at a7\nscenario: The position"
    assert cli("run", "-", stdin=script).status == 2
    assert "small a7" in cli("show", "-", stdin=script).out
