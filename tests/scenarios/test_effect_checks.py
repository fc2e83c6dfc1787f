"""`expect effect KIND with FIELD=VALUE`."""

import attrs
import pig
import pytest
from games import STRATEGIES, each_game
from house_kit import Deer, Gravel, Mud, OilSlick, Tailwind
from hypothesis import given
from hypothesis import strategies as st
from scripts import effect_line, played
from typed import wide

from tabletop_rules import NotationError, Record, black_ice, freeze_tag
from tabletop_rules.scenarios import parse, run, write

CRASH = 'players: yellow = "Bo, Jr."|given ducks at a1|given yellow small at c2|rolled 1,1,2'
VARIANT = black_ice.variant("mixed", Deer(), Gravel(), Mud(), OilSlick(), Tailwind())
WITH_DATA = attrs.evolve(pig.GAME, to_dict=lambda effect: effect._asdict())


@pytest.mark.parametrize(
    "check",
    [
        "effect crashed with piece=red large, into=yellow small",
        "effect crashed with piece=red large and into=yellow small",
        "Effect Crashed WITH Piece = Red Large; into=yellow_small, and block=C2.",
        wide("effect crashed with piece=red large,into=yellow small"),
        "effect moved with from=b0, to=b1, cause=die, rule=BI4",
        "effect caught with distances=-1, -2, -3, -4, -5, -6, token=ducks",
        "effect turn started with turn=02, player=“Bo, Jr.”",
        "not effect crashed with piece=red small",
        "not effect moved with piece=red small, to=b1",  # Both are there, but not in one effect.
        "not effect won with reason=most pieces",
        "not effect held with spent=True, token=toll",
        "not effect placed with token=finger #4",
    ],
)
def test_fields_must_all_be_in_one_effect(check):
    assert played(f"{CRASH}|expect {check}").message == ""
    assert played(f"{CRASH}|expect not {check}").status == "failed"


@pytest.mark.parametrize(
    ("check", "instead"),
    [
        ("moved with to=a2", "effect moved with to=a1; and with to=b1; and with to=c2"),
        ("won with winner=red", "the last event's effects were moved, caught, moved, moved, "),
    ],
)
def test_a_failure_gives_the_fields_as_they_were(check, instead):
    assert f"instead:  {instead}" in played(f"{CRASH}|expect effect {check}").message


@pytest.mark.parametrize("opening", ["", "not", "chance 0"])
@pytest.mark.parametrize(
    ("check", "cause"),
    [
        ("crashed with peice=red large", "no field 'peice' to check in crashed. Did you mean"),
        ("won with piece=red large", "Use rule, winner or reason."),
        ("moved with from_block=a0", "no field 'from_block'"),
        ("moved with text=x", "no field 'text'"),
        ("finished with piece=red lrage", "Did you mean 'red large'?"),
        ("finished with block=g1", "Use one from a0 to f43."),
        ("finished with block=a44", "block cannot be 'a44'"),
        ("released with token=oil", "token cannot be 'oil'"),
        ("caught with token=roadkill", "token cannot be 'roadkill'"),
        ("won with reason=luck", "Use most pieces, tree or turn limit."),
        ("stack-failed with cause=toll", "Use chip or die."),
        ("held with spent=1", "Use true or false."),
        ("moved with rule=BI20", "rule cannot be"),
        ("turn-started with player=Cy", "player cannot be"),
        ("turn-started with turn=0", "turn is a number from 1"),
        ("turn-started with turn=x", "turn is a number from 1"),
        ("caught with distances=1 2 3", "distances cannot be"),
        ("crashed with piece=red large into=red small", "piece cannot be"),
        ("crashed with piece=red large, piece=red small", "comes twice"),
        *((f"crashed with {text}", "NAME=VALUE") for text in ("", "piece", "piece=", "=a3")),
        (f"crashed with piece={'x' * 10_000}", "the limit is 10,000"),
        ("crashd with piece=red large", "no effect kind 'crashd'"),
    ],
    ids=lambda value: value[:30],
)
def test_an_unknown_field_or_value_is_an_error(opening, check, cause):
    result = played(f"{CRASH}|expect {opening} effect {check}")
    assert result.status == "error"
    assert cause in result.message


def test_the_values_follow_the_rules():
    lines = "penny missed|expect not effect frozen with penny=4"
    assert "Use 1, 2 or 3." in played(lines, freeze_tag.GAME).message
    assert played(f"rules: pennies=4|{lines}", freeze_tag.GAME)
    with pytest.raises(NotationError, match="no effect kind 'crashed'"):
        freeze_tag.GAME.effect_fields(freeze_tag.new_game(), "crashed")


def check_every_effect(record):
    game = record.game
    lines = write(Record(game, record.start)).splitlines()
    for step in record.replay():
        lines += [str(step.event), *(effect_line(game.to_dict(each)) for each in step.effects)]
    assert run(parse("\n".join(lines))[0], game).message == ""


@each_game
@given(data=st.data())
def test_any_effect_can_be_expected_as_its_data_has_it(game, data):
    check_every_effect(data.draw(STRATEGIES[game].records(max_events=20)))


@given(STRATEGIES[black_ice].records(game=VARIANT, max_events=20))
def test_so_can_a_variants(record):
    check_every_effect(record)


@pytest.mark.parametrize(
    ("game", "check", "status", "message"),
    [
        (pig.GAME, "effect raised with rule=P1", "error", "'with' needs pig to have to_dict"),
        (pig.GAME, "chance 0 effect lsot", "error", "needs pig to list its effect_kinds"),
        (pig.GAME, "chance 0 not effect raised", "passed", ""),
        (WITH_DATA, "effect raised with rule=P1", "passed", ""),
        (WITH_DATA, "effect raised with rule=P2", "failed", "effect raised with rule=p1"),
        (WITH_DATA, "effect raised with ruel=P1", "error", "Did you mean 'rule'?"),
        (
            attrs.evolve(WITH_DATA, effect_kinds=("raised",)),
            "not effect raised with rule=P9",
            "error",
            "needs pig to have effect_fields",
        ),
    ],
)
def test_a_hosts_game_is_told_what_it_lacks(game, check, status, message):
    result = played(f"rolled 2|expect {check}", game)
    assert result.status == status
    assert message in result.message


@pytest.mark.parametrize(("value", "status"), [("-3", "passed"), ("3", "failed"), ("-10", "error")])
def test_a_field_can_be_negative(value, status):
    fields = {"delta": range(-9, 10)}
    game = attrs.evolve(pig.GAME, to_dict=lambda _: {"delta": -3}, effect_fields=lambda *_: fields)
    assert played(f"rolled 2|expect effect raised with delta={value}", game).status == status


@pytest.mark.parametrize("kinds", [(), ("hit-with-stick",)])
def test_a_games_own_kind_can_have_with_in_it(kinds):
    effects = (pig.Effect("hit-with-stick", "P1"),)
    step = lambda state, event: pig.step(state, event)._replace(effects=effects)  # noqa: E731
    game = attrs.evolve(pig.GAME, step=step, effect_kinds=kinds)
    assert played("rolled 2|expect effect hit with stick", game)


@pytest.mark.parametrize(
    ("red", "yellow", "typed", "status"),
    [
        ("Cy", "ann!", "Ann", "error"),
        ("Cy", "ann!", "Ann!", "passed"),
        ("Ann", "ann!", "Ann", "failed"),
        ("Ann", "ann!", "ann!", "passed"),
        ("ann", "ann!", "ann!", "passed"),
        ("Ann", "ann", "Ann", "failed"),
        ("Ann", "ann", "ann.", "passed"),
        ("Ann", "ann", "ANN", "error"),
        ("7", "007", "7", "failed"),
        ("Jo Jo", "Jo-Jo", "Jo Jo", "failed"),
        ("Jo Jo", "Jo-Jo", "Jo-Jo", "passed"),
        ("Cy", "Ann", '"ANN"!', "passed"),
        ("Cy", "O'Neil", "O\N{RIGHT SINGLE QUOTATION MARK}Neil", "passed"),
    ],
)
def test_a_name_stands_for_one_player(red, yellow, typed, status):
    game = f'players: red = "{red}"; yellow = "{yellow}"|given empty board|rolled 1,1,1'
    assert played(f"{game}|expect effect turn-started with player={typed}").status == status
