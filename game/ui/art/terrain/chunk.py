"""Painting one chunk, layer by layer. Every `yield` is a place where the work can wait for the next frame."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, partial
from random import Random

import pygame as pg
from pygame import Rect, Surface

from game.model.grid import PROPS
from game.ui.art import paint
from game.ui.art.cache import SurfaceCache
from game.ui.art.terrain import washes
from game.ui.art.terrain.drawings import bridges, doors, fences, fire, masonry, props
from game.ui.art.terrain.drawings.stamps import Stamp, aside
from game.ui.art.terrain.fields import Field
from game.ui.art.terrain.marks import Scatter
from game.ui.art.terrain.patch import BRIDGE, DOORS, FENCES, UNIT, Patch, bounds, middle_of
from game.ui.art.terrain.plain import PLAIN

Steps = Iterator[None]

_SHADE_STEP = 8  # units to a sample of shadow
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
        yield from self._wash(paved=True)
        scatter = Scatter(patch, self._fields)
        yield from self._stamp_each(None, scatter.flat)
        yield from self._stamp_each(None, scatter.edges)
        self._shade(box for square in self._squares(BRIDGE) for box in bridges.shade(patch, *square))
        yield from self._stamp_each(BRIDGE, partial(bridges.deck, patch))
        yield from self._stamp_each(DOORS, partial(doors.sills, patch))
        self._rule()
        for layer in (fences.below, fences.above):
            yield from self._stamp_each(FENCES, partial(layer, patch))
        footings = [box for square in self._squares("#") for box in masonry.footing(patch, *square)]
        self._shade([*footings, *props.footprints(patch)])
        yield
        for box in footings:
            self.canvas.fill(masonry.MORTAR, self._pixels(box).clip(self.canvas.get_rect()))
        for symbols, layer in (
            ("#", masonry.wall_core),
            ("#", masonry.wall_faces),
            ("#", masonry.wall_coping),
            (DOORS, doors.hung),
            (BRIDGE, bridges.rails),
            (BRIDGE, bridges.posts),
        ):
            yield from self._stamp(s for square in self._squares(symbols) for s in layer(patch, *square))
        yield from self._stamp(props.stores(patch))
        yield from self._props()
        yield from self._stamp_each("*", scatter.flames)
        yield from self._stamp_each("T", scatter.undergrowth)
        for tall in (False, True):
            yield from self._stamp_each("T", partial(scatter.trees, tall=tall))
        yield
        washes.tile(self.canvas, _grain(), self._corner, pg.BLEND_RGB_MULT)
        yield
        if edge := washes.edge_samples(patch):
            yield
            washes.lay(self.canvas, *next(washes.spread(patch, self.square_px, {"edge": edge})))

    def sketch(self) -> Steps:
        """The washes, and a plain shape for whatever stands on them: far less work than `paint`."""
        yield from self._wash(paved=False)
        patch, canvas = self.patch, self.canvas
        solids = [
            (Rect(x * UNIT, y * UNIT, UNIT, UNIT), PLAIN[symbol])
            for symbol, surveyed in (("_", "_"), ("=", BRIDGE))
            for x, y in self._squares(surveyed)
        ]
        for at in self._squares("D"):
            size = (44, UNIT) if doors.is_upright(patch, *at) else (UNIT, 44)
            solids.append((Rect((0, 0), size).move_to(center=middle_of(*at)), PLAIN["D"]))
        solids += [(box, PLAIN["#"]) for at in self._squares("#") for box in masonry.footing(patch, *at)]
        for box, colour in solids:
            pg.draw.rect(canvas, colour, self._pixels(box))
        self._sketch_fences()
        self._sketch_flames()
        for prop in patch.props:
            if PROPS[prop.kind]:
                box = self._pixels(Rect([side * UNIT for side in bounds(prop)]).inflate(-12, -12))
                pg.draw.rect(canvas, PLAIN.get(prop.kind, bridges.TIMBER), box)
                if PROPS[prop.kind] == "wall":  # the shady side of its roof
                    shady = box.move(
                        (box.width // 2, 0) if prop.height > prop.width else (0, box.height // 2)
                    )
                    canvas.fill("#b4b2bc", shady.clip(box).clip(canvas.get_rect()), pg.BLEND_RGB_MULT)
                pg.draw.rect(canvas, paint.INK, box, 1)
        for x, y in self._squares("T"):
            for shift, radius, colour in (
                (0, 0.56, "#24371f"),
                (-2, 0.46, PLAIN["T"]),
                (-10, 0.26, "#7b9758"),
            ):
                centre = self._pixel((x + 0.5) * UNIT + shift, (y + 0.5) * UNIT + shift)
                pg.draw.aacircle(canvas, colour, centre, radius * self.square_px)

    def _sketch_fences(self) -> None:
        for widths, colours in (((18, 30), (paint.INK, masonry.MORTAR)), ((8, 18), ("#d9b47a", "#d2c8ac"))):
            for square in self._squares(FENCES):
                kind, middle = FENCES.index(self.patch.at(*square)), middle_of(*square)
                width = max(1, round(widths[kind] * self.square_px / UNIT))
                for way, reach in fences.arms(self.patch, *square).items():
                    end = middle + pg.Vector2(way) * reach
                    pg.draw.line(self.canvas, colours[kind], self._pixel(*middle), self._pixel(*end), width)

    def _sketch_flames(self) -> None:
        for square in self._squares("*"):
            foot = middle_of(*square) + pg.Vector2(0, 22)
            for colour, scale in zip(fire.FLAME, (1.15, 0.85, 0.5), strict=True):
                corners = [self._pixel(*(foot + pg.Vector2(corner) * scale)) for corner in fire.OUTLINE]
                pg.draw.polygon(self.canvas, colour, corners)

    def _squares(self, symbols: str | None) -> list[tuple[int, int]]:
        """The squares of these kinds, or of any, that can reach into the chunk."""
        return [s for s in self.patch.squares(1) if symbols is None or self.patch.at(*s) in symbols]

    def _pixel(self, x: float, y: float) -> tuple[int, int]:
        scale = self.square_px / UNIT
        return round(x * scale) - self._corner[0], round(y * scale) - self._corner[1]

    def _pixels(self, box: Rect) -> Rect:
        (left, top), (right, bottom) = self._pixel(*box.topleft), self._pixel(*box.bottomright)
        return Rect(left, top, right - left, bottom - top)

    def _wash(self, paved: bool) -> Steps:
        samples = {}
        for name, field in washes.fields_of(self.patch):
            self._fields[name] = field
            if washes.shows(name, values := field.samples()):
                samples[name] = values
            yield
        last_under = [name for name in samples if name in _UNDER_PAVING][-1]
        for name, levels in washes.spread(self.patch, self.square_px, samples):
            yield
            washes.lay(self.canvas, name, levels)
            yield
            if paved and name == last_under:
                yield from self._stamp_each(None, partial(masonry.paving, self.patch))

    def _stamp_each(self, symbols: str | None, place: Callable[[int, int], Iterable[Stamp]]) -> Steps:
        for square in self._squares(symbols):
            yield from self._stamp(place(*square))
            yield

    def _stamp(self, stamps: Iterable[Stamp]) -> Steps:
        for count, (design, x, y) in enumerate(stamps, 1):
            sprite = self._sprites.get((design, self.square_px))
            if sprite is None:
                sprite = self._sprites.put(
                    (design, self.square_px), (yield from design.sprite(self.square_px))
                )
                yield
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
        px, board = self.square_px, Rect((0, 0), self.patch.map_size)
        self.canvas.set_clip(self._pixels(Rect(0, 0, board.width * UNIT, board.height * UNIT)).inflate(2, 2))
        for x, y in self.patch.squares(0):
            at = ((x - self.patch.left) * px, (y - self.patch.top) * px)
            self.canvas.blits([(side, at) for side in _rules(px, self.patch.at(x, y) == "_")], False)
        self.canvas.set_clip(None)

    def _props(self) -> Steps:
        """A prop may be of any size, so only the part in this chunk is drawn."""
        for prop, reach in props.built(self.patch):
            if shown := self._pixels(reach).clip(self.canvas.get_rect()):
                view = pg.FRect([side * UNIT / self.square_px for side in shown.move(self._corner)])
                render = partial(paint.render, props.drawn(self.patch, prop, view), shown.size, tuple(view))
                self.canvas.blit((yield from aside(render)), shown)
                yield


@lru_cache(4)
def _rules(square_px: int, paved: bool) -> tuple[Surface, Surface]:
    """A square's top and left grid lines: faint, darker where they cross, and stronger among flagstones."""
    weight, arm, ink = max(1, round(square_px / 100)), max(2, square_px // 20), pg.Color(paint.INK)[:3]
    top = paint.blank((square_px, weight))
    top.fill((*ink, 110))
    top.fill((*ink, 84 if paved else 52), (arm + weight, 0, square_px - 2 * arm - weight, weight))
    return top, pg.transform.rotate(top, -90)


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
