"""The command as a process: its files, its streams and its signals."""

import io
import os
import signal
import sys
import threading
import time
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


# Ctrl-C, `kill` and a closed terminal all stop a command alike, with time to save and report.

_STOPS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_GRACE = 2  # Seconds in which a second signal does not cut short the work of stopping.


def exit_status(stop: KeyboardInterrupt) -> int:
    """The exit status, as a shell would give it."""
    return 128 + int(stop.args[0] if stop.args else signal.SIGINT)


@contextmanager
def stopping(*, exiting: bool) -> Iterator[None]:
    """Make each stop signal raise `KeyboardInterrupt` within the block.

    If a signal came and the process is `exiting`, ignore any more signals after the block.
    """
    quiet_until = began = time.monotonic()

    def stop(number: int, frame: object) -> None:
        nonlocal quiet_until
        if time.monotonic() >= quiet_until:
            quiet_until = time.monotonic() + _GRACE
            raise KeyboardInterrupt(number)

    usual = signal.SIG_DFL, signal.default_int_handler  # Keep a handler from `nohup` or a host.
    ours = _STOPS if threading.current_thread() is threading.main_thread() else []
    before = {n: signal.signal(n, stop) for n in ours if signal.getsignal(n) in usual}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, signal.SIG_IGN if exiting and quiet_until > began else handler)


@contextmanager
def held_back() -> Iterator[None]:
    """Delay the stop signals until the block ends. Windows cannot, so there this does nothing."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def leave_to_parent() -> None:
    """Make a worker ignore every stop signal but `kill`. It starts with them all held back."""
    for number in _STOPS:
        signal.signal(number, signal.SIG_DFL if number == signal.SIGTERM else signal.SIG_IGN)
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOPS)
