"""Names, health, pins, tags and floating words, placed so as to hide each other and the fighters least."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVarTuple

from pygame import Rect, Surface, Vector2

from game.model.grid import Square, square_name
from game.model.state import Fighter
from game.ui.art import icons
from game.ui.art.paint import CREAM, NIGHT, PAPER, SIDE_COLOURS
from game.ui.art.poses import SQUARE
from game.ui.board import plates
from game.ui.board.camera import Camera
from game.ui.board.miniatures import lay
from game.ui.board.overlays import Note, Tag, Trail, WardLine, Zone
from game.ui.board.plates import chip
from game.ui.board.signs import CRIMSON, FIERY, GOLDEN
from game.ui.board.stage import Actor, Stage, bearing, middle
from game.words.field.ground import breath_dice
from game.words.terms import signed
from game.words.translation import _

_DETAIL_FROM, _NAMES_FROM = 28, 36
"""With squares smaller than the first, only a bar of health and what was asked for are shown."""
_LOW = 1 / 3
Given = TypeVarTuple("Given")


def _baked(bake: Callable[[*Given], Surface], *given: *Given) -> Surface:
    key: Hashable = (bake, given)
    return plates.baked.get(key) or plates.baked.put(key, bake(*given))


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
        """All that belongs to a fighter stays inside its own square."""
        px, names = self.camera.square, self.stage.names
        size, badge = max(11, round(13 * (px / SQUARE) ** 0.6)), max(16, round(23 * (px / SQUARE) ** 0.7))
        for actor, space in zip(self._actors, self._taken, strict=False):
            fighter, colour, alpha = actor.fighter, actor.outfit.colour, actor.alpha * (1 - actor.drained)
            name = names[fighter.profile.name] if px >= _NAMES_FROM else ""
            hp, most = round(actor.hp), fighter.profile.max_hp
            plate = _baked(plates.name_plate, name, colour, hp / most, min(space.width, 2 * px) - 2, size)
            lay(self.surface, plate, Vector2(plate.get_rect(midbottom=space.midbottom).topleft), alpha)
            if px < _DETAIL_FROM or fighter.down:
                continue
            number = _baked(plates.hit_points, hp, colour, hp <= most * _LOW, badge)
            lay(self.surface, number, Vector2(space.topleft), alpha)
            marks = [_baked(plates.sign, name, badge - 2) for name in self.stage.signs(actor)]
            if actor.ward:
                marks.insert(0, icons.pin("ward", badge * 4 // 3, colour))
            for index, mark in enumerate(marks):
                column, row = divmod(index, max(1, (space.height - plate.height) // (badge - 2)))
                centre = Vector2(space.topright) + Vector2(-column - 0.5, row + 0.5) * (badge - 2)
                self.surface.blit(mark, mark.get_rect(center=centre))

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
                fill = CRIMSON.main if pin.kind == "skull" else NIGHT
                plate = chip(pin.label, "", fill, NIGHT, ink, self._small)
                self._place(
                    plate, [plate.get_rect(midbottom=spot.midtop), plate.get_rect(midtop=spot.midbottom)]
                )
        self._taken.append(self._space(actor, middle(actor.fighter.placed(route.squares[-1]))))

    def tags(self, tags: Iterable[Tag]) -> None:
        for tag in tags:
            if actor := self.stage.actors.get(tag.unit):
                self._beside(_baked(plates.tag_plate, tag, self.scale), self._space(actor))

    def advantages(self, pairs: Iterable[tuple[Actor, Actor, int]]) -> None:
        """An arrow from each holder to its loser, with the bonus in it."""
        px = round(max(30, 46 * (self.camera.square / SQUARE) ** 0.7))
        for holder, loser, bonus in pairs if self.camera.square >= _DETAIL_FROM else ():
            near, far = holder.fighter.position.span, loser.fighter.position.span
            place = holder.place.lerp(loser.place, near / (near + far))
            angle = round(bearing(holder.place, loser.place))
            # Between neighbours it moves aside, off their numbers and names.
            if holder.x == loser.x and holder.place.distance_to(loser.place) <= (near + far) / 2:
                place.y += 0.1
            words = signed(bonus) if bonus else ""
            arrow = _baked(plates.advantage_arrow, words, holder.outfit.colour, angle, px)
            spot = arrow.get_rect(center=self.camera.point(place))
            self.surface.blit(arrow, spot)
            self._taken.append(spot.inflate(-px // 4, -px // 4))

    def notes(self, notes: Iterable[Note]) -> None:
        for note in notes:
            if actor := self.stage.actors.get(note.unit):
                fill, rim = (CRIMSON.main, CRIMSON.light) if note.alarm else (NIGHT, CREAM)
                self._beside(chip(note.words, note.icon, fill, rim, CREAM, self._small), self._space(actor))

    def planned_ward(self, ward: WardLine) -> None:
        self.notes(Note(foe, odds, "ward") for foe, odds in ward.odds)

    def coordinates(self) -> None:
        """Letters along the bottom of what is in view, and numbers down its right."""
        camera, size = self.camera, round(13 * self.scale)
        shown = camera.rect_of((0, 0)).union(camera.rect_of((camera.board[0] - 1, camera.board[1] - 1)))
        shown = shown.inflate(2 * size, 2 * size).clip(camera.clear)
        seen, step = camera.seen().clip((0, 0), camera.board), 1 + 2 * size // camera.square
        spots = [
            (square_name((x, 0))[:-1], (camera.rect_of((x, 0)).centerx, shown.bottom - size * 0.7))
            for x in range(seen.left, seen.right)
            if x % step == 0
        ] + [
            (str(y + 1), (shown.right - size * 0.9, camera.rect_of((0, y)).centery))
            for y in range(seen.top, seen.bottom)
            if y % step == 0
        ]
        for name, centre in spots:
            label = _baked(plates.floating, name, size, CREAM)
            self.surface.blit(label, label.get_rect(center=centre))

    def zones(self, zones: Iterable[Zone]) -> None:
        for zone in zones:
            if zone.label:
                livery = SIDE_COLOURS[zone.colour] if zone.colour else GOLDEN
                plate = chip(zone.label, "flag", PAPER, livery.dark, livery.dark, self._small)
                self._on_border(plate, zone.squares, optional=False)

    def breaths(self, breathers: Iterable[Fighter]) -> None:
        for fighter in breathers:
            words = _("Fire is coming: {dice}").format(dice=breath_dice(fighter))
            plate = chip(words, "fire", FIERY.dark, FIERY.light, CREAM, self._small)
            self._on_border(plate, fighter.stance.breath, optional=False)

    def words(self) -> None:
        for effect in self.stage.effects:
            if effect.word:
                word = _baked(plates.floating, effect.word, round(effect.size * self.scale), effect.colour)
                at = self.camera.point((effect.x, effect.y)) - Vector2(0, effect.rise * self.scale)
                spot = word.get_rect(center=at - Vector2(0, 10 * self.scale))
                if spot.colliderect(self.camera.viewport):
                    alpha = min(1, effect.life / effect.fading)
                    lay(self.surface, word, Vector2(spot.clamp(self.camera.viewport).topleft), alpha)
