"""`play` for a newcomer: the rules at hand, a computer opponent, short answers and a small screen."""

import re
from pathlib import Path

import pytest

from tabletop_rules import Record, black_ice, catalog, freeze_tag

EXAMPLES = Path(__file__).parents[2] / "examples"
RACE = "play", "black-ice", "--given", "empty board", "--save", "a"


def saved(game=black_ice, name="a"):
    return Record.from_json(game.GAME, Path(name).read_bytes())


def events(game=black_ice):
    return [str(event) for event in saved(game).events]


@pytest.mark.parametrize("game", catalog.GAMES.values(), ids=catalog.GAMES)
def test_help_says_how_to_win_and_rules_states_every_rule(cli, game):
    assert cli("play", game.name, stdin="help").out.count(f"How to win: {game.goal}") == 2
    printed = " ".join(cli("play", game.name, stdin="Rules").out.split())
    for number, rule in game.rulebook.items():
        assert f"{number} {rule.title}. {rule.text.splitlines()[0]}" in printed


def test_one_rule_is_given_in_full_with_the_option_in_force(cli):
    flags = "--rule", "senior_gap=4, traffic=parallel"
    out = cli("play", "black-ice", *flags, stdin="rules ducks\nrules BI9?\nrules duks").out
    assert "BI10 Ducks. Next turn, the piece's die takes it backward.\nBI9 Senior" in out
    assert "Ruling: a team-mate that is home or wrecked" in out
    assert "In this game: senior_gap=4.\n" in out
    assert out.endswith("Did you mean 'ducks'?\n")


def test_the_computer_plays_its_side_and_only_that(cli):
    out = cli(*RACE, "--computer", "Yellow", stdin="3 5 1\nyellow rolled 6,6,6\n1 1 1").out
    assert events()[::2] == ["rolled 3,5,1", "rolled 1,1,1"]
    assert (len(events()), out.count("Yellow (Computer) rolls")) == (4, 2)
    assert "The computer plays yellow." in out


def test_the_computer_starts_when_it_is_first_and_that_cannot_be_undone(cli):
    out = cli(*RACE, "--computer", "red", "--players", "red=Hal", stdin="undo").out
    assert (len(events()), "Red (Hal) rolls" in out, "from yellow's side" in out) == (1, True, True)
    assert out.endswith("There is nothing to undo.\n")


def test_the_computer_places_by_the_planner_even_after_random(cli):
    flags = "--computer", "yellow", "--seed", "1", "--save", "a"
    out = cli("play", "black-ice", *flags, stdin="toll at a3\nrandom").out
    ducks = [e.block for e in saved().events if (e.team, e.token) == ("yellow", "ducks")]
    assert (events()[0], len(events())) == ("placed toll at a3", 74)
    assert [block[0] in "abc" for block in ducks] == [True] * 5  # In the other team's lanes.
    assert "'undo 36' takes them back" in out
    cli("play", "--resume", "a", "--computer", "yellow", stdin="undo 36")
    assert len(events()) == 2


@pytest.mark.slow
def test_two_computers_finish_and_endless_ones_stop(cli):
    both = "--computer", "pennies", "--computer", "nickel"
    assert "Winner: nickel" in cli("play", "freeze-tag", *both).out
    both = "--computer", "red", "--computer", "yellow", "--rule", "turn_limit=none"
    tolls = "--rule", "distances.ducks=-9 -9 -9 -9 -9 -9", "--rule", "track_length=6, stock.ice=0"
    wall = [f"--given=ducks at {lane}{row}" for lane in "abcdef" for row in range(1, 7)]
    cli("play", "black-ice", *both, *tolls, *wall, "--save", "a")
    assert len(saved()) == 10_000


def test_in_a_rematch_the_computer_changes_sides_too(cli):
    lines = "penny hit nickel\n" * 3 + "rematch"
    cli("play", "freeze-tag", "--computer", "nickel", "--save", "a", stdin=lines)
    rematch = saved(freeze_tag, "a-2")
    assert (rematch.state.players["pennies"], len(rematch) > 0) == (("Computer",), True)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["black-ice", "--computer", "blue"], "use red or yellow"),
        (["pig", "--load", str(EXAMPLES / "pig.py"), "--computer", "north"], "needs pig to have"),
    ],
)
def test_a_side_that_the_computer_cannot_take(cli, flags, message):
    result = cli("play", *flags, "--save", "a")
    assert (result.status, message in result.err, Path("a").exists()) == (2, True, False)


def test_undo_takes_the_computers_reply_back_and_redo_restores_the_same_dice(cli):
    flags = "--computer", "yellow", "--seed", "1", "--overwrite"
    cli(*RACE, *flags, stdin="3 5 1\n1 1 1")
    played = events()
    for more, left in [("undo", 2), ("undo 2", 0), ("undo 2\nredo", 4), ("undo\nundo\nredo", 2)]:
        cli(*RACE, *flags, stdin=f"3 5 1\n1 1 1\n{more}")
        assert events() == played[:left]
    assert "Cannot undo 3 of 2 events" in cli(*RACE, *flags, stdin="3 5 1\n1 1 1\nundo 3").out


def test_a_new_event_leaves_nothing_to_redo(cli):
    out = cli(*RACE, stdin="3 5 1\nundo\n1 1 1\nredo").out
    assert (events(), out.endswith("There is nothing to redo.\n")) == (["rolled 1,1,1"], True)


def test_roll_and_comments(cli):
    lines = (
        "# Ann starts",
        "  #1 fan",
        "3 5 1 # lucky",
        "flip",
        "Roll#now",
        "save C#.json",
        "save b # c",
    )
    assert "nothing to flip now" in cli(*RACE, stdin="\n".join([*lines, "quit # bye", "roll"])).out
    assert (events()[0], len(events())) == ("rolled 3,5,1", 2)
    assert sorted(path.name for path in Path().iterdir()) == ["C#.json", "a", "b"]


def test_a_flick_needs_its_coin_only_where_that_matters(cli):
    opening = ["missed", "penny #1 missed", "penny 2 missed # close", "Missed!"]
    turns = ["hit penny 2", "missed", "miss", "hit nickel", "mussed"]
    out = cli("play", "freeze-tag", "--save", "a", stdin="\n".join(opening + turns)).out
    assert events(freeze_tag) == [
        *("penny 1 missed", "penny 2 missed", "penny 3 missed"),
        *("nickel hit penny 2", "penny 1 missed", "nickel missed"),
    ]
    assert "Which penny? Say, for example, 'penny 1 missed'." in out
    assert "Which penny? Say, for example, 'penny 1 hit nickel'." in out
    assert "Cannot read 'mussed'" in out


def test_a_games_own_event_comes_before_a_newer_command(cli):
    Path("own.py").write_text(
        "import attrs, pig\n"
        "OWN = dict.fromkeys(['redo', 'rules', '# 2'], 'rolled 2')\n"
        "GAME = attrs.evolve(pig.GAME, name='own', step=lambda s, e: pig.step(s, OWN.get(e, e)))"
    )
    assert (
        cli("play", "own", "--load", "own.py", stdin="redo\nrules\n# 2").out.count("= rolled 2")
        == 3
    )


@pytest.mark.parametrize("seed", "123")
def test_at_80_by_24_every_lane_and_the_latest_news_stay_on_the_screen(cli, monkeypatch, seed):
    flags = "play", "black-ice", "--computer", "yellow", "--seed", seed
    whole = cli(*flags, stdin="\n" * 70).out
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")
    out = cli(*flags, stdin="\n" * 70).out
    assert max(map(len, out.splitlines())) <= 80
    assert set(out.split()) <= set(whole.split())  # No word is broken.
    for screen in out.partition("The game is over.")[0].strip().split("\n\n"):
        seen = screen.splitlines()[-23:]  # The last line is for typing in.
        assert sum(bool(re.match("[1-6] [a-f] ", line)) for line in seen) == 12
        assert not seen[0].startswith(("    0", "Black Ice"))
        assert len(screen.splitlines()) <= 23 or "SML red" not in screen


def test_auto_promises_only_the_saves_that_it_makes(cli):
    out = cli("play", "freeze-tag", "--auto", "--save", "a").out
    assert ("now and when play stops" in out, "after every event" in out) == (True, False)


@pytest.mark.parametrize(
    ("game", "view", "message"),
    [("black-ice", "blue", "'blue'"), ("freeze-tag", "red", "Only Black Ice")],
)
def test_a_bad_view_is_refused_before_any_file_is_written(cli, game, view, message):
    result = cli("play", game, "--view", view, "--save", "a")
    assert (result.status, message in result.err, Path("a").exists()) == (2, True, False)
