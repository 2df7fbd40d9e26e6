"""An author's picture for the ground, under marks for all the terrain that a rule cares about."""

from functools import lru_cache
from typing import NamedTuple

import pygame as pg
from msgspec.structs import replace
from pygame import Rect, Surface

from game.model.grid import PROPS, Grid, Square
from game.storage.scenario.read.pictures import MAP_PICTURE
from game.ui.art.cache import SurfaceCache
from game.ui.art.paint import CREAM, INK, circle, group, line, path, rect, render
from game.ui.art.parts import part
from game.ui.art.pictures import decoded
from game.ui.art.terrain.chunk import Chunk, Steps
from game.ui.art.terrain.drawings import doors
from game.ui.art.terrain.patch import BUILT, DOORS, SIDES, UNIT, Patch
from game.ui.art.terrain.plain import PLAIN
from game.ui.art.terrain.washes import TABLE


class _Mark(NamedTuple):
    """An area is washed and outlined, and each of its squares bears the sign, so none rests on colour."""

    sign: str
    wash: str
    strength: float
    edge: str
    width: float


def _drawn(data: str) -> str:
    """Light on dark, to stand out from any picture."""
    return path(data, stroke=INK, width=6.5, opacity=0.9) + path(data, stroke=CREAM, width=2.8)


_FLAME = circle((40, 40), 21, "#ffd98a", INK, 2) + group(part("i_fire").replace(INK, "#c8361a"), (24, 23))
_WALL = _Mark(_drawn("M30 30L50 50M50 30L30 50"), "#14100e", 0.42, INK, 6)
_GAP = _Mark(_drawn("M29 40A11 11 0 1 1 51 40A11 11 0 1 1 29 40H51"), "#231c3a", 0.3, "#4a3f66", 4)
_WATER = _Mark(_drawn("M24 41Q32 31 40 40T56 39"), "#1d6f94", 0.3, "#17506e", 4)
_SLOW = _Mark(_drawn("M53 26L61 12L69 26Z"), "#5a3d18", 0.12, "", 0)
_FENCE = _Mark(_drawn("M22 35H58M22 46H58M30 28V53M50 28V53"), "#5a3d18", 0.2, "#6b4a1e", 3)
_HILL = _Mark(_drawn("M53 19L61 12L69 19M53 28L61 21L69 28"), "#fff2b8", 0.16, "#8a7430", 3)
_FIRE = _Mark(_FLAME, "#ff5a1e", 0.3, "#a82c10", 3)
_MARKS = {
    **dict.fromkeys(f"#T{BUILT}", _WALL),
    **dict.fromkeys(",;%-", _SLOW),
    **dict.fromkeys("+|", _FENCE),
    "x": _GAP,
    "~": _WATER,
    "^": _HILL,
    "*": _FIRE,
}
_EDGES = (((0, 0), (UNIT, 0)), ((UNIT, 0), (UNIT, UNIT)), ((0, UNIT), (UNIT, UNIT)), ((0, 0), (0, UNIT)))
_LEAST_PX = 16


def ground_picture(image: bytes, grid: Grid) -> Surface | None:
    """`image` stretched over the map, at a whole number of pixels to a square. None if it cannot be drawn."""
    return _stretched(image, grid.width, grid.height) if image else None


@lru_cache(maxsize=1)
def _stretched(image: bytes, width: int, height: int) -> Surface | None:
    if not (whole := decoded(image, MAP_PICTURE.pixels)):
        return None
    px = min(max(_LEAST_PX, whole.width // width), MAP_PICTURE.pixels // max(width, height))
    ground = Surface((width * px, height * px), 0, 32)
    ground.fill(PLAIN["_"])
    ground.blit(whole if whole.size == ground.size else pg.transform.smoothscale(whole, ground.size))
    return ground


@lru_cache(maxsize=256)
def _tile(mark: _Mark, edges: tuple[int, ...], px: int) -> Surface:
    coats = ((CREAM, 2 * mark.width + 4), (mark.edge, 2 * mark.width)) if mark.edge else ()
    body = rect((0, 0, UNIT, UNIT), mark.wash, opacity=mark.strength)
    body += "".join(line(_EDGES[edge], colour, width) for colour, width in coats for edge in edges)
    return render(body + mark.sign, (px, px), (0, 0, UNIT, UNIT))


class PicturedChunk(Chunk):
    """Only doors and levers are painted as on any map, since fighters use them."""

    def __init__(self, ground: Surface, patch: Patch, square_px: int, sprites: SurfaceCache) -> None:
        super().__init__(patch, square_px, sprites)
        self._ground = ground

    def paint(self) -> Steps:
        patch, px = self.patch, self._ground.width // self.patch.map_size[0]
        self.canvas.fill(TABLE)
        if area := patch.area.clip((0, 0), patch.map_size):
            box = self._pixels(Rect([side * UNIT for side in area]))
            piece = self._ground.subsurface([side * px for side in area])
            self.canvas.blit(pg.transform.smoothscale(piece, box.size), box)
        yield
        self._rule()
        self._lighten_rules(area)
        marks = self._marks()
        for x, y in patch.squares(0):
            if mark := marks.get((x, y)):
                edges = tuple(n for n, (dx, dy) in enumerate(SIDES) if marks.get((x + dx, y + dy)) != mark)
                self.canvas.blit(_tile(mark, edges, self.square_px), self._pixel(x * UNIT, y * UNIT))
                yield
        hung = (square for square in self._squares(DOORS) if patch.is_on_map(*square))
        yield from self._stamp(stamp for square in hung for stamp in doors.hung(patch, *square))
        self.patch = replace(patch, props=tuple(prop for prop in patch.props if prop.kind == "lever"))
        yield from self._props()

    sketch = paint

    def _lighten_rules(self, area: Rect) -> None:
        """A pale line beside each dark one, so that the grid shows on a dark picture too."""
        box = self._pixels(Rect([side * UNIT for side in area]))
        lines = [(x + 1, box.top, 1, box.height) for x in range(box.left, box.right, self.square_px)]
        lines += [(box.left, y + 1, box.width, 1) for y in range(box.top, box.bottom, self.square_px)]
        for each in lines:
            self.canvas.fill("#242422", each, pg.BLEND_RGB_ADD)

    def _marks(self) -> dict[Square, _Mark | None]:
        patch = self.patch
        marks = {square: _MARKS.get(patch.at(*square)) for square in patch.squares(1)}
        for kind in dict.fromkeys(prop.kind for prop in patch.props if PROPS[prop.kind]):
            marks |= dict.fromkeys(patch.under(kind), _WALL if PROPS[kind] == "wall" else _GAP)
        return {square: mark for square, mark in marks.items() if patch.is_on_map(*square)}
