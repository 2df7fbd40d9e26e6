"""The editor of a campaign: its forms, and the chart of its battles and pages."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.model.campaign import Difficulty
from game.model.scenario import Scenario
from game.play.campaign.trial import journey_at, read_past
from game.storage.campaign.editing import CampaignDraft
from game.storage.scenario import Fault, match
from game.storage.scenario.edit.slots import Slot
from game.storage.scenario.faults import Place
from game.storage.scenario.spec import FORMAT
from game.ui.editor.bench import Desk
from game.ui.editor.campaign.links import draw_links, stops_of
from game.ui.editor.files import open_document
from game.ui.editor.forms import ids
from game.ui.editor.forms.form import Form
from game.ui.editor.forms.keys.campaign import COMPANY, STOPS, WHOLE
from game.ui.editor.forms.keys.gear import ARMOURY
from game.ui.editor.forms.outline import Outline
from game.ui.editor.screen import EditorScreen
from game.ui.editor.workroom import Workroom
from game.ui.kit.gui import Gui
from game.ui.kit.screen import Screen, Shell
from game.words.translation import N_, _
from game.words.vocabulary import labels_for

TABS = {N_("Story"): STOPS, N_("Company"): COMPANY, N_("Types"): ARMOURY, N_("Campaign"): WHOLE}
_KEYS = ("edit_ground", "edit_fighters", "edit_zones", "edit_sides")
"""Those of a battle's first four tabs."""
_PAUSE = 0.5
"""Seconds without a change before every battle is checked again."""


class CampaignEditorScreen(Workroom):
    scopes = ("Editor", "Playtest")

    def __init__(self, app: Shell, draft: CampaignDraft) -> None:
        super().__init__(Desk(app, draft))
        self.draft, self.tab = draft, next(iter(TABS))
        self.outlines = {tab: Outline(self.desk) for tab in TABS}
        self.story = self.outlines[self.tab]
        self.story.preface = self._preface
        self.difficulty: Difficulty = "normal"
        self._seen, self._still, self._away = draft.text, 0.0, False

    @property
    def chosen(self) -> Place:
        slot = self.story.slot
        return slot.place[:2] if slot else ()

    def draw(self, gui: Gui) -> None:
        bar, side, foot, room = self.lay_out(gui)
        gui.fill(room, "#2a221c")
        draw_links(gui, room.inset(10, 6), self.draft, self.chosen, self.choose, self.enter)
        sheet = self.lay_paper(gui, bar, side, foot)
        tabs = {tab: (key, partial(setattr, self, "tab", tab)) for tab, key in zip(TABS, _KEYS, strict=True)}
        self.draw_tabs(gui, sheet.cut_top(32, 8), tabs, self.tab)
        gui.fill(sheet.cut_top(1, 8))
        self.outlines[self.tab].draw(gui, sheet, self.tab, self._fill)
        foot = foot.inset(10, 4)
        line, label = foot.cut_top(28, 4), _("Playtest at")
        box = gui.labelled(line.cut_right(270, 8), label, 0.4)
        gui.choice(
            box, label, labels_for("difficulty"), self.difficulty, partial(setattr, self, "difficulty")
        )
        gui.text(
            line,
            _("Click a battle or a page to change it. Double-click a battle to open its map."),
            15,
            "quiet",
        )
        self.draw_faults(gui, foot)
        self.draw_bar(
            gui, bar.inset(10, 8), _("Fight the chosen battle, with the company as it might be by then.")
        )

    def _fill(self, rows: Form) -> None:
        self.outlines[self.tab].fields(rows, (), (TABS[self.tab],))
        if TABS[self.tab] is WHOLE:
            rows.buttons({_("Rename a flag…"): partial(ids.rename_flag, self.desk)})
            if (self.draft.spec.format or 1) < FORMAT:
                move = partial(self.desk.edit, lambda: self.draft.put(("format",), FORMAT))
                rows.buttons({_("Move to format {format}").format(format=FORMAT): move})

    def _preface(self, rows: Form, slot: Slot) -> None:
        if slot.place[:-1] == ("battles",):
            rows.gui.button(rows.row(36), _("Open its map"), partial(self.enter, slot.place), primary=True)

    def choose(self, place: Place) -> None:
        self.tab = next(iter(TABS))
        self.story.show(place)

    def enter(self, place: Place, fault: Fault | None = None) -> None:
        """A battle reads its campaign's types and flags from the disk, so the campaign is saved first."""
        if place[0] != "battles":
            return
        if not (path := self.draft.file_of(self.draft.spec.battles[int(place[1])])):
            self.desk.refuse(_("This battle has no file."))
            return

        def open_it() -> None:
            if document := open_document(self.app, path):
                self._away = True
                self.app.push(editor := EditorScreen(self.app, document))
                if fault:
                    editor.go_to(fault)

        self.files.save(open_it) if self.draft.dirty else open_it()

    def wording(self, fault: Fault) -> str:
        return (
            fault.message if fault in self.draft.own_faults else f"{Path(fault.file).name}: {fault.message}"
        )

    def go_to(self, fault: Fault) -> None:
        if fault not in self.draft.own_faults:
            if place := next((at for at in stops_of(self.draft) if fault in self.draft.faults_at(at)), None):
                self.enter(place, fault)
        elif tab := next(
            (tab for tab in TABS if fault.place and match(str(fault.place[0]), TABS[tab].keys)), None
        ):
            self.tab = tab
            self.outlines[tab].show(fault.place)
        else:
            self.offer_removal(fault)

    def _try(self, screen: Callable[[Shell, Scenario], Screen]) -> None:
        """The chosen battle, or the next after the chosen page, as `atbay play --at` would field it."""
        if self.draft.stale:
            self.draft.recheck()
        if not (campaign := self.draft.entry.campaign):
            self.desk.refuse(_("Fix the faults listed below first."))
            return
        id = match(stops_of(self.draft).get(self.chosen, ""), campaign.stops) or campaign.first
        read_past(journey := journey_at(campaign, id, self.difficulty))
        if journey.page or journey.finished:
            self.desk.refuse(_("No battle follows this page."))
        else:
            self.app.push(screen(self.app, journey.scenario(journey.usual_party())))

    def playtest(self) -> None:
        from game.ui.editor.playtest import PlaytestScreen

        self._try(PlaytestScreen)

    def simulate(self) -> None:
        from game.ui.editor.trial import TrialScreen

        self._try(TrialScreen)

    def shown(self) -> None:
        if self._away:
            self._away = False
            self.draft.recheck()

    def update(self, seconds: float) -> bool:
        self._still = self._still + seconds if self._seen is self.draft.text else 0
        self._seen = self.draft.text
        if due := self.draft.stale and self._still >= _PAUSE:
            self.draft.recheck()
        return due

    def back(self) -> None:
        if not self.outlines[self.tab].back():
            self.leave()
