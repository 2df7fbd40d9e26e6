"""A map being drawn. Whatever is put on it is put in every camp's quarter alike."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import ceil, dist, floor, pi, sin
from random import Random

from game.model.grid import PROPS, Grid, Prop, Square

Point = tuple[float, float]
Flip = tuple[bool, bool]
"""Whether it is turned left to right, and top to bottom."""

_SYMMETRIES: dict[int, tuple[Flip, ...]] = {
    1: ((False, False),),
    2: ((False, False), (True, True)),
    3: ((False, False), (True, False)),
    4: ((False, False), (True, False), (True, True), (False, True)),
}
_MARGIN = 2
_AROUND = ((1, 0), (0, 1), (-1, 0), (0, -1))


def beside(square: Square) -> list[Square]:
    return [(square[0] + x, square[1] + y) for x, y in _AROUND]


def block(left: int, top: int, width: int, height: int) -> list[Square]:
    return [(left + x, top + y) for y in range(height) for x in range(width)]


def disc(centre: Point, radius: float) -> list[Square]:
    across = 2 * ceil(radius) + 2
    near = block(floor(centre[0] - radius), floor(centre[1] - radius), across, across)
    return [square for square in near if dist(square, centre) <= radius]


def stroke(points: Iterable[Point], radius: float) -> list[Square]:
    """The squares under a brush drawn through `points`."""
    found: set[Square] = set()
    for start, end in pairwise(points):
        steps = ceil(dist(start, end) * 3) + 1
        for step in range(steps + 1):
            found.update(disc(between(start, end, step / steps), radius))
    return sorted(found)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


class Plot:
    def __init__(self, width: int, height: int, camps: int, random: Random) -> None:
        self.width, self.height, self.random = width, height, random
        self.flips = _SYMMETRIES[camps]
        self.ground = dict.fromkeys(block(0, 0, width, height), ".")
        self.props: dict[Square, Prop] = {}
        self.camps, self.middle = self._sites(camps)
        self.kept = self.orbit(s for site in (*self.camps, self.middle) for s in disc(site, 2.3))
        """Squares on which nothing may be built or grown."""

    def _sites(self, camps: int) -> tuple[list[Square], Point]:
        right, bottom = self.width - 1, self.height - 1
        if camps == 3:
            # A triangle whose sides are equal when a diagonal step costs one and a half.
            base = min(right - 2 * _MARGIN, (bottom - 2 * _MARGIN) * 4 / 3)
            # It varies a little, since the ground between may be slow or roundabout.
            rise = round(base * 3 / 4) - self.random.randint(0, 1)
            base -= self.random.choice((0, 0, 2))
            first = (round((right - base) / 2), (bottom - rise) // 2)
            sites = [first, self.flipped(first, self.flips[1]), (right // 2, first[1] + rise)]
            return sites, (right / 2, round(first[1] + rise * 2 / 9))
        slant = self.height // 5
        first = (_MARGIN, _MARGIN if camps == 4 else bottom // 2 + self.random.randint(-slant, slant))
        return [self.flipped(first, flip) for flip in self.flips], (right / 2, bottom / 2)

    def flipped(self, square: Square, flip: Flip) -> Square:
        x, y = square
        return self.width - 1 - x if flip[0] else x, self.height - 1 - y if flip[1] else y

    def orbit(self, squares: Iterable[Square]) -> set[Square]:
        """Those of `squares` that are on the map, and their reflections."""
        return {self.flipped(s, flip) for s in squares if s in self.ground for flip in self.flips}

    def paint(self, squares: Iterable[Square], symbol: str, over: str = "") -> None:
        """Lay terrain, if `over` is given only on those kinds. It takes the place of any prop."""
        for square in self.orbit(squares):
            if not over or self.ground[square] in over:
                self.ground[square] = symbol
                if prop := self.props.get(square):
                    for under in prop.squares:
                        del self.props[under]

    def is_free(self, square: Square, over: str = ".") -> bool:
        return self.ground.get(square, "#") in over and square not in self.kept and square not in self.props

    def grow(self, squares: Iterable[Square], symbol: str, over: str = ".") -> None:
        """Lay terrain on whichever of `squares` are free."""
        self.paint([square for square in squares if self.is_free(square, over)], symbol)

    def build(self, kind: str, at: Square, width: int = 1, height: int = 1, over: str = ".") -> bool:
        """Put up a prop and its reflections, if there is room for them all. Houses stand apart."""
        squares, spare = block(*at, width, height), kind in ("house", "tent")
        copies = {min(self.flipped(square, flip) for square in squares) for flip in self.flips}
        props = [Prop(kind, corner, width, height) for corner in sorted(copies)]
        yard = set(block(at[0] - spare, at[1] - spare, width + 2 * spare, height + 2 * spare))
        if (
            not all(self.is_free(square, over) for square in squares)
            or not yard.isdisjoint(self.props.keys())
            or any(prop.at != at and not yard.isdisjoint(prop.squares) for prop in props)
        ):
            return False
        self.props.update((square, prop) for prop in props for square in prop.squares)
        return True

    def is_blocked(self, square: Square) -> bool:
        """Fire and shut doors count, so that no way depends on them."""
        prop = self.props.get(square)
        return self.ground[square] in "#T~xD*" or bool(prop and PROPS[prop.kind])

    def spots(self, squares_each: int) -> Iterator[Square]:
        """Random squares: with their reflections, one for about every so many of the map's."""
        for _ in range(int(len(self.ground) / len(self.flips) / squares_each + self.random.random())):
            yield self.random.randrange(self.width), self.random.randrange(self.height)

    def blob(self, at: Square, size: int) -> list[Square]:
        found = [at]
        while len(found) < size:
            if (square := self.random.choice(beside(self.random.choice(found)))) not in found:
                found.append(square)
        return found

    def wander(self, start: Point, end: Point, sway: float) -> list[Point]:
        """Points along a line that bends from side to side, by up to `sway` squares for each ten long."""
        length = max(1.0, dist(start, end))
        bends, steps = 1 + int(length / 14), ceil(length)
        swing = self.random.choice((-1, 1)) * self.random.uniform(0.5, 1) * sway / 10 / bends
        points = []
        for step in range(steps + 1):
            (x, y), aside = between(start, end, step / steps), swing * sin(pi * bends * step / steps)
            points.append((x - (end[1] - start[1]) * aside, y + (end[0] - start[0]) * aside))
        return points

    def grid(self) -> Grid:
        rows = ("".join(self.ground[x, y] for x in range(self.width)) for y in range(self.height))
        return Grid(tuple(rows), tuple(sorted(set(self.props.values()), key=lambda prop: prop.at)))
