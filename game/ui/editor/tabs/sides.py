"""The Sides tab."""

from functools import partial

from game.storage.scenario import match
from game.storage.scenario.edit import edits
from game.storage.scenario.faults import Place
from game.storage.scenario.spec import MAX_SIDES
from game.ui.art.icons import badge
from game.ui.editor.bench import Bench
from game.ui.editor.forms.form import Form
from game.ui.editor.tabs.tab import Tab, stepped
from game.words.translation import N_, _, ngettext


class SidesTab(Tab):
    label = N_("Sides")
    keys = ("sides",)
    depth = 2

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._side = ""
        self.outline.renamed = partial(setattr, self, "_side")

    @property
    def side(self) -> str | None:
        return match(self._side, self.bench.sides) or next(iter(self.bench.sides), None)

    def fill(self, rows: Form) -> None:
        gui, sides, chosen = rows.gui, self.bench.sides, self.side
        for id, name in sides.items():
            row = rows.row()
            gui.image(row.cut_left(24, 4), badge(self.bench.colour(id), gui.px(20)))
            costs = [u.profile.cost for u in self.document.reading.scenario.units if u.profile.side == id]
            note = ngettext(
                "{fighters} for {count} point", "{fighters} for {count} points", sum(costs)
            ).format(count=sum(costs), fighters=len(costs))
            gui.item(row, name, partial(setattr, self, "_side", id), selected=id == chosen, note=note)
        add, remove = rows.row().columns(2, 6)
        full = ngettext(
            "There is at most {count} side.", "There are at most {count} sides.", MAX_SIDES
        ).format(count=MAX_SIDES)
        gui.button(add, _("Add a side"), self._add, size=16, disabled=full if len(sides) >= MAX_SIDES else "")
        why_not = _("Remove its fighters first.") if chosen in self.document.reading.cast.sides else ""
        press = partial(self.bench.remove, ("sides", chosen or ""))
        gui.button(
            remove, _("Remove"), press, size=16, disabled=why_not if chosen else _("There is no side.")
        )
        if chosen:
            rows.heading(sides[chosen])
            self.outline.fields(rows, ("sides", chosen))

    def _add(self) -> None:
        self.bench.edit(lambda: setattr(self, "_side", edits.add_side(self.document)))

    def cycle(self, step: int) -> None:
        self._side = stepped(list(self.bench.sides) or [""], self.side or "", step)

    def show(self, place: Place) -> None:
        self._side = str(place[1]) if len(place) > 1 else ""
