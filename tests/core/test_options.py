"""An option is declared once. Everything else that speaks of it must agree with that."""

import re
from importlib.resources import files

import attrs
import pytest
import schemas
from games import STRATEGIES, each_game
from hypothesis import find

from tabletop_rules import SetupError
from tabletop_rules.core._messages import raise_faults
from tabletop_rules.core._options import (
    Choice,
    Limit,
    Number,
    Switch,
    Table,
    about,
    options_of,
    public_options,
    read_options,
    settle_options,
    usage,
    write_options,
)
from tabletop_rules.testing._tape import option_values


@each_game
def test_the_rulebooks_table_is_the_declarations(game):
    rulebook = files(game).joinpath("rules.md").read_text(encoding="utf-8")
    table = rulebook.partition("\n## Options\n")[2].partition("\n## ")[0].replace("`", "")
    rows = re.findall(r"(?m)^\| (.+) \| (.+) \| (.+) \| ([A-Z]{2}\d+) \|$", table)
    assert rows == [(usage(o)[0], o.help, usage(o)[1], o.rule) for o in game.GAME.options]


@each_game
def test_the_schema_is_the_declarations(game):
    definitions = schemas.definitions(game)
    properties = definitions["state"]["properties"]["rules"]["properties"]
    options = options_of(game.Rules)
    assert list(properties) == [option.name for option in options]
    for option in options:
        schema, values = properties[option.name], option.values
        schema = definitions[schema["$ref"].split("/")[-1]] if "$ref" in schema else schema
        match values:
            case Switch():
                assert schema == {"type": "boolean"}
            case Choice():
                assert schema == {"enum": list(values.choices)}
            case Number():
                assert schema == {
                    "type": "integer",
                    "minimum": values.minimum,
                    "maximum": values.maximum,
                }
            case Limit():
                number = {"type": "integer", "minimum": values.minimum, "maximum": values.maximum}
                assert schema == {"anyOf": [number, {"type": "null"}]}
            case _:
                assert (isinstance(values, Table), schema["type"]) == (True, "object")


@each_game
def test_help_lists_every_option_with_its_default_first(game):
    defaults = game.GAME.write_options(game.Rules())
    for option in game.GAME.options:
        label, values = usage(option)
        assert f"{label} ({option.rule}): {values}\n    {option.help}" in game.Rules.__doc__
        if label == option.name:
            assert values.startswith(f"{defaults[option.name]}, ")


@each_game
def test_the_strategy_varies_every_option(game):
    usual = game.Rules()
    for name in sorted(option.name for option in options_of(game.Rules)):
        assert find(STRATEGIES[game].rules(), lambda r, n=name: getattr(r, n) != getattr(usual, n))


@attrs.frozen(kw_only=True)
class Toy:
    laps: int = attrs.field(default=3, metadata=about("T1", Number(2, 5), "The laps in a race."))
    wet: bool = attrs.field(default=True, metadata=about("T2", Switch(), "Whether it rains."))

    def __attrs_post_init__(self):
        raise_faults(settle_options(self))


def test_a_declaration_is_all_that_an_option_needs():
    assert read_options(Toy, {"Laps": "5", "wet": "False"}) == Toy(laps=5, wet=False)
    assert write_options(Toy()) == {"laps": "3", "wet": "true"}
    assert dict(map(usage, public_options(Toy))) == {"laps": "3, or 2 to 5", "wet": "true, false"}
    assert set(option_values(Toy)["laps"]) == {2, 3, 5}
    with pytest.raises(SetupError) as error:
        Toy(laps=6, wet=1)
    assert error.value.faults == (
        "laps must be a whole number from 2 to 5, not 6.",
        "wet must be true or false, not 1.",
    )
