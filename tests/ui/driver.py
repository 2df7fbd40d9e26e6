"""Plays the game through its own input events, a frame at a time, with no window."""

import pygame

from game.ui.app import App
from game.ui.kit import audit
from tools.screens.unpainted import leave_unpainted as leave_unpainted

MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "alt": pygame.KMOD_LALT, "shift": pygame.KMOD_LSHIFT}


class Driver:
    """`Driver(lambda app: SomeScreen(app))`, or `Driver()` for the title. Positions are real pixels.

    With `blind`, frames are laid out but not painted, which is several times faster.
    """

    def __init__(self, first=None, size=(1280, 720), scale=None, blind=False):
        self.app = App(size)
        pygame.event.clear()
        self.app.settings.ui_scale = scale
        self.app.settings.lessons_offered = True
        self.app.sounds.play = lambda name: self.heard.append(name)
        self.heard = []
        if blind:
            self.app.surface.set_clip((0, 0, 0, 0))
        self.app.start(first)
        self.step()

    @property
    def top(self):
        return self.app.top

    def step(self, frames=1, seconds=1 / 60):
        for _ in range(frames):
            self.app.step(seconds)

    def until(self, done, frames=2000, seconds=0.1):
        """Let time pass until `done()`."""
        for _ in range(frames):
            if done():
                return
            self.step(1, seconds)
        raise AssertionError(f"still waiting after {frames} frames, on {self.texts()}")

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, fields))

    def labels(self):
        return [widget.label for widget in self.top.focus.widgets]

    def texts(self):
        """Every run of text on the top screen."""
        return [mark.text for mark in self.app.gui.marks]

    def shows(self, words):
        """Whether the top screen or a toast has these words, however they are wrapped."""
        return "".join(words.split()) in "".join("".join([*self.texts(), *self.app.toasts]).split())

    def widget(self, label):
        found = [widget for widget in self.top.focus.widgets if widget.label == label]
        assert found, f"no {label!r} among {self.labels()}"
        return next((widget for widget in found if widget.press or widget.drag), found[0])

    def _position(self, where):
        if not isinstance(where, str):
            return (round(where[0]), round(where[1]))
        widget = self.widget(where)
        if widget.scroll and widget.seen != widget.box:
            widget.scroll.reveal(widget.box)
            self.app.draw()
        return self.app.gui.real(self.widget(where).seen).center

    def move(self, where, buttons=(0, 0, 0)):
        """`where` is a widget's label, or a position."""
        position, was = self._position(where), self.app.router.mouse or (0, 0)
        self.post(
            pygame.MOUSEMOTION,
            pos=position,
            rel=(position[0] - was[0], position[1] - was[1]),
            buttons=buttons,
        )
        self.step()
        return position

    def hover(self, where):
        """Rest the mouse somewhere. Returns the tip that appears, if any."""
        self.move(where)
        return self.tip()

    def tip(self):
        self.step(1, 0.5)
        widget = self.app.explained
        return widget and "\n".join(filter(None, [widget.tip, widget.disabled]))

    def click(self, where, button=1):
        self.tap(self.move(where), button)

    def tap(self, position, button=1):
        """A click with no motion before it, as a touch screen gives."""
        self.post(pygame.MOUSEBUTTONDOWN, pos=position, button=button)
        self.post(pygame.MOUSEBUTTONUP, pos=position, button=button)
        self.step()

    def drag(self, start, end, button=1):
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.move(start), button=button)
        position = self.move(end, buttons=tuple(int(button == n) for n in (1, 2, 3)))
        self.post(pygame.MOUSEBUTTONUP, pos=position, button=button)
        self.step()

    def wheel(self, notches):
        """Up is positive."""
        self.post(pygame.MOUSEWHEEL, x=0, y=notches, precise_x=0.0, precise_y=float(notches), flipped=False)
        self.step()

    def press(self, *keys):
        """Keys as they are bound: "return", "tab", "ctrl+z"."""
        for key in keys:
            *held, name = key.split("+")
            code, mod = pygame.key.key_code(name), sum(MODIFIERS[word] for word in held)
            self.post(pygame.KEYDOWN, key=code, mod=mod, unicode="", scancode=0)
            self.post(pygame.KEYUP, key=code, mod=mod, unicode="", scancode=0)
            self.step()

    def act(self, action):
        """Press whichever key is bound to an action."""
        self.press(self.app.keys.key(action))

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.step()

    def tab_to(self, label):
        for _ in range(300):
            if self.top.focus.widget and self.top.focus.widget.label == label:
                return
            self.press("tab")
        raise AssertionError(f"Tab never reaches {label!r}")

    def resize(self, size, scale=None):
        blind = not self.app.surface.get_clip()
        self.app.surface, self.app.settings.ui_scale = pygame.Surface(size, 0, 32), scale
        self.app.surface.set_clip((0, 0, 0, 0) if blind else None)
        self.app.draw()

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))
        self.step()

    def faults(self):
        """What is clipped or overlapping on the top screen."""
        return audit.faults(self.app.gui)

    def screenshot(self, path):
        pygame.image.save(self.app.surface, path)
