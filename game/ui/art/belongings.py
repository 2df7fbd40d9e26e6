"""Pictures for a company's screens: gear, injuries on the body, and the faces of the dead."""

from collections.abc import Collection

import pygame as pg
from pygame import Surface

from game.model.gear import Opening
from game.model.people.company import Item
from game.model.scenario import Colour
from game.ui.art import bodies, icons
from game.ui.art.cache import MIB, SurfaceCache
from game.ui.art.paint import BROWN, INK, render
from game.ui.art.parts import dyed, part

HURT, MAIMED = "#dd6b45", "#7c2a1c"
_pictures = SurfaceCache(3 * MIB)


def gear_picture(name: str, px: int, colour: Colour = "blue") -> Surface:
    return _pictures.fetch(
        (name, px, colour), lambda: render(dyed(part(f"g_{name}"), colour), (px, px), (0, 0, 48, 48))
    )


def item_picture(item: Item, size: tuple[int, int], colour: Colour = "blue") -> Surface:
    if item.weapon:
        return icons.weapon_picture(item.weapon, size, colour)
    if armour := item.armour:
        name = (
            "leather" if armour.bonus < 4 else "plate" if armour.bonus > 5 or "plate" in armour.id else "mail"
        )
    else:
        name = f"shield_{item.shield}"
    return gear_picture(name, max(1, min(size)), colour)


def injured_body(body: str, height: int, hurt: Collection[Opening], maimed: Collection[Opening]) -> Surface:
    """The diagram, with parts that will heal in red, and those that will not in a darker red."""

    def paint() -> Surface:
        drawn = ""
        for name, shape in bodies.drawing(body, None, None, None, max(1.0, 90 / height)):
            fill = MAIMED if name in maimed else HURT if name in hurt else None
            drawn += shape.replace(bodies.PLAIN, fill).replace(BROWN, INK) if fill else shape
        return render(drawn, (round(height * bodies.BODY[0] / bodies.BODY[1]), height), (0, 0, *bodies.BODY))

    return _pictures.fetch((body, height, frozenset(hurt), frozenset(maimed)), paint)


def drained(face: Surface) -> Surface:
    """In sepia, as the dead are on the field."""

    def paint() -> Surface:
        grey = pg.transform.grayscale(face)
        grey.fill("#e6d2ac", special_flags=pg.BLEND_RGB_MULT)
        return grey

    return _pictures.fetch(face, paint)
