"""Miniatures, baked a layer at a time so that the light never turns and the weapon can move by itself."""

import math
from functools import lru_cache
from time import perf_counter
from typing import NamedTuple

import pygame as pg
from pygame import Rect, Surface, Vector2

from game.ui.art import poses
from game.ui.art.cache import MIB, DiskCache, SurfaceCache
from game.ui.art.outfit import Outfit
from game.ui.art.paint import SHADE, blank, blur, group, light, outlined, render, tint
from game.ui.art.parts import dyed
from game.ui.art.poses import SQUARE, Layer

FACINGS = 16
LARGEST = 420
"""A layer wider than this many pixels is baked small and enlarged, so that no bake stalls a frame."""

_memory = SurfaceCache(14 * MIB)
_disk = DiskCache("figures", 24 * MIB)
_latest: dict[Layer, tuple[float, int]] = {}
"""The angle and square size at which each layer was last baked."""


class Sprite(NamedTuple):
    surface: Surface
    corner: Vector2
    """Its top left, measured from its pivot."""

    def turned(self, angle: float, zoom: float = 1) -> "Sprite":
        """Turned clockwise about the pivot, and scaled."""
        if abs(angle) < 0.75 and zoom == 1:
            return self
        surface = pg.transform.rotozoom(self.surface, -angle, zoom)
        middle = (self.corner + Vector2(self.surface.size) / 2).rotate(angle) * zoom
        return Sprite(surface, middle - Vector2(surface.size) / 2)


def snapped(angle: float) -> float:
    """The nearest of the directions in which figures are baked."""
    return round(angle * FACINGS / 360) % FACINGS * 360 / FACINGS


def dressed(layer: Layer, outfit: Outfit) -> Layer:
    return layer._replace(body=dyed(layer.body, outfit.colour, outfit.skin, outfit.hair))


@lru_cache(maxsize=256)
def pose_of(outfit: Outfit, weapon: str) -> poses.Pose:
    trail, limbs, held, top, grip, angle = poses.standing(outfit, weapon)
    held = held and dressed(held, outfit)
    return poses.Pose(dressed(trail, outfit), dressed(limbs, outfit), held, dressed(top, outfit), grip, angle)


@lru_cache(maxsize=256)
def sprawl_of(outfit: Outfit) -> Layer:
    return dressed(poses.sprawled(outfit), outfit)


class Foundry:
    """Hands out sprites, baking only while its budget lasts. `behind` says that one had to make do."""

    def __init__(self) -> None:
        self.behind = False
        self._left = math.inf

    def allow(self, seconds: float) -> None:
        self.behind, self._left = False, seconds

    def sprite(
        self, layer: Layer, angle: float, square: int, height: float, finish: str = ""
    ) -> Sprite | None:
        """`layer` turned by `angle`, casting the shadow of something `height` above what is beneath it.

        `finish` is "", "dead" or "ghost". Out of budget, an earlier bake stands in, or None does.
        """
        key = (layer, angle, square, height, finish)
        surface = _memory.get(key)
        if surface is None:
            if self._left <= 0:
                self.behind = True
                return self._stand_in(layer, angle, square, height, finish)
            began = perf_counter()
            surface = _memory.put(key, _disk.fetch(key, lambda: _bake(*key)))
            self._left -= perf_counter() - began
            if len(_latest) > 4096:
                _latest.clear()
            if not finish:
                _latest[layer] = angle, square
        return Sprite(surface, Vector2(_bounds(layer, angle, square).topleft))

    def _stand_in(self, layer: Layer, angle: float, square: int, height: float, finish: str) -> Sprite | None:
        was, size = _latest.get(layer, (0, 0))
        surface = _memory.get((layer, was, size, height, finish))
        if surface is None:
            return None
        return Sprite(surface, Vector2(_bounds(layer, was, size).topleft)).turned(angle - was, square / size)


@lru_cache(maxsize=2048)
def _bounds(layer: Layer, angle: float, square: int) -> Rect:
    """The pixels that a bake covers, measured from the pivot, with room for its ink and its shadow."""
    left, top, right, bottom = layer.box
    zoom = square / SQUARE
    corners = [Vector2(x, y).rotate(angle) * layer.scale * zoom for x in (left, right) for y in (top, bottom)]
    before, after = 2 + 3 * zoom, 2 + 10 * zoom * layer.scale**0.5
    x, y = (math.floor(min(corner[axis] for corner in corners) - before) for axis in (0, 1))
    far_x, far_y = (math.ceil(max(corner[axis] for corner in corners) + after) for axis in (0, 1))
    return Rect(x, y, far_x - x, far_y - y)


def _bake(layer: Layer, angle: float, square: int, height: float, finish: str) -> Surface:
    bounds = _bounds(layer, angle, square)
    shrink = min(1.0, LARGEST / max(bounds.size)) if layer.relief else 1.0
    zoom = square / SQUARE * shrink
    size = (round(bounds.width * shrink), round(bounds.height * shrink))
    art = render(group(layer.body, angle=angle, scale=layer.scale * square / SQUARE), size, bounds)
    if layer.relief and square >= 32:
        depth = max(1, round(1.8 * layer.relief * zoom))
        light(art, depth, 2, 45, 85)
    if layer.relief and zoom >= 0.6:
        art = outlined(art, max(1, 0.7 * zoom * layer.relief))
    if finish:
        art = _drained(art, finish)
    if height:
        shaded = blank(size)
        shaded.blit(blur(tint(art, SHADE, 115), 2), Vector2(0.7, 1) * height * zoom * layer.scale**0.5)
        shaded.blit(art)
        art = shaded
    return art if shrink == 1 else pg.transform.smoothscale(art, bounds.size)


def _drained(art: Surface, finish: str) -> Surface:
    """In one colour: sepia for the dead, blue for a ghost."""
    times, plus = ((205, 178, 146), (30, 22, 12)) if finish == "dead" else ((215, 200, 165), (26, 66, 128))
    grey = pg.transform.grayscale(art)
    grey.fill(times, special_flags=pg.BLEND_RGB_MULT)
    grey.fill(plus, special_flags=pg.BLEND_RGB_ADD)
    return grey
