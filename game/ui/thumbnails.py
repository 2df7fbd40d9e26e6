"""The small picture that a save carries."""

import io
from functools import lru_cache

import pygame
from pygame import Surface

from game.ui.art.pictures import covering, decoded

SIZE = (256, 144)
LARGEST = 1024


def encode(frame: Surface) -> bytes:
    file, plain = io.BytesIO(), Surface(frame.size, 0, 32)
    plain.blit(frame)
    pygame.image.save(covering(plain, SIZE), file, "thumbnail.jpg")
    return file.getvalue()


@lru_cache(maxsize=32)
def decode(content: bytes, size: tuple[int, int]) -> Surface | None:
    """None if there is no picture, or a stranger's save holds one that is broken or vast."""
    picture = decoded(content, LARGEST)
    return picture and covering(picture, size)
