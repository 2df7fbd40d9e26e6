"""How each look holds each weapon: the SVG layers of a figure facing east, at 80 units to the square."""

from functools import partial
from typing import Literal, NamedTuple

from pygame import Vector2

from game.model.gear import Size
from game.moved import renamed
from game.ui.art.costumes import costume_of
from game.ui.art.favours import scarf
from game.ui.art.outfit import BEASTS, Outfit
from game.ui.art.paint import CREAM, INK, SIDE_COLOURS, SKIN, Point, circle, group, line, path
from game.ui.art.parts import Extent, extent, part

Motion = Literal["thrust", "swing", "loose"]
SQUARE = 80
SCALES: dict[Size, float] = {"small": 0.8, "medium": 1, "large": 1.95, "huge": 2.9}
HEROIC = 1.22
"""Bodies are oversized, to be read from above. Weapons never are."""


class Posture(NamedTuple):
    twist: float
    left_elbow: Point
    left_hand: Point
    right_elbow: Point
    right_hand: Point
    angle: float


class Grip(NamedTuple):
    """A weapon's stance and motion, and how far it runs behind, before and beside the hand."""

    stance: Posture
    motion: Motion
    butt: float
    tip: float
    width: float
    spread: float = 0
    """How far along it the second hand lies."""


_FISTS = Posture(-8, (12, -24), (24, -12), (8, 25), (21, 13), 0)
_KNIFE = Posture(-10, (2, -26), (12, -22), (11, 25), (23, 17), -8)
_SWORD = Posture(8, (12, -25), (21, -17), (10, 27), (23, 21), -14)
_GREAT = Posture(14, (17, -15), (0, 0), (8, 25), (22, 13), 14)
_POLE = Posture(38, (22, -8), (0, 0), (-14, 24), (0, 19), -9)
_GLAIVE = Posture(30, (24, -8), (0, 0), (-6, 26), (8, 18), -13)
_BOW = Posture(42, (22, -9), (33, 0), (-6, 22), (12, 3), 0)
_CROSSBOW = Posture(16, (17, -17), (28, 2), (4, 23), (15, 6), -4)
_HURL = Posture(24, (17, -19), (28, -12), (-10, 27), (2, 27), -6)
_COUCHED = Posture(10, (10, -23), (19, -12), (-6, 27), (8, 26), -3)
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
    "pike": Grip(_POLE._replace(angle=-6), "thrust", -61, 237, 8, 28),
    "bill": Grip(_GLAIVE, "swing", -39, 123, 22, 23),
    "poleaxe": Grip(_GLAIVE, "swing", -43, 101, 18, 23),
    "staff": Grip(_GLAIVE._replace(angle=-18), "swing", -46, 97, 4, 23),
    "lance": Grip(_COUCHED, "thrust", -35, 169, 18),
    "maul": Grip(_GREAT, "swing", -19, 62, 18, -7),
    "javelin": Grip(_HURL, "thrust", -36, 49, 5),
    "throwing_axe": Grip(_HURL._replace(right_hand=(8, 28), angle=14), "swing", -10, 36, 18),
}
THROWN = ("javelin", "throwing_axe")
_REACHING = ("longspear", "glaive", "pike", "bill", "poleaxe", "staff", "lance")
_NECKS = {"wolf": (14, 20), "boar": (10, 24), "swarm": (10, 20), "serpent": (7, 26)}
"""How far forward a beast's head turns, and how far beyond that its jaws are."""
BOWS = ("shortbow", "longbow")


class Layer(NamedTuple):
    body: str
    box: Extent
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
    return max(1, SCALES[size]) if look in _REACHING else SCALES[size]


def _undyed(name: str) -> str:
    """Out of the hand, a pennant or a fletching belongs to no side."""
    return part(name).replace(SIDE_COLOURS["blue"].main, CREAM)


def lying_weapon(look: str, size: Size) -> Layer:
    """A weapon by itself, about its middle."""
    grip = GRIPS[look]
    half = (grip.tip - grip.butt) / 2
    body = group(_undyed(f"w_{look}"), (half - grip.tip, 0))
    return Layer(body, (-half, -grip.width, half, grip.width), weapon_scale(look, size), 0)


def fallen_weapon(outfit: Outfit, look: str) -> Layer:
    """The weapon beside a sprawled figure. An ogre's club and a giant's tree stay what they were."""
    return _own_club(outfit, look) or lying_weapon(look, outfit.stature)


def _own_club(outfit: Outfit, look: str) -> Layer | None:
    if look != "greatclub":
        return None
    if outfit.look == "ogre":
        return Layer(part("ogre_club"), (-18, -23, 98, 23), SCALES[outfit.size] / SCALES["large"] * 1.08)
    return _layer("giant_club", SCALES[outfit.size] / SCALES["huge"]) if outfit.look == "giant" else None


def standing(outfit: Outfit, weapon: str) -> Pose:
    if outfit.look in BEASTS:
        return _beast(outfit, weapon)
    return {"ogre": _ogre, "giant": _giant, "lancer": _rider}.get(outfit.look, _person)(outfit, weapon)


def _layer(name: str, scale: float, relief: float = 1) -> Layer:
    """A part by itself, whose viewBox is drawn close round it."""
    return Layer(part(name), extent(name), scale, relief)


def _held(look: str, size: Size) -> Layer | None:
    if look == "unarmed":
        return None
    grip, body = GRIPS[look], part(f"w_{look}")
    butt, tip = grip.butt, grip.tip
    if look in BOWS:
        body, butt, tip = part(f"w_{look}_drawn") + part("arrow"), -27, 22
    return Layer(body, (butt, -grip.width, tip, grip.width), weapon_scale(look, size), 0)


def loosed(look: str, size: Size) -> Layer | None:
    """What is left in the hand just after a shot: an empty bow, or nothing if the weapon was thrown."""
    if look in THROWN:
        return None
    grip = GRIPS[look]
    return Layer(part(f"w_{look}"), (grip.butt, -grip.width, grip.tip, grip.width), SCALES[size], 0)


def _arm(shoulder: Point, elbow: Point, hand: Point, outfit: Outfit) -> str:
    costume = costume_of(outfit.look)
    forearm = costume.forearm or "#a87843"
    if outfit.armour and costume.shoulders == "shoulders":
        forearm = "#a9b1b6"
    return (
        line((shoulder, elbow, hand), INK, 7.4 * costume.brawn + 2.2)
        + line((elbow, hand), forearm, 7.4 * costume.brawn - 1)
        + line((shoulder, elbow), costume.sleeve, 7.4 * costume.brawn)
    )


def _hand(at: Point, radius: float = 4) -> str:
    return circle(at, radius, SKIN, INK, 1.1)


def _person(outfit: Outfit, weapon: str) -> Pose:
    costume = costume_of(outfit.look)
    grip, scale = GRIPS[weapon], SCALES[outfit.stature] * HEROIC * costume.bulk
    twist, left_elbow, left, right_elbow, right, angle = grip.stance
    if grip.spread:
        left = Vector2(right) + Vector2(grip.spread, 0).rotate(angle)
    arms = _arm(Vector2(1, -17).rotate(twist), left_elbow, left, outfit)
    arms += _arm(Vector2(1, 17).rotate(twist), right_elbow, right, outfit)
    fist = (5 if weapon == "unarmed" else 4) * costume.brawn**0.5
    worn = part(costume.shoulders)
    if outfit.armour and costume.shoulders == "shoulders":
        worn += part(outfit.armour)
    top = _hand(left, fist) + _hand(right, fist) + group(worn, angle=twist)
    # A scarf stays within the cloak, and so leaves each type its outline.
    cloaked = costume.back == "cloak"
    top += group(scarf(outfit.favour), angle=twist / 2, scale=0.92 * costume.back_size if cloaked else 0.75)
    trail = group(part(costume.back), angle=twist / 2, scale=costume.back_size)
    if outfit.look != "lancer":
        trail = part("boots") + trail
    shield = outfit.shield and (costume.shield or outfit.shield)
    if shield and (grip.spread or grip.motion == "loose"):
        trail += group(part(f"shield_{shield}"), (-15, -3), 90 + twist, 0.85)
    elif shield == "tower":
        top += group(part("shield_tower"), (22, -9), 80)
    elif shield:
        top += group(part(f"shield_{shield}"), (21, -18), 52, 0.92)
    x, y = Vector2(left if weapon in BOWS else right) * scale
    return Pose(
        Layer(trail, (-36, -24, 29, 28) if cloaked else (-40, -38, 29, 28), scale),
        Layer(arms, (-22, -34, 41, 35), scale),
        _held(weapon, outfit.stature),
        Layer(top + part(f"helm_{outfit.look}"), (-34, -37, 39, 34), scale),
        (x, y),
        angle,
    )


def _rider(outfit: Outfit, weapon: str) -> Pose:
    """The horse goes with the cloak, so the rider turns in the saddle to strike."""
    pose, horse = _person(outfit, weapon), _layer("lancer_horse", SCALES[outfit.size] / SCALES["large"], 1.5)
    cloak = group(pose.trail.body, scale=pose.trail.scale / horse.scale)
    return pose._replace(trail=horse._replace(body=horse.body + cloak))


def _giant(outfit: Outfit, weapon: str) -> Pose:
    scale, right_hand, left_hand = SCALES[outfit.size] / SCALES["huge"], (70, 75), (84, -86)
    top = group(part("giant_fist"), right_hand, -18) + part("giant_body") + part("giant_head")
    if outfit.shield:
        top += group(part(f"shield_{outfit.shield}"), left_hand, 52, 2.4)
    x, y = Vector2(left_hand if weapon in BOWS else right_hand) * scale
    return Pose(
        _layer("giant_feet", scale, 2),
        _layer("giant_arms", scale, 2),
        _own_club(outfit, weapon) or _held(weapon, outfit.size),
        Layer(top, (-53, -134 if outfit.shield else -86, 120 if outfit.shield else 90, 94), scale, 2),
        (x, y),
        8 if weapon in BOWS else -12,
    )


def _ogre(outfit: Outfit, weapon: str) -> Pose:
    scale = SCALES[outfit.size] / SCALES["large"] * 1.08
    held = _own_club(outfit, weapon) or _held(weapon, outfit.size)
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
    if outfit.look in _NECKS:
        scale, (neck, jaws) = SCALES[outfit.size] * 1.08, _NECKS[outfit.look]
        trail, limbs, head, top = (
            _layer(f"{outfit.look}_{name}", scale) for name in ("tail", "legs", "head", "body")
        )
    else:
        scale, neck, jaws = SCALES[outfit.size] / SCALES["huge"] * 0.98, 36, 80
        trail = Layer(part("dragon_tail"), (-118, -22, -42, 96), scale, 2)
        wings = _both_sides(part("dragon_wing"))
        limbs = Layer(part("dragon_legs") + wings, (-92, -128, 82, 128), scale, 1.5)
        head = Layer(part("dragon_head"), (-12, -32, 96, 32), scale, 1.5)
        top = Layer(part("dragon_body"), (-61, -31, 46, 31), scale, 2)
    # A swarm has no neck, and on a dragon's back a scarf looks like a hole in the picture.
    if outfit.look in _NECKS and outfit.look != "swarm":
        collar = group(scarf(outfit.favour), (neck * 0.8, 0), scale=0.7)
        top = top._replace(body=top.body + collar)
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
    if outfit.look in _NECKS:
        return _layer(f"{outfit.look}_fallen", scale)
    if outfit.look == "giant":
        body = part("giant_fallen") + group(part("giant_head"), (56, -2), 30, 0.85)
        return Layer(body, (-116, -102, 118, 109), scale / SCALES["huge"], 2)
    if outfit.look == "lancer":
        body = part("lancer_fallen") + group(_sprawled_person(outfit), (22, 42), 12)
        return Layer(body, (-80, -62, 82, 79), scale / SCALES["large"], 1.5)
    if outfit.look == "ogre":
        body = part("ogre_fallen") + group(part("ogre_head"), (24, -6), 24)
        return Layer(body, (-82, -73, 82, 81), scale / SCALES["large"] * 0.95, 2)
    if outfit.look == "dragon":
        wing = part("dragon_wing")
        body = part("dragon_tail") + part("dragon_legs") + group(wing, angle=-22, scale=0.95)
        body += f'<g transform="rotate(14) scale(1,-0.55)">{wing}</g>'
        body += group(part("dragon_head"), (34, 4), 42) + part("dragon_body")
        return Layer(body, (-118, -124, 112, 96), scale / SCALES["huge"] * 0.95, 2)
    return Layer(_sprawled_person(outfit), (-43, -35, 47, 36), scale * costume_of(outfit.look).bulk)


def _sprawled_person(outfit: Outfit) -> str:
    costume = costume_of(outfit.look)
    body = _arm((6, -12), (10, -24), (23, -27), outfit) + _hand((23, -27))
    body += _arm((6, 12), (-2, 23), (8, 29), outfit) + _hand((8, 29)) + part("legs_fallen")
    if costume.shoulders != "shoulders":
        body += group(part(costume.shoulders), (6, 0), scale=0.75)
    return group(body + group(part(f"helm_{outfit.look}"), (18, 0), 35, 0.9), (7, 0))


def missile(look: str, size: Size) -> Layer:
    """What a weapon sends through the air, with the streak or the whirl of its flight."""
    if look == "throwing_axe":
        whirl = path("M-23 4A23 23 0 0 1 -2 -23M23 -4A23 23 0 0 1 2 23", "none", CREAM, 2.5, 0.7)
        axe = group(group(_undyed("w_throwing_axe"), (-15, 4)), angle=40)
        return Layer(
            line(((-52, 0), (-28, 0)), CREAM, 2, 0.5) + whirl + axe, (-54, -25, 26, 25), SCALES[size], 0
        )
    name = "w_javelin" if look == "javelin" else "arrow"
    butt, tip = (-36, 49) if look == "javelin" else (-26, 22)
    streak = line(((butt - 26, 0), (butt, 0)), CREAM, 2, 0.5)
    return Layer(streak + _undyed(name), (butt - 28, -5, tip, 5), SCALES[size], 0)


__getattr__ = partial(renamed, __name__)
