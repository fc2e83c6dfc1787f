"""Worker processes that stop at once, and never outlive the command."""

import multiprocessing
import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import redirect_stdout
from threading import Thread
from typing import Any, TypeVar

from ._loading import Source, run_sources
from ._process import held_back, leave_to_parent

T = TypeVar("T")

_MOST_ON_WINDOWS = 61


class Workers(ProcessPoolExecutor):
    """A pool that, as its `with` block ends, kills its workers and does not wait for their work."""

    def __init__(self, count: int, sources: Sequence[Source] = ()) -> None:
        self._others = set(multiprocessing.active_children())
        most = _MOST_ON_WINDOWS if sys.platform == "win32" else count
        super().__init__(min(count, most), initializer=_start, initargs=(sources,))

    def submit(self, work: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        with held_back():  # This starts the workers, which cannot yet take a signal.
            future = super().submit(work, *args, **kwargs)
        # Python 3.11's pool crashes if it finds a cancelled future when a worker dies.
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future

    def __exit__(self, *error: object) -> None:
        with held_back():
            for worker in set(multiprocessing.active_children()) - self._others:
                worker.kill()
        self.shutdown()


def _start(sources: Sequence[Source]) -> None:
    leave_to_parent()
    Thread(target=_exit_with_parent, daemon=True).start()
    with redirect_stdout(None):  # The parent has already shown what these files print.
        run_sources(sources)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
