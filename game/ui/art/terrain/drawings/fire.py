"""Drawings of what burns."""

from random import Random

from pygame import Vector2

from game.ui.art.paint import INK, circle, line, path
from game.ui.art.terrain.drawings.stamps import Drawing

FLAME = ("#d23c1a", "#f7922a", "#ffe488")
"""From the outside in."""
OUTLINE = ((0, -58), (12, -28), (22, -38), (28, -8), (14, 6), (-14, 6), (-28, -8), (-20, -34), (-12, -24))
"""A flame in a few strokes, for a sketch."""


def _tongues(tips: list[Vector2], width: float, scale: float) -> str:
    """An outline that is round below and licks up to each of `tips`, from left to right."""

    def at(x: float, y: float) -> str:
        return f"{x * scale:.1f} {(y - width * 0.6) * scale + width * 0.6:.1f} "

    data, x, y = "M" + at(-width, 0), -width, 0.0
    for tip, after in zip(tips, [*tips[1:], None], strict=True):
        data += "C" + at(x - 1, y + (tip.y - y) * 0.5) + at(tip.x + 3, tip.y * 0.72) + at(*tip)
        x, y = ((tip.x + after.x) / 2, max(tip.y, after.y) * 0.45) if after else (width, 0)
        data += "C" + at(tip.x + 8, tip.y * 0.8) + at(x + 1, y + (tip.y - y) * 0.35) + at(x, y)
    return data + "C" + at(width, width * 1.1) + at(-width, width * 1.1) + at(-width, 0) + "Z"


def flame(rng: Random, height: int) -> Drawing:
    """Seen from the side, as a tuft of grass is: from above, a fire is only a bright blot."""
    width, lean = height * 0.42, rng.uniform(-4, 3)
    tips = [
        Vector2(across * width + lean, -height * rng.uniform(low, low + 0.2))
        for across, low in ((-0.85, 0.45), (-0.05, 0.9), (0.7, 0.5))
    ]
    body = path(_tongues(tips, width, 1), FLAME[0], "#4a160c", 1.4) + path(
        _tongues(tips, width, 0.72), FLAME[1]
    )
    body += path(_tongues(tips[1:2], width * 0.9, 0.46), FLAME[2])
    for _ in range(2):
        body += circle((rng.uniform(-width, width), -height * rng.uniform(0.85, 1.15)), 1.3, FLAME[2])
    return Drawing(body, width + 9, height * 1.2 + 2)


def brand(rng: Random) -> Drawing:
    """A charred timber among embers."""
    end = Vector2(rng.uniform(12, 18), 0).rotate(rng.uniform(0, 180))
    body = (
        line((-end, end), INK, 7)
        + line((-end, end), "#4a352c", 4)
        + line((end * 0.2, end * 0.8), FLAME[1], 1.4)
    )
    for _ in range(5):
        body += circle((rng.uniform(-16, 16), rng.uniform(-16, 16)), rng.uniform(0.9, 1.8), rng.choice(FLAME))
    return Drawing(body, 23, 23)
