"""Saving every turn, and the replay at the end, on a thread of its own so that no frame waits for a disk."""

import secrets
import zlib
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING

from game.model.record import Change
from game.play.saves import capture, file_stem, replays_folder, saves_folder
from game.play.session import Session
from game.play.slots import BATTLES_KEPT, TURNS_KEPT, Slots
from game.storage.files import FileError, free_path
from game.storage.saves import Save, Writer
from game.words.translation import _

if TYPE_CHECKING:
    from filelock import BaseFileLock

__all__ = ["BATTLES_KEPT", "TURNS_KEPT", "Autosaver"]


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
        self._slots: dict[str, Slots] = {}
        self.replay: Path | None = None
        """The finished battle's replay, which is on disk once `wait` returns."""

    def note(self, session: Session, thumbnail: Callable[[], bytes] = bytes, *, always: bool = False) -> None:
        """Call after every beat. It saves when the turn is new, or the battle is over, or `always`."""
        self._noted, state = (session, thumbnail), session.state
        turn = (state.round.number, state.turn.unit, state.ended is not None)
        if always or turn != self._saved_turn:
            self._saved_turn = turn
            self._save(session, thumbnail)

    def _save(self, session: Session, thumbnail: Callable[[], bytes]) -> None:
        if self._writing and self._writing.done():
            self._writing.result()
        elif self._writing and not self.replay:
            # If the disk is slower than the turns, only the newest waiting save matters.
            self._writing.cancel()
        stored = "battle" in session.notes
        battle = session.notes.setdefault("battle", secrets.token_hex(4))
        ended = session.state.ended
        save = capture(session, session.scenario.name if ended else _("Autosave"), thumbnail())
        self._saved_change, self.replay = session.history[-1], None
        slots = self._slots.setdefault(battle, Slots(save, stored))
        if ended:
            # Hashed, since the note may come from a stranger's save and this goes into a file's name.
            mark = zlib.crc32(battle.encode(errors="replace"))
            stem = f"{file_stem(save.label.scenario)}-{save.label.saved:%Y%m%d-%H%M%S}-{mark:08x}"
            self.replay = free_path(replays_folder() / f"{stem}.json")
        self._writing = self._thread.submit(self._write, session.writer, save, slots, self.replay)

    def _write(self, writer: Writer, save: Save, slots: Slots, replay: Path | None) -> None:
        try:
            if replay:
                writer.write(replay, save)
            self._claim_folder()
            if replay:
                slots.clear()
            else:
                slots.write(writer, save)
            self._last_fault = ""
        except FileError as error:
            # Once, not every turn; the cause is what follows the file's name.
            if (cause := str(error).rpartition(": ")[2]) != self._last_fault:
                self._last_fault = cause
                self._faults.put(_("Not autosaved. {cause}").format(cause=error))

    def _claim_folder(self) -> None:
        from filelock import FileLock, Timeout  # slow to import, so it is left to this thread

        self._lock = self._lock or FileLock(saves_folder() / "autosave.lock", thread_local=False)
        try:
            if not self._lock.is_locked:
                saves_folder().mkdir(parents=True, exist_ok=True)
                self._lock.acquire(blocking=False)
        except Timeout as error:
            raise FileError(_("Another copy of At Bay is autosaving. Close it, or save by name.")) from error
        except OSError as error:
            raise FileError(
                _("{path}: cannot be written: {cause}").format(path=saves_folder(), cause=error.strerror)
            ) from error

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
