"""The built-in tokens (BI7 to BI13, BI19). They are written like house rules: see `hooks`.

A token changes nothing. It looks at the race, and answers with actions for the engine to carry
out. So this module needs none of the engine, and the options and effects can import it.
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import Final

from .board import LANE_NUMBERS, Piece
from .hooks import Action, Catcher, ChangeLane, Token, Trusted
from .view import View


class Numbered(Trusted, Token):
    """A token from the rulebook. Its effects cite the number of its `rule`, such as ``BI7``."""

    rule: str
    spellings: tuple[str, ...] = ()  # What else people call it.
    fate = ""  # For a token with no table, how `Caught` words what becomes of the piece.


class Toll(Numbered, Catcher):
    """BI7: the piece misses its team's next turn."""

    name, rule, count = "toll", "BI7", 5
    table = (0, 0, 0, 0, 0, 0)


class TrollHolds(StrEnum):
    """Who misses the turn when the chip says no (BI8)."""

    PIECE = "piece"
    TEAM = "team"


class Troll(Numbered, Catcher):
    """BI8: the chip is flipped before each turn. The piece moves on yes, and waits on no."""

    name, rule, count = "troll", "BI8", 5
    fate = "it needs a yes from the chip to move"
    needs_chip = True

    def holds_team(self, race: View) -> bool:
        return race.rules.troll_holds is TrollHolds.TEAM


class Senior(Numbered, Catcher):
    """BI9: the piece waits until its racing team-mates are all `senior_gap` rows ahead."""

    name, rule, count = "senior", "BI9", 5
    spellings = ("senior citizen",)

    def lets_go(self, race: View, piece: Piece) -> bool:
        if self._is_outrun(race, piece):
            return True
        # If seniors would still hold all of the team's racing pieces, the leader is let go.
        for mate in race.mates(piece):
            if race.condition(mate) != self.name or self._is_outrun(race, mate):
                return False
        return piece == race.leader(race.racing(piece.team))

    def _is_outrun(self, race: View, piece: Piece) -> bool:
        for mate in race.mates(piece):  # noqa: SIM110 (`all` is slower)
            if race.lead(mate, piece) < race.rules.senior_gap:
                return False
        return True


class Ducks(Numbered, Catcher):
    """BI10: next turn, the piece's die takes it backward."""

    name, rule, count = "ducks", "BI10", 5
    spellings = ("duck",)
    table = (-1, -2, -3, -4, -5, -6)


class Ice(Numbered, Catcher):
    """BI11: next turn, the piece's die is multiplied."""

    name, rule, count = "ice", "BI11", 7
    spellings = ("black ice",)
    table = (1 * 6, 2 * 5, 3 * 4, 4 * 3, 5 * 2, 6 * 6)


class Finger(Numbered):
    """BI12: the piece goes straight across to the lane with the finger's number."""

    rule, count = "BI12", 1
    words = ("finger", "pointing finger")  # Each is followed by the number.

    def __init__(self, lane: int) -> None:
        self.name, self.lane = f"finger {lane}", lane

    def on_stop(self, race: View, piece: Piece) -> Iterable[Action]:
        if race.lane(piece) != self.lane and not race.is_locked(piece):
            yield ChangeLane(piece, self.lane, locked=True)


class RoadKill(Numbered):
    """BI13: one die names the piece's new lane. If that is its present lane, roll again."""

    name, rule, count = "roadkill", "BI13", 4
    spellings = ("road kill",)
    needs_die = True

    def on_die(self, race: View, piece: Piece, die: int) -> Action | None:
        return None if die == race.lane(piece) else ChangeLane(piece, die, locked=False)


class DistanceToken(Numbered, Catcher):
    """BI19: a token that the option `distances` adds. Its table is kept in that option."""

    rule = "BI19"

    def __init__(self, name: str) -> None:
        self.name = name


TROLL, SENIOR, ROADKILL = Troll(), Senior(), RoadKill()
FINGERS: Final = {finger.name: finger for finger in map(Finger, LANE_NUMBERS)}
BUILT_IN: Final[dict[str, Numbered]] = {
    token.name: token
    for token in (Toll(), TROLL, SENIOR, Ducks(), Ice(), ROADKILL, *FINGERS.values())
}


def numbered_token(name: str) -> Numbered:
    return BUILT_IN.get(name) or DistanceToken(name)
