"""What the editors of a battle and of a campaign share: the bar of commands, tabs, and the list of faults."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from game.storage.files import write_whole
from game.storage.folders import scenario_folder
from game.storage.scenario import Fault
from game.storage.scenario.edit import edits
from game.ui.art.paint import NIGHT
from game.ui.editor.bench import AnyDesk
from game.ui.editor.files import Files
from game.ui.kit.focus import Press
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.screen import Screen
from game.words.translation import _


class Workroom(Screen):
    def __init__(self, desk: AnyDesk) -> None:
        super().__init__(desk.app)
        self.desk, self.files = desk, Files(desk)

    def lay_out(self, gui: Gui) -> tuple[Box, Box, Box, Box]:
        """The bar, the side, the foot, and the rest."""
        room = gui.window
        return room.cut_top(52), room.cut_left(412), room.cut_bottom(112), room

    def lay_paper(self, gui: Gui, bar: Box, side: Box, foot: Box) -> Box:
        for box in (bar, side, foot):
            gui.fill(gui.ground(box), NIGHT)
        return gui.paper(Box(side.x + 10, side.y + 2, side.w - 20, side.h - 12), 14)

    def draw_bar(self, gui: Gui, room: Box, about: str, why_not: str = "") -> None:
        """`about` is what a playtest does."""
        document, files = self.desk.document, self.files
        if not all(fault.warning for fault in document.faults):
            why_not = _("Fix the faults listed below first.")
        gui.button(room.cut_left(92, 12), _("Back"), self.leave, icon="left", size=16)
        play, trial = room.cut_right(140, 6), room.cut_right(132, 16)
        commands: tuple[tuple[str, str, Press, str], ...] = (
            ("edit_new", _("New"), files.ask_new, ""),
            ("edit_open", _("Open"), files.choose, ""),
            ("edit_save", _("Save"), files.save, ""),
            *([("edit_save_as", _("Save as"), files.save_as, "")] * files.movable),
            (
                "edit_undo",
                _("Undo"),
                partial(self._step, document.undo),
                "" if document.can_undo else _("There is nothing to undo."),
            ),
            (
                "edit_redo",
                _("Redo"),
                partial(self._step, document.redo),
                "" if document.can_redo else _("There is nothing to redo."),
            ),
        )
        widths = [
            min(110, max(77, gui.measure(label, 14, "semi") + 22)) for _action, label, *_rest in commands
        ]
        boxes = room.cut_right(sum(widths), 12).columns(widths, 5)
        for (action, label, press, disabled), box in zip(commands, boxes, strict=True):
            gui.button(box, label, press, action=action, disabled=disabled, tip=label, size=16)
        tip = _("Let the computer play 100 battles, and see who wins.")
        gui.button(
            trial, _("Simulate"), self.simulate, action="edit_simulate", disabled=why_not, tip=tip, size=16
        )
        gui.button(
            play,
            _("Playtest"),
            self.playtest,
            action="edit_playtest",
            disabled=why_not,
            tip=about,
            primary=True,
        )
        state = _("not saved") if document.dirty or not document.path else document.path.name
        gui.text(room.cut_right(min(160, gui.measure(state, 15)), 10), state, 15, "quiet", align="right")
        gui.text(room, document.name, 24, face="title")

    def _step(self, through_time: Press) -> None:
        self.desk.pointing = None
        through_time()

    def draw_tabs(self, gui: Gui, row: Box, tabs: Mapping[str, tuple[str, Press]], chosen: str) -> None:
        """One row of them: each label in English, with its action and what it does."""
        shares = [gui.measure(_(label), 16, "semi") + 26 for label in tabs]
        for (label, (action, press)), box in zip(tabs.items(), row.columns(shares, 4), strict=True):
            ink = gui.face(gui.area(box, _(label), press, action=action), label == chosen)
            gui.text(Box(box.x + 4, box.y + 1, 8, 13), gui.keys.name(action)[:1], 11, ink, "bold")
            gui.text(Box(box.x + 12, box.y, box.w - 15, box.h), _(label), 16, ink, "semi", "centre")

    def draw_faults(self, gui: Gui, room: Box) -> None:
        faults = sorted(self.desk.document.faults, key=lambda fault: fault.warning)
        if not faults:
            row = room.cut_top(26)
            gui.icon(row.cut_left(16, 10), "tick", "good")
            gui.text(row, _("No faults: it is ready to play."), 16, "good")
        for index, box in gui.rows(room, "faults", len(faults), 23, 1):
            fault, row = faults[index], box.copy()
            tip = _("Line {line}: {quote}\n{message}").format(
                line=fault.line, quote=fault.quote, message=fault.message
            )
            words = self.wording(fault)
            if gui.area(box, words, partial(self.go_to, fault), tip=tip).hot:
                gui.plate(box, "well")
            gui.icon(
                row.cut_left(16, 10),
                "warning" if fault.warning else "cross",
                "accent" if fault.warning else "bad",
            )
            gui.text(row, words, 16)

    def wording(self, fault: Fault) -> str:
        return fault.message

    def go_to(self, fault: Fault) -> None:
        raise NotImplementedError

    def offer_removal(self, fault: Fault) -> None:
        """For a fault that no form has a place for."""
        if key := next(iter(fault.place), None):
            remove = partial(self.desk.remove, (key,))
            self.app.confirm(_("Remove {name}?").format(name=key), fault.message, _("Remove"), remove)

    def playtest(self) -> None:
        raise NotImplementedError

    def simulate(self) -> None:
        raise NotImplementedError

    def leave(self) -> None:
        self.ask_to_close(self.app.pop)

    def ask_to_close(self, proceed: Press) -> None:
        self.files.keep_work(proceed)

    def rescue(self) -> Path | None:
        document, folder = self.desk.document, scenario_folder()
        if not document.dirty:
            return None
        name = edits.unused("rescued", [file.stem for file in folder.glob("*")])
        # A campaign is nothing away from its battles, so it must not be listed as one of them.
        write_whole(
            path := folder / f"{name}.{'toml' if self.files.movable else 'txt'}", document.content.encode()
        )
        return path
