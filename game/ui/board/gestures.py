"""The movements that events are made of. Each yields the seconds to wait before it goes on."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from pygame import Vector2

from game.model.gear import Weapon
from game.model.grid import Square
from game.model.state import Lying
from game.ui.art import flourishes
from game.ui.art.figures import pose_of, snapped
from game.ui.art.outfit import BEASTS
from game.ui.art.paint import CREAM
from game.ui.art.poses import GRIPS, SQUARE, Layer, missile
from game.ui.board.stage import Actor, Effect, Skid, Stage, bearing, middle, resting_place

Script = Iterator[float]
_WORD_LIFE = 1.1
_MOST_FLAMES = 80
_AT_REST = {"twist": 0.0, "wrist": 0.0, "slide": 0.0, "push_x": 0.0, "push_y": 0.0}


class Gestures:
    def __init__(self, stage: Stage, sound: Callable[[str], None]) -> None:
        self.stage = stage
        self.sound = sound
        self._foot = 1

    def say(self, actor: Actor, word: str, colour: str = CREAM, size: int = 18) -> None:
        """Float a word over a fighter, lifting any that are still there."""
        x, y = actor.x, actor.y - actor.fighter.position.span * 0.3
        floor = 0.0
        for effect in reversed(self.stage.effects):
            if effect.word and abs(effect.x - x) < 1.6 and abs(effect.y - y) < 0.4:
                floor = effect.rise = max(effect.rise, floor + (size + effect.size) * 0.55)
                self.stage.glide(effect, effect.life, even=True, rise=floor + 16 * effect.life)
        effect = Effect(x, y, _WORD_LIFE, 0.3, word=word, colour=colour, size=size)
        self.stage.effects.append(effect)
        self.stage.glide(effect, _WORD_LIFE, even=True, rise=16 * _WORD_LIFE)

    def flourish(self, layer: Layer, place: Vector2, life: float = 0.3, swell: float = 1.3) -> None:
        effect = Effect(place.x, place.y, life, life * 0.6, layer)
        self.stage.effects.append(effect)
        self.stage.glide(effect, life, swell=swell)

    def face(self, actor: Actor, other: Actor) -> None:
        if not actor.lying:
            self.stage.face(actor, bearing(actor.place, other.place), 0.1)

    def push(self, actor: Actor, angle: float, distance: float, seconds: float) -> None:
        x, y = Vector2(distance, 0).rotate(angle)
        self.stage.glide(actor, seconds, push_x=x, push_y=y)

    def knock(self, actor: Actor, away_from: Actor, distance: float) -> None:
        x, y = Vector2(distance, 0).rotate(bearing(away_from.place, actor.place))
        self.stage.jolt(actor, 0.25, push_x=x, push_y=y)

    def recover(self, actor: Actor, seconds: float = 0.18, wait: float = 0) -> None:
        self.stage.glide(actor, seconds, wait, False, **_AT_REST)
        self.stage.glide(actor, seconds, wait + 0.06, lag=0)

    def contact(self, actor: Actor, other: Actor) -> Vector2:
        """Where a blow from `actor` meets `other`."""
        return other.place.move_towards(actor.place, other.fighter.position.span * 0.25)

    def walk(self, actor: Actor, to: Square, pace: float) -> Script:
        end = middle(actor.fighter.placed(to))
        seconds = pace * actor.place.distance_to(end)
        self._foot = -self._foot
        self.stage.face(actor, bearing(actor.place, end), 0.08)
        self.stage.glide(actor, seconds, even=True, x=end.x, y=end.y)
        self.stage.glide(actor, seconds, twist=5 * self._foot, lag=-9 * self._foot)
        self.sound("step")
        yield seconds
        self.recover(actor)

    def stagger(self, actor: Actor, to: Square) -> Script:
        """Go to a square unwillingly, still facing the same way."""
        end = middle(actor.fighter.placed(to))
        self.flourish(flourishes.DUST, actor.place, 0.4, 1.5)
        self.stage.glide(actor, 0.18, x=end.x, y=end.y)
        self.stage.jolt(actor, 0.3, twist=20, lag=18)
        self.sound("step")
        yield 0.22

    def strike(self, actor: Actor, target: Actor, lands: bool) -> Script:
        """Play a blow or a shot up to the moment that it arrives."""
        actor.choked = False
        self.face(actor, target)
        self.face(target, actor)
        motion = "thrust" if actor.outfit.look in BEASTS else GRIPS[actor.weapon].motion
        if actor.fighter.weapon.range:
            yield from self._loose(actor, target, lands)
        elif motion == "swing":
            yield from self._swing(actor, target)
        else:
            yield from self.thrust(actor, target)

    def lash(self, actor: Actor, target: Actor, weapon: Weapon) -> Script:
        """A blow with a secondary weapon: a tail if it strikes only from afar, and otherwise claws."""
        self.face(actor, target)
        self.face(target, actor)
        angle, contact = bearing(actor.place, target.place), self.contact(actor, target)
        self.stage.glide(actor, 0.18, twist=-25, lag=-35)
        yield 0.18
        self.sound("heavy_swing" if weapon.nearest else "swing")
        if weapon.nearest:
            self.stage.glide(actor, 0.24, even=True, twist=120, lag=175)
            yield 0.16
            tip = min(actor.place.distance_to(contact), 2.5)
            x, y = contact.move_towards(actor.place, tip)
            self.stage.effects.append(
                Effect(x, y, 0.3, 0.2, flourishes.arc(round(tip * 10) * 8), snapped(angle))
            )
        else:
            self.push(actor, angle, 22, 0.08)
            self.stage.glide(actor, 0.08, twist=35, lag=-10)
            self.flourish(flourishes.RAKE, contact, 0.45, 1.5)
        yield 0.08
        self.recover(actor, 0.35, 0.08)

    def feint(self, actor: Actor, target: Actor) -> Script:
        """Half a thrust to one side, and then to the other."""
        self.face(actor, target)
        self.face(target, actor)
        self.sound("thrust")
        for side in (1, -1):
            self.push(actor, bearing(actor.place, target.place) + 35 * side, 13, 0.1)
            self.stage.glide(actor, 0.1, twist=16 * side, slide=8)
            yield 0.13
        self.recover(actor)

    def haul(self, actor: Actor, target: Actor) -> None:
        """Lean back on the shaft."""
        self.knock(actor, target, 14)
        self.stage.jolt(actor, 0.5, slide=-40, twist=14)

    def breathe(self, actor: Actor, squares: Sequence[Square]) -> Script:
        """Rear, and roll the fire outward."""
        places = sorted((Vector2(square) + Vector2(0.5) for square in squares), key=actor.place.distance_to)
        if places:
            self.stage.face(actor, bearing(actor.place, sum(places, Vector2()) / len(places)))
        self.stage.glide(actor, 0.3, slide=-16)
        yield 0.3
        self.sound("fire")
        self.stage.glide(actor, 0.1, slide=18)
        self.stage.jolt(self.stage, 0.6, shake=4)
        for _ring, flames in groupby(
            places[:_MOST_FLAMES], lambda place: round(actor.place.distance_to(place))
        ):
            for place in flames:
                self.flourish(flourishes.FLAME, place, 0.7, 1.6)
            yield 0.07
        self.recover(actor, 0.3)
        yield 0.2

    def _tip(self, actor: Actor) -> float:
        """How far the point of its weapon is from its centre."""
        pose = pose_of(actor.outfit, actor.weapon)
        return pose.grip[0] + (pose.weapon.box[2] * pose.weapon.scale if pose.weapon else 0)

    def _shortfall(self, actor: Actor, target: Actor) -> float:
        """How far it must lunge to touch."""
        gap = actor.place.distance_to(self.contact(actor, target)) * SQUARE - self._tip(actor)
        return max(6, min(44 * actor.fighter.position.span, gap))

    def thrust(self, actor: Actor, target: Actor, windup: float = 0.12) -> Script:
        # A spear runs through the hands and a neck stretches; a knife goes with the shoulder.
        straight = GRIPS[actor.weapon].spread or actor.outfit.look in BEASTS
        angle, travel = bearing(actor.place, target.place), 10 if straight else 4
        self.push(actor, angle, -5, windup)
        self.stage.glide(actor, windup, slide=-travel, twist=6)
        yield windup
        self.sound("thrust")
        self.push(actor, angle, self._shortfall(actor, target), 0.07)
        self.stage.glide(actor, 0.07, slide=travel, twist=-3 if straight else -14, lag=8)
        yield 0.07
        self.recover(actor, wait=0.06)

    def _swing(self, actor: Actor, target: Actor) -> Script:
        heavy = actor.fighter.position.span > 1
        slow, wrist = 2 if heavy else 1, 0.3 if GRIPS[actor.weapon].spread else 1
        angle, lunge = bearing(actor.place, target.place), self._shortfall(actor, target)
        self.stage.glide(actor, 0.15 * slow, twist=30, wrist=25 * wrist)
        self.stage.glide(actor, 0.1 * slow, 0.06, lag=20)
        yield 0.15 * slow
        self.sound("heavy_swing" if heavy else "swing")
        self.push(actor, angle, lunge, 0.06 * slow)
        self.stage.glide(actor, 0.09 * slow, even=True, twist=-42, wrist=-33 * wrist)
        self.stage.glide(actor, 0.09 * slow, 0.04, lag=-28)
        yield 0.05 * slow
        x, y = actor.place + Vector2(lunge / SQUARE, 0).rotate(angle)
        sweep = flourishes.arc(round(self._tip(actor) / 8) * 8)
        self.stage.effects.append(Effect(x, y, 0.22, 0.18, sweep, snapped(angle)))
        yield 0.04 * slow
        if heavy:
            self.flourish(flourishes.DUST, self.contact(actor, target), 0.45, 1.8)
            self.stage.jolt(self.stage, 0.25, shake=3)
        self.recover(actor, 0.2 * slow, 0.06)

    def _loose(self, actor: Actor, target: Actor, lands: bool) -> Script:
        angle = bearing(actor.place, target.place)
        self.stage.glide(actor, 0.2, slide=-4, twist=5)
        yield 0.2
        self.sound("shot")
        self.stage.jolt(actor, 0.2, slide=4, twist=-3)
        self.stage.jolt(actor, 0.5, slack=1)
        start = actor.place.move_towards(target.place, 0.5)
        end = self.contact(actor, target) if lands else target.place + Vector2(0.7, 0.45).rotate(angle)
        seconds = min(0.4, 0.06 + 0.025 * start.distance_to(end))
        shaft = missile(actor.weapon, actor.outfit.stature)
        flight = Effect(start.x, start.y, seconds, 0.001, shaft, round(bearing(start, end) / 3) * 3, 9)
        self.stage.effects.append(flight)
        self.stage.glide(flight, seconds, even=True, x=end.x, y=end.y)
        yield seconds

    def fling(self, actor: Actor, lying: Lying) -> Script:
        """Send a dropped weapon skidding from the hand to where it lies."""
        x, y = actor.place + Vector2(0.5, 0.2).rotate(actor.heading) - resting_place(lying)[0]
        self.stage.skid = Skid(lying)
        self.stage.jolt(self.stage.skid, 0.3, push_x=x * SQUARE, push_y=y * SQUARE, twist=-140)
        yield 0.25

    def land(self, thrower: Actor, lying: Lying) -> None:
        """A thrown weapon bounces to where it lies."""
        x, y = Vector2(-24, 0).rotate(bearing(thrower.place, resting_place(lying)[0]))
        self.stage.skid = Skid(lying)
        self.stage.jolt(self.stage.skid, 0.3, push_x=x, push_y=y, twist=-70)

    def topple(self, actor: Actor, away: float) -> Script:
        """Stagger, and turn into a sprawl."""
        if not actor.lying:
            self.push(actor, away, 10, 0.12)
            self.stage.glide(actor, 0.12, twist=22)
            yield 0.12
            actor.lying, actor.heading = True, snapped(away + 22)
            self.stage.jolt(actor, 0.26, turn=-40)
            self.recover(actor, 0.26)
            self.flourish(flourishes.DUST._replace(scale=actor.fighter.position.span), actor.place, 0.4, 1.6)
        self.sound("fall")
