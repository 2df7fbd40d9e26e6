"""Where fighters could ever get to, however long they took and with nobody in the way.

A set of squares is one integer, a bit to a square, so that a flood crosses the largest map in a millisecond:
the editor asks after every stroke. A test holds the flood to the steps of `game.rules.ground`.
"""

from collections.abc import Iterable
from functools import cache

from game.model.grid import Grid, Square


class Access:
    def __init__(self, grid: Grid) -> None:
        self._stride = grid.width + 1  # the spare column keeps each row from running into the next
        self._size = self._stride * grid.height
        self._walkable = self.bits(grid.walkable)
        every = ((x, y) for x in range(grid.width) for y in range(grid.height))
        self._unwalled = self.bits(square for square in every if square not in grid.walls)
        self._regions: list[tuple[int, int, int]] = []
        self.around = cache(self._around)

    def bits(self, squares: Iterable[Square]) -> int:
        flags = bytearray(self._size // 8 + 1)
        for x, y in squares:
            if x < self._stride - 1 and (at := y * self._stride + x) < self._size:
                flags[at // 8] |= 1 << at % 8
        return int.from_bytes(flags, "little")

    def region(self, at: Square, span: int) -> int:
        """Every square that a fighter `span` across, starting `at`, could come to stand on."""
        start = self.bits([at])
        for known_span, corners, covered in self._regions:
            if known_span == span and corners & start:
                return covered
        corners, covered = self._flood(start, span), 0
        for offset in self._offsets(span):
            covered |= corners << offset
        self._regions.append((span, corners, covered))
        return covered

    def _around(self, region: int, squares: int) -> int:
        """`region` and all within so many squares of it, but not through walls."""
        for _ in range(squares):
            region |= region << 1 | region >> 1
            region = (region | region << self._stride | region >> self._stride) & self._unwalled
        return region

    def _offsets(self, span: int) -> list[int]:
        return [y * self._stride + x for x in range(span) for y in range(span)]

    def _flood(self, start: int, span: int) -> int:
        fits, clear = self._walkable, self._unwalled
        for offset in self._offsets(span):
            fits, clear = fits & self._walkable >> offset, clear & self._unwalled >> offset
        seen, edge, row = start, start, self._stride
        while edge:
            east, west, south, north = (
                edge << 1 & clear,
                edge >> 1 & clear,
                edge << row & clear,
                edge >> row & clear,
            )
            # A diagonal needs both of the squares beside it to be clear of walls.
            diagonals = (east << row & south << 1) | (east >> row & north << 1)
            diagonals |= (west << row & south >> 1) | (west >> row & north >> 1)
            edge = (east | west | south | north | diagonals) & fits & ~seen
            seen |= edge
        return seen
