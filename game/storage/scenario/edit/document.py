"""A scenario file open for editing."""

from pathlib import Path
from typing import Any

from game.storage.scenario.check.report import Lacking, Report, check_scenario
from game.storage.scenario.edit import in_place
from game.storage.scenario.edit.draft import MAX_UNDO as MAX_UNDO
from game.storage.scenario.edit.draft import FileDraft
from game.storage.scenario.edit.mentions import mentioned
from game.storage.scenario.edit.pinning import Recasting, recasts
from game.storage.scenario.faults import Fault, Place, ScenarioError
from game.storage.scenario.names import normalise
from game.storage.scenario.read.arms.armoury import Armoury
from game.storage.scenario.read.scenario import Reading
from game.storage.scenario.read.source import read_text
from game.storage.scenario.spec import ScenarioSpec


class Document(FileDraft):
    """Raises ScenarioError if `text` is not TOML, or not a scenario. Any other fault is in `report`."""

    def __init__(self, text: str, path: Path | None = None, lacking: Lacking | None = None) -> None:
        super().__init__(text, path)
        self._lacking = lacking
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
    def name(self) -> str:
        return self.reading.scenario.name

    @property
    def armoury(self) -> Armoury:
        return self.reading.armoury

    @property
    def faults(self) -> tuple[Fault, ...]:
        return self.report.faults

    def recheck(self) -> None:
        self._checked = None

    def _vet(self) -> None:
        if not self.report.readings:
            raise in_place.EditError(self.report.faults[0].message)

    def put(self, place: Place, value: Any) -> None:
        """Set a value; None removes it. Every other fighter keeps its id, and every side its seat."""
        self._pin_story(place, value is None)
        before = self.report.readings if recasts(place) else {}
        self.text = in_place.put(self.text, place, value)
        if before and (after := self.report.readings):
            removed = len(after["normal"].spec.units) < len(before["normal"].spec.units)
            edit = Recasting(before, place[:2], removed, mentioned(self.tables, "fighter"))
            if pins := edit.pins(after):
                self.text = in_place.put_all(self.text, pins)
                edit.check(self.report.readings)

    def swap(self, place: Place, other: int) -> None:
        self._pin_story(place, True)
        super().swap(place, other)

    def _pin_story(self, place: Place, moves: bool) -> None:
        """Reinforcements with no id are numbered in order, so write those down before it changes."""
        recast = "reinforce" in place and place[-1] in ("type", "name")
        shifts = moves and isinstance(place[-1], int) and place[-2] in ("triggers", "choices", "reinforce")
        if recast or shifts or (moves and place[-1] in ("choices", "reinforce")):
            cast, named = self.reading.cast, mentioned(self.tables, "fighter")
            for where, id in cast.ids.items():
                if where[0] == "triggers" and cast.specs[where].id is None and normalise(id) in named:
                    self.text = in_place.put(self.text, (*where, "id"), id)
