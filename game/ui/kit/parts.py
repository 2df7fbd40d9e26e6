"""Pieces that several screens share."""

from game.model.grid import Grid
from game.ui.art.paint import CREAM, GOLD, NIGHT
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.rich import Span
from game.ui.kit.scene import backdrop
from game.ui.kit.screen import Screen
from game.words.translation import _

PAGE = (1440, 860)
"""A page grows with the window up to this size."""


def page(gui: Gui, screen: Screen, title: str) -> Box:
    """The painted ground, a Back button and a heading. Returns the room under them."""
    backdrop(gui)
    window = gui.window.inset(32, 24)
    room = window.centred(min(window.w, PAGE[0]), min(window.h, PAGE[1]))
    heading = room.cut_top(44, 16)
    gui.button(heading.cut_left(112, 20).inset(0, 2), _("Back"), screen.back, icon="left")
    gui.text(heading, title, 34, face="title")
    return room


def heading(gui: Gui, room: Box, words: str) -> None:
    """Cut a ruled subheading off the top of `room`."""
    gui.text(room.cut_top(26, 2), words, 19, face="title")
    gui.fill(room.cut_top(1, 8))


def notice(gui: Gui, room: Box, words: str) -> None:
    """What stands in place of an empty list."""
    box = room.centred(min(room.w, 460), room.h)
    height = gui.height(words, box.w, 18, "italic", terms=False)
    gui.paragraph(box.centred(box.w, height), words, 18, "quiet", "italic", "centre", terms=False)


def size_of(grid: Grid) -> str:
    return _("{width} × {height} squares").format(width=grid.width, height=grid.height)


def caption(gui: Gui, column: Box, name: str, meaning: str) -> None:
    """A note over the board, at the foot of `column`. Clicks go through it."""
    words = [Span(f"{name}. ", GOLD, "bold"), Span(meaning)]
    box = column.copy().cut_bottom(gui.height(words, column.w - 14, 14, terms=False) + 14)
    gui.plate(box, NIGHT + "e6")
    gui.paragraph(box.inset(7), words, 14, CREAM, terms=False)
