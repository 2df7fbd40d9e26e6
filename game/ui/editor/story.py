"""The Rules and Story tabs, which are plain forms."""

from game.model.scenario import Rules
from game.storage.scenario.spec import RulesSpec
from game.ui.editor.form import form
from game.ui.editor.tab import Tab
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box

_SWITCHES = {
    "warding": ("Warding", "A fighter with reach may stop a foe who tries to close."),
    "take_the_blow": ("Taking the blow", "A warded fighter may run onto the weapon to get through."),
    "engagement": ("Engagement", "Foes who meet roll for advantage, by the lengths of their weapons."),
    "called_shots": ("Called shots", "Every blow is aimed at a part, and may wound it."),
}
_NUMBERS = {
    "round_limit": ("Round limit", "With no winner when this round ends, the battle is drawn."),
    "advantage_per_length": ("Advantage", "The bonus for each step of difference in weapon length."),
    "guarded_penalty": ("Guarded part", "The penalty for aiming at a part that is not open."),
    "head_damage": ("Head damage", "Added to a hit on the head."),
}


class RulesTab(Tab):
    label = "Rules"
    keys = ("rules",)

    def draw(self, gui: Gui, room: Box) -> None:
        rules, setter = self.document.reading.scenario.rules, self.bench.setter
        with form(self.bench.app, gui, room, "rules") as rows:
            rows.heading("House rules")
            for key, (label, tip) in _SWITCHES.items():
                rows.toggle(
                    label, getattr(rules, key), setter("rules", key, usual=getattr(Rules(), key)), tip
                )
            rows.heading("Figures")
            for key, (label, tip) in _NUMBERS.items():
                put = setter("rules", key, usual=getattr(Rules(), key))
                rows.number(label, getattr(rules, key), put, RulesSpec, key, tip)


class StoryTab(Tab):
    label = "Story"
    keys = ("name", "description", "briefing", "draw_ending")

    def draw(self, gui: Gui, room: Box) -> None:
        spec, setter = self.document.spec, self.bench.setter
        with form(self.bench.app, gui, room, "story") as rows:
            gui.field(rows.row(36), "Title", spec.name or "", setter("name"), hint="Title")
            rows.story(
                "In a line", spec.description, setter("description"), 2, "Shown in the list of battles", 600
            )
            rows.story("Briefing", spec.briefing, setter("briefing"), 8, "Shown before the battle")
            rows.story(
                "If it is drawn", spec.draw_ending, setter("draw_ending"), 2, "Victories are under Sides"
            )
            count = len(spec.triggers)
            kept = f"This file has {count}, kept as written." if count else ""
            rows.note(f"Triggers, for dialogue and reinforcements, are written in a text editor. {kept}")
