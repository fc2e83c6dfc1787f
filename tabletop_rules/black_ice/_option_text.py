"""Options as text, the way scripts and command lines give them."""

from collections.abc import Mapping

from ..core._options import (
    build_rules,
    choice_help,
    option_items,
    option_name,
    option_names,
    read_value,
    value_text,
)
from ._board import MAX_TRACK
from ._options import Rules
from ._vocabulary import token_name

OPTION_HELP = (
    *choice_help(Rules),
    ("track_length", f"42, or 1 to {MAX_TRACK}"),
    ("senior_gap", f"8, or 1 to {MAX_TRACK}"),
    ("turn_limit", "400, any positive number, none"),
    ("stock.TOKEN", "a count; such entries together are the whole stock"),
    ("distances.TOKEN", "six distances, for dice 1 to 6, such as '0 0 1 1 2 2'"),
)


def read_options(options: Mapping[str, str]) -> Rules:
    values: dict[str, object] = {}
    tables: dict[str, dict[str, object]] = {}
    for name, text in option_items(options):
        head, dot, token = name.partition(".")
        option = option_name(head)
        if dot and option in ("stock", "distances"):
            row = [read_value(word) for word in text.replace(",", " ").split()]
            entry = read_value(text) if option == "stock" else row
            tables.setdefault(option, {})[token_name(token)] = entry
        else:
            values[option_name(name)] = read_value(text)
    return build_rules(Rules, {**tables, **values})


def write_options(rules: Rules) -> dict[str, str]:
    """Every option. An empty stock is written as no tolls, since entries replace the whole."""
    options = {name: value_text(getattr(rules, name)) for name in option_names(Rules)}
    del options["stock"], options["distances"]
    for token, count in (rules.stock or {"toll": 0}).items():
        options[f"stock.{token}"] = str(count)
    for token, row in rules.distances.items():
        options[f"distances.{token}"] = " ".join(map(str, row))
    return options
