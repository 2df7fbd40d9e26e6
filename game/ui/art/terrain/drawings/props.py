"""Placing props: which drawing each gets, which way it lies, and the shadow it casts."""

from collections.abc import Iterator

from pygame import FRect, Rect

from game.model.grid import Prop
from game.ui.art.paint import group
from game.ui.art.terrain.drawings import buildings, goods
from game.ui.art.terrain.drawings.stamps import Stamp, stamp
from game.ui.art.terrain.patch import BUILT, UNIT, Patch, bounds, chance_at

_DRAWINGS = {
    "house": buildings.house,
    "tent": buildings.tent,
    "gate": buildings.open_gate,
    "wagon": goods.wagon,
    "table": goods.table,
    "well": goods.well,
    "lever": goods.lever,
    "campfire": goods.campfire,
}
_SHADOW_INSETS = {"house": -2, "tent": 8, "wagon": 16, "table": 14}
_OVERHANG = 20
MIRROR = '<g transform="matrix(0 1 1 0 0 0)">{}</g>'  # unlike a quarter turn, it keeps the light top left


def _box(prop: Prop) -> Rect:
    return Rect([side * UNIT for side in bounds(prop)])


def _shut(patch: Patch, prop: Prop) -> bool:
    """A gate on a wall is shut, and one on open ground stands open."""
    nearest = bounds(prop).clip(patch.area.inflate(2, 2))
    return prop.kind == "gate" and bool(nearest) and patch.at(*nearest.topleft) == BUILT


def _upright(patch: Patch, prop: Prop) -> bool:
    if prop.kind == "gate" and prop.width == prop.height == 1:
        north, east, south, west = (symbol in "#T+|" + BUILT for symbol in patch.beside(*prop.at))
        return north + south > east + west
    return prop.height > prop.width


def built(patch: Patch) -> Iterator[tuple[Prop, Rect]]:
    """The props that are one drawing and show on the patch, with the units each may cover."""
    for prop in patch.props:
        if prop.kind in _DRAWINGS and bounds(prop).colliderect(patch.area.inflate(2, 2)):
            yield prop, _box(prop).inflate(2 * _OVERHANG, 2 * _OVERHANG)


def drawn(patch: Patch, prop: Prop, view: FRect) -> str:
    """SVG for at least the part of a prop in `view`."""
    draw = buildings.shut_gate if _shut(patch, prop) else _DRAWINGS[prop.kind]
    box, rng = _box(prop), chance_at(*prop.at, 10)
    x, y, width, height = view.move(-box.centerx, -box.centery)
    if _upright(patch, prop):
        return group(MIRROR.format(draw(rng, box.height, box.width, FRect(y, x, height, width))), box.center)
    return group(draw(rng, box.width, box.height, FRect(x, y, width, height)), box.center)


def footprints(patch: Patch) -> Iterator[Rect]:
    for prop, _ in built(patch):
        if prop.kind in _SHADOW_INSETS:
            inset = _SHADOW_INSETS[prop.kind]
            yield _box(prop).inflate(-2 * inset, -2 * inset).move(2, 2)
        elif _shut(patch, prop):
            yield _box(prop).inflate((-40, 0) if _upright(patch, prop) else (0, -40))


def stores(patch: Patch) -> Iterator[Stamp]:
    for x, y in filter(patch.under("barrels").__contains__, patch.squares(1)):
        yield stamp(chance_at(x, y, 11), goods.barrels, 5, ((x + 0.5) * UNIT, (y + 0.5) * UNIT))
