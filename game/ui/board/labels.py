"""Health bars, pins, tags and floating words, placed so as to hide each other and the fighters least."""

from collections.abc import Iterable, Sequence

import pygame as pg
from pygame import Rect, Surface, Vector2

from game.model.grid import Square
from game.model.scenario import Colour
from game.model.state import Fighter
from game.ui.art import icons
from game.ui.art.cache import MIB, SurfaceCache
from game.ui.art.paint import BROWN, CREAM, INK, NIGHT, PAPER, SIDE_COLOURS, blank, outlined, rect, render
from game.ui.art.poses import SQUARE
from game.ui.board.camera import Camera
from game.ui.board.ground import FIERY, GOLDEN
from game.ui.board.miniatures import lay
from game.ui.board.overlays import Overlays, Tag, Trail, Zone
from game.ui.board.stage import Actor, Stage, middle
from game.ui.board.ties import engagements
from game.ui.kit import text
from game.words.field.ground import breath_dice
from game.words.terms import signed
from game.words.translation import _

_TICK = 5
_LONGEST = 190
_DETAIL_FROM = 28
"""With squares smaller than this, only health and what was asked for are shown."""
_plates = SurfaceCache(3 * MIB)


def _panel(size: tuple[int, int], fill: str, rim: str, scale: float) -> Surface:
    line = max(1.0, 1.4 * scale)
    return render(
        rect((line, line, size[0] - 2 * line, size[1] - 2 * line), fill, rim, line, 1, 5 * scale), size
    )


def _chip(words: str, icon: str, fill: str, rim: str, ink: str, size: int) -> Surface:
    """A line of text on a plate, after an icon if there is one."""

    def bake() -> Surface:
        line = text.render(text.ellipsis(words, size, _LONGEST * size / 14, "bold"), size, ink, "bold")
        pad, lead = size // 2, round(size * 1.4) if icon else 0
        plate = _panel((line.width + lead + 2 * pad, line.height + pad), fill, rim, size / 14)
        plate.blit(line, (pad + lead, pad // 2))
        if icon:
            mark = icons.icon(icon, round(size * 1.15), ink)
            plate.blit(mark, mark.get_rect(midleft=(pad, plate.height // 2)))
        return plate

    return _plates.fetch((words, icon, fill, rim, ink, size), bake)


def _tag(tag: Tag, scale: float) -> Surface:
    pad, room = round(7 * scale), _LONGEST * scale
    large, small = round(15 * scale), round(13 * scale)
    lines = [text.render(text.ellipsis(tag.title, large, room, "title"), large, INK, "title")]
    if tag.note:
        lines.append(text.render(text.ellipsis(tag.note, small, room, "semi"), small, BROWN, "semi"))
    body = (
        icons.body_diagram(tag.open_part, round(44 * scale), body=tag.body, bare=tag.bare)
        if tag.open_part
        else blank((0, 0))
    )
    left, tall = pad + body.width + (pad // 2 if tag.open_part else 0), sum(line.height for line in lines)
    size = (left + max(line.width for line in lines) + pad, max(tall, body.height) + pad + 2)
    plate = _panel(size, PAPER, INK, scale)
    plate.blit(body, (pad - 2, (plate.height - body.height) // 2))
    top = (plate.height - tall) // 2
    for line in lines:
        top = plate.blit(line, (left, top)).bottom
    return plate


def _bar(colour: Colour, hp: int, most: int, width: int, high: int) -> Surface:
    """A side's badge, then health with a tick every five points, or fewer if they would crowd."""
    mark = icons.badge(colour, 2 * high + 2)
    bar = blank((width + mark.width, mark.height))
    frame = Rect(mark.width - 3, (mark.height - high) // 2, width + 2, high)
    pg.draw.rect(bar, INK, frame, border_radius=high // 2 - 1)
    inside = frame.inflate(-4, -2 if high < 7 else -4 if high > 8 else -3)
    if hp > 0:
        full = max(2, round(inside.width * min(1, hp / most)))
        bar.fill(SIDE_COLOURS[colour].light, (inside.topleft, (full, inside.height)))
    tick = _TICK
    while tick < most and inside.width * tick / most < 4:
        tick *= 2
    for point in range(tick, most, tick):
        bar.fill(INK, (inside.left + inside.width * point // most, inside.top, 1, inside.height))
    bar.blit(mark)
    return bar


def _sign(name: str, px: int) -> Surface:
    sign = _panel((px, px), NIGHT, CREAM, px / 26)
    mark = icons.icon(name, round(px * 0.7), "#ff9c84" if name in icons.HARMS else CREAM)
    sign.blit(mark, mark.get_rect(center=(px // 2, px // 2)))
    return sign


def _word(word: str, size: int, colour: str) -> Surface:
    line, edge = text.render(word, size, colour, "bold"), max(2, size // 14)
    padded = blank((line.width + 2 * edge, line.height + 2 * edge))
    padded.blit(line, (edge, edge))
    return outlined(padded, edge)


class Labels:
    """Draws on one surface through one camera, for one frame."""

    def __init__(
        self, surface: Surface, camera: Camera, stage: Stage, actors: list[Actor], scale: float
    ) -> None:
        self.surface, self.camera, self.stage, self.scale = surface, camera, stage, scale
        self._actors = [actor for actor in actors if actor.drained < 1]
        self._small = round((14 if camera.square >= 48 * scale else 12) * scale)
        self._taken = [self._space(actor) for actor in self._actors]

    def _space(self, actor: Actor, place: Vector2 | None = None) -> Rect:
        side = actor.fighter.position.span * self.camera.square
        space = Rect(0, 0, side, side)
        x, y = self.camera.point(place or actor.place)
        space.center = round(x), round(y)
        return space

    def _place(self, plate: Surface, spots: Iterable[Rect], optional: bool = False) -> None:
        """Put `plate` on the first of the spots that hide least. An `optional` one gives way if all do."""

        def hidden(spot: Rect) -> int:
            overlaps = (spot.clip(self._taken[index]) for index in spot.collidelistall(self._taken))
            return sum(overlap.width * overlap.height for overlap in overlaps)

        clear = self.camera.clear
        spots = [spot.clamp(clear) for spot in spots if spot.colliderect(clear)]
        if spots:
            spot = min(spots, key=hidden)
            if not optional or hidden(spot) < plate.width * plate.height / 5:
                self.surface.blit(plate, spot)
                self._taken.append(spot)

    def _beside(self, plate: Surface, space: Rect, optional: bool = False) -> None:
        ring, at = space.inflate(6, 14), plate.get_rect
        spots = [at(midbottom=ring.midtop), at(midleft=ring.midright), at(midright=ring.midleft)]
        spots += [at(midtop=ring.midbottom), at(bottomleft=space.topright), at(bottomright=space.topleft)]
        self._place(plate, [*spots, at(topleft=space.bottomright), at(topright=space.bottomleft)], optional)

    def _on_border(self, plate: Surface, squares: Iterable[Square], optional: bool) -> None:
        """Astride an area's top or bottom edge, in the middle if that is free."""
        seen = self.camera.seen()
        shown = sorted((y, x) for x, y in squares if seen.collidepoint(x, y))
        spots = []
        for row, edge in ((shown[0][0], 0), (shown[-1][0], 1)) if shown else ():
            columns = [x for y, x in shown if y == row]
            for column in ((columns[0] + columns[-1]) / 2, columns[0], columns[-1]):
                spots.append(plate.get_rect(center=self.camera.point((column + 0.5, row + edge))))
        self._place(plate, spots, optional)

    def health(self) -> None:
        px = self.camera.square
        high, sign = max(4, round(8 * (px / SQUARE) ** 0.7)), round(20 * (px / SQUARE) ** 0.6)
        for actor, space in zip(self._actors, self._taken, strict=False):
            fighter = actor.fighter
            key = (
                actor.outfit.colour,
                round(actor.hp),
                fighter.profile.max_hp,
                round(space.width * 0.52),
                high,
            )
            bar = _plates.get(key) or _plates.put(key, _bar(*key))
            at = Vector2(space.centerx - bar.width / 2, space.bottom - bar.height * 0.62)
            lay(self.surface, bar, at, actor.alpha * (1 - actor.drained))
            if px >= _DETAIL_FROM and not fighter.down:
                for index, name in enumerate(self.stage.signs(actor)):
                    mark = _plates.get((name, sign)) or _plates.put((name, sign), _sign(name, sign))
                    row, column = divmod(index, max(1, space.width // sign))
                    self.surface.blit(
                        mark, (space.right - sign * (column + 1), space.top + sign * row - sign // 2)
                    )

    def pins(self, route: Trail, actor: Actor) -> None:
        px = round(max(22 * self.scale, 38 * (self.camera.square / SQUARE) ** 0.7))
        placed: list[Rect] = []
        for pin in route.pins:
            start, end = (middle(actor.fighter.placed(square)) for square in (pin.at, pin.to or pin.at))
            picture = icons.pin(pin.kind, px, pin.colour)
            spot = picture.get_rect(center=self.camera.point((start + end) / 2))
            while (
                spot.inflate(-px // 2, -px // 2).collidelist([r.inflate(-px // 2, -px // 2) for r in placed])
                >= 0
            ):
                spot.y += px * 2 // 3
            self.surface.blit(picture, spot)
            placed.append(spot)
        self._taken += placed
        for pin, spot in zip(route.pins, placed, strict=True):
            if pin.label:
                ink = SIDE_COLOURS[pin.colour].light if pin.kind == "provoke" else CREAM
                plate = _chip(pin.label, "", NIGHT, NIGHT, ink, self._small)
                self._place(
                    plate, [plate.get_rect(midbottom=spot.midtop), plate.get_rect(midtop=spot.midbottom)]
                )
        self._taken.append(self._space(actor, middle(actor.fighter.placed(route.squares[-1]))))

    def tags(self, tags: Iterable[Tag]) -> None:
        for tag in tags:
            if actor := self.stage.actors.get(tag.unit):
                plate = _plates.get((tag, self.scale)) or _plates.put(
                    (tag, self.scale), _tag(tag, self.scale)
                )
                self._beside(plate, self._space(actor))

    def advantages(self, overlays: Overlays) -> None:
        """The bonus beside each holder, spelt out for the fighters in question."""
        if self.camera.square < _DETAIL_FROM:
            return
        pairs = [pair for pair in engagements(self.stage) if pair[2] and pair[0] in self._actors]
        for holder, loser, bonus in pairs:
            if any(
                word.word and holder.place.distance_to((word.x, word.y)) < 1 for word in self.stage.effects
            ):
                continue
            livery = SIDE_COLOURS[holder.outfit.colour]
            named = len(pairs) == 1 or overlays.target in (holder.fighter.id, loser.fighter.id)
            words = _("Advantage {bonus}").format(bonus=signed(bonus)) if named else signed(bonus)
            plate = _chip(words, "engage", livery.dark, livery.light, "#ffffff", self._small)
            self._beside(plate, self._space(holder).inflate(-8, -12))

    def wards(self, wards: Sequence[tuple[Actor, frozenset[Square]]]) -> None:
        """Name one line of each side."""
        for colour, inside in {actor.outfit.colour: inside for actor, inside in wards}.items():
            if self.camera.square >= _DETAIL_FROM:
                livery = SIDE_COLOURS[colour]
                self._on_border(
                    _chip(_("Ward ready"), "ward", NIGHT, livery.main, CREAM, self._small), inside, True
                )

    def zones(self, zones: Iterable[Zone]) -> None:
        for zone in zones:
            if zone.label:
                livery = SIDE_COLOURS[zone.colour] if zone.colour else GOLDEN
                plate = _chip(zone.label, "flag", PAPER, livery.dark, livery.dark, self._small)
                self._on_border(plate, zone.squares, optional=False)

    def breaths(self, breathers: Iterable[Fighter]) -> None:
        for fighter in breathers:
            words = _("Fire is coming: {dice}").format(dice=breath_dice(fighter))
            plate = _chip(words, "fire", FIERY.dark, FIERY.light, CREAM, self._small)
            self._on_border(plate, fighter.stance.breath, optional=False)

    def words(self) -> None:
        for effect in self.stage.effects:
            if effect.word:
                key = (effect.word, round(effect.size * self.scale), effect.colour)
                word = _plates.get(key) or _plates.put(key, _word(*key))
                at = self.camera.point((effect.x, effect.y)) - Vector2(0, effect.rise * self.scale)
                spot = word.get_rect(center=at - Vector2(0, 10 * self.scale))
                if spot.colliderect(self.camera.viewport):
                    alpha = min(1, effect.life / effect.fading)
                    lay(self.surface, word, Vector2(spot.clamp(self.camera.viewport).topleft), alpha)
