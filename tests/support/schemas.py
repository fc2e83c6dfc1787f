"""The shipped JSON Schemas, ready to check one kind of thing."""

import json
from functools import cache
from importlib.resources import files

from jsonschema import Draft202012Validator


@cache
def definitions(game):
    schema = json.loads(
        (files("tabletop_rules") / "schemas" / f"{game.GAME.name}.schema.json").read_bytes()
    )
    Draft202012Validator.check_schema(schema)
    return schema["$defs"]


@cache
def validator(game, part):
    return Draft202012Validator({"$defs": definitions(game), "$ref": f"#/$defs/{part}"})
