"""Declaring a game's options. Their checks, help, text form and strategies follow from that.

An option is a field of the game's `Rules`, with `about(...)` as its metadata.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import StrEnum
from inspect import cleandoc
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

import attrs

from ._game import Option
from ._messages import Fault, SetupError, listed, quote, raise_faults, suggestion, wrong_type
from ._text import MAX_DIGITS, MAX_NUMBER, NUMBER_WORDS, normalise, normalise_phrase
from ._values import FrozenMap, builtin, is_whole, member

T = TypeVar("T")


class Switch:
    """The values `True` and `False`."""

    kind = "switch"

    def faults(self, name: str, value: object, default: object) -> Iterator[str]:
        if type(value) is not bool:
            spelled = isinstance(value, str) and value in ("true", "false")
            wanted = "a bool" if spelled else listed(map(value_text, (default, not default)))
            yield f"{name} must be {wanted}, not {quote(value)}."


class Choice:
    """The members of an enum. The first member is the default."""

    kind = "choice"

    def __init__(self, choices: type[StrEnum]) -> None:
        self.choices = choices

    def faults(self, name: str, value: object, default: object) -> Iterator[str]:
        if type(value) is not self.choices:
            yield f"{name} must be {listed(self.choices)}, not {quote(value)}."


class Number:
    """The whole numbers in a range."""

    kind = "number"

    def __init__(self, minimum: int, maximum: int) -> None:
        self.minimum, self.maximum = minimum, maximum

    def faults(self, name: str, value: object, default: object) -> Iterator[str]:
        if not is_whole(value, self.minimum, self.maximum):
            wanted = f"a whole number from {self.minimum} to {self.maximum}"
            yield f"{name} must be {wanted}, not {quote(value)}."


class Limit:
    """The positive whole numbers, and `None` for no limit."""

    kind, minimum, maximum = "limit", 1, MAX_NUMBER

    def faults(self, name: str, value: object, default: object) -> Iterator[str]:
        if value is not None and not is_whole(value, self.minimum, self.maximum):
            wanted = f"none, or a positive whole number of up to {MAX_DIGITS} digits"
            yield f"{name} must be {wanted}, not {quote(value)}."


class Table(ABC):
    """A mapping, set one entry at a time: ``stock.toll=2``. A game's subclass defines entries."""

    kind: str
    minimum: int  # The bounds on each number in an entry.
    maximum: int

    @abstractmethod
    def faults(self, name: str, value: object, default: object) -> Iterator[str]:
        """A sentence for each thing that is wrong with a value."""

    @abstractmethod
    def read_entry(self, key: str, text: str) -> tuple[str, object]:
        """One entry's key and value."""

    @abstractmethod
    def write_entries(self, table: Any) -> Mapping[str, str]:
        """The table as text by key, in the form that `read_entry` reads."""


Values: TypeAlias = Switch | Choice | Number | Limit | Table


class Declaration(NamedTuple):
    """One option: the `values` that it takes, the `rule` that it bears on, and its `help`."""

    name: str
    default: object
    values: Values
    rule: str
    help: str


def about(rule: str, values: Values, help: str) -> dict[str, Any]:
    """The metadata that makes a field an option."""
    return {"rule": rule, "values": values, "help": help}


def choice_or_text(value: str) -> Any:
    """Does nothing, but lets type checkers accept text, which `settle_options` later converts."""
    return value


def limit_or_text(value: int | Literal["none"] | None) -> int | None:
    return None if value == "none" else value


def options_of(rules_type: type[Any]) -> list[Declaration]:
    fields = (field for field in attrs.fields(rules_type) if field.metadata)
    return [Declaration(field.name, field.default, **field.metadata) for field in fields]


def public_options(rules_type: type[Any]) -> tuple[Option, ...]:
    return tuple(
        Option(
            name=name,
            kind=values.kind,
            default=FrozenMap(default) if isinstance(default, dict) else default,
            choices=tuple(getattr(values, "choices", ())),
            minimum=getattr(values, "minimum", None),
            maximum=getattr(values, "maximum", None),
            rule=rule,
            help=help,
        )
        for name, default, values, rule, help in options_of(rules_type)
    )


def option_names(rules_type: type[Any]) -> list[str]:
    return [option.name for option in options_of(rules_type)]


def settle_options(rules: object) -> list[Fault]:
    """Convert each option of a new `Rules` to its proper type, in place, and return all faults."""
    faults: list[Fault] = []
    for option in options_of(type(rules)):
        value = builtin(getattr(rules, option.name))
        if isinstance(option.values, Choice):
            value = member(option.values.choices, value)
        object.__setattr__(rules, option.name, value)
        sentences = option.values.faults(option.name, value, option.default)
        faults += (Fault(option.name, sentence) for sentence in sentences)
    return faults


def build_rules(
    rules_type: type[T], values: Mapping[str, object], make: Callable[..., T] | None = None
) -> T:
    """Build rules from option values by name. One error reports unknown names and bad values.

    `make` is called in place of the type, if the rules need more than their options.
    """
    names = option_names(rules_type)
    unknown = (_no_such_option(name, names) for name in values if name not in names)
    faults: Iterable[Fault] = ()
    try:
        rules = (make or rules_type)(**{name: values[name] for name in names if name in values})
    except SetupError as error:
        faults = map(Fault, error.options, error.faults)
    raise_faults(unknown, faults)
    return rules


def _no_such_option(name: str, names: list[str]) -> Fault:
    hint = suggestion(name, names) or f" The options are {listed(names, 'and')}."
    return Fault(name, f"There is no option {quote(name)}.{hint}")


def value_text(value: object) -> str:
    return str(value).lower()


def usage(option: Option) -> tuple[str, str]:
    """For help: the option's name as it is typed, and its values, the default first."""
    name, default = option.name, value_text(option.default)
    match option.kind:
        case "switch":
            return name, f"{default}, {value_text(not option.default)}"
        case "choice":
            return name, ", ".join(dict.fromkeys([str(option.default), *option.choices]))
        case "number" if None not in (option.minimum, option.maximum):
            return name, f"{default}, or {option.minimum} to {option.maximum}"
        case "limit":
            return name, ", ".join(dict.fromkeys([default, "any positive number", "none"]))
        case "counts":
            return f"{name}.TOKEN", "a count; such entries together are the whole stock"
        case "tables":
            return f"{name}.TOKEN", "six distances, for dice 1 to 6, such as '0 0 1 1 2 2'"
    return name, default


def documented(rules_type: type[T]) -> type[T]:
    """A class decorator that lists the options at the end of the docstring."""
    lines = [cleandoc(rules_type.__doc__ or ""), ""]
    for option in public_options(rules_type):
        label, values = usage(option)
        lines.append(f"{label} ({option.rule}): {values}")
        lines.append(f"    {option.help}")
    rules_type.__doc__ = "\n".join(lines)
    return rules_type


# Options as text, the way scripts and command lines give them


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
