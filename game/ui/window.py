"""The window: its size, full screen, and how many pixels a logical unit takes."""

import math
import os
import sys

import pygame

from game import ASSETS
from game.storage.settings import Settings
from game.ui.art import paint
from game.words.translation import N_, _

SMALLEST = (1280, 720)
LEAST_SCALE = 0.25
TASKBAR = 48
UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")
NO_DISPLAY = N_(
    "At Bay needs a display to open its window on: {cause}.\n"
    "`atbay --help` lists the commands that work without one."
)


def largest_scale(size: tuple[int, int]) -> float:
    """The scale at which a window of this size holds exactly the smallest layout."""
    return min(size[0] / SMALLEST[0], size[1] / SMALLEST[1])


def ui_scale(size: tuple[int, int], wanted: float | None) -> float:
    """The player's scale as far as the window allows; left to itself, it spares some room for the board."""
    largest = largest_scale(size)
    return max(LEAST_SCALE, min(largest, wanted or max(1, math.floor(largest * 3.5) / 4)))


def roomy(surface: pygame.Surface, density: float) -> pygame.Surface:
    """The surface, or a larger one if no layout fits it: a tiling desktop ignores a window's minimum size."""
    least = pygame.Rect(0, 0, *(math.ceil(side * LEAST_SCALE * density) for side in SMALLEST))
    size = least.union(surface.get_rect()).size
    return surface if size == surface.size else pygame.Surface(size, 0, 32)


def emblem(size: int) -> pygame.Surface:
    """The game's icon."""
    return paint.quick(pygame.image.load_sized_svg(ASSETS / "icon.svg", (size, size)))


def first_size(desktop: tuple[int, int]) -> tuple[int, int]:
    """Most of the desktop. The window is centred, so a taskbar's height is spared both above and below."""
    across, down = desktop
    height = min(max(SMALLEST[1], down * 5 // 6), down - 2 * TASKBAR, (across - 2 * TASKBAR) * 9 // 16)
    return height * 16 // 9, height


def start_display() -> None:
    """Exits if there is none. SDL would fall back on one that nobody sees, which only tests ask for."""
    try:
        pygame.display.init()
    except pygame.error as error:
        sys.exit(_(NO_DISPLAY).format(cause=error))
    driver = pygame.display.get_driver()
    if driver in UNSEEN_DRIVERS and driver not in os.environ.get("SDL_VIDEODRIVER", "").lower():
        sys.exit(_(NO_DISPLAY).format(cause=_("no desktop was found")))


def open_window(settings: Settings) -> pygame.Window:
    start_display()
    desktop = pygame.display.get_desktop_sizes()[0]
    first = first_size(desktop)
    least = min(SMALLEST, first)
    size = [
        max(low, min(wanted, high))
        for low, wanted, high in zip(least, settings.window or first, desktop, strict=True)
    ]
    window = pygame.Window("At Bay", size, resizable=True, allow_high_dpi=True)
    window.minimum_size = least
    window.set_icon(emblem(64))
    if settings.full_screen:
        window.set_fullscreen(desktop=True)
    pygame.display.set_allow_screensaver(True)
    pygame.key.set_repeat(350, 45)
    pygame.key.stop_text_input()
    return window


def in_pixels(event: pygame.Event, density: float) -> pygame.Event:
    """The mouse is reported in points, and on a Mac's dense display a point is several pixels."""
    places = {
        name: tuple(round(each * density) for each in place)
        for name in ("pos", "rel")
        if (place := event.dict.get(name))
    }
    return pygame.Event(event.type, event.dict | places) if places else event


def take_text(field: pygame.Rect | None) -> None:
    """Take text only while a field has the focus, or an input method would swallow the hotkeys."""
    if field:
        pygame.key.set_text_input_rect(field)
        pygame.key.start_text_input()
    else:
        pygame.key.stop_text_input()
