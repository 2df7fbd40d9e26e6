"""The Sides tab."""

from functools import partial

from game.storage.scenario import match
from game.storage.scenario.edit import edits
from game.storage.scenario.faults import Place
from game.storage.scenario.names import as_name
from game.storage.scenario.spec import MAX_SIDES, SideSpec
from game.ui.art.icons import badge
from game.ui.editor.bench import Bench
from game.ui.editor.forms.form import Form, form
from game.ui.editor.tabs.tab import Tab, stepped
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.words.translation import N_, _, ngettext, translated
from game.words.vocabulary import labels_for

SEATS = {"human": N_("A player"), "recruit": N_("Recruit"), "veteran": N_("Veteran"), "master": N_("Master")}


class SidesTab(Tab):
    label = N_("Sides")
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
                note = ngettext(
                    "{fighters} for {count} point", "{fighters} for {count} points", sum(costs)
                ).format(count=sum(costs), fighters=len(costs))
                gui.item(row, name, partial(setattr, self, "_side", id), selected=id == chosen, note=note)
            add, remove = rows.row().columns(2, 6)
            full = (
                ngettext(
                    "There is at most {count} side.", "There are at most {count} sides.", MAX_SIDES
                ).format(count=MAX_SIDES)
                if len(sides) >= MAX_SIDES
                else ""
            )
            gui.button(add, _("Add a side"), self._add, size=16, disabled=full)
            why_not = _("Remove its fighters first.") if chosen in self.document.reading.cast.sides else ""
            press = partial(self.bench.remove, ("sides", chosen or ""))
            gui.button(
                remove, _("Remove"), press, size=16, disabled=why_not if chosen else _("There is no side.")
            )
            if chosen:
                self._draw_side(rows, chosen)

    def _draw_side(self, rows: Form, id: str) -> None:
        bench, spec, made = self.bench, self.bench.side_spec(id), self.document.reading.cast.sides.get(id)
        key = partial(bench.setter, "sides", id)
        rows.heading(bench.sides[id])
        rows.text(_("Name"), spec.name, key("name"), as_name(id))
        rows.choice(_("Colour"), labels_for("colour"), bench.colour(id), key("colour"))
        rows.choice(
            _("Played by"), translated(SEATS), made.seat if made else spec.seat or "veteran", key("seat")
        )
        allies = {"": _("No one")} | {other: name for other, name in bench.sides.items() if other != id}
        rows.choice(
            _("Allied to"),
            allies,
            spec.team,
            key("team"),
            _("Allies win together, and never strike each other."),
        )
        rows.pick(_("Deploys in"), {"": _("No zone")} | bench.zones, spec.deploy, key("deploy"))
        tip = _("Those who can ward start the battle ready to.")
        rows.toggle(_("Wards ready"), spec.wards_ready, key("wards_ready", usual=False), tip)
        rows.optional(
            _("Budget"),
            spec.budget,
            key("budget"),
            SideSpec,
            "budget",
            _("The most that its fighters may cost."),
        )
        rows.story(_("If it wins"), spec.ending, key("ending"), 3, _("A line or two to end on"))

    def _add(self) -> None:
        self.bench.edit(lambda: setattr(self, "_side", edits.add_side(self.document)))

    def cycle(self, step: int) -> None:
        self._side = stepped(list(self.bench.sides) or [""], self.side or "", step)

    def show(self, place: Place) -> None:
        self._side = str(place[1]) if len(place) > 1 else ""
