"""The small picture that a save carries."""

import io
from functools import lru_cache

import pygame
from pygame import Surface, transform

from game.storage.scenario.read.portraits import stated_size

SIZE = (256, 144)
LARGEST = 1024


def _covering(picture: Surface, size: tuple[int, int]) -> Surface:
    part = pygame.Rect((0, 0), size).fit(picture.get_rect()).clip(picture.get_rect())
    plain = Surface((max(1, part.w), max(1, part.h)), 0, 32)
    plain.blit(picture, area=part)
    return transform.smoothscale(plain, size)


def encode(frame: Surface) -> bytes:
    file = io.BytesIO()
    pygame.image.save(_covering(frame, SIZE), file, "thumbnail.jpg")
    return file.getvalue()


@lru_cache(maxsize=32)
def decode(content: bytes, size: tuple[int, int]) -> Surface | None:
    """None if there is no picture, or a stranger's save holds one that is broken or vast."""
    if not all(0 < side <= LARGEST for side in stated_size(content)):
        return None
    try:
        return _covering(pygame.image.load(io.BytesIO(content)), size)
    except pygame.error:
        return None
