"""Painting one chunk, layer by layer. Every `yield` is a place where the work can wait for the next frame."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from random import Random

import pygame as pg
from pygame import Rect, Surface

from game.ui.art import paint
from game.ui.art.cache import SurfaceCache
from game.ui.art.terrain import bridges, masonry, props, washes
from game.ui.art.terrain.fields import Field
from game.ui.art.terrain.marks import Scatter
from game.ui.art.terrain.patch import BRIDGE, UNIT, Patch
from game.ui.art.terrain.stamps import Stamp

Steps = Iterator[None]

_SHADE_STEP = 8  # units to a sample of shadow
_PROP_BLOCK = 128  # pixels along the side of as much of a prop as is rendered in one step
_UNDER_PAVING = ("grass", "lush", "dry", "wood", "road")


class Chunk:
    """`canvas` holds the picture of `patch` once `paint` has run to its end."""

    def __init__(self, patch: Patch, square_px: int, sprites: SurfaceCache) -> None:
        self.patch, self.square_px = patch, square_px
        self.canvas = Surface((patch.width * square_px, patch.height * square_px), 0, 32)
        self._sprites = sprites
        self._corner = (patch.left * square_px, patch.top * square_px)
        self._fields: dict[str, Field] = {}

    def paint(self) -> Steps:
        patch = self.patch
        yield from self._wash()
        scatter = Scatter(patch, self._fields)
        yield from self._stamp_each(None, scatter.flat)
        self._shade(box for square in self._squares(BRIDGE) for box in bridges.shade(patch, *square))
        yield from self._stamp_each(BRIDGE, partial(bridges.deck, patch))
        self._rule()
        footings = [box for square in self._squares("#") for box in masonry.footing(patch, *square)]
        self._shade([*footings, *props.footprints(patch)])
        yield
        for box in footings:
            self.canvas.fill(masonry.MORTAR, self._pixels(box).clip(self.canvas.get_rect()))
        for symbols, layer in (
            ("#", masonry.wall_core),
            ("#", masonry.wall_faces),
            ("#", masonry.wall_coping),
            (BRIDGE, bridges.rails),
            (BRIDGE, bridges.posts),
        ):
            yield from self._stamp(s for square in self._squares(symbols) for s in layer(patch, *square))
        yield from self._stamp(props.stores(patch))
        yield from self._props()
        yield from self._stamp_each("T", scatter.undergrowth)
        for tall in (False, True):
            yield from self._stamp_each("T", partial(scatter.trees, tall=tall))
        washes.tile(self.canvas, _grain(), self._corner, pg.BLEND_RGB_MULT)
        yield
        if edge := washes.edge_samples(patch):
            washes.lay(self.canvas, "edge", next(washes.spread(patch, self.square_px, [edge])))

    def _squares(self, symbols: str | None) -> list[tuple[int, int]]:
        """The squares of these kinds, or of any, that can reach into the chunk."""
        return [s for s in self.patch.squares(1) if symbols is None or self.patch.at(*s) in symbols]

    def _pixel(self, x: float, y: float) -> tuple[int, int]:
        scale = self.square_px / UNIT
        return round(x * scale) - self._corner[0], round(y * scale) - self._corner[1]

    def _pixels(self, box: Rect) -> Rect:
        (left, top), (right, bottom) = self._pixel(*box.topleft), self._pixel(*box.bottomright)
        return Rect(left, top, right - left, bottom - top)

    def _wash(self) -> Steps:
        samples = {}
        for name, field in washes.fields_of(self.patch):
            self._fields[name] = field
            if washes.shows(name, values := field.samples()):
                samples[name] = values
            yield
        last_under = [name for name in samples if name in _UNDER_PAVING][-1]
        for name, levels in zip(
            samples, washes.spread(self.patch, self.square_px, [*samples.values()]), strict=True
        ):
            yield
            washes.lay(self.canvas, name, levels)
            yield
            if name == last_under:
                yield from self._stamp_each(None, partial(masonry.paving, self.patch))

    def _stamp_each(self, symbols: str | None, place: Callable[[int, int], Iterable[Stamp]]) -> Steps:
        for square in self._squares(symbols):
            yield from self._stamp(place(*square))
            yield

    def _stamp(self, stamps: Iterable[Stamp]) -> Steps:
        for count, (design, x, y) in enumerate(stamps, 1):
            sprite = self._sprites.get((design, self.square_px))
            if sprite is None:
                yield
                sprite = self._sprites.put((design, self.square_px), design.sprite(self.square_px))
            left, top = self._pixel(x, y)
            self.canvas.blit(sprite, (left - sprite.width // 2, top - sprite.height // 2))
            if count % 32 == 0:
                yield

    def _shade(self, boxes: Iterable[Rect]) -> None:
        """The one soft shadow of all these boxes, drawn coarsely on a lattice that every chunk shares."""
        fine = UNIT // _SHADE_STEP
        patch, size = self.patch, (self.patch.width * fine + 1, self.patch.height * fine + 1)
        mask = Surface((size[0] + 4, size[1] + 4), 0, 32)
        mask.fill("white")
        shaded = False
        for box in boxes:
            left, top, right, bottom = (side // _SHADE_STEP for side in (*box.topleft, *box.bottomright))
            cast = Rect(
                left - patch.left * fine + 3, top - patch.top * fine + 3, right - left + 1, bottom - top + 1
            )
            shaded |= bool(mask.fill("#84828e", cast.clip(mask.get_rect())))
        if shaded:
            soft = pg.transform.box_blur(mask, 1).subsurface((2, 2), size)
            self.canvas.blit(washes.stretch(soft, self.canvas.size), special_flags=pg.BLEND_RGB_MULT)

    def _rule(self) -> None:
        """The grid: faint lines, darker where they cross."""
        px, weight = self.square_px, max(1, round(self.square_px / 100))
        arm, board = max(2, px // 20), Rect((0, 0), self.patch.map_size)
        self.canvas.set_clip(self._pixels(Rect(0, 0, board.width * UNIT, board.height * UNIT)).inflate(2, 2))
        across, down = paint.blank((px, weight)), paint.blank((weight, px))
        for x, y in self.patch.squares(1):
            for rule in (across, down):  # among flagstones a line must be stronger to be seen
                rule.fill((*pg.Color(paint.INK)[:3], 84 if self.patch.at(x, y) == "_" else 52))
            left, top = self._pixel(x * UNIT, y * UNIT)
            self.canvas.blit(across, (left, top))
            self.canvas.blit(down, (left, top))
            self.canvas.blit(across, (left - arm, top), (0, 0, 2 * arm + weight, weight))
            self.canvas.blit(down, (left, top - arm), (0, 0, weight, 2 * arm + weight))
        self.canvas.set_clip(None)

    def _props(self) -> Steps:
        """A prop may be of any size, so only the part in this chunk is drawn, a block at a time."""
        scale = UNIT / self.square_px
        for prop, reach in props.built(self.patch):
            shown = self._pixels(reach).clip(self.canvas.get_rect())
            for top in range(shown.top, shown.bottom, _PROP_BLOCK):
                for left in range(shown.left, shown.right, _PROP_BLOCK):
                    block = Rect(left, top, _PROP_BLOCK, _PROP_BLOCK).clip(shown)
                    view = pg.FRect([side * scale for side in block.move(self._corner)])
                    body = props.drawn(self.patch, prop, view)
                    yield
                    self.canvas.blit(paint.render(body, block.size, tuple(view)), block)
                    yield


@cache
def _grain() -> Surface:
    """The tooth of the paper, to multiply by."""
    rng, side = Random(3), 240
    grain = Surface((side, side), 0, 32)
    grain.fill("white")
    for cells, levels in ((10, 13), (48, 13), (120, 17)):
        noise = washes.repeating_noise(rng, cells, side, levels).get_buffer().raw[::4]
        stain = pg.image.frombytes(noise, (side, side), "P")
        stain.set_palette([(level * 13 // 16, level * 7 // 8, level) for level in range(256)])
        grain.blit(stain, special_flags=pg.BLEND_RGB_SUB)
    return grain
