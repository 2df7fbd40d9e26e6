"""`Box`: a rectangle in logical units, which a layout carves up."""

from collections.abc import Sequence

import pygame

Point = tuple[float, float]


class Box(pygame.FRect):
    """The `cut_` methods take a strip, and then a gap, off this box and return the strip."""

    def cut_top(self, height: float, gap: float = 0) -> "Box":
        strip = Box(self.x, self.y, self.w, height)
        self.y += height + gap
        self.h -= height + gap
        return strip

    def cut_bottom(self, height: float, gap: float = 0) -> "Box":
        strip = Box(self.x, self.bottom - height, self.w, height)
        self.h -= height + gap
        return strip

    def cut_left(self, width: float, gap: float = 0) -> "Box":
        strip = Box(self.x, self.y, width, self.h)
        self.x += width + gap
        self.w -= width + gap
        return strip

    def cut_right(self, width: float, gap: float = 0) -> "Box":
        strip = Box(self.right - width, self.y, width, self.h)
        self.w -= width + gap
        return strip

    def inset(self, across: float, down: float | None = None) -> "Box":
        return self.inflate(-2 * across, -2 * (across if down is None else down))

    def centred(self, width: float, height: float) -> "Box":
        return Box(self.centerx - width / 2, self.centery - height / 2, width, height)

    def columns(self, shares: int | Sequence[float], gap: float = 8) -> list["Box"]:
        """So many equal columns, or columns in these proportions."""
        rest = self.copy()
        return [rest.cut_left(width, gap) for width in _divide(self.w, shares, gap)]

    def rows(self, shares: int | Sequence[float], gap: float = 8) -> list["Box"]:
        rest = self.copy()
        return [rest.cut_top(height, gap) for height in _divide(self.h, shares, gap)]


def _divide(length: float, shares: int | Sequence[float], gap: float) -> list[float]:
    weights = [1.0] * shares if isinstance(shares, int) else shares
    return [(length - gap * (len(weights) - 1)) * weight / sum(weights) for weight in weights]
