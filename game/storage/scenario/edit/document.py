"""A scenario file open for editing. Its text is the only state, so no comment or unknown key is lost."""

from collections.abc import Iterator
from contextlib import contextmanager
from os.path import realpath
from pathlib import Path
from typing import Any

from game.storage.files import write_whole
from game.storage.scenario.check.report import Lacking, Report, check_scenario
from game.storage.scenario.edit import in_place
from game.storage.scenario.edit.mentions import mentioned
from game.storage.scenario.edit.pinning import Recasting, recasts
from game.storage.scenario.faults import Place, ScenarioError
from game.storage.scenario.read.scenario import Reading
from game.storage.scenario.read.source import Source, Table, read_text
from game.storage.scenario.spec import ScenarioSpec

MAX_UNDO = 200


class Document:
    """Raises ScenarioError if `text` is not TOML, or not a scenario. Any other fault is in `report`."""

    def __init__(self, text: str, path: Path | None = None, lacking: Lacking | None = None) -> None:
        self.path = path
        self._lacking = lacking
        self._on_disk = text
        self.text = self._saved = Source(text, "").text
        self._past: list[str] = []
        self._future: list[str] = []
        self._run: object = None
        self._checked: tuple[str, Report] | None = None
        if not self.report.readings:
            raise ScenarioError(self.report.faults)

    @classmethod
    def open(cls, path: Path, lacking: Lacking | None = None) -> "Document":
        return cls(read_text(path), path, lacking)

    @property
    def report(self) -> Report:
        if self._checked is None or self._checked[0] is not self.text:
            name, folder = (str(self.path), self.path.parent) if self.path else ("untitled", None)
            self._checked = self.text, check_scenario(self.text, name, folder, lacking=self._lacking)
        return self._checked[1]

    @property
    def reading(self) -> Reading:
        return self.report.readings["normal"]

    @property
    def spec(self) -> ScenarioSpec:
        return self.reading.spec

    @property
    def tables(self) -> Table:
        return Source(self.text, "").tables()

    @property
    def dirty(self) -> bool:
        return self.text != self._saved

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    @contextmanager
    def step(self, run: object = None) -> Iterator[None]:
        """Make the edits inside one step to undo, all or nothing. Steps of one `run`, like typing, merge."""
        before = self.text
        try:
            yield
            if not self.report.readings:
                raise in_place.EditError(self.report.faults[0].message)
        except Exception:
            self.text = before
            raise
        if self.text != before:
            if run is None or run != self._run:
                self._past = [*self._past[1 - MAX_UNDO :], before]
            self._future, self._run = [], run

    def put(self, place: Place, value: Any) -> None:
        """Set a value; None removes it. Every other fighter keeps its id, and every side its seat."""
        before = self.report.readings if recasts(place) else {}
        self.text = in_place.put(self.text, place, value)
        if before and (after := self.report.readings):
            removed = len(after["normal"].spec.units) < len(before["normal"].spec.units)
            edit = Recasting(before, place[:2], removed, mentioned(self.tables, "fighter"))
            if pins := edit.pins(after):
                self.text = in_place.put_all(self.text, pins)
                edit.check(self.report.readings)

    def append(self, key: str, table: Table) -> None:
        self.text = in_place.append(self.text, key, table)

    def rename(self, place: Place, key: str) -> None:
        self.text = in_place.rename(self.text, place, key)

    def undo(self) -> None:
        self._move(self._past, self._future)

    def redo(self) -> None:
        self._move(self._future, self._past)

    def _move(self, source: list[str], to: list[str]) -> None:
        if source:
            to.append(self.text)
            self.text, self._run = source.pop(), None

    @property
    def content(self) -> str:
        """The text as it is saved: with the file's own line ends and byte-order mark."""
        if not self.dirty:
            return self._on_disk
        mark = "\ufeff" if self._on_disk.startswith("\ufeff") else ""
        return mark + (self.text.replace("\n", "\r\n") if "\r\n" in self._on_disk else self.text)

    @property
    def changed_elsewhere(self) -> bool:
        """Whether another program has written the file since it was opened or saved."""
        try:
            return self.path is not None and read_text(self.path) != self._on_disk
        except ScenarioError:
            return self.path is not None and self.path.exists()

    def save(self, path: Path) -> None:
        content = self.content
        write_whole(Path(realpath(path)), content.encode())
        self.path, self._on_disk, self._saved, self._checked, self._run = path, content, self.text, None, None
