"""The race as a house rule's hook is shown it, and the checks on what a hook asks the table."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NoReturn

import attrs

from ...core._checks import builtin, is_ordered, member
from ...core._sentences import quote
from ...core._text.scanner import MAX_DIGITS
from .._model.board import Team
from .._model.questions import Question, Unanswered
from .._model.race import Race
from .._model.view import OptionT, View
from .._model.vocabulary import MAX_OPTION, may_be_option, option_key
from .draft import Draft

MAX_QUESTIONS = 100  # In one event. Each answer plays the event again, so the work is its square.
MAX_OPTIONS = 2000  # More than the blocks of the longest track.
MAX_QUESTION = 100  # Characters.


class Halt(BaseException):
    """Ends a hook at a question. Unlike an `Exception`, it gets past the hook's own `except`."""


class HookView(Race):
    """The `View` that a hook is given: the race, without the `Draft` methods that change it."""

    # Why the hook was halted: the question that must wait, or else what was wrong with it.
    _halted: Question | str | None = None

    def __init__(self, race: View, *, may_ask: bool) -> None:
        vars(self).update(vars(race))
        draft = race if isinstance(race, Draft) else None
        if draft and draft.watched is not None:
            self._turns = tuple(map(draft.watched.beside, self._turns))
        self._draft = draft if may_ask else None

    def choose(
        self, team: Team, question: str, options: Sequence[OptionT], *, rule: str = ""
    ) -> OptionT:
        self._check_asker(team)
        if not is_ordered(options):
            self._halt(f"offered {quote(options)}, not a list or tuple of options")
        options, question = [*islice(options, MAX_OPTIONS + 1)], builtin(question)
        if fault := next(_choice_faults(question, [*map(builtin, options)]), None):
            self._halt(fault)
        return super().choose(team, question, options)

    def ask(self, question: Question) -> int:
        draft = self._check_asker(question.team)
        draft.question_count += 1
        if draft.question_count > MAX_QUESTIONS:
            self._halt(f"loops: one event has come to over {MAX_QUESTIONS} questions")
        try:
            return draft.ask(question)
        except Unanswered:
            self._halt(attrs.evolve(question, team=member(Team, question.team)))

    def _check_asker(self, team: object) -> Draft:
        if not self._draft:
            self._halt("asked the table, which only a hook that answers with actions can do")
        if type(member(Team, team)) is not Team:
            self._halt(f"asked {quote(team)}, which is not a team")
        return self._draft

    def _halt(self, why: Question | str) -> NoReturn:
        self._halted = self._halted or why
        raise Halt


def _choice_faults(question: object, options: Sequence[str | int]) -> Iterator[str]:
    if not (isinstance(question, str) and question.strip() and len(question) <= MAX_QUESTION):
        yield f"asked {quote(question)}, not a question of 1 to {MAX_QUESTION} characters"
    if not options:
        yield "offered no options"
    if len(options) > MAX_OPTIONS:
        yield f"offered over {MAX_OPTIONS:,} options"
    seen: dict[str, str | int] = {}
    for option in options:
        if not may_be_option(option):
            yield (
                f"offered {quote(option)}, which an event cannot spell: an option is a whole "
                f"number of up to {MAX_DIGITS} digits, or up to {MAX_OPTION} letters and digits "
                "with single spaces or hyphens between"
            )
        elif (key := option_key(option)) in seen:
            yield f"offered {quote(seen[key])} and {quote(option)}, which read as the same option"
        else:
            seen[key] = option
