"""The game's emblem in each system's icon format. Both formats are a directory of PNGs."""

import io
import struct

import pygame

from game.ui.window import emblem

ICO_SIZES = (16, 24, 32, 48, 64, 256)
ICNS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def png(size: int) -> bytes:
    file = io.BytesIO()
    pygame.image.save(emblem(size), file, "icon.png")
    return file.getvalue()


def ico() -> bytes:
    directory, pictures = struct.pack("<HHH", 0, 1, len(ICO_SIZES)), b""
    for size in ICO_SIZES:
        picture, offset = png(size), 6 + 16 * len(ICO_SIZES) + len(pictures)
        directory += struct.pack("<BBBBHHII", size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)
        pictures += picture
    return directory + pictures


def icns() -> bytes:
    def block(kind: bytes, content: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(content)) + content

    return block(b"icns", b"".join(block(kind, png(size)) for kind, size in ICNS_SIZES.items()))
