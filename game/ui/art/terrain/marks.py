"""What is scattered over the washes: tufts, ruts, ripples, puddles, shrubs, rocks, flames and trees."""

import math
from collections.abc import Callable, Iterator
from random import Random

from pygame import Vector2

from game.ui.art.paint import blob, circle, group, line, path, roughen, smooth, trace
from game.ui.art.terrain.drawings import fire, plants, slopes
from game.ui.art.terrain.drawings.goods import coins
from game.ui.art.terrain.drawings.masonry import rock
from game.ui.art.terrain.drawings.stamps import Drawing, Stamp, stamp
from game.ui.art.terrain.fields import Field
from game.ui.art.terrain.patch import AROUND, BRIDGE, UNIT, WET, Patch, chance_at, middle_of


def _streak(rng: Random, y: float, length: float, sway: float) -> list[tuple[float, float]]:
    phase, start = rng.uniform(0, math.tau), rng.uniform(-6, 6) - length / 2
    return [(start + x, y + math.sin(phase + x / 7) * sway) for x in range(0, int(length), 4)]


def current(rng: Random, angle: int | None) -> Drawing:
    """Lines of flow, or on still water a few wavelets."""
    body = ""
    for y in rng.sample((-8, -4, 0, 4, 8), 2):
        colour = rng.choice(("#e8f3e4", "#e8f3e4", "#2d5c68"))
        length = rng.uniform(12, 24) if angle is None else rng.uniform(22, 48)
        body += line(_streak(rng, y, length, 1.4), colour, rng.uniform(0.8, 1.5), rng.uniform(0.3, 0.65))
    return Drawing(group(body, angle=angle or 0), 32, 32)


def ruts(rng: Random, angle: int) -> Drawing:
    body = "".join(
        line(_streak(rng, y, rng.uniform(40, 76), 0.5), "#9a7a4a", rng.uniform(1, 2.4), 0.33)
        for y in (-15, -11, 12, 16)
        if rng.random() < 0.7
    )
    return Drawing(group(body, angle=angle), 46, 46)


def pebbles(rng: Random) -> Drawing:
    places = [(rng.uniform(-13, 13), rng.uniform(-10, 10)) for _ in range(rng.randint(1, 4))]
    return Drawing(
        "".join(circle(at, rng.uniform(0.9, 2.4), "#c9bc9f", "#6b563e", 0.7, 0.7) for at in places), 17, 14
    )


def puddle(rng: Random) -> Drawing:
    size = rng.uniform(10, 20)
    outline = roughen(rng, smooth(blob(rng, (0, 0), (size, size * 0.52), jitter=0.3), 2))
    body = path(trace(outline), "none", "#4a3825", 6, 0.45) + path(trace(outline), "#97a89c", "#3f3324", 1.2)
    return Drawing(body + line(((-size * 0.4, -1), (size * 0.2, -1.5)), "#e8f0e0", 1.3, 0.7), 30, 19)


def churn(rng: Random) -> Drawing:
    body = ""
    for _ in range(3):
        x, y = rng.uniform(-14, 4), rng.uniform(-9, 9)
        body += path(f"M{x:.1f} {y:.1f}q5 -3.5 11 0", "none", "#3f2f20", 1.3, 0.6)
        body += path(f"M{x + 1:.1f} {y + 1.6:.1f}q4 -2.5 9 0", "none", "#c2a878", 1, 0.45)
    return Drawing(body, 17, 13)


def shoal(rng: Random) -> Drawing:
    """A stone that breaks the surface of a ford, and others seen through it."""
    body = ""
    for _ in range(4):
        sunk = blob(rng, (rng.uniform(-15, 15), rng.uniform(-15, 15)), (3.6, 2.8), 6)
        body += path(trace(sunk), rng.choice(("#7f957f", "#cfcba4")), opacity=0.7)
    size = rng.uniform(5, 9)
    outline = smooth(blob(rng, (0, 0), (size, size * 0.8), 6), 1)
    body += path(trace([corner * 1.55 for corner in outline]), "none", "#f4faee", 1.1, 0.7)
    body += path(trace([corner + Vector2(1.2, 1.8) for corner in outline]), "#3c5f60", opacity=0.5)
    body += path(trace(outline), rng.choice(("#c9bfa6", "#b3ab96", "#d8ccaa")), "#3d342b", 1)
    return Drawing(body + line([corner * 0.62 for corner in outline[6:10]], "#fff8e2", 1.2, 0.6), 20, 20)


class Scatter:
    """The marks of a patch. They consult its washes, so that no tuft stands in a river."""

    def __init__(self, patch: Patch, fields: dict[str, Field]) -> None:
        self._patch, self._fields = patch, fields
        self._by_symbol: dict[str, Callable[[Random, int, int], Iterator[Stamp]]] = {
            ".": self._grass,
            ":": self._road,
            ",": self._mud,
            ";": self._brush,
            "%": self._rubble,
            "-": self._ford,
            "~": self._water,
            "^": self._hill,
            "*": self._embers,
        }

    def _depth(self, wash: str, at: Vector2) -> float:
        return self._fields[wash].at(*at) if wash in self._fields else 0

    def flat(self, x: int, y: int) -> Iterator[Stamp]:
        """What lies under the grid's lines."""
        rng, symbol = chance_at(x, y, 7), self._patch.at(x, y)
        if (x, y) in self._patch.crops:
            for row in range(5):
                for half in (20, 60):
                    yield stamp(rng, plants.wheat, 10, (x * UNIT + half, y * UNIT + 9 + row * 16))
        if (x, y) in self._patch.treasure:
            yield from (stamp(rng, coins, 9, at) for at in [*_quarters(rng, x, y), *_anywhere(rng, x, y, 2)])
        bare = (x, y) not in self._patch.crops and (x, y) not in self._patch.treasure
        if symbol in self._by_symbol and (bare or symbol not in ".:"):
            yield from self._by_symbol[symbol](rng, x, y)

    def edges(self, x: int, y: int) -> Iterator[Stamp]:
        """The marks along a hill's bank and a drop's lip."""
        if self._fields.keys().isdisjoint(("hill", "drop")):
            return
        rng, near = chance_at(x, y, 16), self._patch.beside(x, y, ((0, 0), *AROUND))
        if "^" in near and near.strip("^"):
            for at, rise in self._fields["hill"].contour(x, y, 0.54, 7):
                yield stamp(rng, slopes.hachure, 2, at, _bearing(-rise))
        if "x" in near and near.strip("x"):
            for at, rise in self._fields["drop"].contour(x, y, 0.54, 6):
                if rng.random() < 0.2:
                    yield stamp(rng, slopes.crack, 1, at, _bearing(rise))
                yield stamp(rng, slopes.crag, 3, at, _bearing(rise))

    def flames(self, x: int, y: int) -> Iterator[Stamp]:
        """From the back of the square to the front, the tallest in its middle."""
        rng, middle = chance_at(x, y, 17), middle_of(x, y)
        for across, down, height in ((-20, -12, 24), (20, -10, 24), (0, 8, 40), (-22, 24, 24), (21, 25, 24)):
            at = middle + Vector2(across + rng.uniform(-4, 4), down + rng.uniform(-4, 4))
            yield stamp(rng, fire.flame, 5, at, height)

    def undergrowth(self, x: int, y: int) -> Iterator[Stamp]:
        """Young trees in the gaps between old ones, so that a wood is no orchard."""
        rng = chance_at(x, y, 12)
        for dx, dy in ((1, 0), (0, 1), (1, 1)):
            between = self._patch.beside(x, y, ((dx, 0), (0, dy), (dx, dy)))
            if between == "TTT" and (dx == dy or rng.random() < 0.5):
                aside = Vector2(dy, -dx) * rng.uniform(-16, 16)
                at = Vector2(x + 0.5 + dx / 2, y + 0.5 + dy / 2) * UNIT + aside
                yield stamp(rng, plants.tree, 3, at, 28)

    def trees(self, x: int, y: int, tall: bool) -> Iterator[Stamp]:
        """A tree at a wood's edge keeps to its square; one inside spreads, or leans towards its fellows."""
        rng = chance_at(x, y, 8)
        north, east, south, west = (symbol == "T" for symbol in self._patch.beside(x, y))
        radius = rng.choice((44, 62) if north and east and south and west else (44, 44, 50))
        across, down = (
            rng.uniform(-2 - 15 * west, 2 + 15 * east),
            rng.uniform(-2 - 15 * north, 2 + 15 * south),
        )
        if (radius > 44) == tall:
            yield stamp(rng, plants.tree, 4, ((x + 0.5) * UNIT + across, (y + 0.5) * UNIT + down), radius)

    def _grass(self, rng: Random, x: int, y: int) -> Iterator[Stamp]:
        wooded = "T" in self._patch.beside(x, y)
        for at in _anywhere(rng, x, y, 3):
            if self._depth("ford", at) > 0.24 or self._depth("road", at) > 0.4:
                yield stamp(rng, pebbles, 8, at)
            elif wooded and rng.random() < 0.5:
                yield stamp(rng, plants.fallen_leaves, 4, at)
            elif rng.random() < 0.05:
                yield stamp(rng, plants.flowers, 5, at)
            else:
                yield stamp(rng, plants.tufts, 14, at)

    def _hill(self, rng: Random, x: int, y: int) -> Iterator[Stamp]:
        for at in _anywhere(rng, x, y, 4):
            if self._depth("hill", at) > 0.8:
                yield stamp(rng, rng.choice((plants.tufts, plants.tufts, plants.tufts, pebbles)), 8, at)

    def _embers(self, rng: Random, x: int, y: int) -> Iterator[Stamp]:
        for at in _quarters(rng, x, y):
            yield stamp(rng, fire.brand, 6, at)

    def _road(self, rng: Random, x: int, y: int) -> Iterator[Stamp]:
        angle = self._patch.heading(x, y, ":-" + BRIDGE)
        centre = middle_of(x, y)
        if angle is not None and self._depth("road", centre) > 0.7:
            yield stamp(rng, ruts, 5, centre, angle)
        for at in _anywhere(rng, x, y, 2):
            yield stamp(rng, pebbles, 8, at)

    def _mud(self, rng: Random, x: int, y: int) -> Iterator[Stamp]:
        for at in _quarters(rng, x, y):
            if self._depth("mud", at) > 0.62:
                yield stamp(rng, churn, 6, at)
        (at,) = _anywhere(rng, x, y, 1, 26)
        if rng.random() < 0.6:
            yield stamp(rng, puddle, 7, at)

    def _brush(self, rng: Random, x: int, y: int) -> Iterator[Stamp]:
        for at in _anywhere(rng, x, y, 3):
            yield stamp(rng, plants.tufts, 14, at)
        for at in [*_quarters(rng, x, y), *_anywhere(rng, x, y, 1, 34), *_anywhere(rng, x, y, 1, 10)]:
            yield stamp(rng, plants.shrub, 10, at)

    def _rubble(self, rng: Random, x: int, y: int) -> Iterator[Stamp]:
        for at in _anywhere(rng, x, y, 4, 14):
            yield stamp(rng, pebbles, 8, at)
        for at in _anywhere(rng, x, y, 8, 4):
            yield stamp(rng, rock, 4, at, rng.choice((3, 5)))
        for at in [*_quarters(rng, x, y), *_anywhere(rng, x, y, 1, 32)]:
            yield stamp(rng, rock, 4, at, rng.choice((8, 11, 14)))

    def _ford(self, rng: Random, x: int, y: int) -> Iterator[Stamp]:
        yield from self._ripples(rng, x, y, 2)
        for at in _quarters(rng, x, y):
            if rng.random() < 0.85:
                yield stamp(rng, shoal, 10, at)

    def _water(self, rng: Random, x: int, y: int) -> Iterator[Stamp]:
        yield from self._ripples(rng, x, y, 4)
        if self._patch.beside(x, y).strip(WET + "#_:") and rng.random() < 0.55:
            shore = min(_anywhere(rng, x, y, 5, 2), key=lambda at: self._depth("ford", at))
            if self._depth("ford", shore) < 0.68:
                yield stamp(rng, plants.reeds, 5, shore)

    def _ripples(self, rng: Random, x: int, y: int, count: int) -> Iterator[Stamp]:
        angle = self._patch.heading(x, y, WET)
        for at in _anywhere(rng, x, y, count // 2 if angle is None else count, 2):
            if self._depth("ford", at) > 0.7:
                yield stamp(rng, current, 7, at, angle)


def _bearing(way: Vector2) -> int:
    """In degrees, and in steps, so that a few sprites serve every slope."""
    return round(way.as_polar()[1] / 15) * 15 % 360


def _anywhere(rng: Random, x: int, y: int, count: int, inset: float = 6) -> list[Vector2]:
    room = UNIT - 2 * inset
    left, top = x * UNIT + inset, y * UNIT + inset
    return [Vector2(left + rng.random() * room, top + rng.random() * room) for _ in range(count)]


def _quarters(rng: Random, x: int, y: int) -> list[Vector2]:
    """A point in each quarter of a square."""
    return [
        Vector2(x * UNIT + across + rng.uniform(-8, 8), y * UNIT + down + rng.uniform(-8, 8))
        for down in (22, 58)
        for across in (22, 58)
    ]
