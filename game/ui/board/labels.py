"""Names, health, pins, tags and floating words, placed so as to hide each other and the fighters least."""

import math
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from itertools import islice
from typing import TypeVarTuple

from pygame import Color, Rect, Surface, Vector2, draw

from game.model.grid import Square, square_name
from game.model.state import Fighter
from game.ui.art import icons
from game.ui.art.paint import CREAM, INK, NIGHT, PAPER, SIDE_COLOURS, Point
from game.ui.art.poses import SQUARE
from game.ui.board import plates
from game.ui.board.camera import Camera
from game.ui.board.miniatures import lay
from game.ui.board.overlays import Note, Tag, Trail, WardLine, Zone
from game.ui.board.plates import chip
from game.ui.board.signs import CRIMSON, FIERY, GOLDEN
from game.ui.board.stage import Actor, Stage, bearing, middle
from game.ui.board.ties import Tether
from game.words.field.ground import breath_dice
from game.words.terms import signed
from game.words.translation import _

_DETAIL_FROM, _NAMES_FROM = 28, 38
"""With squares smaller than the first, only a bar of health and what was asked for are shown."""
_MOST_STRAYS = 12
_SHUFFLES = (0, *(n * way for n in (1, 2, 4, 6, 8, 10, 12) for way in (1, -1)))
"""How far along the edge a name may go to find room, in halves of its own size."""
Given = TypeVarTuple("Given")


def _baked(bake: Callable[[*Given], Surface], *given: *Given) -> Surface:
    key: Hashable = (bake, given)
    return plates.baked.get(key) or plates.baked.put(key, bake(*given))


def _hidden(spot: Rect, taken: list[Rect]) -> int:
    overlaps = (spot.clip(taken[index]) for index in spot.collidelistall(taken))
    return sum(overlap.width * overlap.height for overlap in overlaps)


class Labels:
    """Draws on one surface through one camera, for one frame."""

    def __init__(
        self, surface: Surface, camera: Camera, stage: Stage, actors: list[Actor], scale: float
    ) -> None:
        self.surface, self.camera, self.stage, self.scale = surface, camera, stage, scale
        self._actors = [actor for actor in actors if actor.drained < 1]
        self._small = round((14 if camera.square >= 48 * scale else 12) * scale)
        self._taken = [self._space(actor) for actor in self._actors]
        self._taken += camera.panels
        self._written, self._faces = list(camera.panels), list[Rect]()
        self._strayed: dict[str, Rect] = {}
        """Where the name of each fighter out of view has gone."""

    def _space(self, actor: Actor, place: Vector2 | None = None) -> Rect:
        side = actor.fighter.position.span * self.camera.square
        space = Rect(0, 0, side, side)
        x, y = self.camera.point(place or actor.place)
        space.center = round(x), round(y)
        return space

    def _shows(self, space: Rect) -> bool:
        return self.camera.clear.colliderect(space.scale_by(0.6)) and not self._panel_over(space.center)

    def _panel_over(self, at: Point) -> Rect | None:
        return next((panel for panel in self.camera.panels if panel.collidepoint(at[0], at[1])), None)

    def _place(self, plate: Surface, spots: Iterable[Rect], owner: Rect | None = None) -> None:
        """Put `plate` on the first of the spots that hide least, with a tail toward its `owner`."""
        hidden = partial(_hidden, taken=self._taken)
        clear = self.camera.clear
        spots = [spot.clamp(clear) for spot in spots if spot.colliderect(clear)]
        if spots:
            spot = min(spots, key=hidden)
            if owner:
                self._tail(spot, Vector2(owner.center), plate.get_at((plate.width // 2, plate.height - 5)))
            self.surface.blit(plate, spot)
            self._taken.append(spot)

    def _tail(self, spot: Rect, toward: Vector2, fill: Color) -> None:
        reach = 9 * self.scale
        root = Vector2(Rect(toward, (0, 0)).clamp(spot.inflate(-2 * reach, -2 * reach)).topleft)
        if root != toward:
            way = (toward - root).normalize() * reach
            corners = [root + way.rotate(90), root + way * 2.3, root - way.rotate(90)]
            draw.polygon(self.surface, fill, corners)
            draw.aalines(self.surface, CREAM, False, corners)

    def _beside(self, plate: Surface, space: Rect, tailed: bool = True) -> None:
        ring, at = space.inflate(6, 14), plate.get_rect
        spots = [at(midbottom=ring.midtop), at(midleft=ring.midright), at(midright=ring.midleft)]
        spots += [at(midtop=ring.midbottom), at(bottomleft=space.topright), at(bottomright=space.topleft)]
        spots += [at(topleft=space.bottomright), at(topright=space.bottomleft)]
        self._place(plate, spots, space if tailed else None)

    def _on_border(self, plate: Surface, squares: Iterable[Square]) -> None:
        """Astride an area's top or bottom edge, in the middle if that is free."""
        seen = self.camera.seen()
        shown = sorted((y, x) for x, y in squares if seen.collidepoint(x, y))
        spots = []
        for row, edge in ((shown[0][0], 0), (shown[-1][0], 1)) if shown else ():
            columns = [x for y, x in shown if y == row]
            for column in ((columns[0] + columns[-1]) / 2, columns[0], columns[-1]):
                spots.append(plate.get_rect(center=self.camera.point((column + 0.5, row + edge))))
        px = self.camera.square
        shifts = (0, -px // 3, px // 3, -px, px, -2 * px, 2 * px)
        self._place(plate, [spot.move(0, shift) for shift in shifts for spot in spots])

    def health(self, acting: str | None) -> None:
        """All that belongs to a fighter stays inside its own square, but for a long name with room."""
        px, names = self.camera.square, self.stage.names
        size, badge = max(11, round(14 * (px / SQUARE) ** 0.7)), max(15, round(21 * (px / SQUARE) ** 0.7))
        held = {square for actor in self._actors for square in actor.fighter.squares}
        for actor, space in zip(self._actors, self._taken, strict=False):
            fighter, colour, alpha = actor.fighter, actor.outfit.colour, actor.alpha * (1 - actor.drained)
            name = names[fighter.profile.name] if px >= _NAMES_FROM else ""
            hp, most, width = round(actor.hp), fighter.profile.max_hp, min(space.width, 2 * px)
            x, y = fighter.at
            left, right = (px // 4 * bool(name and width == px and (x + dx, y) not in held) for dx in (-1, 1))
            room = Rect(space.centerx - width // 2 - left, 0, width + left + right, 0)
            width = room.width
            if px < _DETAIL_FROM:
                plate = _baked(plates.health_bar, colour, hp, most, (max(3, width * 3 // 4), 4))
            else:
                plate = _baked(plates.name_plate, name, colour, hp, most, width, size, fighter.id == acting)
            foot = plate.get_rect(midbottom=space.midbottom)
            foot.left = max(room.left, min(foot.left, room.right - foot.width))
            if self._shows(space):
                foot.clamp_ip(self.camera.clear)
            self._lay(plate, foot, alpha)
            self._faces.append(space.scale_by(0.4))
            if px < _DETAIL_FROM or fighter.down:
                continue
            marks = [_baked(plates.sign, name, badge - 3) for name in self.stage.signs(actor)]
            if actor.ward:
                pin = icons.pin("ward", badge * 4 // 3, colour)
                self._lay(pin, pin.get_rect(center=(space.left + badge // 2, foot.top - badge * 2 // 5)))
            for index, mark in enumerate(marks):
                row, column = divmod(index, max(1, space.width // (badge - 2)))
                centre = Vector2(space.topright) + Vector2(-column - 0.5, row + 0.5) * (badge - 2) + (-1, 1)
                self._lay(mark, mark.get_rect(center=centre))

    def _lay(self, plate: Surface, spot: Rect, alpha: float = 1) -> None:
        lay(self.surface, plate, Vector2(spot.topleft), alpha)
        self._written.append(spot)

    def _squeeze(self, plate: Surface, centres: Iterable[Vector2], margin: int = 0) -> None:
        """Among the figures, on the first of the spots that hide the least, of writing above all."""
        least, spot = math.inf, plate.get_rect()
        for centre in centres:
            core = plate.get_rect(center=centre).inflate(-margin, -margin)
            if (cost := 3 * _hidden(core, self._written) + _hidden(core, self._faces)) < least:
                least, spot = cost, plate.get_rect(center=centre)
            if cost <= core.width * core.height // 8:
                break
        self.surface.blit(plate, spot)
        self._written.append(spot.inflate(-margin, -margin))
        self._taken.append(self._written[-1])

    def _in_corner(self, plate: Surface, space: Rect) -> None:
        corner = Vector2(space.topleft) + Vector2(plate.size) / 2
        shifts = (Vector2(x, y) * plate.height for y in (0, -0.5, 0.7) for x in (0, 0.6, -0.3, 1.2))
        self._squeeze(plate, (corner + shift for shift in shifts))

    def moments(self, notes: Iterable[Note]) -> None:
        for note in notes:
            if actor := self.stage.actors.get(note.unit):
                space = self._space(actor)
                plate = chip(note.words, note.icon, CREAM, INK, CRIMSON.main, round(11 * self.scale))
                if not actor.fighter.down:
                    self._in_corner(plate, space)
                elif not self.stage.state.fighter_at(actor.fighter.at):
                    self._squeeze(plate, [Vector2(space.centerx, space.bottom - plate.height / 2)])

    def strays(self) -> None:
        """The name of each fighter who is out of view or under a panel, at the edge nearest to it."""
        clear, size, names = self.camera.clear, round(12 * self.scale), self.stage.names
        standing = (actor for actor in self.stage.actors.values() if not actor.fighter.down)
        unseen = (actor for actor in standing if not self._shows(self._space(actor)))
        strays = list(islice(unseen, _MOST_STRAYS + 1))
        for actor in strays if len(strays) <= _MOST_STRAYS else ():
            at, fighter = self.camera.point(actor.place), actor.fighter
            room = clear.copy()
            if clear.collidepoint(at) and (panel := self._panel_over(at)):
                room.left = panel.right if panel.centerx < clear.centerx else panel.left - room.width
                room = room.clip(clear)
            way = "↑" if at.y < room.top else "↓" if at.y > room.bottom else "←" if at.x < room.left else "→"
            name, health = f"{way} {names[fighter.profile.name]}", (round(actor.hp), fighter.profile.max_hp)
            plate = _baked(plates.name_plate, name, actor.outfit.colour, *health, 9 * size, size, False)
            spot = plate.get_rect(center=at).clamp(room)
            along = Vector2(plate.width, 0) if way in "↑↓" else Vector2(0, plate.height)
            spots = (spot.move(along * n / 2).clamp(room) for n in _SHUFFLES)
            self._squeeze(plate, (Vector2(each.center) for each in spots))
            self._strayed[fighter.id] = self._written[-1]

    def pins(self, route: Trail, actor: Actor) -> None:
        px = round(max(22 * self.scale, 38 * (self.camera.square / SQUARE) ** 0.7))
        placed: list[Rect] = []
        for pin in route.pins:
            start, end = (middle(actor.fighter.placed(square)) for square in (pin.at, pin.to or pin.at))
            picture = icons.pin(pin.kind, px, pin.colour)
            # A skull marks the end of a path, and leaves the ghost there in view.
            aside = Vector2(0.3, -0.35) * (pin.kind == "skull")
            spot = picture.get_rect(center=self.camera.point((start + end) / 2 + aside))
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
                self._beside(plate, spot.inflate(-6, -14), tailed=False)
        way = [self._space(actor, middle(actor.fighter.placed(square))) for square in route.squares]
        self._taken += [*(space.scale_by(0.4) for space in way[1:-1]), way[-1]]

    def tags(self, tags: Iterable[Tag]) -> None:
        for tag in tags:
            if actor := self.stage.actors.get(tag.unit):
                self._beside(_baked(plates.tag_plate, tag, self.scale), self._space(actor))

    def advantages(self, tethers: Iterable[Tether]) -> None:
        """An arrow from each holder to its loser, with the bonus in it."""
        px = round(max(24, 37 * (self.camera.square / SQUARE) ** 0.8))
        for tether in tethers if self.camera.square >= _DETAIL_FROM else ():
            words, angle = (
                signed(tether.bonus) if tether.bonus else "",
                round(bearing(tether.start, tether.end)),
            )
            arrow = _baked(plates.advantage_arrow, words, tether.holder.outfit.colour, angle, px)
            shares = (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8)
            self._squeeze(arrow, (self.camera.point(tether.at(share)) for share in shares), px // 3)

    def notes(self, notes: Iterable[Note]) -> None:
        for note in notes:
            if actor := self.stage.actors.get(note.unit):
                fill, rim = (CRIMSON.main, CRIMSON.light) if note.alarm else (NIGHT, CREAM)
                named, size = self._strayed.get(note.unit), self._small * (4 if note.words else 3) // 4
                put = self._beside if note.words or named else self._in_corner
                put(chip(note.words, note.icon, fill, rim, CREAM, size), named or self._space(actor))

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
                self._on_border(plate, zone.squares)

    def breaths(self, breathers: Iterable[Fighter]) -> None:
        for fighter in breathers:
            words = _("Fire is coming: {dice}").format(dice=breath_dice(fighter))
            plate = chip(words, "fire", FIERY.dark, FIERY.light, CREAM, self._small)
            self._on_border(plate, fighter.stance.breath)

    def words(self) -> None:
        for effect in self.stage.effects:
            if effect.word:
                word = _baked(plates.floating, effect.word, round(effect.size * self.scale), effect.colour)
                at = self.camera.point((effect.x, effect.y)) - Vector2(0, effect.rise * self.scale)
                spot = word.get_rect(center=at - Vector2(0, 10 * self.scale))
                if spot.colliderect(self.camera.viewport):
                    alpha = min(1, effect.life / effect.fading)
                    lay(self.surface, word, Vector2(spot.clamp(self.camera.viewport).topleft), alpha)
