"""Small drawings that are rendered once for a zoom and then stamped wherever they are wanted."""

import math
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from random import Random
from typing import NamedTuple

from pygame import Surface

from game.ui.art import paint
from game.ui.art.terrain.patch import UNIT

_renderer = ThreadPoolExecutor(1, "terrain")


class Drawing(NamedTuple):
    """SVG about the origin, how far it reaches across and down, and how high it stands, all in units."""

    body: str
    across: float
    down: float
    height: float = 0


class Design(NamedTuple):
    """`draw` is called with a generator and `details`. Each `variant` gets other chances."""

    draw: Callable[..., Drawing]
    variant: int
    details: tuple[int | str | None, ...] = ()

    def sprite(self, square_px: int) -> Generator[None, None, Surface]:
        drawing = self.draw(Random(f"{self.variant} {self.details}"), *self.details)
        work = partial(_sprite, drawing, square_px / UNIT)
        if len(drawing.body) < 4000 and drawing.across * drawing.down * square_px**2 < (36 * UNIT) ** 2:
            return work()
        return (yield from aside(work))


def _sprite(drawing: Drawing, scale: float) -> Surface:
    half = [math.ceil((reach + drawing.height * 2) * scale) + 1 for reach in (drawing.across, drawing.down)]
    box = (-half[0] / scale, -half[1] / scale, 2 * half[0] / scale, 2 * half[1] / scale)
    picture = paint.render(drawing.body, (2 * half[0], 2 * half[1]), box)
    if not drawing.height:
        return picture
    sprite, drop = paint.blank(picture.size), drawing.height * scale
    paint.shadow(sprite, picture, (0, 0), (drop * 0.8, drop), drop * 0.7, 130)
    sprite.blit(picture)
    return sprite


def aside(work: Callable[[], Surface]) -> Generator[None, None, Surface]:
    """Wait, a millisecond at a time, for a render too long for one frame.

    SVG cannot be rendered in slices, but it is rendered outside Python's lock, so another thread can do it.
    """
    job = _renderer.submit(work)
    while not wait([job], 0.001).done:
        yield
    return job.result()


class Stamp(NamedTuple):
    """A design centred on a point, in units. It may reach a square beyond the one that placed it."""

    design: Design
    x: float
    y: float


def stamp(
    rng: Random, draw: Callable[..., Drawing], variants: int, at: paint.Point, *details: int | str | None
) -> Stamp:
    """One of `variants` drawings, by chance."""
    return Stamp(Design(draw, int(rng.random() * variants), details), at[0], at[1])
