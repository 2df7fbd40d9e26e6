"""Where fighters could get to with nobody in the way.

A set of squares is one integer, a bit to a square, so that a flood crosses the largest map in a millisecond:
the editor asks after every stroke. A test holds the floods to the steps of `game.rules.ground`.
A big fighter's place is its top-left square.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from game.model.grid import Grid, Square
from game.rules.ground import PLAIN_STEP, feet_to_halves

_STRAIGHT_STEP = 2
_MOST_STEPS = 30_000


class TooHardError(Exception):
    """The proof would take longer than an author should wait."""


class Passable(NamedTuple):
    walkable: int
    easy: int
    """Walkable and not difficult."""
    unwalled: int
    burning: int = 0

    def either(self, other: "Passable") -> "Passable":
        """Each square at the better of the two."""
        return Passable(*(a | b for a, b in zip(self, other, strict=True)))

    def only(self, squares: int) -> "Passable":
        return Passable(*(each & squares for each in self))


class Access:
    def __init__(self, grid: Grid) -> None:
        self._width, self._height = grid.width, grid.height
        self._stride = grid.width + 1  # the spare column keeps each row from running into the next
        self._size = self._stride * grid.height
        self.board = sum(((1 << grid.width) - 1) << y * self._stride for y in range(grid.height))
        self._steps = 0
        self.covered, self.touching, self.near = map(
            lru_cache(maxsize=2048), (self._covered, self._touching, self._near)
        )
        self.lay(self.ground_of(grid))

    def ground_of(self, grid: Grid) -> Passable:
        """Every door is taken to stand open, since someone may have walked through it."""
        walkable, doors = self.bits(grid.walkable), self.bits(grid.doors)
        easy, unwalled = walkable & ~self.bits(grid.difficult), self.board & ~self.bits(grid.walls)
        return Passable(walkable, easy | doors, unwalled | doors, self.bits(grid.fires))

    def lay(self, ground: Passable) -> None:
        """Answer for this ground from now on."""
        self.ground = ground
        self._regions: dict[int, list[int]] = defaultdict(list)
        self.around, self.walk = cache(self._around), cache(self._walk)
        self._footing, self.walls_only = cache(self._find_footing), cache(self._walls_only)

    def spend(self, steps: int = 1) -> None:
        """Work is counted in steps of a flood, not timed, so that every machine says the same."""
        self._steps += steps
        if self._steps > _MOST_STEPS:
            raise TooHardError

    def bits(self, squares: Iterable[Square]) -> int:
        flags, width, height = bytearray(self._size // 8 + 1), self._width, self._height
        for x, y in squares:
            if 0 <= x < width and 0 <= y < height:
                at = y * self._stride + x
                flags[at // 8] |= 1 << at % 8
        return int.from_bytes(flags, "little")

    def squares(self, bits: int) -> Iterator[Square]:
        for bit in each_bit(bits):
            y, x = divmod(bit.bit_length() - 1, self._stride)
            yield x, y

    def room(self, squares: int, span: int) -> int:
        """The places at which a fighter `span` across is wholly within `squares`."""
        places = squares
        for offset in self._offsets(span):
            places &= squares >> offset
        return places

    def _touching(self, squares: int, span: int) -> int:
        """The places at which a fighter `span` across is on any of `squares`."""
        places = 0
        for offset in self._offsets(span):
            places |= squares >> offset
        return places

    def _covered(self, places: int, span: int) -> int:
        squares = 0
        for offset in self._offsets(span):
            squares |= places << offset
        return squares

    def region(self, at: Square, span: int) -> int:
        """Every square that a fighter `span` across, starting `at`, could come to stand on."""
        return self.covered(self.flood(self.bits([at]), span), span)

    def flood(self, places: int, span: int) -> int:
        """Every place joined to one of `places`, however far."""
        known, found = self._regions[span], 0
        for region in known:
            if region & places:
                found |= region
        while rest := places & ~found:
            region = edge = rest & -rest
            while edge:
                straight, diagonal = self._beside(edge, span)
                edge = (straight | diagonal) & ~region
                region |= edge
            known.append(region)
            found |= region
        return found

    def _walk(self, places: int, span: int, speed: int) -> int:
        """Where one turn could end: after two moves, or after one of twice the length."""
        move = feet_to_halves(speed)
        twice = self._within(self._within(places, span, move), span, move)
        return twice | self._within(places, span, feet_to_halves(2 * speed))

    def _within(self, places: int, span: int, halves: int) -> int:
        easy, seen, rings = self._footing(span).easy, 0, defaultdict(int, {0: places})
        for spent in range(halves + 1):
            if edge := rings.pop(spent, 0) & ~seen:
                seen |= edge
                for cost, onto in zip((_STRAIGHT_STEP, PLAIN_STEP), self._beside(edge, span), strict=True):
                    rings[spent + cost] |= onto & easy
                    rings[spent + 2 * cost] |= onto
        return seen

    def _beside(self, places: int, span: int) -> tuple[int, int]:
        """The places one straight step away, and one diagonal step."""
        self.spend()
        (fits, _, clear, _), row = self._footing(span), self._stride
        east, west = places << 1 & clear, places >> 1 & clear
        south, north = places << row & clear, places >> row & clear
        # A diagonal needs both of the squares beside it to be clear of walls.
        diagonals = (east << row & south << 1) | (east >> row & north << 1)
        diagonals |= (west << row & south >> 1) | (west >> row & north >> 1)
        return (east | west | south | north) & fits, diagonals & fits

    def _find_footing(self, span: int) -> Passable:
        return Passable(*(self.room(each, span) for each in self.ground))

    def _near(self, region: int, squares: int) -> int:
        """`region` and all within so many columns and rows of it."""
        return self._grown(region, squares, self.board)

    def _around(self, region: int, squares: int) -> int:
        """`region` and all within so many squares of it, but not through walls."""
        return self._grown(region, squares, self.ground.unwalled)

    def _grown(self, region: int, squares: int, through: int) -> int:
        for _ in range(squares):
            self.spend()
            wide = region | region << 1 | region >> 1
            grown = (wide | wide << self._stride | wide >> self._stride) & through
            if grown == region:
                break
            region = grown
        return region

    def _walls_only(self) -> Grid:
        """A grid that hides from sight just what this ground does."""
        self.spend(self._size // 10)
        flags = f"{self.ground.unwalled:0{self._size}b}"[::-1].replace("0", "#").replace("1", ".")
        return Grid(tuple(flags[at : at + self._width] for at in range(0, self._size, self._stride)))

    def _offsets(self, span: int) -> list[int]:
        return [y * self._stride + x for x in range(span) for y in range(span)]


def each_bit(bits: int) -> Iterator[int]:
    while bits:
        yield (lowest := bits & -bits)
        bits ^= lowest
