"""The diagram of each kind of body: which parts it has, how they are tinted, and which lies under a point."""

from collections.abc import Collection
from functools import cache

import pygame as pg
from pygame import Vector2

from game.model.components import Profile
from game.model.questions import Opening
from game.rules.bodies import bare_parts, parts_of
from game.ui.art.outfit import outfit_of
from game.ui.art.paint import BROWN, INK, OPEN_PART, Point, mix, render
from game.ui.art.parts import FILES, part

BODY = (100, 160)
"""A diagram's proportions."""
BODIES: dict[str, tuple[Opening, ...]] = {
    "swarm": ("torso",),
    "serpent": ("torso", "head"),
    "beast": ("legs", "torso", "head"),
    "human": ("legs", "arms", "torso", "head"),
    "boar": ("legs", "torso", "head"),
    "dragon": ("legs", "torso", "head"),
    "rider": ("legs", "arms", "torso", "head"),
    "giant": ("legs", "arms", "torso", "head"),
}
"""Each body's parts from the back forward. The first that has enough stands in for a body with no drawing."""
PLAIN, ARMOURED, BARE = "#f3ead2", "#b4bec6", "#f6cfb4"

_FILL = "#e9dcbb"
_NEAR = 7
"""How far outside a part a click still picks it."""


def drawn_as(body: str, parts: Collection[str]) -> str:
    """The one of `BODIES` that shows a body with these openings: itself, or else the simplest that can."""
    return next(name for name in (body, *BODIES) if name in BODIES and set(parts) <= set(BODIES[name]))


def body_of(profile: Profile) -> str:
    """The diagram for a fighter."""
    if profile.body:
        return drawn_as(profile.body.id, parts_of(profile))
    look = outfit_of(profile, "blue").look
    parts = BODIES["human" if profile.has_arms else "beast"]
    return drawn_as("rider" if look == "lancer" else look, parts)


def bare_of(profile: Profile) -> tuple[Opening, ...] | None:
    """None where all its parts are alike."""
    return bare_parts(profile) if profile.body else None


def drawing(
    body: str, open_part: str | None, hover: str | None, bare: Collection[str] | None, weight: float
) -> list[tuple[str, str]]:
    """Each part's name and elements. The open part is darker and heavily inked, to read without colour."""
    drawn = []
    if f"body_{body}_rest" in FILES:
        drawn.append(("", _inked(f"body_{body}_rest", "#e4d7b6", "#b3a58c", weight)))
    for name in BODIES[body]:
        file, fill = f"body_{body}_{name}", PLAIN if bare is None else BARE if name in bare else ARMOURED
        if fill == BARE and f"{file}_bare" in FILES:
            file += "_bare"
        if name == open_part:
            drawn.append((name, _inked(file, OPEN_PART, INK, 2.3 * weight)))
        else:
            lit = mix(fill, "#f0c860", 0.6) if name == hover else fill
            drawn.append((name, _inked(file, lit, BROWN, 1.2 * weight)))
    return drawn


def _inked(name: str, fill: str, ink: str, width: float) -> str:
    shape = part(name).replace(_FILL, fill).replace(INK, ink)
    return shape.replace('stroke-width="1.3"', f'stroke-width="{width:.2f}"')


@cache
def _shapes(body: str) -> list[tuple[Opening, pg.Mask]]:
    """From the front back."""
    names = reversed(BODIES[body])
    return [(name, pg.mask.from_surface(render(part(f"body_{body}_{name}"), BODY))) for name in names]


def part_at(body: str, point: Point) -> Opening | None:
    """The part that is painted at `point`, or else the nearest, if any is near."""
    x, y = Vector2(point)
    for slack in range(_NEAR + 1):
        probe = pg.Mask((2 * slack + 1, 2 * slack + 1), fill=True)
        for name, shape in _shapes(body):
            if shape.overlap(probe, (int(x) - slack, int(y) - slack)):
                return name
    return None
