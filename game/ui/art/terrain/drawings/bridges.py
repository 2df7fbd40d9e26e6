"""Bridges: planks laid across the way over, and rails along whichever sides look on water or a drop."""

from collections.abc import Iterator
from random import Random

from pygame import Rect, Vector2

from game.ui.art.paint import INK, circle, group, line, mix, path, rect
from game.ui.art.terrain.drawings.stamps import Design, Drawing, Stamp, stamp
from game.ui.art.terrain.patch import BRIDGE, BRIDGE_DOWN, DRY_BRIDGE, UNIT, Patch, chance_at, middle_of

TIMBER = "#8a6038"
PALE_TIMBER = "#c39a64"
GRAIN = "#6b4a29"
SEAM = "#4d3722"
_PLANKS = 6
_WIDTH = UNIT / _PLANKS


def grain(rng: Random, left: float, top: float, width: float, length: float) -> str:
    """Streaks down an upright board."""
    data = ""
    for _ in range(1 + int(length / 45)):
        x, y = left + width * rng.uniform(0.2, 0.8), top + length * rng.uniform(0.05, 0.55)
        bend, run = rng.uniform(-2, 2), length * rng.uniform(0.2, 0.4)
        data += f"M{x:.1f} {y:.1f}q{bend:.1f} {run / 2:.1f} 0 {run:.1f}"
    return path(data, "none", GRAIN, 0.7, 0.4)


def plank(rng: Random, angle: int, tone: int, ends: int) -> Drawing:
    """One square's length of a plank. `ends` has a bit for each end that is cut off rather than going on."""
    top = -41 - (ends & 1) * rng.uniform(1, 5)
    bottom = 41 + (ends >> 1) * rng.uniform(1, 5)
    half = _WIDTH / 2
    body = rect((-half, top, _WIDTH, bottom - top), mix("#d9ba88", "#ad8856", tone / 4))
    body += "".join(line(((x, top), (x, bottom)), SEAM, 1.2) for x in (-half, half))
    body += grain(rng, -half, -38, _WIDTH, 76)
    for cut, end, nail in ((ends & 1, top, -22), (ends >> 1, bottom, 22)):
        if cut:
            body += line(((-half, end), (half, end)), SEAM, 1.2) + circle((0, nail), 1, INK, opacity=0.6)
    return Drawing(group(body, angle=-angle), *((48, 9) if angle else (9, 48)))


def rail(rng: Random, angle: int) -> Drawing:
    body = rect((-40, -4, 80, 8), TIMBER, INK, 1.2) + line(((-38, -1.8), (38, -1.8)), PALE_TIMBER, 1.3)
    return Drawing(group(body, angle=-angle), *((6, 42) if angle else (42, 6)), 3)


def post(rng: Random) -> Drawing:
    body = circle((0, 0), 7.5, "#b68d58", INK, 1.3) + circle((-0.8, -0.8), 3.8, "#cba670", GRAIN, 0.8)
    return Drawing(body, 9, 9, 2.5)


def _axes(patch: Patch, x: int, y: int) -> tuple[int, tuple[int, int], tuple[int, int]]:
    """A bridge square's angle, the step along the way over, and the step to its side."""
    return (90, (0, 1), (1, 0)) if patch.at(x, y) in (BRIDGE_DOWN, DRY_BRIDGE[1]) else (0, (1, 0), (0, 1))


def deck(patch: Patch, x: int, y: int) -> Iterator[Stamp]:
    angle, (ax, ay), (sx, sy) = _axes(patch, x, y)
    rng, tones = chance_at(x, y, 5), chance_at(x * ax, y * ay, 6)  # a plank keeps its tone from side to side
    symbol, centre = patch.at(x, y), middle_of(x, y)
    ends = (patch.at(x - sx, y - sy) != symbol) + 2 * (patch.at(x + sx, y + sy) != symbol)
    for index in range(-1, _PLANKS + 1):
        tone, beyond = tones.randrange(5), index // _PLANKS
        # One more plank at each end rests on the bank.
        if not beyond or patch.at(x + ax * beyond, y + ay * beyond) in ".:_,;%^+|*":
            at = centre + Vector2(ax, ay) * ((index + 0.5) * _WIDTH - UNIT / 2)
            yield stamp(rng, plank, 2, at, angle, tone, ends)


def _railed(patch: Patch, x: int, y: int) -> Iterator[tuple[int, Vector2, Vector2]]:
    """The angle, middle and half length of each rail."""
    angle, along, (sx, sy) = _axes(patch, x, y)
    for sign in (-1, 1):
        if patch.at(x + sx * sign, y + sy * sign) in "~x":
            middle = Vector2(x + 0.5 + sx * sign * 0.5, y + 0.5 + sy * sign * 0.5) * UNIT
            yield angle, middle, Vector2(along) * UNIT / 2


def rails(patch: Patch, x: int, y: int) -> Iterator[Stamp]:
    for angle, middle, _ in _railed(patch, x, y):
        yield Stamp(Design(rail, 0, (angle,)), *middle)


def posts(patch: Patch, x: int, y: int) -> Iterator[Stamp]:
    for _, middle, half in _railed(patch, x, y):
        yield Stamp(Design(post, 0), *(middle - half))
        yield Stamp(Design(post, 0), *(middle + half))


def shade(patch: Patch, x: int, y: int) -> Iterator[Rect]:
    """A deck stands high over water and casts a long shadow, but none on the bank."""
    right, below = (UNIT if patch.at(x + dx, y + dy) in "~x" + BRIDGE else 0 for dx, dy in ((1, 0), (0, 1)))
    yield Rect(x * UNIT, y * UNIT, UNIT + (8 if right else -8), UNIT + (16 if below else -8))
