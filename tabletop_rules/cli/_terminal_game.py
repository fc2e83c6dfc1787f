"""A game in the terminal: what each typed line does."""

import re
from collections.abc import Sequence
from pathlib import Path
from random import Random

from ..core import IllegalEventError, NotationError, TabletopError
from ..core._chance import any_event
from ..core._sentences import quote, suggestion
from ..records import Record
from ..scenarios._checks import AnyRecord
from . import _saving
from ._game_specific import in_full, picture, placings, sample_events
from ._io import explain, narration

MAX_AUTO = 10_000  # Under extreme options, ties can repeat for ever.

_COMMANDS = ("board", "help", "overwrite", "quit", "random", "rematch", "save", "undo")
_HELP = """\
Type what happened, such as:
  {samples}
Or:
  (Enter)     let the computer roll, flip, flick or place once
  random      place all the remaining tokens at random
  undo [N]    take back the last event, or the last N
  board       draw the position again
  save FILE   save now and after every event, or make a copy if already saving
              ('overwrite FILE' replaces another file)
  rematch     after a game of Freeze Tag, switch roles and play again
  help, quit"""


class TerminalGame:
    def __init__(self, record: AnyRecord, rng: Random, view: str | None, path: Path | None) -> None:
        self.record, self.game, self.rng, self.view = record, record.game, rng, view
        self.path = path
        self.save_failed = False

    @property
    def over(self) -> bool:
        return self.game.outcome(self.record.state) is not None

    def draw(self) -> None:
        print(picture(self.record.state, self.view))

    def save(self) -> None:
        if self.path:
            self.save_failed = True
            _saving.write(self.path, self.record.to_json())
            self.save_failed = False

    def offer(self) -> None:
        if self.over:
            rematch = "rematch to switch roles, " if self.game.rematch else ""
            print(f"Type {rematch}undo, save or quit.")

    def play_itself(self) -> None:
        try:
            for _ in range(MAX_AUTO):
                if self.over:
                    break
                self.record = self.record.append(any_event(self.game, self.record.state, self.rng))
                print(f"> {self.record.last_event}", *narration(self.record.effects), sep="\n")
        finally:
            self.save()
        self.draw()
        if not self.over:
            print(f"The game is unfinished after {MAX_AUTO:,} events.")

    def obey(self, line: str) -> bool:
        """Act on one line, and say whether to go on. A bad one only explains itself."""
        word, *rest = line.split(maxsplit=1) or [""]
        word, argument = word.casefold().removesuffix("."), "".join(rest).strip()
        if word in ("quit", "exit", "q") and not argument:
            return False
        try:
            self._obey(word, argument, line)
        except BrokenPipeError:
            raise
        except (TabletopError, OSError) as error:
            print(self._advice(error, word))
        return True

    def _obey(self, word: str, argument: str, line: str) -> None:
        state, alone = self.record.state, None if argument else word
        if word in ("save", "overwrite"):
            self._save_as(argument.strip("\"'\u201c\u201d"), overwrite=word == "overwrite")
        elif word == "undo":
            self._undo(argument or "1")
        elif alone in ("help", "?"):
            print(_HELP.format(samples=sample_events(self.game)))
        elif alone == "board":
            self.draw()
        elif alone == "rematch":
            self._rematch()
        elif alone == "random":
            if not (events := placings(state, self.rng)):
                raise TabletopError("There is nothing to place. Enter leaves one event to chance.")
            self._play(events)
        else:
            self._play(
                [in_full(self.game, line) if word else any_event(self.game, state, self.rng)]
            )

    def _undo(self, count: str) -> None:
        if not re.fullmatch("[1-9][0-9]{0,8}", count):
            raise TabletopError("Type undo, or undo and a number of events.")
        if not len(self.record):
            raise TabletopError("There is nothing to undo.")
        self._move_to(self.record.undo(int(count)), ["Taken back."])

    def _advice(self, error: Exception, word: str) -> str:
        if isinstance(error, NotationError) and (command := suggestion(word, _COMMANDS)):
            return f"Cannot read {quote(word)}.{command}"
        # The library's advice on skipping the placing is for programmers.
        state = self.record.state
        early = isinstance(error, IllegalEventError) and error.refusal.code == "not-awaited"
        if early and placings(state, Random(0)):
            return "The tokens come first: type 'placed toll at c17', or 'random' for all of them."
        return explain(error)

    def _play(self, events: Sequence[object]) -> None:
        record = self.record.append(*events)
        several = f"{len(events)} placings ('undo {len(events)}' takes them back), the last: "
        heard = f"= {several if len(events) > 1 else ''}{record.last_event}"
        self._move_to(record, [heard, *narration(record.effects)])

    def _move_to(self, record: AnyRecord, news: list[str]) -> None:
        """The news comes after the board, where it is seen even on a short screen."""
        self.record = record
        try:
            self.save()
        except OSError as error:
            news.append(f"Not saved: {explain(error)}")
        print("", picture(record.state, self.view), "", *news, sep="\n")
        self.offer()

    def _save_as(self, name: str, *, overwrite: bool) -> None:
        path = _saving.resolved(name) if name else self.path
        if path is None:
            raise TabletopError("Name the file: save FILE")
        way_out = f"Choose another name, or type: overwrite {name}"
        _saving.check_free(path, way_out, overwrite=overwrite or path == self.path)
        _saving.write(path, self.record.to_json())
        if self.path not in (None, path) and not self.save_failed:
            print(f"Saved a copy to {path}. Every event is still saved to {self.path}.")
        else:
            self.path, self.save_failed = path, False
            print(f"Saved to {path}, as it will be after every event.")

    def _rematch(self) -> None:
        if self.game.rematch is None:
            raise TabletopError("Only Freeze Tag has a rematch. After a tie, type: play again")
        record, news = Record(self.game, self.game.rematch(self.record.state)), ["Roles switched."]
        if self.path:
            self.path = _saving.next_free(self.path)
            news.append(f"This game is saved to {self.path}.")
        self._move_to(record, news)
