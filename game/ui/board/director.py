"""Playing beats: what each event looks and sounds like, one after another."""

import math
from collections import deque
from collections.abc import Callable
from typing import Literal, assert_never

from pygame import Vector2

from game.model import events as ev
from game.model.orders import Strike
from game.model.questions import Part
from game.model.state import Beat, State
from game.rules.orders import MANOEUVRES
from game.ui.art import flourishes
from game.ui.art.paint import CREAM, GOLD, SIDE_COLOURS, mix
from game.ui.board.camera import Camera
from game.ui.board.gestures import Gestures, Script
from game.ui.board.progress import advanced
from game.ui.board.signs import FIERY
from game.ui.board.stage import Actor, Stage, bearing, middle
from game.words.order_words import words_of
from game.words.terms import signed
from game.words.translation import N_, _, stock

BLOOD, NO_EFFECT = "#ffb4a0", "#e4eaec"
_WALK, _RUN = 0.11, 0.07
"""Seconds to a square."""
_WOUNDS: dict[Part, tuple[str, str]] = {
    "head": (N_("Dazed"), "wound_head"),
    "torso": (N_("Torso wound"), "wound_torso"),
    "legs": (N_("Knocked down"), "wound_legs"),
    "main_arm": (N_("Arm wound"), "wound_arms"),
    "off_arm": (N_("Arm wound"), "wound_arms"),
}


def _is_bodily(kind: str) -> bool:
    return kind in MANOEUVRES and MANOEUVRES[kind].bodily


class Director:
    def __init__(self, stage: Stage, camera: Camera) -> None:
        self.stage, self.camera = stage, camera
        self.settled = stage.state
        self.follow = True
        self.play_sound: Callable[[str], None] | None = None
        self.on_event: Callable[[ev.Event], None] | None = None
        self._do = Gestures(stage, self._sound)
        self._beats: deque[Beat] = deque()
        self._script: Script | None = None
        self._wait = 0.0
        self._hushed = False
        self._pace, self._critical, self._blow_from = _WALK, False, 0.0
        self._harm: Literal["blow", "fire", "plunge"] = "blow"
        """What the next hurt comes of."""
        self._threw = False

    @property
    def busy(self) -> bool:
        return self._script is not None or bool(self._beats)

    def cut_to(self, state: State) -> None:
        self._beats.clear()
        self._script, self._wait, self.settled = None, 0, state
        self._harm = "blow"
        self.stage.cut_to(state)

    def play(self, beat: Beat) -> None:
        self._beats.append(beat)

    def advance(self, seconds: float) -> None:
        while self.busy and seconds >= self._wait:
            self.stage.advance(self._wait)
            seconds -= self._wait
            script = self._script = self._script or self._perform(self._beats.popleft())
            wait = next(script, None)
            if self._script is script:  # or else a listener has cut to another state
                self._script, self._wait = (None, 0) if wait is None else (script, wait)
        self._wait = max(0, self._wait - seconds)
        self.stage.advance(seconds)

    def skip(self) -> None:
        """Finish all that is queued, in silence. Every event is still reported."""
        self._hushed = True
        self.advance(math.inf)
        self._hushed = False

    def _sound(self, name: str) -> None:
        if self.play_sound and not self._hushed:
            self.play_sound(name)

    def _perform(self, beat: Beat) -> Script:
        for event in beat.events:
            yield from self._before(event)
            self.stage.show(advanced(self.stage.state, event, beat.state))
            if self.on_event:
                self.on_event(event)
                yield 0
            yield from self._after(event)
        self.settled = beat.state
        self.stage.settle(beat.state)

    def _watch(self, *actors: Actor) -> None:
        if self.follow:
            self.camera.reveal([square for actor in actors for square in actor.fighter.squares])

    def _before(self, event: ev.Event) -> Script:
        """What leads up to an event: the stride, the swing."""
        do, actors = self._do, self.stage.actors
        match event:
            case ev.Stepped(unit, _, to) | ev.SentBack(unit, _, to):
                if self.follow:
                    self.camera.reveal(actors[unit].fighter.placed(to).squares)
                yield from do.walk(actors[unit], to, self._pace)
            case ev.Attacked(attack, weapon, result):
                actor, target = actors[attack.attacker], actors[attack.target]
                self._watch(target, actor)
                if attack.provoked_by:
                    do.say(actor, _("Opportunity"), self._livery(actor), 16)
                if attack.weapon:
                    do.say(actor, stock(weapon.name), self._livery(actor), 16)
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
                pass  # no other has a lead-up; `_after` accounts for every event

    def _after(self, event: ev.Event) -> Script:
        """What follows once it has happened."""
        do, stage, actors = self._do, self.stage, self.stage.actors
        match event:
            case ev.TurnBegan(unit):
                self._watch(actors[unit])
                yield 0.3 if self.camera.gliding else 0.06
            case ev.Ordered(unit, Strike("breathe", target)):
                do.face(actors[unit], actors[target])
                do.say(actors[unit], _("Draws breath"), FIERY.light, 21)
                self._sound("heavy_swing")
                stage.jolt(actors[unit], 0.7, slide=-18, lag=15)
                yield 0.5
            case ev.Ordered(unit, order):
                self._pace, self._threw = _RUN if order.kind == "charge" else _WALK, False
                if order.kind == "charge":
                    do.say(actors[unit], _("Charge!"), self._livery(actors[unit]))
            case ev.Stepped(unit):
                stage.face_foes([actor for actor in actors.values() if actor.fighter.ward])
            case ev.Attacked(attack, _, result):
                self._critical, self._threw = result in ("critical", "automatic"), event.weapon.thrown
                if result == "miss":
                    yield from self._miss(actors[attack.attacker], actors[attack.target])
            case ev.Hurt(unit, by, damage, hp):
                yield from self._hurt(actors[unit], actors[by], damage, hp)
            case ev.Wounded(unit, part):
                yield from self._wound(actors[unit], part)
            case ev.Fell(unit) if self._harm == "plunge":
                self._harm, actors[unit].drained = "blow", 1
            case ev.Fell(unit):
                do.say(actors[unit], _("Down!"), BLOOD, 24)
                yield from do.topple(actors[unit], self._blow_from)
                stage.glide(actors[unit], 0.5, 0.2, drained=1)
                yield 0.3
            case ev.Acted(unit, act):
                yield from self._act(actors[unit], act)
            case ev.WardHeld(unit, mover):
                yield from self._ward_held(actors[unit], actors[mover])
            case ev.WardPassed(unit, mover, took_blow):
                yield from self._ward_passed(actors[unit], actors[mover], took_blow)
            case ev.WardLapsed(unit):
                stage.glide(actors[unit], 0.15, ward=0)
            case ev.Engaged(unit, other, bonus, change) if bonus and change != "kept":
                yield from self._engage(actors[unit], actors[other], bonus, change == "taken")
            case ev.Manoeuvred(unit, target, kind, won):
                self._sound("grapple" if _is_bodily(kind) else "ward_held")
                if word := _(words_of(kind).shout if won else words_of(kind).sigh):
                    do.say(actors[unit if kind == "escape" else target], word, GOLD if won else NO_EFFECT)
                do.flourish(flourishes.SPARK, actors[unit].place.lerp(actors[target].place, 0.5))
                stage.jolt(actors[target], 0.3, twist=18 if won else 6)
                yield 0.25
                if won and kind == "hook":
                    do.haul(actors[unit], actors[target])
            case ev.Armed(unit):
                self._sound("draw")
                stage.jolt(actors[unit], 0.25, wrist=60, twist=15)
                # After a throw, the wound must not wait for the next weapon.
                yield 0 if self._threw else 0.25
            case ev.Dropped(unit):
                self._sound("drop")
                yield from do.fling(actors[unit], stage.state.litter.weapons[-1])
            case ev.Sundered(unit, weapon, damage):
                self._sound("sunder")
                word = (
                    _("Shattered") if weapon.hp <= 0 else _("Weapon cracked") if damage else _("Weapon holds")
                )
                do.say(actors[unit], word, GOLD if damage else NO_EFFECT)
                if damage:
                    hand = actors[unit].place + Vector2(0.5, 0.15).rotate(actors[unit].heading)
                    do.flourish(flourishes.SPLINTERS, hand, 0.4, 2)
                yield 0.3
            case ev.Exposed(unit) | ev.Foiled(unit):
                do.say(actors[unit], _("Exposed!") if isinstance(event, ev.Exposed) else _("Foiled"), BLOOD)
                yield 0.3
            case ev.Floored(unit, by):
                do.say(actors[unit], _("Knocked down"), BLOOD)
                yield from do.topple(actors[unit], bearing(actors[by].place, actors[unit].place))
                yield 0.2
            case ev.Plunged(unit):
                do.say(actors[unit], _("Over the edge!"), BLOOD, 21)
                yield from self._plunge(actors[unit])
            case ev.Arrived(unit):
                actor = actors[unit]
                self._watch(actor)
                stage.face_foes([actor], at_once=True)
                actor.alpha = 0
                stage.glide(actor, 0.35, alpha=1)
                self._ripple(actor)
                self._sound("step")
                yield 0.2
            case ev.TerrainChanged(squares):
                for square in squares[:12]:
                    do.flourish(flourishes.DUST, Vector2(square) + Vector2(0.5), 0.6, 1.7)
                self._sound("fall")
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
                self._sound("door")
                yield 0.15
            case ev.Burned(unit):
                self._harm = "fire"
                self._sound("fire")
                do.flourish(
                    flourishes.FLAME._replace(scale=actors[unit].fighter.position.span),
                    actors[unit].place,
                    0.5,
                )
                yield 0.15
            case ev.BreathSpoiled(unit):
                yield from self._choke(actors[unit])
            case ev.Breathed():
                pass
            case _:
                assert_never(event)

    def _livery(self, actor: Actor) -> str:
        return mix(SIDE_COLOURS[actor.outfit.colour].light, CREAM, 0.35)

    def _ripple(self, actor: Actor) -> None:
        ring = flourishes.ripple(SIDE_COLOURS[actor.outfit.colour].main, actor.fighter.position.span)
        self._do.flourish(ring, middle(actor.fighter), 0.4, 1.35)

    def _plunge(self, actor: Actor) -> Script:
        rows, self._harm = self.stage.state.grid.rows, "plunge"
        wet = any(rows[y][x] == "~" for x, y in actor.fighter.squares)
        self._sound("splash" if wet else "fall")
        self._do.flourish(flourishes.SPLASH if wet else flourishes.DUST, actor.place, 0.7, 1.9)
        self.stage.glide(actor, 0.4, alpha=0, twist=80)
        yield 0.5

    def _choke(self, actor: Actor) -> Script:
        self._sound("miss")
        self._do.say(actor, _("Breath spoiled"), GOLD, 21)
        mouth = actor.place + Vector2(actor.fighter.position.span / 2, 0).rotate(actor.heading)
        self._do.flourish(flourishes.DUST, mouth, 0.8, 2.2)
        self.stage.jolt(actor, 0.45, wrist=30, slide=-10)
        yield 0.4

    def _miss(self, actor: Actor, target: Actor) -> Script:
        self._sound("miss")
        self._do.say(target, _("Miss"), NO_EFFECT)
        if not target.lying:
            x, y = Vector2(0, -9).rotate(bearing(actor.place, target.place))
            self.stage.jolt(target, 0.28, push_x=x, push_y=y, twist=-12)
        yield 0.26

    def _hurt(self, actor: Actor, by: Actor, damage: int, hp: int) -> Script:
        if self._harm == "plunge":
            return
        do, critical = self._do, self._critical and self._harm == "blow"
        self._critical, self._blow_from = False, bearing(by.place, actor.place)
        if self._harm == "blow":
            self._sound("critical" if critical else "hit")
            do.flourish(flourishes.BURST if critical else flourishes.SPARK, do.contact(by, actor), 0.22)
            do.knock(actor, by, 12 if critical else 6)
        self._harm = "blow"
        self.stage.jolt(actor, 0.22, flash=1)
        self.stage.glide(actor, 0.3, hp=hp)
        if critical:
            do.say(actor, _("Critical!"), GOLD)
            self.stage.jolt(self.stage, 0.25, shake=3)
        do.say(actor, f"−{damage}", GOLD if critical else CREAM, 34 if critical else 27)
        yield (0.4 if critical else 0.28) if hp else 0.12

    def _wound(self, actor: Actor, part: Part) -> Script:
        word, sound = _WOUNDS[part]
        self._sound(sound)
        self._do.say(actor, _(word), BLOOD)
        if part == "legs" and actor.fighter.stance.prone:
            yield from self._do.topple(actor, self._blow_from)
        elif part == "head":
            self._do.flourish(flourishes.STARS, actor.place, 0.7)
            self.stage.jolt(actor, 0.45, twist=-25, lag=15)
        elif part == "torso":
            self._do.flourish(flourishes.DROPS, actor.place, 0.45, 1.7)
            self.stage.jolt(actor, 0.4, slide=-6, lag=20)
        else:
            side = 1 if part == "main_arm" else -1
            self._do.flourish(flourishes.DROPS, actor.place + Vector2(0.2, 0.3 * side).rotate(actor.heading))
            self.stage.jolt(actor, 0.4, twist=25 * side, wrist=30 * side)
        yield 0.3

    def _act(self, actor: Actor, act: str) -> Script:
        if act == "ward":
            self._sound("ward_ready")
            self.stage.face_foes([actor])
            self.stage.jolt(actor, 0.2, wrist=-28, slide=-10)
            actor.breach = None
            self.stage.glide(actor, 0.3, ward=1)
        elif act == "stand":
            self._sound("step")
            actor.lying = False
            self.stage.face_foes([actor])
        else:
            self._sound("draw")
            self._do.say(actor, _(words_of(act).shout), self._livery(actor), 16)
            self._ripple(actor)
        yield 0.3

    def _ward_held(self, warder: Actor, mover: Actor) -> Script:
        self._sound("ward_held")
        self._do.flourish(flourishes.SPARK, self._do.contact(warder, mover), 0.25, 1.6)
        self._do.knock(mover, warder, 12)
        self._do.say(mover, _("Held at bay"), self._livery(warder), 21)
        self.stage.glide(warder, 0.25, 0.35, ward=0)
        yield 0.5

    def _ward_passed(self, warder: Actor, mover: Actor, took_blow: bool) -> Script:
        self._sound("ward_passed")
        self._critical = False
        self._do.recover(mover)
        self._do.say(mover, _("Takes the blow") if took_blow else _("Through!"), self._livery(mover), 21)
        if not took_blow:
            self._do.flourish(flourishes.SPARK, self._do.contact(warder, mover))
            self.stage.jolt(warder, 0.6, twist=20, wrist=15)
        warder.breach, warder.gap = mover.place, mover.fighter.position.span * 0.5 + 0.2
        self.stage.glide(warder, 0.6, even=True, gap=warder.gap + 2)
        self.stage.glide(warder, 0.3, 0.3, ward=0)
        yield 0.1 if took_blow else 0.3

    def _engage(self, winner: Actor, loser: Actor, bonus: int, taken: bool) -> Script:
        self._watch(winner, loser)
        self._sound("advantage")
        self._do.face(winner, loser)
        self._do.face(loser, winner)
        self._do.knock(loser, winner, 6)
        self._do.flourish(flourishes.SPARK, winner.place.lerp(loser.place, 0.5))
        self._ripple(winner)
        word = _("Takes the advantage {bonus}") if taken else _("Advantage {bonus}")
        self._do.say(winner, word.format(bonus=signed(bonus)), self._livery(winner))
        yield 0.35
