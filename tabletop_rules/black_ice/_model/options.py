"""The options of a race, each declared once."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

import attrs

from ...core._errors import Fault, raise_faults
from ...core._frozen_map import FrozenMap
from ...core._options.declaring import (
    Choice,
    Limit,
    Number,
    Switch,
    about,
    choice_or_text,
    documented,
    limit_or_text,
    settle_options,
)
from .board import MAX_TRACK, TEAMS, Team, Track
from .hooks import Catcher, Trusted
from .house_rules import STANDARD, House
from .token_options import (
    USUAL_STOCK,
    Distances,
    Stock,
    as_distances,
    as_stock,
    stock_conflicts,
    table_conflicts,
    usual_stock,
)
from .tokens import BUILT_IN, TrollHolds, numbered_token
from .vocabulary import TABLED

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


@documented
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
        converter=limit_or_text,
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
        faults = settle_options(self)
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
