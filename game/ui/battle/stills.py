"""Panels that have not changed are copied from their last drawing, since the board animates every frame."""

import math
import mmap
from collections.abc import Callable
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.ui.art.paint import NIGHT
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box

_LONGEST_WAIT = 8
"""In frames."""


class _Still(NamedTuple):
    key: tuple[object, ...]
    picture: Surface
    place: Rect
    records: list[list[object]]
    """What the drawing added to each of the frame's lists."""


class Stills:
    def __init__(self) -> None:
        self._stills: dict[str, _Still] = {}
        self._spare = math.inf
        self._waited = 0
        self.behind = False
        """Whether a panel was left out of date in this frame."""

    def begin(self, animating: bool, strained: bool = False) -> None:
        """A new turn changes most panels at once, so while things move only one is painted in a frame.

        If the board has `strained` this frame already, even that one waits a little.
        """
        self._waited = self._waited + 1 if strained and self.behind else 0
        self._spare = int(not strained or self._waited >= _LONGEST_WAIT) if animating else math.inf
        self.behind = False

    def forget(self) -> None:
        """Anything may have changed."""
        self._stills.clear()

    def draw(
        self, gui: Gui, name: str, box: Box, shows: object, paint: Callable[[], object], solid: bool = False
    ) -> None:
        """`paint` keeps within `box`, and draws the same until `shows` changes or there is input.

        A `solid` panel hides all of its box; any other floats over the board.
        """
        under_mouse = gui.mouse and (gui.focus.held or box.collidepoint(gui.mouse))
        key = (shows, tuple(box), gui.scale, gui.focus.id, gui.mouse if under_mouse else None)
        lists: list[list[object]] = [gui.widgets, gui.grounds, gui.marks, gui.scrolling]  # type: ignore[list-item]
        still = self._stills.get(name)
        if still and (still.key == key or (self._spare < 1 and still.key[1:] == key[1:])):
            self.behind |= still.key != key
            for records, more in zip(lists, still.records, strict=True):
                records += more
            gui.surface.blit(still.picture, still.place)
            return
        self._spare -= 1
        before, place = [len(records) for records in lists], gui.real(box).clip(gui.surface.get_rect())
        with gui.apart(name):
            picture, place = _solid(gui, place, paint) if solid else _floating(gui, place, paint)
        added = [records[count:] for records, count in zip(lists, before, strict=True)]
        self._stills[name] = _Still(key, picture, place, added)


def _solid(gui: Gui, place: Rect, paint: Callable[[], object]) -> tuple[Surface, Rect]:
    window, clip = gui.surface, gui.surface.get_clip()
    window.set_clip(place.clip(clip))
    window.fill(NIGHT)
    paint()
    window.set_clip(clip)
    return window.subsurface(place).copy(), place


def _untouched(width: int, height: int) -> Surface:
    """A clear surface that takes time and memory only where it is drawn on."""
    width, height = max(1, width), max(1, height)
    pages = mmap.mmap(-1, 4 * width * height, access=mmap.ACCESS_COPY)
    return pygame.image.frombuffer(pages, (width, height), "BGRA")


def _floating(gui: Gui, place: Rect, paint: Callable[[], object]) -> tuple[Surface, Rect]:
    window, gui.surface = gui.surface, _untouched(place.right, place.bottom)
    gui.surface.set_clip(place.clip(window.get_clip()))
    try:
        paint()
        picture = gui.surface.subsurface(place).copy()
    finally:
        gui.surface = window
    picture.set_alpha(255, pygame.RLEACCEL)
    window.blit(picture, place)
    return picture, place
