"""Country as a traveller's map shows it: washes on paper, and small inked signs seen from the side."""

from collections.abc import Sequence
from math import dist
from random import Random
from typing import NamedTuple

from pygame import BLEND_RGBA_MULT, Surface

from game.model.march.atlas import Country
from game.ui.art import paint
from game.ui.art.cache import MIB, SurfaceCache
from game.ui.art.paint import INK, group, path, trace

Point = tuple[float, float]
_LINE = "#4a3b2a"
_SIGNS = {
    "tree": path("M0 0V-7", stroke=_LINE, width=1.6)
    + path("M-6 -5Q-10 -9 -6 -13Q-5 -19 1 -18Q7 -18 7 -12Q10 -7 5 -5Q0 -3 -6 -5Z", "#6f8c4c", _LINE)
    + path("M-4 -12Q-3 -16 1 -15.5", stroke="#b4c06c", width=1.6),
    "pine": path("M0 0V-4", stroke=_LINE, width=1.6)
    + path("M0 -22L5 -13H3L7 -4H-7L-3 -13H-5Z", "#45643f", _LINE),
    "bush": path("M-6 0Q-8 -5 -3 -6Q0 -10 3 -6Q8 -5 6 0Z", "#8fa05a", _LINE, 0.8),
    "reeds": path("M-8 0H8M-3 0L-6 -7M0 0V-10M3 0L6 -7M-4 3H5", stroke="#4d6247")
    + path("M0 -8V-11", stroke="#6b4a2a", width=2),
    "pool": path("M-15 -3Q-9 -10 3 -8Q17 -8 15 -2Q10 4 -2 2Q-16 3 -15 -3Z", "#7db0a8", "#457f88")
    + path("M-8 -3H-1M3 -5H9", stroke="#e4f0e4", width=0.9),
    "hill": path("M-17 0Q-8 -17 1 -14Q9 -13 17 0", "#bdb47c", _LINE)
    + path("M4 -11L2 -7M8 -8L6 -4M11 -5L10 -2", stroke=_LINE, width=0.7),
    "peak": path("M-19 0L-8 -17L-5 -14L2 -29L11 -13L14 -14L21 0", "#c3baa5", _LINE, 1.1)
    + path("M2 -29L11 -13L14 -14L21 0H7L3 -11L5 -18Z", "#8d8676")
    + path("M2 -29L-2.5 -19L1 -21L3 -18L5 -22Z", "#fbf3dc"),
    "rocks": path("M-8 0L-6 -6L-1 -8L3 -3L6 -5L9 0Z", "#b3ab9a", _LINE, 0.8),
    "house": path("M-7 0V-8H7V0Z", "#f4ead0", _LINE)
    + path("M-9 -7L-5 -14H5L9 -7Z", "#a8603c", _LINE)
    + path("M-2 0V-5H1V0Z", _LINE),
    "tent": path("M-9 0L0 -13L9 0Z", "#e9dcbb", _LINE) + path("M-2.5 0L0 -6L2.5 0Z", _LINE),
    "wheat": path("M-14 0L-9 -9H14L9 0Z", "#dcc06a", "#9a7f3a", 0.8)
    + path("M-9 0L-4 -9M-4 0L1 -9M1 0L6 -9M5 0L10 -9", stroke="#9a7f3a", width=0.7),
}
_OF_GROUND = {
    "T": ("tree", "tree", "pine"),
    ";": ("bush", "tree"),
    ",": ("reeds", "reeds"),
    "~": ("pool",),
    "^": ("hill",),
    "%": ("rocks",),
    "x": ("peak", "peak", "pine"),
    "house": ("house",),
    "tent": ("tent",),
    "wheat": ("wheat", "wheat"),
}
_WASHES = {"~": "#86ae9e", "%": "#b5ab98"}
_GRASS = "#bcc274"
_maps = SurfaceCache(8 * MIB)


class Stretch(NamedTuple):
    """One region's part of the map, in logical units."""

    country: Country
    left: float
    right: float


def country_map(
    size: tuple[int, int], scale: float, stretches: Sequence[Stretch], clear: Sequence[Point], seed: int
) -> Surface:
    """To be laid over paper. No sign stands on any of the `clear` points."""
    key = (size, scale, tuple(stretches), tuple(clear), seed)
    return _maps.fetch(key, lambda: _painted(size, scale, stretches, clear, Random(seed)))


def _painted(
    size: tuple[int, int], scale: float, stretches: Sequence[Stretch], clear: Sequence[Point], luck: Random
) -> Surface:
    width, height = size[0] / scale, size[1] / scale
    washes, signs = "", list[tuple[float, float, str]]()
    for country, left, right in stretches:
        corners = [(left + 2, 5), (right - 2, 5), (right - 2, height - 5), (left + 2, height - 5)]
        edge = trace(paint.smooth(paint.roughen(luck, corners, 0.09, 22), 2))
        colour = next((wash for ground, wash in _WASHES.items() if ground in country.scatter), _GRASS)
        washes += path(edge, colour, paint.mix(colour, INK, 0.3), 2, 0.62)
        grounds = (*country.scatter, *country.props)
        kinds = [sign for ground in grounds for sign in _OF_GROUND.get(ground, ())] or ["bush"]
        signs += _scattered(luck, kinds, (left + 14, 26, right - 14, height - 8), clear)
    picture = paint.render(washes, size, (0, 0, width, height))
    mottle = paint.blank(size)
    mottle.fill("#ffffff")
    mottle.blit(paint.noise(luck, size, max(2, round(26 * scale)), "#a9a06a", 70))
    picture.blit(mottle, special_flags=BLEND_RGBA_MULT)
    drawn = (group(_SIGNS[kind], (x, y), scale=luck.uniform(0.85, 1.15)) for y, x, kind in sorted(signs))
    picture.blit(paint.render("".join(drawn), size, (0, 0, width, height)))
    return paint.quick(picture)


def _scattered(
    luck: Random, kinds: Sequence[str], bounds: tuple[float, ...], clear: Sequence[Point]
) -> list[tuple[float, float, str]]:
    """In clumps, as woods and villages lie."""
    left, top, right, bottom = bounds
    signs = list[tuple[float, float, str]]()
    for _clump in range(round((right - left) * (bottom - top) / 700)):
        kind, x, y = luck.choice(kinds), luck.uniform(left, right), luck.uniform(top, bottom)
        for _sign in range(5 if kind in ("tree", "pine") else 2):
            at = (x + luck.gauss(0, 13), y + luck.gauss(0, 7))
            apart = all(
                dist(at, (ox, oy)) > (10 if other == kind != "pool" else 21) for oy, ox, other in signs
            )
            inside = left < at[0] < right and top < at[1] < bottom
            if inside and apart and all(dist((at[0], at[1] - 8), point) > 23 for point in clear):
                signs.append((at[1], at[0], kind))
    return signs
