"""Worker processes that are replaced when they die, ignore Ctrl-C, and end with the game however it ends."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TYPE_CHECKING, Self, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

T = TypeVar("T")

TRIES = 5
"""A call that loses its worker this many times is given up."""
_MOST_ON_WINDOWS = 61
_YOUNG_OBJECTS = 50_000
"""Between collections. A worker draws no frames, and searching its caches for garbage is time lost."""


class WorkersLost(Exception):
    """Workers keep dying, or cannot be started."""


class Workers:
    """Close it, or use it in a `with`. A call may be made twice, so it must change nothing."""

    def __init__(self, count: int | None = None) -> None:
        count = count or os.cpu_count() or 1
        self.count = min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count
        # A thread sees each call through, so that starting a process never holds up a frame.
        self._couriers = ThreadPoolExecutor(self.count + 1)
        self._pool: ProcessPoolExecutor | None = None
        self._lock, self._closed = threading.Lock(), False

    def submit(self, function: Callable[..., T], *args: object) -> Future[T]:
        return self._couriers.submit(self._call, function, *args)

    def _call(self, function: Callable[..., T], *args: object) -> T:
        for _ in range(TRIES):
            pool = None
            try:
                with self._lock:
                    if self._closed:
                        break
                    pool = self._pool = self._pool or _new_pool(self.count)
                    with _births_deaf():
                        call = pool.submit(function, *args)
                # The pool can overlook a death that comes while a call is being handed in.
                while not wait([call], 0.5).done:
                    with self._lock:
                        if pool is not self._pool or _has_dead(pool):
                            raise BrokenExecutor
            except (BrokenExecutor, OSError):
                pass
            else:
                if not isinstance(call.exception(), BrokenExecutor):
                    return call.result()
            self._scrap(pool)
        raise WorkersLost("the worker processes keep dying, or cannot be started")

    def _scrap(self, pool: "ProcessPoolExecutor | None") -> None:
        with self._lock:
            if pool and pool is self._pool:
                self._pool = None
                # Before Python 3.14 there is no public way to stop a worker in the middle of a call.
                for process in pool._processes.values():
                    process.kill()
                pool.shutdown()

    def close(self) -> None:
        """Stop at once, whatever is unfinished."""
        with self._lock:
            self._closed = True
        self._scrap(self._pool)
        self._couriers.shutdown(cancel_futures=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _new_pool(count: int) -> "ProcessPoolExecutor":
    # Only a game that needs a worker pays for these imports.
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(count, get_context("spawn"), _follow_parent)
    # Or Python before 3.11.5 waits for ever to send a large call to a dead worker.
    pool._call_queue.cancel_join_thread()  # type: ignore[attr-defined]
    return pool


def _has_dead(pool: "ProcessPoolExecutor") -> bool:
    from multiprocessing import connection

    return bool(connection.wait([process.sentinel for process in pool._processes.values()], 0))


@contextmanager
def _births_deaf() -> Iterator[None]:
    """A process started meanwhile never hears Ctrl-C. Told later, it could already print a traceback."""
    if sys.platform == "win32":
        from ctypes import windll

        windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])  # for this thread and its children alone
        yield


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Collect garbage as seldom as a worker does, for work that draws no frames."""
    usual = gc.get_threshold()
    gc.set_threshold(_YOUNG_OBJECTS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _follow_parent() -> None:
    from multiprocessing import parent_process

    gc.set_threshold(_YOUNG_OBJECTS)

    def follow() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow, daemon=True).start()
