"""An author's PNG or JPEG as a surface. It may come from a stranger's save, so nothing is taken on trust."""

import io

import pygame as pg
from pygame import Rect, Surface

from game.storage.scenario.read.pictures import stated_size
from game.ui.art.paint import blank


def decoded(image: bytes, pixels: int) -> Surface | None:
    """With alpha, in the format that blits fastest. None if it is damaged, or has a side over `pixels`."""
    if not all(0 < side <= pixels for side in stated_size(image)):
        return None
    try:
        loaded = pg.image.load(io.BytesIO(image))
    except pg.error:
        return None
    whole = blank(loaded.size)
    whole.blit(loaded)
    return whole


def covering(picture: Surface, size: tuple[int, int]) -> Surface:
    """As much of its middle as has the shape of `size`, at that size."""
    whole = picture.get_rect()
    part = Rect((0, 0), size).fit(whole).clip(whole)
    return pg.transform.smoothscale(picture.subsurface(part or whole), size)


def fitted(picture: Surface, room: tuple[int, int]) -> Surface:
    """All of it, as large as fits in `room`."""
    box = picture.get_rect().fit(Rect((0, 0), room))
    return pg.transform.smoothscale(picture, (max(1, box.width), max(1, box.height)))


def framed(picture: Surface, px: int) -> Surface:
    """For a square frame: all of a shape that is cut out on a clear ground, or else the middle."""
    if picture.get_at((0, 0)).a:
        return covering(picture, (px, px))
    return fitted(picture.subsurface(picture.get_bounding_rect(8) or picture.get_rect()), (px, px))
