"""Writing a game to a file without ever losing a saved game."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count, filterfalse, takewhile
from pathlib import Path
from typing import NamedTuple

from ..core._messages import TabletopError, quote, visible
from ..records import Record
from ._process import held_back, read

_MAX_NAME = 255  # Bytes, on the usual file systems.


class Slot(NamedTuple):
    """A file to save to, and the bytes last `seen` in it. A save never replaces other contents."""

    path: Path
    seen: bytes = b""


def resolved(path: str) -> Path:
    """Follow symbolic links, so that a save replaces the file and not the link."""
    if "\0" in path:
        raise TabletopError("A file's name cannot hold a null character.")
    try:
        return Path(os.path.realpath(os.path.expanduser(path)))
    except UnicodeEncodeError:
        raise TabletopError(
            f"This locale cannot spell the name {quote(path)}. Choose a name in ASCII."
        ) from None


def claim(path: Path, way_out: str, *, overwrite: bool) -> Slot:
    if not path.exists():
        return Slot(path)
    if not path.is_file():
        raise TabletopError(f"{path} is not an ordinary file.")
    if is_read_only(path):
        raise TabletopError(f"{path} is read-only. Choose another name.")
    if path.stat().st_size and not overwrite:
        raise TabletopError(f"{path} already exists. {way_out}")
    return Slot(path, read(str(path)))


def is_read_only(path: Path) -> bool:
    """Check the file's mode as well as our access, since root can write to any file."""
    return not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))


def next_free(path: Path) -> Path:
    """``game-2.json`` after ``game.json``, and then ``game-3.json``.

    A number that is part of the name stays, so ``2025-10-05-2.json`` follows ``2025-10-05.json``.
    """
    base = path.with_name(re.sub(r"(?<=.)-[0-9]+\Z", "", path.stem) + path.suffix)
    is_numbered = os.path.lexists(base) and path in takewhile(os.path.lexists, _numbered(base))
    return next(filterfalse(os.path.lexists, _numbered(base if is_numbered else path)))


def _numbered(path: Path) -> Iterator[Path]:
    return (path.with_name(_fitted(path.stem, f"-{n}{path.suffix[:20]}")) for n in count(2))


def _fitted(stem: str, ending: str) -> str:
    while stem and len(os.fsencode(stem + ending)) > _MAX_NAME:
        stem = stem[:-1]
    return stem + ending


def write(slot: Slot, text: str) -> tuple[Slot, list[str]]:
    """Save to the slot's file. If that file must be kept, save beside it and return a message.

    The write is atomic: the old save stays whole until the new save is complete.
    """
    path, data = slot.path, f"{text}\n".encode()
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with _locked(path.parent):
            why = _why_keep(slot)
            if path.exists():
                shutil.copymode(path, draft)
            if why:
                draft.chmod(draft.stat().st_mode & 0o666 | 0o200)
                path = next_free(path)
            draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if os.path.lexists(draft):
            draft.unlink()
    news = f"{slot.path} {why}, so it is left as it is. This game is now saved to {path}."
    return Slot(path, data), [news] if why else []


def _why_keep(slot: Slot) -> str | None:
    if not slot.path.exists():
        return None
    if not slot.path.is_file() or read(str(slot.path)) not in (slot.seen, b""):
        return "was changed by another program"
    return "is read-only" if is_read_only(slot.path) else None


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Lock the folder if possible, so that no other game saves between our check and our write."""
    with ExitStack() as stack:
        with suppress(ImportError, OSError):
            import fcntl

            handle = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, handle)
            fcntl.flock(handle, fcntl.LOCK_EX)
        yield


class Autosave:
    def __init__(self, slot: Slot | None) -> None:
        self.slot, self.failed = slot, False

    def save(self, record: Record) -> list[str]:
        """Save, if the game has a file."""
        if self.slot is None:
            return []
        with held_back():
            self.failed = True
            self.slot, news = write(self.slot, record.to_json())
            self.failed = False
        return [*map(visible, news)]

    def save_as(self, record: Record, name: str, *, overwrite: bool) -> list[str]:
        """Save to `name` from now on. If saving to another file already works, only make a copy."""
        own = self.slot.path if self.slot else None
        path = resolved(name) if name else own
        if path is None:
            raise TabletopError("Name the file: save FILE")
        if self.slot and path == own and not overwrite:
            slot = self.slot
        else:
            way_out = f"Choose another name, or type: overwrite {name}"
            slot = claim(path, way_out, overwrite=overwrite)
        slot, news = write(slot, record.to_json())
        if own not in (None, path) and not self.failed:
            news.append(f"Saved a copy to {slot.path}. Every event is still saved to {own}.")
        else:
            self.slot, self.failed = slot, False
            news.append(f"Saved to {slot.path}, as it will be after every event.")
        return [*map(visible, news)]

    def next_game(self, which: str) -> list[str]:
        """Keep the file of the game so far, and save what follows to a new file beside it."""
        if self.slot is None:
            return []
        self.slot = Slot(next_free(self.slot.path))
        return [visible(f"The {which} game is saved to {self.slot.path}.")]
