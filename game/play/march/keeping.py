"""The one save of a march. What is rolled is saved before it is shown, so reloading changes nothing."""

import secrets
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from msgspec.structs import replace

from game.model.march.atlas import Atlas
from game.model.march.run import VERSION, MarchRun
from game.model.record import Change
from game.play.march.chronicle import as_text
from game.play.march.run import March, MarchSession
from game.play.saves import capture, open_save
from game.play.session import Session
from game.storage.files import FileError
from game.storage.march.atlas import atlas_with
from game.storage.march.record import (
    REMEMBERED,
    Finished,
    Honours,
    Kept,
    battle_path,
    honours_path,
    read_kept,
    run_path,
)
from game.storage.records import set_aside, update_record
from game.storage.saves import Save, Writer
from game.words.translation import _


class Keeper:
    """Keep each new `March` before showing it, and `note` each beat of its battle. Close it afterwards."""

    def __init__(self) -> None:
        self._kept: Kept | None = None
        self._thread = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None
        self._noted: Change | None = None
        self._faults: list[str] = []
        self._failing = False

    def load(self) -> March | None:
        """The march in hand, which may be over. Raises FileError, and leaves the file as it is."""
        self._kept = read_kept()
        if self._kept is None:
            return None
        run = self._kept.run
        march = March(atlas_with(run.packs), run)
        if not all(_is_known(march.atlas, run)):
            gone = [pack for pack in run.packs if pack not in march.atlas.packs]
            if gone:
                raise FileError(
                    _("This march needs {file}. Put it back, or begin another.").format(file=gone[0])
                )
            raise FileError(
                _("{path}: names something that is no longer on the road").format(path=run_path())
            )
        return march

    def begin(self, march: March) -> str:
        """In place of any march in hand. Raises FileError. Returns what became of a bad file in the way."""
        kept = Kept(token=secrets.token_hex(8), run=march.run)
        told = update_record(run_path(), Kept, VERSION, lambda _stored: kept)
        self._kept = kept
        return told

    def keep(self, march: March) -> str:
        """Raises FileError, as it does if another copy of the game has gone on with the march."""
        assert self._kept
        known, kept = self._kept, replace(self._kept, run=march.run)

        def change(stored: Kept | None) -> Kept:
            if stored and stored != known:
                raise FileError(
                    _("Another copy of At Bay has gone on with this march. Open the March again.")
                )
            return kept

        told = update_record(run_path(), Kept, VERSION, change)
        self._kept = kept
        return f"{told} {self.honour(march)}".strip()

    def honour(self, march: March) -> str:
        """Enter a march that is over, once however often it is asked. Raises FileError."""
        if not (self._kept and (run := march.run).over):
            return ""
        token, deaths = self._kept.token, len(run.company.dead)
        done = Finished(token, run.start, run.rank, run.seed, run.won, run.battles, deaths, as_text(march))

        def change(stored: Honours | None) -> Honours:
            honours = stored or Honours()
            best = {run.start: max(run.rank, honours.best.get(run.start, 0))} if run.won else {}
            others = (each for each in honours.finished if each.token != token)
            return Honours(best=honours.best | best, finished=(done, *others)[:REMEMBERED])

        return update_record(honours_path(), Honours, VERSION, change)

    def _battle(self, march: March) -> str:
        assert self._kept
        return f"{self._kept.token} {len(march.run.chronicle)}"

    def session(self, march: March) -> MarchSession:
        """The battle in hand, from its last beat. It may be over, and waiting to be settled."""
        self.wait()
        save = None
        try:
            save = open_save(battle_path()) if battle_path().exists() else None
        except FileError as fault:
            with suppress(FileError):
                self._faults.append(set_aside(battle_path(), fault))
        mine = save and save.notes.get("march") == self._battle(march)
        session = march.session(save.scenario, save.history) if save and mine else march.session()
        session.notes = (save.notes if save and mine else {}) | {"march": self._battle(march)}
        return session

    def note(self, session: Session) -> None:
        """Call after every beat, and after an undo. A thread writes it, well ahead of the animation."""
        if session.history[-1] is not self._noted:
            self._noted = session.history[-1]
            if self._writing and not self._writing.cancel() and self._writing.done():
                self._writing.result()
            self._writing = self._thread.submit(self._write, session.writer, capture(session, _("The March")))

    def _write(self, writer: Writer, save: Save) -> None:
        try:
            writer.write(battle_path(), save)
        except FileError as error:
            if not self._failing:
                self._faults.append(_("Not autosaved. {cause}").format(cause=error))
            self._failing = True
        else:
            self._failing = False

    def fault(self) -> str | None:
        """Something to tell the player about the battle's save."""
        return self._faults.pop(0) if self._faults else None

    def wait(self) -> None:
        if self._writing:
            self._writing.result()

    def close(self) -> None:
        self._thread.shutdown()


def _is_known(atlas: Atlas, run: MarchRun) -> Iterator[bool]:
    """Whether each thing that a stored run names is there. A pack may have been changed or removed since."""
    yield run.start in atlas.starts and run.rank < len(atlas.ranks)
    yield from (region in atlas.regions for region in run.regions)
    yield run.over or run.step < len(atlas.regions[run.regions[run.leg]].road)
    yield {*run.owed, *run.party} <= {person.id for person in run.company.people}
    yield run.over or bool(run.way or (run.ways and not run.party and not run.market))
    for way in filter(None, (run.way, *run.ways)):
        fights = atlas.bands if way.kind == "battle" else atlas.set_pieces
        known = atlas.events if way.kind in ("event", "camp") else fights
        yield way.kind == "market" or (way.id in known and (way.kind == "battle") == bool(way.battle))
