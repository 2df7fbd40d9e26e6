"""Fences and low walls. They run through the middle of their squares, so a fighter stands astride."""

from collections.abc import Iterator
from random import Random

from pygame import Vector2

from game.model.grid import Square
from game.ui.art.paint import INK, blob, circle, line, mix, path, smooth, trace
from game.ui.art.terrain.drawings.bridges import GRAIN, TIMBER
from game.ui.art.terrain.drawings.masonry import MORTAR, WALL
from game.ui.art.terrain.drawings.stamps import Drawing, Stamp, stamp
from game.ui.art.terrain.patch import AROUND, FENCES, SIDES, UNIT, Patch, chance_at, middle_of

_JOINED = UNIT // 2
_LOOSE = 28  # an end stops short of its square's side
_BUTTED = 54  # and one that meets a wall runs in under it


def arms(patch: Patch, x: int, y: int) -> dict[Square, int]:
    """The ways a fence or low wall runs from the middle of its square, and how many units each."""

    if not patch.is_on_map(x, y):
        return {}

    def holds(dx: int, dy: int, symbols: str = FENCES) -> bool:
        return patch.at(x + dx, y + dy) in symbols and patch.is_on_map(x + dx, y + dy)

    found = {way: _JOINED for way in SIDES if holds(*way)}
    for dx, dy in SIDES:
        # It joins a wall, or the map's edge, that it runs at, and not one that it runs along.
        stopped = holds(dx, dy, WALL) or not patch.is_on_map(x + dx, y + dy)
        if stopped and (holds(-dx, -dy) or not (holds(dy, dx) or holds(-dy, -dx))):
            found[dx, dy] = _BUTTED
    for dx, dy in AROUND[len(SIDES) :]:
        # Cornerwise it leaves a gap, since a fighter can step between the two squares.
        if len(found) < 2 and holds(dx, dy) and not (holds(dx, 0) or holds(0, dy)):
            found[dx, dy] = _LOOSE
    if len(found) < 2:
        dx, dy = next(iter(found), (1, 0))
        return {(dx, dy): _LOOSE, (-dx, -dy): _LOOSE} | found
    return found


def rails(rng: Random, dx: int, dy: int, reach: int) -> Drawing:
    """Two split rails about the middle of an arm."""
    half = Vector2(dx, dy) * reach / 2
    aside, body = half.normalize().rotate(90), ""
    for side in (-1, 1):
        ends = [half * end + aside * (side * 5 + rng.uniform(-1.2, 1.2)) for end in (-1, 1)]
        body += line(ends, INK, 7.6) + line(ends, mix("#b98d55", "#d9b47a", rng.random()), 5)
        body += line([end.lerp((0, 0), 0.1) - Vector2(1) for end in ends], "#f6e2b0", 1.2, 0.7)
    return Drawing(body, abs(half.x) + 11, abs(half.y) + 11, 4.5)


def stake(rng: Random, radius: int) -> Drawing:
    body = path(trace(smooth(blob(rng, (0, 0), (radius + 1, radius + 1), 6, 0.1), 1)), TIMBER, INK, 1.5)
    body += circle((-0.8, -0.8), radius * 0.6, "#dcbb82", GRAIN, 0.8) + circle((-0.8, -0.8), 1.1, GRAIN)
    return Drawing(body, radius + 3, radius + 3, 3)


def _cobble(rng: Random, at: Vector2, size: float, base: str) -> str:
    outline = smooth(blob(rng, (0, 0), (size * rng.uniform(0.9, 1.15), size), 5, 0.2), 1)
    colour = mix(base, rng.choice(("#8f8b70", "#efe4c6", "#8c9660")), rng.uniform(0, 0.5))
    body = path(trace([at + corner for corner in outline]), colour, "#3d342b", 1.1)
    return body + path(
        trace([at + corner * 0.5 - Vector2(1.3) for corner in outline]), "#fff8e2", opacity=0.3
    )


def bedding(rng: Random, dx: int, dy: int, reach: int) -> Drawing:
    """The dark heart of a low wall, which casts its shadow."""
    half = Vector2(dx, dy) * reach / 2
    body = line((-half, half - half.normalize() * 6), MORTAR, 23)
    return Drawing(body, abs(half.x) + 14, abs(half.y) + 14, 4.5)


def drystone(rng: Random, dx: int, dy: int, reach: int) -> Drawing:
    """Field stones, half as wide as a wall and not dressed, so that it is never taken for one."""
    half = Vector2(dx, dy) * reach / 2
    aside, count, body = half.normalize().rotate(90), round(half.length() / 6), ""
    for offset, first, size, base in (
        (-7, 0.3, 8, "#b3a98f"),
        (7, 0.7, 8, "#a39a83"),
        (0, 0.5, 6.5, "#ddd2b4"),
    ):
        for index in range(count):
            at = half * (2 * (index + first) / count - 1) + aside * (offset + rng.uniform(-1, 1))
            body += _cobble(rng, at, size, base)
    return Drawing(body, abs(half.x) + 18, abs(half.y) + 18)


def cairn(rng: Random) -> Drawing:
    """The stones where a low wall's arms meet."""
    body = "".join(_cobble(rng, Vector2(8, 0).rotate(45 + 90 * turn), 8, "#aca28a") for turn in range(4))
    return Drawing(body + _cobble(rng, Vector2(), 7.5, "#ddd2b4"), 19, 19)


def _along_arms(patch: Patch, x: int, y: int) -> Iterator[tuple[Vector2, int, int, int]]:
    for (dx, dy), reach in arms(patch, x, y).items():
        yield middle_of(x, y) + Vector2(dx, dy) * reach / 2, dx, dy, reach


def below(patch: Patch, x: int, y: int) -> Iterator[Stamp]:
    """A fence's rails, or a low wall's bedding."""
    rng, draw = chance_at(x, y, 13), rails if patch.at(x, y) == "+" else bedding
    for arm in _along_arms(patch, x, y):
        yield stamp(rng, draw, 3 if draw is rails else 1, *arm)


def above(patch: Patch, x: int, y: int) -> Iterator[Stamp]:
    """A fence's stakes, or a low wall's stones."""
    rng, middle = chance_at(x, y, 14), middle_of(x, y)
    if not patch.is_on_map(x, y):
        return
    if patch.at(x, y) == "|":
        yield from (stamp(rng, drystone, 3, *arm) for arm in _along_arms(patch, x, y))
        yield stamp(rng, cairn, 4, middle)
        return
    yield stamp(rng, stake, 3, middle, 9)
    for way, reach in arms(patch, x, y).items():
        if reach == _LOOSE or (reach == _JOINED and way > (0, 0)):  # two squares share the stake between them
            yield stamp(rng, stake, 3, middle + Vector2(way) * reach, 9 if reach == _LOOSE else 6)
