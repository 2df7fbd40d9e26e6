"""Which letters the game's fonts lack."""

from functools import lru_cache

import pygame

from game.ui.kit import text


def lacking(letters: str) -> str:
    """Those of `letters` that would be drawn as an empty box."""
    return "".join(letter for letter in letters if not letter.isspace() and _drawn(letter) & _drawn("\uffff"))


@lru_cache(maxsize=2048)
def _drawn(letter: str) -> set[bytes]:
    faces: tuple[text.Face, ...] = ("sans", "title")
    return {pygame.image.tobytes(text.render(letter, 16, "#ffffff", face), "RGBA") for face in faces}
