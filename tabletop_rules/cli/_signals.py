"""Ctrl-C, `kill` and a closed terminal all stop a command alike, with time to save and report."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_STOPS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_GRACE = 2  # Seconds in which a second signal does not cut short the work of stopping.


def status(stop: KeyboardInterrupt) -> int:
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
