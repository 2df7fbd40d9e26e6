"""The pictures that a blow leaves for a moment, facing east, at 80 units to the square."""

from functools import lru_cache

from pygame import Vector2

from game.ui.art.paint import CREAM, EDGE, GOLD, INK, circle, group, line, path, trace
from game.ui.art.poses import Layer


def _star(points: int, outer: float, inner: float) -> str:
    radii = [inner if corner % 2 else outer * (0.75 if corner % 4 else 1) for corner in range(2 * points)]
    return trace(Vector2(radius, 0).rotate(corner * 180 / points) for corner, radius in enumerate(radii))


def _round(body: str, radius: float, scale: float = 1) -> Layer:
    return Layer(body, (-radius, -radius, radius, radius), scale, 0)


def _ring(body: str, count: int, radius: float) -> str:
    turns = [index * 360 / count for index in range(count)]
    return "".join(group(body, Vector2(radius, 0).rotate(turn), turn) for turn in turns)


SPARK = _round(path(_star(6, 15, 5), CREAM, INK, 1), 15)
BURST = _round(path(_star(8, 30, 11), GOLD, INK, 1.4) + path(_star(8, 17, 6), CREAM), 30)
_PUFF = "".join(
    circle((x, y), radius, "#efe4c4", opacity=0.3)
    for x, y, radius in ((0, 0, 7), (3, 5, 5), (5, -3, 4), (1, 1, 3))
)
DUST = _round(_ring(_PUFF, 5, 24) + group(_ring(_PUFF, 3, 26), angle=35, scale=0.7), 34)
SPLINTERS = _round(_ring(path("M-5 -2L7 0L-3 3Z", EDGE, INK, 0.9), 7, 18), 26)
STARS = _round(_ring(path(_star(4, 9, 3), GOLD, INK, 1), 4, 20), 30)
DROPS = _round(_ring(path("M-7 0Q4 -5 5 0Q4 5 -7 0Z", "#a0261c", INK, 0.7), 5, 18), 26)
FLAME = _round(
    path(_star(9, 34, 20), "#c8321c", INK, 1.2, 0.9)
    + path(_star(7, 25, 13), "#f08a24")
    + path(_star(5, 14, 7), "#ffe9a0"),
    35,
)
SPLASH = _round(
    circle((0, 0), 20, "none", "#e6f3ef", 3, 0.9)
    + _ring(path("M-7 0Q4 -5 5 0Q4 5 -7 0Z", "#e6f3ef", "#457f88", 0.8), 9, 28),
    36,
)
RAKE = _round(
    "".join(
        path(f"M{x - 8} -24Q{x + 9} 0 {x - 6} 24Q{x + 1} 0 {x - 8} -24Z", CREAM, INK, 1) for x in (-11, 0, 11)
    ),
    26,
)
STAIN = _round(
    path(
        "M-24 -4Q-22 -20 -4 -17Q8 -24 20 -12Q34 -6 25 8Q22 22 4 18Q-8 24 -15 13Q-28 10 -24 -4Z",
        "#7a3a2c",
        opacity=0.45,
    )
    + circle((30, 16), 3, "#7a3a2c", opacity=0.45),
    34,
)


@lru_cache(maxsize=32)
def arc(radius: int) -> Layer:
    """The sweep of a blade whose tip is `radius` from the body's centre."""
    turns = range(-50, 51, 5)
    outer = [Vector2(radius, 0).rotate(turn) for turn in turns]
    inner = [Vector2(radius - min(26, radius * 0.3) * (50 - turn) / 100, 0).rotate(turn) for turn in turns]
    body = path(trace(outer + inner[::-1]), CREAM, opacity=0.7) + line(outer, "#ffffff", 1.6)
    return Layer(body, (radius * 0.4, -radius * 0.8, radius + 1, radius * 0.8), 1, 0)


@lru_cache(maxsize=32)
def ripple(colour: str, span: int) -> Layer:
    """A ring round a fighter, for something that has happened to it."""
    return _round(circle((0, 0), 36, "none", CREAM, 6, 0.8) + circle((0, 0), 36, "none", colour, 3), 40, span)
