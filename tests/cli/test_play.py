import os
from pathlib import Path

import pytest

from tabletop_rules import Record, black_ice, freeze_tag


def saved(name, game=freeze_tag):
    return Record.from_json(game.GAME, Path(name).read_bytes())


def events(name):
    return [str(event) for event in saved(name).events]


def test_a_bad_line_explains_itself_and_play_goes_on(cli):
    lines = [
        "penny hit nickle",
        "nickel missed",
        "undo",
        "undo x",
        "save",
        "rematch",
        "x" * 30_000,
        "help",
    ]
    result = cli(
        "play",
        "freeze-tag",
        stdin="\n".join([*lines, "penny hit nickel", "board", "quit", "penny missed"]),
    )
    advice = [
        "Did you mean 'nickel'",
        "It is the other side's turn. Pennies: flick penny 1, penny 2 or penny 3. [FT2]",
        "nothing to undo",
        "a number of events",
        "Name the file",
        "Finish this game first.",
    ]
    assert result.status == 0
    assert all(text in result.out for text in [*advice, "limit is 10,000", "undo [N]"])
    assert result.out.count("Cannot read") == 1
    assert result.out.endswith("Pennies: flick penny 2 or penny 3.\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_every_event_and_undo_is_saved(cli, encoding):
    typed = "penny missed\r\npenny hit nickel\r\nUndo\r\npenny 3 missed".encode(encoding)
    assert cli("play", "freeze-tag", "--save", "game.json", stdin=typed).status == 0
    assert events("game.json") == ["penny 1 missed", "penny 3 missed"]
    assert os.listdir() == ["game.json"]


def test_another_game_is_not_overwritten_unasked(cli):
    cli("play", "freeze-tag", "--save", "a", stdin="penny missed")
    result = cli("play", "freeze-tag", "--save", "a")
    assert (result.status, "--overwrite" in result.err) == (2, True)
    assert "overwrite a" in cli("play", "freeze-tag", stdin="save a").out
    assert events("a") == ["penny 1 missed"]
    cli("play", "freeze-tag", stdin="overwrite a\npenny 2 missed")
    assert events("a") == ["penny 2 missed"]
    cli("play", "freeze-tag", "--save", "a", "--overwrite")
    assert events("a") == []


def test_a_second_file_is_a_copy_and_the_first_is_kept_up(cli):
    cli("play", "freeze-tag", "--save", "a", stdin="penny missed\nsave b\npenny missed")
    assert (len(saved("a")), len(saved("b"))) == (2, 1)


@pytest.mark.parametrize(("more", "status"), [("", 2), ("save b\npenny missed", 0)])
def test_a_save_that_stays_broken_is_an_error_unless_it_is_moved(cli, monkeypatch, more, status):
    replace = Path.replace

    def replace_but_a(draft, path):
        if path.name == "a" and path.exists():
            raise OSError(30, "Read-only file system")
        replace(draft, path)

    monkeypatch.setattr(Path, "replace", replace_but_a)
    assert cli("play", "freeze-tag", "--save", "a", stdin=f"penny missed\n{more}").status == status
    assert not more or len(saved("b")) == 2


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("unod", "Did you mean 'undo'?"),
        ("svae x", "Did you mean 'save'?"),
        ("roled 1 2 3", "Did you mean 'rolled'?"),
        ("undo 0", "a number of events"),
        ("random", "nothing to place"),
    ],
)
def test_a_slip_plays_nothing(cli, line, advice):
    result = cli("play", "black-ice", "--given", "empty board", "--save", "a", stdin=line)
    assert advice in result.out
    assert len(saved("a", black_ice)) == 0


def test_bare_dice_and_a_bare_chip_are_understood(cli):
    given = "--given", "troll at a1", "--given", "red small at a1"
    cli("play", "black-ice", *given, "--save", "a", stdin="Yes\n3 5 1")
    assert saved("a", black_ice).events == (black_ice.Flip(True), black_ice.Roll((3, 5, 1)))


def test_resuming_saves_back_to_a_record_but_never_to_a_script(cli):
    Path("script").write_text("game: freeze tag\npenny missed")
    assert "is not saved" in cli("play", "--resume", "script", stdin="penny missed").out
    assert cli("play", "--resume", "script", "--save", "script").status == 2
    cli("play", "--resume", "script", "--save", "a")
    cli("play", "freeze-tag", "--resume", "a", stdin="penny 3 missed")
    cli("play", "--resume", "a", "--save", "b", stdin="undo 2")
    assert (events("a"), events("b")) == (["penny 1 missed", "penny 3 missed"], [])
    assert cli("play", "--resume", "a", "--save", "./a").status == 0


def test_a_failed_write_leaves_the_last_save_whole(cli, monkeypatch):
    outcomes = iter([None, None, OSError(28, "No space left on device"), KeyboardInterrupt()])

    def fsync(_):
        if error := next(outcomes):
            raise error

    monkeypatch.setattr(os, "fsync", fsync)
    result = cli("play", "freeze-tag", "--save", "a", stdin="penny missed\n" * 3)
    assert (result.status, "Not saved" in result.out) == (130, True)
    assert (events("a"), os.listdir()) == (["penny 1 missed"], ["a"])


def test_a_rematch_switches_roles_and_keeps_the_finished_game(cli):
    players = "--players", "pennies=Ann; nickel=Bo"
    game = "penny hit nickel\n" * 3 + "rematch\n"
    result = cli("play", "freeze-tag", *players, "--save", "tag.json", stdin=game * 2)
    assert "Type rematch" in result.out
    assert [len(saved(name)) for name in ("tag.json", "tag-2.json", "tag-3.json")] == [3, 3, 0]
    assert saved("tag-2.json").state.players == {"pennies": ("Bo",), "nickel": ("Ann",)}


def test_black_ice_by_pressing_enter(cli):
    flags = (
        "--seed",
        "1",
        "--players",
        "red=Ann",
        "--players",
        "red=Bo",
        "--rule",
        "track_length=13",
    )
    result = cli(
        "play", "black-ice", *flags, "--save", "a", stdin="rolled 3 5 1\nrandom\n" + "\n" * 600
    )
    state = saved("a", black_ice).state
    assert "or 'random' for all of them" in result.out
    assert (state.players["red"], state.rules.track_length) == (("Ann", "Bo"), 13)
    assert black_ice.outcome(state)


@pytest.mark.parametrize("game", ["freeze-tag", "black-ice"])
def test_auto_plays_to_the_end_and_a_seed_repeats(cli, game):
    first, again, other = (cli("play", game, "--auto", "--seed", seed).out for seed in "112")
    assert first == again != other
    assert first.splitlines()[-1].startswith("Winner: ")


def test_auto_gives_up_on_endless_ties(cli):
    result = cli("play", "black-ice", "--auto", "--rule", "turn_limit=1,stock.toll=0")
    assert result.out.endswith("unfinished after 10,000 events.\n")


@pytest.mark.parametrize(
    "dice",
    ["\uff13 \uff15 \uff11", "three five one!", "[3, 5, 1]", "⚂⚄⚀", "2. 3-5-1", "(3) 5 (1)"],
)
def test_the_terminal_reads_what_phones_type(cli, dice):
    given = "--given", "troll at a1", "--given", "red small at a1"
    lines = [
        "\u200eYes!",
        "- rolled 1,1,1",
        "1,1,1",
        "\uff35ndo two",
        "!",
        "-3,5,1",
        dice,
        "Quit \u2026",
        "",
    ]
    cli("play", "black-ice", *given, "--save", "a", stdin="\n".join(lines) + "\n")
    assert saved("a", black_ice).events == (black_ice.Flip(True), black_ice.Roll((3, 5, 1)))


def test_a_line_that_is_cut_at_the_limit_is_never_played_in_part(cli):
    for nickels in range(21):  # One of these is cut right at the end of a clause.
        line = ", ".join(["penny 1 hit nickel"] * nickels + ["penny 1 hit penny 2"] * 500)
        assert "limit is 10,000" in cli("play", "freeze-tag", stdin=line).out


def test_a_choice_takes_a_short_answer_and_the_computer_makes_its_own(cli):
    given = ["red small at e42", "yellow small at b1"]
    arguments = ["--rule", "finish_block=chosen", "--computer", "yellow", "--save", "race.json"]
    arguments += [part for fact in given for part in ("--given", fact)]
    result = cli("play", "black-ice", *arguments, stdin="1 1 1\nhelp\nd43\nC43\n")
    assert "Red: Where does red small finish? Choose a43, b43 or c43." in result.out
    assert "such as: a43; b43; c43" in result.out
    assert "'d43' is not one of the options" in result.out
    played = [str(event) for event in saved("race.json", black_ice).events]
    assert played[:2] == ["rolled 1,1,1", "chose c43"]
    assert played[3:] in (["chose d0"], ["chose e0"], ["chose f0"])


def test_an_option_comes_before_a_command_of_its_name(cli):
    Path("bets.py").write_text(
        "from tabletop_rules.black_ice import house, variant\n"
        "class Bet(house.Rule):\n"
        "    name = 'bet'\n"
        "    def on_roll(self, race, team, dice):\n"
        "        race.choose(team, 'Go on?', ['quit', 'undo'])\n"
        "GAME = variant('bets', Bet())"
    )
    lines = "1 1 1\nquit\nred small\n1 1 1\nundo\nquit\n1 1 1"
    result = cli("play", "bets", "--load", "bets.py", "--given", "empty board", stdin=lines)
    assert "Red chooses quit." in result.out
    assert "Yellow chooses undo." in result.out
    assert result.out.count("Red rolls") == 1  # With no choice waiting, quit is the command.
    assert "redo" not in result.out


def test_piped_lines_in_another_encoding_are_refused(cli, tmp_path):
    result = cli("play", "freeze-tag", stdin="save Łukasz.json\n".encode("cp1250"))
    assert (result.status, "Save it as UTF-8" in result.err, [*tmp_path.iterdir()]) == (2, True, [])


def test_an_amend_keeps_the_game_so_far_and_plays_on_in_a_new_file(cli):
    lines = "3 1 1", "Amend toll at a4, nothing at a3  # Wrong block.", "small 2, medium 2, large 1"
    flags = "--given", "toll at a3", "--save", "race.json"
    out = cli("play", "black-ice", *flags, stdin="\n".join(lines)).out
    assert "The amended game is saved to" in out
    kept, new = (saved(name, black_ice) for name in ("race.json", "race-2.json"))
    assert (kept.start.tokens, *map(str, kept.events)) == ({"a3": "toll"}, "rolled 3,1,1")
    assert (new.start.tokens, *map(str, new.events)) == ({"a4": "toll"}, "rolled 2,2,1")


def test_a_bad_amend_changes_nothing(cli):
    lines = "amend", "amend penny 9 frozen", "amend nickel wins", "ammend penny 1 frozen"
    out = cli("play", "freeze-tag", "--save", "tag.json", stdin="\n".join(lines)).out
    for advice in "expected a fact", "1, 2 or 3", "asked, but not given", "Did you mean 'amend'":
        assert advice in out
    assert os.listdir() == ["tag.json"]


def test_undo_takes_back_an_amend_even_if_it_ended_the_game(cli):
    lines = "penny missed", "amend all pennies frozen", "undo", "redo", "undo 2", "undo", "save end"
    out = cli("play", "freeze-tag", stdin="\n".join(lines)).out
    assert (out.count("Winner: nickel"), out.count("nothing to undo")) == (2, 1)
    assert (events("end"), saved("end").state.frozen) == ([], frozenset())


def test_the_computer_plays_if_an_amend_gives_it_the_turn(cli):
    flags = "--given", "empty board", "--computer", "yellow"
    assert "(Computer) rolls" in cli("play", "black-ice", *flags, stdin="amend yellow's turn").out
