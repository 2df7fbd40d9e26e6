"""The SVG parts in assets/parts. They are drawn in blue and dyed, as text, when they are used."""

import os
import re
from functools import cache
from pathlib import Path

from game import ASSETS
from game.model.scenario import Colour
from game.ui.art.paint import SIDE_COLOURS, SKIN

Extent = tuple[float, float, float, float]
"""Left, top, right and bottom."""

FILES = {
    name.removesuffix(".svg"): f"{folder}/{name}"
    for folder, _, names in os.walk(ASSETS / "parts")
    for name in names
    if name.endswith(".svg")
}
"""A part goes by its file's name, whichever folder it is grouped in."""
HAIR = "#7a4526"
_COLOUR = re.compile("#[0-9a-f]{6}")


@cache
def _document(name: str) -> str:
    return Path(FILES[name]).read_text(encoding="utf-8")


@cache
def part(name: str) -> str:
    """The elements of one part."""
    document = _document(name)
    return document[document.index(">") + 1 : document.rindex("</svg>")]


@cache
def extent(name: str) -> Extent:
    """A part's viewBox."""
    left, top, width, height = map(float, _document(name).split('viewBox="')[1].split('"')[0].split())
    return left, top, left + width, top + height


def dyed(body: str, colour: Colour, skin: str = SKIN, hair: str = HAIR) -> str:
    dyes = dict(zip(SIDE_COLOURS["blue"], SIDE_COLOURS[colour], strict=True)) | {SKIN: skin, HAIR: hair}
    return _COLOUR.sub(lambda found: dyes.get(found[0], found[0]), body)
