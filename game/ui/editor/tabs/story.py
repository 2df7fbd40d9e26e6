"""The tabs that are plain forms: Rules, Story, Triggers and Types."""

from functools import partial

from game.storage.scenario.spec import FORMAT
from game.ui.editor.forms import ids
from game.ui.editor.forms.form import Form
from game.ui.editor.forms.keys.battle import STORY, TRIGGERS
from game.ui.editor.forms.keys.gear import ARMOURY
from game.ui.editor.tabs.tab import Tab
from game.words.translation import N_, _


class RulesTab(Tab):
    label = N_("Rules")
    keys = ("rules", "format")
    depth = 1

    def fill(self, rows: Form) -> None:
        if (format := self.document.reading.scenario.format) < FORMAT:
            rows.heading(_("Format {format}").format(format=format))
            rows.note(_("This battle has the older rules and roster. Moving it changes how it plays."))
            move = _("Move to format {format}").format(format=FORMAT)
            rows.buttons({move: partial(self.bench.edit, lambda: self.document.put(("format",), FORMAT))})
        self.outline.fields(rows, ("rules",))


class StoryTab(Tab):
    label = N_("Story")
    keys = tuple(id for group in STORY for id in group.keys)

    def fill(self, rows: Form) -> None:
        self.outline.fields(rows, (), STORY)


class TriggersTab(Tab):
    label = N_("Triggers")
    keys = tuple(id for group in TRIGGERS for id in group.keys)

    @property
    def zone(self) -> str | None:
        slot = self.outline.slot
        trigger = slot and self.document.reading.plot.triggers.get(slot.place[:2])
        return trigger.zone if trigger else None

    def fill(self, rows: Form) -> None:
        self.outline.fields(rows, (), TRIGGERS)
        rows.buttons({_("Rename a flag…"): partial(ids.rename_flag, self.bench)})


class TypesTab(Tab):
    label = N_("Types")
    keys = tuple(ARMOURY.keys)

    def fill(self, rows: Form) -> None:
        rows.note(_("What you make here joins the roster under Fighters, and the lists of gear."))
        self.outline.fields(rows, (), (ARMOURY,))
