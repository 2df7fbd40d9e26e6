"""Drawing the figures, the fallen and dropped weapons."""

from pygame import RLEACCEL, Rect, Surface, Vector2

from game.ui.art.figures import Foundry, Sprite, joined, keep, pose_of, recall, snapped, sprawl_of
from game.ui.art.flourishes import STAIN
from game.ui.art.outfit import BEASTS, weapon_look
from game.ui.art.paint import CREAM, tint
from game.ui.art.poses import BOWS, SCALES, SQUARE, THROWN, Layer, fallen_weapon, loosed, lying_weapon
from game.ui.art.tokens import token
from game.ui.board.camera import Camera
from game.ui.board.stage import Actor, Skid, Stage, bearing, resting_place

_LEVELLED = 8
"""How far forward a warder holds its weapon."""
_CHOKED = 0.4
"""The share of a polearm that is drawn back from a foe too near to strike."""
_GRIPPED = 14
"""How far grapplers lean into each other."""
_TOPPLED = (70, 0.8)
"""How a counter is turned and shrunk when its fighter is on the ground."""


def lay(surface: Surface, picture: Surface, at: Vector2, alpha: float = 1) -> None:
    """Blit a shared picture, leaving it as it was."""
    if alpha < 1:
        picture.set_alpha(round(255 * alpha))
    surface.blit(picture, (round(at.x), round(at.y)))
    if alpha < 1:
        picture.set_alpha(255)


def _touches(actor: Actor, squares: Rect) -> bool:
    """Whether its body, its weapon or its ward line may lie on any of `squares`."""
    far = actor.fighter.position.span + actor.fighter.reach.outer // 5
    return squares.inflate(2 * far, 2 * far).collidepoint(actor.x, actor.y)


class Miniatures:
    """Draws on one surface through one camera, for one frame."""

    def __init__(self, surface: Surface, camera: Camera, stage: Stage, foundry: Foundry) -> None:
        self.surface, self.camera, self.stage, self.foundry = surface, camera, stage, foundry
        self._unit = camera.square / SQUARE
        seen = camera.seen()
        in_view = (actor for actor in stage.actors.values() if _touches(actor, seen))
        # A mover may be stopped on a friend's square, and it is the mover that the player is asked about.
        self.in_view = sorted(in_view, key=lambda actor: actor.fighter.id == stage.state.turn.unit)

    def _sprite(self, layer: Layer, angle: float, height: float, finish: str = "") -> Sprite | None:
        return self.foundry.sprite(layer, angle % 360, self.camera.square, height, finish)

    def _token(self, actor: Actor, finish: str) -> Sprite | None:
        """Its author's figure, if it has one."""
        image = self.stage.state.scenario.portraits.get(actor.fighter.profile.figure, b"")
        return token(image, actor.outfit.colour, actor.fighter.position.span * self.camera.square, finish)

    def _put(
        self, sprite: Sprite | None, at: Vector2, turn: float = 0, alpha: float = 1, flash: float = 0
    ) -> None:
        if sprite and alpha > 0:
            picture, corner = sprite.turned(turn)
            lay(self.surface, picture, at + corner, alpha)
            if flash:
                lay(self.surface, tint(picture, CREAM), at + corner, flash * 0.8)

    def fallen(self) -> None:
        for actor in self.in_view:
            if actor.drained and actor.alpha:
                at = self.camera.point(actor.place)
                stain = STAIN._replace(scale=SCALES[actor.outfit.size] ** 0.8)
                self._put(self._sprite(stain, actor.heading, 0), at, alpha=actor.drained)
                self._sprawl(actor, "dead", 1 - 0.15 * actor.drained)

    def litter(self, covered: bool) -> None:
        """The weapons on free squares or, to go over the figures, those that a fighter stands on."""
        seen, state = self.camera.seen(2), self.stage.state
        for lying in state.litter.weapons:
            look = weapon_look(lying.weapon)
            if (
                look != "unarmed"
                and seen.collidepoint(lying.at)
                and bool(state.fighter_at(lying.at)) == covered
            ):
                place, angle = resting_place(lying)
                skid = self.stage.skid if self.stage.skid and self.stage.skid.lying == lying else Skid(lying)
                at = self.camera.point(place) + Vector2(skid.push_x, skid.push_y) * self._unit
                self._put(self._sprite(lying_weapon(look, "medium"), angle, 2, "haloed"), at, skid.twist)

    def fighters(self) -> None:
        """The prone first and whoever is in motion last. A point lies over the foe it is levelled at."""
        alive = [actor for actor in self.in_view if actor.drained < 1]
        for actor in sorted(
            alive, key=lambda a: (not a.lying, bool(a.twist), a.fighter.reach.inner, -a.fighter.position.span)
        ):
            if actor.lying:
                self._sprawl(actor, "", actor.alpha * (1 - actor.drained))
            else:
                self._stand(actor, self._spot(actor), actor.heading, actor.alpha)

    def ghost(self, actor: Actor, place: Vector2, angle: float) -> None:
        """Where a plan would leave a fighter."""
        still = Actor(actor.fighter, actor.outfit)
        self._stand(still, self.camera.point(place), snapped(angle), 0.75, "ghost")

    def effects(self) -> None:
        for effect in self.stage.effects:
            if effect.layer and (sprite := self._sprite(effect.layer, effect.angle, effect.height)):
                at = self.camera.point((effect.x, effect.y))
                self._put(sprite.turned(0, effect.swell), at, alpha=min(1, effect.life / effect.fading))

    def _spot(self, actor: Actor) -> Vector2:
        push = Vector2(actor.push_x, actor.push_y)
        if grapple := actor.fighter.grapple:
            push += Vector2(_GRIPPED, 0).rotate(bearing(actor.place, self.stage.actors[grapple.other].place))
        return self.camera.point(actor.place) + push * self._unit

    def _stand(self, actor: Actor, at: Vector2, heading: float, alpha: float, finish: str = "") -> None:
        if actor.astir or actor.fighter.profile.figure:
            layers = self._layers(actor, heading, finish)
            for sprite in layers:
                self._put(sprite, at, alpha=alpha, flash=actor.flash if sprite is layers[-1] else 0)
            return
        key = (actor.outfit, actor.weapon, heading, actor.ward, actor.choked, self.camera.square, finish)
        whole, behind = recall(key), self.foundry.behind
        if whole is None and behind and not self._is_on_screen(actor, at):
            return
        if whole is None and (layers := self._layers(actor, heading, finish)):
            whole = joined(layers)
            if self.foundry.behind == behind:
                whole = keep(key, whole)
                # Most of a figure with a pole is empty, and run-length encoding skips that.
                whole.surface.set_alpha(255, RLEACCEL)
        self._put(whole, at, alpha=alpha)

    def _is_on_screen(self, actor: Actor, at: Vector2) -> bool:
        """Whether its body is. While baking is behind, the others can wait."""
        side = actor.fighter.position.span * self.camera.square
        return self.camera.viewport.inflate(side, side).collidepoint(at)

    def _layers(self, actor: Actor, heading: float, finish: str) -> list[Sprite]:
        """A standing figure from the bottom up, each layer about the body's centre."""
        # A counter holds its weapon as a person would, so that its reach and facing still show.
        counter, turn, high = self._token(actor, finish), actor.turn + actor.twist, 0 if finish else 6
        outfit = actor.outfit._replace(look="bare") if counter else actor.outfit
        pose, layers = pose_of(outfit, actor.weapon), []
        for layer, turned in () if counter else ((pose.trail, actor.turn + actor.lag), (pose.limbs, turn)):
            if sprite := self._sprite(layer, heading, high, finish):
                layers.append(sprite.turned(turned, smooth=False))
        held = pose.weapon
        if actor.slack and actor.weapon in (*BOWS, *THROWN) and outfit.look not in BEASTS:
            held = loosed(actor.weapon, outfit.stature)
        if held and (sprite := self._sprite(held, heading + pose.angle, high, finish)):
            reach = held.box[2] * held.scale
            back = _CHOKED * reach if actor.choked and actor.fighter.weapon.reach else 0
            slide = Vector2(actor.slide + _LEVELLED * actor.ward - back, 0).rotate(pose.angle + actor.wrist)
            picture, corner = sprite.turned(turn + actor.wrist)
            layers.append(Sprite(picture, corner + (slide + pose.grip).rotate(heading + turn) * self._unit))
        if counter:
            layers.append(counter.turned(actor.twist / 3))
        elif sprite := self._sprite(pose.top, heading, high * 0.5, finish):
            layers.append(sprite.turned(turn))
        return layers

    def _sprawl(self, actor: Actor, finish: str, alpha: float) -> None:
        at, outfit = self._spot(actor), actor.outfit
        if actor.weapon != "unarmed" and outfit.look not in BEASTS:
            # As the body turns to the ground, the weapon skids out to the hand.
            hand = Vector2(26 + actor.turn / 2, 31 + actor.turn / 2) * SCALES[outfit.size] * self._unit
            weapon = fallen_weapon(outfit, actor.weapon)
            sprite = self._sprite(weapon, actor.heading + 22.5, 2, finish)
            self._put(sprite, at + hand.rotate(actor.heading), 2 * actor.turn, alpha)
        if counter := self._token(actor, finish):
            body: Sprite | None = counter.turned(*_TOPPLED)
        else:
            body = self._sprite(sprawl_of(outfit), actor.heading, 2, finish)
        self._put(body, at, actor.turn + actor.twist / 3, alpha, actor.flash)
