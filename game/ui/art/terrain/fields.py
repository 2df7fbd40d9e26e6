"""From squares to organic shapes.

A `Field` is a smooth surface that is about 1 over some squares and 0 elsewhere, so the shape is where it
passes a half. It depends only on nearby squares and on position, so chunks meet without a seam.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from random import Random

from pygame import Vector2

from game.ui.art.terrain.patch import UNIT, Patch

SAMPLES = 4
"""Samples along a square's side. Pixels between them are interpolated."""
_PERIOD = 67
_SURE = 0.8  # the least a field may be at the centre of one of its squares


@cache
def _speckles() -> list[float]:
    rng = Random(1)
    return [rng.uniform(-1, 1) for _ in range(_PERIOD * _PERIOD)]


def speckle(x: int, y: int, layer: int) -> float:
    """A number from -1 to 1 that belongs to a square."""
    return _speckles()[(x + 17 * layer) % _PERIOD + (y + 29 * layer) % _PERIOD * _PERIOD]


def _drift(x: float, y: float, layer: int) -> float:
    (column, across), (row, down) = divmod(x, 1), divmod(y, 1)
    left, top = int(column), int(row)
    upper = speckle(left, top, layer) * (1 - across) + speckle(left + 1, top, layer) * across
    lower = speckle(left, top + 1, layer) * (1 - across) + speckle(left + 1, top + 1, layer) * across
    return upper * (1 - down) + lower * down


def _spline(share: float) -> tuple[float, float, float]:
    """How much the square before, this one and the next count, `share` of the way across this one."""
    return (1 - share) ** 2 / 2, 0.5 + share * (1 - share), share**2 / 2


_TAPS = [_spline(sample / SAMPLES) for sample in range(SAMPLES)]


def _table(patch: Patch, margin: int, value: Callable[[int, int], float]) -> list[list[float]]:
    columns = range(patch.left - margin, patch.left + patch.width + margin)
    return [
        [value(x, y) for x in columns] for y in range(patch.top - margin, patch.top + patch.height + margin)
    ]


class Field:
    """A quadratic spline over one weight for each square of a patch and two squares round it."""

    def __init__(self, patch: Patch, weights: list[list[float]]) -> None:
        self._patch = patch
        self._left, self._top, self._weights = patch.left - 2, patch.top - 2, weights

    @classmethod
    def clouds(cls, patch: Patch, layer: int, size: float, detail: float) -> "Field":
        """Chance shapes some `size` squares across."""

        def weight(x: int, y: int) -> float:
            return 0.5 + 0.6 * _drift(x / size, y / size * 1.4, layer) + detail * speckle(x, y, layer + 1)

        return cls(patch, _table(patch, 2, weight))

    @classmethod
    def over(cls, patch: Patch, squares: set[tuple[int, int]], layer: int, wobble: float) -> "Field":
        """The shape of `squares`, which must be known to three squares round the patch."""

        def given_weight(x: int, y: int) -> float:
            chance = wobble * speckle(x, y, layer)
            return 1 + chance if (x, y) in squares else chance / 2

        plain = _table(patch, 3, given_weight)
        rows = [[(a + 6 * b + c) / 8 for a, b, c in zip(r, r[1:], r[2:], strict=False)] for r in plain]
        weights = []
        for above, row, below, given in zip(rows, rows[1:], rows[2:], plain[1:], strict=False):
            # Smoothing would shrink a lone square, or flood a lone gap: lean on them until they hold.
            centres = [(a + 6 * b + c) / 8 for a, b, c in zip(above, row, below, strict=True)]
            weights.append(
                [
                    weight + (max(0, _SURE - centre) if weight > 0.5 else min(0, 1 - _SURE - centre)) * 1.8
                    for weight, centre in zip(given[1:], centres, strict=False)
                ]
            )
        return cls(patch, weights)

    def at(self, x: float, y: float) -> float:
        """The value at a point, in units, up to a square outside the patch."""
        (column, across), (row, down) = divmod(x / UNIT, 1), divmod(y / UNIT, 1)
        left, top = int(column) - self._left - 1, int(row) - self._top - 1
        a, b, c = _spline(across)
        rows = zip(_spline(down), self._weights[top : top + 3], strict=True)
        return sum([share * (a * r[left] + b * r[left + 1] + c * r[left + 2]) for share, r in rows])

    def shifted(self, share: float) -> "Field":
        """The same shape a small share of a square down and to the right. Good only inside the patch."""
        rows = self._weights
        moved = [
            [row[0], *(own + (before - own) * share for before, own in zip(above, row[1:], strict=False))]
            for above, row in pairwise(rows)
        ]
        return Field(self._patch, [rows[0], *moved])

    def contour(self, x: int, y: int, level: float, lines: int) -> Iterator[tuple[Vector2, Vector2]]:
        """Points in a square where the field passes `level`, some `lines` to its width, and the way up."""
        step = (UNIT - 0.01) / lines
        values = [
            [self.at(x * UNIT + column * step, y * UNIT + row * step) for column in range(lines + 1)]
            for row in range(lines + 1)
        ]
        for row, (upper, lower) in enumerate(pairwise(values)):
            for column, (a, b, c, d) in enumerate(zip(upper, upper[1:], lower, lower[1:], strict=False)):
                rise = Vector2(b + d - a - c, c + d - a - b) / 2
                short = level - (a + b + c + d) / 4
                if abs(short) < max(abs(rise.x), abs(rise.y)) / 2:
                    cell = Vector2(column + 0.5, row + 0.5) + rise * short / rise.length_squared()
                    yield Vector2(x, y) * UNIT + cell * step, rise

    def samples(self) -> list[float]:
        """Values across the patch row by row, both edges included."""
        wide = [
            [
                a * p + b * q + c * r
                for p, q, r in zip(row[1:], row[2:], row[3:], strict=False)
                for a, b, c in _TAPS
            ][: 1 - SAMPLES]
            for row in self._weights[1:]
        ]
        values = [
            a * p + b * q + c * r
            for rows in zip(wide, wide[1:], wide[2:], strict=False)
            for a, b, c in _TAPS
            for p, q, r in zip(*rows, strict=True)
        ]
        return values[: (1 - SAMPLES) * len(wide[0])]
