"""The window: its size, full screen, and how many pixels a logical unit takes."""

import math
import os

import pygame

from game import ASSETS
from game.storage.settings import Settings
from game.ui.art import paint

SMALLEST = (1280, 720)


def largest_scale(size: tuple[int, int]) -> float:
    """The scale at which a window of this size holds exactly the smallest layout."""
    return min(size[0] / SMALLEST[0], size[1] / SMALLEST[1])


def ui_scale(size: tuple[int, int], wanted: float | None) -> float:
    """The player's scale as far as the window allows; left to itself, it spares some room for the board."""
    largest = largest_scale(size)
    return max(0.25, min(largest, wanted or max(1, math.floor(largest * 3.5) / 4)))


def emblem(size: int) -> pygame.Surface:
    """The game's icon."""
    return paint.quick(pygame.image.load_sized_svg(ASSETS / "icon.svg", (size, size)))


def open_window(settings: Settings) -> pygame.Window:
    # Otherwise Windows stretches the window on a dense display, and blurs it.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    pygame.display.init()
    across, down = pygame.display.get_desktop_sizes()[0]
    wanted = settings.window or ((1600, 900) if across >= 1800 and down >= 1000 else SMALLEST)
    least = (min(SMALLEST[0], across), min(SMALLEST[1], down))
    size = (max(least[0], min(wanted[0], across)), max(least[1], min(wanted[1], down)))
    window = pygame.Window("At Bay", size, resizable=True)
    window.minimum_size = least
    window.set_icon(emblem(64))
    if settings.full_screen:
        window.set_fullscreen(desktop=True)
    pygame.key.set_repeat(350, 45)
    return window
