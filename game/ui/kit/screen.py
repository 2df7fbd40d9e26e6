"""The base of every screen. Override what you need; only `draw` is required."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

import pygame

from game.model.scenario import Rules
from game.storage.settings import Settings
from game.ui.kit.focus import Focus, Press
from game.ui.kit.gui import Gui
from game.ui.kit.keys import Keys
from game.ui.sound import Sounds
from game.words.phrases import STANDARD


class LastUsed(Protocol):
    keyboard: bool
    """Whether the keyboard was used more lately than the mouse."""


class Shell(Protocol):
    """What a screen may ask of the running game. `game.ui.app.App` is the one, and says what each does."""

    settings: Settings
    keys: Keys
    sounds: Sounds
    surface: pygame.Surface
    screens: list["Screen"]
    chores: list[Callable[[float], object]]

    @property
    def top(self) -> "Screen": ...
    @property
    def router(self) -> LastUsed: ...
    @property
    def size(self) -> tuple[int, int]: ...
    @property
    def scale(self) -> float: ...
    @property
    def pointer(self) -> tuple[int, int] | None: ...

    def push(self, screen: "Screen") -> None: ...
    def pop(self) -> None: ...
    def replace(self, screen: "Screen") -> None: ...
    def home(self, then: Press | None = None) -> None: ...
    def quit(self) -> None: ...

    def toast(self, message: str) -> None: ...
    def tell(self, title: str, message: str) -> None: ...
    def confirm(self, title: str, message: str, yes: str, then: Press) -> None: ...
    def hush_tip(self) -> None: ...

    def act(self, action: str) -> bool: ...
    def change_settings(self, **changes: object) -> None: ...
    def redraw(self) -> None: ...
    def draw_beneath(self) -> pygame.Surface: ...


class Screen:
    overlay = False
    """Whether it is drawn over a dimmed still of the screen beneath."""
    scopes: tuple[str, ...] = ()
    """The groups in `keys.ACTIONS` that it hears."""
    has_board = False
    """If so the arrows, Enter and the page keys reach `event`, until Tab moves the focus to the widgets.

    Escape then gives them back.
    """
    rules: Rules | None = None
    """Those of the scenario that it shows, if any. They hold for the screens above it too."""

    def __init__(self, app: Shell) -> None:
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


def rules_in_force(app: Shell, otherwise: Rules | None = None) -> Rules:
    """By which terms are explained: those of the scenario on show, or with none, the latest format's."""
    if rules := next((screen.rules for screen in reversed(app.screens) if screen.rules), otherwise):
        return rules
    if all(screen.overlay for screen in app.screens[1:]):
        return STANDARD  # the title explains no term, and must not wait for the files to be read
    from game.storage.scenario import usual_rules
    from game.storage.scenario.spec import FORMAT

    return usual_rules(FORMAT)
