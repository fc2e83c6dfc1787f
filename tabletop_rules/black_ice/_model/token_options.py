"""The values of the two options that have an entry for each token: `stock` and `distances`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar, cast

from ...core._checks import builtin, is_ordered, is_whole
from ...core._frozen_map import FrozenMap
from ...core._options.declaring import Table
from ...core._options.text import read_value
from ...core._sentences import quote, suggestion
from ...core._text.scanner import MAX_NUMBER
from .board import FACES, MAX_DISTANCE, MAX_STOCK, MAX_TRACK, OWN_LANES
from .house_rules import House
from .tokens import BUILT_IN, Toll
from .vocabulary import MAX_TOKEN_NAME, TABLED, may_have_table, token_name

V = TypeVar("V")

MAX_TABLES = 100  # A block's token is one byte, so a game has at most 255 kinds of token.
_MAX_TOKENS = MAX_TABLES + len(BUILT_IN.keys() - TABLED.keys())
USUAL_STOCK = {name: token.count for name, token in BUILT_IN.items()}
_NEW_TOKEN = " A house token needs its distances, or its variant's read_options."
A_TABLE = f"six whole numbers from -{MAX_DISTANCE} to {MAX_DISTANCE}"


def is_table(row: object) -> bool:
    return (
        isinstance(row, tuple | list)
        and len(row) == len(FACES)
        and all(is_whole(distance, -MAX_DISTANCE, MAX_DISTANCE) for distance in row)
    )


def usual_stock(house: House) -> dict[str, int]:
    return USUAL_STOCK | dict(house.stock)


class Stock(Table):
    kind, minimum, maximum = "counts", 0, MAX_STOCK

    def faults(self, name: str, value: object, default: object) -> Iterator[str]:
        if _is_over(value, _MAX_TOKENS):
            yield f"{name} names at most {_MAX_TOKENS} tokens."
            return
        if not isinstance(value, FrozenMap):
            yield _not_a_table(name, value)
            return
        for token, count in value.items():
            if not is_whole(count, 0, MAX_NUMBER):
                yield f"{name} of {quote(token)} must be a whole number from 0, not {quote(count)}."

    def read_entry(self, key: str, text: str) -> tuple[str, object]:
        return token_name(key), read_value(text)

    def write_entries(self, table: Mapping[str, int]) -> dict[str, str]:
        """An empty stock is written ``stock.toll=0``, since no entry would mean the usual stock."""
        return {token: str(count) for token, count in (table or {Toll.name: 0}).items()}


class Distances(Table):
    kind, minimum, maximum = "tables", -MAX_DISTANCE, MAX_DISTANCE

    def faults(self, name: str, value: object, default: object) -> Iterator[str]:
        if _is_over(value, MAX_TABLES):
            yield f"{name} holds at most {MAX_TABLES} tables."
            return
        if not isinstance(value, FrozenMap):
            yield _not_a_table(name, value)
            return
        for token, row in value.items():
            if not is_table(row):
                yield f"{name} for {quote(token)} must be {A_TABLE}, not {quote(row)}."

    def read_entry(self, key: str, text: str) -> tuple[str, object]:
        words = text.replace(",", " ").split(maxsplit=len(FACES))
        return token_name(key), [read_value(word) for word in words]

    def write_entries(self, table: Mapping[str, Sequence[int]]) -> dict[str, str]:
        return {token: " ".join(map(str, row)) for token, row in table.items()}


def _is_over(entries: object, most: int) -> bool:
    return isinstance(entries, Mapping) and len(entries) > most


def _not_a_table(name: str, value: object) -> str:
    return f"{name} must be a mapping that names each token once, not {quote(value)}."


def table_conflicts(distances: object, house: House) -> Iterator[str]:
    """Yield a fault for each name in `distances` that cannot have a table in this game."""
    if not isinstance(distances, FrozenMap) or _is_over(distances, MAX_TABLES):
        return
    for token in (token for token in distances if token not in house.tables):
        if token in house.names:
            yield f"distances cannot name {quote(token)}: that is a house rule with no table."
        elif not may_have_table(token):
            yield (
                f"distances cannot name {quote(token)}: use {', '.join(TABLED)}, or a new word "
                f"of up to {MAX_TOKEN_NAME} letters that the notation does not use."
            )


def stock_conflicts(
    stock: object, distances: object, track_length: int, house: House
) -> Iterator[str]:
    """Yield the stock's conflicts with the other options. Any of these options may be invalid."""
    if not isinstance(stock, FrozenMap) or _is_over(distances, MAX_TABLES):
        return
    known = {*BUILT_IN, *house.tokens}
    if isinstance(distances, FrozenMap):
        known.update(filter(may_have_table, distances))
    for token in stock:
        if token not in known:
            hint = suggestion(token, known) or _NEW_TOKEN
            yield f"stock names the unknown token {quote(token)}.{hint}"
    total = sum(count for count in stock.values() if is_whole(count, 0, MAX_NUMBER))
    if is_whole(track_length, 1, MAX_TRACK) and total > len(OWN_LANES) * track_length:
        yield (
            f"A stock of {total} tokens does not fit in three lanes of {track_length} blocks "
            "(BI16): give a smaller stock or a longer track_length."
        )


# Converters never raise, so that `Rules` can report its faults together.


def as_stock(value: Mapping[str, int]) -> Mapping[str, int]:
    return _by_token(value, {}, builtin)


def as_distances(value: Mapping[str, Sequence[int]]) -> Mapping[str, tuple[int, ...]]:
    return _by_token(value, TABLED, _as_row)


def _as_row(row: Any) -> Any:
    row = builtin(row)
    fits = isinstance(row, Sequence) and is_ordered(row) and len(row) == len(FACES)
    return tuple(map(builtin, row)) if fits else row


def _by_token(
    entries: Any, defaults: Mapping[str, V], convert: Callable[[Any], V]
) -> Mapping[str, V]:
    """The entries under their usual names, built-in tokens first, whatever order they came in."""
    if not isinstance(entries, Mapping) or _is_over(entries, _MAX_TOKENS):
        return cast("Mapping[str, V]", entries)
    named = {token_name(name): convert(value) for name, value in entries.items()}
    if len(named) < len(entries):
        return entries
    named = {**defaults, **named}
    order = [name for name in BUILT_IN if name in named]
    order += sorted(named.keys() - BUILT_IN.keys(), key=quote)
    return FrozenMap({name: named[name] for name in order})
