"""A file open for editing. Its text is the only state, so no comment or unknown key is lost."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from os.path import realpath
from pathlib import Path
from typing import Any

from game.storage.files import write_whole
from game.storage.scenario.edit import in_place
from game.storage.scenario.faults import Fault, Place, ScenarioError
from game.storage.scenario.read.arms.armoury import Armoury
from game.storage.scenario.read.source import Source, Table, read_text
from game.storage.scenario.spec import ArmourySpec

MAX_UNDO = 200


class FileDraft(ABC):
    """What a battle and a campaign share: edits, undo, and saving."""

    def __init__(self, text: str, path: Path | None) -> None:
        self.path = path
        self._on_disk = text
        self.text = self._saved = Source(text, "").text
        self._past: list[str] = []
        self._future: list[str] = []
        self._run: object = None

    @property
    @abstractmethod
    def name(self) -> str: ...

    @property
    @abstractmethod
    def spec(self) -> ArmourySpec: ...

    @property
    @abstractmethod
    def armoury(self) -> Armoury:
        """All that it may name: the game's gear and types, and its own."""

    @property
    @abstractmethod
    def faults(self) -> tuple[Fault, ...]: ...

    @abstractmethod
    def recheck(self) -> None:
        """The files round it may have changed."""

    @abstractmethod
    def _vet(self) -> None:
        """Raise EditError if the text can no longer be read at all."""

    @property
    def own_faults(self) -> tuple[Fault, ...]:
        """Those whose places are in this file."""
        return self.faults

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
            self._vet()
        except Exception:
            self.text = before
            raise
        if self.text != before:
            if run is None or run != self._run:
                self._past = [*self._past[1 - MAX_UNDO :], before]
            self._future, self._run = [], run

    def put(self, place: Place, value: Any) -> None:
        """Set a value; None removes it."""
        self.text = in_place.put(self.text, place, value)

    def extend(self, place: Place, item: Any) -> None:
        self.text = in_place.extend(self.text, place, item)

    def swap(self, place: Place, other: int) -> None:
        self.text = in_place.swap(self.text, place, other)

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
        self.path, self._on_disk, self._saved, self._run = path, content, self.text, None
        self.recheck()
