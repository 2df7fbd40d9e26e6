"""What widgets are made of, baked at their real size: rounded plates, torn paper and small signs."""

from random import Random
from typing import NamedTuple

import pygame
from pygame import Surface, transform

from game.ui.art import paint
from game.ui.art.cache import MIB, SurfaceCache
from game.ui.art.paint import BROWN, CREAM, DIM, GOLD, INK, PAPER


class Tone(NamedTuple):
    """The colours that read on one ground. Wherever the kit takes a colour, it takes these names too."""

    ink: str
    quiet: str
    accent: str
    bad: str
    good: str
    line: str
    well: str


ON_PAPER = Tone(INK, BROWN, "#1d4480", "#9c2f0e", "#2f6132", "#b9a57e", "#f8f0d9")
ON_DARK = Tone(CREAM, DIM, GOLD, "#ff9d70", "#a9d48a", "#54463a", "#15110f")

PAPER_MARGIN = 16
"""Room for the shadow round a sheet, in logical units."""

# Each is drawn in a square of 16: a filled shape, then a stroked one.
SIGNS = {
    "left": ("", "M10 3L5 8l5 5"),
    "right": ("", "M6 3l5 5l-5 5"),
    "up": ("", "M3 10l5 -5l5 5"),
    "down": ("", "M3 6l5 5l5 -5"),
    "tick": ("", "M3 8.5l3.5 3.5L13 4"),
    "cross": ("", "M4 4l8 8M12 4l-8 8"),
    "plus": ("", "M3 8h10M8 3v10"),
    "minus": ("", "M3 8h10"),
    "play": ("M4 2l10 6l-10 6Z", ""),
    "pause": ("M3 2h3.5v12H3ZM9.5 2H13v12H9.5Z", ""),
    "first": ("M14 2L5 8l9 6Z", "M3 3v10"),
    "last": ("M2 2l9 6l-9 6Z", "M13 3v10"),
    "diamond": ("M8 3l5 5l-5 5l-5 -5Z", ""),
    "menu": ("", "M2 4h12M2 8h12M2 12h12"),
    "warning": ("M7.2 6h1.6v4H7.2ZM7.2 10.8h1.6v1.5H7.2Z", "M8 1.5L15 14H1Z"),
}

_baked = SurfaceCache(10 * MIB)


def make_room(window: tuple[int, int]) -> None:
    """Keep a window's worth of panels and their widgets."""
    _baked.limit = max(8 * MIB, window[0] * window[1] * 4 * 5 // 2)


def sign(name: str, size: int, colour: str) -> Surface:
    def bake() -> Surface:
        filled, stroked = SIGNS[name]
        body = paint.path(filled, colour) + paint.path(stroked, stroke=colour, width=1.4 if filled else 2)
        return paint.render(body, (size, size), (0, 0, 16, 16))

    return _baked.fetch((name, size, colour), bake)


def dots(width: int, dot: int, colour: str) -> Surface:
    """The dotted line under a word that explains itself."""

    def bake() -> Surface:
        line = paint.blank((width, dot))
        for x in range(0, width, 3 * dot):
            line.fill(colour, (x, 0, dot, dot))
        return line

    return _baked.fetch(("dots", width, dot, colour), bake)


def _packed(surface: Surface) -> Surface:
    """Run-length packing lets a surface that is mostly opaque, or mostly clear, be copied and not blended."""
    surface.set_alpha(255, pygame.RLEACCEL)
    return surface


def plate(size: tuple[int, int], fill: str | None, edge: str | None, line: float, radius: float) -> Surface:
    """A smooth rounded box. Colours may carry an alpha, as `#rrggbbaa`."""
    return _baked.fetch((size, fill, edge, line, radius), lambda: _plate(size, fill, edge, line, radius))


def _plate(size: tuple[int, int], fill: str | None, edge: str | None, line: float, radius: float) -> Surface:
    # Only the corners need smoothing: a small box is drawn large, and its middle is stretched.
    corner = min(int(max(radius, line)) + 1, (min(size) - 1) // 2)
    side = 2 * corner + 1
    large = paint.blank((side * 4, side * 4))
    large.fill((*pygame.Color(edge or fill or INK)[:3], 0))
    for colour, width in ((fill, 0), (edge, max(1, round(line * 4)))):
        if colour:
            pygame.draw.rect(large, colour, large.get_rect(), width, round(radius * 4))
    small, whole = transform.smoothscale(large, (side, side)), paint.blank(size)
    across, down = (
        [
            (0, corner, 0, corner),
            (corner, 1, corner, length - 2 * corner),
            (corner + 1, corner, length - corner, corner),
        ]
        for length in size
    )
    for x, w, to_x, to_w in across:
        for y, h, to_y, to_h in down:
            if w and h:
                piece = whole.subsurface(to_x, to_y, to_w, to_h)
                transform.scale(small.subsurface(x, y, w, h), piece.size, piece)
    return _packed(whole)


def paper(size: tuple[int, int], scale: float) -> Surface:
    """A torn sheet with its shadow, larger than `size` by `PAPER_MARGIN` all round."""
    return _baked.fetch(("paper", size, scale), lambda: _paper(size, scale))


def _paper(size: tuple[int, int], scale: float) -> Surface:
    rng, margin = Random(size[0] * 7919 + size[1]), round(PAPER_MARGIN * scale)
    whole = (size[0] + 2 * margin, size[1] + 2 * margin)
    # Stains and shadow are soft, so they are painted at a quarter of the logical size.
    coarse = pygame.Rect(0, 0, whole[0] / scale / 4, whole[1] / scale / 4)
    inner = coarse.inflate(-PAPER_MARGIN // 2, -PAPER_MARGIN // 2)
    stains = paint.blank(coarse.size)
    stains.fill("#c2a470")
    stains.fill(paint.mix(PAPER, "#c2a470", 0.3), inner.inflate(-2, -2))
    stains.fill(PAPER, inner.inflate(-4, -4))
    stains.blit(paint.noise(rng, coarse.size, 12, "#c9ab72", 46))
    sheet = transform.smoothscale(transform.box_blur(stains, 1), whole)
    grain = paint.noise(rng, (192, 192), max(2, round(2 * scale)), "#8a6c40", 16)
    sheet.blits([(grain, (x, y)) for x in range(0, whole[0], 192) for y in range(0, whole[1], 192)])

    box = pygame.FRect(0, 0, size[0] / scale, size[1] / scale)
    corners = [box.topleft, box.topright, box.bottomright, box.bottomleft]
    torn = [point * scale + (margin, margin) for point in paint.roughen(rng, corners, 0.035, 9)]
    mask = paint.blank(whole)
    mask.fill((255, 255, 255, 0))
    pygame.draw.aalines(mask, "white", True, torn)
    pygame.draw.polygon(mask, "white", torn)
    sheet.blit(mask, special_flags=pygame.BLEND_RGBA_MULT)

    shade = paint.blank(coarse.size)
    shade.fill((12, 10, 10, 190), inner.move(0, 1))
    result = transform.smoothscale(transform.box_blur(shade, 2), whole, mask)
    result.blit(sheet)
    return _packed(result)
