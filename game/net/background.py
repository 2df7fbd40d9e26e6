"""The thread in which an end of the network does its waiting, so that no frame does."""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from contextlib import suppress


class Background:
    """Runs one coroutine until it ends or is stopped."""

    def __init__(self, work: Callable[[], Coroutine[object, object, None]]) -> None:
        self.fault: Exception | None = None
        """What went wrong unexpectedly, for the thread that owns this to raise."""
        self._runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
        self._loop = self._runner.get_loop()
        self._task = self._loop.create_task(work())
        self._thread = threading.Thread(target=self._run, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def _run(self) -> None:
        with self._runner, suppress(asyncio.CancelledError):
            try:
                self._loop.run_until_complete(self._task)
            except Exception as error:
                self.fault = error

    def call(self, function: Callable[..., object], *args: object) -> None:
        """Soon, in the thread. Never, if that has ended."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(function, *args)

    def stop(self) -> None:
        self.call(self._task.cancel)

    def wait(self, seconds: float | None = None) -> bool:
        """Says whether it has ended."""
        self._thread.join(seconds)
        return not self._thread.is_alive()
