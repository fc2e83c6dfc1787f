"""``--load``, in every command; and ``simulate --versus GAME``."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
HOUSE, PIG = (("--load", str(EXAMPLES / name)) for name in ("house_rules.py", "pig.py"))
TOKEN = """\
from tabletop_rules.black_ice import house, variant
class Pad(house.Token):
    name, count = "pad", 30
    def on_stop(self, race, piece):
        yield {}
GAME = variant("My Pads", Pad())
"""


def test_play_save_resume_and_show_a_variant(cli):
    played = cli(
        "play", "Shields", *HOUSE, "--given", "shield at a3", "--save", "s.json", stdin="3 1 1\n"
    )
    assert "Red small now has 1 shield. [shield]" in played.out
    assert "turn 3" in cli("play", "--resume", "s.json", *HOUSE, stdin="1 1 1\n").out
    assert "small a3 +shield" in cli("show", "s.json", *HOUSE, "--view", "yellow").out
    assert cli("show", "s.json", *HOUSE, *HOUSE, "--svg").out.startswith("<svg")
    assert (
        "is a game of shields, not of mines"
        in cli("play", "mines", "--resume", "s.json", *HOUSE).err
    )
    unloaded = cli("show", "s.json")
    assert unloaded.status == 2
    assert "no game 'shields': use freeze-tag or black-ice, or --load" in unloaded.err


def test_run_takes_several_files(cli):
    scripts = [str(EXAMPLES / name) for name in ("house_rules.scenario", "pig.scenario")]
    assert cli("run", *scripts, *HOUSE, *PIG).status == 0
    assert cli("run", *scripts, *PIG).status == 2


def test_a_game_with_only_the_required_parts(cli):
    played = cli(
        "play", "pig", *PIG, "--rule", "goal=5", "--save", "p.json", stdin="help\nrolled 6\nheld\n"
    )
    assert "rolled 1, rolled 2" in played.out
    assert "Winner: north (goal)." in played.out
    assert "banked=(6, 0)" in cli("show", "p.json", *PIG).out
    assert "has no render_svg" in cli("show", "p.json", *PIG, "--svg").err
    assert "Winner" in cli("play", "pig", *PIG, "--auto", "--rule", "goal=5").out
    compared = cli(
        "simulate", "pig", *PIG, "--games", "50", "--rule", "goal=5", "--versus", "goal=50"
    )
    assert compared.out.endswith("The difference is beyond noise.\n")
    assert (
        "Only a new game of pig"
        in cli("simulate", "--from", "p.json", *PIG, "--rule", "goal=9").err
    )
    assert "no amend in pig" in cli("play", "pig", *PIG, stdin="amend total 4").out
    assert "Only Freeze Tag" in cli("simulate", "pig", *PIG, "--hit", "0.5").err


def test_versus_a_variant_gives_what_each_game_would_alone(cli):
    flags = (*HOUSE, "--games", "20", "--rule", "crash_on=passing", "--json")
    compared = json.loads(cli("simulate", "black-ice", "--versus", "mines", *flags).out)
    assert compared["first"] == json.loads(cli("simulate", "black-ice", *flags).out)
    assert compared["second"] == json.loads(cli("simulate", "mines", *flags).out)
    assert "mine" in compared["second"]["rules"]
    reverse = json.loads(cli("simulate", "mines", "--versus", "Black Ice", *flags).out)
    assert (reverse["first"], reverse["second"]) == (compared["second"], compared["first"])


def test_a_stock_that_leaves_the_new_token_out_is_pointed_out(cli):
    flags = ("simulate", "black-ice", "--versus", "mines", *HOUSE, "--games", "1")
    assert cli(*flags).err == ""
    assert (
        cli(*flags, "--rule", "stock.toll=3").err
        == "Note: under these options, mines has no mine.\n"
    )


def test_versus_a_variant_keeps_the_position_and_takes_options(cli):
    cli("play", "black-ice", "--given", "red small at a38", "--save", "s.json", stdin="1 1 1\n")
    flags = (
        "simulate",
        "--from",
        "s.json",
        *HOUSE,
        "--versus",
        "portals",
        "--versus",
        "senior_gap=2",
    )
    start = json.loads(cli(*flags, "--record", "0", "--json").out)["start"]
    assert (start["game"], start["rules"]["senior_gap"]) == ("portals", 2)
    assert (start["turns"], start["pieces"]["red small"]["block"]) == (
        {"red": 1, "yellow": 1},
        "a39",
    )
    assert cli(*flags, "--games", "2").out.splitlines()[:2] == [
        "The first game is black-ice, and the second is portals.",
        "The second set of rules has senior_gap=2.",
    ]


@pytest.mark.parametrize(
    ("versus", "cause"),
    [
        (["finger_lock"], "--versus takes NAME=VALUE, or a game. There is no game 'finger_lock'"),
        (["mines", "--versus", "portals"], "takes one game"),
        (["freeze-tag"], "have different sides"),
    ],
)
def test_what_cannot_be_compared(cli, versus, cause):
    assert cause in cli("simulate", "black-ice", *HOUSE, "--versus", *versus).err


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("", "It needs GAMES, a list of games, or one GAME; it has neither."),
        ("GAMES = [1]", "it has [1]"),
        ("def (", "raised SyntaxError"),
        ("\n1 / 0", "raised ZeroDivisionError: division by zero (mine.py, line 2)"),
        ("raise SystemExit(0)", "raised SystemExit"),
        (TOKEN.format(0).replace("Pad())", "Pad)"), "Pad(), not Pad (mine.py, line 6)"),
        (TOKEN.format(0).replace("My Pads", "Freeze Tag"), "already a game 'Freeze Tag'"),
    ],
    ids=range(7),
)
def test_a_file_that_gives_no_game(cli, code, cause):
    Path("mine.py").write_text(code)
    result = cli("simulate", "black-ice", "--load", "mine.py")
    assert (result.status, result.out) == (2, "")
    assert result.err.startswith("tabletop-rules: mine.py: ")
    assert cause in result.err


def test_a_faulty_rule_loses_no_game(cli):
    Path("pads.py").write_text(TOKEN.format("1 / 0"))
    flags = ("my pads", "--load", "pads.py")
    played = cli("play", *flags, "--given", "pad at a3", stdin="3 1 1\n4 1 1\n")
    fault = "in on_stop for red small at a3, raised ZeroDivisionError: division by zero (pads.py, line 5)"
    assert (fault in played.out, "a0 to a4" in played.out) == (True, True)
    simulated = cli("simulate", *flags)
    assert (simulated.status, "The house rule 'pad'" in simulated.err) == (2, True)


def test_workers_need_a_game_that_pickles(cli):
    Path("pads.py").write_text(TOKEN.format("house.Mark(piece)") + "Pad = None\n")
    assert (
        "needs a game that pickles"
        in cli("simulate", "my pads", "--load", "pads.py", "--workers", "2").err
    )


@pytest.mark.parametrize("method", ["spawn", "fork"])
def test_workers_load_the_file_and_its_neighbours(cli, method):
    if method == "fork" and sys.platform == "win32":
        pytest.skip("Windows cannot fork.")
    Path("rules").mkdir()
    shutil.copy(HOUSE[1], "rules")
    mine = "from house_rules import Shield\nprint('hello')\n" + TOKEN.format(
        "house.Advance(piece, 2)"
    )
    Path("rules/mine.py").write_text(mine.replace("Pad())", "Pad(), Shield())"))
    flags = ["simulate", "my-pads", "--load", "rules/mine.py", "--games", "60", "--json"]
    code = f"import multiprocessing as m, tabletop_rules.cli as c; m.set_start_method({method!r}); c.main()"
    apart = subprocess.run(
        [sys.executable, "-c", code, *flags, "--workers", "2"],
        capture_output=True,
        text=True,
        check=True,
    )
    assert (apart.stdout, apart.stderr) == (cli(*flags).out, "")


def test_keep_stock_keeps_the_other_games_own_tokens(cli):
    flags = ("--rule", "stock.toll=2", "--keep-stock", *HOUSE, "--record", "0", "--json")
    compared = cli("simulate", "black-ice", "--versus", "portals", *flags)
    stock = json.loads(compared.out)["start"]["rules"]["stock"]
    assert (stock["toll"], "portal" in stock, compared.err) == (2, True, "")
    assert compared.out == cli("simulate", "portals", *flags).out
    for other in ("black-ice", "mines"):
        alone = cli("simulate", other, *flags, "--rule", "stock.ice=1").out
        compared = cli("simulate", "portals", "--versus", other, "--versus", "stock.ice=1", *flags)
        assert (compared.status, compared.out) == (0, alone)


def test_csv_names_the_games(cli):
    flags = ("simulate", "black-ice", "--versus", "mines", *HOUSE, "--games", "1", "--csv")
    rows = cli(*flags, "--versus", "senior_gap=2", "--versus", "senior_gap=3").out.splitlines()
    assert [row.split(",")[:2] for row in rows[2:]] == [["mines", "2"], ["mines", "3"]]
    assert [row.split(",")[0] for row in cli(*flags).out.splitlines()] == [
        "game",
        "black-ice",
        "mines",
    ]


def test_a_token_that_comes_too_late_is_said_to_change_nothing(cli):
    endgame = str(EXAMPLES / "scenarios" / "endgame.scenario")
    result = cli("simulate", "--from", endgame, "--versus", "mines", *HOUSE, "--games", "40")
    assert result.out.splitlines()[-1].startswith("Nothing differed")
    assert "the placing is over, so the stock of mine plays no part" in result.err


def test_a_save_of_one_variant_can_be_compared_with_any_other_game(cli):
    cli(
        "play",
        "swaps",
        *HOUSE,
        "--given",
        "empty board",
        "--rule",
        "stock.toll=1",
        "--save",
        "s.json",
        stdin="1 1 1\n",
    )
    for game, names in (("black-ice", None), ("mines", ["mine"])):
        flags = ("--from", "s.json", *HOUSE, "--versus", game, "--record", "0", "--json")
        start = json.loads(cli("simulate", *flags).out)["start"]
        assert (start["game"], start.get("house_rules")) == (game, names)


def test_play_talks_through_a_games_own_functions(cli):
    Path("own.py").write_text(
        "import attrs, pig\n"
        "GAME = attrs.evolve(\n"
        "    pig.GAME, name='own', render_text=None, status=lambda state: 'Oink?',\n"
        "    read_answer=lambda state, text, rng: f'rolled {text}',\n"
        "    narrate=lambda state, event, cite=False: f'The pig {event}.',\n"
        ")"
    )
    out = cli("play", "own", "--load", "own.py", stdin="4").out
    assert ("The pig rolled 4." in out, out.endswith("Oink?\n")) == (True, True)


def test_a_built_in_game_with_another_step_is_told_by_its_own_effects(cli):
    Path("own.py").write_text(
        "import attrs\n"
        "from tabletop_rules import freeze_tag\n"
        "def step(state, event):\n"
        "    step = freeze_tag.step(state, 'penny hit nickel')\n"
        "    return step._replace(event=event)\n"
        "GAME = attrs.evolve(freeze_tag.GAME, name='own', step=step)"
    )
    out = cli("play", "own", "--load", "own.py", stdin="penny missed").out
    assert "Penny 1 collides with the nickel" in out


def test_a_game_made_of_a_built_in_ones_functions_keeps_its_flags(cli):
    Path("own.py").write_text(
        "from tabletop_rules import Game, freeze_tag\n"
        "names = 'read_options write_options new_game step parse_event legal_events outcome'\n"
        "parts = {n: getattr(freeze_tag.GAME, n) for n in [*names.split(), 'prompt', 'sides']}\n"
        "GAME = Game(name='own', **parts)"
    )
    own = "own", "--load", "own.py"
    assert (
        "= nickel missed" in cli("play", *own, "--given", "turn nickel", stdin="nickel missed").out
    )
    assert cli("simulate", *own, "--games", "2", "--hit", "0.9").status == 0
