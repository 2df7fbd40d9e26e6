"""The drawing toolkit: the palette, SVG builders, and the washes, shadows and light laid over them.

Nothing here needs a window, and whatever is random takes its generator, so a picture can be painted again.
"""

import io
import math
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

import pygame as pg
from pygame import Surface, Vector2, transform
from pygame.typing import ColorLike

from game.model.scenario import Colour

Point = Sequence[float] | Vector2

INK = "#261c16"
PAPER = "#eee2c4"
CREAM = "#fbf3dc"
NIGHT = "#1f1a18"
BROWN = "#6b563e"  # quiet text on paper
DIM = "#b3a58c"  # quiet text on dark
GOLD = "#e9bd52"
OPEN_PART = "#dc9f22"
STEEL = "#b9c1c6"
EDGE = "#f2f5f3"
SKIN = "#e5b48c"
SHADE = "#1c1a24"


class Livery(NamedTuple):
    main: str
    dark: str
    light: str


# Green leans to a pale teal, to stand off grass and off orange; purple leans to a dark wine, to stand off
# blue. They then differ in lightness as well as hue, which is what a colour-blind player goes by.
SIDE_COLOURS: dict[Colour, Livery] = {
    "blue": Livery("#2f6fbd", "#1d4480", "#7db4ee"),
    "orange": Livery("#e8791e", "#9c420e", "#ffbd70"),
    "green": Livery("#2fbf9b", "#0f6b58", "#a8f2da"),
    "purple": Livery("#7d2560", "#471237", "#dd8cc0"),
}
PALE_SIDES = ("orange", "green")
"""Those on whose colour one writes in ink."""


def mix(first: ColorLike, second: ColorLike, share: float) -> str:
    """The colour `share` of the way from one to the other, as SVG writes it."""
    red, green, blue, _ = pg.Color(first).lerp(second, max(0.0, min(1.0, share)))
    return f"#{red:02x}{green:02x}{blue:02x}"


# SVG. The loader ignores text, clip paths and filters, and a child's opacity replaces its group's.


def trace(points: Iterable[Point], close: bool = True) -> str:
    """Path data through `points`."""
    return "M" + "L".join([f"{x:.1f} {y:.1f}" for x, y in points]) + ("Z" if close else "")


def _style(fill: str, stroke: str, width: float, opacity: float) -> str:
    line = "" if stroke == "none" else f' stroke="{stroke}" stroke-width="{width:.2f}"'
    return f'fill="{fill}"{line}' + ("" if opacity == 1 else f' opacity="{opacity:.2f}"')


def path(data: str, fill: str = "none", stroke: str = "none", width: float = 1, opacity: float = 1) -> str:
    return f'<path d="{data}" {_style(fill, stroke, width, opacity)}/>'


def line(points: Iterable[Point], stroke: str, width: float = 1, opacity: float = 1) -> str:
    return path(trace(points, close=False), "none", stroke, width, opacity)


def circle(
    centre: Point,
    radius: float,
    fill: str = "none",
    stroke: str = "none",
    width: float = 1,
    opacity: float = 1,
) -> str:
    x, y = centre
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" {_style(fill, stroke, width, opacity)}/>'


def rect(
    box: Sequence[float],
    fill: str = "none",
    stroke: str = "none",
    width: float = 1,
    opacity: float = 1,
    radius: float = 0,
) -> str:
    """`box` is left, top, width, height."""
    x, y, w, h = box
    shape = f'x="{x:.1f}" y="{y:.1f}" width="{w:.1f}" height="{h:.1f}" rx="{radius:.1f}"'
    return f"<rect {shape} {_style(fill, stroke, width, opacity)}/>"


def group(body: str, at: Point = (0, 0), angle: float = 0, scale: float = 1) -> str:
    """`body` scaled, turned clockwise by degrees about its origin, and moved to `at`."""
    x, y = at
    return f'<g transform="translate({x:.1f},{y:.1f}) rotate({angle:.1f}) scale({scale:.4f})">{body}</g>'


def render(body: str, size: tuple[int, int], box: Sequence[float] | None = None) -> Surface:
    """SVG elements as a surface of `size` pixels that shows `box` (left, top, width, height) of them."""
    left, top, width, height = box or (0, 0, *size)
    view = f"scale({size[0] / width},{size[1] / height}) translate({-left},{-top})"
    document = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}">'
        f'<g transform="{view}" stroke-linejoin="round" stroke-linecap="round">{body}</g></svg>'
    )
    return quick(pg.image.load(io.BytesIO(document.encode()), "art.svg"))


# Surfaces.


def blank(size: Point) -> Surface:
    return Surface(size, pg.SRCALPHA, 32)


def quick(surface: Surface) -> Surface:
    """A copy in the pixel format that blits fastest: `convert_alpha` without the need of a window."""
    if pg.display.get_init():
        return surface.convert(blank((1, 1)))
    return pg.image.frombytes(pg.image.tobytes(surface, "BGRA"), surface.size, "BGRA")


def tint(surface: Surface, colour: ColorLike, alpha: int = 255) -> Surface:
    """The silhouette of `surface` in one colour."""
    red, green, blue, _ = pg.Color(colour)
    flat = blank(surface.size)
    flat.fill((0, 0, 0, alpha))
    shape = surface.copy()
    shape.blit(flat, special_flags=pg.BLEND_RGBA_MULT)
    flat.fill((red, green, blue, 0))
    shape.blit(flat, special_flags=pg.BLEND_RGBA_ADD)
    return shape


def blur(surface: Surface, radius: float) -> Surface:
    """A softened copy. It is blurred small and scaled back up, which costs a tenth as much."""
    shrink = max(2, int(radius / 1.5))
    small = transform.smoothscale(surface, [max(1, side // shrink) for side in surface.size])
    for _ in range(min(2, int(radius) - 1)):
        small = transform.box_blur(small, 1)
    return transform.smoothscale(small, surface.size)


def shadow(
    target: Surface,
    surface: Surface,
    at: Point,
    offset: Point,
    radius: float,
    alpha: int,
    colour: str = SHADE,
) -> None:
    """Lay on `target` the shadow of `surface` placed `at`. The surface needs a clear margin of `radius`."""
    target.blit(blur(tint(surface, colour, alpha), radius), Vector2(at) + offset)


def rim(surface: Surface, offset: Point, radius: float, colour: ColorLike, alpha: int) -> Surface:
    """The inner edge of a shape: its silhouette less a shifted, blurred copy."""
    shape = tint(surface, "black")
    shifted = blank(surface.size)
    shifted.blit(shape, offset, special_flags=pg.BLEND_RGBA_MAX)
    shape.blit(blur(shifted, radius), special_flags=pg.BLEND_RGBA_SUB)
    return tint(shape, colour, alpha)


def light(surface: Surface, depth: float = 2, radius: float = 2, high: int = 110, low: int = 120) -> Surface:
    """Light `surface` from the top left, in place, and return it."""
    bright = rim(surface, (depth, depth), radius, "#fff6d8", high)
    dark = rim(surface, (-depth * 1.5, -depth * 1.5), radius, "#1d1626", low)
    surface.blit(bright)
    surface.blit(dark)
    return surface


def outlined(surface: Surface, width: float, colour: ColorLike = INK) -> Surface:
    """A copy with a line round its silhouette. The surface needs a clear margin of `width`."""
    ink, result = tint(surface, colour), blank(surface.size)
    for eighth in range(8):
        x, y = Vector2(width, 0).rotate(eighth * 45)
        result.blit(ink, (round(x), round(y)))
    result.blit(surface)
    return result


def noise(rng: Random, size: tuple[int, int], cell: int, colour: ColorLike, alpha: int) -> Surface:
    """Clouds of `colour` about `cell` pixels across; with a small cell, the grain of paper."""
    columns, rows = size[0] // cell + 3, size[1] // cell + 3
    cloud = tint(
        pg.image.frombytes(rng.randbytes(columns * rows * 4), (columns, rows), "BGRA"), colour, alpha
    )
    if cell > 8:
        cloud = transform.box_blur(transform.smoothscale(cloud, (columns * 6, rows * 6)), 2)
    return transform.smoothscale(cloud, (columns * cell, rows * cell)).subsurface((0, 0), size)


# Outlines.


def smooth(points: Iterable[Point], passes: int = 3, close: bool = True) -> list[Vector2]:
    """Round an outline by cutting its corners."""
    ring = [Vector2(point) for point in points]
    for _ in range(passes):
        pairs = zip(ring, ring[1:] + ring[:1] if close else ring[1:], strict=False)
        cut = [start.lerp(end, share) for start, end in pairs for share in (0.25, 0.75)]
        ring = cut if close else [ring[0], *cut, ring[-1]]
    return ring


def roughen(rng: Random, points: Iterable[Point], amount: float = 0.2, step: float = 7) -> list[Vector2]:
    """Tear a closed outline by pushing midpoints aside until no piece is longer than `step`."""
    ring = [Vector2(point) for point in points]
    torn: list[Vector2] = []

    def tear(start: Vector2, end: Vector2) -> None:
        length = start.distance_to(end)
        if length < step:
            torn.append(start)
            return
        push = rng.uniform(-amount, amount) * min(1, 36 / length)
        middle = (start + end) / 2 + (end - start).rotate(90) * push
        tear(start, middle)
        tear(middle, end)

    for start, end in zip(ring, ring[1:] + ring[:1], strict=True):
        tear(start, end)
    return torn


def blob(rng: Random, centre: Point, radii: Point, corners: int = 9, jitter: float = 0.22) -> list[Vector2]:
    """The corners of an uneven ellipse."""
    (x, y), (across, down) = centre, radii
    return [
        Vector2(
            x + math.cos(corner * math.tau / corners) * across * rng.uniform(1 - jitter, 1 + jitter),
            y + math.sin(corner * math.tau / corners) * down * rng.uniform(1 - jitter, 1 + jitter),
        )
        for corner in range(corners)
    ]
