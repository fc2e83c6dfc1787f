"""Writing a game to a file without ever losing one."""

import os
import shutil
from itertools import count
from pathlib import Path

from ..core import TabletopError


def resolved(path: str) -> Path:
    """Through any link, so that the file is replaced and the link stays."""
    if "\0" in path:
        raise TabletopError("A file's name cannot hold a null character.")
    return Path(os.path.realpath(os.path.expanduser(path)))


def check_free(path: Path, way_out: str, *, overwrite: bool) -> None:
    if path.exists() and not path.is_file():
        raise TabletopError(f"{path} is not an ordinary file.")
    if path.exists() and path.stat().st_size and not overwrite:
        raise TabletopError(f"{path} already exists. {way_out}")


def next_free(path: Path) -> Path:
    """``game-2.json`` after ``game.json``, and then ``game-3.json``."""
    stem, _, number = path.stem.rpartition("-")
    stem = stem if stem and number.isdigit() else path.stem
    names = (path.with_stem(f"{stem}-{number}") for number in count(2))
    return next(name for name in names if not os.path.lexists(name))


def write(path: Path, text: str) -> None:
    """All or nothing: the old save stays whole until the new one is."""
    draft = path.with_name(f".{path.name[:100]}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("x", encoding="utf-8") as file:
            file.write(text + "\n")
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if os.path.lexists(draft):
            draft.unlink()
