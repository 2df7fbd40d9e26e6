"""Miniatures, baked a layer at a time so that the light never turns and the weapon can move by itself."""

import math
from collections.abc import Hashable, Iterator
from functools import lru_cache
from time import perf_counter
from typing import NamedTuple

import pygame as pg
from pygame import Rect, Surface, Vector2

from game.ui.art import poses
from game.ui.art.cache import MIB, DiskCache, PackingCache
from game.ui.art.outfit import Outfit
from game.ui.art.paint import CREAM, SHADE, blank, blur, group, light, render, tint
from game.ui.art.parts import dyed
from game.ui.art.poses import SQUARE, Layer

FACINGS = 16
LARGEST = 600
"""A layer wider than this many pixels is baked small and enlarged, so that no bake stalls a frame."""

_SMOOTH_UP_TO = 80 * 80
"""A larger sprite is turned without filtering, which is far quicker. It is only turned in passing."""
_UNHURRIED, _GRACE = 0.05, 0.002
_Key = tuple[Layer, float, int, float, str]

_LEAST_MEMORY, _LEAST_AT_HAND = 14 * MIB, 2 * MIB

_memory = PackingCache(_LEAST_MEMORY, at_hand=_LEAST_AT_HAND)
_corners: dict[Hashable, Vector2] = {}
_disk = DiskCache("figures", 24 * MIB)
_latest: dict[tuple[Layer, float, str], tuple[float, int]] = {}
"""The angle and square size at which each layer was last baked."""


class Sprite(NamedTuple):
    surface: Surface
    corner: Vector2
    """Its top left, measured from its pivot."""

    def turned(self, angle: float, zoom: float = 1, smooth: bool = True) -> "Sprite":
        """Turned clockwise about the pivot, and scaled."""
        surface = self.surface
        if abs(angle) < 1.5 and zoom == 1:
            return self
        if smooth and surface.width * surface.height * zoom**2 <= _SMOOTH_UP_TO:
            surface = pg.transform.rotozoom(surface, -angle, zoom)
        else:
            surface = pg.transform.rotate(
                surface if zoom == 1 else pg.transform.scale_by(surface, zoom), -angle
            )
        middle = (self.corner + Vector2(self.surface.size) / 2).rotate(angle) * zoom
        return Sprite(surface, middle - Vector2(surface.size) / 2)


def recall(key: Hashable) -> Sprite | None:
    surface = _memory.get(key)
    return None if surface is None else Sprite(surface, _corners[key])


def keep(key: Hashable, sprite: Sprite) -> Sprite:
    """Trim a sprite of its clear margin, and remember it."""
    if len(_corners) > 8192:
        _memory.clear()
        _corners.clear()
        _latest.clear()
    surface, _corners[key] = _trimmed(sprite)
    return Sprite(_memory.put(key, surface), _corners[key])


def _trimmed(sprite: Sprite) -> Sprite:
    used = sprite.surface.get_bounding_rect(4).inflate(2, 2).clip(sprite.surface.get_rect())
    return Sprite(sprite.surface.subsurface(used).copy(), sprite.corner + used.topleft)


def joined(sprites: list[Sprite]) -> Sprite:
    """Sprites that share a pivot as one, the first at the bottom."""
    boxes = [Rect((round(corner.x), round(corner.y)), surface.size) for surface, corner in sprites]
    whole = boxes[0].unionall(boxes)
    surface = blank(whole.size)
    for sprite, box in zip(sprites, boxes, strict=True):
        surface.blit(sprite.surface, box.move(-whole.left, -whole.top))
    return Sprite(surface, Vector2(whole.topleft))


def snapped(angle: float) -> float:
    """The nearest of the directions in which figures are baked."""
    return round(angle * FACINGS / 360) % FACINGS * 360 / FACINGS


def _dressed(layer: Layer, outfit: Outfit) -> Layer:
    return layer._replace(body=dyed(layer.body, outfit.colour, outfit.skin, outfit.hair))


@lru_cache(maxsize=256)
def pose_of(outfit: Outfit, weapon: str) -> poses.Pose:
    trail, limbs, held, top, grip, angle = poses.standing(outfit, weapon)
    held = held and _dressed(held, outfit)
    return poses.Pose(
        _dressed(trail, outfit), _dressed(limbs, outfit), held, _dressed(top, outfit), grip, angle
    )


@lru_cache(maxsize=256)
def sprawl_of(outfit: Outfit) -> Layer:
    return _dressed(poses.sprawled(outfit), outfit)


class Foundry:
    """Hands out sprites, baking only while its budget lasts. `behind` counts those that had to make do."""

    def __init__(self) -> None:
        self._begun: dict[_Key, Iterator[Surface | None]] = {}
        self._stand_ins: dict[_Key, Sprite] = {}
        self.allow(math.inf)

    def tidy(self) -> None:
        """Save some memory, in a frame that has time to spare."""
        _memory.pack_one()

    def allow(self, seconds: float) -> None:
        # A stand-in is kept only for as long as every frame shows it.
        self._stood_in, self._stand_ins = self._stand_ins, {}
        # The disk is for the view that a map opens on, which the next launch will ask for again.
        self.behind, self._left, self._with_disk = 0, seconds, seconds >= _UNHURRIED
        self.baked = False
        if len(self._begun) > 8:
            self._begun.clear()

    def sprite(
        self, layer: Layer, angle: float, square: int, height: float, finish: str = ""
    ) -> Sprite | None:
        """`layer` turned by `angle`, casting the shadow of something `height` above what is beneath it.

        `finish` is "", "dead", "ghost" or "haloed". Out of budget, an earlier bake stands in, or None does.
        """
        key = (layer, angle, square, height, finish)
        if sprite := recall(key):
            return sprite
        was, size = _latest.get((layer, height, finish), (0, 0))
        earlier = recall((layer, was, size, height, finish))
        # Something of which there is nothing at all to show may run a little over.
        if surface := self._work_on(key, grace=0 if earlier else _GRACE):
            _latest[layer, height, finish] = angle, square
            _memory.limit = max(_LEAST_MEMORY, 1000 * square**2)
            _memory.at_hand = max(_LEAST_AT_HAND, 700 * square**2)
            return keep(key, Sprite(surface, Vector2(_bounds(layer, angle, square).topleft)))
        self.behind += 1
        if earlier and key not in self._stand_ins:
            self._stand_ins[key] = self._stood_in.get(key) or _trimmed(
                earlier.turned(angle - was, square / size, smooth=False)
            )
        return self._stand_ins.get(key)

    def _work_on(self, key: _Key, grace: float) -> Surface | None:
        surface = None
        while surface is None and self._left + grace > 0:
            began, self.baked = perf_counter(), True
            steps = self._begun.pop(key, None) or self._steps(key)
            if (surface := next(steps)) is None:
                self._begun[key] = steps
            self._left -= perf_counter() - began
        return surface

    def _steps(self, key: _Key) -> Iterator[Surface | None]:
        if self._with_disk:
            yield _disk.fetch(key, lambda: next(filter(None, _bake(*key))))
        else:
            yield from _bake(*key)


def _margin(layer: Layer, zoom: float) -> int:
    """The room that a shadow needs."""
    return math.ceil(3 + 7 * zoom * math.sqrt(layer.scale))


def _bounds(layer: Layer, angle: float, square: int) -> Rect:
    """The pixels that a bake covers, measured from the pivot."""
    left, top, right, bottom = layer.box
    zoom = square / SQUARE
    corners = [Vector2(x, y).rotate(angle) * layer.scale * zoom for x in (left, right) for y in (top, bottom)]
    before, after = 2 + 3 * zoom, _margin(layer, zoom)
    x, y = (math.floor(min(corner[axis] for corner in corners) - before) for axis in (0, 1))
    far_x, far_y = (math.ceil(max(corner[axis] for corner in corners) + after) for axis in (0, 1))
    return Rect(x, y, far_x - x, far_y - y)


def _bake(layer: Layer, angle: float, square: int, height: float, finish: str) -> Iterator[Surface | None]:
    """In steps of about a millisecond, the last of which gives the picture."""
    bounds = _bounds(layer, angle, square)
    shrink = min(1.0, LARGEST / max(bounds.size))
    zoom = square / SQUARE * shrink
    size = (round(bounds.width * shrink), round(bounds.height * shrink))
    whole = render(group(layer.body, angle=angle, scale=layer.scale * square / SQUARE), size, tuple(bounds))
    margin = _margin(layer, zoom)
    used = whole.get_bounding_rect().inflate(margin + 4, margin + 4).move(margin // 2, margin // 2)
    art = whole.subsurface(used.clip(whole.get_rect()))
    if layer.relief and square >= 40:
        yield None
        light(art, max(1, round(1.8 * layer.relief * zoom)), 2, 45, 70)
    if finish == "haloed":
        figure, halo = art.copy(), tint(art, CREAM)
        art.fblits([(halo, (x, y)) for x in (-2, 0, 2) for y in (-2, 0, 2)])
        art.blit(figure)
    elif finish:
        drain(art, finish)
    if height and square >= 20:
        yield None
        figure = art.copy()
        art.fill((0, 0, 0, 0))
        art.blit(blur(tint(figure, SHADE, 100), 2), Vector2(0.7, 1) * height * zoom * math.sqrt(layer.scale))
        art.blit(figure)
    yield whole if shrink == 1 else pg.transform.smoothscale(whole, bounds.size)


def drain(art: Surface, finish: str) -> None:
    """Sepia for the dead. A ghost is paled, and keeps its side's colour."""
    if finish == "dead":
        pg.transform.grayscale(art, art)
    times, plus = ((215, 192, 160), (36, 27, 16)) if finish == "dead" else ((165, 165, 165), (90, 90, 90))
    art.fill(times, special_flags=pg.BLEND_RGB_MULT)
    art.fill(plus, special_flags=pg.BLEND_RGB_ADD)
