"""A piece of the map with enough of its surroundings to paint it.

A chunk is painted from its `Patch` and nothing else, so two equal patches give the same picture.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from random import Random

from msgspec import Struct
from pygame import Rect, Vector2

from game.model.grid import PROPS, Grid, Prop, Square

UNIT = 80
"""Terrain is drawn in units of which a square has this many, whatever the zoom."""
MARGIN = 5
"""How many squares away the map can affect a chunk."""
SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
AROUND = (*SIDES, (-1, -1), (1, -1), (1, 1), (-1, 1))

# A survey adds these symbols to the map's own.
BRIDGE_DOWN = "I"  # crossed north to south; "=" is then east to west
DRY_BRIDGE = "jJ"  # those two, over a drop
BUILT = "H"  # a house or a shut gate, which walls run into
COVERED = "?"  # under any other solid prop
BRIDGE = "=IjJ"
WET = "~-=I"
FENCES = "+|"
DOORS = "D/"


def survey(grid: Grid) -> tuple[str, ...]:
    """The map's rows with bridges given a direction and the ground under solid props marked."""
    rows = [list(row) for row in grid.rows]
    if any("=" in row for row in grid.rows):
        across = _crossings(grid.rows)
        for (y, x), merit in _crossings(tuple(map("".join, zip(*grid.rows, strict=True)))).items():
            if merit > across[x, y]:
                rows[y][x] = BRIDGE_DOWN
        for x, y in _over_drops(grid, set(across)):
            rows[y][x] = DRY_BRIDGE[rows[y][x] == BRIDGE_DOWN]
    for prop in grid.props:
        for x, y in filter(grid.__contains__, prop.squares):
            if prop.kind == "house" or (prop.kind == "gate" and rows[y][x] == "#"):
                rows[y][x] = BUILT
            elif PROPS[prop.kind] and rows[y][x] in "#T,;%+|D/*":
                rows[y][x] = COVERED
    return tuple(map("".join, rows))


def _crossings(rows: tuple[str, ...]) -> dict[Square, tuple[int, int]]:
    """For each bridge square, the case for crossing along its row: what the run leads to, and its length."""
    landing = {":": 3, "_": 3, "": 1, "~": 0, "-": 0, "#": 0, "x": 0}
    merits = {}
    for y, row in enumerate(rows):
        for run in re.finditer("=+", row):
            start, end = run.span()
            ends = landing.get(row[start - 1 : start], 2) + landing.get(row[end : end + 1], 2)
            merits.update({(x, y): (ends, end - start) for x in range(start, end)})
    return merits


def _over_drops(grid: Grid, decks: set[Square]) -> Iterator[Square]:
    """The squares of every bridge that has more drop than water beside it."""
    while decks:
        bridge, beside = [decks.pop()], ""
        for x, y in bridge:
            for near in ((x + dx, y + dy) for dx, dy in SIDES):
                if near in decks:
                    decks.remove(near)
                    bridge.append(near)
                elif 0 <= near[0] < grid.width and 0 <= near[1] < grid.height:
                    beside += grid.rows[near[1]][near[0]]
        if beside.count("x") > beside.count("~") + beside.count("-"):
            yield from bridge


def middle_of(x: int, y: int) -> Vector2:
    """A square's middle, in units."""
    return Vector2(x + 0.5, y + 0.5) * UNIT


def chance_at(x: int, y: int, purpose: int) -> Random:
    """The same dice for a square every time, in whichever chunk it is painted."""
    return Random((x + 64) << 24 | (y + 64) << 8 | purpose)


def bounds(prop: Prop) -> Rect:
    return Rect(prop.at, (prop.width, prop.height))


class Patch(Struct, frozen=True, dict=True):
    left: int
    top: int
    width: int
    height: int
    rows: tuple[str, ...]
    props: tuple[Prop, ...]
    map_size: tuple[int, int]

    @classmethod
    def cut(cls, rows: tuple[str, ...], props: tuple[Prop, ...], area: Rect) -> "Patch":
        """The patch for `area`, in squares, of a surveyed map. Past its edge the map goes on as it ended."""
        width, height = len(rows[0]), len(rows)
        wide = area.inflate(2 * MARGIN, 2 * MARGIN)
        columns = [min(max(x, 0), width - 1) for x in range(wide.left, wide.right)]
        lines = (rows[min(max(y, 0), height - 1)] for y in range(wide.top, wide.bottom))
        window = tuple("".join([row[x] for x in columns]) for row in lines)
        near = tuple(prop for prop in props if wide.colliderect(bounds(prop)))
        return cls(area.left, area.top, area.width, area.height, window, near, (width, height))

    @property
    def area(self) -> Rect:
        return Rect(self.left, self.top, self.width, self.height)

    def squares(self, margin: int) -> Iterator[Square]:
        for y in range(self.top - margin, self.top + self.height + margin):
            for x in range(self.left - margin, self.left + self.width + margin):
                yield x, y

    def at(self, x: int, y: int) -> str:
        return self.rows[y - self.top + MARGIN][x - self.left + MARGIN]

    def is_on_map(self, x: int, y: int) -> bool:
        return 0 <= x < self.map_size[0] and 0 <= y < self.map_size[1]

    def beside(self, x: int, y: int, steps: tuple[Square, ...] = SIDES) -> str:
        return "".join([self.at(x + dx, y + dy) for dx, dy in steps])

    def under(self, kind: str) -> set[Square]:
        """The squares hereabouts that props of one kind lie on."""
        wide = self.area.inflate(2 * MARGIN, 2 * MARGIN)
        boxes = [bounds(prop).clip(wide) for prop in self.props if prop.kind == kind]
        return {
            (x, y) for box in boxes for x in range(box.left, box.right) for y in range(box.top, box.bottom)
        }

    @cached_property
    def crops(self) -> set[Square]:
        return {square for square in self.under("wheat") if self.at(*square) in ".:_,;"}

    @cached_property
    def treasure(self) -> set[Square]:
        return {square for square in self.under("hoard") if self.at(*square) not in "#T~xD"}

    @cached_property
    def beds(self) -> dict[Square, str]:
        """What each square would be with nothing on it: grass, road or floor, going by its neighbours."""
        return {square: self._bed(*square) for square in self.squares(MARGIN - 2)}

    def _bed(self, x: int, y: int) -> str:
        symbol = self.at(x, y)
        if symbol in ".:_":
            return symbol
        if symbol == "^":
            return "."
        if symbol in BRIDGE or (symbol == BUILT and self.beside(x, y).count(":")):
            return ":"
        # A fence goes by its sides alone, or a road that it runs along would bulge under it.
        around = self.beside(x, y, SIDES if symbol in FENCES else AROUND).replace("^", ".")
        if not around.strip(symbol + "#"):
            around = self.beside(x, y, tuple((2 * dx, 2 * dy) for dx, dy in AROUND))
        return max(".:_", key=around.count)

    def heading(self, x: int, y: int, symbols: str) -> int | None:
        """Which way a river or road runs through a square, in degrees, or None where it has no one way."""
        lengths = {}
        for angle, (dx, dy) in ((0, (1, 0)), (90, (0, 1)), (45, (1, 1)), (135, (-1, 1))):
            ahead = "".join([self.at(x + dx * step, y + dy * step) for step in (1, 2, 3)])
            behind = "".join([self.at(x - dx * step, y - dy * step) for step in (1, 2, 3)])
            lengths[angle] = 6 - len(ahead.lstrip(symbols)) - len(behind.lstrip(symbols))
        best = max(lengths, key=lambda angle: lengths[angle] - lengths[(angle + 90) % 180] / 4)
        return best if lengths[best] >= lengths[(best + 90) % 180] + 2 else None
