"""The files and the printing that the commands share."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..core._decoding import MAX_INPUT
from ..core._sentences import printable

INTERRUPTED = 130


def read(path: str) -> bytes:
    """A file's bytes, or standard input's for ``-``: only just enough to see that it is too large."""
    if path == "-":
        return sys.stdin.buffer.read(MAX_INPUT + 1)
    with Path(path).open("rb") as file:
        return file.read(MAX_INPUT + 1)


def explain(error: Exception, path: object = None) -> str:
    if isinstance(error, OSError):
        path, reason = path or error.filename, f"{error.strerror or error}."
    else:
        reason = str(error)
    return printable(f"{path}: {reason}" if path else reason)


def complain(error: Exception, path: object = None) -> None:
    sys.stdout.flush()
    print(f"tabletop-rules: {explain(error, path)}", file=sys.stderr)


def narration(effects: Iterable[Any]) -> list[str]:
    return [f"  {effect} [{effect.rule}]" for effect in effects]
