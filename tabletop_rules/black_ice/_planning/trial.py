"""A race in which a move can be tried out, with nobody to answer its questions."""

from .._model.events import Question
from .._model.state import State
from .._rules.draft import Draft


class Trial(Draft):
    """Every question gets its `nth` answer. After the last answer, the count starts again."""

    def __init__(self, state: State, nth: int = 0) -> None:
        super().__init__(state)
        self._nth = nth

    def _ask(self, question: Question) -> int:
        return self._nth % len(question.answers)
