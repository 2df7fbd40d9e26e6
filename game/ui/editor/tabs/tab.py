"""A tab of the editor: a panel of controls, and what the mouse or the cursor does on the map."""

from game.model.grid import Grid, Square
from game.storage.scenario.edit.document import Document
from game.storage.scenario.faults import Place
from game.ui.board import Zone
from game.ui.board.camera import Camera
from game.ui.board.overlays import Threat
from game.ui.editor.bench import Bench
from game.ui.editor.forms.form import Form
from game.ui.editor.forms.outline import Outline
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.words.translation import _

Stroke = list[Square]
"""The squares passed over, from the press to the release."""


class Tab:
    label = ""
    """In English, since it also names the tab's action."""
    keys: tuple[str, ...] = ()
    """The file's top-level keys that it edits, and so whose faults lead to it."""
    depth = 0
    """How many steps into those keys its own panel goes. Deeper entries open as forms."""

    def __init__(self, bench: Bench) -> None:
        self.bench, self.outline = bench, Outline(bench)

    @property
    def document(self) -> Document:
        return self.bench.document

    @property
    def hint(self) -> str:
        """What a click on the map does now."""
        return _("Drag to look around; the wheel zooms.")

    @property
    def uses_map(self) -> bool:
        return False

    @property
    def selected(self) -> str | None:
        """The fighter to ring on the map."""
        return None

    @property
    def zone(self) -> str | None:
        """The zone to pick out on the map."""
        return None

    @property
    def lasting(self) -> tuple[Zone, ...]:
        """What it keeps marked on the map."""
        return ()

    @property
    def threats(self) -> tuple[Threat, ...]:
        return ()

    def draw(self, gui: Gui, room: Box) -> None:
        self.outline.draw(gui, room, self.label, self.fill)

    def fill(self, rows: Form) -> None:
        """Its panel, while no entry is open."""

    def draw_over(self, gui: Gui, camera: Camera) -> None:
        """Whatever it puts on top of the map."""

    def apply(self, stroke: Stroke) -> None:
        """A stroke is finished."""

    def erase(self, square: Square) -> None:
        """A right click, or Delete."""

    def cycle(self, step: int) -> None:
        """Take the next or the last of whatever the tab offers."""

    def show(self, place: Place) -> None:
        """Bring forward the part of the file that a fault is in."""
        self.outline.show(place, self.depth)

    def back(self) -> bool:
        """Escape. Says whether there was anything to step back from."""
        return self.outline.back()

    def grid(self, stroke: Stroke) -> Grid | None:
        """The ground as it will be if the stroke ends here, if that is different."""
        return None

    def marks(self, stroke: Stroke) -> tuple[Zone, ...]:
        """The squares that a stroke, or a click on its one square, would change."""
        return ()


def stepped(options: list[str], value: str, step: int) -> str:
    """The option `step` places round the ring from `value`."""
    return options[(options.index(value) + step) % len(options)] if value in options else options[0]
