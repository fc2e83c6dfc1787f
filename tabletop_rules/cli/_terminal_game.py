"""A game in the terminal: what each typed line does."""

import re
from collections.abc import Sequence
from random import Random

from ..core import IllegalEventError, NotationError, TabletopError
from ..core._play import any_event
from ..core._scanner import check_text
from ..core._sentences import quote, suggestion, visible
from ..core._typed_text import NUMBER_WORDS, first_word, normalise_line, normalise_phrase, trim
from ..records import Record
from ..scenarios._branches import AnyRecord
from . import _saving, _signals
from ._game_specific import in_full, picture, placings, sample_events
from ._io import explain, narration
from ._saving import Slot

MAX_AUTO = 10_000  # Under extreme options, ties can repeat for ever.

_COMMANDS = ("board", "help", "overwrite", "quit", "random", "rematch", "save", "undo")
_QUOTES = "\"'\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb\u2039\u203a\u300c\u300d\uff02\uff07"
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
    def __init__(self, record: AnyRecord, rng: Random, view: str | None, slot: Slot | None) -> None:
        self.record, self.game, self.rng, self.view = record, record.game, rng, view
        self.slot = slot
        self.save_failed = False

    @property
    def over(self) -> bool:
        return self.game.outcome(self.record.state) is not None

    def draw(self) -> None:
        print(picture(self.record, self.view))

    def save(self) -> None:
        """Save, if the game has a file, and print any news of that."""
        for news in self._save():
            print(news)

    def _save(self) -> list[str]:
        if self.slot is None:
            return []
        with _signals.held_back():
            self.save_failed = True
            self.slot, news = _saving.write(self.slot, self.record.to_json())
            self.save_failed = False
        return [*map(visible, news)]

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
        word, argument = first_word(line)
        argument = "" if normalise_line(line).casefold() == word else trim(argument)
        if word in ("quit", "exit", "q") and not argument:
            return False
        try:
            check_text(line)
            self._obey(word, argument, line)
        except BrokenPipeError:
            raise
        except (TabletopError, OSError) as error:
            print(self._advice(error, word))
        return True

    def _obey(self, word: str, argument: str, line: str) -> None:
        state, alone = self.record.state, None if argument else word
        if word in ("save", "overwrite"):
            self._save_as(trim(argument.strip(_QUOTES)), overwrite=word == "overwrite")
        elif word == "undo":
            self._undo(normalise_phrase(argument).casefold() or "1")
        elif alone in ("help", "?"):
            print(_HELP.format(samples=sample_events(self.game, state)))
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
                [in_full(state, line) if trim(line) else any_event(self.game, state, self.rng)]
            )

    def _undo(self, count: str) -> None:
        count = str(NUMBER_WORDS.get(count, count))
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
            news += self._save()
        except OSError as error:
            news.append(f"Not saved: {explain(error)}")
        print("", picture(record, self.view), "", *news, sep="\n")
        self.offer()

    def _save_as(self, name: str, *, overwrite: bool) -> None:
        own = self.slot.path if self.slot else None
        path = _saving.resolved(name) if name else own
        if path is None:
            raise TabletopError("Name the file: save FILE")
        if self.slot and path == own and not overwrite:
            slot = self.slot
        else:
            way_out = f"Choose another name, or type: overwrite {name}"
            slot = _saving.claim(path, way_out, overwrite=overwrite)
        slot, news = _saving.write(slot, self.record.to_json())
        if own not in (None, path) and not self.save_failed:
            news.append(f"Saved a copy to {slot.path}. Every event is still saved to {own}.")
        else:
            self.slot, self.save_failed = slot, False
            news.append(f"Saved to {slot.path}, as it will be after every event.")
        print(*map(visible, news), sep="\n")

    def _rematch(self) -> None:
        if self.game.rematch is None:
            raise TabletopError(
                "This game has no rematch. After a tie in Black Ice, type: play again"
            )
        record, news = Record(self.game, self.game.rematch(self.record.state)), ["Roles switched."]
        if self.slot:
            self.slot = Slot(_saving.next_free(self.slot.path))
            news.append(visible(f"This game is saved to {self.slot.path}."))
        self._move_to(record, news)
