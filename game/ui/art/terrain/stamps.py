"""Small drawings that are rendered once for a zoom and then stamped wherever they are wanted."""

import math
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from pygame import Surface

from game.ui.art import paint
from game.ui.art.terrain.patch import UNIT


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

    def sprite(self, square_px: int) -> Surface:
        drawing = self.draw(Random(f"{self.variant} {self.details}"), *self.details)
        scale, height = square_px / UNIT, drawing.height
        half = [math.ceil((reach + height * 2) * scale) + 1 for reach in (drawing.across, drawing.down)]
        box = (-half[0] / scale, -half[1] / scale, 2 * half[0] / scale, 2 * half[1] / scale)
        picture = paint.render(drawing.body, (2 * half[0], 2 * half[1]), box)
        if not height:
            return picture
        sprite = paint.blank(picture.size)
        paint.shadow(
            sprite, picture, (0, 0), (height * 0.8 * scale, height * scale), height * 0.7 * scale, 130
        )
        sprite.blit(picture)
        return sprite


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
