"""Who gets each click and key: the focused widget, a widget under the mouse, a hotkey, or the screen."""

import time
from collections.abc import Iterator

import pygame

from game.ui.kit.focus import ARROWS, WHEEL_STEP, Widget
from game.ui.kit.keyboard import as_printed, chord
from game.ui.kit.keys import repeats
from game.ui.kit.layout import Point
from game.ui.kit.screen import Screen, Shell

DOUBLE_CLICK = 0.4


class Router:
    def __init__(self, app: Shell) -> None:
        self.app = app
        self.mouse: tuple[int, int] | None = None
        """In real pixels; None when it is outside the window."""
        self.keyboard = False
        self._clicked = ("", 0.0)
        self._key_down: int | None = None

    @property
    def point(self) -> Point | None:
        """The mouse in logical units, unless the keyboard has taken over."""
        if self.mouse is None or self.keyboard:
            return None
        return self.mouse[0] / self.app.scale, self.mouse[1] / self.app.scale

    def meant(self, events: list[pygame.Event]) -> Iterator[pygame.Event]:
        """Without the repeats of a key that is already up, which pygame makes all through a slow frame."""
        released = {event.key for event in events if event.type == pygame.KEYUP}
        for event in events:
            if not (event.type == pygame.KEYDOWN and event.key == self._key_down and event.key in released):
                yield event

    def route(self, screen: Screen, event: pygame.Event) -> None:
        repeat = event.type == pygame.KEYDOWN and event.key == self._key_down
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self._key_down = event.key if event.type == pygame.KEYDOWN else None
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.mouse, self.keyboard = event.pos, False
        elif event.type == pygame.MOUSEWHEEL:
            self.keyboard = False
        elif event.type == pygame.WINDOWLEAVE:
            self.mouse = None
        if screen.intercept(event) or screen.focus.offer(event):
            return
        taken = (
            self._key(screen, event, repeat) if event.type == pygame.KEYDOWN else self._mouse(screen, event)
        )
        if not taken:
            screen.event(event)

    def press(self, widget: Widget) -> None:
        if widget.disabled:
            self.app.sounds.play("refuse")
            self.app.toast(widget.disabled)
        elif widget.press:
            self.app.sounds.play("click")
            widget.press()

    def _mouse(self, screen: Screen, event: pygame.Event) -> bool:
        focus, point = screen.focus, self.point
        if point is None:
            return False
        held = focus.find(focus.held)
        if event.type == pygame.MOUSEMOTION and held and held.drag:
            held.drag(point)
        elif event.type == pygame.MOUSEWHEEL:
            if scroll := focus.scroll_at(point):
                scroll.move(-event.y * WHEEL_STEP)
            return focus.covers(point)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            if event.button == pygame.BUTTON_LEFT:
                widget = focus.control_at(point)
                focus.held = widget.id if widget else None
                focus.give(widget if widget and widget.typed else None)
                if widget and widget.drag and not widget.disabled:
                    widget.drag(point)
            # The wheel also comes as buttons 4 and 5.
            return focus.covers(point) or event.button > pygame.BUTTON_RIGHT
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT and focus.held:
            focus.held = None
            if held and held is focus.control_at(point):
                again = self._clicked[0] == held.id and time.monotonic() - self._clicked[1] < DOUBLE_CLICK
                self._clicked = (held.id, time.monotonic())
                if held.press or held.disabled:
                    self.app.hush_tip()
                if again and held.double:
                    held.double()
                else:
                    self.press(held)
            return True
        return False

    def _key(self, screen: Screen, event: pygame.Event, repeat: bool) -> bool:
        keys, key = self.app.keys, chord(event)
        keys.keyboard.learn(event.dict.get("scancode", 0), event.key)
        self.app.hush_tip()
        focus, now = screen.focus, screen.focus.widget
        in_widgets = now is not None or not screen.has_board
        if key in ("tab", "shift+tab"):
            self.keyboard = True
            focus.tab(1 if key == "tab" else -1)
        elif key in ARROWS and in_widgets:
            self.keyboard = True
            focus.arrow(key)
        elif key in ("page up", "page down") and in_widgets:
            return focus.page(1 if key == "page down" else -1)
        elif repeat and key in ("escape", "return", "space"):
            pass  # a key held a moment too long must not answer the next question too
        elif key == "escape":
            if now and screen.has_board:
                focus.give(None)
            else:
                screen.back()
        elif key in ("return", "space") and now and (now.press or now.disabled):
            self.press(now)
        elif key == "return" and (default := next((w for w in focus.widgets if w.default and w.press), None)):
            self.press(default)
        elif action := keys.action(as_printed(event), screen.scopes) or keys.action(key, screen.scopes):
            if repeat and not repeats(action):
                return True
            if widget := next((widget for widget in focus.widgets if widget.action == action), None):
                if not (repeat and widget.disabled):
                    self.press(widget)
            elif not self.app.act(action):
                screen.act(action)
        else:
            return False
        return True
