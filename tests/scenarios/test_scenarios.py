from pathlib import Path

import attrs
import pig
import pytest
from games import STRATEGIES, each_game
from hypothesis import example, given
from hypothesis import strategies as st

from tabletop_rules import FormatError, Record, SetupError, TabletopError, black_ice, freeze_tag
from tabletop_rules.scenarios import parse, run, write

GAMES = freeze_tag.GAME, black_ice.GAME, pig.GAME
CLEAN = """\
format: 1  # optional
game: black ice
rules: traffic=parallel, stock.toll=2, distances.oil=0 0 1 1 2 2

scenario: Zoë's race
rules: turn_limit=none, stock.finger 4=1
players: red = Zoë, "Bo; Jr. # 2"; yellow = Cy
given toll at a3  # it's "here
given finger #4 at b9
rolled 3,5,1
expect red small at a3
expect effect caught
expect not effect crashed
refuse rolled 4
refuse red rolled 1,1,1 because wrong-turn
"""


def results(script):
    return [run(scenario, *GAMES) for scenario in parse(script, "f")]


def test_a_script_sets_up_and_plays():
    (result,) = results(CLEAN)
    assert (bool(result), str(result)) == (True, "f:5: passed: Zoë's race")
    assert result.record.start == black_ice.new_game(
        black_ice.Rules(
            traffic="parallel",
            turn_limit=None,
            stock={"toll": 2, "finger 4": 1},
            distances={"oil": (0, 0, 1, 1, 2, 2)},
        ),
        players={"red": ["Zoë", "Bo; Jr. # 2"], "yellow": "Cy"},
        given=["toll at a3", "finger 4 at b9"],
    )
    assert result.record.events == (black_ice.Roll((3, 5, 1)),)


def shouted(text):
    return text.upper().replace("ZOË", "Zoë").replace("BO; JR", "Bo; Jr").replace("CY", "Cy")


@pytest.mark.parametrize(
    "variant",
    [
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-16-le")),
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n") + "\x1a",
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \n\n\t  "),
        CLEAN.replace(" at ", "\tat\u00a0").replace("given ", "given\t").replace(": ", " :\t"),
        CLEAN.replace('"Bo', "\u201cBo").replace('2"', "2\u201d").encode(),
        CLEAN.replace('"Bo', "\u2018Bo").replace('2"', "2\u2019"),
        CLEAN.replace('"Bo', "'Bo").replace('2"', "2'"),
        CLEAN.replace("0 0 1 1 2 2", "0, 0, 1, 1, 2, 2").replace("wrong-turn", "wrong turn."),
        CLEAN.rstrip(),
        shouted(CLEAN),
    ],
    ids=range(15),
)
def test_files_as_people_save_them(variant):
    (result,) = results(variant)
    assert result, result
    assert result.record == results(CLEAN)[0].record


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ("game: black ice\nplayers: red = Łukasz".encode("cp1250"), 2),
        ("game: black ice\nplayers: red = Zoë".encode("cp1252"), 2),
        ("game: black ice\nplayers: red = Zoë\n# ".encode("utf-8-sig") + b"\x96", 3),
    ],
)
def test_no_other_encoding_is_guessed_at(script, line):
    with pytest.raises(FormatError, match=f"^Line {line}: .* Save the file as UTF-8"):
        results(script)


def test_headings_above_apply_to_all_and_later_ones_win():
    script = (
        "game: freeze tag\nrules: rescuer=any_free, limited_borders=true\nplayers: nickel = Bo\n"
    )
    first, second = results(script + "scenario: a\nrules: Limited Borders=false\nscenario: b")
    assert first.record.start.rules == freeze_tag.Rules(rescuer="any_free")
    assert second.record.start.rules == freeze_tag.Rules(rescuer="any_free", limited_borders=True)
    assert second.record.start.players["nickel"] == ("Bo",)


@pytest.mark.parametrize(
    ("line", "expected", "instead"),
    [
        ("expect red small at a4", "red small at a4", "red small at a3, caught by the toll"),
        ("expect not red large at c1", "not red large at c1", "red large at c1, clear"),
        ("expect red medium stacked", "red medium stacked", "red medium at b5, clear, not stacked"),
        ("expect ice at a3", "ice at a3", "toll at a3"),
        ("expect toll at a4", "toll at a4", "nothing at a4"),
        ("expect empty board", "empty board", "tokens on the board: 1"),
        ("expect race 2", "race 2", "race 1"),
        ("expect winner red", "winner red", "no winner, turn yellow, awaiting roll"),
        ("expect effect won", "effect won", "the last event's effects were moved, caught, moved"),
        ("expect not effect moved", "not effect moved", "the last event's effects were moved"),
        ("refuse rolled 1,1,1", "'rolled 1,1,1' is refused", "it is legal"),
        (
            "refuse passed because bad-dice",
            "'passed' is refused because bad-dice",
            "it is refused: A team may",
        ),
        ("rolled 7", "'rolled 7' is legal", "it is refused: This roll takes three dice"),
    ],
)
def test_a_failure_says_where_what_and_shows_the_position(line, expected, instead):
    (result,) = results(f"game: black ice\ngiven toll at a3\nrolled 3,5,1\n{line}\nrolled 1,1,1")
    assert (bool(result), result.status, len(result.record)) == (False, "failed", 1)
    assert str(result).startswith(
        f"f:4: failed: script\n  expected: {expected}\n  instead:  {instead}"
    )
    assert "$S>" in str(result)


@pytest.mark.parametrize(
    ("lines", "instead"),
    [
        ("game: freeze tag\nexpect penny 2 frozen", "penny 2 free"),
        (
            "game: freeze tag\npenny hit nickel, nickel hit penny, nickel hit penny\nexpect no winner",
            "winner nickel",
        ),
        ("game: pig\nexpect no winner\nexpect not no winner", "no winner"),
    ],
)
def test_other_games_say_what_is_true_instead(lines, instead):
    assert results(lines)[0].message.endswith(f"instead:  {instead}")


@pytest.mark.parametrize(
    ("lines", "number", "cause"),
    [
        ("game: chess", 2, "no game 'chess': use freeze-tag, black-ice or pig"),
        ("format: 2", 2, "reads format 1"),
        ("format: 2\nformat: 3", 2, "not '2'"),
        ("rule: rescuer=any_free", 2, "Did you mean 'rules'"),
        ("rules: limited_borders", 2, "NAME=VALUE"),
        (
            "rules: rescuer=any_free\nrules: limited_border=true\ngiven turn nickel",
            3,
            "'limited_borders'",
        ),
        ("rules: " + ",".join(f"a{n}=1" for n in range(300)), 2, "at most 250"),
        ("players: Ann", 2, "SIDE = NAME"),
        ("players: pennies = Ann, nickel = Bo", 2, "put ';' between sides"),
        ('players: pennies = "Ann', 2, "quotes round the whole"),
        ("players: pennies =", 2, "A name is text"),
        ("given penny 1 free\ngiven penny 1 frozen\ngiven turn nickel", 3, "conflicts"),
        ("given penny 1 free\ngiven penny 9 frozen\ngiven turn nickel", 3, "1, 2 or 3"),
        ("penny missed\ngiven turn nickel", 3, "Set-up comes before"),
        ("expect turn pennies\nrules: rescuer=any_free", 3, "Set-up comes before"),
        ("penny missed\npenny hit penny # 2 is frozen", 3, "number sign or a comment"),
        ("penny mised", 2, "Cannot read"),
        ("refuse penny mised", 2, "Cannot read"),
        ("refuse", 2, "Cannot read"),
        ("refuse passed because", 2, "no refusal code ''"),
        ("refuse passed because cant-pass", 2, "Did you mean 'cannot-pass'"),
        ("expect not penny 9 frozen", 2, "Cannot read"),
        ("expect not effect frozen", 2, "no event yet"),
        ("penny missed\nexpect not effect crashed", 3, "no effect kind 'crashed'"),
        ("game: pig\nrolled 2\nexpect not effect lsot", 4, "list its effect_kinds"),
        ("game: pig\nexpect not winner nroth", 3, "Cannot read"),
        ("game: pig\nexpect total 0", 3, "pig has no other facts"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_no_check_passes_by_accident(lines, number, cause):
    (result,) = results(f"game: freeze tag\n{lines}")
    assert (result.status, result.line) == ("error", number)
    assert cause in result.message


@pytest.mark.parametrize("script", ["", "# nothing\n", "penny missed"])
def test_a_file_needs_a_game(script):
    assert "Name the game" in results(script)[0].message


def test_one_bad_scenario_does_not_hide_the_others():
    script = "game: freeze tag\npassed\nscenario: a\nwat: 1\nscenario: b\npassed\nscenario: c\npenny missed"
    outcomes = [(result.status, result.line) for result in results(script)]
    assert outcomes == [("error", 2), ("error", 4), ("failed", 6), ("passed", 7)]


def test_bad_arguments():
    with pytest.raises(FormatError, match="64 MB"):
        parse(bytes(64_000_001))
    assert parse(CLEAN, Path("f")) == parse(CLEAN, "f")
    for arguments in ([Path("f")], [CLEAN, None], [CLEAN, 3]):
        with pytest.raises(TabletopError, match="Expected"):
            parse(*arguments)
    for call in (lambda: run(CLEAN), lambda: run(parse(CLEAN)[0], black_ice), lambda: write(None)):
        with pytest.raises(TabletopError, match="Expected"):
            call()


@each_game
@given(data=st.data())
def test_a_written_record_replays(game, data):
    record = data.draw(STRATEGIES[game].records())
    (result,) = results(write(record))
    assert result
    assert result.record == record


@given(st.lists(st.text(min_size=1, max_size=20).filter(str.strip), min_size=1, max_size=3))
@example(['# , ; = " \\', "\u201cZoë\u201d 'x'", " a\n\\u0041 \U000e0001"])
@example(["\u2018a\u2019", "'b'", "penny # 1"])
def test_any_name_survives_json_and_a_script(names):
    record = Record(black_ice.GAME, black_ice.new_game(players={"red": names, "yellow": names}))
    assert results(write(record).encode())[0].record == record
    assert Record.from_json(black_ice.GAME, record.to_json()) == record


def test_a_script_says_only_what_is_not_the_default():
    start = freeze_tag.new_game(
        freeze_tag.Rules(limited_borders=True), players={"nickel": "Bo, Jr."}
    )
    assert write(
        Record(freeze_tag.GAME, start).append("penny knocked nickel off")
    ).splitlines() == [
        "format: 1",
        "game: freeze-tag",
        "rules: limited_borders=true",
        'players: nickel = "Bo, Jr."',
        "penny 1 hit nickel, nickel went off",
        "expect winner pennies",
    ]


def test_write_says_why_a_start_cannot_be_given():
    with pytest.raises(SetupError, match="middle of the opening"):
        write(Record(freeze_tag.GAME, freeze_tag.apply(freeze_tag.new_game(), "penny missed")))


def late_race(game):
    start = game.new_game(
        black_ice.Rules(turn_limit=3), players={"red": ["A", "B"]}, given="race 1"
    )
    return Record(game, game.apply(start, "rolled 1,1,1")).append("rolled 1,1,1")


def test_write_keeps_the_turn_and_its_roller():
    for late in late_race(black_ice.GAME), late_race(black_ice.GAME).append("rolled 1,1,1"):
        assert results(write(late))[0].record == late


def test_write_refuses_play_that_depends_on_what_a_hosts_facts_drop():
    def facts(state):
        return [fact for fact in black_ice.facts(state) if "turns" not in fact]

    with pytest.raises(SetupError, match="bookkeeping"):
        write(late_race(attrs.evolve(black_ice.GAME, facts=facts)).append("rolled 1,1,1"))


def test_a_misspelt_keyword_is_suggested():
    (scenario,) = parse("game: black ice\nExcept red small at a0")
    assert run(scenario, black_ice.GAME).message.endswith("Did you mean 'expect'?")
