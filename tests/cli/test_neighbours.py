"""What the files of ``--load`` import."""

import json
import multiprocessing
import subprocess
import sys
from pathlib import Path

import pytest

SPEEDY = """\
from tabletop_rules.black_ice import house, variant
{top}
class Fixed(house.Rule):
    name = "fixed"
    def distance(self, race, piece, rows):
        {inside}
        return tuning.ROWS
GAME = variant({name!r}, Fixed())
"""


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def speedy(name, top="import tuning", inside=""):
    return SPEEDY.format(name=name, top=top, inside=inside)


def row_reached(cli, game, *files):
    script = f"game: {game}\ngiven empty board\nrolled 1,1,1\n"
    shown = cli("show", "-", *(f"--load={file}" for file in files), stdin=script)
    assert shown.err == ""
    return int(shown.out.partition("small a")[2].partition(",")[0].split()[0])


IMPORTS = pytest.mark.parametrize(
    ("top", "inside", "neighbour"),
    [
        ("import tuning", "", "tuning.py"),
        ("", "import tuning", "tuning.py"),
        ("import importlib; tuning = importlib.import_module('tuning')", "", "tuning.py"),
        ("try: import tuning\nexcept ImportError: pass", "", "tuning.py"),
        ("from data import tuning", "", "data/tuning.py"),
        ("", "import tabnanny as tuning", "tabnanny.py"),  # Python has one, which is not in use.
    ],
)


@IMPORTS
def test_a_files_own_folder_comes_before_the_current_one(cli, top, inside, neighbour):
    write({"v/mod.py": speedy("v", top, inside), f"v/{neighbour}": "ROWS = 2"})
    write({neighbour: "ROWS = 5"})
    sys.path.insert(0, str(Path.cwd()))  # As ``python -m`` does.
    assert row_reached(cli, "v", "v/mod.py") == 2


@IMPORTS
def test_importing_a_name_that_two_folders_have_is_refused(cli, top, inside, neighbour):
    for name in "ab":
        write({f"{name}/mod.py": speedy(name, top, inside), f"{name}/{neighbour}": "ROWS = 2"})
    script = "game: b\ngiven empty board\nrolled 1,1,1"
    result = cli("run", "-", "--load=a/mod.py", "--load=b/mod.py", stdin=script)
    assert (result.status, "each have a module" in result.out + result.err) == (2, True)


def test_two_loaded_files_can_have_one_name_until_it_is_imported(cli):
    for name, rows in (("a", 2), ("b", 5)):
        write({f"{name}/mod.py": speedy(name, f"class tuning: ROWS = {rows}")})
    write({"b/more.py": "from mod import GAME"})
    assert [row_reached(cli, name, "a/mod.py", "b/mod.py") for name in "ab"] == [2, 5]
    loads = "--load=a/mod.py", "--load=b/mod.py", "--load=b/more.py"
    assert "each have a module 'mod'" in cli("rules", "a", *loads).err


def test_a_neighbour_that_would_hide_a_module_in_use_is_refused(cli):
    write({"v/mod.py": speedy("v", "import json as tuning"), "v/json.py": "ROWS = 2"})
    result = cli("rules", "v", "--load=v/mod.py")
    assert (result.status, "json.py would hide Python's own" in result.err) == (2, True)


@pytest.mark.parametrize(
    "order", [("a/base", "a/more"), ("a/more", "a/base"), ("a/base", "b/more")]
)
def test_a_file_that_another_imports_runs_once(cli, order):
    more = "from base import GAME as BASE\nGAMES = [BASE]"
    write({"a/base.py": speedy("base", "print('ran')"), "a/more.py": more, "b/more.py": more})
    result = cli("rules", "base", *(f"--load={name}.py" for name in order))
    assert (result.status, result.out.splitlines().count("ran")) == (0, 1)


def test_a_file_can_still_choose_where_to_look(cli):
    top = "import sys; sys.path.insert(0, 'new'); import tuning"
    write({"mod.py": speedy("a", top), "tuning.py": "ROWS = 2", "new/tuning.py": "ROWS = 5"})
    assert row_reached(cli, "a", "mod.py") == 5


def test_game_counts_beside_games(cli):
    write({"mod.py": speedy("a") + "GAMES = [variant('b', Fixed())]", "tuning.py": "ROWS = 3"})
    assert [row_reached(cli, name, "mod.py") for name in "ab"] == [3, 3]


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods()[:2])
def test_workers_keep_the_two_folders_apart(cli, method):
    """At one row a turn, a piece takes 43 turns to get home. At 43 rows it takes one."""
    for name, rows in (("a", 1), ("b", 43)):
        write({f"{name}/mod.py": speedy(name, "", f"import tuning_{name} as tuning")})
        write({f"{name}/tuning_{name}.py": f"ROWS = {rows}"})
    write({"start.scenario": "game: a\ngiven empty board"})
    flags = "simulate --from start.scenario --versus b --load a/mod.py --load b/mod.py"
    flags += " --games 4 --workers 2 --until finished --json"
    code = f"import multiprocessing as m, tabletop_rules.cli as c; m.set_start_method({method!r}); c.main()"
    run = subprocess.run(
        [sys.executable, "-c", code, *flags.split()], capture_output=True, check=True
    )
    found = json.loads(run.stdout)
    assert [found[each]["events"]["mean"] for each in ("first", "second")] == [2 * 43 - 1, 1]
