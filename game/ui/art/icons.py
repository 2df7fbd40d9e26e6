"""Small pictures for panels and the board, in real pixels. Every surface is shared: copy it to change it."""

from collections.abc import Collection, Sequence

from pygame import Surface, Vector2

from game.model.gear import Weapon
from game.model.questions import Opening
from game.model.scenario import Colour
from game.model.state import Fighter, State
from game.rules.conditions import conditions as rules_conditions
from game.ui.art import bodies
from game.ui.art.cache import MIB, SurfaceCache
from game.ui.art.outfit import weapon_look
from game.ui.art.paint import (
    BROWN,
    CREAM,
    INK,
    PALE_SIDES,
    SIDE_COLOURS,
    Point,
    circle,
    group,
    path,
    rect,
    render,
)
from game.ui.art.parts import FILES, dyed, part
from game.ui.art.poses import GRIPS

ICONS = frozenset(name.removeprefix("i_") for name in FILES if name.startswith("i_"))
"""Every kind of order has an icon of its own name."""
CONDITION_ICONS = {
    "down": "skull", "prone": "prone", "warding": "ward", "held": "lock", "dazed": "dazed", "numb": "numb",
    "grappling": "grapple", "defending": "defend", "charging": "charge", "unloaded": "reload",
    "overreached": "feint", "breathing": "breathe",
}  # fmt: skip
HARMS = ("skull", "prone", "lock", "dazed", "numb", "wound", "exposed")
BADGES: dict[Colour, str] = {
    "blue": "M5 4H27V15Q27 25 16 30Q5 25 5 15Z",
    "orange": "M16 2L30 16L16 30L2 16Z",
    "green": "M4 16A12 12 0 1 1 28 16A12 12 0 1 1 4 16Z",
    "purple": "M16 3L30 28H2Z",
}
BODY = bodies.BODY

_STRING = "#f4ead0"
_pictures = SurfaceCache(3 * MIB)


def _picture(body: str, size: tuple[int, int], box: Sequence[float] = (0, 0, 32, 32)) -> Surface:
    size = (max(1, size[0]), max(1, size[1]))
    return _pictures.fetch((body, size), lambda: render(body, size, box))


def _glyph(name: str, colour: str, share: float = 1) -> str:
    return group(part(f"i_{name}").replace(INK, colour), (16 - 16 * share, 16 - 16 * share), scale=share)


def icon(name: str, px: int, colour: str = INK) -> Surface:
    """One of `ICONS`, `px` square, in a "#rrggbb" colour."""
    return _picture(_glyph(name, colour), (px, px))


def pin(name: str, px: int, colour: Colour) -> Surface:
    """An icon on a side's colour: a diamond for "provoke", a square for "ward", else a disc."""
    main = SIDE_COLOURS[colour].main
    mark = INK if colour in PALE_SIDES else CREAM
    if name == "provoke":
        body = path("M16 1L31 16L16 31L1 16Z", main, INK, 1.4) + _glyph(name, mark, 0.52)
    elif name == "ward":
        body = rect((4, 4, 24, 24), main, INK, 1.4, radius=3) + _glyph(name, mark, 0.58)
    else:
        body = circle((16, 16), 12.5, main, INK, 1.4) + _glyph(name, mark, 0.54)
    return _picture(body, (px, px))


def badge(colour: Colour, px: int) -> Surface:
    """A side's mark: a shield, a diamond, a disc or a triangle."""
    livery = SIDE_COLOURS[colour]
    fill = livery.light if colour in ("blue", "purple") else livery.main
    return _picture(path(BADGES[colour], fill, INK, 3), (px, px))


def conditions(state: State, fighter: Fighter) -> list[str]:
    """The icons for whatever a fighter is under now. A ward has its line instead."""
    names = [CONDITION_ICONS[name] for name in rules_conditions(state, fighter) if name != "warding"]
    return names + ["wound"] * bool(fighter.health.torso) + ["exposed"] * bool(fighter.stance.exposed_to)


def body_diagram(
    open_part: str | None,
    height: int,
    hover: str | None = None,
    arms: bool = True,
    body: str = "human",
    bare: Collection[str] | None = None,
) -> Surface:
    """One of `bodies.BODIES`. Given the parts that are `bare`, those are flesh and the rest steel."""
    parts = bodies.drawing(body, open_part, hover, bare, max(1.0, 90 / max(1, height)))
    shown = "".join(shape for name, shape in parts if arms or name != "arms")
    return _picture(shown, (round(height * BODY[0] / BODY[1]), height), (0, 0, *BODY))


def body_part_at(point: Point, height: int, body: str = "human") -> Opening | None:
    """The part under `point`, measured from the top left of a diagram `height` high. It is forgiving."""
    return bodies.part_at(body, Vector2(point) * BODY[1] / height)


def weapon_picture(weapon: Weapon, size: tuple[int, int], colour: Colour = "blue") -> Surface:
    """A weapon lying point to the right, centred in `size`. Short weapons are drawn shorter."""
    look = weapon_look(weapon)
    grip = GRIPS[look]
    if look == "unarmed":
        glyph = _glyph("fangs" if weapon.grip == "natural" else "grapple", BROWN)
        body, length, depth = group(glyph, (-16, -16)), 32.0, 32.0
    elif grip.motion == "loose":
        strung = part(f"w_{look}").replace(_STRING, BROWN)
        body = group(group(strung, (-(grip.butt + grip.tip) / 2, 0)), angle=-90)
        length, depth = 2 * grip.width, grip.tip - grip.butt
    else:
        # A polearm would be a hair at this size, so its butt is left out of the picture.
        butt = max(grip.butt, grip.tip - 100)
        body = group(part(f"w_{look}"), (-(butt + grip.tip) / 2, 0))
        length, depth = grip.tip - butt, 2 * grip.width
    scale = min(max(1, size[0]) / max(length + 6, 60), max(1, size[1]) / (depth + 2))
    width, height = max(1, size[0]) / scale, max(1, size[1]) / scale
    return _picture(dyed(body, colour), size, (-width / 2, -height / 2, width, height))
