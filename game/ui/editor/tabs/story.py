"""The Rules and Story tabs, which are plain forms."""

from functools import partial

from game.rules.orders import ADDED_KINDS
from game.storage.scenario import usual_rules
from game.storage.scenario.spec import FORMAT, RulesSpec
from game.ui.editor.forms.form import Form, form
from game.ui.editor.tabs.tab import Tab
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.words.order_words import words_of
from game.words.translation import N_, _, ngettext

_SWITCHES = {
    "warding": (N_("Warding"), N_("A fighter with reach may stop a foe who tries to close.")),
    "take_the_blow": (N_("Taking the blow"), N_("A warded fighter may run onto the weapon to get through.")),
    "engagement": (
        N_("Engagement"),
        N_("Foes who meet roll for advantage, by the lengths of their weapons."),
    ),
    "called_shots": (N_("Called shots"), N_("Every blow is aimed at a part, and may wound it.")),
    "blow_only_to_close": (
        N_("The blow only to close"),
        N_("The blow may be taken to come at the warder, but not to run past."),
    ),
    "second_rank": (N_("Second rank"), N_("A friend is no cover against a reach weapon.")),
    "point_blank": (N_("Point-blank shots"), N_("A fighter may shoot with a foe beside it.")),
    "striker_wins": (N_("The striker wins"), N_("Of goals met by one blow, the striker's side has its own.")),
}
_NUMBERS = {
    "round_limit": (N_("Round limit"), N_("With no winner when this round ends, the battle is drawn.")),
    "advantage_per_length": (N_("Advantage"), N_("The bonus for each step of difference in weapon length.")),
    "guarded_penalty": (N_("Guarded part"), N_("The penalty for aiming at a part that is not open.")),
    "head_damage": (N_("Head damage"), N_("Added to a hit on the head.")),
    "guard_torso": (N_("Torso open"), N_("What leaving the torso open adds to Will saves.")),
    "guard_arms": (N_("Arms open"), N_("What leaving the arms open adds to wards.")),
    "guard_legs": (N_("Legs open"), N_("What leaving the legs open adds to melee damage.")),
    "guard_head": (N_("Head open"), N_("What leaving the head open adds to engagement checks.")),
}


class RulesTab(Tab):
    label = N_("Rules")
    keys = ("rules", "format")

    def draw(self, gui: Gui, room: Box) -> None:
        scenario, setter = self.document.reading.scenario, self.bench.setter
        rules, usual = scenario.rules, usual_rules(scenario.format)

        def allow(kind: str, on: bool) -> None:
            kinds = [each for each in ADDED_KINDS if (on if each == kind else each in rules.orders)]
            setter("rules", "orders", usual=list(usual.orders))(kinds)

        with form(self.bench.app, gui, room, "rules") as rows:
            if scenario.format < FORMAT:
                self._offer_newest(rows, scenario.format)
            rows.heading(_("House rules"))
            for key, (label, tip) in _SWITCHES.items():
                rows.toggle(
                    _(label), getattr(rules, key), setter("rules", key, usual=getattr(usual, key)), _(tip)
                )
            rows.heading(_("Orders"))
            for kind in ADDED_KINDS:
                rows.toggle(_(words_of(kind).name), kind in rules.orders, partial(allow, kind))
            rows.heading(_("Figures"))
            for key, (label, tip) in _NUMBERS.items():
                put = setter("rules", key, usual=getattr(usual, key))
                rows.number(_(label), getattr(rules, key), put, RulesSpec, key, _(tip))

    def _offer_newest(self, rows: Form, format: int) -> None:
        rows.heading(_("Format {format}").format(format=format))
        rows.note(
            _("This battle has the older rules and roster. Moving it changes how it plays, so try it again.")
        )
        move = _("Move to format {format}").format(format=FORMAT)
        rows.buttons({move: partial(self.bench.setter("format"), FORMAT)})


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
