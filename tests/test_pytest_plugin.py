import re
from pathlib import Path

import pytest

SCRIPT = """\
game: freeze tag
scenario: good
penny missed
scenario: bad
expect penny 1 frozen
scenario: good
penny mised
"""


def test_each_scenario_is_a_test_that_fails_with_its_line(pytester):
    pytester.makefile(".scenario", cases=SCRIPT)
    result = pytester.runpytest("-v")
    result.assert_outcomes(passed=1, failed=2)
    result.stdout.fnmatch_lines(
        ["cases.scenario::good PASSED*", "cases.scenario::good (line 6) FAILED*"]
    )
    result.stdout.fnmatch_lines(
        ["cases.scenario:5: failed: bad", "*instead:  penny 1 free", "cases.scenario:7: error*"]
    )


def test_a_host_registers_its_game_for_a_folder(pytester):
    for folder in ("ours", "theirs"):
        (pytester.mkdir(folder) / "a.scenario").write_text("game: pig\nrolled 3")
    (pytester.path / "ours" / "conftest.py").write_text(
        "import pig\ndef pytest_tabletop_games():\n    return [pig.GAME]"
    )
    result = pytester.runpytest()
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["theirs/a.scenario:1: error*", "*no game 'pig'*"])


def test_the_manuals_hook_works_with_the_plug_in_on_and_off(pytester):
    manual = (Path(__file__).parents[1] / "docs" / "testing.md").read_text(encoding="utf-8")
    [hook] = re.findall(r"```python\n([^`]*def pytest_tabletop_games[^`]*)```", manual)
    pytester.makeconftest(f"import pig as my_game\n{hook}")
    pytester.makefile(".scenario", "game: pig\nrolled 3")
    pytester.makepyfile(test_other="def test_other(): pass")
    pytester.runpytest().assert_outcomes(passed=2)
    pytester.runpytest("-p", "no:tabletop_rules").assert_outcomes(passed=1)


def test_a_file_that_is_not_text_is_a_plain_error(pytester):
    (pytester.path / "a.scenario").write_bytes(b"\x81")
    result = pytester.runpytest()
    result.assert_outcomes(errors=1)
    result.stdout.fnmatch_lines(["*a.scenario: Line 1: This is not UTF-8*"])


def test_other_projects_load_nothing_but_the_hooks(pytester):
    pytester.makepyfile("""
        import sys

        def test_modules():
            ours = sorted(name for name in sys.modules if name.startswith("tabletop_rules"))
            assert ours == ["tabletop_rules", "tabletop_rules._pytest_plugin"]
    """)
    pytester.runpytest_subprocess().assert_outcomes(passed=1, warnings=0)


@pytest.mark.parametrize(
    ("title", "name"),
    [("freezing [FT3]", "freezing (FT3)"), ("a [b", "a (b"), ("FT3:::turns", "FT3:turns")],
)
def test_any_scenario_can_be_run_by_its_id_and_stays_among_the_last_failed(pytester, title, name):
    script = (
        "game: freeze tag\nscenario: plain\nexpect penny 1 {}\nscenario: {}\nexpect nickel wins"
    )
    pytester.makefile(".scenario", cases=script.format("frozen", title))
    pytester.runpytest().assert_outcomes(failed=2)
    pytester.makefile(".scenario", cases=script.format("free", title))
    pytester.runpytest("--lf").assert_outcomes(passed=1, failed=1)
    pytester.runpytest(f"cases.scenario::{name}").assert_outcomes(failed=1)


def test_titles_that_give_one_id_are_told_apart(pytester):
    titles = "".join(f"scenario: {title}\npenny missed\n" for title in ("a (1)", "a [1]"))
    pytester.makefile(".scenario", cases=f"game: freeze tag\n{titles}")
    pytester.runpytest("cases.scenario::a (1) (line 4)").assert_outcomes(passed=1)
