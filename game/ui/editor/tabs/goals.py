"""The Goals tab."""

from functools import partial

from game.storage.scenario import match
from game.storage.scenario.edit.slots import Slot
from game.storage.scenario.faults import Place
from game.ui.art.icons import badge
from game.ui.editor.bench import Bench
from game.ui.editor.forms.additions import HOLD_OUT
from game.ui.editor.forms.form import Form
from game.ui.editor.forms.summaries import summary
from game.ui.editor.tabs.tab import Tab
from game.words.translation import N_, _


class GoalsTab(Tab):
    label = N_("Goals")
    keys = ("goals",)
    depth = 2

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._index = 0

    def fill(self, rows: Form) -> None:
        gui, goals = rows.gui, Slot.of(self.document, ("goals",)).items
        chosen = min(self._index, len(goals) - 1)
        rows.note(_("The last side standing wins, and so does a side that meets any one of its goals."))
        for index, goal in enumerate(goals):
            row = rows.row()
            gui.image(row.cut_left(24, 4), badge(self.bench.colour(goal.value.side), gui.px(20)))
            gui.item(row, summary(goal)[0], partial(setattr, self, "_index", index), selected=index == chosen)
        add, remove = rows.row().columns(2, 6)
        gui.button(add, _("Add a goal"), self._add, size=16)
        press, none = partial(self.bench.remove, ("goals", chosen)), "" if goals else _("There is no goal.")
        gui.button(remove, _("Remove"), press, size=16, disabled=none)
        if goals:
            rows.heading(_("This goal"))
            self.outline.fields(rows, ("goals", chosen))

    def _add(self) -> None:
        goals, sides = self.document.spec.goals, list(self.bench.sides) or ["heroes"]
        side = next((id for id in sides if not match(id, [goal.side or "" for goal in goals])), sides[0])
        free = [id for id in self.document.spec.zones if not match(id, [goal.zone or "" for goal in goals])]
        terms = {"kind": "reach", "zone": free[-1]} if free else HOLD_OUT
        if self.bench.edit(lambda: self.document.append("goals", {"side": side, **terms})):
            self._index = len(goals)

    def cycle(self, step: int) -> None:
        self._index = (self._index + step) % max(1, len(self.document.spec.goals))

    def show(self, place: Place) -> None:
        super().show(place)
        self._index = place[1] if len(place) > 1 and isinstance(place[1], int) else 0
