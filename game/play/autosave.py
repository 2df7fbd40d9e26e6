"""Saving every turn, and the replay at the end, on a thread of its own so that no frame waits for a disk."""

import secrets
import zlib
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING

from game.model.record import Change
from game.play.saves import capture, delete, file_stem, newest_first, replays_folder, saves_folder
from game.play.session import Session
from game.storage.files import FileError
from game.storage.saves import Save, Writer

if TYPE_CHECKING:
    from filelock import BaseFileLock

TURNS_KEPT = 3
BATTLES_KEPT = 10
"""Each battle rotates its own autosaves, so that starting another never pushes out the last one's."""


class Autosaver:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._lock: BaseFileLock | None = None
        self._faults: SimpleQueue[str] = SimpleQueue()
        self._last_fault = ""
        self._writing: Future[None] | None = None
        self._noted: tuple[Session, Callable[[], bytes]] | None = None
        self._saved_turn: tuple[int, str, bool] | None = None
        self._saved_change: Change | None = None
        self.replay: Path | None = None
        """The finished battle's replay, which is on disk once `wait` returns."""

    def note(self, session: Session, thumbnail: Callable[[], bytes] = bytes) -> None:
        """Call after every beat. It saves when the turn is new, or the battle is over."""
        self._noted, state = (session, thumbnail), session.state
        turn = (state.round.number, state.turn.unit, state.ended is not None)
        if turn != self._saved_turn:
            self._saved_turn = turn
            self._save(session, thumbnail)

    def _save(self, session: Session, thumbnail: Callable[[], bytes]) -> None:
        if self._writing and self._writing.done():
            self._writing.result()
        elif self._writing and not self.replay:
            # If the disk is slower than the turns, only the newest waiting save matters.
            self._writing.cancel()
        # Hashed, since the note may come from a stranger's save and this goes into a file's name.
        battle = zlib.crc32(session.notes.setdefault("battle", secrets.token_hex(4)).encode(errors="replace"))
        ended = session.state.ended
        save = capture(session, session.scenario.name if ended else "Autosave", thumbnail())
        self._saved_change, self.replay = session.history[-1], None
        if ended:
            stem = f"{file_stem(save.label.scenario)}-{save.label.saved:%Y%m%d-%H%M%S}-{battle:08x}"
            self.replay = replays_folder() / f"{stem}.json"
        self._writing = self._thread.submit(
            self._write, session.writer, save, f"auto-{battle:08x}", self.replay
        )

    def _write(self, writer: Writer, save: Save, stem: str, replay: Path | None) -> None:
        slots = [saves_folder() / f"{stem}-{slot + 1}.json" for slot in range(TURNS_KEPT)]
        try:
            if replay:
                writer.write(replay, save)
            self._claim_folder()
            if replay:
                for slot in slots:
                    delete(slot)
            else:
                writer.write(newest_first(slots)[-1], save)
                self._prune()
            self._last_fault = ""
        except FileError as error:
            # Once, not every turn; the cause is what follows the file's name.
            if (cause := str(error).rpartition(": ")[2]) != self._last_fault:
                self._last_fault = cause
                self._faults.put(f"Not autosaved. {error}")

    def _claim_folder(self) -> None:
        from filelock import FileLock, Timeout  # slow to import, so it is left to this thread

        self._lock = self._lock or FileLock(saves_folder() / "autosave.lock", thread_local=False)
        try:
            if not self._lock.is_locked:
                saves_folder().mkdir(parents=True, exist_ok=True)
                self._lock.acquire(blocking=False)
        except Timeout as error:
            raise FileError("Another copy of At Bay is autosaving. Close it, or save by name.") from error
        except OSError as error:
            raise FileError(f"{saves_folder()}: cannot be written: {error.strerror}") from error

    def _prune(self) -> None:
        files = newest_first(saves_folder().glob("auto-????????-?.json"))
        kept = list(dict.fromkeys(path.stem[:-2] for path in files))[:BATTLES_KEPT]
        for path in files:
            if path.stem[:-2] not in kept:
                delete(path)
        # Drafts are what a killed game leaves. The newest may be another copy's, in progress.
        for path in newest_first(saves_folder().glob(".*.part"))[2:]:
            delete(path)

    def fault(self) -> str | None:
        """Something to tell the player about a save that failed."""
        return None if self._faults.empty() else self._faults.get()

    @property
    def busy(self) -> bool:
        return self._writing is not None and not self._writing.done()

    def wait(self) -> None:
        if self._writing:
            self._writing.result()

    def close(self) -> None:
        """Save what has happened since the turn began, and wait for the disk."""
        if self._noted and self._noted[0].history[-1] is not self._saved_change:
            self._save(*self._noted)
        self._noted = None
        self._thread.shutdown()
        if self._lock:
            self._lock.release(force=True)
