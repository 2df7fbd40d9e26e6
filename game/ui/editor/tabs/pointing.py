"""What the map does while a form waits for a square or a range."""

from game.storage.scenario import name_squares
from game.storage.scenario.edit import edits
from game.ui.board import Zone
from game.ui.editor.tabs.tab import Stroke, Tab
from game.words.translation import _


class PointingTab(Tab):
    @property
    def uses_map(self) -> bool:
        return True

    @property
    def _box(self) -> bool:
        return bool(self.bench.pointing and self.bench.pointing.box)

    @property
    def hint(self) -> str:
        return (
            _("Click a square, or drag out a box. Esc cancels.")
            if self._box
            else _("Click a square. Esc cancels.")
        )

    def marks(self, stroke: Stroke) -> tuple[Zone, ...]:
        return (Zone(frozenset(edits.rectangle(stroke[0 if self._box else -1], stroke[-1])), "", "blue"),)

    def apply(self, stroke: Stroke) -> None:
        (mark,), waiting = self.marks(stroke), self.bench.pointing
        self.bench.pointing = None
        if waiting:
            waiting.then(name_squares(mark.squares)[0])

    def back(self) -> bool:
        self.bench.pointing = None
        return True
