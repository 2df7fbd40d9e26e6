"""A screen with one of every control, on paper and on the dark."""

from functools import partial

from game.ui.kit.rich import Span
from game.ui.kit.screen import Screen


class Gallery(Screen):
    def __init__(self, app):
        super().__init__(app)
        self.values = {
            "on": True,
            "pace": 1,
            "count": 5,
            "share": 0.5,
            "tab": "a",
            "name": "Éowyn",
            "notes": "",
        }
        self.pressed = []

    def draw(self, gui):
        gui.fill(gui.window, "#7f9a5c")
        left, right = gui.window.inset(24).columns(2, 24)
        self._controls(gui, gui.paper(left), "")
        self._controls(gui, gui.panel(right, 16), " (dark)")

    def _controls(self, gui, room, where):
        def bound(name):
            return self.values[name], partial(self.values.__setitem__, name)

        def button(box, label, **options):
            gui.button(box, label + where, partial(self.pressed.append, label), **options)

        gui.tabs(room.cut_top(36, 8), {"a": "One" + where, "b": "Two" + where}, *bound("tab"))
        row = room.cut_top(62, 8)
        button(row.cut_left(90, 8), "Attack", icon="attack", selected=True, action="full_screen")
        button(row.cut_left(90, 8), "Ward", icon="ward", disabled="Needs a reach weapon")
        button(row.cut_left(40, 8).centred(40, 40), "Close", icon="cross")
        button(row.cut_left(150, 8).centred(150, 40), "Fight", primary=True, tip="Fight\nBegin the battle.")
        button(row.centred(row.w, 40), "Play", icon="play")
        gui.toggle(room.cut_top(32, 6), "Warding" + where, *bound("on"))
        gui.choice(
            gui.labelled(room.cut_top(32, 6), "Pace"), "Pace" + where, {1: "Slow", 2: "Fast"}, *bound("pace")
        )
        gui.number(gui.labelled(room.cut_top(32, 6), "Count"), "Count" + where, *bound("count"), 3, 128)
        gui.slider(gui.labelled(room.cut_top(32, 6), "Share"), "Share" + where, *bound("share"))
        gui.field(gui.labelled(room.cut_top(32, 6), "Name"), "Name" + where, *bound("name"), limit=40)
        gui.field(
            room.cut_top(74, 6), "Notes" + where, *bound("notes"), limit=500, multiline=True, hint="Notes"
        )
        words = [
            Span("Ward", "accent", "bold", tip=""),
            Span(" provokes an attack of opportunity, " * 3 + "falls prone."),
        ]
        gui.paragraph(room.cut_top(66, 6), words)
        for index, box in gui.rows(room, "rows" + where, 40, 34):
            gui.item(
                box,
                f"Row {index}{where}",
                partial(self.pressed.append, index),
                selected=index == 1,
                note="note",
            )
