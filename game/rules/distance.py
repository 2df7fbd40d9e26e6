"""Distance between fighters, in feet."""

from game.model.components import Position


def separation(a: Position, b: Position) -> tuple[int, int]:
    """Columns and rows between the nearest squares of two spaces."""
    (ax, ay), (bx, by) = a.at, b.at
    if a.span == 1 and b.span == 1:
        return (bx - ax if bx > ax else ax - bx), (by - ay if by > ay else ay - by)
    dx = bx - ax - a.span + 1 if bx > ax else ax - bx - b.span + 1
    dy = by - ay - a.span + 1 if by > ay else ay - by - b.span + 1
    return (dx if dx > 0 else 0), (dy if dy > 0 else 0)


def feet(dx: int, dy: int) -> int:
    return 5 * (dx + dy // 2 if dx > dy else dy + dx // 2)


def distance(a: Position, b: Position) -> int:
    """0 for spaces that overlap, 5 for adjacent ones."""
    dx, dy = separation(a, b)
    return feet(dx, dy)


def adjacent(a: Position, b: Position) -> bool:
    dx, dy = separation(a, b)
    return (dx if dx > dy else dy) == 1


def bearing(a: Position, b: Position) -> tuple[int, int]:
    """The nearest of the eight directions from the middle of one space to the middle of another."""
    dx, dy = (2 * (b.at[axis] - a.at[axis]) + b.span - a.span for axis in (0, 1))
    straight = min(abs(dx), abs(dy)) * 12 < max(abs(dx), abs(dy)) * 5  # within 22.5 degrees of an axis
    if straight:
        dx, dy = (dx, 0) if abs(dx) > abs(dy) else (0, dy)
    return (dx > 0) - (dx < 0), (dy > 0) - (dy < 0)
