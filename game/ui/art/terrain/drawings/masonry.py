"""Stone: walls that join up, flagged floors, and loose rocks."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

from pygame import Rect, Vector2

from game.ui.art.paint import Point, blob, group, line, mix, path, rect, smooth, trace
from game.ui.art.terrain.drawings.stamps import Drawing, Stamp, stamp
from game.ui.art.terrain.fields import speckle
from game.ui.art.terrain.patch import BUILT, DOORS, FENCES, UNIT, Patch, chance_at

MORTAR = "#40382f"
STONE = "#b5ac97"
_COPING = "#e0d6bd"
_CORE = "#7d766a"
_INSET = 12  # from the side of a square to the face of a wall
_HALF = UNIT // 2
WALL = "#" + BUILT + DOORS
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))


def _octagon(rng: Random, width: float, height: float, bevel: float, jitter: float) -> list[Vector2]:
    """A block's outline, clockwise from low on its left side."""
    x, y = width / 2, height / 2
    corners = [(-x, y - bevel), (-x, bevel - y), (bevel - x, -y), (x - bevel, -y)]
    corners += [(-across, -down) for across, down in corners]
    return [Vector2(a + rng.uniform(-jitter, jitter), b + rng.uniform(-jitter, jitter)) for a, b in corners]


def stone(rng: Random, at: Point, width: float, height: float, base: str = STONE, angle: float = 0) -> str:
    """A dressed block, lit from the top left if `angle` is small."""
    outline = _octagon(rng, width, height, min(width, height) * 0.17, min(1.3, width / 12))
    colour = mix(base, rng.choice(("#7f7d74", "#e6dcc2", "#8f8b70")), rng.uniform(0, 0.45))
    inner = [Vector2(p.x * (1 - 4.5 / width), p.y * (1 - 4.5 / height)) for p in outline]
    body = path(trace(outline), colour, "#3d342b", 1.1)
    body += line(inner[:4], "#fff8e2", 1.5, 0.45) + line(inner[4:], "#2c2630", 2.4, 0.2)
    if width > 20 and rng.random() < 0.35:
        body += line(
            (outline[3], outline[3] * 0.55 + (rng.uniform(-3, 3), 0), outline[3] * 0.3), "#3d342b", 0.7, 0.5
        )
    return group(body, at, angle)


def block(rng: Random, width: int, height: int, base: str) -> Drawing:
    body = stone(rng, (0, 0), width, height, base, rng.uniform(-3, 3))
    return Drawing(body, width / 2 + 3, height / 2 + 3, 1.6 if base == _COPING else 0)


def core(rng: Random) -> Drawing:
    """The dark fill of a thick wall, a quarter of a square of it."""
    body = ""
    for x, y in _CORNERS:
        at = (x * 10 + rng.uniform(-4, 4), y * 10 + rng.uniform(-4, 4))
        colour = mix(_CORE, MORTAR, rng.uniform(0.2, 0.55))
        body += path(trace(smooth(blob(rng, at, (14, 12.5), 5, 0.3), 1)), colour, MORTAR, 1.2)
    return Drawing(body, 32, 32)


def rock(rng: Random, size: int) -> Drawing:
    """A broken lump with a lit facet."""
    outline = blob(rng, (0, 0), (size * rng.uniform(0.85, 1.1), size * rng.uniform(0.7, 0.95)), 6, 0.2)
    outline = [corner.rotate(size * 37) for corner in outline]
    colour = mix(STONE, rng.choice(("#7f7d74", "#e6dcc2", "#a39878")), rng.uniform(0, 0.6))
    top = [corner * 0.68 - Vector2(size * 0.16) for corner in outline]
    body = path(trace(outline), mix(colour, "#4a4650", 0.28), "#3d342b", 1.1)
    body += path(trace(top), mix(colour, "#fff8e2", 0.22))
    return Drawing(body, size * 1.4, size * 1.4, 1 + size / 9)


def boulder(rng: Random) -> Drawing:
    """What joins two walls that touch only at a corner."""
    return Drawing(stone(rng, (0, 0), 44, 42), 25, 25)


def _cuts(rng: Random, start: float, end: float, length: float) -> Iterator[tuple[float, float]]:
    """A span cut unevenly into pieces of about `length`."""
    count = max(1, round((end - start) / length))
    step = (end - start) / count
    joints = [start + step * (index + rng.uniform(-0.2, 0.2)) for index in range(1, count)]
    return pairwise([start, *joints, end])


def flags(rng: Random) -> Drawing:
    """A quarter of a square of paving: pale and flat, so that it is never taken for a wall."""
    body = rect((-20.5, -20.5, 41, 41), "#bfae8b")
    upright = rng.random() < 0.5
    for top, bottom in _cuts(rng, -20, 20, rng.choice((20, 20, 40))):
        for left, right in _cuts(rng, -20, 20, rng.choice((20, 40))):
            outline = _octagon(rng, right - left - 1.8, bottom - top - 1.8, 2.4, 0.7)
            corners = [corner + Vector2((left + right) / 2, (top + bottom) / 2) for corner in outline]
            corners = [Vector2(y, x) for x, y in corners] if upright else corners
            colour = mix("#dccca6", rng.choice(("#b9b09a", "#eadfc2", "#cdb88c")), rng.uniform(0, 0.5))
            body += path(trace(corners), colour) + path(trace(corners), "none", "#6b563e", 0.7, 0.22)
    return Drawing(body, 21, 21)


def paving(patch: Patch, x: int, y: int) -> Iterator[Stamp]:
    """A floor runs on under a wall or a fence as far as its middle."""
    wall = patch.at(x, y) in WALL + FENCES
    if not wall and patch.beds[x, y] != "_":
        return
    rng = chance_at(x, y, 1)
    for dx, dy in _CORNERS:
        touching = ((x + dx, y), (x, y + dy), (x + dx, y + dy))
        if not wall or any(patch.beds[s] == "_" and patch.at(*s) not in WALL + FENCES for s in touching):
            yield stamp(rng, flags, 20, (x * UNIT + _HALF + dx * 20, y * UNIT + _HALF + dy * 20))


def footing(patch: Patch, x: int, y: int) -> Iterator[Rect]:
    """The ground a wall square covers, in units: its middle, and whatever joins it to its neighbours."""

    def span(step: int, square: int) -> tuple[int, int]:
        start, length = ((0, _INSET), (_INSET, UNIT - 2 * _INSET), (UNIT - _INSET, _INSET))[step + 1]
        return square * UNIT + start, length

    for dy in (-1, 0, 1):
        for dx in (-1, 0, 1):
            if not (patch.at(x + dx, y) + patch.at(x, y + dy) + patch.at(x + dx, y + dy)).strip(WALL):
                (left, width), (top, height) = span(dx, x), span(dy, y)
                yield Rect(left, top, width, height)


def _block(rng: Random, at: Point, width: float, height: float, base: str = STONE) -> Stamp:
    # Sizes go in steps, so that a few dozen sprites build every wall.
    return stamp(rng, block, 4, at, round(width / 4) * 4, round(height / 4) * 4, base)


def wall_core(patch: Patch, x: int, y: int) -> Iterator[Stamp]:
    rng = chance_at(x, y, 2)
    for dx, dy in _CORNERS:
        joined = [patch.at(*square) in WALL for square in ((x + dx, y), (x, y + dy), (x + dx, y + dy))]
        if all(joined):
            yield stamp(rng, core, 8, (x * UNIT + _HALF + dx * 20, y * UNIT + _HALF + dy * 20))
        elif joined == [False, False, True] and dy > 0:
            yield stamp(rng, boulder, 3, (x * UNIT + _HALF + dx * _HALF, (y + 1) * UNIT))


def wall_faces(patch: Patch, x: int, y: int) -> Iterator[Stamp]:
    """A course of blocks along each open side."""
    rng = chance_at(x, y, 3)
    centre, depth = Vector2(x * UNIT + _HALF, y * UNIT + _HALF), _HALF - _INSET

    def wall(step: Vector2) -> bool:
        return patch.at(x + int(step.x), y + int(step.y)) in WALL

    for along, out in (((1, 0), (0, -1)), ((1, 0), (0, 1)), ((0, 1), (-1, 0)), ((0, 1), (1, 0))):
        if wall(Vector2(out)):
            continue
        ends: list[float] = []
        for sign in (-1, 1):
            step = Vector2(along) * sign
            if not wall(step):  # an outer corner, whose block belongs to the level course
                ends.append(sign * depth * along[0])
            elif wall(step + out):  # an inner corner, which this course turns
                ends.append(sign * (_HALF + _INSET + depth * along[0]))
            else:  # the next square's course goes on from a joint that both agree on
                joint = speckle(x + along[0] * (sign > 0), y + along[1] * (sign > 0), out[0] + 2 * out[1])
                ends.append(sign * _HALF + joint * 11)
        for start, end in _cuts(rng, ends[0], ends[1], 31) if ends[0] < ends[1] else ():
            at = centre + Vector2(along) * (start + end) / 2 + Vector2(out) * depth / 2
            yield _block(rng, at, *((end - start, depth) if along[0] else (depth, end - start)))


def wall_coping(patch: Patch, x: int, y: int) -> Iterator[Stamp]:
    """Pale cap stones down the middle of a wall one square thick."""
    rng = chance_at(x, y, 4)
    centre = Vector2(x * UNIT + _HALF, y * UNIT + _HALF)

    def wall(dx: int, dy: int) -> bool:
        return patch.at(x + dx, y + dy) in WALL

    if any(wall(dx, 0) and wall(0, dy) and wall(dx, dy) for dx, dy in _CORNERS):
        return
    for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        if wall(dx, dy) and rng.random() < 0.9:
            at = centre + Vector2(dx, dy) * 27 + (rng.uniform(-1.5, 1.5), rng.uniform(-1.5, 1.5))
            yield _block(rng, at, 24 + 4 * abs(dx), 24 + 4 * abs(dy), _COPING)
    yield _block(rng, centre, 28, 28, _COPING)
