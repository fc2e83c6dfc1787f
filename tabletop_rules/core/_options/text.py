"""Options as text, the way scripts and command lines give them."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from .._errors import Fault, raise_faults, wrong_type
from .._sentences import quote
from .._text.scanner import MAX_DIGITS
from .._text.typed import NUMBER_WORDS, normalise, normalise_phrase
from .declaring import Switch, Table, build_rules, options_of, value_text

T = TypeVar("T")

_MAX_OPTION = 1000  # Characters in a name or a value.
_NUMBER = re.compile(rf"[-+]?[0-9]{{1,{MAX_DIGITS}}}")
_CONSTANTS = {"true": True, "false": False, "none": None, **NUMBER_WORDS}
SWITCHED = {"yes": True, "on": True, "no": False, "off": False}


def read_options(
    rules_type: type[T], options: Mapping[str, str], make: Callable[..., T] | None = None
) -> T:
    if not isinstance(options, Mapping) or not all(
        isinstance(text, str) for item in options.items() for text in item
    ):
        raise wrong_type("options as a mapping of text to text", options)
    raise_faults(
        Fault(
            as_name(label[:_MAX_OPTION].partition(".")[0]),
            f"The option {quote(label)} is over the limit of {_MAX_OPTION:,} characters.",
        )
        for label, text in options.items()
        if max(len(label), len(text.strip())) > _MAX_OPTION
    )
    plain = [(normalise(label), normalise_phrase(text)) for label, text in options.items()]
    return build_rules(rules_type, _values(rules_type, plain), make)


def _values(rules_type: type, options: Iterable[tuple[str, str]]) -> dict[str, object]:
    declared = {option.name: option.values for option in options_of(rules_type)}
    values: dict[str, object] = {}
    tables: dict[str, dict[str, object]] = {}
    for label, text in options:
        head, dot, key = label.partition(".")
        kind = declared.get(as_name(head))
        if dot and isinstance(kind, Table):
            key, entry = kind.read_entry(key, text)
            tables.setdefault(as_name(head), {})[key] = entry
        elif isinstance(kind, Switch) and as_name(text) in SWITCHED:
            values[as_name(label)] = SWITCHED[as_name(text)]
        else:
            values[as_name(label)] = read_value(text)
    return {**tables, **values}


def write_options(rules: object) -> dict[str, str]:
    """Every option, with the tables' entries last."""
    values, entries = {}, {}
    for option in options_of(type(rules)):
        value = getattr(rules, option.name)
        if isinstance(option.values, Table):
            for key, text in option.values.write_entries(value).items():
                entries[f"{option.name}.{key}"] = text
        else:
            values[option.name] = value_text(value)
    return values | entries


def read_value(text: str) -> object:
    """``true``, ``false``, ``none``, a whole number, or else a choice's name."""
    if _NUMBER.fullmatch(text.strip()):
        return int(text.strip())
    word = as_name(text)
    return _CONSTANTS.get(word, word)


def as_name(text: str) -> str:
    """``Limited Borders`` and ``limited-borders`` both name ``limited_borders``."""
    return re.sub(r"(?<=[a-z])[-\s]+(?=[a-z])", "_", text.strip().lower())
