"""The game's end: it starts the worker, hands it calls, and starts another if it dies."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from game import workers
from game.ai.worker import FLAG
from game.model.state import State

if TYPE_CHECKING:
    import subprocess

T = TypeVar("T")

_SERVE = "import sys; sys.path[:] = sys.argv[1:]; from game.ai.worker.serving import serve; serve()"


class Thinker:
    """Close it. A call may be made twice, so it must change nothing."""

    def __init__(self) -> None:
        # A thread sees each call through, so that starting a process never holds up a frame.
        self._courier = ThreadPoolExecutor(1)
        self._lock, self._closed = threading.Lock(), False
        self.process: subprocess.Popen[bytes] | None = None

    def submit(self, function: Callable[..., T], state: State, *args: object) -> Future[T]:
        """It ends in `WorkersLost` if no worker lives to answer."""
        return self._courier.submit(self._call, function, state, args)

    def _call(self, function: Callable[..., T], state: State, args: tuple[object, ...]) -> T:
        import pickle  # here, in the courier's time and not a frame's

        # Wrapped twice, so that the worker can take it in before it imports what is inside.
        call = pickle.dumps(pickle.dumps((function, state, args)))
        result: T
        for _ in range(workers.TRIES):
            try:
                with self._lock:
                    if self._closed:
                        break
                    process = self.process = self.process or _start()
                assert process.stdin and process.stdout
                process.stdin.write(call)
                process.stdin.flush()
                result, error = pickle.load(process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                self._scrap()
            else:
                if error:
                    raise error
                return result
        raise workers.WorkersLost("the worker keeps dying, or cannot be started")

    def _scrap(self) -> None:
        with self._lock:
            process, self.process = self.process, None
        if process:
            with suppress(OSError), process:  # which closes its pipes, and waits for it
                process.kill()

    def close(self) -> None:
        """Stop at once, whatever is unfinished."""
        with self._lock:
            self._closed = True
            if self.process:
                self.process.kill()
        self._courier.shutdown(cancel_futures=True)
        self._scrap()


def _start() -> "subprocess.Popen[bytes]":
    """In a group of its own, where Ctrl-C does not reach it."""
    import subprocess

    words = [FLAG] if getattr(sys, "frozen", False) else ["-c", _SERVE, *map(str, sys.path)]
    return subprocess.Popen(
        [sys.executable, *words],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
