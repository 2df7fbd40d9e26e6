"""The editor's screen: a bar of commands, a sheet of tabs, the map, and the file's faults as they stand."""

from functools import partial
from pathlib import Path

import pygame

from game.storage.files import write_whole
from game.storage.folders import scenario_folder
from game.storage.scenario import Fault, match
from game.storage.scenario.edit import edits
from game.storage.scenario.edit.document import Document
from game.ui.art.paint import NIGHT
from game.ui.editor.bench import Bench
from game.ui.editor.easel import Easel
from game.ui.editor.files import Files, new_document
from game.ui.editor.tabs.fighters import FightersTab
from game.ui.editor.tabs.goals import GoalsTab
from game.ui.editor.tabs.ground import GroundTab
from game.ui.editor.tabs.sides import SidesTab
from game.ui.editor.tabs.story import RulesTab, StoryTab
from game.ui.editor.tabs.tab import Tab
from game.ui.editor.tabs.zones import ZonesTab
from game.ui.kit.focus import Press
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.screen import Screen, Shell
from game.words.translation import N_, _

BY_KEYBOARD = N_("Arrows move, Enter clicks, Shift and arrows drag, Del erases. Tab goes to the controls.")


class EditorScreen(Screen):
    has_board = True
    scopes = ("Board", "Editor", "Playtest")

    def __init__(self, app: Shell, document: Document | None = None) -> None:
        super().__init__(app)
        self.bench = bench = Bench(app, document or new_document())
        self.files, self.easel, self.fighters = Files(bench), Easel(bench), FightersTab(bench)
        rest = (ZonesTab, SidesTab, GoalsTab, RulesTab, StoryTab)
        self.tabs: list[Tab] = [GroundTab(bench), self.fighters, *(kind(bench) for kind in rest)]
        self.tab = self.tabs[0]

    @property
    def document(self) -> Document:
        return self.bench.document

    def draw(self, gui: Gui) -> None:
        room = gui.window
        bar, side, foot = room.cut_top(52), room.cut_left(372), room.cut_bottom(112)
        self.easel.draw(gui, room, self.tab)
        for box in (bar, side, foot):
            gui.fill(gui.ground(box), NIGHT)
        self._draw_tabs(gui, gui.paper(Box(side.x + 10, side.y + 2, side.w - 20, side.h - 12), 14))
        self._draw_foot(gui, foot.inset(0, 4))
        self._draw_bar(gui, bar.inset(10, 8))

    def _draw_bar(self, gui: Gui, room: Box) -> None:
        document, files = self.document, self.files
        unsound = "" if document.report.sound else _("Mend the faults listed under the map first.")
        gui.button(room.cut_left(92, 12), _("Back"), self._leave, icon="left", size=16)
        tip = _("Fight it now. The same key comes back.")
        play, trial = room.cut_right(140, 6), room.cut_right(132, 16)
        commands: tuple[tuple[str, str, Press, str], ...] = (
            ("edit_new", _("New"), files.new, ""),
            ("edit_open", _("Open"), files.choose, ""),
            ("edit_save", _("Save"), files.save, ""),
            ("edit_save_as", _("Save as"), files.save_as, ""),
            (
                "edit_undo",
                _("Undo"),
                document.undo,
                "" if document.can_undo else _("There is nothing to undo."),
            ),
            (
                "edit_redo",
                _("Redo"),
                document.redo,
                "" if document.can_redo else _("There is nothing to redo."),
            ),
        )
        boxes = room.cut_right(460, 12).columns(6, 5)
        for (action, label, press, why_not), box in zip(commands, boxes, strict=True):
            gui.button(box, label, press, action=action, disabled=why_not, tip=label, size=16)
        about = _("Let the computer play 100 battles, and see who wins.")
        gui.button(
            trial, _("Simulate"), self.simulate, action="edit_simulate", disabled=unsound, tip=about, size=16
        )
        gui.button(
            play,
            _("Playtest"),
            self.playtest,
            action="edit_playtest",
            disabled=unsound,
            tip=tip,
            primary=True,
        )
        state = _("not saved") if document.dirty or not document.path else document.path.name
        gui.text(room.cut_right(min(160, gui.measure(state, 15)), 10), state, 15, "quiet", align="right")
        gui.text(room, document.reading.scenario.name, 24, face="title")

    def _draw_tabs(self, gui: Gui, room: Box) -> None:
        cells = room.cut_top(32, 4).columns(3, 4) + room.cut_top(32, 8).columns(4, 4)
        for tab, box in zip(self.tabs, cells, strict=True):
            press, action = partial(self.turn_to, tab), f"edit_{tab.label.lower()}"
            ink = gui.face(gui.area(box, _(tab.label), press, action=action), tab is self.tab)
            gui.text(Box(box.x + 5, box.y + 2, 24, 13), gui.keys.name(action), 11, ink, "bold")
            gui.text(box.inset(14, 0), _(tab.label), 16, ink, "semi", "centre")
        gui.fill(room.cut_top(1, 8))
        self.tab.draw(gui, room)

    def _draw_foot(self, gui: Gui, room: Box) -> None:
        room = room.inset(10, 0)
        line, camera = room.cut_top(28, 4), self.easel.board.camera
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
        gui.text(line.cut_left(46, 4), self.easel.describe(), 17, "accent", "bold")
        gui.text(
            line,
            _(BY_KEYBOARD) if self.easel.by_keyboard and self.tab.uses_map else self.tab.hint,
            15,
            "quiet",
        )
        faults = sorted(self.document.report.faults, key=lambda fault: fault.warning)
        if not faults:
            row = room.cut_top(26)
            gui.icon(row.cut_left(16, 10), "tick", "good")
            gui.text(row, _("No faults: it is ready to play."), 16, "good")
        for index, box in gui.rows(room, "faults", len(faults), 23, 1):
            fault, row = faults[index], box.copy()
            tip = _("Line {line}: {quote}\n{message}").format(
                line=fault.line, quote=fault.quote, message=fault.message
            )
            words = self._wording(fault)
            if gui.area(box, words, partial(self.go_to, fault), tip=tip).hot:
                gui.plate(box, "well")
            gui.icon(
                row.cut_left(16, 10),
                "warning" if fault.warning else "cross",
                "accent" if fault.warning else "bad",
            )
            gui.text(row, words, 16)

    def _unmanned(self, fault: Fault) -> str | None:
        """The side that a fault says has no fighters."""
        return match(str(fault.place[1]), self.bench.sides) if fault.place[:-1] == ("sides",) else None

    def _wording(self, fault: Fault) -> str:
        side = self._unmanned(fault)
        return _("Place a fighter for {side}.").format(side=self.bench.sides[side]) if side else fault.message

    def turn_to(self, tab: Tab) -> None:
        self.tab, self.easel.stroke = tab, []

    def go_to(self, fault: Fault) -> None:
        place = fault.place or ("",)
        key = str(place[0])
        if side := self._unmanned(fault):
            self.turn_to(self.fighters)
            self.fighters.place_for(side)
        elif tab := next((tab for tab in self.tabs if match(key, tab.keys)), None):
            self.turn_to(tab)
            tab.show(place)
        else:
            self.app.toast(
                _("This is on line {line}, in a part that needs a text editor.").format(line=fault.line)
            )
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
        self.easel.event(event, self.tab)

    def act(self, action: str) -> None:
        if action in ("edit_next", "edit_last"):
            self.tab.cycle(1 if action == "edit_next" else -1)
        elif action == "edit_side":
            self.fighters.next_side()
        elif action == "edit_erase":
            self.easel.erase(self.tab)
        else:
            self.easel.steering.act(action)

    def back(self) -> None:
        if self.easel.stroke:
            self.easel.stroke = []
        elif not self.tab.back():
            self._leave()

    def _leave(self) -> None:
        self.ask_to_close(self.app.pop)

    def ask_to_close(self, proceed: Press) -> None:
        self.files.keep_work(proceed)

    def rescue(self) -> Path | None:
        if not self.document.dirty:
            return None
        folder = scenario_folder()
        path = folder / f"{edits.unused('rescued', [file.stem for file in folder.glob('*')])}.toml"
        write_whole(path, self.document.content.encode())
        return path
