"""An author's figure: a picture that stays upright, on a counter in the shape and colour of its side."""

from functools import lru_cache

import pygame as pg
from pygame import Surface, Vector2

from game.model.scenario import Colour
from game.storage.scenario.read.pictures import FIGURE
from game.ui.art.figures import Sprite, drain, keep, recall
from game.ui.art.paint import CREAM, INK, SHADE, SIDE_COLOURS, blank, blur, mix, path, render, tint
from game.ui.art.pictures import decoded, fitted, framed
from game.ui.art.portraits import FRAMES

_FILLS = 0.86
"""The share of its space that a counter covers. The rest shows the marks on the ground."""
_KEPT_PX = 400
_BOX = (-3, -3, 66, 66)


@lru_cache(maxsize=2 * FIGURE.most)
def _picture(image: bytes) -> Surface | None:
    whole = decoded(image, FIGURE.pixels)
    return fitted(whole, (_KEPT_PX, _KEPT_PX)) if whole and max(whole.size) > _KEPT_PX else whole


def token(image: bytes, colour: Colour, space_px: int, finish: str = "") -> Sprite | None:
    """For a space `space_px` across, with a `finish` as a miniature's. None if `image` cannot be drawn."""
    if not image or not (picture := _picture(image)):
        return None
    key = (image, colour, space_px, finish)
    return recall(key) or keep(key, _paint(picture, colour, max(4, round(space_px * _FILLS)), finish))


def _paint(picture: Surface, colour: Colour, px: int, finish: str) -> Sprite:
    livery, shape, size = SIDE_COLOURS[colour], FRAMES[colour], (px, px)
    face = render(path(shape, mix(livery.light, CREAM, 0.45)), size, _BOX)
    inside = framed(picture, round(px * 0.84))
    face.blit(inside, inside.get_rect(center=face.get_rect().center))
    face.blit(render(path(shape, "#ffffff"), size, _BOX), special_flags=pg.BLEND_RGBA_MULT)
    # The rim goes on last, so that no picture can hide whose it is.
    rims = ((INK, 8), (livery.main, 5.5), (livery.light, 1.2))
    face.blit(render("".join(path(shape, stroke=ink, width=width) for ink, width in rims), size, _BOX))
    if finish:
        drain(face, finish)
    margin = px // 8 + 2
    whole = blank((px + 2 * margin, px + 2 * margin))
    whole.blit(face, (margin, margin))
    if not finish:
        shadow, whole = blur(tint(whole, SHADE, 110), 2), blank(whole.size)
        whole.blits([(shadow, (margin * 0.3, margin * 0.45)), (face, (margin, margin))])
    return Sprite(whole, -Vector2(whole.size) / 2)
