"""No game is lost to another program, and any file that can be named can be saved to."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest

from tabletop_rules.cli import _play as command
from tabletop_rules.cli import _saving as saving


def events(name):
    return json.loads(Path(name).read_bytes())["events"]


@pytest.fixture
def meanwhile(cli, monkeypatch):
    """Plays `lines`, with another whole command run after the first of them."""

    def run(flags, lines, other_flags, other_lines):
        def interleaved():
            monkeypatch.setattr(command, "_piped_lines", piped)
            yield lines[0]
            assert cli("play", *other_flags, stdin=other_lines).status == 0
            yield from lines[1:]

        piped = command._piped_lines
        monkeypatch.setattr(command, "_piped_lines", interleaved)
        return cli("play", *flags)

    return run


@pytest.mark.parametrize(
    ("lines", "mine"),
    [
        (["board", "penny 3 missed", "penny 1 missed"], ["penny 3 missed", "penny 1 missed"]),
        (["board", "save"], []),
        (["board", "save g.json"], []),
    ],
)
def test_two_games_from_one_file_are_both_kept(cli, meanwhile, lines, mine):
    cli("play", "freeze-tag", "--save", "g.json")
    resume = "--resume", "g.json"
    result = meanwhile(resume, lines, resume, "penny 2 missed")
    assert (result.status, sorted(os.listdir())) == (0, ["g-2.json", "g.json"])
    assert (events("g.json"), events("g-2.json")) == (["penny 2 missed"], mine)
    assert result.out.count("g.json was changed by another program") == 1
    assert f"now saved to {Path('g-2.json').resolve()}" in result.out


def test_overwrite_replaces_even_a_changed_file(meanwhile):
    flags = "freeze-tag", "--save", "g"
    meanwhile(flags, ["penny 1 missed", "overwrite g"], ("--resume", "g"), "penny 2 missed")
    assert (os.listdir(), events("g")) == (["g"], ["penny 1 missed"])


def test_only_looking_at_a_game_does_not_split_it(meanwhile):
    meanwhile(("freeze-tag", "--save", "g"), ["board", "penny missed"], ("--resume", "g"), "quit")
    assert (os.listdir(), events("g")) == (["g"], ["penny 1 missed"])


@pytest.mark.skipif(os.name != "posix", reason="needs file locks")
def test_writers_at_the_same_instant_each_keep_their_game(tmp_path):
    together = Barrier(4)

    def write(slot, number):
        together.wait()
        return saving.write(slot, str(number))[0].path

    with ThreadPoolExecutor(4) as pool:
        for name in "abcdefghijklmnopqrstuvwxyz":
            paths = pool.map(write, [saving.Slot(tmp_path / name)] * 4, range(4))
            assert [int(path.read_text()) for path in list(paths)] == [0, 1, 2, 3]


def test_a_read_only_save_is_never_replaced(cli):
    cli("play", "freeze-tag", "--save", "g", stdin="penny missed")
    os.chmod("g", 0o444)
    result = cli("play", "freeze-tag", "--save", "g", "--overwrite")
    assert (result.status, "g is read-only" in result.err) == (2, True)
    assert "g is read-only" in cli("play", "freeze-tag", stdin="overwrite g").out
    assert (cli("play", "--resume", "g", stdin="quit").status, os.listdir()) == (0, ["g"])
    assert "g is read-only" in cli("play", "--resume", "g", stdin="penny missed\n" * 2).out
    assert {name: len(events(name)) for name in os.listdir()} == {"g": 1, "g-2": 3}


@pytest.mark.parametrize("name", ["x" * 250, "\u9f8d" * 81, "\U0001f3b2" * 62], ids=len)
def test_the_longest_names_can_be_saved_to_and_beside(cli, name):
    game = "penny hit nickel\n" * 3 + "rematch"
    assert cli("play", "freeze-tag", "--save", f"{name}.json", stdin=game).status == 0
    assert len(events(f"{name}.json")) == 3
    assert sorted(len(events(each)) for each in os.listdir()) == [0, 3]


@pytest.mark.parametrize(
    "quotes",
    ["''", '""', "\u2018\u2019", "\u201c\u201d", "\u201e\u201c", "\u00ab\u00bb", "\u200e\u200f"],
)
def test_quotes_are_no_part_of_a_name_which_is_otherwise_as_typed(cli, quotes):
    name = "Bo\u2019s \uff11!"
    cli("play", "freeze-tag", stdin=f"\uff33ave {quotes[0]}{name}{quotes[1]}")
    assert os.listdir() == [name]


@pytest.mark.parametrize(
    ("names", "following"),
    [
        ("game", "game-2"),
        ("game game-2 game-3", "game-4"),
        ("game game-3 game-2", "game-4"),
        ("2025-10-05", "2025-10-05-2"),
        ("2025-10 2025-10-15", "2025-10-15-2"),
        ("2025-10-05 2025-10-05-2", "2025-10-05-3"),
        ("table-2", "table-2-2"),
    ],
)
def test_the_next_file_keeps_a_number_that_is_part_of_the_name(tmp_path, names, following):
    paths = [tmp_path / f"{name}.json" for name in names.split()]
    for path in paths:
        path.touch()
    assert saving.next_free(paths[-1]).name == f"{following}.json"
