"""Drawings of houses, tents and gates.

Each lies along the x axis about its own centre, `length` by `breadth` units. `view` is the part wanted, so
that a roof of any size costs only as much as shows.
"""

import math
from random import Random

from pygame import FRect, Vector2

from game.ui.art.paint import INK, STEEL, circle, group, line, mix, path, rect, trace
from game.ui.art.terrain.drawings.bridges import PALE_TIMBER, SEAM, TIMBER
from game.ui.art.terrain.drawings.masonry import stone
from game.ui.art.terrain.fields import speckle

_ROOFS = (
    ("#a3a39d", "#646872", "#7d8a66"),  # slate
    ("#bb9270", "#825c49", "#8f8f66"),  # tile
    ("#b49a70", "#735e45", "#7d8a66"),  # shingle
)


def steps(start: float, end: float, step: float, low: float, high: float) -> list[tuple[int, float]]:
    """The number and place of each step from `start` to `end` that comes between `low` and `high`."""
    first = max(0, math.floor((low - start) / step) - 1)
    last = min(math.ceil((end - start) / step), math.ceil((high - start) / step) + 1)
    return [(index, start + index * step) for index in range(first, last)]


def _tile(left: float, top: float, width: float, depth: float, colour: str) -> str:
    # Corners are clipped, not rounded: curves are slow to render, and a roof has hundreds of tiles.
    data = f"M{left:.1f} {top + 1:.1f}l1 -1h{width - 1:.1f}v{depth - 1:.1f}l-1 1h{1 - width:.1f}z"
    return path(data, colour)


def house(rng: Random, length: float, breadth: float, view: FRect) -> str:
    sunny, shady, stain = rng.choice(_ROOFS)
    x, y = length / 2 - 2, breadth / 2 - 2
    body = rect((-x, -y, 2 * x, 2 * y), "#3a3531", INK, 2.4)
    for side, base, low, high in ((-1, sunny, view.top, view.bottom), (1, shady, -view.bottom, -view.top)):
        tones = [
            mix(base, other, share) for other in (stain, "#3d3a40", "#e0dac6") for share in (0.04, 0.12, 0.22)
        ]
        for course, eave in steps(-y, -4, 12, low, high):  # from the eave up, each over the last
            for index, start in steps(-x - course % 2 * 7.5, x, 15, view.left, view.right):
                left, right, chance = (
                    max(-x, start) + 0.4,
                    min(x, start + 15) - 0.4,
                    speckle(index, course, side),
                )
                colour = tones[int(chance * 997) % len(tones)]
                depth = min(11.2, -eave)
                if right - left > 1:
                    top = eave + 0.3 if side < 0 else -eave - depth - 0.3
                    body += _tile(left, top, right - left, depth, colour)
    for index, start in steps(-x, x, 18, view.left, view.right):
        colour = mix(sunny, "#d8d0bc", 0.35 + speckle(index, 0, 2) * 0.2)
        body += rect((start, -5, min(18, x - start), 10), colour, INK, 1, radius=2)
    for end in (-x, x):
        body += rect((end - 2.5, -y - 1, 5, 2 * y + 2), TIMBER, INK, 1.1, radius=1.5)
    if length > 80:
        at = Vector2(x * rng.choice((-0.55, 0.55)), min(y * 0.5, 40))
        body += rect((at.x - 9, at.y - 8, 30, 30), "#14121a", opacity=0.35, radius=4) + stone(rng, at, 27, 27)
        body += rect((at.x - 6.5, at.y - 6.5, 13, 13), INK, radius=1)
    return body


def tent(rng: Random, length: float, breadth: float, view: FRect) -> str:
    """A pavilion of striped canvas, hipped at both ends."""
    x, y = length / 2 - 7, breadth / 2 - 7
    stripe, ridge = rng.choice(("#a8685a", "#8f8a66", "#b89a58")), x - y
    body = ""
    for across, down in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
        peg = (across * (x + 4), down * (y + 4))
        body += line(((across * x, down * y), peg), INK, 1.2) + circle(peg, 2.2, TIMBER, INK, 0.9)
    corners = [Vector2(-x, -y), Vector2(x, -y), Vector2(x, y), Vector2(-x, y)]
    poles = [Vector2(-ridge, 0), Vector2(ridge, 0), Vector2(ridge, 0), Vector2(-ridge, 0)]
    for side, gloom in enumerate((0.04, 0.27, 0.35, 0.1)):
        start, end, first, last = corners[side], corners[side - 3], poles[side], poles[side - 3]
        count = min(41, int(start.distance_to(end) / 40) * 2 + 3)
        for index in range(count):
            near, far = index / count, (index + 1) / count
            a, b = start.lerp(end, near), start.lerp(end, far)
            scallop = (a + b) / 2 + (b - a).normalize().rotate(-90) * 5
            panel = trace((b, first.lerp(last, far), first.lerp(last, near), a), close=False)
            panel += f"Q{scallop.x:.1f} {scallop.y:.1f} {b.x:.1f} {b.y:.1f}Z"
            body += path(panel, mix(stripe if index % 2 else "#f3e8c8", "#3a3040", gloom), "#4a3a2c", 0.9)
    body += "".join(line(seam, INK, 1.4) for seam in (*zip(corners, poles, strict=True), poles[:2]))
    return body + "".join(circle(pole, 4.2, "#d9b04c", INK, 1.2) for pole in poles[:2])


def _leaf(length: float, thickness: float, low: float, high: float) -> str:
    """A gate's leaf, from its hinge at the origin along the x axis."""
    half = thickness / 2
    body = rect((0, -half, length, thickness), TIMBER, INK, 1.5, radius=1.5)
    for index, start in steps(0, length - 2, 10, low, high):
        colour = mix(PALE_TIMBER, TIMBER, 0.4 + speckle(index, 0, 3) * 0.35)
        body += rect((start, -half + 1, min(10, length - start), thickness - 2), colour, SEAM, 0.9)
    for band in (-half * 0.55, half * 0.55) if thickness > 20 else (0,):
        body += rect((1, band - 2, length - 2, 4), "#55565c", INK, 0.8)
        body += "".join(circle((x, band), 1, STEEL) for _, x in steps(5, length - 3, 10, low, high))
    return body


def _gateposts(rng: Random, length: float, depth: float) -> str:
    return "".join(stone(rng, (end * (length / 2 + 3), 0), 25, depth, "#dcd3bc") for end in (-1, 1))


def shut_gate(rng: Random, length: float, breadth: float, view: FRect) -> str:
    half, depth = length / 2, breadth - 40
    body = group(_leaf(length, depth, view.left + half, view.right + half), (-half, 0))
    body += line(((0, -depth / 2), (0, depth / 2)), INK, 2.4)
    body += rect((-24, -4.5, 48, 9), "#5d4128", INK, 1.3, radius=2) + line(((-21, -2), (21, -2)), PALE_TIMBER)
    return body + _gateposts(rng, length, breadth - 18)


def open_gate(rng: Random, length: float, breadth: float, view: FRect) -> str:
    """The leaves are folded back, so the way through looks as open as it is."""
    half, reach = length / 2, min(length / 2, breadth / 2 + 14)
    body = rect((-half, -5, length, 10), "#8f8570", "#4a4136", 1, 0.45, 2)
    for end in (-1, 1):
        body += group(_leaf(reach, 9, 0, reach), (end * (half - 7), 0), 90 + end * 7)
    return body + _gateposts(rng, length, 34)
