"""What a map's visible layers hold, measured in squares."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from pytiled_parser import (
    ImageLayer,
    Layer,
    LayerGroup,
    ObjectLayer,
    TiledMap,
    TileLayer,
    Tileset,
    tiled_object,
)

from game.model.grid import Square
from game.storage.scenario.faults import shorten
from game.storage.tiled.opening import Unsupported

_NUMBER = 0x0FFFFFFF
"""The higher bits of a tile's number say how it is flipped or turned."""


class MapTile(NamedTuple):
    name: str
    """For messages."""
    kind: str
    properties: dict[str, Any]


class Thing(NamedTuple):
    """An object. Its class and properties include those of its tile."""

    label: str
    """For messages."""
    name: str
    kind: str
    properties: dict[str, Any]
    layer: Layer
    middle: tuple[float, float]
    size: tuple[float, float]
    boxy: bool
    """Whether it covers just the squares of its box."""

    def box(self) -> tuple[Square, Square]:
        """Its first and last squares: the nearest whole ones, and at least one."""
        spans = [max(1, round(side)) for side in self.size]
        left, top = (
            math.floor(middle - (span - 1) / 2 + 1e-6)
            for middle, span in zip(self.middle, spans, strict=True)
        )
        return (left, top), (left + spans[0] - 1, top + spans[1] - 1)


class Layers:
    """`tiles` has each square's tiles from the bottom up."""

    def __init__(self, source: TiledMap) -> None:
        if source.orientation != "orthogonal":
            raise Unsupported(
                f"it is {shorten(str(source.orientation))}, and only orthogonal maps have squares"
            )
        self._source, self._firsts = source, sorted(source.tilesets)
        self._known: dict[int, MapTile] = {}
        self.tiles: dict[Square, list[MapTile]] = {}
        self.things: list[Thing] = []
        self.pictures: list[Path] = []
        self.hidden: list[str] = []
        self._read(source.layers, (0, 0))

    def _read(self, layers: Iterable[Layer], outer: tuple[float, float]) -> None:
        wide, high = self._source.tile_size
        for layer in layers:
            offset = (outer[0] + layer.offset.x / wide, outer[1] + layer.offset.y / high)
            if not layer.visible:
                self.hidden.append(f"layer `{shorten(layer.name)}`")
            elif isinstance(layer, LayerGroup):
                self._read(layer.layers or (), offset)
            elif isinstance(layer, ImageLayer) and layer.image.name:
                self.pictures.append(layer.image)
            elif isinstance(layer, TileLayer):
                for x, y, number in _cells(layer):
                    square = (x + round(offset[0]), y + round(offset[1]))
                    self.tiles.setdefault(square, []).append(self._tile(number))
            elif isinstance(layer, ObjectLayer):
                for each in layer.tiled_objects:
                    if not isinstance(each, tiled_object.Text):
                        self._place(each, layer, offset)

    def _tileset(self, number: int) -> Tileset:
        if at := bisect_right(self._firsts, number):
            return self._source.tilesets[self._firsts[at - 1]]
        raise Unsupported(f"tile {number} is in none of its tilesets")

    def _tile(self, number: int) -> MapTile:
        if number not in self._known:
            tileset = self._tileset(number)
            tile = (tileset.tiles or {}).get(id := number - tileset.firstgid)
            name = f"tile {id} of `{shorten(tileset.name)}`"
            self._known[number] = MapTile(
                name, (tile and tile.class_) or "", dict((tile and tile.properties) or {})
            )
        return self._known[number]

    def _place(self, each: tiled_object.TiledObject, layer: Layer, offset: tuple[float, float]) -> None:
        label = f"object {each.id}" + (f" (`{shorten(each.name)}`)" if each.name else "")
        if not each.visible:
            self.hidden.append(label)
            return
        tile, anchor, (width, height) = MapTile("", "", {}), "topleft", each.size
        if isinstance(each, tiled_object.Tile):
            if each.new_tileset is not None:
                raise Unsupported(f"{label} is a tile's template in a group of layers; detach it in Tiled")
            tile, tileset = self._tile(each.gid & _NUMBER), self._tileset(each.gid & _NUMBER)
            anchor = tileset.alignment if tileset.alignment not in (None, "unspecified") else "bottomleft"
            width, height = width or tileset.tile_width, height or tileset.tile_height
        # Its place is that of its anchor, about which it is turned.
        across, down = (
            side / 2 * ((near in str(anchor)) - (far in str(anchor)))
            for side, near, far in ((width, "left", "right"), (height, "top", "bottom"))
        )
        cos, sin = math.cos(math.radians(each.rotation)), math.sin(math.radians(each.rotation))
        wide, high = self._source.tile_size
        middle = (
            (each.coordinates.x + across * cos - down * sin) / wide + offset[0],
            (each.coordinates.y + across * sin + down * cos) / high + offset[1],
        )
        size = (width / wide, height / high) if abs(cos) > abs(sin) else (height / wide, width / high)
        shaped = isinstance(each, tiled_object.Polygon | tiled_object.Polyline | tiled_object.Ellipse)
        kind, properties = (each.class_ or tile.kind).strip(), tile.properties | dict(each.properties or {})
        boxy = not shaped and each.rotation % 90 == 0
        self.things.append(Thing(label, each.name.strip(), kind, properties, layer, middle, size, boxy))


def _cells(layer: TileLayer) -> Iterator[tuple[int, int, int]]:
    pieces = [(chunk.coordinates, chunk.size, chunk.data) for chunk in layer.chunks or ()]
    for (left, top), size, rows in [((0, 0), layer.size, layer.data)] if layer.data else pieces:
        if size and sum(map(len, rows)) != size.width * size.height:
            raise Unsupported(
                f"layer `{shorten(layer.name)}` does not have the tiles that its size calls for"
            )
        for y, row in enumerate(rows, int(top)):
            yield from (
                (x, y, number & _NUMBER) for x, number in enumerate(row, int(left)) if number & _NUMBER
            )
