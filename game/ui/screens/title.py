"""The title, with the main menu."""

from collections.abc import Sequence
from functools import partial

from game.ui.kit.dialogs import Dialog
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.scene import backdrop
from game.ui.kit.screen import Screen
from game.ui.navigation import enter
from game.ui.screens import entries
from game.ui.screens.entries import MenuEntry
from game.words.translation import _

GREAT, SMALL, GAP = 56, 32, 4


class TitleScreen(Screen):
    menu: Sequence[MenuEntry] = ()

    def shown(self) -> None:
        self.menu = [entry for entry in entries.ENTRIES if entry.offered()]

    def update(self, seconds: float) -> bool:
        if not self.app.settings.lessons_offered:
            self.app.change_settings(lessons_offered=True)
            message = _("Seven short lessons teach the game by playing it. They take about ten minutes.")
            answers = {
                _("Not now"): None,
                _("Teach me"): partial(enter, self.app, "screens.lessons:first_lesson"),
            }
            self.app.push(Dialog(self.app, _("New to At Bay?"), message, answers))
        return False

    def back(self) -> None:
        self.app.confirm(_("Leave At Bay?"), _("The window will close."), _("Quit"), self.app.quit)

    def draw(self, gui: Gui) -> None:
        backdrop(gui, dim=False)
        great = [entry for entry in self.menu if entry.blurb]
        small = [entry for entry in self.menu if not entry.blurb]
        height = 208 + len(great) * (GREAT + 2) + -(-len(small) // 2) * (SMALL + GAP)
        sheet = gui.window.centred(372, height)
        sheet.left = gui.window.w * 0.045
        room = gui.paper(sheet, 24)
        gui.text(room.cut_top(84), "At Bay", 86, face="title", align="centre")
        gui.text(room.cut_top(34, 6), _("A game of spears and distance"), 19, "quiet", "italic", "centre")
        _flourish(gui, room.cut_top(12, 8))
        for entry in great:
            self._great(gui, room.cut_top(GREAT, 2), entry, entry is great[0])
        _flourish(gui, room.cut_top(12, 10))
        for index in range(0, len(small), 2):
            for entry, box in zip(
                small[index : index + 2], room.cut_top(SMALL, GAP).columns(2, GAP), strict=False
            ):
                gui.button(box, _(entry.label), partial(enter, self.app, entry.opens))

    def _great(self, gui: Gui, box: Box, entry: MenuEntry, first: bool) -> None:
        widget = gui.area(box, _(entry.label), partial(enter, self.app, entry.opens), default=first)
        if widget.hot:
            gui.face(widget, selected=True)
        room = box.inset(12, 4)
        gui.icon(room.cut_left(32, 14), entry.icon, "ink" if widget.hot else "accent")
        gui.text(room.cut_top(28), _(entry.label), 24, face="title")
        gui.text(room, _(entry.blurb), 15, "ink" if widget.hot else "quiet")


def _flourish(gui: Gui, box: Box) -> None:
    left, middle, right = box.columns([10, 1, 10], 4)
    gui.fill(left.centred(left.w, 1))
    gui.icon(middle, "diamond", "quiet")
    gui.fill(right.centred(right.w, 1))
