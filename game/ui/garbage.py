"""When Python looks for garbage. A search of everything takes several frames, so it waits for a lull."""

import gc

_THRESHOLDS = (2000, 5, 1000)
"""The last lets a window that is never still search in the end."""
_DUE, _LULL = 5, 1.0
"""How many lesser searches make a whole one worth while, and the still seconds that it waits for."""


def put_off() -> None:
    """What has been loaded so far stays for good, and need never be searched."""
    gc.freeze()
    gc.set_threshold(*_THRESHOLDS)
    gc.enable()


class Sweeper:
    def __init__(self) -> None:
        self._still_for = 0.0

    def wait(self, seconds: float, drew: bool) -> None:
        self._still_for = 0 if drew else self._still_for + seconds
        if self._still_for > _LULL and gc.get_count()[2] >= _DUE:
            gc.collect()
