"""The running game: a stack of screens in a window, and the loop that draws only when something changes."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame

from game.storage.files import FileError
from game.storage.languages.catalogues import speak
from game.storage.settings import load_settings, save_settings
from game.ui import crash, garbage
from game.ui.art.paint import NIGHT
from game.ui.kit import skins
from game.ui.kit.dialogs import Dialog
from game.ui.kit.focus import Focus, Press, Widget
from game.ui.kit.gui import Gui
from game.ui.kit.keyboard import Keyboard
from game.ui.kit.keys import Keys
from game.ui.kit.layout import Box
from game.ui.kit.screen import Screen, rules_in_force
from game.ui.routing import Router
from game.ui.screens import entries
from game.ui.screens.title import TitleScreen
from game.ui.sound import Sounds
from game.ui.tips import Tips
from game.ui.toasts import Toasts
from game.ui.window import in_pixels, open_window, roomy, take_text, ui_scale
from game.words.translation import _

FRAME = 1 / 60
IDLE_FRAME = 1 / 30
_PRESSES = {pygame.KEYDOWN, pygame.TEXTINPUT, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP}


class App:
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        """With a `size` there is no window: frames are drawn to `surface`, for tests and tools."""
        self.settings, self._settings_fault = load_settings()
        self.window = None if size else open_window(self.settings)
        pygame.display.init()
        self.surface = pygame.Surface(size or (0, 0), 0, 32)
        self.density = 1.0
        """Pixels to one of the desktop's points."""
        self._fit_surface()
        self.keys = Keys(self.settings)
        self.sounds = Sounds()
        self.screens: list[Screen] = []
        self.chores: list[Callable[[float], object]] = []
        """Each is told of the seconds passing, whatever screen is on top."""
        self.router = Router(self)
        self.toasts, self._tips = Toasts(), Tips(self.router)
        self.gui = self._gui(Focus())
        """The top screen's last frame."""
        self._stale = True
        self._asking_to_quit: Screen | None = None
        self._backdrop: pygame.Surface | None = None
        self._laid_out_for = ((0, 0), 0.0)
        self._unsaved_for: float | None = None
        self._field: Box | None = None
        self._tune()

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    @property
    def size(self) -> tuple[int, int]:
        """In the desktop's points, as the settings count."""
        return self.window.size if self.window else self.surface.size

    @property
    def scale(self) -> float:
        """Pixels to a logical unit."""
        return ui_scale(self.size, self.settings.ui_scale) * self.density

    @property
    def pointer(self) -> tuple[int, int] | None:
        """The mouse in real pixels, if it is over the board and not over a panel or widget."""
        point = self.router.point
        return self.router.mouse if point and not self.top.focus.covers(point) else None

    # The stack

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        self._restacked()

    def pop(self) -> None:
        """Close the top screen without asking. Closing the last one ends the game."""
        self.screens.pop().close()
        self._restacked()

    def replace(self, screen: Screen) -> None:
        self.screens.pop().close()
        self.push(screen)

    def unwind(self, keep: int, then: Press | None = None) -> None:
        """Close all but the lowest `keep` screens, if each agrees to it, and then call `then`."""

        def ask(closing: list[Screen]) -> None:
            if closing:
                closing[-1].ask_to_close(partial(ask, closing[:-1]))
                return
            while len(self.screens) > keep:
                self.screens.pop().close()
            self._restacked()
            if then:
                then()

        ask(self.screens[keep:])

    def home(self, then: Press | None = None) -> None:
        """Back to the title."""
        self.unwind(1, then)

    def quit(self) -> None:
        if self.top is not self._asking_to_quit:
            asked = self.top
            self.unwind(0)
            self._asking_to_quit = self.top if self.screens and self.top is not asked else None

    def _restacked(self) -> None:
        self._backdrop, self._stale = None, True
        if self.screens:
            self.top.shown()

    # Talking to the player

    def toast(self, message: str) -> None:
        """A line that needs no answer, and goes by itself."""
        self.toasts.add(message)
        self._stale = True

    def tell(self, title: str, message: str) -> None:
        self.push(Dialog(self, title, message, {_("OK"): None}))

    def confirm(self, title: str, message: str, yes: str, then: Press) -> None:
        """Ask before something that cannot be undone. `yes` is the verb on its button."""
        self.push(Dialog(self, title, message, {_("Cancel"): None, yes: then}))

    def redraw(self) -> None:
        self._stale = True

    # Settings

    def change_settings(self, **changes: object) -> None:
        """Apply settings now. They are written once the player has stopped changing them."""
        for name, value in changes.items():
            setattr(self.settings, name, value)
        if self.window and "full_screen" in changes:
            if self.settings.full_screen:
                self.window.set_fullscreen(desktop=True)
            else:
                self.window.set_windowed()
        if self.window and self.settings.window and "window" in changes and not self.settings.full_screen:
            self.window.size = self.settings.window
        if "language" in changes:
            speak(self.settings.language)
            self._backdrop = None
        self._tune()
        self._unsaved_for, self._stale = 0, True

    def _tune(self) -> None:
        settings = self.settings
        self.sounds.set_volumes(settings.master_volume, settings.effects_volume, settings.music_volume)

    def _write_settings(self) -> None:
        self._unsaved_for = None
        try:
            if set_aside := save_settings(self.settings):
                self.toast(set_aside)
        except FileError as error:
            self.toast(_("Your settings were not saved. {cause}").format(cause=error))

    def act(self, action: str) -> bool:
        """Do an action if it is one of those that work everywhere."""
        if action == "full_screen":
            self.change_settings(full_screen=not self.settings.full_screen)
        elif action == "rules":
            entries.read_rules(self)
        return action in ("full_screen", "rules")

    # The loop

    def start(self, first: Callable[["App"], Screen] | None = None) -> None:
        """Show the title, and over it the screen that `first` makes."""
        self.screens.append(TitleScreen(self))
        if first:
            self.screens.append(first(self))
        self._restacked()
        if self._settings_fault:
            self.tell(_("Your settings could not be read"), self._settings_fault)

    def step(self, seconds: float) -> bool:
        """Handle the waiting events, let time pass, and draw if need be. Says whether it drew."""
        pressed = False
        for event in self.router.meant(pygame.event.get()):
            if not self.screens:
                return False
            # A press is judged against the widgets that the one before it left on the screen.
            if event.type in _PRESSES and self._stale and (pressed or self.gui.focus is not self.top.focus):
                self.draw()
            pressed = pressed or event.type in _PRESSES
            self._handle(event)
        for chore in self.chores if self.screens else ():
            chore(seconds)
        if self.screens and self.top.update(seconds):
            self._stale = True
        if not self.screens:
            return False
        self._age(seconds)
        drew = self._stale
        if drew:
            self._show()
        return drew

    def _show(self) -> None:
        self.draw()
        if self.window:
            if (shown := self.window.get_surface()) is not self.surface:
                shown.blit(self.surface)
            self.window.flip()
            focused = self.top.focus.widget
            field = focused.box if focused and focused.typed and not focused.disabled else None
            if field != self._field:
                self._field = field
                take_text(field and pygame.Rect([each * self.scale / self.density for each in field]))

    def _handle(self, event: pygame.Event) -> None:
        self._stale = True
        if event.type == pygame.QUIT:
            self.quit()
        elif event.type == pygame.DROPFILE:
            entries.open_file(self, Path(event.file))
        elif event.type == pygame.WINDOWRESIZED and self.window and not self.settings.full_screen:
            self.settings.window, self._unsaved_for = (max(1, event.x), max(1, event.y)), 0
        elif event.type == pygame.KEYMAPCHANGED:
            self.keys.keyboard = Keyboard()
        else:
            self.router.route(self.top, in_pixels(event, self.density))

    def _age(self, seconds: float) -> None:
        self._stale |= self.toasts.age(seconds) | self._tips.age(self.top.focus, seconds)
        if self._unsaved_for is not None:
            self._unsaved_for += seconds
            if self._unsaved_for > 0.5:
                self._write_settings()

    def hush_tip(self) -> None:
        self._tips.hush(self.top.focus)

    @property
    def explained(self) -> Widget | None:
        """The widget whose tip is showing."""
        return self._tips.showing(self.top.focus)

    def _gui(self, focus: Focus, live: bool = False) -> Gui:
        gui = Gui(self.surface, self.scale, focus, self.keys, self.router.point if live else None)
        gui.rules = rules_in_force(self)
        return gui

    def _fit_surface(self) -> None:
        if self.window:
            self.surface = self.window.get_surface()
            self.density = self.surface.width / self.size[0]
        self.surface = roomy(self.surface, self.density)

    def draw(self) -> None:
        self._fit_surface()
        if self._laid_out_for != (self.surface.size, self.scale):
            self._laid_out_for, self._backdrop = (self.surface.size, self.scale), None
            skins.make_room(self.surface.size)
        self._stale = False
        screen = self.top
        if screen.overlay and self.surface.get_clip():
            self._draw_backdrop()
        self.gui = self._gui(screen.focus, live=True)
        screen.draw(self.gui)
        self.gui.finish(self.router.keyboard)
        self._stale |= screen.focus.settle()
        above = self._gui(Focus())
        if widget := self.explained:
            above.uncovered = self.gui.uncovered
            above.explain(widget)
        self.toasts.draw(above, screen.has_board)

    def draw_beneath(self) -> pygame.Surface:
        """The highest screen that is no overlay, drawn alone."""
        self.surface.fill(NIGHT)
        if solid := next((screen for screen in reversed(self.screens) if not screen.overlay), None):
            solid.draw(self._gui(solid.focus))
        return self.surface

    def _draw_backdrop(self) -> None:
        if self._backdrop:
            self.surface.blit(self._backdrop)
            return
        self.draw_beneath()
        self._backdrop = pygame.Surface(self.surface.size, 0, self.surface)
        self._backdrop.fill((104, 98, 104))
        self.surface.blit(self._backdrop, special_flags=pygame.BLEND_RGB_MULT)
        self._backdrop.blit(self.surface)

    def recover(self, error: Exception) -> None:
        """Rescue what can be rescued, and carry on from the title."""
        message = crash.report(error, self.screens)
        print(message, file=sys.stderr)
        self.surface.set_clip(None)
        self.close()
        self.push(TitleScreen(self))
        self.tell(_("Something went wrong"), message)
        self._show()

    def close(self) -> None:
        """Close every screen without asking, and write the settings."""
        while self.screens:
            with suppress(Exception):  # one screen's failure must not leave another's workers running
                self.screens.pop().close()
        if self._unsaved_for is not None:
            self._write_settings()

    def loop(self) -> None:
        last, sweeper = time.perf_counter(), garbage.Sweeper()
        while self.screens:
            now = time.perf_counter()
            try:
                drew = self.step(min(0.1, now - last))
                self.sounds.start_music()
            except Exception as error:
                self.recover(error)
                drew = True
            sweeper.wait(now - last, drew)
            last = now
            time.sleep(max(0, now + (FRAME if drew else IDLE_FRAME) - time.perf_counter()))


def run(first: Callable[[App], Screen] | None = None) -> None:
    """Open the window and play until the player quits. `first` makes a screen to show over the title."""
    speak()
    app = App()
    try:
        app.start(first)
        garbage.put_off()
        app.loop()
    finally:
        app.close()
        pygame.quit()
