"""The worker's end: it reads calls from standard input, and writes their results. It imports little."""

import gc
import os
import pickle
import sys
import threading
from functools import lru_cache
from queue import SimpleQueue
from typing import BinaryIO

from msgspec.structs import replace

from game.model.grid import Grid

_YOUNG_OBJECTS = 50_000
"""Between collections. A search makes many objects, and next to no garbage."""


def serve() -> None:
    """Until the input closes, as it does however the game ends."""
    sys.stdout = sys.stderr
    gc.set_threshold(_YOUNG_OBJECTS)
    calls: SimpleQueue[bytes] = SimpleQueue()
    with open(0, "rb") as asked, open(1, "wb") as told:
        threading.Thread(target=_listen, args=(asked, calls), daemon=True).start()
        try:
            while True:
                told.write(_reply(calls.get()))
                told.flush()
        finally:
            os._exit(1)


def _listen(asked: BinaryIO, calls: SimpleQueue[bytes]) -> None:
    try:
        while True:
            calls.put(pickle.load(asked))
    finally:
        os._exit(0)  # even in the middle of a thought


def _reply(call: bytes) -> bytes:
    """The result, and the exception if there is one."""
    try:
        function, state, args = pickle.loads(call)
        return pickle.dumps((function(replace(state, grid=_familiar(state.grid)), *args), None))
    except Exception as error:
        return pickle.dumps((None, error))


@lru_cache(maxsize=1)
def _familiar(grid: Grid) -> Grid:
    """The equal grid that was sent before, which keeps what has been worked out about it."""
    return grid
