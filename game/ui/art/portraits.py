"""Faces from the front: the stock ones, or an author's own image, framed in the shape of a side."""

from collections.abc import Mapping
from functools import partial

import pygame as pg
from pygame import Surface

from game.model.components import Profile
from game.model.scenario import Colour
from game.storage.scenario.read.pictures import PORTRAIT
from game.ui.art.cache import MIB, DiskCache, SurfaceCache
from game.ui.art.favours import adorned, field
from game.ui.art.outfit import Outfit, outfit_of
from game.ui.art.paint import NIGHT, SIDE_COLOURS, mix, path, rect, render
from game.ui.art.parts import dyed, part
from game.ui.art.pictures import covering, decoded, framed

FRAMES: dict[Colour, str] = {
    "blue": "M5 1.5H55Q58.5 1.5 58.5 5V55Q58.5 58.5 55 58.5H5Q1.5 58.5 1.5 55V5Q1.5 1.5 5 1.5Z",
    "orange": "M13 1.5H47L58.5 13V47L47 58.5H13L1.5 47V13Z",
    "green": "M1.5 30A28.5 28.5 0 1 1 58.5 30A28.5 28.5 0 1 1 1.5 30Z",
    "purple": "M30 1.5L58.5 15V58.5H1.5V15Z",
}

_BOX = (0, 0, 60, 60)
_portraits = SurfaceCache(4 * MIB)
_disk = DiskCache("portraits", 8 * MIB)


def portrait(
    profile: Profile,
    colour: Colour,
    px: int,
    portraits: Mapping[str, bytes] | None = None,
    frame: str | None = None,
) -> Surface:
    """A shared surface `px` square. `portraits` is the scenario's; `frame` is a "#rrggbb" for the rim."""
    outfit, image = outfit_of(profile, colour), (portraits or {}).get(profile.portrait or profile.figure, b"")
    px = max(1, px)
    paint = partial(_paint, outfit, image, px, not profile.portrait)
    plain = _portraits.fetch(
        (outfit, image, px, profile.portrait), paint if image else partial(_disk.fetch, (outfit, px), paint)
    )
    return (
        _portraits.fetch((outfit, image, px, profile.portrait, frame), lambda: _rimmed(plain, colour, frame))
        if frame
        else plain
    )


def _shared(body: str, px: int) -> Surface:
    """A mask or a rim, which is the same for a whole side."""
    return _portraits.fetch((body, px), lambda: render(body, (px, px), _BOX))


def _rimmed(face: Surface, colour: Colour, rim: str) -> Surface:
    face = face.copy()
    face.blit(_shared(path(FRAMES[colour], stroke=rim, width=4), face.width))
    return face


def _paint(outfit: Outfit, image: bytes, px: int, is_figure: bool) -> Surface:
    livery, shape, size = SIDE_COLOURS[outfit.colour], FRAMES[outfit.colour], (px, px)
    own = decoded(image, PORTRAIT.pixels)
    body = rect(_BOX, livery.light if own and is_figure else mix(livery.dark, NIGHT, 0.2))
    if own is None:
        stock = dyed(part(f"p_{outfit.look}"), outfit.colour, outfit.skin, outfit.hair)
        body += field(outfit.favour) + adorned(stock, outfit.look, outfit.favour)
    face = render(body, size, _BOX)
    if own is not None:
        own = framed(own, px) if is_figure else covering(own, size)
        face.blit(own, own.get_rect(center=face.get_rect().center))
    face.blit(_shared(path(shape, "#ffffff"), px), special_flags=pg.BLEND_RGBA_MULT)
    return _rimmed(face, outfit.colour, livery.main)
