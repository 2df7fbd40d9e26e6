"""The window on real desktops: dense, small, tiled or missing."""

import os
import subprocess
import sys

import pygame
import pytest

from game.ui.app import App
from game.ui.kit.layout import Box
from game.ui.kit.screen import Screen
from game.ui.window import first_size, start_display
from tests.ui.driver import Driver
from tools.screens.table import SCREENS


class FakeWindow:
    """A window whose points are `density` pixels wide, and which keeps what it last showed."""

    def __init__(self, size, density=1):
        self.size, self.shown = size, None
        self.surface = pygame.Surface((size[0] * density, size[1] * density), 0, 32)

    def get_surface(self):
        return self.surface

    def flip(self):
        self.shown = pygame.image.tobytes(self.surface, "RGB")


class Form(Screen):
    pressed = False

    def draw(self, gui):
        gui.fill(gui.window, "#204060")
        gui.field(Box(100, 100, 200, 40), "Name", "", lambda _: None)
        gui.button(Box(1000, 600, 100, 40), "Go", lambda: setattr(self, "pressed", True))


def in_window(size, density=1):
    game = Driver(Form)
    game.app.window = FakeWindow(size, density)
    game.app.redraw()
    game.step()
    return game


@pytest.mark.parametrize(
    ("desktop", "size"),
    [
        ((3840, 2160), (3200, 1800)),
        ((1920, 1080), (1600, 900)),
        ((3440, 1440), (2133, 1200)),
        ((1440, 900), (1333, 750)),
        ((1366, 768), (1194, 672)),
        ((1280, 720), (1109, 624)),
        ((1080, 1920), (983, 553)),
    ],
)
def test_the_first_window_is_most_of_the_desktop_and_spares_a_taskbar(desktop, size):
    assert first_size(desktop) == size


def test_a_window_is_opened_as_sdl_asks(monkeypatch):
    asked, window = {}, pygame.Window
    monkeypatch.setattr(
        pygame, "Window", lambda *a, **options: asked.update(options) or window(*a, **options)
    )
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: asked.update(text=False))
    pygame.display.init()
    pygame.display.set_allow_screensaver(False)
    app = App()
    assert (asked["allow_high_dpi"], asked["text"], pygame.display.get_allow_screensaver()) == (
        True,
        False,
        True,
    )
    assert app.window.minimum_size == app.window.size == first_size(pygame.display.get_desktop_sizes()[0])
    app.window.destroy()


def test_the_dpi_hint_is_set_before_pygame_is_even_loaded():
    code = "import os, sys, game.ui; print(os.environ['SDL_WINDOWS_DPI_AWARENESS'], 'pygame' in sys.modules)"
    bare = {name: value for name, value in os.environ.items() if not name.startswith("SDL_")}
    said = subprocess.check_output([sys.executable, "-c", code], env=bare, text=True)
    assert said.split() == ["permonitorv2", "False"]


def test_a_dense_display_has_the_same_layout_and_the_mouse_finds_it():
    game = in_window((1280, 720), density=2)
    assert (game.app.scale, game.app.gui.window.size) == (2, (1280, 720))
    game.click((1050, 620))
    assert game.top.pressed


def test_text_is_taken_only_while_a_field_has_the_focus(monkeypatch):
    game, calls = in_window((1280, 720), density=2), []
    monkeypatch.setattr(pygame.key, "set_text_input_rect", lambda rect: calls.append(tuple(rect)))
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: calls.append("start"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: calls.append("stop"))
    game.tab_to("Name")
    game.type("a")
    game.tab_to("Go")
    assert calls == [(100, 100, 200, 40), "start", "stop"]


def test_the_crash_dialog_is_shown_without_waiting_for_input():
    game = in_window((1280, 720))
    before = game.app.window.shown
    game.app.recover(ValueError())
    assert game.shows("Something went wrong")
    assert game.app.screens[0].menu
    assert before != game.app.window.shown == pygame.image.tobytes(game.app.surface, "RGB")


def test_a_sliver_of_a_window_shows_the_corner_of_the_screen():
    assert in_window((2, 400)).app.window.shown == bytes.fromhex("204060") * 800


@pytest.mark.parametrize("name", ["lessons", "battle", "editor_goals"])
def test_no_window_is_too_narrow_or_too_low(name):
    game = Driver(size=(3, 700))
    SCREENS[name](game.app, True)
    for size in ((1, 1), (100, 1080), (1280, 30)):
        game.resize(size)
        assert game.app.gui.window.contains(Box(0, 0, 1280, 720))
    game.app.close()


@pytest.mark.parametrize("driver", ["offscreen", "dummy"])
def test_a_display_that_nobody_sees_is_refused_unless_it_was_asked_for(driver, monkeypatch):
    pygame.display.init()
    monkeypatch.setattr(pygame.display, "get_driver", lambda: driver)
    monkeypatch.setenv("SDL_VIDEODRIVER", driver)
    start_display()
    monkeypatch.delenv("SDL_VIDEODRIVER")
    with pytest.raises(SystemExit, match="needs a display"):
        start_display()


def test_a_display_that_will_not_start_is_a_message_and_no_traceback():
    command = [sys.executable, "-c", "from game.cli import main; main()"]
    environment = os.environ | {"SDL_VIDEODRIVER": "none"}
    ended = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert (ended.returncode, ended.stderr[:22]) == (1, "At Bay needs a display")
