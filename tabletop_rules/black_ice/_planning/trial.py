"""A race in which a move can be tried out, with nobody to answer its questions."""

from .._model.position import Position
from .._model.questions import Question
from .._rules.draft import Draft


class Trial(Draft):
    """Every question gets its `nth` answer. After the last answer, the count starts again."""

    def __init__(self, position: Position, nth: int = 0) -> None:
        super().__init__(position)
        self._nth = nth

    def ask(self, question: Question) -> int:
        return self._nth % len(question.answers)
