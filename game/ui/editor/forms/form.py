"""A scrolling column of labelled controls."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from game.storage.scenario.faults import Fault
from game.ui.kit.fields import line_starts
from game.ui.kit.focus import Press, Scroll
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.parts import heading
from game.ui.kit.rich import Span
from game.ui.kit.screen import Shell
from game.ui.kit.text import line_height
from game.words.terms import capitalised

ROW = 32


class Form:
    def __init__(self, app: Shell, gui: Gui, room: Box) -> None:
        self.app, self.gui, self.room = app, gui, room

    def row(self, height: float = ROW) -> Box:
        return self.room.cut_top(height, 5)

    def labelled(self, row: Box, label: str) -> Box:
        """What is left of a row for its control. Controls line up, whatever was cut from the row's end."""
        return self.gui.labelled(row, label, 0.38 * self.room.w / row.w)

    def heading(self, words: str) -> None:
        self.room.cut_top(4)
        heading(self.gui, self.room, words)

    def note(self, words: str) -> None:
        height = self.gui.height(words, self.room.w, 15, terms=False)
        self.gui.paragraph(self.row(height + 2), words, 15, "quiet", terms=False)

    def faults(self, faults: Iterable[Fault]) -> None:
        for fault in faults:
            # What to add to the file is no help here, where the control for it is in view.
            said = fault.cause if fault.suggestion.startswith(("add ", "choose ", "give ")) else fault.message
            words = [Span(capitalised(said), "accent" if fault.warning else "bad", tip="")]
            height = self.gui.height(words, self.room.w - 22, 14, terms=False)
            row = self.row(height + 2)
            self.mark(row.cut_left(14, 8).cut_top(19), [fault])
            self.gui.paragraph(row, words, 14, terms=False)

    def mark(self, box: Box, faults: Iterable[Fault]) -> None:
        mild = all(fault.warning for fault in faults)
        self.gui.icon(box, "warning" if mild else "cross", "accent" if mild else "bad")

    def text_box(self, value: str, least: int) -> Box:
        """A row for a field of several lines, which grows with its text."""
        size = self.gui.px(16)
        lines = len(line_starts(value, size, self.gui.px(self.room.w - 20)))
        return self.row(min(12, max(least, lines)) * line_height(size) / self.gui.scale + 10)

    def buttons(self, presses: Mapping[str, Press], disabled: str = "") -> None:
        for (label, press), box in zip(presses.items(), self.row(34).columns(len(presses), 6), strict=True):
            self.gui.button(box, label, press, size=16, disabled=disabled)


@contextmanager
def form(app: Shell, gui: Gui, room: Box, key: str) -> Iterator[Form]:
    """Its height is known only once it is drawn, so it scrolls by the last frame's."""
    height = gui.focus.scrolls.get(key, Scroll()).height
    with gui.scroll(room, key, height) as content:
        top, filling = content.y, Form(app, gui, content)
        yield filling
    if abs((needed := filling.room.y - top) - height) > 0.5:
        gui.focus.scrolls[key].height = needed
        app.redraw()
