"""The editor's small dialogs: one of a list, a line of text, and the map's size."""

from collections.abc import Callable, Mapping
from functools import partial

from game.storage.scenario.names import normalise
from game.storage.scenario.spec import MAX_SPAN
from game.ui.kit.dialogs import SHEET_EXTRA, sheet
from game.ui.kit.focus import Press, Scroll
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.screen import Screen, Shell
from game.words.translation import N_, _

_FEW = 9
_EDGES = {"top": N_("Top"), "left": N_("Left"), "right": N_("Right"), "bottom": N_("Bottom")}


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
        self.notes = notes if notes and any(notes.values()) else {}
        self.typed, self._begun = "", False
        self._pitch = 48 if self.notes else 34
        if value in options:
            above = max(0, list(options).index(value or "") - 4)
            self.focus.scrolls["options"] = Scroll(offset=above * (self._pitch + 2))

    def draw(self, gui: Gui) -> None:
        pitch, long = self._pitch, len(self.options) > _FEW
        height = min(480, len(self.options) * (pitch + 2) + 42 * long)
        room = sheet(gui, self.title, 820 if self.notes else 420, height + 52 + SHEET_EXTRA)
        foot = room.cut_bottom(40, 12)
        if long:
            self._draw_finder(gui, room.cut_top(34, 8))
        options = [each for each in self.options if normalise(self.typed) in normalise(each[1])]
        for index, box in gui.rows(room, "options", len(options), pitch, 2):
            id, label = options[index]
            note = self.notes.get(id, "")
            item = gui.item(box, label, partial(self._take, id), selected=id == self.value, note=note)
            item.default = bool(self.typed) and not index
        gui.button(foot.cut_right(130), _("Cancel"), self.back)

    def _draw_finder(self, gui: Gui, box: Box) -> None:
        field = gui.field(box, _("Find"), self.typed, self._narrow, hint=_("Type to find one"), limit=30)
        if not self._begun:
            self._begun = True
            self.focus.give(field)
            self.app.redraw()

    def _narrow(self, typed: str) -> None:
        self.typed = typed
        self.focus.scrolls.pop("options", None)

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
    """`then` takes the new width and height, and the columns and rows added at the left and top."""

    def __init__(
        self, app: Shell, width: int, height: int, then: Callable[[int, int, int, int], bool]
    ) -> None:
        super().__init__(app)
        self.size, self.then = (width, height), then
        self.added = dict.fromkeys(_EDGES, 0)

    @property
    def _new_size(self) -> tuple[int, int]:
        added, (width, height) = self.added, self.size
        return width + added["left"] + added["right"], height + added["top"] + added["bottom"]

    def draw(self, gui: Gui) -> None:
        room = sheet(gui, _("Resize the map"), 560, 290 + SHEET_EXTRA)
        words = _("Add squares at any edge, or take them away. All else stays on its ground.")
        gui.paragraph(room.cut_top(28, 4), words, 15, "quiet", terms=False)
        above, (left, middle, right), below = (row.columns(3, 14) for row in room.cut_top(196).rows(3, 8))
        for (edge, label), box in zip(_EDGES.items(), (above[1], left, right, below[1]), strict=True):
            gui.text(box.cut_top(22, 2), _(label), 16, align="centre")
            gui.number(
                box, _(label), self.added[edge], partial(self.added.__setitem__, edge), -MAX_SPAN, MAX_SPAN
            )
        width, height = self._new_size
        gui.plate(middle, "well", "line")
        gui.text(middle, f"{width} × {height}", 24, face="title", align="centre")
        fits = min(width, height) >= 1 and max(width, height) <= MAX_SPAN
        limit = _("A map is from 1 to {most} squares each way.").format(most=MAX_SPAN)
        self._answers(gui, room, _("Resize"), self._accept, "" if fits else limit)

    def _accept(self) -> None:
        if self.then(*self._new_size, self.added["left"], self.added["top"]):
            self.app.pop()
