"""How each look holds each weapon: the SVG layers of a figure facing east, at 80 units to the square."""

from typing import Literal, NamedTuple

from pygame import Vector2

from game.model.gear import Size
from game.ui.art.outfit import BEASTS, Outfit
from game.ui.art.paint import CREAM, INK, SIDE_COLOURS, SKIN, Point, circle, group, line
from game.ui.art.parts import part

Motion = Literal["thrust", "swing", "loose"]
SQUARE = 80
SCALES: dict[Size, float] = {"small": 0.8, "medium": 1, "large": 1.95, "huge": 2.9}
HEROIC = 1.22
"""Bodies are oversized, to be read from above. Weapons never are."""


class Stance(NamedTuple):
    twist: float
    left_elbow: Point
    left_hand: Point
    right_elbow: Point
    right_hand: Point
    angle: float


class Grip(NamedTuple):
    """A weapon's stance and motion, and how far it runs behind, before and beside the hand."""

    stance: Stance
    motion: Motion
    butt: float
    tip: float
    width: float
    spread: float = 0
    """How far along it the second hand lies."""


_FISTS = Stance(-8, (12, -24), (24, -12), (8, 25), (21, 13), 0)
_KNIFE = Stance(-10, (2, -26), (12, -22), (11, 25), (23, 17), -8)
_SWORD = Stance(8, (12, -25), (21, -17), (10, 27), (23, 21), -14)
_GREAT = Stance(14, (17, -15), (0, 0), (8, 25), (22, 13), 14)
_POLE = Stance(38, (22, -8), (0, 0), (-14, 24), (0, 19), -9)
_GLAIVE = Stance(30, (24, -8), (0, 0), (-6, 26), (8, 18), -13)
_BOW = Stance(42, (22, -9), (33, 0), (-6, 22), (12, 3), 0)
_CROSSBOW = Stance(16, (17, -17), (28, 2), (4, 23), (15, 6), -4)
GRIPS = {
    "unarmed": Grip(_FISTS, "thrust", 0, 4, 4),
    "dagger": Grip(_KNIFE, "thrust", -7, 24, 7),
    "short_sword": Grip(_KNIFE, "thrust", -9, 33, 8),
    "handaxe": Grip(_SWORD, "swing", -9, 34, 15),
    "longsword": Grip(_SWORD, "swing", -12, 54, 10),
    "battleaxe": Grip(_SWORD, "swing", -13, 54, 20),
    "mace": Grip(_SWORD, "swing", -13, 54, 10),
    "greatsword": Grip(_GREAT, "swing", -20, 69, 14, -7),
    "greatclub": Grip(_GREAT, "swing", -17, 59, 10, -7),
    "spear": Grip(_POLE._replace(angle=-13), "thrust", -35, 86, 6, 26),
    "longspear": Grip(_POLE, "thrust", -43, 153, 15, 28),
    "glaive": Grip(_GLAIVE, "swing", -37, 95, 9, 23),
    "shortbow": Grip(_BOW, "loose", -12, 5, 34),
    "longbow": Grip(_BOW, "loose", -16, 5, 45),
    "crossbow": Grip(_CROSSBOW, "loose", -17, 32, 22),
}
BOWS = ("shortbow", "longbow")


class Layer(NamedTuple):
    body: str
    box: tuple[float, float, float, float]
    """The left, top, right and bottom of what it draws, before scaling."""
    scale: float
    relief: float = 1
    """How deep its lit edge is. Steel has none, or it would look like lead."""


class Pose(NamedTuple):
    """From the bottom up. A layer turns about the body's centre; the weapon also turns about `grip`."""

    trail: Layer
    limbs: Layer
    weapon: Layer | None
    top: Layer
    grip: tuple[float, float]
    angle: float


def weapon_scale(look: str, size: Size) -> float:
    # A goblin's longspear reaches as far as a man's.
    return max(1, SCALES[size]) if look in ("longspear", "glaive") else SCALES[size]


def _undyed(name: str) -> str:
    """Out of the hand, a pennant or a fletching belongs to no side."""
    return part(name).replace(SIDE_COLOURS["blue"].main, CREAM)


def lying_weapon(look: str, size: Size) -> Layer:
    """A weapon by itself, about its middle."""
    grip = GRIPS[look]
    half = (grip.tip - grip.butt) / 2
    body = group(_undyed(f"w_{look}"), (half - grip.tip, 0))
    return Layer(body, (-half, -grip.width, half, grip.width), weapon_scale(look, size), 0)


def standing(outfit: Outfit, weapon: str) -> Pose:
    if outfit.look in BEASTS:
        return _beast(outfit, weapon)
    return _ogre(outfit, weapon) if outfit.look == "ogre" else _person(outfit, weapon)


def _held(look: str, size: Size) -> Layer | None:
    if look == "unarmed":
        return None
    grip, body = GRIPS[look], part(f"w_{look}")
    butt, tip = grip.butt, grip.tip
    if look in BOWS:
        body, butt, tip = part(f"w_{look}_drawn") + part("arrow"), -27, 22
    return Layer(body, (butt, -grip.width, tip, grip.width), weapon_scale(look, size), 0)


def loosed(look: str, size: Size) -> Layer:
    """A bow whose arrow has just left it."""
    grip = GRIPS[look]
    return Layer(part(f"w_{look}"), (grip.butt, -grip.width, grip.tip, grip.width), SCALES[size], 0)


def _arm(shoulder: Point, elbow: Point, hand: Point, outfit: Outfit) -> str:
    forearm = "#a9b1b6" if outfit.armour else SKIN if outfit.look in ("goblin", "bandit") else "#a87843"
    return (
        line((shoulder, elbow, hand), INK, 9.6)
        + line((elbow, hand), forearm, 6.4)
        + line((shoulder, elbow), SIDE_COLOURS["blue"].main, 7.4)
    )


def _hand(at: Point, radius: float = 4) -> str:
    return circle(at, radius, SKIN, INK, 1.1)


def _person(outfit: Outfit, weapon: str) -> Pose:
    grip, scale = GRIPS[weapon], SCALES[outfit.size] * HEROIC
    twist, left_elbow, left, right_elbow, right, angle = grip.stance
    if grip.spread:
        left = Vector2(right) + Vector2(grip.spread, 0).rotate(angle)
    arms = _arm(Vector2(1, -17).rotate(twist), left_elbow, left, outfit)
    arms += _arm(Vector2(1, 17).rotate(twist), right_elbow, right, outfit)
    fist = 5 if weapon == "unarmed" else 4
    worn = part("shoulders") + (part(outfit.armour) if outfit.armour else "")
    top = _hand(left, fist) + _hand(right, fist) + group(worn, angle=twist)
    trail = part("boots") + group(
        part("cloak"), angle=twist / 2, scale=0.75 if outfit.look == "goblin" else 1
    )
    if outfit.shield and (grip.spread or grip.motion == "loose"):
        trail += group(part(f"shield_{outfit.shield}"), (-15, -3), 90 + twist, 0.85)
    elif outfit.shield:
        top += group(part(f"shield_{outfit.shield}"), (21, -18), 52, 0.92)
    x, y = Vector2(left if weapon in BOWS else right) * scale
    return Pose(
        Layer(trail, (-36, -24, 29, 28), scale),
        Layer(arms, (-20, -32, 39, 33), scale),
        _held(weapon, outfit.size),
        Layer(top + part(f"helm_{outfit.look}"), (-34, -37, 39, 30), scale),
        (x, y),
        angle,
    )


def _ogre(outfit: Outfit, weapon: str) -> Pose:
    scale = SCALES[outfit.size] / SCALES["large"] * 1.08
    held = _held(weapon, outfit.size)
    if weapon == "greatclub":
        held = Layer(part("ogre_club"), (-18, -23, 98, 23), scale)
    top = group(part("ogre_fist"), (52, 50), -18) + part("ogre_body")
    top += group(part("ogre_head"), (-2, 0), scale=1.12)
    if outfit.shield:
        top += group(part(f"shield_{outfit.shield}"), (52, -44), 52, 1.6)
    x, y = Vector2((58, -39) if weapon in BOWS else (52, 50)) * scale
    return Pose(
        Layer(part("ogre_feet"), (-55, -38, -8, 38), scale, 2),
        Layer(part("ogre_arms"), (-8, -68, 72, 71), scale, 2),
        held,
        Layer(top, (-37, -78, 80, 65), scale, 2),
        (x, y),
        8 if weapon in BOWS else -9 if GRIPS[weapon].tip > 80 else -18,
    )


def _both_sides(body: str) -> str:
    return f'{body}<g transform="scale(1,-1)">{body}</g>'


def _beast(outfit: Outfit, weapon: str) -> Pose:
    """A beast's head is its weapon. Any other that it has been given, it carries in its jaws."""
    if outfit.look == "wolf":
        scale, neck, jaws = SCALES[outfit.size] * 1.08, 14, 20
        trail = Layer(part("wolf_tail"), (-54, -9, -21, 13), scale)
        limbs = Layer(part("wolf_legs"), (-38, -25, 35, 25), scale)
        head = Layer(part("wolf_head"), (-8, -14, 28, 14), scale)
        top = Layer(part("wolf_body"), (-29, -17, 19, 17), scale)
    else:
        scale, neck, jaws = SCALES[outfit.size] / SCALES["huge"] * 0.98, 36, 80
        trail = Layer(part("dragon_tail"), (-118, -22, -42, 96), scale, 2)
        wings = _both_sides(part("dragon_wing"))
        limbs = Layer(part("dragon_legs") + wings, (-92, -128, 82, 128), scale, 1.5)
        head = Layer(part("dragon_head"), (-12, -32, 96, 32), scale, 1.5)
        top = Layer(part("dragon_body"), (-61, -31, 46, 31), scale, 2)
    if held := _held(weapon, outfit.size):
        share = held.scale / scale
        left, upper, right, lower = (side * share for side in held.box)
        back, near, front, far = head.box
        box = (min(back, jaws + left), min(near, upper), max(front, jaws + right), max(far, lower))
        head = head._replace(body=group(held.body, (jaws, 0), scale=share) + head.body, box=box)
    return Pose(trail, limbs, head, top, (neck * scale, 0), 0)


def sprawled(outfit: Outfit) -> Layer:
    """A figure on the ground, head to the east."""
    scale = SCALES[outfit.size]
    if outfit.look == "wolf":
        return Layer(part("wolf_fallen"), (-52, -22, 47, 31), scale)
    if outfit.look == "ogre":
        body = part("ogre_fallen") + group(part("ogre_head"), (24, -6), 24)
        return Layer(body, (-82, -73, 82, 81), scale / SCALES["large"] * 0.95, 2)
    if outfit.look == "dragon":
        wing = part("dragon_wing")
        body = part("dragon_tail") + part("dragon_legs") + group(wing, angle=-22, scale=0.95)
        body += f'<g transform="rotate(14) scale(1,-0.55)">{wing}</g>'
        body += group(part("dragon_head"), (34, 4), 42) + part("dragon_body")
        return Layer(body, (-118, -124, 112, 96), scale / SCALES["huge"] * 0.95, 2)
    body = _arm((6, -12), (10, -24), (23, -27), outfit) + _hand((23, -27))
    body += _arm((6, 12), (-2, 23), (8, 29), outfit) + _hand((8, 29))
    body += part("legs_fallen") + group(part(f"helm_{outfit.look}"), (18, 0), 35, 0.9)
    return Layer(group(body, (7, 0)), (-43, -33, 47, 35), scale)


def missile(size: Size) -> Layer:
    return Layer(
        line(((-52, 0), (-26, 0)), CREAM, 2, 0.5) + _undyed("arrow"), (-54, -5, 22, 5), SCALES[size], 0
    )
