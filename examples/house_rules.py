"""Eleven variants of Black Ice, written outside the library. They are not the designer's.

tabletop-rules play portals --load examples/house_rules.py
tabletop-rules simulate black-ice --versus mines --load examples/house_rules.py
"""

from collections.abc import Iterator, Mapping

from tabletop_rules.black_ice import Piece, Team, variant
from tabletop_rules.black_ice.house import (
    Action,
    Advance,
    Mark,
    RemoveToken,
    Rule,
    SetDie,
    Swap,
    Token,
    View,
    Wreck,
)


class Portal(Token):
    """A piece that stops here jumps ten rows on."""

    name, count = "portal", 2

    def on_stop(self, race: View, piece: Piece) -> Iterator[Action]:
        yield Advance(piece, 10)


class Mine(Token):
    """A piece that stops here is wrecked, and the mine is gone."""

    name, count = "mine", 2

    def on_stop(self, race: View, piece: Piece) -> Iterator[Action]:
        yield Wreck(piece)
        yield RemoveToken(race.block(piece))


class SwapToken(Token):
    """A piece that stops here trades blocks with its rearmost racing team-mate."""

    name, count = "swap", 2

    def on_stop(self, race: View, piece: Piece) -> Iterator[Action]:
        if mates := race.mates(piece):
            yield Swap(piece, min(mates, key=lambda mate: (race.progress(mate), race.lane(mate))))


class Shield(Token):
    """A piece that stops here has a shield, which turns its next crash round."""

    name, count = "shield", 2

    def on_stop(self, race: View, piece: Piece) -> Iterator[Action]:
        yield Mark(piece)

    def on_crash(self, race: View, piece: Piece, other: Piece) -> Iterator[Action]:
        if self.name in race.marks(piece):
            yield Mark(piece, 0)
            yield Wreck(other)


class ExactFinish(Rule):
    """A piece that would drive past its finish row does not move."""

    name = "exact-finish"

    def distance(self, race: View, piece: Piece, rows: int) -> int:
        finish = race.rules.track_length + 1
        return 0 if race.progress(piece) + rows > finish else rows


class PileUp(Rule):
    """A crash wrecks both pieces."""

    name = "pile-up"

    def on_crash(self, race: View, piece: Piece, other: Piece) -> Iterator[Action]:
        yield Wreck(piece)
        yield Wreck(other)


class OneUse(Rule):
    """A token is removed when a piece stops on it, and still has its effect."""

    name = "one-use"

    def on_stop(self, race: View, piece: Piece) -> Iterator[Action]:
        yield RemoveToken(race.block(piece))


class Ramp(Token):
    """A piece that stops here rolls one more die, and jumps that many rows on."""

    name, count = "ramp", 2

    def on_stop(self, race: View, piece: Piece) -> Iterator[Action]:
        yield Advance(piece, race.roll_die(piece.team))


class Bridge(Token):
    """A piece that stops here flips the chip, and is wrecked on no."""

    name, count = "bridge", 2

    def on_stop(self, race: View, piece: Piece) -> Iterator[Action]:
        if not race.flip_chip(piece.team):
            yield Wreck(piece)


class FreeDice(Rule):
    """For each die from the left, the team chooses a racing piece that has none yet."""

    name = "free-dice"

    def on_roll(self, race: View, team: Team, dice: Mapping[Piece, int]) -> Iterator[Action]:
        waiting, faces = list(race.racing(team)), list(dice.values())
        for face in faces[: len(waiting)]:
            piece = race.choose(team, f"Of the dice {faces}, who takes the {face}?", waiting)
            waiting.remove(piece)
            yield SetDie(piece, face)


class Nitro(Rule):
    """Once in a race, after its roll, a team can double the distance of one racing piece."""

    name = "nitro"  # Its mark multiplies a distance: by 2 for one move, and by 1 once it is spent.

    def on_roll(self, race: View, team: Team, dice: Mapping[Piece, int]) -> Iterator[Action]:
        if not any(self.name in race.marks(piece) for piece in dice):
            rolled = ", ".join(f"{piece.size} {face}" for piece, face in dice.items())
            options = [*race.racing(team), "nobody"]
            chosen = race.choose(team, f"The dice are {rolled}. Who uses the nitro?", options)
            if isinstance(chosen, Piece):
                yield Mark(chosen, 2)

    def distance(self, race: View, piece: Piece, rows: int) -> int:
        return rows * race.marks(piece).get(self.name, 1)

    def on_turn_end(self, race: View, team: Team) -> Iterator[Action]:
        yield from (Mark(piece, 1) for piece in Piece if self.name in race.marks(piece))


GAMES = [
    variant("portals", Portal()),
    variant("mines", Mine()),
    variant("swaps", SwapToken()),
    variant("shields", Shield()),
    variant("exact-finish", ExactFinish()),
    variant("pile-ups", PileUp()),
    variant("one-use", OneUse()),
    variant("ramps", Ramp()),
    variant("bridges", Bridge()),
    variant("free-dice", FreeDice()),
    variant("nitro", Nitro()),
]
