"""The files and the printing that the commands share."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from math import inf
from pathlib import Path
from time import monotonic
from typing import Any, TextIO

from ..core._json import MAX_INPUT
from ..core._messages import TabletopError, visible


def standard_input() -> TextIO:
    if sys.stdin is None:
        raise TabletopError("Standard input is closed.")
    return sys.stdin


def read(path: str) -> bytes:
    """Read a file, or standard input for ``-``. Stop one byte past the limit on input size."""
    if path == "-":
        return standard_input().buffer.read(MAX_INPUT + 1)
    with Path(path).open("rb") as file:
        return file.read(MAX_INPUT + 1)


def explain(error: Exception, path: object = None) -> str:
    if isinstance(error, OSError):
        path, reason = path or error.filename, f"{error.strerror or error}."
    else:
        reason = str(error)
    return visible(f"{path}: {reason}" if path else reason)


def complain(error: Exception, path: object = None) -> None:
    sys.stdout.flush()
    print(f"tabletop-rules: {explain(error, path)}", file=sys.stderr)


def flush_or_drop(stream: TextIO) -> None:
    """Discard output that cannot be flushed. Otherwise Python retries at exit, and complains."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def print_file(text: str) -> None:
    """Print in UTF-8 whatever the locale, because the user will keep this output as a file."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    print(text, end="")


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """On a terminal, show a status line. Update it at most ten times a second, then erase it."""
    due = 0.0 if sys.stderr.isatty() else inf

    def show(text: str) -> None:
        nonlocal due
        if monotonic() >= due:
            due = monotonic() + 0.1
            print(f"\r{text:<50}\r{text}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        due = 0 if due < inf else inf
        show("")


def narration(effects: Iterable[Any]) -> list[str]:
    return [f"  {effect} [{effect.rule}]" for effect in effects]
