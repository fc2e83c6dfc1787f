"""The options of a race, and their checks."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Any, Literal, TypeVar, cast

import attrs

from ..core import SetupError
from ..core._options import choice_faults, is_whole, member
from ..core._scanner import MAX_DIGITS, MAX_NUMBER
from ..core._sentences import quote, suggestion
from ._board import MAX_TRACK, TEAMS, Team, Track
from ._table import Table
from ._vocabulary import (
    FINGERS,
    MAX_TOKEN_NAME,
    ROADKILL,
    SENIOR,
    TROLL,
    is_house_name,
    token_name,
)

V = TypeVar("V")

NAME = "black-ice"
MAX_TABLES = 100  # A board keeps one byte a block.
MAX_DISTANCE = 1000
FACES = (1, 2, 3, 4, 5, 6)

DEFAULT_PLAYERS: Mapping[str, str] = {team: team.capitalize() for team in TEAMS}
MOST_PLAYERS = 3

STOCK = {"toll": 5, TROLL: 5, SENIOR: 5, "ducks": 5, "ice": 7, ROADKILL: 4} | dict.fromkeys(
    FINGERS, 1
)
DISTANCES = {
    "toll": (0, 0, 0, 0, 0, 0),  # BI7
    "ducks": (-1, -2, -3, -4, -5, -6),  # BI10
    "ice": (1 * 6, 2 * 5, 3 * 4, 4 * 3, 5 * 2, 6 * 6),  # BI11
}


class Traffic(StrEnum):
    """Which way yellow drives (BI2)."""

    ONCOMING = "oncoming"
    PARALLEL = "parallel"


class DiceOrder(StrEnum):
    """Which die a piece takes (BI4)."""

    POSITION = "position"
    PIECE = "piece"


class CrashOn(StrEnum):
    """When a piece crashes (BI14)."""

    LANDING = "landing"
    PASSING = "passing"


class TreeChip(StrEnum):
    """When the chip is flipped for the tree (BI17)."""

    EVERY_ATTEMPT = "every_attempt"
    ONCE = "once"


class SmallPiece(StrEnum):
    """How the small piece tops the tree (BI17)."""

    TESTED = "tested"
    FREE = "free"


# Converters are named, so that type checkers see through them, and never raise, so that
# `Rules` can report every fault at once.


def _team(value: Team | str) -> Team:
    return member(Team, value)


def _traffic(value: Traffic | str) -> Traffic:
    return member(Traffic, value)


def _dice_order(value: DiceOrder | str) -> DiceOrder:
    return member(DiceOrder, value)


def _crash_on(value: CrashOn | str) -> CrashOn:
    return member(CrashOn, value)


def _tree_chip(value: TreeChip | str) -> TreeChip:
    return member(TreeChip, value)


def _small_piece(value: SmallPiece | str) -> SmallPiece:
    return member(SmallPiece, value)


def _turn_limit(value: int | Literal["none"] | None) -> int | None:
    return None if value == "none" else value


def _stock(value: Mapping[str, int]) -> Mapping[str, int]:
    return _by_token(value, {}, lambda count: count)


def _distances(value: Mapping[str, Sequence[int]]) -> Mapping[str, tuple[int, ...]]:
    return _by_token(value, DISTANCES, lambda row: tuple(row) if isinstance(row, Sequence) else row)


def _by_token(
    entries: Any, defaults: Mapping[str, V], convert: Callable[[Any], V]
) -> Mapping[str, V]:
    """The entries under their usual names, built-in tokens first, whatever order they came in."""
    if not isinstance(entries, Mapping):
        return cast("Mapping[str, V]", entries)
    named = {token_name(name): convert(value) for name, value in entries.items()}
    if len(named) < len(entries):
        return entries
    named = {**defaults, **named}
    order = [name for name in STOCK if name in named]
    order += sorted(named.keys() - STOCK.keys(), key=quote)
    return Table({name: named[name] for name in order})


@attrs.frozen(kw_only=True, cache_hash=True)
class Rules:
    """The options of a game of Black Ice. The rulebook explains each."""

    first_team: Team = attrs.field(default=Team.RED, converter=_team)
    track_length: int = 42
    traffic: Traffic = attrs.field(default=Traffic.ONCOMING, converter=_traffic)
    alternate_placement: bool = False
    stock: Mapping[str, int] = attrs.field(default=STOCK, converter=_stock)
    dice_order: DiceOrder = attrs.field(default=DiceOrder.POSITION, converter=_dice_order)
    senior_gap: int = 8
    finger_lock: bool = False
    chain_tokens: bool = True
    crash_on: CrashOn = attrs.field(default=CrashOn.LANDING, converter=_crash_on)
    tree_chip: TreeChip = attrs.field(default=TreeChip.EVERY_ATTEMPT, converter=_tree_chip)
    small_piece: SmallPiece = attrs.field(default=SmallPiece.TESTED, converter=_small_piece)
    turn_limit: int | None = attrs.field(default=400, converter=_turn_limit)
    distances: Mapping[str, tuple[int, ...]] = attrs.field(default=DISTANCES, converter=_distances)

    _track: Track = attrs.field(init=False, eq=False, repr=False)
    # What each byte of a board stands for. Zero is no token.
    _tokens: tuple[str, ...] = attrs.field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        if faults := [*choice_faults(self), *_number_faults(self), *_token_faults(self)]:
            raise SetupError(*faults)
        headings = 1, -1 if self.traffic is Traffic.ONCOMING else 1
        stock = Table({token: count for token, count in self.stock.items() if count})
        object.__setattr__(self, "stock", stock)
        object.__setattr__(self, "_track", Track(self.track_length + 1, headings))
        object.__setattr__(self, "_tokens", ("", *{**STOCK, **self.distances}))

    @property
    def tokens(self) -> tuple[str, ...]:
        """The name of every token that these rules know, in stock or not."""
        return self._tokens[1:]


def _number_faults(rules: Rules) -> Iterator[str]:
    for name, value in (("track_length", rules.track_length), ("senior_gap", rules.senior_gap)):
        if not is_whole(value, 1, MAX_TRACK):
            yield f"{name} must be a whole number from 1 to {MAX_TRACK}, not {quote(value)}."
    if rules.turn_limit is not None and not is_whole(rules.turn_limit, 1, MAX_NUMBER):
        yield (
            f"turn_limit must be none, or a positive whole number of up to {MAX_DIGITS} digits, "
            f"not {quote(rules.turn_limit)}."
        )


def _token_faults(rules: Rules) -> Iterator[str]:
    for name, table in (("distances", rules.distances), ("stock", rules.stock)):
        if not isinstance(table, Table):
            yield f"{name} must be a mapping that names each token once, not {quote(table)}."
    known = set(STOCK)
    if isinstance(rules.distances, Table):
        known.update(filter(is_house_name, rules.distances))
        yield from _distance_faults(rules.distances)
    if isinstance(rules.stock, Table):
        yield from _stock_faults(rules.stock, known, rules.track_length)


def _distance_faults(distances: Mapping[str, object]) -> Iterator[str]:
    if len(distances) > MAX_TABLES:
        yield f"distances holds at most {MAX_TABLES} tables."
    for name, row in distances.items():
        if not is_house_name(name):
            yield (
                f"distances cannot name {quote(name)}: use toll, ducks, ice, or a new word "
                f"of up to {MAX_TOKEN_NAME} letters that the notation does not use."
            )
        if not (
            isinstance(row, tuple)
            and len(row) == len(FACES)
            and all(is_whole(distance, -MAX_DISTANCE, MAX_DISTANCE) for distance in row)
        ):
            yield (
                f"distances for {quote(name)} must be six whole numbers "
                f"from -{MAX_DISTANCE} to {MAX_DISTANCE}, not {quote(row)}."
            )


def _stock_faults(stock: Mapping[str, int], known: set[str], length: int) -> Iterator[str]:
    total = 0
    for name, count in stock.items():
        if name not in known:
            hint = suggestion(name, known) or " A house token needs its distances."
            yield f"stock names the unknown token {quote(name)}.{hint}"
        if is_whole(count, 0, MAX_NUMBER):
            total += count
        else:
            yield f"stock of {quote(name)} must be a whole number from 0, not {quote(count)}."
    if is_whole(length, 1, MAX_TRACK) and total > 3 * length:
        yield (
            f"A stock of {total} tokens does not fit in three lanes of {length} blocks (BI16): "
            "give a smaller stock or a longer track_length."
        )
