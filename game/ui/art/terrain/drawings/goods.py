"""Drawings of wagons, tables, wells, fires, barrels and treasure, laid out as in `buildings`."""

from random import Random

from pygame import FRect, Vector2

from game.ui.art.paint import BROWN, INK, Point, blob, circle, group, line, mix, path, rect, smooth, trace
from game.ui.art.terrain.drawings.bridges import GRAIN, PALE_TIMBER, SEAM, TIMBER
from game.ui.art.terrain.drawings.buildings import steps
from game.ui.art.terrain.drawings.masonry import stone
from game.ui.art.terrain.drawings.stamps import Drawing
from game.ui.art.terrain.fields import speckle
from game.ui.art.terrain.patch import UNIT, chance_at


def _boards(box: FRect, width: float, view: FRect) -> str:
    width = box.height / round(box.height / width)
    body = rect(tuple(box), TIMBER, INK, 1.5, radius=2)
    for index, top in steps(box.top, box.bottom - 1, width, view.top, view.bottom):
        colour = mix(PALE_TIMBER, "#a87843", 0.5 + speckle(index, 0, 4) / 2)
        body += rect((box.left + 1, top, box.width - 2, width), colour, SEAM, 0.8)
        for step, left in steps(box.left + 4, box.right - 40, 44, view.left, view.right):
            chance = speckle(step, index, 5)
            x, y = left + 4 + chance * 4, top + width * (0.5 + chance / 4)
            streak = f"M{x:.1f} {y:.1f}q14 {chance * 2:.1f} 28 0"
            body += path(streak, "none", GRAIN, 0.7, 0.4)
    return body


def _spots(box: FRect, step: float, view: FRect) -> list[tuple[Random, Vector2]]:
    """Evenly spread places in `box` near `view`, each with its own chances."""
    across, down = (side / max(1, int(side / step)) for side in box.size)
    return [
        (chance_at(column, row, int(box.width) % 200), Vector2(x + across / 2, y + down / 2))
        for row, y in steps(box.top, box.bottom - 1, down, view.top, view.bottom)
        for column, x in steps(box.left, box.right - 1, across, view.left, view.right)
    ]


def _sack(rng: Random, at: Point) -> str:
    outline = smooth(blob(rng, (0, 0), (15, 11), 6, 0.12), 2)
    body = path(trace(outline), mix("#e6d8b2", "#c9b384", rng.random()), INK, 1.1)
    return group(body + path("M8 -3l4 3l-4 3M-7 3q5 3 10 1", "none", BROWN), at, rng.uniform(-40, 40))


def _cask(at: Point, radius: float, angle: float) -> str:
    lid = radius * 0.76
    body = circle((0, 0), radius, TIMBER, INK, 1.3) + circle((0, 0), lid, PALE_TIMBER, "#3d342b", 1.7)
    body += "".join(line(((x * lid, -lid * 0.88), (x * lid, lid * 0.88)), GRAIN, 0.8) for x in (-0.35, 0.35))
    return group(body + circle((0, lid * 0.5), 1.5, SEAM), at, angle)


def wagon(rng: Random, length: float, breadth: float, view: FRect) -> str:
    x, y = length / 2 - 4, breadth / 2 - 5
    bed = FRect(-x, 8 - y, 2 * x - min(34, length * 0.2), 2 * y - 16)
    body = ""
    for side in (-1, 1):
        shaft = ((bed.right - 4, side * 15), (x, side * 11))
        body += line(shaft, INK, 6) + line(shaft, "#a87843", 3.6)
        for share in (0.22, 0.78) if length > 80 else (0.5,):
            hub = Vector2(bed.left + bed.width * share, side * (y - 3))
            body += rect((hub.x - 3, hub.y - 7, 6, 14), TIMBER, INK, 1, radius=2)
            body += rect((hub.x - 20, hub.y - 3.5, 40, 7), "#55483c", INK, 1.2, radius=3)
    body += _boards(bed, 9, view) + rect(tuple(bed.inflate(-3, -3)), "none", "#7a532f", 4)
    body += rect(tuple(bed), "none", INK, 1.5, radius=2)
    for chance, at in _spots(bed.inflate(-8, -6), 23, view):
        at += (chance.uniform(-2, 2), chance.uniform(-2, 2))
        body += chance.choice((_sack(chance, at), _sack(chance, at), _cask(at, 11, at.x), ""))
    return body


def table(rng: Random, length: float, breadth: float, view: FRect) -> str:
    top = FRect(5 - length / 2, 17 - breadth / 2, length - 10, breadth - 34)
    body = "".join(
        rect((top.left + 7, y, top.width - 14, 10), "#94693d", INK, 1.2, radius=2)
        for y in (top.top - 13, top.bottom + 3)
    )
    body += _boards(top, 11, view)
    for chance, at in _spots(top.inflate(-8, -4), 30, view):
        at += (chance.uniform(-4, 4), chance.uniform(-9, 9))
        plate = circle(at, 8, "#dcdcd2", INK, 1) + circle(at, 5, "#c4c4ba", "#77756c", 0.6)
        mug = (
            line((at, at + Vector2(7, 2)), INK, 2.4)
            + circle(at, 4.6, "#a9b1b6", INK)
            + circle(at, 2.8, "#6b3d1c")
        )
        loaf = path(trace(smooth(blob(chance, (0, 0), (11, 6), 6, 0.08), 2)), "#dfae62", INK)
        body += chance.choice(
            (plate, mug, group(loaf + path("M-4 -3l-1 6M3 -3l-1 6", "none", GRAIN), at, at.x))
        )
    return body


def _ring(radii: Vector2, size: float, view: FRect) -> str:
    """Stones round an ellipse."""
    count, body = round(3.2 * (radii.x + radii.y) / size), ""
    for index in range(count):
        out = Vector2(0, 1).rotate(index * 360 / count)
        at = out.elementwise() * radii
        if view.inflate(2 * size, 2 * size).collidepoint(at):
            body += stone(
                chance_at(index, 0, 9),
                at,
                size + 1,
                size * 0.78,
                "#c9c0aa",
                (index * 360 / count + 90) % 180 - 90,
            )
    return body


def _ellipse(radii: Vector2, fill: str, opacity: float = 1, at: Point = (0, 0)) -> str:
    return group(f'<ellipse rx="{radii.x}" ry="{radii.y}" fill="{fill}" opacity="{opacity}"/>', at)


def well(rng: Random, length: float, breadth: float, view: FRect) -> str:
    radii = Vector2(length, breadth) / 2 - Vector2(13)
    body = _ellipse(radii + Vector2(8), "#1c1a24", 0.3, (4, 5)) + _ellipse(radii + Vector2(6), "#40382f")
    body += _ellipse(radii - Vector2(4), "#1c3238") + _ellipse(radii - Vector2(12), "#457f88", 1, (3, 4))
    body += path("M-2 11q6 3 12 -2", "none", "#cfe6dc", 1.3, 0.7) + _ring(radii, 18, view)
    reach = radii.y + 9
    body += rect((-3.5, -reach, 7, 2 * reach), TIMBER, INK, 1.2, radius=2)
    body += "".join(rect((-5.5, y, 11, 3), "#dcc690", SEAM, 0.7, radius=1.5) for y in (-6, -3, 0, 3))
    return body + "".join(
        rect((-6, y - 5, 12, 10), PALE_TIMBER, INK, 1.2, radius=2) for y in (3 - reach, reach - 3)
    )


def lever(rng: Random, length: float, breadth: float, view: FRect) -> str:
    """One on each square, since any of them serves."""
    xs, ys = ([(n + 0.5) * UNIT - side / 2 for n in range(round(side / UNIT))] for side in (length, breadth))
    near, one = view.inflate(UNIT, UNIT), _lever()
    return "".join(group(one, (x, y)) for x in xs for y in ys if near.collidepoint(x, y))


def _lever() -> str:
    body = rect((-24, -15, 54, 40), "#1c1a24", opacity=0.3, radius=5)
    body += rect((-27, -19, 54, 38), "#8c8a86", INK, 1.6, radius=4) + rect(
        (-18, -4, 36, 8), "#1c1a24", radius=4
    )
    body += "".join(_ellipse(Vector2(2), INK, 1, (x, y)) for x in (-20, 20) for y in (-10, 10))
    body += line(((-4, 0), (17, -25)), INK, 9) + line(((-4, 0), (17, -25)), PALE_TIMBER, 5.5)
    return body + _ellipse(Vector2(8.5), INK, 1, (18, -26)) + _ellipse(Vector2(6.8), "#c8452c", 1, (18, -26))


def campfire(rng: Random, length: float, breadth: float, view: FRect) -> str:
    radii = Vector2(length, breadth) / 2 - Vector2(12)
    body = "".join(_ellipse(radii + Vector2(glow), "#ffc060", 0.12) for glow in (26, 19, 12))
    body += _ellipse(radii, "#3d3029") + _ellipse(radii * 0.66, "#8a3d1c", 0.7)
    hearths = min(20, round(length / breadth))
    for hearth in range(hearths):
        fire = ""
        for log in range(5):
            tip = Vector2(21, 0).rotate(log * 72 + rng.uniform(-14, 14))
            fire += line(((0, 0), tip), INK, 7.5) + line(((0, 0), tip), "#7a532f", 5)
        for size, colour, edge in (
            (18, "#cf4f20", "#6e2410"),
            (12.5, "#f09a30", "none"),
            (7, "#ffe9a0", "none"),
        ):
            tips = blob(rng, (0, 0), (size, size), 7, 0.25)
            tongues = "".join(f"Q{tip.x * 0.4:.1f} {tip.y * 0.4:.1f} {tip.x:.1f} {tip.y:.1f}" for tip in tips)
            fire += path(f"M{tips[-1].x:.1f} {tips[-1].y:.1f}{tongues}Z", colour, edge)
        body += group(fire, ((hearth + 0.5 - hearths / 2) * (length - 24) / hearths, 0), 0, radii.y / 28)
    return body + _ring(radii, 14, view)


def barrels(rng: Random) -> Drawing:
    """A square's worth of stores."""
    crate = rect((-15, -15, 30, 30), PALE_TIMBER, INK, 1.3, radius=1.5) + rect(
        (-11, -11, 22, 22), "#a87843", SEAM
    )
    crate += line(((-10, -10), (10, 10)), SEAM, 5.5) + line(((-10, -10), (10, 10)), PALE_TIMBER, 3.8)
    body, odd = "", rng.randrange(6)
    for index, (x, y) in enumerate(((-18, -18), (18, -18), (-18, 18), (18, 18))):
        at = (x + rng.uniform(-2, 2), y + rng.uniform(-2, 2))
        body += (
            group(crate, at, rng.uniform(-12, 12))
            if index == odd
            else _cask(at, rng.uniform(14, 17), x * y * odd)
        )
    return Drawing(body, 40, 40, 5)


def coins(rng: Random) -> Drawing:
    """A handful of a hoard, which lies low enough to walk over."""
    body = ""
    for _ in range(20):
        at = Vector2(21 * rng.random() ** 0.55, 0).rotate(rng.uniform(0, 360))
        body += circle(at, 3.4, mix("#c99a3c", "#fbe9a6", rng.random() - (at.x + at.y) / 90), "#7a5218", 0.7)
    if rng.random() < 0.35:
        gem = blob(rng, (rng.uniform(-9, 9), rng.uniform(-9, 9)), (4.5, 4.5), 5, 0.1)
        body += path(trace(gem), rng.choice(("#b83a44", "#3f9a80", "#e8f0f4")), INK, 0.9)
    return Drawing(body, 26, 26, 1.2)
