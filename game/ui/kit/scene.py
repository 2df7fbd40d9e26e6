"""The painting behind the menus. `tools/art/title.py` paints it with the game's own board."""

from functools import lru_cache

import pygame
from pygame import Surface, transform

from game import ASSETS
from game.ui.art import paint
from game.ui.kit.gui import Gui

PAINTINGS = {(1600, 900): ASSETS / "title.jpg", (2560, 1440): ASSETS / "title-large.jpg"}
"""Reading the large one would be a third of the time to the menu, so it is kept for large windows."""


@lru_cache(maxsize=1)
def _painting(size: tuple[int, int], dim: bool) -> Surface:
    small_file, large_file = PAINTINGS.values()
    whole = pygame.image.load(small_file if dim or size[1] <= min(PAINTINGS)[1] else large_file)
    part = whole.subsurface(pygame.Rect((0, 0), size).fit(whole.get_rect()).clip(whole.get_rect()))
    picture = Surface(part.size, 0, 32)
    picture.blit(part)
    if not dim:
        return picture if picture.size == size else transform.smoothscale(picture, size)
    small = transform.box_blur(transform.smoothscale(picture, (240, 135)), 2)
    veil = paint.blank(small.size)
    veil.fill(paint.NIGHT + "c4")
    small.blit(veil)
    return transform.smoothscale(small, size)


def backdrop(gui: Gui, dim: bool = True) -> None:
    """Fill the window with the painting; dimmed, it is a ground that light text reads on."""
    if gui.surface.get_clip():
        gui.surface.blit(_painting(gui.surface.size, dim))
