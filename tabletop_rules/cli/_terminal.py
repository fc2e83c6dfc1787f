"""A game in the terminal: what each typed line does."""

import re
from collections.abc import Iterable
from contextlib import suppress
from random import Random
from shutil import get_terminal_size
from sys import maxsize
from textwrap import wrap
from typing import Any, NamedTuple

from .._tools import amended, any_event
from ..core import Game, IllegalEventError, NotationError, SetupError, TabletopError, _text
from ..core._messages import nearest, no_such_side, quote, visible
from ..records import Record
from ..scenarios._script import is_remark, strip_comment
from ._process import explain, narration
from ._rules import in_play
from ._saving import Autosave
from ._specifics import computers_event, is_choice, is_placing, sample_events, text_picture

NAME = "Computer"
MAX_AUTO = 10_000  # Under extreme options, ties can repeat for ever.

_COMMANDS = (
    *("amend", "board", "help", "overwrite", "quit", "random"),
    *("redo", "rematch", "rules", "save", "undo"),
)
_QUOTES = "\"'\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb\u2039\u203a\u300c\u300d\uff02\uff07"
_HELP = """\
Or:
  (Enter)       let chance roll, flip, flick, place or choose once
  random        in Black Ice, place all the remaining tokens at random
  rules [WORD]  the rules in short, or those about a word or number in full
  undo [N]      take back your last event, or the last N
  redo          reverse the last undo
  amend FACT    correct the position, as in: amend red small at a7
  board         draw the position again, with all its captions
  save FILE     save now and after every event, or make a copy if already saving
                ('overwrite FILE' replaces another file)
  rematch       after a game of Freeze Tag, switch roles and play again
  # ...         a comment
  help, quit"""


class Computer(NamedTuple):
    game: Game
    sides: frozenset[str]

    def is_asked(self, state: Any) -> bool:
        prompt = self.sides and self.game.prompt and self.game.prompt(state)
        return bool(prompt and prompt.side in self.sides)

    def event(self, state: Any, rng: Random) -> object:
        """The computer's choice for its own side, and a random event for any other."""
        if self.is_asked(state):
            return computers_event(self.game, state, rng)
        return any_event(self.game, state, rng)

    def refuse_if_its_own(self, state: Any, event: object) -> None:
        """A player may not type an event for the computer's side."""
        if self.sides and self.game.side_of:
            side = self.game.side_of(state, event)
            if side in self.sides:
                raise TabletopError(f"The computer plays {side}.")

    def switched(self) -> "Computer":
        """For a rematch, in which the players change sides."""
        sides = self.game.sides
        others = dict(zip(sides, reversed(sides), strict=True))
        return self._replace(sides=frozenset(others.get(side, side) for side in self.sides))


def computer_for(game: Game, flags: Iterable[str]) -> Computer:
    sides = frozenset(_text.normalise_phrase(flag).casefold() for flag in flags)
    if sides and not (game.prompt and game.sides):
        raise SetupError(f"--computer needs {game.name} to have sides, and a prompt for them.")
    if unknown := sides - {*game.sides}:
        raise SetupError(no_such_side(min(unknown), game.sides))
    return Computer(game, sides)


class TerminalGame:
    def __init__(
        self, record: Record, computer: Computer, rng: Random, view: str | None, autosave: Autosave
    ) -> None:
        self.record, self.game, self.rng, self.view = record, record.game, rng, view
        self.computer, self.autosave = computer, autosave
        self.undone: list[Record] = []
        self.amended: list[tuple[Record, Record]] = []  # The records before and after each amend.

    @property
    def over(self) -> bool:
        return self.game.outcome(self.record.state) is not None

    @property
    def _goal(self) -> str:
        return self.game.goal and f"How to win: {self.game.goal}"

    def draw(self) -> None:
        print(text_picture(self.game, self.record.state, self.view))

    def begin(self, news: list[str]) -> None:
        """The first screen, and the computer's move if it starts."""
        how = "Type what happened, or press Enter to leave it to chance. 'help' says more."
        if is_placing(self.record.state):
            how = "Type 'toll at c17' to place a token, or 'random' for all. 'help' says more."
        news = [self._goal, how, *news]
        if self.computer.is_asked(self.record.state):
            self._go_on(self.record, news)
        else:
            self._show(news)

    def play_itself(self) -> None:
        try:
            for _ in range(MAX_AUTO):
                if self.over:
                    break
                self.record = self.record.append(self.computer.event(self.record.state, self.rng))
                say(f"> {self.record.last_event}", *narration(self.record.effects))
        finally:
            for news in self.autosave.save(self.record):
                say(news)
        self.draw()
        if not self.over:
            print(f"The game is unfinished after {MAX_AUTO:,} events.")

    def obey(self, line: str) -> bool:
        """Act on one line, and return whether to go on. A bad line only prints what is wrong."""
        word = ""
        try:
            _text.check_text(line)
            if "#" in _text.normalise(line) and not self._is_event(line):
                if is_remark(line):
                    return True
                line = _without_comment(line)
            word, argument = (
                ("", "") if is_choice(self.record.state, line) else _text.first_word(line)
            )
            argument = "" if _text.normalise_line(line).casefold() == word else _text.trim(argument)
            if word in ("quit", "exit", "q") and not argument:
                return False
            self._obey(word, argument, line)
        except BrokenPipeError:
            raise
        except (TabletopError, OSError) as error:
            say(self._advice(error, word))
        return True

    def _is_event(self, line: str) -> bool:
        """A game of the user's own may have an event called ``redo``, or one with a ``#``."""
        with suppress(TabletopError):
            return not self.game.why_not(self.record.state, line)
        return False

    def _obey(self, word: str, argument: str, line: str) -> None:
        state, alone = self.record.state, None if argument else word
        if word in ("save", "overwrite"):
            name = _text.trim(argument.strip(_QUOTES))
            say(*self.autosave.save_as(self.record, name, overwrite=word == "overwrite"))
        elif word == "undo":
            self._undo(_text.normalise_phrase(argument).casefold() or "1")
        elif alone == "redo" and not self._is_event(line):
            self._redo()
        elif word == "amend" and not self._is_event(line):
            self._amend(argument)
        elif word == "rules" and not self._is_event(line):
            print(in_play(self.game, state.rules, _text.normalise_phrase(argument)))
        elif alone in ("help", "?"):
            say(self._goal, f"Type what happened, such as: {sample_events(self.game, state)}")
            print(_HELP)
        elif alone == "board":
            self.draw()
        elif alone == "rematch":
            self._rematch()
        elif alone == "random":
            self._place_the_rest()
        elif _text.trim(line):
            read = self.game.read_answer
            event = read(state, line, self.rng) if read else line
            self.computer.refuse_if_its_own(state, event)
            self._play(event)
        else:
            self._play(any_event(self.game, state, self.rng))

    def _advice(self, error: Exception, word: str) -> str:
        if isinstance(error, NotationError) and word not in self.game.sides:  # `red` is not `redo`.
            command = nearest(word, [*_COMMANDS, error.suggestion or ""])
            if command in _COMMANDS and command != word:
                return f"Cannot read {quote(word)}. Did you mean {quote(command)}?"
        if not isinstance(error, IllegalEventError):
            return explain(error)
        if error.refusal.code == "not-awaited" and is_placing(self.record.state):
            return "The tokens come first: type 'toll at c17', or 'random' for all of them."
        return visible(f"{error.refusal.message} [{error.refusal.rule}]")

    def _play(self, event: object) -> None:
        record = self.record.append(event)
        self._go_on(record, _latest_news(record, "= "))

    def _place_the_rest(self) -> None:
        record, own = self.record, 0
        if not is_placing(record.state):
            raise TabletopError("There is nothing to place. Enter leaves one event to chance.")
        while is_placing(record.state):
            own += not self.computer.is_asked(record.state)
            record = record.append(self.computer.event(record.state, self.rng))
        self._go_on(record, [f"The tokens are placed. 'undo {own}' takes them back."])

    def _go_on(self, record: Record, news: Iterable[str]) -> None:
        """The computer plays for as long as it is asked."""
        news, limit = list(news), len(record) + MAX_AUTO
        while self.computer.is_asked(record.state) and len(record) < limit:
            record = record.append(self.computer.event(record.state, self.rng))
            news += _latest_news(record, "The computer: ")
        self.undone.clear()
        self._move_to(record, news)

    def _undo(self, count: str) -> None:
        """Take back `count` of the player's events, along with the computer's replies to them."""
        count = str(_text.NUMBER_WORDS.get(count, count))
        if not re.fullmatch("[1-9][0-9]{0,8}", count):
            raise TabletopError("Type undo, or undo and a number of events.")
        record, own = self.record, 0
        while own < int(count) and (earlier := self._before(record)):
            record = earlier
            own += not self.computer.is_asked(record.state)
        if own < int(count):
            too_many = f"Cannot undo {count} of {own} events."
            raise TabletopError(too_many if own else "There is nothing to undo.")
        self.undone.append(self.record)
        self._move_to(record, ["Taken back. 'redo' reverses that."])

    def _before(self, record: Record) -> Record | None:
        """The game before its last event or amend, if it has had one."""
        if len(record):
            return record.undo()
        return next((before for before, after in self.amended if after is record), None)

    def _redo(self) -> None:
        if not self.undone:
            raise TabletopError("There is nothing to redo.")
        self._move_to(self.undone.pop(), ["Redone."])

    def _move_to(self, record: Record, news: list[str]) -> None:
        """News of the save comes last, so that it never scrolls away."""
        self.record = record
        try:
            news += self.autosave.save(self.record)
        except OSError as error:
            news.append(f"Not saved: {explain(error)}")
        self._show(news)

    def _show(self, news: list[str]) -> None:
        rematch = "rematch to switch roles, " if self.game.rematch else ""
        show(self.record, self.view, news, f"Type {rematch}undo, save or quit." * self.over)

    def _amend(self, facts: str) -> None:
        record = Record(self.game, amended(self.game, self.record.state, facts))
        self.amended.append((self.record, record))
        self._go_on(record, ["Amended.", *self.autosave.next_game("amended")])

    def _rematch(self) -> None:
        if self.game.rematch is None:
            raise TabletopError(
                "This game has no rematch. After a tie in Black Ice, type: play again"
            )
        record = Record(self.game, self.game.rematch(self.record.state))
        self.computer = self.computer.switched()
        self._go_on(record, ["Roles switched.", *self.autosave.next_game("new")])


def _latest_news(record: Record, prefix: str) -> list[str]:
    """The last event and its effects. A game's own narration names the player, so has no prefix."""
    game = record.game
    if game.narrate:
        return [game.narrate(record.undo().state, record.last_event, cite=True)]
    return [f"{prefix}{record.last_event}", *narration(record.effects)]


def _without_comment(line: str) -> str:
    """Strip a comment as a script does, but keep a ``#`` within a file name, as in ``C#.json``."""
    kept = strip_comment(line)
    in_a_name = _text.first_word(line)[0] in ("save", "overwrite")
    return line if in_a_name and line.strip()[len(kept) :][:1].strip() else kept


# Fitting a game in the terminal: whole words, and the whole board still in sight

_PIPE = maxsize, maxsize  # A pipe has no size, so a program that reads it gets whole lines.


def _wrapped(paragraphs: Iterable[str]) -> list[str]:
    """A path or any other long word stays whole."""
    width = get_terminal_size(_PIPE).columns
    return [
        line
        for paragraph in paragraphs
        for line in wrap(
            paragraph, width, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
        )
    ]


def say(*paragraphs: str) -> None:
    print(*_wrapped(paragraphs), sep="\n")


def show(record: Record, view: str | None, news: Iterable[str], offer: str = "") -> None:
    """Print the news, then the picture, which drops captions to make room for the news.

    If the screen is still too short, the oldest news scrolls away.
    """
    above, below = _wrapped(news), _wrapped([offer])
    room = get_terminal_size(_PIPE).lines - len(above) - len(below) - 1  # Keep a line for input.
    picture = text_picture(record.game, record.state, view, room)
    print("", *above, picture, *below, sep="\n")
