"""Showing a map of any size without ever stalling a frame.

The map is cut into chunks, baked a slice at a time as they come into view. Until a chunk is ready, its
place is taken by what was baked at the last zoom or, failing that, by a plain wash.
"""

import builtins
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import TYPE_CHECKING

import pygame as pg
from msgspec import Struct
from pygame import Rect, Surface, transform
from pygame.typing import RectLike

from game.model.grid import Grid
from game.ui.art.cache import MIB, DiskCache, SurfaceCache, weight
from game.ui.art.paint import Point
from game.ui.art.terrain.patch import DOORS, MARGIN, Patch, bounds, survey
from game.ui.art.terrain.plain import plain_wash, softened
from game.ui.art.terrain.washes import TABLE

if TYPE_CHECKING:
    from game.ui.art.terrain.chunk import Chunk, Steps

_CHUNK_PX = 320
_SMALLEST_PX = 12
_disk = DiskCache("terrain", 96 * MIB)

Place = tuple[int, int, int]
"""A chunk: the pixels to a square it is baked at, and its column and row."""
Tracker = Callable[[list[tuple[int, int]]], Iterable[tuple[int, int]]]
"""Hands back the pieces of a long job one by one, and so can show how far it has come."""


def _side(square_px: int) -> int:
    """Squares along a chunk's side."""
    return max(1, min(8, round(_CHUNK_PX / square_px)))


def _sprite_cache(square_px: int) -> int:
    return MIB + 500 * square_px**2


class _Baked(Struct):
    area: Rect
    picture: Surface
    stale: bool = False
    stand_in: bool = False

    def pixels(self, part: Rect) -> Rect:
        """Where some of its squares are in the picture."""
        px = self.picture.width // self.area.width
        return _on_screen(part, (-self.area.left * px, -self.area.top * px), px)


class TerrainPainter:
    """Call `bake` and then `draw` each frame, and keep frames coming while `busy`.

    `origin_px` is where the map's top left corner falls on the surface.
    """

    def __init__(self, grid: Grid) -> None:
        self._baked: dict[Place, _Baked] = {}  # those longest out of view first
        self._sprites = SurfaceCache(MIB)
        self._work: tuple[Place, Steps] | None = None
        self._square_px = 0
        self._steady_px = 0  # the zoom being baked, and 0 while it is changing
        self._edit: Rect | None = None  # the squares last changed, which are redone first
        self._opening = True
        self._busy = True
        self.sharp = False
        """Whether all of the view last baked is done, so that only its surroundings can be left."""
        self._image = b""
        self._adopt(grid)

    @property
    def busy(self) -> bool:
        """Whether `bake` has more to do for the view last baked or drawn."""
        return self._busy

    @property
    def bytes(self) -> int:
        """The memory that baked pictures take."""
        return self._sprites.bytes + sum(weight(baked.picture) for baked in self._baked.values())

    def set_picture(self, image: builtins.bytes) -> None:
        """Lay an author's picture under the grid; or, given nothing, paint the terrain."""
        was, self._image = self._image, image
        if image != was:
            self._adopt(self.grid)
            self._work, self._busy = None, True
            self._baked.clear()

    def set_grid(self, grid: Grid) -> None:
        """Show another grid. Chunks far from any change are kept, and changed squares go plain at once."""
        old, rows = self.grid, self._rows
        if grid == old:
            return
        self._adopt(grid)
        self._work, self._busy, self._opening = None, True, False
        if (grid.width, grid.height) != (old.width, old.height):
            self._baked.clear()
            return
        changed = [bounds(prop) for prop in set(old.props) ^ set(grid.props)]
        for y, (before, after) in enumerate(zip(rows, self._rows, strict=True)):
            if before != after:
                changed += [Rect(x, y, 1, 1) for x, symbol in enumerate(after) if symbol != before[x]]
        # A door that opens is left as it was until it is repainted: a plain square would flash in its wall.
        blotted = [box for box in changed if not _is_door(rows, box) or not _is_door(self._rows, box)]
        for baked in self._baked.values():
            baked.stale |= baked.area.inflate(2 * MARGIN, 2 * MARGIN).collidelist(changed) >= 0
            for box in baked.area.collideobjectsall(blotted):
                part = box.clip(baked.area)
                _blow_up(baked.picture, self._plain, part.move(1, 1), baked.pixels(part))
        self._edit = changed[0].unionall(changed) if changed else None

    def draw(self, surface: Surface, origin_px: Point, square_px: float) -> None:
        """Fill the surface's clip with the map and the table round it. This never bakes."""
        px, origin, clip = round(square_px), _whole(origin_px), surface.get_clip()
        sheet = _on_screen(self._sheet, origin, px).clip(clip)
        for bare in _around(sheet, clip):
            surface.fill(TABLE, bare)
        for place in self._places(clip, origin, px):
            baked, box = self._baked.get(place), _on_screen(self._area(place), origin, px)
            if baked is None and px == self._steady_px:
                baked = self._baked[place] = _Baked(self._area(place), Surface(box.size, 0, 32), True, True)
                self._stand_in(baked.picture, baked.area, (origin[0] - box.left, origin[1] - box.top), px)
            self._busy |= baked is None or baked.stale
            if baked:
                surface.blit(baked.picture, box)
            else:
                self._stand_in(surface, self._area(place), origin, px)

    def bake(self, view: RectLike, origin_px: Point, square_px: float, budget_ms: float = 6) -> bool:
        """Work for about `budget_ms` on what `view` shows, then on what is just outside it.

        Returns whether the picture changed.
        """
        deadline = time.perf_counter() + budget_ms / 1000
        px, origin, shown = round(square_px), _whole(origin_px), Rect(view)
        if px != self._square_px:
            zooming, self._square_px, self._work = self._square_px, px, None
            self._sprites.limit = _sprite_cache(px)
            self._baked = {place: baked for place, baked in self._baked.items() if not baked.stand_in}
            if zooming:  # wait a frame: if the zoom goes on, anything begun now is wasted
                self._busy, self._steady_px = True, 0
                return False
        self._steady_px = px
        focus = pg.Vector2((_on_screen(self._edit, origin, px) if self._edit else shown).center)
        visible = self._places(shown, origin, px)
        visible.sort(key=lambda place: focus.distance_to(_on_screen(self._area(place), origin, px).center))
        near = [p for p in self._places(shown.inflate(_CHUNK_PX, _CHUNK_PX), origin, px) if p not in visible]
        for place in (*near, *visible):
            if place in self._baked:
                self._baked[place] = self._baked.pop(place)
        wanted = [p for p in (*visible, *near) if p not in self._baked or self._baked[p].stale]
        if self._work and self._work[0] in wanted:
            wanted.insert(0, wanted.pop(wanted.index(self._work[0])))
        changed = False
        while wanted and self._advance(wanted[0], deadline):
            changed |= wanted.pop(0) in visible
            if time.perf_counter() >= deadline:
                break
        self._busy = bool(wanted)
        if not wanted:
            self._opening, self._edit = False, None
        self.sharp = set(wanted).isdisjoint(visible)
        self._forget({*visible, *near})
        return changed

    def _adopt(self, grid: Grid) -> None:
        self.grid, self._rows, self._plain = grid, survey(grid), plain_wash(grid)
        self._ground = _ground_picture(self._image, grid)
        if self._ground:
            self._plain.blit(transform.scale(self._ground, (grid.width, grid.height)), (1, 1))
        self._sheet = Rect(-1, -1, grid.width + 2, grid.height + 2)  # the map and its paper border

    def _area(self, place: Place) -> Rect:
        px, column, row = place
        side = _side(px)
        return Rect(column * side - 1, row * side - 1, side, side).clip(self._sheet)

    def _places(self, view: Rect, origin: tuple[int, int], px: int) -> list[Place]:
        sheet = _on_screen(self._sheet, origin, px)
        shown, step = view.clip(sheet).move(-sheet.left, -sheet.top), _side(px) * px
        if not shown:
            return []
        columns = range(shown.left // step, (shown.right - 1) // step + 1)
        return [(px, x, y) for y in range(shown.top // step, (shown.bottom - 1) // step + 1) for x in columns]

    def _advance(self, place: Place, deadline: float) -> bool:
        """Bake a chunk until it is done (True) or time is up."""
        if not self._work or self._work[0] != place:
            self._work = place, self._steps(place)
        for _ in self._work[1]:
            if time.perf_counter() >= deadline:
                return False
        self._work = None
        return True

    def _steps(self, place: Place) -> "Steps":
        patch, px = Patch.cut(self._rows, self.grid.props, self._area(place)), place[0]
        # Only the view a map opens on is kept on disk: the next launch asks for that one again, whereas
        # every zoom and brush stroke would write megabytes that nothing reads.
        picture = None if self._ground else _disk.load((patch, px))
        if picture is None:
            chunk = _chunk(self._ground, patch, max(px, _SMALLEST_PX), self._sprites)
            yield from chunk.paint()
            picture = chunk.canvas
            if px < _SMALLEST_PX:
                picture = transform.smoothscale(picture, (patch.width * px, patch.height * px))
            if self._opening and not self._ground:
                _disk.store((patch, px), picture)
        self._baked[place] = _Baked(patch.area, picture)

    def _forget(self, needed: set[Place]) -> None:
        """Keep what the view needs and half as much again, and other zooms only until this one is sharp."""
        spare = [place for place in self._baked if place not in needed]
        others = [place for place in spare if place[0] != self._square_px]
        spare = [place for place in spare if place[0] == self._square_px]
        room = len(needed) // 2 + 8
        for place in spare[:-room] + (others if self.sharp else others[: -4 * room]):
            del self._baked[place]

    def _stand_in(self, surface: Surface, area: Rect, origin: tuple[int, int], px: int) -> None:
        others = [b for place, b in self._baked.items() if place[0] != px and b.area.colliderect(area)]
        parts = [(baked, baked.area.clip(area)) for baked in others]
        if len({square for _, part in parts for square in _squares(part)}) < area.width * area.height:
            box = _on_screen(area, origin, px)
            if px == self._steady_px:
                surface.blit(softened(self._plain, area, box.size), box)
            else:  # this is redone every frame, so it must be quick
                _blow_up(surface, self._plain, area.move(1, 1), box)
        for baked, part in parts:
            _blow_up(surface, baked.picture, baked.pixels(part), _on_screen(part, origin, px))


def _chunk(ground: Surface | None, patch: Patch, px: int, sprites: SurfaceCache) -> "Chunk":
    # A map that comes from the disk needs none of the drawings.
    from game.ui.art.terrain.chunk import Chunk
    from game.ui.art.terrain.pictured import PicturedChunk

    return PicturedChunk(ground, patch, px, sprites) if ground else Chunk(patch, px, sprites)


def _ground_picture(image: bytes, grid: Grid) -> Surface | None:
    if not image:
        return None
    from game.ui.art.terrain.pictured import ground_picture

    return ground_picture(image, grid)


def _is_door(rows: tuple[str, ...], box: Rect) -> bool:
    return box.size == (1, 1) and rows[box.top][box.left] in DOORS


def _squares(area: Rect) -> Iterator[tuple[int, int]]:
    return ((x, y) for x in range(area.left, area.right) for y in range(area.top, area.bottom))


def _whole(point: Point) -> tuple[int, int]:
    return round(point[0]), round(point[1])


def _on_screen(area: Rect, origin: tuple[int, int], px: int) -> Rect:
    return Rect(origin[0] + area.left * px, origin[1] + area.top * px, area.width * px, area.height * px)


def _around(hole: Rect, whole: Rect) -> list[Rect]:
    """`whole` less `hole`, as strips."""
    if not hole:
        return [whole]
    return [
        Rect(whole.left, whole.top, whole.width, hole.top - whole.top),
        Rect(whole.left, hole.bottom, whole.width, whole.bottom - hole.bottom),
        Rect(whole.left, hole.top, hole.left - whole.left, hole.height),
        Rect(hole.right, hole.top, whole.right - hole.right, hole.height),
    ]


def _blow_up(surface: Surface, picture: Surface, source: Rect, box: Rect) -> None:
    if surface.get_clip().contains(box) and surface.get_masks() == picture.get_masks():
        transform.scale(picture.subsurface(source), box.size, surface.subsurface(box))
    elif box.colliderect(surface.get_clip()):
        surface.blit(transform.scale(picture.subsurface(source), box.size), box)


def _whole_map(
    grid: Grid, square_px: int, ground: Surface | None, sketched: bool = False, track: Tracker = iter
) -> Surface:
    px, rows = max(square_px, _SMALLEST_PX), survey(grid)
    board, side = Rect(0, 0, grid.width, grid.height), max(1, 800 // px)
    picture = Surface((grid.width * square_px, grid.height * square_px), 0, 32)
    sprites = SurfaceCache(_sprite_cache(px))
    for top, left in track(list(product(range(0, grid.height, side), range(0, grid.width, side)))):
        area = Rect(left, top, side, side).clip(board)
        chunk = _chunk(ground, Patch.cut(rows, grid.props, area), px, sprites)
        for _ in chunk.sketch() if sketched else chunk.paint():
            pass
        box = _on_screen(area, (0, 0), square_px)
        picture.blit(transform.smoothscale(chunk.canvas, box.size), box)
    return picture


def render_map(grid: Grid, square_px: int, image: bytes = b"", track: Tracker = iter) -> Surface:
    """The whole map, without its border, painted now. `image` is its author's picture, if it has one."""
    return _whole_map(grid, square_px, _ground_picture(image, grid), track=track)


def thumbnail(grid: Grid, room: tuple[int, int], image: bytes = b"") -> Surface:
    """The map as large as fits in `room`: a sketch, kept on disk, or for a large map the plain wash."""
    scale, ground = min(room[0] / grid.width, room[1] / grid.height), _ground_picture(image, grid)
    size = (max(1, int(grid.width * scale)), max(1, int(grid.height * scale)))
    if grid.width * grid.height > 1000:
        squares = plain_wash(grid).subsurface(1, 1, grid.width, grid.height)
        return transform.smoothscale(ground or transform.scale_by(squares, int(scale) + 1), size)

    def sketch() -> Surface:
        return transform.smoothscale(_whole_map(grid, max(_SMALLEST_PX, int(scale) + 1), ground, True), size)

    return sketch() if ground else _disk.fetch((grid, size), sketch)
