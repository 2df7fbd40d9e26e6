"""The base of every screen. Override what you need; only `draw` is required."""

from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.ui.kit.focus import Focus, Press
from game.ui.kit.gui import Gui

if TYPE_CHECKING:
    from game.ui.app import App


class Screen:
    overlay = False
    """Whether it is drawn over a dimmed still of the screen beneath."""
    scopes: tuple[str, ...] = ()
    """The groups in `keys.ACTIONS` that it hears."""
    has_board = False
    """If so the arrows, Enter and the page keys reach `event`, until Tab moves the focus to the widgets.

    Escape then gives them back.
    """

    def __init__(self, app: "App") -> None:
        self.app = app
        self.focus = Focus()

    def draw(self, gui: Gui) -> None:
        """Paint the whole window. This follows every input, and any `update` that asks for it."""
        raise NotImplementedError

    def update(self, seconds: float) -> bool:
        """Let time pass: at least 20 times a second while on top. True asks for a frame, at 60 a second."""
        return False

    def intercept(self, event: pygame.Event) -> bool:
        """A first look at all input, ahead of the widgets. True swallows it."""
        return False

    def event(self, event: pygame.Event) -> None:
        """Input that no widget or action took. Positions are real pixels.

        Clicks and the wheel over a panel never come here; motion and releases always do (see `app.pointer`).
        """

    def act(self, action: str) -> None:
        """The key of an action that no widget on the screen has claimed."""

    def back(self) -> None:
        """Escape."""
        self.ask_to_close(self.app.pop)

    def shown(self) -> None:
        """It has come to the top, for the first time or again."""

    def ask_to_close(self, proceed: Press) -> None:
        """Call `proceed` at once, or once the player has agreed to lose their work, or never."""
        proceed()

    def close(self) -> None:
        """It has left the stack for good: stop workers."""

    def rescue(self) -> Path | None:
        """After an unexpected error, save whatever would be lost, and say where."""
        return None
