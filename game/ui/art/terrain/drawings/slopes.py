"""Where the ground changes height: the hachures of a hill's bank, and the crags round a drop.

Each drawing points `downhill`, in degrees, and is shaded by whether that faces the light.
"""

from random import Random

from pygame import Vector2

from game.ui.art.paint import INK, group, line, mix, path, trace
from game.ui.art.terrain.drawings.stamps import Drawing


def _sunlit(downhill: int) -> float:
    """From 0 for a slope that faces away from the top left to 1 for one that faces it."""
    return 0.5 + Vector2(1, 0).rotate(downhill - 225).x / 2


def hachure(rng: Random, downhill: int) -> Drawing:
    """A mapmaker's stroke, thick at the brow and thin at the foot."""
    foot, sun = rng.uniform(9, 19), _sunlit(downhill)
    body = path(trace(((-7, -2.1), (foot, 0), (-7, 2.1))), mix("#2f3820", "#5d6434", sun), opacity=0.75)
    body += line(((-5, 5.5), (foot * 0.4, 5.5)), "#f6efc0", 1.3, 0.15 + sun * 0.5)
    return Drawing(group(body, angle=downhill), 20, 20)


def crag(rng: Random, downhill: int) -> Drawing:
    """A rib of rock that falls from the lip into the dark."""
    length, half = rng.uniform(18, 38), rng.uniform(7, 12)
    colour = mix("#66564b", "#bba483", _sunlit(downhill) * 0.85 + rng.uniform(-0.05, 0.15))
    body = ""
    for reach, width, gloom in ((1, 0.75, 0.72), (0.68, 0.9, 0.42), (0.34, 1, 0)):
        end, side, skew = length * reach, half * width, rng.uniform(-3, 3)
        outline = ((-3, -side), (end * 0.7, -side * 0.8), (end, skew), (end * 0.75, side * 0.7), (-3, side))
        body += path(trace(outline), mix(colour, "#17131b", gloom))
        body += line(outline, "#17131b", 1.1, 0.85)
    body += line(((-3, -half), (rng.uniform(-5, -1), 0), (-3, half)), INK, 2)
    return Drawing(group(body, angle=downhill), 39, 39)


def crack(rng: Random, downhill: int) -> Drawing:
    """A split that runs back from the lip."""
    points = [(-step * rng.uniform(4, 5.5), rng.uniform(-3, 3)) for step in range(4)]
    return Drawing(group(line(points, INK, 1.1, 0.7) + line(points[:2], INK, 2.2), angle=downhill), 19, 19)
