"""The options of a race, each declared once, in `Rules`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Any, TypeVar, cast

import attrs

from ...core import _options
from ...core._messages import Fault, quote, raise_faults, suggestion
from ...core._options import Choice, Limit, Number, Switch, about, choice_or_text
from ...core._text import MAX_NUMBER
from ...core._values import FrozenMap, builtin, is_ordered, is_whole
from .board import FACES, MAX_DISTANCE, MAX_STOCK, MAX_TRACK, OWN_LANES, TEAMS, Team, Track
from .hooks import STANDARD, Catcher, House, Trusted
from .tokens import BUILT_IN, Toll, TrollHolds, numbered_token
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


class Stock(_options.Table):
    kind, minimum, maximum = "counts", 0, MAX_STOCK

    def faults(self, name: str, value: object, default: object) -> Iterator[str]:
        if _is_over(value, _MAX_TOKENS):
            yield f"{name} names at most {_MAX_TOKENS} tokens."
        elif not isinstance(value, FrozenMap):
            yield _not_a_table(name, value)
        else:
            for token, n in value.items():
                if not is_whole(n, 0, MAX_NUMBER):
                    yield f"{name} of {quote(token)} must be a whole number from 0, not {quote(n)}."

    def read_entry(self, key: str, text: str) -> tuple[str, object]:
        return token_name(key), _options.read_value(text)

    def write_entries(self, table: Mapping[str, int]) -> dict[str, str]:
        """An empty stock is written ``stock.toll=0``, since no entry would mean the usual stock."""
        return {token: str(count) for token, count in (table or {Toll.name: 0}).items()}


class Distances(_options.Table):
    kind, minimum, maximum = "tables", -MAX_DISTANCE, MAX_DISTANCE

    def faults(self, name: str, value: object, default: object) -> Iterator[str]:
        if _is_over(value, MAX_TABLES):
            yield f"{name} holds at most {MAX_TABLES} tables."
        elif not isinstance(value, FrozenMap):
            yield _not_a_table(name, value)
        else:
            for token, row in value.items():
                if not is_table(row):
                    yield f"{name} for {quote(token)} must be {A_TABLE}, not {quote(row)}."

    def read_entry(self, key: str, text: str) -> tuple[str, object]:
        words = text.replace(",", " ").split(maxsplit=len(FACES))
        return token_name(key), [_options.read_value(word) for word in words]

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


DEFAULT_PLAYERS: Mapping[str, str] = {team: team.capitalize() for team in TEAMS}
MOST_PLAYERS = 3


class Traffic(StrEnum):
    """Which way yellow drives (BI2)."""

    ONCOMING = "oncoming"
    PARALLEL = "parallel"


class DiceOrder(StrEnum):
    """Which die a piece takes (BI4)."""

    POSITION = "position"
    PIECE = "piece"


class FinishBlock(StrEnum):
    """Which open block a piece is brought to on its finish row (BI6)."""

    FIRST_OPEN = "first_open"
    CHOSEN = "chosen"


class CrashOn(StrEnum):
    """When a piece crashes (BI14)."""

    LANDING = "landing"
    PASSING = "passing"


class RearEnding(StrEnum):
    """Which piece is lost when team-mates crash (BI14)."""

    MOVER = "mover"
    CHOSEN = "chosen"


class TreeChip(StrEnum):
    """When the chip is flipped for the tree (BI17)."""

    EVERY_ATTEMPT = "every_attempt"
    ONCE = "once"


class SmallPiece(StrEnum):
    """How the small piece tops the tree (BI17)."""

    TESTED = "tested"
    FREE = "free"


# Python 3.11 is slow to look up an enum's member, and every roll needs these two.
BY_PIECE, PASSING = DiceOrder.PIECE, CrashOn.PASSING


@_options.documented
@attrs.frozen(kw_only=True, cache_hash=True)
class Rules:
    """The options of a game of Black Ice. Bad ones raise a `SetupError` that lists the faults.

    >>> from tabletop_rules import black_ice
    >>> rules = black_ice.Rules(traffic="parallel", stock={"toll": 3, "black ice": 2})
    >>> print(rules.traffic, rules.stock)
    parallel {'toll': 3, 'ice': 2}

    Each option follows, with its rule and its values, the default first.
    """

    first_team: Team = attrs.field(
        default=Team.RED,
        converter=choice_or_text,
        metadata=about("BI1", Choice(Team), "The team that places and rolls first."),
    )
    track_length: int = attrs.field(
        default=42,
        metadata=about("BI2", Number(1, MAX_TRACK), "The racing blocks in each lane."),
    )
    traffic: Traffic = attrs.field(
        default=Traffic.ONCOMING,
        converter=choice_or_text,
        metadata=about("BI2", Choice(Traffic), "Whether yellow drives toward red, or beside it."),
    )
    alternate_placement: bool = attrs.field(
        default=False,
        metadata=about("BI3", Switch(), "Whether the teams must place by turns."),
    )
    stock: Mapping[str, int] = attrs.field(
        default=USUAL_STOCK,
        converter=as_stock,
        metadata=about("BI3", Stock(), "The tokens that each team places."),
    )
    dice_order: DiceOrder = attrs.field(
        default=DiceOrder.POSITION,
        converter=choice_or_text,
        metadata=about("BI4", Choice(DiceOrder), "Which piece takes which die."),
    )
    finish_block: FinishBlock = attrs.field(
        default=FinishBlock.FIRST_OPEN,
        converter=choice_or_text,
        metadata=about("BI6", Choice(FinishBlock), "Whether a team picks its open finish block."),
    )
    troll_holds: TrollHolds = attrs.field(
        default=TrollHolds.PIECE,
        converter=choice_or_text,
        metadata=about("BI8", Choice(TrollHolds), "Who misses the turn when the chip says no."),
    )
    senior_gap: int = attrs.field(
        default=8,
        metadata=about("BI9", Number(1, MAX_TRACK), "The lead that makes a senior let go."),
    )
    finger_lock: bool = attrs.field(
        default=False,
        metadata=about("BI12", Switch(), "Whether one finger makes a piece ignore the rest."),
    )
    chain_tokens: bool = attrs.field(
        default=True,
        metadata=about("BI13", Switch(), "Whether a token acts after a change of lane."),
    )
    crash_on: CrashOn = attrs.field(
        default=CrashOn.LANDING,
        converter=choice_or_text,
        metadata=about("BI14", Choice(CrashOn), "Whether driving through a piece is a crash."),
    )
    rear_ending: RearEnding = attrs.field(
        default=RearEnding.MOVER,
        converter=choice_or_text,
        metadata=about("BI14", Choice(RearEnding), "Which piece is lost when team-mates crash."),
    )
    tree_chip: TreeChip = attrs.field(
        default=TreeChip.EVERY_ATTEMPT,
        converter=choice_or_text,
        metadata=about("BI17", Choice(TreeChip), "How often a tree needs a no from the chip."),
    )
    small_piece: SmallPiece = attrs.field(
        default=SmallPiece.TESTED,
        converter=choice_or_text,
        metadata=about("BI17", Choice(SmallPiece), "Whether the small piece needs its own roll."),
    )
    turn_limit: int | None = attrs.field(
        default=400,
        converter=_options.limit_or_text,
        metadata=about("BI18", Limit(), "The turns after which a race is called."),
    )
    distances: Mapping[str, tuple[int, ...]] = attrs.field(
        default=TABLED,
        converter=as_distances,
        metadata=about("BI19", Distances(), "Tables that replace a token's, or add a token."),
    )

    _house: House = attrs.field(default=STANDARD, init=False, eq=False, repr=False)
    _track: Track = attrs.field(init=False, eq=False, repr=False)
    # A board has a byte for each block, which indexes `_names` and `_tokens`. Zero is no token.
    _names: tuple[str, ...] = attrs.field(init=False, eq=False, repr=False)
    _tokens: tuple[Trusted | None, ...] = attrs.field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        house = self._house
        if house.tables and isinstance(self.distances, FrozenMap):
            object.__setattr__(self, "distances", as_distances({**house.tables, **self.distances}))
        faults = _options.settle_options(self)
        conflicts = {
            "distances": table_conflicts(self.distances, house),
            "stock": stock_conflicts(self.stock, self.distances, self.track_length, house),
        }
        raise_faults(faults, (Fault(name, each) for name in conflicts for each in conflicts[name]))
        headings = 1, -1 if self.traffic is Traffic.ONCOMING else 1
        stock = FrozenMap({token: count for token, count in self.stock.items() if count})
        object.__setattr__(self, "stock", stock)
        object.__setattr__(self, "_track", Track(self.track_length + 1, headings))
        names = (*BUILT_IN, *house.tokens, *self.distances)
        tokens = {name: house.tokens.get(name) or numbered_token(name) for name in names}
        object.__setattr__(self, "_names", ("", *tokens))
        object.__setattr__(self, "_tokens", (None, *tokens.values()))

    @property
    def tokens(self) -> tuple[str, ...]:
        """The name of every token that these rules know, in stock or not."""
        return self._names[1:]


def catchers(rules: Rules) -> tuple[str, ...]:
    """The tokens that can have a hold on a piece."""
    own = {rule.name: rule for rule in rules._house.rules}
    return tuple(n for n in rules.tokens if isinstance(own.get(n) or numbered_token(n), Catcher))


@attrs.frozen(kw_only=True, cache_hash=True)
class VariantRules(Rules):
    """A variant's options. Here `house` is an argument, so `attrs.evolve` keeps the house rules."""

    _house: House


def rules_under(house: House, /, **options: Any) -> Rules:
    """Make the `Rules` for a game with these house rules."""
    if house == STANDARD:
        return Rules(**options)
    options.setdefault("stock", usual_stock(house))
    return VariantRules(house=house, **options)
