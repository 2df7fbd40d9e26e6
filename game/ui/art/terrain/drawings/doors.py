"""Doors, shut and open, hung between jambs in whatever wall they are in."""

from collections.abc import Iterator
from random import Random

from pygame import Vector2

from game.ui.art.paint import GOLD, INK, STEEL, circle, group, line, mix, path, rect
from game.ui.art.terrain.drawings.bridges import SEAM
from game.ui.art.terrain.drawings.masonry import WALL, stone
from game.ui.art.terrain.drawings.props import MIRROR
from game.ui.art.terrain.drawings.stamps import Design, Drawing, Stamp, stamp
from game.ui.art.terrain.patch import DOORS, FENCES, Patch, chance_at, middle_of

OAK = "#a85c32"
_IRON = "#3f4048"


def is_upright(patch: Patch, x: int, y: int) -> bool:
    """Whether a door's wall runs north to south. Masonry tells more than another door, a fence or a tree."""
    north, east, south, west = (
        (symbol in WALL + FENCES + "T") + (symbol in WALL and symbol not in DOORS)
        for symbol in patch.beside(x, y)
    )
    return (min(north, south), north + south) > (min(east, west), east + west)


def _laid(body: str, upright: int, across: float, down: float, height: float = 0) -> Drawing:
    """A drawing made for a wall that runs east to west, turned if this one does not."""
    if upright:
        return Drawing(MIRROR.format(body), down, across, height)
    return Drawing(body, across, down, height)


def _leaf(rng: Random, length: int, depth: int) -> str:
    """Planks and iron straps, from the hinge at the origin along the x axis."""
    half, body = depth / 2, ""
    for left in range(0, length, 10):
        body += rect((left, -half, 10, depth), mix(OAK, "#cf8a4c", rng.uniform(0, 0.6)), SEAM, 1)
    for y in (-half * 0.58, half * 0.58) if depth > 20 else (0,):
        body += rect((0, y - 2, length * 0.72, 4), _IRON, INK, 0.6, radius=2)
        body += "".join(circle((x, y), 1.1, STEEL) for x in range(15, int(length * 0.7), 10))
    return body + rect((0, -half, length, depth), "none", INK, 2, radius=1)


def sill(rng: Random, upright: int) -> Drawing:
    body = rect((-40, -15, 80, 30), "#d9cba8", "#6b563e", 1.1) + line(
        ((-39, -12), (39, -12)), "#fff8e2", 1.5, 0.6
    )
    return _laid(body + path("M-14 2q14 5 28 -1M-9 -5q9 3 19 0", "none", "#8f7d5c", 1, 0.5), upright, 42, 17)


def shut(rng: Random, upright: int, hinge: int) -> Drawing:
    body = _leaf(rng, 80, 38) + circle((60, 0), 6, "none", INK, 4.6) + circle((60, 0), 6, "none", GOLD, 2.4)
    return _laid(group(body, (40 * hinge, 0), 90 + 90 * hinge), upright, 42, 21, 5)


def ajar(rng: Random, upright: int, hinge: int, inward: int) -> Drawing:
    """The leaf stands back by its jamb, so that the way through looks as open as it is."""
    body = group(_leaf(rng, 50, 12), (hinge * 24, inward * 6), inward * (90 - hinge * 8))
    return _laid(body, upright, 42, 60, 4)


def jamb(rng: Random, upright: int) -> Drawing:
    return _laid(stone(rng, (0, 0), 21, 64, "#e0d6bd"), upright, 13, 35, 2.5)


def sills(patch: Patch, x: int, y: int) -> Iterator[Stamp]:
    yield Stamp(Design(sill, 0, (is_upright(patch, x, y),)), *middle_of(x, y))


def hung(patch: Patch, x: int, y: int) -> Iterator[Stamp]:
    """A door's leaf and jambs. Two side by side make a double door, and a leaf opens towards a floor."""
    rng, middle, upright = chance_at(x, y, 15), middle_of(x, y), is_upright(patch, x, y)
    dx, dy = (0, 1) if upright else (1, 0)
    jambs = [end for end in (-1, 1) if patch.at(x + dx * end, y + dy * end) not in DOORS]
    hinge = jambs[0] if jambs else -1
    if patch.at(x, y) == "D":
        yield stamp(rng, shut, 2, middle, upright, hinge)
    else:
        inward = -1 if patch.at(x - dy, y - dx) == "_" != patch.at(x + dy, y + dx) else 1
        yield stamp(rng, ajar, 2, middle, upright, hinge, inward)
    for end in jambs:
        yield stamp(rng, jamb, 3, middle + Vector2(dx, dy) * end * 39, upright)
