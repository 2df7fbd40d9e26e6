"""The Sides tab."""

from functools import partial
from typing import get_args

from game.model.scenario import Colour
from game.storage.scenario import match
from game.storage.scenario.edit import edits
from game.storage.scenario.faults import Place
from game.storage.scenario.names import as_name
from game.storage.scenario.spec import MAX_SIDES, SideSpec
from game.ui.art.icons import badge
from game.ui.editor.bench import Bench
from game.ui.editor.form import Form, form
from game.ui.editor.tab import Tab, stepped
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box

SEATS = {"human": "A player", "recruit": "Recruit", "veteran": "Veteran", "master": "Master"}


class SidesTab(Tab):
    label = "Sides"
    keys = ("sides",)

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._side = ""

    @property
    def side(self) -> str | None:
        return match(self._side, self.bench.sides) or next(iter(self.bench.sides), None)

    def draw(self, gui: Gui, room: Box) -> None:
        sides, chosen = self.bench.sides, self.side
        with form(self.bench.app, gui, room, "sides") as rows:
            for id, name in sides.items():
                row = rows.row()
                gui.image(row.cut_left(24, 4), badge(self.bench.colour(id), gui.px(20)))
                costs = [u.profile.cost for u in self.document.reading.scenario.units if u.profile.side == id]
                note = f"{len(costs)} for {sum(costs)} points"
                gui.item(row, name, partial(setattr, self, "_side", id), selected=id == chosen, note=note)
            add, remove = rows.row().columns(2, 6)
            full = f"There are at most {MAX_SIDES} sides." if len(sides) >= MAX_SIDES else ""
            gui.button(add, "Add a side", self._add, size=16, disabled=full)
            why_not = "Remove its fighters first." if chosen in self.document.reading.cast.sides else ""
            press = partial(self.bench.remove, ("sides", chosen or ""))
            gui.button(remove, "Remove", press, size=16, disabled=why_not if chosen else "There is no side.")
            if chosen:
                self._draw_side(rows, chosen)

    def _draw_side(self, rows: Form, id: str) -> None:
        bench, spec, made = self.bench, self.bench.side_spec(id), self.document.reading.cast.sides.get(id)
        key = partial(bench.setter, "sides", id)
        rows.heading(bench.sides[id])
        rows.text("Name", spec.name, key("name"), as_name(id))
        rows.choice("Colour", {c: c.title() for c in get_args(Colour)}, bench.colour(id), key("colour"))
        rows.choice("Played by", SEATS, made.seat if made else spec.seat or "veteran", key("seat"))
        allies = {"": "No one"} | {other: name for other, name in bench.sides.items() if other != id}
        rows.choice(
            "Allied to", allies, spec.team, key("team"), "Allies win together, and never strike each other."
        )
        rows.pick("Deploys in", {"": "No zone"} | bench.zones, spec.deploy, key("deploy"))
        rows.optional(
            "Budget", spec.budget, key("budget"), SideSpec, "budget", "The most that its fighters may cost."
        )
        rows.story("If it wins", spec.ending, key("ending"), 3, "A line or two to end on")

    def _add(self) -> None:
        self.bench.edit(lambda: setattr(self, "_side", edits.add_side(self.document)))

    def cycle(self, step: int) -> None:
        self._side = stepped(list(self.bench.sides) or [""], self.side or "", step)

    def show(self, place: Place) -> None:
        self._side = str(place[1]) if len(place) > 1 else ""
