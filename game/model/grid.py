"""The board: squares, their names, and the ground they hold."""

import re
from functools import cached_property, lru_cache
from typing import Literal

from msgspec import Struct

Square = tuple[int, int]
"""Column and row, from 0 at the top left."""

Ground = Literal["open", "difficult", "gap", "wall"]

TERRAIN: dict[str, tuple[str, Ground]] = {
    ".": ("grass", "open"),
    ":": ("road", "open"),
    "_": ("floor", "open"),
    "=": ("bridge", "open"),
    ",": ("mud", "difficult"),
    ";": ("brush", "difficult"),
    "%": ("rubble", "difficult"),
    "-": ("ford", "difficult"),
    "~": ("water", "gap"),
    "#": ("stone", "wall"),
    "T": ("tree", "wall"),
    "+": ("fence", "difficult"),
    "|": ("low_wall", "difficult"),
    "^": ("hill", "open"),
    "D": ("door", "wall"),
    "/": ("doorway", "open"),
    "*": ("fire", "open"),
    "x": ("drop", "gap"),
}

PROPS: dict[str, Ground | None] = {
    "house": "wall",
    "tent": "wall",
    "wagon": "gap",
    "barrels": "gap",
    "table": "gap",
    "well": "gap",
    "campfire": "gap",
    "gate": None,
    "lever": None,
    "hoard": None,
    "wheat": None,
}
"""The ground each prop makes of its squares; None leaves the map's own."""


def square_name(square: Square) -> str:
    """Name a square as a spreadsheet does: (0, 0) is a1."""
    column, letters = square[0] + 1, ""
    while column > 0:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("a") + letter) + letters
    return f"{letters}{square[1] + 1}"


def parse_square(name: str) -> Square | None:
    """The square so named, in either letter case, or None if this is no square's name."""
    found = re.fullmatch(r"([a-z]{1,3})([1-9][0-9]{0,3})", name.strip().lower())
    if not found:
        return None
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("a") + 1
    return column - 1, int(found[2]) - 1


def space(at: Square, span: int) -> tuple[Square, ...]:
    """The squares filled by a fighter `span` squares across, with its top left at `at`."""
    return (at,) if span == 1 else _block(at, span)


@lru_cache(maxsize=1 << 12)
def _block(at: Square, span: int) -> tuple[Square, ...]:
    return tuple([(at[0] + x, at[1] + y) for y in range(span) for x in range(span)])


class Prop(Struct, frozen=True):
    """A thing that stands on a rectangle of the map."""

    kind: str
    at: Square
    width: int = 1
    height: int = 1

    @property
    def squares(self) -> tuple[Square, ...]:
        left, top = self.at
        return tuple((left + x, top + y) for y in range(self.height) for x in range(self.width))


class Grid(Struct, frozen=True, dict=True, cache_hash=True):
    """The map, as rows of `TERRAIN` symbols, and the props on it."""

    rows: tuple[str, ...]
    props: tuple[Prop, ...] = ()

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def _ground(self) -> dict[Square, Ground]:
        ground = {
            (x, y): TERRAIN[symbol][1] for y, row in enumerate(self.rows) for x, symbol in enumerate(row)
        }
        for prop in self.props:
            if made := PROPS[prop.kind]:
                ground.update((square, made) for square in prop.squares if square in ground)
        return ground

    def __contains__(self, square: Square) -> bool:
        return square in self._ground

    def ground(self, square: Square) -> Ground:
        return self._ground.get(square, "wall")

    @cached_property
    def walls(self) -> frozenset[Square]:
        """Every wall, the ring just outside the board included."""
        rim = [(x, y) for x in range(-1, self.width + 1) for y in (-1, self.height)]
        rim += [(x, y) for x in (-1, self.width) for y in range(self.height)]
        return frozenset(rim) | {square for square, ground in self._ground.items() if ground == "wall"}

    @cached_property
    def walkable(self) -> frozenset[Square]:
        return (
            frozenset(s for s, ground in self._ground.items() if ground in ("open", "difficult")) | self.doors
        )

    @cached_property
    def difficult(self) -> frozenset[Square]:
        return frozenset(s for s, ground in self._ground.items() if ground == "difficult") | self.doors

    def _marked(self, symbols: str) -> frozenset[Square]:
        """The squares of these terrains that no prop has made something else."""
        rows = [(y, row) for y, row in enumerate(self.rows) if any(symbol in row for symbol in symbols)]
        found = frozenset((x, y) for y, row in rows for x, symbol in enumerate(row) if symbol in symbols)
        return found - self._built_on if found else found

    @cached_property
    def _built_on(self) -> frozenset[Square]:
        return frozenset(square for prop in self.props if PROPS[prop.kind] for square in prop.squares)

    @cached_property
    def doors(self) -> frozenset[Square]:
        """Shut doors: walls to the eye, which open to whoever walks in."""
        return self._marked("D")

    @cached_property
    def fences(self) -> frozenset[Square]:
        """Low walls too."""
        return self._marked("+|")

    @cached_property
    def hills(self) -> frozenset[Square]:
        return self._marked("^")

    @cached_property
    def fires(self) -> frozenset[Square]:
        return self._marked("*")

    @cached_property
    def brinks(self) -> frozenset[Square]:
        """The gaps that can be fallen into, unlike a wagon or a table."""
        return self._marked("~x")

    def painted(self, squares: tuple[Square, ...], symbol: str) -> "Grid":
        """This grid with `squares` turned to other terrain, and any prop on them gone."""
        changed = set(squares)
        rows = [list(row) for row in self.rows]
        for x, y in changed:
            rows[y][x] = symbol
        props = tuple(prop for prop in self.props if changed.isdisjoint(prop.squares))
        return Grid(tuple("".join(row) for row in rows), props)
