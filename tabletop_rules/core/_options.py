"""Checking a game's options, and turning them to and from text."""

import re
from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import Any, TypeVar, cast

import attrs

from ._errors import SetupError, wrong_type
from ._scanner import MAX_DIGITS
from ._sentences import listed, quote, suggestion

T = TypeVar("T")
ChoiceT = TypeVar("ChoiceT", bound=StrEnum)

_CONSTANTS = {"true": True, "false": False, "none": None}


def member(choices: type[ChoiceT], value: object) -> ChoiceT:
    """The member that `value` spells. Anything else passes through, for a check to report."""
    for choice in choices:
        if isinstance(value, str) and choice == value:
            return choice
    return cast("ChoiceT", value)


def is_whole(value: object, least: int, most: int) -> bool:
    """Whether this is an integer in range. ``True`` and ``3.0`` are not."""
    return type(value) is int and least <= value <= most


def choice_faults(rules: Any) -> Iterator[str]:
    """What is wrong with the options that are switches or choices."""
    for field in attrs.fields(type(rules)):
        values = _values(field.default)
        if values and type(value := getattr(rules, field.name)) is not type(field.default):
            wanted = "a bool" if isinstance(value, str) and value in values else listed(values)
            yield f"{field.name} must be {wanted}, not {quote(value)}."


def choice_help(rules_type: type[Any]) -> tuple[tuple[str, str], ...]:
    """Each switch or choice with its values, the default first."""
    fields = attrs.fields(rules_type)
    return tuple((f.name, ", ".join(values)) for f in fields if (values := _values(f.default)))


def _values(default: object) -> list[str]:
    if isinstance(default, bool):
        return [value_text(default), value_text(not default)]
    return list(type(default)) if isinstance(default, StrEnum) else []


def value_text(value: object) -> str:
    return str(value).lower()


def read_value(text: str) -> object:
    """``true``, ``false``, ``none``, a whole number, or else a choice's name."""
    word = option_name(text)
    if re.fullmatch(rf"[-+]?[0-9]{{1,{MAX_DIGITS}}}", text.strip()):
        return int(text.strip())
    return _CONSTANTS.get(word, word)


def option_name(text: str) -> str:
    """``Limited Borders`` and ``limited-borders`` both name ``limited_borders``."""
    return re.sub(r"(?<=[a-z])[-\s]+(?=[a-z])", "_", text.strip().lower())


def option_items(options: Mapping[str, str]) -> list[tuple[str, str]]:
    if not isinstance(options, Mapping) or not all(
        isinstance(text, str) for item in options.items() for text in item
    ):
        raise wrong_type("options as a mapping of text to text", options)
    return list(options.items())


def option_names(rules_type: type[Any]) -> list[str]:
    return [field.name for field in attrs.fields(rules_type) if field.init]


def build_rules(rules_type: type[T], values: Mapping[str, object]) -> T:
    """Rules from options by name, with unknown names reported beside every other fault."""
    names = option_names(rules_type)
    faults = [
        f"There is no option {quote(name)}."
        + (suggestion(name, names) or f" The options are {listed(names, 'and')}.")
        for name in values
        if name not in names
    ]
    try:
        rules = rules_type(**{name: values[name] for name in names if name in values})
    except SetupError as error:
        raise SetupError(*faults, *error.faults) from None
    if faults:
        raise SetupError(*faults)
    return rules
