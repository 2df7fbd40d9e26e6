"""Lines that need no answer, and go by themselves."""

from collections.abc import Iterator

from game.ui.art.paint import GOLD
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box


class Toasts:
    def __init__(self) -> None:
        self._left: dict[str, float] = {}
        """Each message on show, with its seconds."""

    def __iter__(self) -> Iterator[str]:
        return iter(self._left)

    def add(self, message: str) -> None:
        self._left = dict([*self._left.items()][-2:]) | {message: min(10, 2.5 + len(message) / 30)}

    def age(self, seconds: float) -> bool:
        """Says whether any has gone."""
        before = len(self._left)
        self._left = {message: time - seconds for message, time in self._left.items() if time > seconds}
        return len(self._left) != before

    def draw(self, gui: Gui, over_board: bool = False) -> None:
        """Under a board's turn order; elsewhere beside the page's heading, where they hide least."""
        top = 96.0 if over_board else 20.0
        for message in self:
            width = min(720, gui.measure(message, 17) + 4)
            box = gui.window.centred(width + 36, min(140, gui.height(message, width, 17, terms=False)) + 20)
            box.top = top
            gui.panel(box, edge=GOLD)
            gui.paragraph(Box(box.inset(18, 10)), message, 17, align="centre", terms=False)
            top = box.bottom + 6
