"""Thinking in a worker process, so that the window never waits. A thread would share esper's world."""

import multiprocessing
import signal
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from msgspec.structs import replace

from game.model.state import State

T = TypeVar("T")


class Mind:
    def __init__(self) -> None:
        self.background = False
        self._worker: BaseProcess | None = None
        self._pipe: Any = None
        self._courier: ThreadPoolExecutor | None = None
        self._asked: tuple[Any, ...] = ()
        self._thought: Future[Any] | None = None

    def think(self, function: Callable[..., T], state: State, *args: object) -> T | None:
        """`function(state, *args)`. In the background, None until a later call finds it done."""
        return self.ponder(function, state, *args) if self.background else function(state, *args)

    def ponder(self, function: Callable[..., T], state: State, *args: object) -> T | None:
        """Have the worker call `function(state, *args)`. Ask again with the same until the result comes."""
        if self._thought is None or self._asked != (function, state, args):
            self._courier = self._courier or ThreadPoolExecutor(1)
            self._asked = (function, state, args)
            self._thought = self._courier.submit(self._carry, function, state, args)
        return self._thought.result() if self._thought.done() else None

    def _carry(self, function: Callable[..., T], state: State, args: tuple[object, ...]) -> T:
        if self._worker is None or not self._worker.is_alive():
            context = multiprocessing.get_context("spawn")
            self._pipe, theirs = context.Pipe()
            worker = context.Process(target=_serve, args=(theirs,), daemon=True)
            worker.start()
            self._worker = worker
            theirs.close()
        self._pipe.send((function, replace(state, scenario=replace(state.scenario, portraits={})), args))
        result: T | Exception = self._pipe.recv()
        if isinstance(result, Exception):
            raise result
        return result

    def close(self) -> None:
        if self._courier is None:
            return
        self._courier.shutdown(wait=False, cancel_futures=True)
        # Before, to free a courier that waits on it; after, for one that was only then starting it.
        self._stop_worker()
        self._courier.shutdown()
        self._stop_worker()
        self._courier = self._thought = self._worker = None

    def _stop_worker(self) -> None:
        if self._worker:
            self._worker.kill()
            self._worker.join()


def _serve(pipe: Any) -> None:
    """The worker's life. It ends when the pipe does, even if the game was killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    grid = None
    with suppress(EOFError, OSError):
        while True:
            function, state, args = pipe.recv()
            # The same grid object keeps what has been worked out about it.
            grid = grid if grid == state.grid else state.grid
            try:
                result = function(replace(state, grid=grid), *args)
            except Exception as error:
                result = error
            pipe.send(result)
