"""The Select tool: copying, moving and clearing a box of the map."""

from functools import partial

from game.model.grid import Grid, Square
from game.storage.scenario.edit import edits, regions
from game.storage.scenario.edit.regions import Cutting, Layer
from game.ui.board import Zone
from game.ui.editor.bench import Bench
from game.ui.editor.forms.form import Form
from game.ui.editor.tabs.tab import Stroke, Tab
from game.words.translation import N_, _

_LAYERS: dict[Layer, str] = {"ground": N_("Ground"), "props": N_("Props"), "fighters": N_("Fighters")}


class SelectTab(Tab):
    label = N_("Select")

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.layers: set[Layer] = set(_LAYERS)
        self._box: tuple[Square, ...] = ()
        self.cutting: Cutting | None = None
        """It outlasts the file, so that a house can be carried from one battle to another."""
        self._pasting = False

    @property
    def box(self) -> tuple[Square, ...]:
        return self._box if self._box and max(self._box) in self.document.reading.scenario.grid else ()

    @property
    def uses_map(self) -> bool:
        return True

    @property
    def hint(self) -> str:
        if self._pasting:
            return _("Click where its top left goes. Esc stops pasting.")
        if self.box:
            return _("Drag the box to move all that is in it, or drag out another.")
        return _("Drag out a box to select it.")

    @property
    def lasting(self) -> tuple[Zone, ...]:
        return (Zone(frozenset(self.box), "", "blue"),) if self.box else ()

    def fill(self, rows: Form) -> None:
        gui, none = rows.gui, "" if self.box else _("Drag out a box first.")
        rows.heading(_("Select"))
        rows.note(_("Drag out a box. Drag it to move it, or copy it and paste it here or in another battle."))
        for layer, label in _LAYERS.items():
            gui.toggle(rows.row(28), _(label), layer in self.layers, partial(self._take, layer))
        copy, cut, paste, clear = (box for _row in range(2) for box in rows.row(36).columns(2, 6))
        gui.button(copy, _("Copy"), self.copy, action="edit_copy", disabled=none)
        gui.button(cut, _("Cut"), self._cut, action="edit_cut", disabled=none)
        empty = "" if self.cutting else _("Copy something first.")
        gui.button(paste, _("Paste"), self.paste, action="edit_paste", disabled=empty, selected=self._pasting)
        gui.button(clear, _("Clear"), self._clear, action="edit_erase", disabled=none)
        rows.note(
            _("A moved fighter keeps its id, and a pasted one gets a new one. Zones stay where they are.")
        )

    def _take(self, layer: Layer, on: bool) -> None:
        self.layers = self.layers | {layer} if on else self.layers - {layer}

    def copy(self) -> None:
        self.cutting = regions.copy(self.document, self.box, self.layers)
        self.bench.app.toast(
            _("Copied {width} × {height} squares").format(
                width=self.cutting.width, height=self.cutting.height
            )
        )

    def _cut(self) -> None:
        self.copy()
        self._clear()

    def _clear(self) -> None:
        self.bench.edit(lambda: regions.clear(self.document, self.box, self.layers))

    def paste(self) -> None:
        self._pasting, self._box = self.cutting is not None, ()

    def _landing(self, stroke: Stroke) -> tuple[Cutting, Square] | None:
        """What the stroke carries, and where its top left comes down."""
        if self._pasting and self.cutting:
            return self.cutting, stroke[-1]
        if len(stroke) > 1 and stroke[0] in self.box:
            x, y = (
                corner + end - start
                for corner, start, end in zip(min(self.box), stroke[0], stroke[-1], strict=True)
            )
            return regions.copy(self.document, self.box, self.layers - {"fighters"}), (x, y)
        return None

    def apply(self, stroke: Stroke) -> None:
        document = self.document
        if not (landing := self._landing(stroke)):
            self._box = edits.rectangle(stroke[0], stroke[-1])
            return
        cutting, at = landing
        change = (
            partial(regions.paste, document, cutting)
            if self._pasting
            else partial(regions.move, document, self.box, self.layers)
        )
        if self.bench.edit(lambda: change(at)):
            grid = document.reading.scenario.grid
            self._box, self._pasting = tuple(it for it in cutting.squares_at(at) if it in grid), False

    def grid(self, stroke: Stroke) -> Grid | None:
        if not (landing := self._landing(stroke)):
            return None
        cutting, at = landing
        left = dict.fromkeys(self.box if cutting.ground else (), ".")
        ground = {(at[0] + x, at[1] + y): symbol for (x, y), symbol in cutting.ground.items()}
        return regions.painted(self.document.reading.scenario.grid, left | ground)

    def marks(self, stroke: Stroke) -> tuple[Zone, ...]:
        grid, landing = self.document.reading.scenario.grid, self._landing(stroke)
        if not landing and len(stroke) < 2:
            return ()
        squares = landing[0].squares_at(landing[1]) if landing else edits.rectangle(stroke[0], stroke[-1])
        return (Zone(frozenset(square for square in squares if square in grid)),)

    def back(self) -> bool:
        busy, self._box, self._pasting = bool(self.box) or self._pasting, (), False
        return busy
