"""The editor of a battle: a sheet of tabs, the map, and the file's faults as they stand."""

from functools import partial

import pygame

from game.storage.scenario import Fault, match
from game.storage.scenario.edit.document import Document
from game.ui.art.paint import CREAM, GOLD, NIGHT
from game.ui.editor.bench import Bench
from game.ui.editor.easel import Easel
from game.ui.editor.files import new_document
from game.ui.editor.tabs.fighters import FightersTab
from game.ui.editor.tabs.goals import GoalsTab
from game.ui.editor.tabs.ground import GroundTab
from game.ui.editor.tabs.pointing import PointingTab
from game.ui.editor.tabs.ruler import RulerTab
from game.ui.editor.tabs.selection import SelectTab
from game.ui.editor.tabs.sides import SidesTab
from game.ui.editor.tabs.story import RulesTab, StoryTab, TriggersTab, TypesTab
from game.ui.editor.tabs.tab import Tab
from game.ui.editor.tabs.zones import ZonesTab
from game.ui.editor.workroom import Workroom
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.screen import Shell
from game.words.translation import N_, _

BY_KEYBOARD = N_("Arrows move, Enter clicks, Shift and arrows drag, Del erases. Tab leaves the map.")


class EditorScreen(Workroom):
    has_board = True
    scopes = ("Board", "Editor", "Playtest")

    def __init__(self, app: Shell, document: Document | None = None) -> None:
        self.bench = bench = Bench(app, document or new_document())
        super().__init__(bench)
        self.easel, self.fighters = Easel(bench), FightersTab(bench)
        rest = (ZonesTab, SidesTab, GoalsTab, RulesTab, StoryTab, TriggersTab, TypesTab)
        self.tabs: list[Tab] = [GroundTab(bench), self.fighters, *(kind(bench) for kind in rest)]
        self.select, self.ruler, self._pointing = SelectTab(bench), RulerTab(bench), PointingTab(bench)
        self.tab = self.tabs[0]

    @property
    def document(self) -> Document:
        return self.bench.document

    @property
    def tool(self) -> Tab:
        """Whatever the map answers to."""
        return self._pointing if self.bench.pointing else self.tab

    def draw(self, gui: Gui) -> None:
        bar, side, foot, room = self.lay_out(gui)
        self.easel.draw(gui, room, self.tool)
        if self.bench.pointing:
            banner = Box(room.centerx - 220, room.y + 6, 440, 34)
            gui.plate(banner, NIGHT, GOLD)
            gui.text(banner.inset(10, 0), self.tool.hint, 17, CREAM, "semi", "centre")
        sheet = self.lay_paper(gui, bar, side, foot)
        for tabs in (self.tabs[:4], self.tabs[4:]):
            presses = {tab.label: (f"edit_{tab.label.lower()}", partial(self.turn_to, tab)) for tab in tabs}
            self.draw_tabs(gui, sheet.cut_top(32, 4), presses, self.tab.label)
        gui.fill(sheet.cut_top(5, 8).cut_bottom(1))
        self.tab.draw(gui, sheet)
        foot = foot.inset(10, 4)
        self._draw_tools(gui, foot.cut_top(28, 4))
        self.draw_faults(gui, foot)
        self.draw_bar(gui, bar.inset(10, 8), _("Fight it now. The same key comes back."))

    def _draw_tools(self, gui: Gui, line: Box) -> None:
        camera = self.easel.board.camera
        gui.button(
            line.cut_right(44, 4),
            _("Fit"),
            camera.fit,
            action="whole_map",
            size=14,
            tip=_("Show the whole map"),
        )
        for action, label, sign, steps in (
            ("zoom_in", _("Zoom in"), "plus", 1),
            ("zoom_out", _("Zoom out"), "minus", -1),
        ):
            gui.button(line.cut_right(30, 4), label, partial(camera.zoom, steps), icon=sign, action=action)
        for tool, tip in (
            (self.ruler, _("Measure distance, reach and cover")),
            (self.select, _("Copy, move or clear a box")),
        ):
            press, action = partial(self.turn_to, tool), f"edit_{tool.label.lower()}"
            gui.button(
                line.cut_right(60, 4),
                _(tool.label),
                press,
                action=action,
                selected=tool is self.tab,
                size=14,
                tip=tip,
            )
        gui.text(line.cut_left(40, 4), self.easel.describe(), 17, "accent", "bold")
        by_keyboard = self.easel.by_keyboard and self.tool.uses_map
        gui.text(line, _(BY_KEYBOARD) if by_keyboard else self.tool.hint, 15, "quiet")

    def _unmanned(self, fault: Fault) -> str | None:
        """The side that a fault says has no fighters."""
        return match(str(fault.place[1]), self.bench.sides) if fault.place[:-1] == ("sides",) else None

    def wording(self, fault: Fault) -> str:
        side = self._unmanned(fault)
        return _("Place a fighter for {side}.").format(side=self.bench.sides[side]) if side else fault.message

    def turn_to(self, tab: Tab) -> None:
        self.tab, self.easel.stroke, self.bench.pointing = tab, [], None

    def go_to(self, fault: Fault) -> None:
        place = fault.place or ("",)
        if side := self._unmanned(fault):
            self.turn_to(self.fighters)
            self.fighters.place_for(side)
        elif tab := next((tab for tab in self.tabs if match(str(place[0]), tab.keys)), None):
            self.turn_to(tab)
            tab.show(place)
        else:
            self.offer_removal(fault)
        if unit := self.document.reading.cast.units.get(place[:2]):
            self.easel.point_at(unit.at)

    def playtest(self) -> None:
        from game.ui.editor.playtest import PlaytestScreen

        self.app.push(PlaytestScreen(self.app, self.document.reading.scenario))

    def simulate(self) -> None:
        from game.ui.editor.trial import TrialScreen

        self.app.push(TrialScreen(self.app, self.document.reading.scenario))

    def update(self, seconds: float) -> bool:
        return self.easel.board.update(seconds)

    def event(self, event: pygame.Event) -> None:
        self.easel.event(event, self.tool)

    def act(self, action: str) -> None:
        if action in ("edit_next", "edit_last"):
            self.tool.cycle(1 if action == "edit_next" else -1)
        elif action == "edit_side":
            self.fighters.next_side()
        elif action == "edit_erase":
            self.easel.erase(self.tool)
        elif action in ("edit_copy", "edit_cut", "edit_paste"):
            self.turn_to(self.select)
            if action == "edit_paste":
                self.select.paste()
        else:
            self.easel.steering.act(action)

    def back(self) -> None:
        if self.easel.stroke:
            self.easel.stroke = []
        elif not self.tool.back():
            self.leave()
