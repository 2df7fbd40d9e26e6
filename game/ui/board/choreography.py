"""What each event looks and sounds like."""

from collections.abc import Callable
from typing import assert_never

from pygame import Vector2

from game.model import events as ev
from game.model.orders import Strike
from game.rules.orders import MANOEUVRES
from game.ui.art import flourishes
from game.ui.art.paint import GOLD
from game.ui.board.camera import Camera
from game.ui.board.gestures import Gestures, Script
from game.ui.board.reactions import BLOOD, NO_EFFECT, Reactions
from game.ui.board.signs import FIERY
from game.ui.board.stage import Actor, Stage, bearing, middle
from game.words.fighters import gifts
from game.words.order_words import words_of
from game.words.translation import _, stock

_WALK, _RUN = 0.11, 0.07
"""Seconds to a square."""


def _is_bodily(kind: str) -> bool:
    return kind in MANOEUVRES and MANOEUVRES[kind].bodily


class Choreography:
    def __init__(self, stage: Stage, camera: Camera, sound: Callable[[str], None]) -> None:
        self.stage, self.camera = stage, camera
        self.follow = True
        """Whether the camera keeps the action in view."""
        self._do = Gestures(stage, sound)
        self._react = Reactions(self._do)
        self._pace, self._threw = _WALK, False

    def cut(self) -> None:
        """What was about to happen will not."""
        self._react.harm = "blow"

    def _watch(self, *actors: Actor) -> None:
        if self.follow:
            self.camera.reveal([square for actor in actors for square in actor.fighter.squares])

    def before(self, event: ev.Event) -> Script:
        """What leads up to an event: the stride, the swing."""
        do, react, actors = self._do, self._react, self.stage.actors
        match event:
            case ev.Stepped(unit, _, to) | ev.SentBack(unit, _, to):
                if self.follow:
                    self.camera.reveal(actors[unit].fighter.placed(to).squares)
                yield from do.walk(actors[unit], to, self._pace)
            case ev.Attacked(attack, weapon, result):
                actor, target = actors[attack.attacker], actors[attack.target]
                self._watch(target, actor)
                if attack.provoked_by:
                    do.say(actor, _("Opportunity"), react.livery(actor), 16)
                if attack.weapon:
                    do.say(actor, stock(weapon.name), react.livery(actor), 16)
                    yield from do.lash(actor, target, weapon)
                else:
                    yield from do.strike(actor, target, result != "miss")
            case ev.Breathed(unit, squares):
                if self.follow:
                    self.camera.reveal([*squares, *actors[unit].fighter.squares])
                yield from do.breathe(actors[unit], squares)
            case ev.WardHeld(unit, mover) | ev.WardPassed(unit, mover):
                self._watch(actors[mover], actors[unit])
                do.face(actors[unit], actors[mover])
                do.push(actors[mover], bearing(actors[mover].place, actors[unit].place), 14, 0.15)
                yield from do.thrust(actors[unit], actors[mover], 0.08)
            case ev.Forced(unit, _, _, to):
                yield from do.stagger(actors[unit], to)
            case ev.Transported(unit) | ev.Departed(unit):
                self._watch(actors[unit])
                yield from react.vanish(actors[unit], isinstance(event, ev.Departed))
            case ev.Manoeuvred(unit, target, "feint"):
                yield from do.feint(actors[unit], actors[target])
            case ev.Manoeuvred(unit, target, "hook"):
                do.face(actors[unit], actors[target])
                yield from do.thrust(actors[unit], actors[target])
            case ev.Manoeuvred(unit, target, kind) if _is_bodily(kind):
                do.face(actors[unit], actors[target])
                do.face(actors[target], actors[unit])
                angle = bearing(actors[unit].place, actors[target].place)
                do.push(actors[unit], angle, -14 if kind == "escape" else 28, 0.16)
                yield 0.16
                do.recover(actors[unit], 0.25, 0.1)
            case ev.Manoeuvred(unit, target):
                yield from do.strike(actors[unit], actors[target], lands=True)
            case _:
                pass  # no other has a lead-up; `after` accounts for every event

    def after(self, event: ev.Event) -> Script:
        """What follows once it has happened."""
        do, react, stage, actors = self._do, self._react, self.stage, self.stage.actors
        match event:
            case ev.TurnBegan(unit):
                self._watch(actors[unit])
                yield 0.3 if self.camera.gliding else 0.06
            case ev.Ordered(unit, Strike("breathe", target)):
                do.face(actors[unit], actors[target])
                do.say(actors[unit], _("Draws breath"), FIERY.light, 21)
                do.sound("heavy_swing")
                stage.jolt(actors[unit], 0.7, slide=-18, lag=15)
                yield 0.5
            case ev.Ordered(unit, order):
                self._pace, self._threw = _RUN if order.kind == "charge" else _WALK, False
                if order.kind == "charge":
                    do.say(actors[unit], _("Charge!"), react.livery(actors[unit]))
            case ev.Stepped(unit):
                stage.face_foes([actor for actor in actors.values() if actor.fighter.ward])
            case ev.Attacked(attack, _, result):
                react.critical, self._threw = result in ("critical", "automatic"), event.weapon.thrown
                if result == "miss":
                    yield from react.miss(actors[attack.attacker], actors[attack.target])
            case ev.Hurt(unit, by, damage, hp):
                yield from react.hurt(actors[unit], actors[by], damage, hp)
            case ev.Wounded(unit, part):
                yield from react.wound(actors[unit], part)
            case ev.Fell(unit) if react.harm == "plunge":
                react.harm, actors[unit].drained = "blow", 1
            case ev.Fell(unit):
                do.say(actors[unit], _("Down!"), BLOOD, 24)
                yield from do.topple(actors[unit], react.blow_from)
                stage.glide(actors[unit], 0.5, 0.2, drained=1)
                yield 0.3
            case ev.Acted(unit, act):
                yield from react.act(actors[unit], act)
            case ev.WardHeld(unit, mover):
                yield from react.ward_held(actors[unit], actors[mover])
            case ev.WardPassed(unit, mover, took_blow):
                yield from react.ward_passed(actors[unit], actors[mover], took_blow)
            case ev.WardLapsed(unit):
                stage.glide(actors[unit], 0.15, ward=0)
            case ev.Engaged(unit, other, bonus, change) if bonus and change != "kept":
                self._watch(actors[unit], actors[other])
                yield from react.engage(actors[unit], actors[other], bonus, change == "taken")
            case ev.Manoeuvred(unit, target, kind, won):
                do.sound("grapple" if _is_bodily(kind) else "ward_held")
                if word := _(words_of(kind).shout if won else words_of(kind).sigh):
                    do.say(actors[unit if kind == "escape" else target], word, GOLD if won else NO_EFFECT)
                do.flourish(flourishes.SPARK, actors[unit].place.lerp(actors[target].place, 0.5))
                stage.jolt(actors[target], 0.3, twist=18 if won else 6)
                yield 0.25
                if won and kind == "hook":
                    do.haul(actors[unit], actors[target])
            case ev.Armed(unit):
                do.sound("draw")
                stage.jolt(actors[unit], 0.25, wrist=60, twist=15)
                # After a throw, the wound must not wait for the next weapon.
                yield 0 if self._threw else 0.25
            case ev.Dropped(unit):
                do.sound("drop")
                yield from do.fling(actors[unit], stage.state.litter.weapons[-1])
            case ev.Sundered(unit, weapon, damage):
                do.sound("sunder")
                word = (
                    _("Weapon broken")
                    if weapon.hp <= 0
                    else _("Weapon cracked")
                    if damage
                    else _("Weapon holds")
                )
                do.say(actors[unit], word, GOLD if damage else NO_EFFECT)
                if damage:
                    hand = actors[unit].place + Vector2(0.5, 0.15).rotate(actors[unit].heading)
                    do.flourish(flourishes.SPLINTERS, hand, 0.4, 2)
                yield 0.3
            case ev.Exposed(unit) | ev.Foiled(unit):
                do.say(actors[unit], _("Exposed!") if isinstance(event, ev.Exposed) else _("Stopped"), BLOOD)
                yield 0.3
            case ev.Floored(unit, by):
                do.say(actors[unit], _("Knocked down"), BLOOD)
                yield from do.topple(actors[unit], bearing(actors[by].place, actors[unit].place))
                yield 0.2
            case ev.Plunged(unit):
                do.say(actors[unit], _("Over the edge!"), BLOOD, 21)
                yield from react.plunge(actors[unit])
            case ev.Stricken(unit):
                react.harm = "story"
                self._watch(actors[unit])
                do.sound("hit")
                do.flourish(flourishes.BURST, actors[unit].place, 0.3)
            case ev.Healed(unit, gained, hp):
                self._watch(actors[unit])
                yield from react.heal(actors[unit], gained, hp)
            case ev.Converted(unit):
                self._watch(actors[unit])
                stage.face_foes([actors[unit]])
                yield from react.remark(actors[unit], _("Changes sides"), react.livery(actors[unit]))
            case ev.Equipped(unit, gift):
                self._watch(actors[unit])
                yield from react.remark(actors[unit], ", ".join(gifts(gift))[:40], GOLD)
            case ev.Instructed(unit):
                do.say(actors[unit], _("New orders"), react.livery(actors[unit]), 16)
            case ev.Departed() | ev.Chose():
                pass
            case ev.Arrived(unit) | ev.Transported(unit):
                actor = actors[unit]
                stage.glide(actor, 0, x=middle(actor.fighter).x, y=middle(actor.fighter).y)
                self._watch(actor)
                stage.face_foes([actor], at_once=True)
                actor.alpha = 0
                stage.glide(actor, 0.35, alpha=1)
                react.ripple(actor)
                do.sound("step")
                yield 0.2
            case ev.TerrainChanged(squares):
                for square in squares[:12]:
                    do.flourish(flourishes.DUST, Vector2(square) + Vector2(0.5), 0.6, 1.7)
                do.sound("fall")
                yield 0.3
            case ev.SentBack() | ev.Forced() | ev.Stopped() | ev.Engaged() | ev.Disengaged() | ev.Crowded():
                pass
            case ev.RoundBegan() | ev.Answered() | ev.Rolled() | ev.DiceFixed():
                pass
            case ev.Said() | ev.GoalSet() | ev.Ended():
                pass  # the panels show these
            case ev.Threw():
                do.land(actors[event.unit], stage.state.litter.weapons[-1])
            case ev.DoorOpened():
                do.sound("door")
                yield 0.15
            case ev.Burned(unit):
                react.harm = "fire"
                do.sound("fire")
                do.flourish(
                    flourishes.FLAME._replace(scale=actors[unit].fighter.position.span),
                    actors[unit].place,
                    0.5,
                )
                yield 0.15
            case ev.BreathSpoiled(unit):
                yield from react.choke(actors[unit])
            case ev.Breathed():
                pass
            case _:
                assert_never(event)
