"""Noticing that an author has saved a scenario."""

from pathlib import Path

from game.storage.scenario.read.listing import Entry, read_entry


class Watcher:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._read = self._seen = self._stamp()

    def poll(self) -> Entry | None:
        """The file read afresh, once it has changed and then kept still from one poll to the next.

        The wait lets a text editor finish: many empty or remove a file on the way to saving it.
        """
        stamp, last = self._stamp(), self._seen
        self._seen = stamp
        if stamp != last or stamp == self._read:
            return None
        self._read = stamp
        return read_entry(self.path)

    def _stamp(self) -> tuple[int, int, int] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size, status.st_ino
