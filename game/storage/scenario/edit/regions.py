"""Copying, clearing and moving a box of the map. Call each change inside `Document.step`."""

from collections.abc import Collection
from typing import Any, Literal

from msgspec import Struct

from game.model.grid import Grid, Prop, Square, square_name
from game.storage.scenario.edit import edits
from game.storage.scenario.edit.document import Document
from game.storage.scenario.edit.in_place import EditError
from game.storage.scenario.names import match
from game.storage.scenario.read.board import corners
from game.words.translation import _

Layer = Literal["ground", "props", "fighters"]


class Cutting(Struct, frozen=True):
    """What lay in a box. Its squares count from the box's top left."""

    width: int
    height: int
    ground: dict[Square, str]
    props: tuple[Prop, ...]
    fighters: tuple[tuple[Square, dict[str, Any]], ...]

    def squares_at(self, at: Square) -> tuple[Square, ...]:
        return Prop("", at, self.width, self.height).squares


def _plus(a: Square, b: Square, sign: int = 1) -> Square:
    return a[0] + sign * b[0], a[1] + sign * b[1]


def _props_in(document: Document, box: Collection[Square]) -> dict[int, tuple[Square, Square]]:
    """Those that are wholly inside, by their place in the file."""
    ends = {index: corners(prop.at or "") for index, prop in enumerate(document.spec.props)}
    return {index: both for index, both in ends.items() if both and all(end in box for end in both)}


def _fighters_in(document: Document, box: Collection[Square]) -> dict[int, Square]:
    """Those of other difficulties too, so that they stay with their friends."""
    ends = {index: corners(unit.at or "") for index, unit in enumerate(document.spec.units)}
    return {index: both[0] for index, both in ends.items() if both and both[0] in box}


def fighter_table(document: Document, index: int) -> dict[str, Any]:
    tables = document.tables
    units = tables[match("units", tables) or ""]
    table = units[index] if isinstance(units, list) else units
    return table if isinstance(table, dict) else {}


def copy(document: Document, box: Collection[Square], layers: Collection[Layer]) -> Cutting:
    grid, corner, inside = document.reading.scenario.grid, min(box), set(box)
    width, height = _plus(_plus(max(box), corner, -1), (1, 1))
    ground = {_plus((x, y), corner, -1): grid.rows[y][x] for x, y in box if "ground" in layers}
    props = tuple(
        Prop(prop.kind, _plus(prop.at, corner, -1), prop.width, prop.height)
        for prop in grid.props
        if "props" in layers and inside.issuperset(prop.squares)
    )
    fighters = tuple(
        (_plus(at, corner, -1), fighter_table(document, index))
        for index, at in _fighters_in(document, inside if "fighters" in layers else ()).items()
    )
    return Cutting(width, height, ground, props, fighters)


def clear(document: Document, box: Collection[Square], layers: Collection[Layer]) -> None:
    inside = set(box)
    for index in reversed(_fighters_in(document, inside if "fighters" in layers else ())):
        document.put(("units", index), None)
    for index in reversed(_props_in(document, inside if "props" in layers else ())):
        document.put(("props", index), None)
    if "ground" in layers:
        edits.paint(document, box, ".")


def paste(document: Document, cutting: Cutting, at: Square) -> None:
    """Ground that falls off the map is left out. The fighters are new ones, with ids of their own."""
    _lay(document, cutting, at)
    for square, table in cutting.fighters:
        edits.add_fighter(document, table, _plus(at, square))


def move(document: Document, box: Collection[Square], layers: Collection[Layer], at: Square) -> None:
    """It leaves grass behind. The fighters are the same ones, so all that names them still does."""
    cutting, step = copy(document, box, layers), _plus(at, min(box), -1)
    movers = _fighters_in(document, set(box) if "fighters" in layers else ())
    grid = document.reading.scenario.grid
    if not all(square in grid for square in cutting.squares_at(at)):
        raise EditError(_("Part of it would be off the map."))
    clear(document, box, [layer for layer in layers if layer != "fighters"])
    _lay(document, cutting, at)
    for index, square in movers.items():
        document.put(("units", index, "at"), square_name(_plus(square, step)))
    for index, square in movers.items():
        if ("units", index) in document.reading.cast.units:
            edits.need_room(document, index, _plus(square, step))


def _lay(document: Document, cutting: Cutting, at: Square) -> None:
    grid = document.reading.scenario.grid
    ground = {to: symbol for square, symbol in cutting.ground.items() if (to := _plus(at, square)) in grid}
    if ground:
        document.put(("map",), "\n".join(painted(grid, ground).rows) + "\n")
    for prop in cutting.props:
        squares = [_plus(at, square) for square in prop.squares]
        if all(square in grid for square in squares):
            edits.add_prop(document, prop.kind, squares)


def painted(grid: Grid, ground: dict[Square, str]) -> Grid:
    rows = ("".join(ground.get((x, y), was) for x, was in enumerate(row)) for y, row in enumerate(grid.rows))
    return Grid(tuple(rows), grid.props)
