"""Marks that belong to fighters: footprints, engagements, brackets and the planned path."""

from collections import Counter
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import pygame as pg
from pygame import Surface, Vector2

from game.model.grid import Square
from game.model.scenario import Colour
from game.rules.bonuses import advantage
from game.ui.art.figures import Foundry
from game.ui.art.paint import (
    CREAM,
    GOLD,
    INK,
    PALE_SIDES,
    SIDE_COLOURS,
    circle,
    group,
    mix,
    path,
    rect,
    smooth,
)
from game.ui.art.poses import SQUARE, Layer
from game.ui.board.camera import Camera
from game.ui.board.miniatures import lay
from game.ui.board.overlays import Overlays, Trail
from game.ui.board.stage import Actor, Stage, bearing, middle

_SHOULDER = Vector2(0, -0.1)
_REFUSED = "#8a2a1c"
_LONGEST_BAND = 1400
"""In pixels. An author's giant reach could otherwise ask for a picture larger than memory."""


def engagements(stage: Stage) -> list[tuple[Actor, Actor, int]]:
    """Each holder, its loser, and what the advantage is worth."""
    return [
        (holder, loser, advantage(stage.state, holder.fighter, loser.fighter))
        for holder in stage.actors.values()
        for held in holder.fighter.engagement.held
        if not holder.fighter.down and not (loser := stage.actors[held.over]).fighter.down
    ]


class Tether(NamedTuple):
    """An engagement's cord, in squares. It bows by `bow` to pass whoever stands between."""

    holder: Actor
    loser: Actor
    bonus: int
    start: Vector2
    end: Vector2
    bow: float

    def at(self, share: float) -> Vector2:
        aside = Vector2(0, 4 * self.bow * share * (1 - share)).rotate(bearing(self.start, self.end))
        return self.start.lerp(self.end, share) + aside


def _tether(stage: Stage, holder: Actor, loser: Actor, bonus: int) -> Tether:
    way = Vector2(0.24, 0).rotate(bearing(holder.place, loser.place))
    start = holder.place + way * (2 * holder.fighter.position.span - 1) + _SHOULDER
    end = loser.place - way * (2 * loser.fighter.position.span - 1) + _SHOULDER
    if holder.x == loser.x and abs(holder.y - loser.y) == 1:
        # The upper one's name lies between them, so the cord goes round its end.
        aside = Vector2(0.27, 0) + _SHOULDER
        return Tether(
            holder, loser, bonus, holder.place + aside, loser.place + aside, 0.26 * (holder.y - loser.y)
        )
    midway = holder.place.lerp(loser.place, 0.5)
    between = midway.x % 1 == midway.y % 1 == 0.5 and stage.state.fighter_at((int(midway.x), int(midway.y)))
    blocked = between and between.id not in (holder.fighter.id, loser.fighter.id)
    return Tether(holder, loser, bonus, start, end, (0.42 if way.x < 0 else -0.42) if blocked else 0)


def untangled(tethers: list[Tether], most: int, *attended: str | None) -> list[Tether]:
    """Those whose two fighters have at most `most` ends of cord between them, and those of the `attended`."""
    ends = Counter(actor for tether in tethers for actor in tether[:2])
    return [
        tether
        for tether in tethers
        if ends[tether.holder] + ends[tether.loser] <= most
        or any(actor.fighter.id in attended for actor in (tether.holder, tether.loser))
    ]


def _square_layer(body: str, span: int) -> Layer:
    half = span * SQUARE / 2
    return Layer(body, (-half, -half, half, half), 1, 0)


@lru_cache(maxsize=16)
def _footprint(colour: Colour, span: int) -> Layer:
    half = span * SQUARE / 2 - 5
    box = (-half, -half, 2 * half, 2 * half)
    frame = rect(box, "none", SIDE_COLOURS[colour].dark, 2, 0.7, 10)
    return _square_layer(rect(box, "#fff0d0", opacity=0.3, radius=10) + frame, span)


@lru_cache(maxsize=16)
def _brackets(colour: str, span: int, weight: float, wash: float) -> Layer:
    half = span * SQUARE / 2 - 2
    corner = f"M{-half} {4 * weight - half}V{-half}H{4 * weight - half}"
    corner = path(corner, "none", INK, weight + 3) + path(corner, "none", colour, weight)
    body = rect((-half, -half, 2 * half, 2 * half), "#fff0b8", opacity=wash, radius=4)
    return _square_layer(body + "".join(group(corner, angle=turn) for turn in range(0, 360, 90)), span)


@lru_cache(maxsize=64)
def _band(colour: Colour, length: int, first: int, second: int, telling: bool) -> Layer:
    """One outline round two fighters `length` apart, bolder if the first gains by it."""
    near, far = 40 * first, 40 * second
    waist = min(near, far) * 0.72 if length < near + far + 40 else 14
    between = (near + length - far) / 2
    opening = Vector2(1, 0).rotate(62 if waist > 14 else 40)
    ax, ay = opening * near
    bx, by = length - opening.x * far, opening.y * far
    shape = (
        f"M{ax:.1f} {-ay:.1f}A{near} {near} 0 1 0 {ax:.1f} {ay:.1f}Q{between} {waist:.0f} {bx:.1f} {by:.1f}"
        f"A{far} {far} 0 1 0 {bx:.1f} {-by:.1f}Q{between} {-waist:.0f} {ax:.1f} {-ay:.1f}Z"
    )
    livery = SIDE_COLOURS[colour]
    body = path(shape, mix(livery.light, CREAM, 0.6), opacity=(0.7 if telling else 0.4) / max(first, second))
    body += path(shape, "none", CREAM, 6, 0.8) + path(shape, "none", livery.dark, 3.2 if telling else 2)
    widest = max(near, far)
    return Layer(body, (-near - 3, -widest - 3, length + far + 3, widest + 3), 1, 0)


@lru_cache(maxsize=64)
def _tie(colour: Colour, length: int, bow: int) -> Layer:
    livery, cord = SIDE_COLOURS[colour], f"M0 0Q{length / 2} {2 * bow} {length} 0"
    core, rim = (livery.light, INK) if colour in PALE_SIDES else (livery.dark, CREAM)
    head = group(
        path("M-7 -7.5L7 0L-7 7.5Z", core, rim, 1.6),
        (length, 0),
        bearing(Vector2(length / 2, 2 * bow), Vector2(length, 0)),
    )
    body = (
        path(cord, "none", rim, 6.4)
        + circle((0, 0), 4, core, rim, 1.6)
        + head
        + path(cord, "none", core, 3.4)
    )
    return Layer(body, (-6, min(0, bow) - 11, length + 11, max(0, bow) + 11), 1, 0)


class Ties:
    """Draws on one surface through one camera, for one frame."""

    def __init__(self, surface: Surface, camera: Camera, stage: Stage, foundry: Foundry) -> None:
        self.surface, self.camera, self.stage, self.foundry = surface, camera, stage, foundry

    def _put(self, layer: Layer, place: Vector2, angle: float = 0) -> None:
        if sprite := self.foundry.sprite(layer, round(angle), self.camera.square, 0):
            lay(self.surface, sprite.surface, self.camera.point(place) + sprite.corner)

    def footprints(self, actors: list[Actor]) -> None:
        for actor in actors:
            if actor.fighter.position.span > 1 and not actor.fighter.down:
                self._put(_footprint(actor.outfit.colour, actor.fighter.position.span), actor.place)

    def tethers(self) -> list[Tether]:
        """The engagements in view whose fighters are both on their squares."""
        seen = self.camera.seen(3)
        return [
            _tether(self.stage, holder, loser, bonus)
            for holder, loser, bonus in engagements(self.stage)
            if seen.collidepoint(holder.x, holder.y)
            and holder.place.distance_to(loser.place) * self.camera.square < _LONGEST_BAND
            and all(actor.place == middle(actor.fighter) for actor in (holder, loser))
        ]

    def bands(self, tethers: list[Tether], pointed: str | None) -> None:
        """Round a lone pair, and the pairs of the fighter pointed at. More would tangle."""
        for holder, loser, bonus, *_cord in untangled(tethers, 2, pointed):
            length = round(holder.place.distance_to(loser.place) * SQUARE)
            spans = holder.fighter.position.span, loser.fighter.position.span
            band = _band(holder.outfit.colour, length, *spans, bonus > 0)
            self._put(band, holder.place, bearing(holder.place, loser.place))

    def cords(self, tethers: list[Tether]) -> None:
        for holder, _loser, _bonus, start, end, bow in tethers:
            cord = _tie(holder.outfit.colour, round(start.distance_to(end) * SQUARE), round(bow * SQUARE))
            self._put(cord, start, bearing(start, end))

    def brackets(self, overlays: Overlays) -> None:
        marks: dict[str | None, tuple[str, float, float]] = dict.fromkeys(
            overlays.targets, ("#ff8a70", 2.5, 0)
        )
        marks |= {overlays.target: (CREAM, 4, 0), overlays.selected: (GOLD, 4, 0.5)}
        for unit, (colour, weight, wash) in marks.items():
            if (actor := self.stage.actors.get(unit or "")) and not actor.fighter.down:
                self._put(_brackets(colour, actor.fighter.position.span, weight, wash), actor.place)

    def route(self, route: Trail, actor: Actor) -> None:
        def spot(square: Square) -> Vector2:
            return self.camera.point(middle(actor.fighter.placed(square)))

        unit = (self.camera.square / SQUARE) ** 0.75
        dark = SIDE_COLOURS[actor.outfit.colour].dark if route.allowed else _REFUSED
        core = "#ffffff" if route.allowed else "#e8b8a8"
        points = [spot(square) for square in route.squares]
        curve = smooth(points, 2, close=False)
        for colour, width in ((dark, 10), (core, 5)):
            self._cord(curve, colour, width * unit / 2)
        # A dot lies where the curve passes its square, which at a bend is not the centre.
        for before, point, after in zip(points, points[1:], points[2:], strict=False):
            self._dot(point * 0.75 + (before + after) * 0.125, 6 * unit, dark, core)
        for square in route.waypoints:
            self._dot(spot(square), 10 * unit, INK, GOLD)

    def _dot(self, at: Vector2, radius: float, rim: str, core: str) -> None:
        pg.draw.aacircle(self.surface, rim, at, radius * 1.25)
        pg.draw.aacircle(self.surface, core, at, radius * 0.8)

    def _cord(self, points: list[Vector2], colour: str, radius: float) -> None:
        """A thick line with smooth edges."""
        normals = [
            Vector2(0, radius).rotate(
                bearing(points[max(0, index - 1)], points[min(len(points) - 1, index + 1)])
            )
            for index in range(len(points))
        ]
        left = [point + normal for point, normal in zip(points, normals, strict=True)]
        right = [point - normal for point, normal in zip(points, normals, strict=True)]
        for (a, b), (c, d) in zip(pairwise(left), pairwise(right), strict=True):
            pg.draw.polygon(self.surface, colour, (a, b, d, c))
        for edge in (radius, radius - 0.7):
            for side in (edge, -edge):
                rim = [point + normal * side / radius for point, normal in zip(points, normals, strict=True)]
                pg.draw.aalines(self.surface, colour, False, rim)
