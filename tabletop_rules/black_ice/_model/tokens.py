"""The tokens (BI7 to BI13, BI19). Each class has a token's rule, its behaviour and its wording.

A token changes nothing. It looks at the race, and answers with an action for the engine to carry
out. That is why it can stand below the options and effects, which quote it.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Final

from ...core._sentences import listed
from .actions import Action, Advance, AskForDie, Catch, ChangeLane, Hold, Release
from .board import FACES, LANE_NUMBERS, Piece

if TYPE_CHECKING:
    from .race import Race

STILL: Final = (0,) * len(FACES)


class Token(ABC):
    """What lies on a block, and acts on a piece that stops there (BI5)."""

    name: str
    rule: str
    count: int  # In each team's usual stock (BI3).
    spellings: tuple[str, ...] = ()  # What else people call it.

    @abstractmethod
    def on_stop(self, race: Race, piece: Piece) -> Action | None:
        """The piece has stopped on this token."""

    def on_die(self, race: Race, piece: Piece, die: int) -> Action | None:
        """The die of a piece that this token has caught, or one that the token asked for."""
        raise NotImplementedError


class Catcher(Token):
    """A token that catches a piece, and acts on it in a later turn."""

    needs_chip = False  # Whether `on_flip` comes before each of the piece's turns.

    def on_stop(self, race: Race, piece: Piece) -> Action | None:
        return Catch()

    def lets_go(self, race: Race, piece: Piece) -> bool:
        """Whether the piece is released as its team's turn starts."""
        return False

    def on_flip(self, race: Race, piece: Piece, yes: bool) -> Action | None:
        """The chip has been flipped for the piece. Only a token that `needs_chip` is told."""
        raise NotImplementedError

    def distances(self, race: Race) -> tuple[int, ...]:
        """How far each face of the die moves a piece that it has caught, for prompts and passes."""
        return STILL

    @abstractmethod
    def fate(self, distances: tuple[int, ...] | None) -> str:
        """What will become of a piece that it has caught, as the end of a sentence."""


class DistanceToken(Catcher):
    """BI19: on the piece's next turn, a table turns its die into a distance."""

    rule = "BI19"
    table: tuple[int, ...]  # Unless the option `distances` replaces it.

    def distances(self, race: Race) -> tuple[int, ...]:
        return race.rules.distances[self.name]

    def on_die(self, race: Race, piece: Piece, die: int) -> Action | None:
        return Advance(self.distances(race)[die - 1])

    def fate(self, distances: tuple[int, ...] | None) -> str:
        if distances and any(distances):
            return f"its next die moves it {listed(distances)}"
        return "it sits out its next turn"


class Toll(DistanceToken):
    """BI7: the piece misses its team's next turn."""

    name, rule, count = "toll", "BI7", 5
    table = (0, 0, 0, 0, 0, 0)


class Troll(Catcher):
    """BI8: the chip is flipped before each of the piece's turns. It moves on yes."""

    name, rule, count = "troll", "BI8", 5
    needs_chip = True

    def on_flip(self, race: Race, piece: Piece, yes: bool) -> Action | None:
        return Release() if yes else Hold()

    def on_die(self, race: Race, piece: Piece, die: int) -> Action | None:
        return None  # The piece was held when the chip said no.

    def fate(self, distances: tuple[int, ...] | None) -> str:
        return "it needs a yes from the chip to move"


class Senior(Catcher):
    """BI9: the piece waits until its racing team-mates are all `senior_gap` rows ahead."""

    name, rule, count = "senior", "BI9", 5
    spellings = ("senior citizen",)

    def lets_go(self, race: Race, piece: Piece) -> bool:
        if self._is_outrun(race, piece):
            return True
        # If seniors would still hold all of the team's racing pieces, the leader is let go.
        squad = race.squads[piece.team]
        return (
            squad.caught_by[self.name] == squad.racing
            and not any(self._is_outrun(race, mate) for mate in race.mates(piece))
            and piece == race.leader(squad.racing)
        )

    def _is_outrun(self, race: Race, piece: Piece) -> bool:
        return all(race.lead(mate, piece) >= race.rules.senior_gap for mate in race.mates(piece))

    def on_die(self, race: Race, piece: Piece, die: int) -> Action | None:
        return Hold()

    def fate(self, distances: tuple[int, ...] | None) -> str:
        return "it waits until its team-mates are well ahead"


class Ducks(DistanceToken):
    """BI10: next turn, the piece's die takes it backward."""

    name, rule, count = "ducks", "BI10", 5
    spellings = ("duck",)
    table = (-1, -2, -3, -4, -5, -6)


class Ice(DistanceToken):
    """BI11: next turn, the piece's die is multiplied."""

    name, rule, count = "ice", "BI11", 7
    spellings = ("black ice",)
    table = (1 * 6, 2 * 5, 3 * 4, 4 * 3, 5 * 2, 6 * 6)


class Finger(Token):
    """BI12: the piece goes straight across to the lane with the finger's number."""

    rule, count = "BI12", 1
    words = ("finger", "pointing finger")  # Each is followed by the number.

    def __init__(self, lane: int) -> None:
        self.name, self.lane = f"finger {lane}", lane

    def on_stop(self, race: Race, piece: Piece) -> Action | None:
        if race.lane(piece) == self.lane or race.is_locked(piece):
            return None
        return ChangeLane(self.lane, locked=race.rules.finger_lock)


class RoadKill(Token):
    """BI13: one die names the piece's new lane. If that is its present lane, roll again."""

    name, rule, count = "roadkill", "BI13", 4
    spellings = ("road kill",)

    def on_stop(self, race: Race, piece: Piece) -> Action | None:
        return AskForDie()

    def on_die(self, race: Race, piece: Piece, die: int) -> Action | None:
        return AskForDie() if die == race.lane(piece) else ChangeLane(die, locked=False)


class HouseToken(DistanceToken):
    """BI19: a token that the option `distances` adds."""

    def __init__(self, name: str) -> None:
        self.name = name


FINGERS: Final = {finger.name: finger for finger in map(Finger, LANE_NUMBERS)}
BUILT_IN: Final[dict[str, Token]] = {
    token.name: token
    for token in (Toll(), Troll(), Senior(), Ducks(), Ice(), RoadKill(), *FINGERS.values())
}
_CATCHERS: Final = {name: token for name, token in BUILT_IN.items() if isinstance(token, Catcher)}


def token_named(name: str) -> Token:
    return BUILT_IN.get(name) or HouseToken(name)


def catcher_named(name: str) -> Catcher:
    return _CATCHERS.get(name) or HouseToken(name)
