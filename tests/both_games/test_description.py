"""A lobby, written from `describe()` alone."""

import json
import pickle

import attrs
import house_rules
import pig
import pytest
from games import each_game
from house_kit import Gravel, rule
from schemas import definitions, validator

from tabletop_rules import Game, Option, SetupError
from tabletop_rules import black_ice as bi
from tabletop_rules import freeze_tag as ft

GRAVEL = bi.variant("gravel", Gravel(), house_rules.PileUp())
each_kind_of_game = pytest.mark.parametrize("game", [bi.GAME, ft.GAME, GRAVEL, pig.GAME], ids=repr)


def fields_of(option, value):
    """What a form sends for an option: text, with a field for each entry of a table."""
    if option["kind"] not in ("counts", "tables"):
        return {option["name"]: str(value)}
    return {f"{option['name']}.{key}": str(entry).strip("[]") for key, entry in value.items()}


@each_kind_of_game
def test_a_form_left_as_it_is_gives_the_default_rules(game):
    about = game.describe()
    assert json.loads(json.dumps(about)) == about
    form = {k: v for each in about["options"] for k, v in fields_of(each, each["default"]).items()}
    assert form.keys() == game.write_options(game.read_options({})).keys()
    assert game.read_options(form) == game.read_options({})
    assert {each["rule"] for each in about["options"]} <= about["rulebook"].keys()
    assert set(about["tokens"].values()) <= about["rulebook"].keys()


@each_game
def test_what_the_form_allows_is_read_and_anything_else_names_its_option(game):
    room = {"track_length": "200", "stock.toll": "1"} if game is bi else {}
    for option in game.GAME.describe()["options"]:
        least, most = option["minimum"], option["maximum"]
        match option["kind"]:
            case "switch":
                good, bad = [True, False], ["maybe"]
            case "choice":
                good, bad = option["choices"], ["maybe"]
            case "number":
                good, bad = [least, most], [least - 1, most + 1, None]
            case "limit":
                good, bad = [least, most, None], [least - 1, most + 1]
            case "counts":
                good, bad = ([{"toll": n} for n in ns] for ns in ([least, most], [-1, most + 1]))
            case "tables":
                good, bad = [{"oil": [least, most] * 3}], [{"oil": [most + 1] * 6}]
        for value in good:
            game.GAME.read_options(room | fields_of(option, value))
        for value in bad:
            with pytest.raises(SetupError) as error:
                game.GAME.read_options(room | fields_of(option, value))
            assert error.value.options == (option["name"],)


@pytest.mark.parametrize(
    ("set_up", "options"),
    [
        (lambda: bi.Rules(senior_gap=0, traffic="both"), ("traffic", "senior_gap")),
        (lambda: bi.Rules(track_length=3), ("stock",)),
        (lambda: bi.Rules(distances={"red": [1] * 6}, stock={"oil": 1}), ("distances", "stock")),
        (lambda: ft.GAME.read_options({"Pennys": "2", "Turn Limit": "0"}), ("pennys", "turn_limit")),
        (lambda: GRAVEL.read_options({"Stock.toll": "1" * 1001}), ("stock",)),
        (lambda: bi.new_game(players={"blue": "Ann"}, given="toll at a0"), (None, None)),
    ],
)  # fmt: skip
def test_each_fault_has_its_option(set_up, options):
    with pytest.raises(SetupError) as error:
        set_up()
    copy = pickle.loads(pickle.dumps(error.value))
    assert (copy.options, len(copy.faults)) == (options, len(options))


def test_an_option_in_full():
    (gap,) = (option for option in bi.GAME.options if option.name == "senior_gap")
    assert gap == Option(
        name="senior_gap",
        kind="number",
        default=8,
        minimum=1,
        maximum=200,
        rule="BI9",
        help="The lead that makes a senior let go.",
    )


@each_game
def test_the_description_and_the_schema_agree(game):
    about, schema = game.GAME.describe(), definitions(game)
    validator(game, "description").validate(about)
    assert about["refusal_codes"] == schema["refusal"]["properties"]["code"]["enum"]
    assert set(about["outcome_reasons"]) == set(schema["reason"]["enum"])
    most = (GRAVEL if game is bi else game.GAME).describe()
    for part in ("prompt", "event", "effect"):
        kinds = [each["properties"]["kind"] for each in schema[part].get("oneOf", [schema[part]])]
        listed = {kind for each in kinds for kind in each.get("enum") or [each["const"]]}
        assert set(most[f"{part}_kinds"]) == listed


@each_game
def test_max_players_is_what_a_side_takes(game):
    side, most = game.GAME.sides[0], game.GAME.max_players
    assert len(game.new_game(players={side: ["Ann"] * most}).players[side]) == most
    with pytest.raises(SetupError):
        game.new_game(players={side: ["Ann"] * (most + 1)})


def test_a_variant_describes_its_house_rules():
    about = GRAVEL.describe()
    validator(bi, "description").validate(about)
    assert list(about["rulebook"])[-3:] == ["BI19", "loose gravel", "pile-up"]
    assert about["rulebook"]["pile-up"] == {
        "title": "Pile-up",
        "text": "A crash wrecks both pieces.",
    }
    assert about["rulebook"]["loose gravel"]["text"] == "A house rule, with no description."
    assert about["tokens"] == bi.GAME.describe()["tokens"] | {"loose gravel": "loose gravel"}
    assert len(bi.GAME.rulebook) == 19


def test_a_docstring_becomes_paragraphs_without_its_examples():
    doc = "Two\n    lines.\n    \n    More.\n\n    >>> 1\n    1\n    "
    game = bi.variant("trial", rule(on_stop=lambda race, piece: None, __doc__=doc))
    assert game.rulebook["test"].text == "Two lines.\n\nMore."


def test_a_game_with_only_the_required_fields_describes_what_it_has():
    required = [field.name for field in attrs.fields(Game) if field.default is attrs.NOTHING]
    bare = Game(**{name: getattr(pig.GAME, name) for name in required})
    described = {key: value for key, value in bare.describe().items() if value}
    assert described == {"kind": "game", "name": "pig", "max_players": 1}


@each_kind_of_game
def test_a_game_is_still_a_value(game):
    copy = pickle.loads(pickle.dumps(game))
    assert (copy, hash(copy)) == (game, hash(game))


def parts_of(schema):
    yield schema
    inner = [
        *schema.get("properties", {}).values(),
        *schema.get("anyOf", ()),
        *schema.get("oneOf", ()),
    ]
    for part in (*inner, schema.get("items"), schema.get("additionalProperties")):
        if isinstance(part, dict):
            yield from parts_of(part)


@each_game
def test_every_part_of_a_schema_has_a_type_that_strict_tools_accept(game):
    """A generator of TypeScript takes a part with no type for an object.

    Ajv's strict mode allows a list of types only if it is one type and null.
    """
    for part in parts_of({"anyOf": definitions(game).values()}):
        assert part.keys() & {"type", "enum", "const", "$ref", "anyOf", "oneOf"}, part
        if isinstance(part.get("type"), list):
            assert len(set(part["type"]) - {"null"}) == 1, part
