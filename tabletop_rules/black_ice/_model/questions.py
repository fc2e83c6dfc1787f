"""A *question* is a rule's request, in the middle of an event, for a die, the chip or a choice.

`_rules.asking` explains how the race waits for the answer.
"""

from typing import ClassVar, TypeAlias, final

import attrs

from .board import FACES, Piece, Team
from .effects import Effect
from .events import Choose, Event, Flip, Roll
from .phases import InTurn, Phase
from .position import Position

Answer: TypeAlias = Roll | Flip | Choose

ONE_DIE = tuple(map(Roll, FACES))
CHIP_SIDES = Flip(True), Flip(False)


@attrs.frozen
class Question:
    """The `team` must give one of the `answers`. `rule` is a rule's number or a house rule's name.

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


@final
@attrs.frozen
class Asking:
    """The phase in which a `question` waits. It holds what is needed to play the `event` again.

    That event began at the position `before`, in the `phase`, and has had the `answers` so far.
    A question never outlasts its turn, so `before` has no counts of its own: they are the state's.
    """

    kind: ClassVar[str] = "question"
    before: Position
    phase: InTurn
    event: Event
    answers: tuple[Event, ...]
    # These two follow from the rest.
    question: Question = attrs.field(eq=False)
    reported: tuple[Effect, ...] = attrs.field(eq=False)  # The event's effects so far.

    @property
    def team(self) -> Team:
        """The team that is asked, which need not be the one whose turn it is."""
        return self.question.team

    @property
    def options(self) -> tuple[str | int, ...]:
        """What can be chosen. A die and the chip have no options."""
        return tuple(each.option for each in self.question.answers if isinstance(each, Choose))

    def __str__(self) -> str:
        return f"{self.kind} for {self.team}"


AnyPhase: TypeAlias = Phase | Asking
