"""Saving a terminal game as it is played. Each method returns messages for the player."""

from ...core import TabletopError
from ...core._sentences import visible
from ...records import Record
from .._shared import signals
from . import saving
from .saving import Slot


class Autosave:
    def __init__(self, slot: Slot | None) -> None:
        self.slot, self.failed = slot, False

    def save(self, record: Record) -> list[str]:
        """Save, if the game has a file."""
        if self.slot is None:
            return []
        with signals.held_back():
            self.failed = True
            self.slot, news = saving.write(self.slot, record.to_json())
            self.failed = False
        return [*map(visible, news)]

    def save_as(self, record: Record, name: str, *, overwrite: bool) -> list[str]:
        """Save to `name` from now on. If saving to another file already works, only make a copy."""
        own = self.slot.path if self.slot else None
        path = saving.resolved(name) if name else own
        if path is None:
            raise TabletopError("Name the file: save FILE")
        if self.slot and path == own and not overwrite:
            slot = self.slot
        else:
            way_out = f"Choose another name, or type: overwrite {name}"
            slot = saving.claim(path, way_out, overwrite=overwrite)
        slot, news = saving.write(slot, record.to_json())
        if own not in (None, path) and not self.failed:
            news.append(f"Saved a copy to {slot.path}. Every event is still saved to {own}.")
        else:
            self.slot, self.failed = slot, False
            news.append(f"Saved to {slot.path}, as it will be after every event.")
        return [*map(visible, news)]

    def next_game(self) -> list[str]:
        """Keep the finished game's file, and save the next game to a new file beside it."""
        if self.slot is None:
            return []
        self.slot = Slot(saving.next_free(self.slot.path))
        return [visible(f"The new game is saved to {self.slot.path}.")]
