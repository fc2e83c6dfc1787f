"""What can happen at the table, with its canonical text; and what a rule can ask of the table.

An event that names its `team` is refused on the other team's turn.
"""

from collections.abc import Iterable
from typing import ClassVar, Final, Literal, SupportsIndex, TypeAlias, cast, get_args

import attrs

from ...core._values import as_tuple, builtin, member
from .board import FACES, Block, Piece, Team


def _team(team: Team | str | None) -> Team | None:
    return None if team is None else member(Team, team)


def _dice(dice: Iterable[SupportsIndex] | SupportsIndex) -> tuple[int, ...]:
    return tuple(map(builtin, as_tuple(dice)))


def _text(text: str) -> str:
    return text if type(text) in (str, Block) else cast("str", builtin(text))


def _yes(yes: bool) -> bool:
    return cast("bool", builtin(yes))


def _option(option: str | int) -> str | int:
    return cast("str | int", builtin(option))


def _by(team: Team | None, deed: str) -> str:
    return f"{team} {deed}" if team else deed


@attrs.frozen
class Place:
    """A token was put on a block (BI3). With no `team`, by the team asked to place."""

    kind: ClassVar[Literal["place"]] = "place"
    token: str = attrs.field(converter=_text)
    block: str = attrs.field(converter=_text)
    team: Team | None = attrs.field(default=None, converter=_team)

    def __str__(self) -> str:
        return _by(self.team, f"placed {self.token} at {self.block}")


@attrs.frozen
class Roll:
    """The dice, in order: three for a turn, or one for RoadKill, the tree or a house rule.

    A turn also takes just one die for each piece that can move, in the same order (BI4).

    >>> from tabletop_rules.black_ice import Roll
    >>> print(Roll((3, 5, 1)), Roll(4, team="red"), sep="; ")
    rolled 3,5,1; red rolled 4
    """

    kind: ClassVar[Literal["roll"]] = "roll"
    dice: tuple[int, ...] = attrs.field(converter=_dice)
    team: Team | None = attrs.field(default=None, converter=_team)

    def __str__(self) -> str:
        return _by(self.team, f"rolled {','.join(map(str, self.dice))}")


@attrs.frozen
class NamedRoll(Roll):
    """``rolled small 3, large 5``, as it was read. It is played, and kept, as a plain `Roll`."""

    sizes: tuple[str, ...] = ()  # For each die, the piece that was named.


@attrs.frozen
class Flip:
    """The chip, for a troll (BI8), the tree (BI17) or a house rule."""

    kind: ClassVar[Literal["flip"]] = "flip"
    yes: bool = attrs.field(converter=_yes)
    team: Team | None = attrs.field(default=None, converter=_team)

    def __str__(self) -> str:
        return _by(self.team, "flipped yes" if self.yes else "flipped no")


@attrs.frozen
class Choose:
    """A team's answer to a `ChoicePrompt`: one of its options.

    >>> from tabletop_rules.black_ice import Choose
    >>> print(Choose("red small"), Choose(4, team="red"), sep="; ")
    chose red small; red chose 4
    """

    kind: ClassVar[Literal["choose"]] = "choose"
    option: str | int = attrs.field(converter=_option)
    team: Team | None = attrs.field(default=None, converter=_team)

    def __str__(self) -> str:
        return _by(self.team, f"chose {self.option}")


@attrs.frozen
class Pass:
    """The team does not bother to roll, since no piece could move (BI4)."""

    kind: ClassVar[Literal["pass"]] = "pass"
    team: Team | None = attrs.field(default=None, converter=_team)

    def __str__(self) -> str:
        return _by(self.team, "passed")


@attrs.frozen
class PlayAgain:
    """After a tie, the teams clear the board for another race (BI16)."""

    kind: ClassVar[Literal["play-again"]] = "play-again"

    def __str__(self) -> str:
        return "play again"


Event: TypeAlias = Place | Roll | Flip | Pass | PlayAgain | Choose
EVENT_KINDS: Final[tuple[str, ...]] = tuple(event.kind for event in get_args(Event))

Answer: TypeAlias = Roll | Flip | Choose

ONE_DIE = tuple(map(Roll, FACES))
CHIP_SIDES = Flip(True), Flip(False)


@attrs.frozen
class Question:
    """A rule's request, in the middle of an event, for a die, the chip or a choice.

    The `team` must give one of the `answers`. `rule` is a rule's number or a house rule's name.
    A choice has a `text`. A house rule's question has the `piece` of its hook, if there is one.
    """

    team: Team
    answers: tuple[Answer, ...]
    text: str = ""
    rule: str = ""
    piece: Piece | None = None


class Unanswered(Exception):
    """Raised out of the rules, to stop an event at a `question` that has no answer yet."""

    def __init__(self, question: Question) -> None:
        self.question = question
