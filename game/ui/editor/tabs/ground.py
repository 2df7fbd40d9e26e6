"""The Ground tab: terrain, props and the map's size."""

from collections.abc import Collection, Mapping
from functools import lru_cache, partial

from pygame import Rect, Surface

from game.model.grid import PROPS, TERRAIN, Grid, Ground, Prop, Square
from game.storage.scenario.edit import edits
from game.ui.art.cache import DiskCache
from game.ui.art.terrain import render_map
from game.ui.board import Zone
from game.ui.editor.bench import Bench
from game.ui.editor.forms.choose import ResizeScreen
from game.ui.editor.tabs.tab import Stroke, Tab, stepped
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.parts import heading, size_of
from game.words.field.ground import ground_meaning
from game.words.translation import N_, _
from game.words.vocabulary import word_for

TOOLS = {"brush": N_("Paint"), "box": N_("Box"), "fill": N_("Fill")}
_ACROSS = 6
_HINTS = {
    "brush": N_("Drag to paint {terrain}. Right-click clears a square."),
    "box": N_("Drag out a box of {terrain}. Right-click clears a square."),
    "fill": N_("Click to fill an area with {terrain}. Right-click clears a square."),
}


@lru_cache(maxsize=32)
def _swatch(brush: str, pixels: int) -> Surface:
    """The middle of a small map that shows a terrain or a prop as it is usually met."""
    if brush in PROPS:
        grid = Grid(("...",) * 3, (Prop(brush, (1, 1)),))
    else:
        around = {"=": "~", "-": "~"}.get(brush, "." if brush in "T#+|^D/*x" else brush)
        beside = "." if brush in "T^*x" else "#" if brush in "D/" else brush
        grid = Grid((around * 3, beside + brush + beside, around * 3))
    # A hill, a drop and a doorway are known by their edges.
    square = pixels * 3 // 4 if brush in "^x/D" else pixels
    middle = Rect(0, 0, pixels, pixels).move_to(center=(square * 3 // 2,) * 2)
    return DiskCache("swatches").fetch(
        (grid, pixels), lambda: render_map(grid, square).subsurface(middle).copy()
    )


class GroundTab(Tab):
    label = N_("Ground")
    keys = ("map", "props")

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.tool, self.brush = "brush", "#"

    @property
    def uses_map(self) -> bool:
        return True

    @property
    def hint(self) -> str:
        if self.brush in PROPS:
            prop = word_for("terrain", self.brush)
            return _("Drag out a box for the {prop}. Right-click removes a prop.").format(prop=prop)
        return _(_HINTS[self.tool]).format(terrain=word_for("terrain", TERRAIN[self.brush][0]))

    def draw(self, gui: Gui, room: Box) -> None:
        for (tool, label), box in zip(TOOLS.items(), room.cut_top(32, 8).columns(3, 6), strict=True):
            chosen = tool == self.tool and self.brush in TERRAIN
            gui.button(
                box, _(label), partial(self.take_tool, tool), selected=chosen, size=16, action=f"edit_{tool}"
            )
        rows = sum(-(-len(brushes) // _ACROSS) for brushes in (TERRAIN, PROPS))
        high = min(68, (room.h - 76) / rows - 4)
        self._draw_palette(gui, room, TERRAIN, high)
        heading(gui, room, _("Props"))
        self._draw_palette(gui, room, {kind: (kind, ground) for kind, ground in PROPS.items()}, high)
        grid, row = self.document.reading.scenario.grid, room.cut_bottom(34)
        ask = partial(ResizeScreen, self.bench.app, grid.width, grid.height, self._resize)
        gui.button(row.cut_right(120, 8), _("Resize…"), lambda: self.bench.app.push(ask()), size=16)
        gui.text(row, size_of(grid), 17)

    def _draw_palette(
        self, gui: Gui, room: Box, brushes: Mapping[str, tuple[str, Ground | None]], high: float
    ) -> None:
        cells = [
            cell
            for _row in range(0, len(brushes), _ACROSS)
            for cell in room.cut_top(high, 4).columns(_ACROSS, 2)
        ]
        for (brush, (name, ground)), box in zip(brushes.items(), cells, strict=False):
            label, effect = (
                word_for("terrain", name).capitalize(),
                ground_meaning(name, ground, self.document.reading.scenario.rules),
            )
            press, tip = partial(setattr, self, "brush", brush), f"{label}\n{effect}"
            ink = gui.face(gui.area(box, label, press, tip=tip), brush == self.brush)
            inner = box.inset(1, 3)
            words = gui.label_height(label, inner.w, 17)
            gui.text(inner.cut_bottom(words), label, 14, ink, "semi", "centre")
            gui.image(inner, _swatch(brush, gui.px(high - 9 - words)))

    def take_tool(self, tool: str) -> None:
        self.tool, self.brush = tool, self.brush if self.brush in TERRAIN else "#"

    def cycle(self, step: int) -> None:
        self.brush = stepped([*TERRAIN, *PROPS], self.brush, step)

    def _resize(self, width: int, height: int, left: int, top: int) -> bool:
        return self.bench.edit(lambda: edits.resize(self.document, width, height, left, top))

    def _squares(self, stroke: Stroke) -> Collection[Square]:
        return edits.rectangle(stroke[0], stroke[-1]) if self.brush in PROPS or self.tool == "box" else stroke

    def apply(self, stroke: Stroke) -> None:
        document, squares = self.document, self._squares(stroke)
        if self.brush in PROPS:
            self.bench.edit(lambda: edits.add_prop(document, self.brush, squares))
            return
        if self.tool == "fill":
            squares = edits.flood(document.reading.scenario.grid, stroke[-1])
        self.bench.edit(lambda: edits.paint(document, squares, self.brush))

    def erase(self, square: Square) -> None:
        if any(square in prop.squares for prop in self.document.reading.scenario.grid.props):
            self.bench.edit(lambda: edits.remove_props(self.document, {square}))
        else:
            self.bench.edit(lambda: edits.paint(self.document, [square], "."))

    def grid(self, stroke: Stroke) -> Grid | None:
        if self.brush in TERRAIN and self.tool == "brush":
            return edits.repainted(self.document.reading.scenario.grid, stroke, self.brush)
        return None

    def marks(self, stroke: Stroke) -> tuple[Zone, ...]:
        if len(stroke) < 2 or (self.brush in TERRAIN and self.tool != "box"):
            return ()
        across, down = (abs(a - b) + 1 for a, b in zip(stroke[0], stroke[-1], strict=True))
        return (Zone(frozenset(self._squares(stroke)), f"{across} × {down}", None),)
