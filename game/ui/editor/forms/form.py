"""A scrolling column of labelled controls."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from msgspec import Struct

from game.storage.scenario.names import match
from game.storage.scenario.read.tables import bounds
from game.ui.editor.forms.choose import ChooseScreen
from game.ui.kit.focus import Press, Scroll
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.parts import heading
from game.ui.kit.screen import Shell
from game.words.translation import _

ROW = 32
Change = Callable[[Any], object]


class Form:
    def __init__(self, app: Shell, gui: Gui, room: Box) -> None:
        self.app, self.gui, self.room = app, gui, room

    def row(self, height: float = ROW) -> Box:
        return self.room.cut_top(height, 5)

    def _labelled(self, label: str) -> Box:
        return self.gui.labelled(self.row(), label, 0.4)

    def heading(self, words: str) -> None:
        self.room.cut_top(4)
        heading(self.gui, self.room, words)

    def note(self, words: str) -> None:
        height = self.gui.height(words, self.room.w, 15, terms=False)
        self.gui.paragraph(self.row(height + 2), words, 15, "quiet", terms=False)

    def text(self, label: str, value: str | None, change: Change, hint: str = "", limit: int = 80) -> None:
        self.gui.field(self._labelled(label), label, value or "", change, hint=hint, limit=limit)

    def story(self, label: str, value: str, change: Change, lines: int, hint: str, limit: int = 6000) -> None:
        self.gui.text(self.room.cut_top(24, 1), label, 17)
        box = self.row(lines * 21 + 10)
        self.gui.field(box, label, value, change, hint=hint, limit=limit, multiline=True)

    def number(
        self, label: str, value: int, change: Change, spec: type[Struct], key: str, tip: str = ""
    ) -> None:
        """A number with the bounds that the format gives its key."""
        low, high, step = bounds(spec, key)
        self.gui.number(
            self._labelled(label), label, value, lambda n: change(n - n % step), low, high, step, tip
        )

    def optional(
        self, label: str, value: int | None, change: Change, spec: type[Struct], key: str, tip: str
    ) -> None:
        """A number that may be left out, with a box to tick for whether it is there."""
        row, (low, high, step) = self.row(), bounds(spec, key)
        first = max(low, step)
        self.gui.toggle(
            row.cut_left(row.w * 0.55, 8),
            label,
            value is not None,
            lambda on: change(first if on else None),
            tip,
        )
        if value is not None:
            self.gui.number(
                row,
                _("{label} value").format(label=label),
                value,
                lambda n: change(n - n % step),
                low,
                high,
                step,
                tip,
            )

    def choice(
        self, label: str, options: Mapping[str, str], value: str | None, change: Change, tip: str = ""
    ) -> None:
        self.gui.choice(
            self._labelled(label), label, options, match(value or "", options) or value or "", change, tip
        )

    def pick(
        self,
        label: str,
        options: Mapping[str, str],
        value: str | None,
        change: Change,
        notes: Mapping[str, str] | None = None,
        empty: str = "",
    ) -> None:
        """One of many, from a list that opens. `empty` says why there is nothing to choose from."""
        chosen = match(value or "", options)
        shown = (value or _("Choose…")) if chosen is None else options[chosen]
        widget = self.gui.area(
            self._labelled(label),
            label,
            lambda: self.app.push(ChooseScreen(self.app, label, options, chosen, change, notes)),
            tip=(notes or {}).get(chosen or "", ""),
            disabled="" if options else empty,
        )
        ink, room = self.gui.face(widget), widget.box.inset(8, 0)
        self.gui.icon(room.cut_right(12, 4), "down", ink)
        self.gui.text(room, shown, 16, ink, "semi")

    def toggle(self, label: str, value: bool, change: Change, tip: str = "") -> None:
        self.gui.toggle(self.row(28), label, value, change, tip)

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
