"""The Rules and Story tabs, which are plain forms."""

from game.model.scenario import Rules
from game.storage.scenario.spec import RulesSpec
from game.ui.editor.form import form
from game.ui.editor.tab import Tab
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.words.translation import N_, _, ngettext

_SWITCHES = {
    "warding": (N_("Warding"), N_("A fighter with reach may stop a foe who tries to close.")),
    "take_the_blow": (N_("Taking the blow"), N_("A warded fighter may run onto the weapon to get through.")),
    "engagement": (
        N_("Engagement"),
        N_("Foes who meet roll for advantage, by the lengths of their weapons."),
    ),
    "called_shots": (N_("Called shots"), N_("Every blow is aimed at a part, and may wound it.")),
}
_NUMBERS = {
    "round_limit": (N_("Round limit"), N_("With no winner when this round ends, the battle is drawn.")),
    "advantage_per_length": (N_("Advantage"), N_("The bonus for each step of difference in weapon length.")),
    "guarded_penalty": (N_("Guarded part"), N_("The penalty for aiming at a part that is not open.")),
    "head_damage": (N_("Head damage"), N_("Added to a hit on the head.")),
}


class RulesTab(Tab):
    label = N_("Rules")
    keys = ("rules",)

    def draw(self, gui: Gui, room: Box) -> None:
        rules, setter = self.document.reading.scenario.rules, self.bench.setter
        with form(self.bench.app, gui, room, "rules") as rows:
            rows.heading(_("House rules"))
            for key, (label, tip) in _SWITCHES.items():
                rows.toggle(
                    _(label), getattr(rules, key), setter("rules", key, usual=getattr(Rules(), key)), _(tip)
                )
            rows.heading(_("Figures"))
            for key, (label, tip) in _NUMBERS.items():
                put = setter("rules", key, usual=getattr(Rules(), key))
                rows.number(_(label), getattr(rules, key), put, RulesSpec, key, _(tip))


class StoryTab(Tab):
    label = N_("Story")
    keys = ("name", "description", "briefing", "draw_ending")

    def draw(self, gui: Gui, room: Box) -> None:
        spec, setter = self.document.spec, self.bench.setter
        with form(self.bench.app, gui, room, "story") as rows:
            gui.field(rows.row(36), _("Title"), spec.name or "", setter("name"), hint=_("Title"))
            rows.story(
                _("In a line"),
                spec.description,
                setter("description"),
                2,
                _("Shown in the list of battles"),
                600,
            )
            rows.story(_("Briefing"), spec.briefing, setter("briefing"), 8, _("Shown before the battle"))
            rows.story(
                _("If it is drawn"),
                spec.draw_ending,
                setter("draw_ending"),
                2,
                _("Victories are under Sides"),
            )
            count = len(spec.triggers)
            kept = (
                ngettext(
                    "This file has {count}, kept as written.",
                    "This file has {count}, kept as written.",
                    count,
                ).format(count=count)
                if count
                else ""
            )
            rows.note(
                _("Triggers, for dialogue and reinforcements, are written in a text editor.") + f" {kept}"
            )
