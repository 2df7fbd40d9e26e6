"""The board's language: the shape and colour of each mark on the ground, as SVG for one square.

No two meanings differ by colour alone. A side's colour says only whose a thing is.
"""

from functools import cache, lru_cache

from game.model.scenario import Colour
from game.ui.art.paint import CREAM, GOLD, INK, SIDE_COLOURS, Livery, circle, group, mix, path, rect
from game.ui.art.poses import SQUARE

GOLDEN = Livery(GOLD, "#8a6414", "#fff0b8")
FIERY = Livery("#c8281c", "#6e1410", "#ffd98a")
CRIMSON = Livery("#b3122e", "#5c0a1a", "#ffd9dc")
"""What a foe can do on its next turn."""
WHITE = "#ffffff"
"""Where the acting fighter can go."""

NEAR_DOT = circle((40, 40), 5.5, WHITE, INK, 1.6, 0.9)
FAR_DOT = circle((40, 40), 4.5, "none", INK, 4, 0.35) + circle((40, 40), 4.5, "none", WHITE, 2, 0.9)
_WHOLE = (0, 0, SQUARE, SQUARE)


@cache
def strike(strong: bool) -> str:
    """A solid corner, where a foe can strike after a move."""
    side = 23 if strong else 16
    corner = path(f"M6 6h{side}L6 {6 + side}Z", CRIMSON.main, CRIMSON.light, 1.2, 1 if strong else 0.8)
    return rect(_WHOLE, CRIMSON.main, opacity=0.16) * strong + corner


UNKNOWN = path("M6 6h16L6 22Z", "none", CRIMSON.main, 1.6, 0.8)
"""That corner left hollow, where it is not yet known whether a foe can strike."""


@cache
def charge(strong: bool) -> str:
    """Two chevrons in that corner, where only its charge gets."""
    chevrons = "M6 6l7 7l-7 7M16 6l7 7l-7 7"
    body = path(chevrons, "none", CRIMSON.light, 6.5, 0.7) + path(chevrons, "none", CRIMSON.main, 3.8)
    return rect(_WHOLE, CRIMSON.main, opacity=0.09) * strong + group(body, scale=1.15 if strong else 0.9)


@cache
def shot(strong: bool) -> str:
    """A ring and a dot in that corner, where only a missile gets."""
    ring = circle((15, 15), 6.5, CRIMSON.light, opacity=0.5) + circle((15, 15), 6.5, "none", CRIMSON.main, 2)
    body = group(ring + circle((15, 15), 2.2, CRIMSON.main), scale=1.1 if strong else 0.85)
    return rect(_WHOLE, CRIMSON.main, opacity=0.06) * strong + body


@cache
def beads(side: int) -> str:
    """A dotted line inside one side of a square: the limit of a foe's move."""
    dots = "".join(circle((33, y), 3.6, CRIMSON.dark, CRIMSON.light, 1.2) for y in (-32, -16, 0, 16, 32))
    return group(dots, (40, 40), 90 * side)


@cache
def pennant(livery: Livery) -> str:
    """In each square of a goal's zone."""
    flag = path("M59 74V52L74 57.5L59 63", livery.main, livery.dark, 2, 0.75)
    return rect(_WHOLE, livery.light, opacity=0.2) + flag


@cache
def ward_points(livery: Livery, side: int, growth: float, hostile: bool, planned: bool = False) -> str:
    """In the square outside a ward's line, pointing away: a foe's teeth, or a friend's battlements."""
    if hostile:
        shape = "".join(f"M-40 {y - 9}L{-40 + 21 * growth:.1f} {y}L-40 {y + 9}Z" for y in (-30, -10, 10, 30))
    else:
        shape = "".join(f"M-40 {y - 9}h{13 * growth:.1f}v18H-40Z" for y in (-20, 20))
    fill = CREAM if planned else livery.main
    return group(path(shape, fill, livery.dark if planned else INK, 2), (40, 40), 90 * side)


def _hatch(step: int, colour: str, width: float, opacity: float, rising: bool) -> str:
    strokes = "".join(
        f"M{5 + max(0, run - 70)} {5 + min(run, 70)}L{5 + min(run, 70)} {5 + max(0, run - 70)}"
        for run in range(step // 2, 140, step)
    )
    body = path(strokes, "none", colour, width, opacity)
    return body if rising else group(body, (SQUARE, 0), 90)


@lru_cache(maxsize=64)
def threat(colour: Colour, strong: bool, small: bool) -> str:
    """Two sides hatch each way, so that ground which both threaten is cross-hatched."""
    livery, rising = SIDE_COLOURS[colour], colour in ("orange", "purple")
    ink, coarse = mix(livery.dark, livery.main, 0.15), 1.75 if small else 1
    if not strong:
        return _hatch(round(17 * coarse), ink, 1.7 * coarse, 0.45, rising)
    wash = rect((4, 4, 72, 72), mix(livery.main, livery.light, 0.7), opacity=0.25, radius=4)
    return wash + _hatch(round(12 * coarse), ink, 2.2 * coarse, 0.65, rising)


@lru_cache(maxsize=256)
def glow(sides: tuple[int, ...], colour: str, wash: str, strength: float) -> str:
    """A faint wash, deepening toward the given sides."""
    bands = "".join(rect((40 - depth, -40, depth, 80), colour, opacity=0.07) for depth in (4, 7, 10, 14, 18))
    edges = "".join(group(bands, (40, 40), 90 * side) for side in sides)
    return rect(_WHOLE, wash, opacity=strength) + edges
