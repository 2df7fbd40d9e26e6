"""Watercolour. A wash is a field and a ramp, which says what colour each of its values paints.

So one field gives a river its damp bank, its ink line, the pale water beside it and its depths.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from random import Random

import pygame as pg
from pygame import Surface, transform

from game.ui.art.paint import PAPER, blank
from game.ui.art.terrain.fields import SAMPLES, Field
from game.ui.art.terrain.patch import DRY_BRIDGE, FENCES, WET, Patch

TABLE = "#2a211c"
"""The colour of everything off the map."""

Ramp = tuple[tuple[float, str, float], ...]
"""Stops of value, colour and opacity. The first and last go on for ever.

A wash must be clear below 0.3, or the tearing of its edge would spatter it where it has no squares.
"""

RAMPS: dict[str, Ramp] = {
    "grass": ((0.1, "#98aa72", 1), (0.5, "#aeb67c", 1), (0.95, "#c7c58b", 1)),
    "lush": ((0.64, "#4f6f45", 0), (0.65, "#4f6f45", 0.2), (0.685, "#7f9a5c", 0.27), (1, "#7f9a5c", 0.36)),
    "dry": ((0.68, "#a39d5c", 0), (0.69, "#9a9455", 0.3), (0.72, "#d3cd8b", 0.27), (1, "#dcd594", 0.45)),
    "road": (
        (0.3, "#9a9560", 0), (0.315, "#9a9560", 0.45), (0.36, "#c4b884", 0.5), (0.47, "#c9bc88", 0.6),
        (0.478, "#8d7448", 0.85), (0.495, "#c2a675", 1), (0.56, "#dac391", 1), (0.8, "#dfc998", 1),
        (0.97, "#e2cd9e", 1), (0.985, "#d9c18f", 1), (1.05, "#e4d1a4", 1),
    ),
    "wood": (
        (0.3, "#3e5c3c", 0), (0.315, "#3e5c3c", 0.3), (0.36, "#62804f", 0.36), (0.5, "#4c6b45", 0.6),
        (0.8, "#263b29", 0.95),
    ),
    "wheat": ((0.45, "#8a6c30", 0), (0.465, "#8a6c30", 0.9), (0.53, "#c9aa58", 0.95), (1, "#d6ba66", 0.95)),
    "brush": (
        (0.44, "#45552c", 0), (0.46, "#45552c", 0.6), (0.51, "#7b8a4c", 0.75), (0.8, "#78864a", 0.8),
        (0.815, "#5f6f3c", 0.85), (0.88, "#6c7c44", 0.85),
    ),
    "rubble": (
        (0.45, "#5d564a", 0), (0.47, "#5d564a", 0.5), (0.52, "#a89e86", 0.7), (0.74, "#a0967f", 0.85),
        (0.755, "#7c7464", 0.9), (0.83, "#8d8572", 0.92),
    ),
    "mud": (
        (0.36, "#7d6c44", 0), (0.47, "#7d6c44", 0.25), (0.482, "#55412c", 0.85), (0.53, "#8c734f", 0.92),
        (0.86, "#977d58", 0.9), (0.875, "#6c553a", 0.92), (0.92, "#836a49", 0.92), (1.05, "#7b6345", 0.92),
    ),
    "hoard": ((0.47, "#7a5218", 0), (0.485, "#7a5218", 0.7), (0.54, "#b58a38", 0.95), (1, "#cfa345", 1)),
    "ford": (
        (0.3, "#77744a", 0), (0.315, "#77744a", 0.55), (0.35, "#cdbf94", 0.95), (0.44, "#c6b78c", 1),
        (0.468, "#b0a37a", 1), (0.488, "#3a463c", 1), (0.496, "#46574c", 1), (0.52, "#d3e2cb", 1),
        (0.58, "#b3cdb6", 1), (0.85, "#a5c6b1", 1), (0.865, "#94bba9", 1), (0.95, "#a0c4b1", 1),
    ),
    "water": (
        (0.5, "#6ba39f", 0), (0.53, "#78aca5", 0.6), (0.57, "#7db0a8", 1), (0.665, "#74a9a3", 1),
        (0.675, "#4f898c", 1), (0.72, "#5f9898", 1), (0.87, "#5a9596", 1), (0.88, "#427b84", 1),
        (0.93, "#4b858c", 1), (1.05, "#437d87", 1),
    ),
    "edge": (
        (0.3, "#5a4a30", 0), (0.34, "#5a4a30", 0.3), (0.36, PAPER, 1), (0.56, "#e6d6b0", 1),
        (0.71, "#c4a672", 1), (0.73, "#e6d6b0", 1), (0.755, "#120e0c", 1), (1.1, TABLE, 1),
    ),
    "hill_shadow": ((0.3, "#232a24", 0), (0.45, "#232a24", 0.34), (0.6, "#232a24", 0.45)),
    "bank": (
        (0.33, "#8c9458", 0), (0.4, "#8c9458", 0.55), (0.5, "#aaa866", 0.85), (0.62, "#c9c07a", 1),
    ),
    "bank_shade": ((0.36, "#303a26", 0), (0.52, "#303a26", 0.42)),
    "hill": (
        (0.615, "#4a4424", 0), (0.628, "#4a4424", 0.75), (0.648, "#f0ebb6", 1), (0.7, "#d8d898", 1),
        (0.8, "#c8cd88", 1), (0.95, "#ccd08a", 1), (0.965, "#c0c47e", 1), (0.985, "#d5d694", 1),
    ),
    "fire": (
        (0.3, "#f08a2c", 0), (0.44, "#e8701e", 0.5), (0.47, "#33231e", 0.9), (0.58, "#3a241e", 1),
        (0.7, "#7a2a14", 1), (0.85, "#c2481a", 1), (1.05, "#e8701e", 1),
    ),
    "drop": (
        (0.33, "#6f6242", 0), (0.345, "#6f6242", 0.6), (0.38, "#b8a67e", 0.95), (0.47, "#d2c29c", 1),
        (0.485, "#261c16", 1), (0.52, "#261c16", 1), (0.53, "#6b594b", 1), (0.7, "#54463e", 1),
        (0.715, "#2c2429", 1), (0.74, "#483c3b", 1), (0.86, "#332a30", 1), (0.875, "#1a161d", 1),
        (0.9, "#28212a", 1), (1.02, "#15111a", 1),
    ),
}  # fmt: skip

# Each channel is torn differently, so a wash must use the same one in every chunk.
_CHANNELS = {name: index % 4 for index, name in enumerate(RAMPS)}
_CHANNELS["water"] = _CHANNELS["ford"]  # torn alike, so that deep water never covers the shore's ink
_CHANNELS |= dict.fromkeys(("bank", "bank_shade", "hill"), _CHANNELS["hill"])
_LEVELS = 215  # levels of a byte to a field's 0 to 1
_FLOOR = -0.05  # the value of level 0
_TEAR = ((2, 27), (5, 25), (12, 14), (24, 6))  # octaves of raggedness: cells to a square, and levels
_DRY = ".:_,;%T^+|*"
_TEAR_SQUARES = 3
_TEAR_MEAN = sum(levels for _, levels in _TEAR) / 2


def fields_of(patch: Patch) -> Iterator[tuple[str, Field]]:
    """The field of each wash that shows on this patch, in the order they are laid."""
    yield "grass", Field.clouds(patch, 1, 3.3, 0.2)
    yield "lush", Field.clouds(patch, 3, 2.6, 0.3)
    yield "dry", Field.clouds(patch, 5, 3.1, 0.3)
    symbols = {square: patch.at(*square) for square in patch.squares(3)}

    def of(wanted: str) -> set[tuple[int, int]]:
        return {square for square, symbol in symbols.items() if symbol in wanted}

    def among(candidates: str, wanted: str, least: int) -> set[tuple[int, int]]:
        return {square for square in of(candidates) if sum(map(patch.beside(*square).count, wanted)) >= least}

    # Water runs on under a wall that stands in it, and under a bridge.
    flooded = among("#H", "~", 1) - among("#H", _DRY, 1)
    decks = of(WET) - of("~-")
    # A hill runs on under whatever cannot be stood on, so that a tree on it is not in a pit.
    raised = of("^") | among("#HT?", "^", 2)

    def fenced(symbol: str) -> set[tuple[int, int]]:
        return of(symbol) | among(FENCES, symbol, 2)

    shapes = {
        "wood": (of("T"), 0.15),
        "road": ({square for square, bed in patch.beds.items() if bed != "."}, 0.2),
        "hill": (raised, 0.07),
        "wheat": (patch.crops, 0.04),
        "brush": (fenced(";"), 0.16),
        "rubble": (fenced("%"), 0.16),
        "mud": (fenced(","), 0.2),
        "hoard": (patch.treasure, 0.15),
        "ford": (of(WET) | fenced("-") | flooded, 0.16),
        "water": (of("~") | (decks - among(WET, "-", 2)) | flooded, 0.16),
        "drop": (of("x" + DRY_BRIDGE) | (among("#H", "x", 1) - among("#H", _DRY, 1)), 0.12),
        "fire": (of("*"), 0.14),
    }
    for name, (squares, wobble) in shapes.items():
        if squares:
            # A river and its shallows share their chances, so that their edges keep together.
            layer = 7 if name in ("ford", "water") else 7 + len(name)
            field = Field.over(patch, squares, layer, wobble)
            if name == "hill":
                yield from _relief(field)
            yield name, field


def _relief(hill: Field) -> Iterator[tuple[str, Field]]:
    """What is laid before a hill's top: its shadow, its bank, and the shade on the bank's far side."""
    yield "hill_shadow", hill.shifted(0.16)
    yield "bank", hill
    yield "bank_shade", hill.shifted(0.22)


def edge_samples(patch: Patch) -> list[float] | None:
    """The field of the paper's torn border, which grows with distance from the map, if it shows here."""
    width, height = patch.map_size
    if pg.Rect(0, 0, width, height).contains(patch.area):
        return None

    def outside(start: int, squares: int, length: int) -> list[float]:
        places = [start + sample / SAMPLES for sample in range(squares * SAMPLES + 1)]
        return [max(-place, place - length) for place in places]

    across, down = outside(patch.left, patch.width, width), outside(patch.top, patch.height, height)
    distances = [max(x, y, (x + y) * 0.6) for y in down for x in across]
    wander = Field.clouds(patch, 20, 2.3, 0.4).samples()
    return [0.04 + far * 1.55 + drift * 0.12 for far, drift in zip(distances, wander, strict=True)]


@cache
def _palettes(name: str) -> tuple[list[pg.Color], list[pg.Color]]:
    """A ramp as two palettes: how much of what is below each level keeps, and what it adds."""
    stops = [
        (round((value - _FLOOR) * _LEVELS), pg.Color(colour), cover) for value, colour, cover in RAMPS[name]
    ]
    stops = [(0, *stops[0][1:]), *stops, (256, *stops[-1][1:])]
    keep, add = [], []
    for (low, colour, cover), (high, next_colour, next_cover) in pairwise(stops):
        for level in range(low, high):
            share = (level - low) / (high - low)
            opacity = cover + (next_cover - cover) * share
            keep.append(pg.Color("white").lerp("black", opacity))
            add.append(pg.Color("black").lerp(colour.lerp(next_colour, share), opacity))
    return keep, add


def stretch(samples: Surface, size: tuple[int, int]) -> Surface:
    """Interpolate samples whose last row and column are also the first of the next chunk.

    `smoothscale` puts the last sample one pixel past the end, which is just what that needs.
    """
    return transform.smoothscale(samples, size)


def repeating_noise(rng: Random, cells: int, side: int, levels: int) -> Surface:
    """A square of smooth noise from 0 to `levels`, different in each channel, that tiles."""
    scaled = bytes(level * levels // 255 for level in range(256))
    rows = [row + row[:4] for row in (rng.randbytes(cells * 4).translate(scaled) for _ in range(cells))]
    return stretch(
        pg.image.frombytes(b"".join([*rows, rows[0]]), (cells + 1, cells + 1), "BGRA"), (side, side)
    )


def tile(target: Surface, pattern: Surface, corner: tuple[int, int], blend: int) -> None:
    """Blend a repeating pattern over `target`, whose top left is `corner` pixels into the map."""
    for y in range(-(corner[1] % pattern.height), target.height, pattern.height):
        for x in range(-(corner[0] % pattern.width), target.width, pattern.width):
            target.blit(pattern, (x, y), special_flags=blend)


@lru_cache(2)
def _tear(square_px: int) -> Surface:
    """What is added to every field to make its edges ragged."""
    rng, side = Random(2), _TEAR_SQUARES * _TEAR[-1][0]
    samples = blank((side + 1, side + 1))
    for cells, levels in _TEAR:
        tile(samples, repeating_noise(rng, cells * _TEAR_SQUARES, side, levels), (0, 0), pg.BLEND_RGBA_ADD)
    return stretch(samples, (_TEAR_SQUARES * square_px, _TEAR_SQUARES * square_px))


def shows(name: str, samples: list[float]) -> bool:
    first, _, cover = RAMPS[name][0]
    return cover > 0 or max(samples) + _TEAR_MEAN / _LEVELS > first


def spread(patch: Patch, square_px: int, fields: dict[str, list[float]]) -> Iterator[tuple[str, Surface]]:
    """Each wash's level at every pixel, raggedly. Up to four go at a time, as the channels of one image."""
    size = (patch.width * square_px, patch.height * square_px)
    lattice = (patch.width * SAMPLES + 1, patch.height * SAMPLES + 1)
    offset = _FLOOR * _LEVELS + _TEAR_MEAN
    batches: list[dict[int, str]] = [{}]
    for name in fields:
        if _CHANNELS[name] in batches[-1]:
            batches.append({})
        batches[-1][_CHANNELS[name]] = name
    for batch in batches:
        packed = bytearray(4 * lattice[0] * lattice[1])
        for channel, name in batch.items():
            levels = [int(value * _LEVELS - offset) for value in fields[name]]
            packed[channel::4] = [0 if level < 0 else 255 if level > 255 else level for level in levels]
        large = stretch(pg.image.frombuffer(packed, lattice, "BGRA"), size)
        tile(large, _tear(square_px), (patch.left * square_px, patch.top * square_px), pg.BLEND_RGBA_ADD)
        pixels = large.get_buffer().raw
        for channel, name in batch.items():
            yield name, pg.image.frombytes(pixels[channel::4], size, "P")


def lay(canvas: Surface, name: str, levels: Surface) -> None:
    """Paint one wash."""
    coat = Surface(canvas.size, 0, canvas)
    for palette, blend in zip(_palettes(name), (pg.BLEND_RGB_MULT, pg.BLEND_RGB_ADD), strict=True):
        levels.set_palette(palette)
        coat.blit(levels)
        canvas.blit(coat, special_flags=blend)
