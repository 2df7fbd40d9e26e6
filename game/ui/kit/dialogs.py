"""Modal questions and messages. `App.confirm` and `App.tell` show the usual two."""

from collections.abc import Mapping
from functools import partial

from game.ui.kit.focus import Press
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.pane import BAR
from game.ui.kit.rich import Span
from game.ui.kit.screen import Screen, Shell


def sheet(gui: Gui, title: str, width: float, height: float) -> Box:
    """A titled sheet in the middle of the window. Returns the room under the title."""
    room = gui.paper(gui.window.centred(width, height), 26)
    gui.text(room.cut_top(34, 6), title, 28, face="title")
    gui.fill(room.cut_top(1, 14))
    return room


SHEET_EXTRA = 2 * 26 + 55
"""How much taller a sheet is than the room in it."""


class Dialog(Screen):
    """A message and a row of answers, of which the last is the default. Escape closes it with none."""

    overlay = True

    def __init__(self, app: Shell, title: str, message: str, answers: Mapping[str, Press | None]) -> None:
        super().__init__(app)
        self.title = title
        self.message = [Span(message, tip="")]
        self.answers = answers

    def draw(self, gui: Gui) -> None:
        widths = [max(120, gui.measure(label, 17, "semi") + 36) for label in self.answers]
        width = max(520 if len(self.message[0].text) < 240 else 760, sum(widths) + 10 * len(widths) + 52)
        height = min(440, gui.height(self.message, width - 52 - BAR, 17)) + 2
        room = sheet(gui, self.title, width, height + 62 + SHEET_EXTRA)
        row = room.cut_bottom(42, 20).cut_right(sum(widths) + 10 * (len(widths) - 1))
        gui.prose(room, "message", self.message, 17)
        for (label, then), box in zip(self.answers.items(), row.columns(widths, 10), strict=True):
            last = label == list(self.answers)[-1]
            gui.button(box, label, partial(self._answer, then), primary=last, default=last)

    def _answer(self, then: Press | None) -> None:
        self.app.pop()
        if then:
            then()
