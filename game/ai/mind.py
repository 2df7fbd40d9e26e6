"""Thinking in a worker process, so that the window never waits. A thread would take time from its frames."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from msgspec.structs import replace

from game.ai.worker.thinker import Thinker
from game.model.state import State
from game.workers import WorkersLost

T = TypeVar("T")


class Mind:
    def __init__(self) -> None:
        self.background = False
        self._worker: Thinker | None = None
        self._asked: tuple[Any, ...] = ()
        self._thought: Future[Any] | None = None

    def think(self, function: Callable[..., T], state: State, *args: object) -> T | None:
        """`function(state, *args)`. In the background, None until a later call finds it done."""
        return self.ponder(function, state, *args) if self.background else function(state, *args)

    def ponder(self, function: Callable[..., T], state: State, *args: object) -> T | None:
        """Have the worker call `function(state, *args)`. Ask again with the same until the result comes."""
        if self._thought is None or self._asked != (function, state, args):
            self._worker = self._worker or Thinker()
            self._asked = (function, state, args)
            light = replace(state, scenario=replace(state.scenario, portraits={}))
            self._thought = self._worker.submit(function, light, *args)
        try:
            return self._thought.result() if self._thought.done() else None
        except WorkersLost:
            return function(state, *args)  # a slow frame is better than a lost battle

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker = self._thought = None
