"""The wrapper that lets the engine trust a house rule, by checking each of its answers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NoReturn, TypeVar

import attrs

from ...core._messages import TabletopError, quote, suggestion, what_was_raised
from ...core._text import MAX_DIGITS, MAX_NUMBER
from ...core._values import builtin, is_ordered, is_whole, member
from .._model import hooks as do
from .._model.board import FACES, LANE_NUMBERS, MAX_DISTANCE, Piece, Team
from .._model.events import Choose, Question, Unanswered
from .._model.hooks import Action, Catcher, Rule, Trusted
from .._model.race import Race
from .._model.view import OptionT, View
from .._model.vocabulary import MAX_OPTION, may_be_option, option_key
from .draft import Draft

T = TypeVar("T")

# A house rule that passes one of the first three limits in one event is taken to loop. The limit on
# crashes is low because a crash that causes another crash is a recursive call.
MAX_ACTIONS = 10_000
MAX_CRASHES = 50
MAX_QUESTIONS = 100  # Each answer plays the event again, so the work is its square.
MAX_OPTIONS = 2000  # More than the blocks of the longest track.
MAX_QUESTION = 100  # Characters.


class HouseRuleError(TabletopError):
    """A fault in a house rule's code. `rule` and `hook` name it. The old state is still usable."""

    __module__ = "tabletop_rules.black_ice.house"

    def __init__(self, message: str, rule: str, hook: str) -> None:
        super().__init__(message, rule, hook)
        self.rule, self.hook = rule, hook

    def __str__(self) -> str:
        return "".join(self.args[:1])


def impure(question: Question) -> HouseRuleError:
    """The error for an event that went differently when it was played again with an answer."""
    return HouseRuleError(
        f"The event was played again to give {quote(question.rule)} its answer, and a house rule, "
        "which may be another, did not do as before. "
        "A hook must depend only on its arguments and its answers.",
        question.rule,
        hook="",
    )


class Checked(Trusted):
    """A wrapped house rule. Each hook gives a valid answer or raises `HouseRuleError`."""

    def __init__(self, rule: Rule) -> None:
        self.name, self._rule = rule.name, rule

    def distance(self, race: View, piece: Piece, rows: int) -> int:
        call = _Call(race, self._rule, "distance", piece, rows)
        answer = builtin(call.answer())
        if not is_whole(answer, -MAX_DISTANCE, MAX_DISTANCE):
            raise call.error(f"answered {quote(answer)}, not {_range(-MAX_DISTANCE, MAX_DISTANCE)}")
        return int(answer)

    def lets_go(self, race: View, piece: Piece) -> bool:
        call = _Call(race, self._rule, "lets_go", piece)
        answer = builtin(call.answer())
        if type(answer) is not bool:
            raise call.error(f"answered {quote(answer)}, not True or False")
        return answer

    def on_crash(self, race: View, piece: Piece, other: Piece) -> Iterator[Action]:
        return self._actions(race, "on_crash", piece, other)

    def on_roll(self, race: View, team: Team, dice: Mapping[Piece, int]) -> Iterator[Action]:
        return self._actions(race, "on_roll", team, dict(dice))

    def on_stop(self, race: View, piece: Piece) -> Iterator[Action]:
        return self._actions(race, "on_stop", piece)

    def on_turn_end(self, race: View, team: Team) -> Iterator[Action]:
        return self._actions(race, "on_turn_end", team)

    def _actions(
        self, race: View, hook: str, subject: Piece | Team, *others: object
    ) -> Iterator[Action]:
        """Yield the hook's actions. Each is checked after the earlier actions are carried out."""
        assert isinstance(race, Draft)
        call = _Call(race, self._rule, hook, subject, *others)
        answer = call.actions()
        race.action_count += len(answer)
        race.crash_count += bool(answer and hook == "on_crash")
        if race.action_count > MAX_ACTIONS:
            raise call.error(f"loops: one event has come to over {MAX_ACTIONS:,} actions")
        if race.crash_count > MAX_CRASHES:
            raise call.error(f"loops: one event has come to over {MAX_CRASHES} crashes")
        for action in answer:
            if isinstance(action, type):
                raise call.error(
                    f"answered the class {action.__name__}, with no arguments in brackets"
                )
            if not isinstance(action, Action):
                raise call.error(f"answered {quote(action)}, which is not an action")
            if fault := next(_faults(race, call, action), None):
                raise call.error(f"answered {type(action).__name__}, but {fault}")
            yield action


class _Halt(BaseException):
    """Ends a hook at a question. Unlike an `Exception`, it gets past the hook's own `except`."""


class _Call:
    """One call of a house rule's hook, about a piece or a team. It checks what the hook asks."""

    def __init__(
        self, race: View, rule: Rule, hook: str, subject: Piece | Team, *others: object
    ) -> None:
        self.rule, self.hook, self.subject, self._others = rule, hook, subject, others
        self.block = race.block(subject) if isinstance(subject, Piece) else None
        self._race, self._view = race, object.__new__(View)  # It has no way to change the race.
        vars(self._view).update(vars(race), _asker=self)
        # Why the hook was halted: the question that must wait, or else what was wrong with it.
        self._halted: Question | str | None = None

    def answer(self) -> Any:
        return self._run(getattr(self.rule, self.hook), self._view, self.subject, *self._others)

    def actions(self) -> list[object]:
        """The hook's actions. It may yield them, or return a list, a single action or `None`."""
        answer = self.answer()
        if not is_ordered(answer):
            return [] if answer is None else [answer]
        return self._run(lambda: [*islice(_all_of(answer), MAX_ACTIONS + 1)])

    def _run(self, code: Callable[..., T], *arguments: object) -> T:
        try:
            return code(*arguments)
        except Exception as error:
            raise self.error(f"raised {what_was_raised(error)}") from error
        finally:  # So a question stands, even if the hook has caught the `_Halt` and gone on.
            if halted := self._halted:
                raise self._reason(halted) from None

    def choose(self, team: Team, question: str, options: Sequence[OptionT]) -> OptionT:
        self._check_asker(team)
        if not is_ordered(options):
            self._halt(f"offered {quote(options)}, not a list or tuple of options")
        options, question = [*islice(options, MAX_OPTIONS + 1)], builtin(question)
        if fault := next(_choice_faults(question, [*map(builtin, options)]), None):
            self._halt(fault)
        answers = tuple(map(Choose, options))
        return options[self.ask(Question(team, answers, question)) if answers[1:] else 0]

    def ask(self, question: Question) -> int:
        race = self._check_asker(question.team)
        race.question_count += 1
        if race.question_count > MAX_QUESTIONS:
            self._halt(f"loops: one event has come to over {MAX_QUESTIONS} questions")
        try:
            return race._ask(question)
        except Unanswered:
            self._halt(attrs.evolve(question, team=member(Team, question.team)))

    def _check_asker(self, team: object) -> Draft:
        if not (isinstance(self._race, Draft) and self.hook.startswith("on_")):
            self._halt("asked the table, which only a hook that answers with actions can do")
        if type(member(Team, team)) is not Team:
            self._halt(f"asked {quote(team)}, which is not a team")
        return self._race

    def _halt(self, why: Question | str) -> NoReturn:
        self._halted = self._halted or why
        raise _Halt

    def _reason(self, halted: Question | str) -> Exception:
        if isinstance(halted, str):
            return self.error(halted)
        # In a crash between the teams, a die or a flip is for the piece of the team that is asked.
        pieces = [each for each in (self.subject, *self._others) if isinstance(each, Piece)]
        piece = max(pieces, key=lambda each: each.team is halted.team, default=None)
        return Unanswered(attrs.evolve(halted, rule=self.rule.name, piece=piece))

    def error(self, what: str) -> HouseRuleError:
        name, where = self.rule.name, f" at {self.block}" if self.block else ""
        message = f"The house rule {quote(name)}, in {self.hook} for {self.subject}{where}, {what}"
        return HouseRuleError(message if what.endswith("?") else f"{message}.", name, self.hook)


def _all_of(answer: Any) -> Iterator[object]:
    """Iterate over a hook's answer. If a generator returns an action, that action comes last."""
    if (last := (yield from answer)) is not None:
        yield last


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


def _faults(race: Race, call: _Call, action: Action) -> Iterator[str]:
    if isinstance(action, do.AddToken | do.RemoveToken):
        if not race.track.find(action.block):
            yield f"there is no block {quote(action.block)}: they run {race.track}"
    else:
        named = (action.piece, action.other) if isinstance(action, do.Swap) else (action.piece,)
        yield from (f"{quote(each)} is not a Piece" for each in named if type(each) is not Piece)
    match action:
        case do.Advance(rows=rows) if not is_whole(rows, -MAX_DISTANCE, MAX_DISTANCE):
            yield f"its rows must be {_range(-MAX_DISTANCE, MAX_DISTANCE)}, not {quote(rows)}"
        case do.ChangeLane(lane=lane) if not is_whole(lane, 1, len(LANE_NUMBERS)):
            yield f"lane {quote(lane)} is off the board: the lanes are 1 to 6"
        case do.ChangeLane(locked=locked) if not isinstance(locked, bool | None):
            yield f"locked must be True, False or None, not {quote(locked)}"
        case do.Swap() if call.hook == "on_crash":
            yield "there is no swapping in the middle of a crash"
        case do.Mark(count=count) if not is_whole(count, 0, MAX_NUMBER):
            yield f"its count must be {_range(0, MAX_NUMBER)}, not {quote(count)}"
        case do.SetDie(piece) if call.hook != "on_roll" or piece.team is not call.subject:
            yield "only on_roll can set a die, and only for a piece of the team that has rolled"
        case do.SetDie(face=face) if not is_whole(face, 1, len(FACES)):
            yield f"a die shows 1 to 6, not {quote(face)}"
        case do.Catch(piece) if not _may_catch(race, call, piece):
            yield "only a Catcher can catch, and only the piece that has just stopped on it"
        case do.AddToken(token=token) if not (
            isinstance(token, str) and token in race.rules.tokens
        ):
            hint = suggestion(token, race.rules.tokens)
            yield f"there is no token {quote(token)}{hint and '.' + hint}"
        case do.AddToken(block) if not race.is_free(block):
            yield f"{block} is an end block or has a token. Ask is_free, and add only one"


def _may_catch(race: Race, call: _Call, piece: Piece) -> bool:
    stopped = call.hook == "on_stop" and race.block(piece) == call.block
    return stopped and piece is call.subject and isinstance(call.rule, Catcher)


def _range(least: int, most: int) -> str:
    return f"a whole number from {least} to {most}"
