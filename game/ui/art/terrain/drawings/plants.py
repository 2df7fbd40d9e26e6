"""Drawings of what grows."""

from random import Random

from pygame import Vector2

from game.ui.art.paint import Point, blob, circle, line, mix, path, trace
from game.ui.art.terrain.drawings.stamps import Drawing

_FOLIAGE = (("#44663f", "#b4c06c"), ("#3b6144", "#9fba70"), ("#4b683a", "#c2c268"))


def _clump(rng: Random, centre: Point, radius: float) -> str:
    """The scalloped outline of a mass of leaves."""
    lobes = max(7, int(radius / 2.2))
    corners = blob(rng, centre, (radius, radius), lobes, 0.11)
    data = f"M{corners[-1].x:.1f} {corners[-1].y:.1f}"
    for start, end in zip([corners[-1], *corners], corners, strict=False):
        bulge = (start + end) / 2 + (end - start).rotate(-90) * 0.55
        data += f"Q{bulge.x:.1f} {bulge.y:.1f} {end.x:.1f} {end.y:.1f}"
    return data + "Z"


def tree(rng: Random, radius: int) -> Drawing:
    dark, bright = rng.choice(_FOLIAGE)
    body = path(_clump(rng, (0, 0), radius * 0.85), "#39563a", "#1f2b1e", 1.8)
    for distance, count, height in ((0.56, 8, 0.0), (0.29, 5, 0.2), (0.0, 1, 0.38)):
        shadows = leaves = ""
        turn = rng.uniform(0, 360)
        for index in range(count):
            out = Vector2(radius * distance * rng.uniform(0.85, 1.14), 0).rotate(
                turn + index * 360 / count + rng.uniform(-12, 12)
            )
            colour = mix(
                dark, bright, 0.22 + height - (out.x + out.y) / radius * 0.32 + rng.uniform(-0.06, 0.06)
            )
            centre, size = out - Vector2(radius * height * 0.2), radius * rng.uniform(0.25, 0.36)
            shadows += circle(centre + Vector2(2, 3), size * 1.08, "#14261c", opacity=0.26)
            leaves += path(_clump(rng, centre, size), colour, "#2b4029")
            leaves += path(
                _clump(rng, centre - Vector2(size * 0.22), size * 0.52), mix(colour, "#dfe08e", 0.24)
            )
            ticks = [
                centre + Vector2(rng.uniform(-0.7, 0.4), rng.uniform(-0.3, 0.6)) * size for _ in range(3)
            ]
            leaves += path(
                "".join(f"M{x:.1f} {y:.1f}q2 3 5 0" for x, y in ticks), "none", "#27402a", 0.9, 0.55
            )
        body += shadows + leaves
    return Drawing(body, radius * 1.14, radius * 1.14, radius * 0.17)


def shrub(rng: Random) -> Drawing:
    """Low and spiky, so that it is never taken for a tree."""
    body = ""
    tone = rng.choice(("#b9bd62", "#a3b862", "#c4b25a"))
    for length, count, lightness in ((17, 9, 0.2), (11.5, 6, 0.62)):
        turn = rng.uniform(0, 360)
        for index in range(count):
            tip = Vector2(length * rng.uniform(0.75, 1.1), 0).rotate(
                turn + index * 360 / count + rng.uniform(-9, 9)
            )
            left, right = tip * 0.6 + tip.rotate(90) * 0.36, tip * 0.6 - tip.rotate(90) * 0.36
            colour = mix("#56733c", tone, lightness - (tip.x + tip.y) / 60 + rng.uniform(-0.1, 0.1))
            leaf = f"M0 0Q{left.x:.1f} {left.y:.1f} {tip.x:.1f} {tip.y:.1f}Q{right.x:.1f} {right.y:.1f} 0 0Z"
            body += path(leaf, colour, "#2f4024", 0.8)
    if rng.random() < 0.35:
        for _ in range(4):
            body += circle((rng.uniform(-9, 9), rng.uniform(-9, 9)), 1.7, "#a8483a", "#3d2018", 0.5)
    return Drawing(body, 20, 20, 2)


def tufts(rng: Random) -> Drawing:
    body = ""
    for _ in range(rng.randint(1, 3)):
        x, y, tall = rng.uniform(-10, 10), rng.uniform(-4, 10), rng.uniform(4, 8)
        blades = (
            f"M{x - 2:.1f} {y:.1f}q0 {-tall / 2:.1f} -3 {-tall * 0.8:.1f}M{x:.1f} {y:.1f}l.5 {-tall:.1f}"
            f"M{x + 2:.1f} {y:.1f}q1 {-tall / 2:.1f} 4 {-tall * 0.7:.1f}"
        )
        body += path(blades, "none", rng.choice(("#46603a", "#46603a", "#e4e2a6")), 1, rng.uniform(0.35, 0.7))
    return Drawing(body, 17, 13)


def flowers(rng: Random) -> Drawing:
    colour = rng.choice(("#fff8e0", "#fff8e0", "#f3dc7c"))
    heads = [(rng.uniform(-16, 16), rng.uniform(-11, 11)) for _ in range(rng.randint(5, 10))]
    return Drawing(
        "".join(circle(head, rng.uniform(1.1, 1.9), colour, opacity=0.9) for head in heads), 19, 14
    )


def reeds(rng: Random) -> Drawing:
    body = ""
    for _ in range(11):
        foot = Vector2(rng.uniform(-7, 7), rng.uniform(0, 14))
        tip = foot + Vector2(0, -rng.uniform(10, 19)).rotate(foot.x * 3 + rng.uniform(-22, 22))
        body += line((foot, tip), rng.choice(("#3f5a34", "#6d8742")), 1.4)
        if rng.random() < 0.3:
            body += line((tip, tip.lerp(foot, 0.25)), "#5d3f29", 2.8)
    return Drawing(body, 22, 22)


def wheat(rng: Random) -> Drawing:
    """A row of ears half a square long."""
    body = ""
    lean = rng.uniform(4, 24)
    for x in range(-20, 20, 4):
        foot = Vector2(x + rng.uniform(-2, 2), 6 + rng.uniform(-3.5, 3.5))
        tip = foot + Vector2(0, -rng.uniform(9, 15)).rotate(lean + rng.uniform(-9, 9))
        body += line((foot, tip), "#86652a", 0.9, 0.6)
        body += line((tip, tip.lerp(foot, 0.35)), rng.choice(("#f0e0a4", "#e2cb82", "#b08f44")), 2.8)
    return Drawing(body, 29, 15)


def fallen_leaves(rng: Random) -> Drawing:
    body = ""
    for _ in range(5):
        leaf = blob(rng, (rng.uniform(-14, 14), rng.uniform(-14, 14)), (2.6, 1.6), 4, 0.4)
        body += path(trace(leaf), rng.choice(("#c9b25a", "#56733c", "#a8853c")), opacity=0.8)
    return Drawing(body, 18, 18)
