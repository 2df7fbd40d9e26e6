"""The editor's small dialogs: one of a list, a line of text, and the map's size."""

from collections.abc import Callable, Mapping
from functools import partial

from game.storage.scenario.spec import MAX_SPAN
from game.ui.kit.dialogs import SHEET_EXTRA, sheet
from game.ui.kit.focus import Press, Scroll
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.screen import Screen, Shell
from game.words.translation import _


class _Sheet(Screen):
    overlay = True

    def _answers(self, gui: Gui, room: Box, verb: str, press: Press, disabled: str = "") -> None:
        cancel, accept = room.cut_bottom(40).cut_right(270).columns(2, 10)
        gui.button(cancel, _("Cancel"), self.back)
        gui.button(accept, verb, press, primary=True, default=True, disabled=disabled)


class ChooseScreen(_Sheet):
    def __init__(
        self,
        app: Shell,
        title: str,
        options: Mapping[str, str],
        value: str | None,
        change: Callable[[str], object],
        notes: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(app)
        self.title, self.options, self.value, self.change = title, list(options.items()), value, change
        self.notes = notes or {}
        self._pitch = 48 if self.notes else 34
        if value in options:
            above = max(0, list(options).index(value or "") - 4)
            self.focus.scrolls["options"] = Scroll(offset=above * (self._pitch + 2))

    def draw(self, gui: Gui) -> None:
        pitch = self._pitch
        height = min(480, len(self.options) * (pitch + 2))
        room = sheet(gui, self.title, 820 if self.notes else 420, height + 52 + SHEET_EXTRA)
        foot = room.cut_bottom(40, 12)
        for index, box in gui.rows(room, "options", len(self.options), pitch, 2):
            id, label = self.options[index]
            gui.item(
                box, label, partial(self._take, id), selected=id == self.value, note=self.notes.get(id, "")
            )
        gui.button(foot.cut_right(130), _("Cancel"), self.back)

    def _take(self, id: str) -> None:
        self.app.pop()
        self.change(id)


class AskScreen(_Sheet):
    """A line of text. `note` words whatever is typed so far."""

    def __init__(
        self,
        app: Shell,
        title: str,
        value: str,
        verb: str,
        then: Callable[[str], object],
        note: Callable[[str], str],
        limit: int,
    ) -> None:
        super().__init__(app)
        self.title, self.value, self.verb, self.then, self.note, self.limit = (
            title,
            value,
            verb,
            then,
            note,
            limit,
        )

    def draw(self, gui: Gui) -> None:
        room = sheet(gui, self.title, 620, 166 + SHEET_EXTRA)
        field = gui.field(
            room.cut_top(38, 10), _("Name"), self.value, partial(setattr, self, "value"), limit=self.limit
        )
        gui.paragraph(room.cut_top(64), self.note(self.value.strip()), 15, "quiet", terms=False)
        self._answers(
            gui, room, self.verb, self._accept, "" if self.value.strip() else _("Type a name first.")
        )
        if self.focus.id is None:
            self.focus.give(field)
            self.app.redraw()

    def _accept(self) -> None:
        self.app.pop()
        self.then(self.value.strip())


class ResizeScreen(_Sheet):
    def __init__(self, app: Shell, width: int, height: int, then: Callable[[int, int], bool]) -> None:
        super().__init__(app)
        self.width, self.height, self.then = width, height, then

    def draw(self, gui: Gui) -> None:
        room = sheet(gui, _("Resize the map"), 440, 190 + SHEET_EXTRA)
        for name, label in (("width", _("Width")), ("height", _("Height"))):
            box = gui.labelled(room.cut_top(36, 8), label)
            gui.number(box, label, getattr(self, name), partial(setattr, self, name), 1, MAX_SPAN)
        gui.paragraph(
            room.cut_top(44),
            _("The map grows or is cut at its right and bottom edges."),
            15,
            "quiet",
            terms=False,
        )
        self._answers(gui, room, _("Resize"), self._accept)

    def _accept(self) -> None:
        if self.then(self.width, self.height):
            self.app.pop()
