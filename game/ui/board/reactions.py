"""How a fighter takes what befalls it: a miss, a blow, a wound, a ward, a fall."""

from typing import Literal

from pygame import Vector2

from game.model.questions import Part
from game.ui.art import flourishes
from game.ui.art.paint import CREAM, GOLD, SIDE_COLOURS, mix
from game.ui.board.gestures import Gestures, Script
from game.ui.board.stage import Actor, bearing, middle
from game.words.fighters import stays_up
from game.words.order_words import words_of
from game.words.terms import capitalised, signed
from game.words.translation import N_, _

BLOOD, NO_EFFECT, HEALING = "#ffb4a0", "#e4eaec", "#bfe8a8"
_WOUNDS: dict[Part, tuple[str, str]] = {
    "head": (N_("Dazed"), "wound_head"),
    "torso": (N_("Torso wound"), "wound_torso"),
    "legs": (N_("Knocked down"), "wound_legs"),
    "main_arm": (N_("Arm wound"), "wound_arms"),
    "off_arm": (N_("Arm wound"), "wound_arms"),
}


class Reactions:
    def __init__(self, do: Gestures) -> None:
        self.stage, self._do = do.stage, do
        self.critical, self.blow_from = False, 0.0
        self.harm: Literal["blow", "fire", "plunge", "story"] = "blow"
        """What the next hurt comes of."""

    def livery(self, actor: Actor) -> str:
        return mix(SIDE_COLOURS[actor.outfit.colour].light, CREAM, 0.35)

    def ripple(self, actor: Actor) -> None:
        ring = flourishes.ripple(SIDE_COLOURS[actor.outfit.colour].main, actor.fighter.position.span)
        self._do.flourish(ring, middle(actor.fighter), 0.4, 1.35)

    def remark(self, actor: Actor, words: str, colour: str, size: int = 21) -> Script:
        self._do.sound("advantage")
        self._do.say(actor, words, colour, size)
        self.ripple(actor)
        yield 0.45

    def heal(self, actor: Actor, gained: int, hp: int) -> Script:
        actor.lying = actor.fighter.stance.prone and gained < hp
        self.stage.glide(actor, 0.3, hp=hp, drained=0, alpha=1)
        yield from self.remark(actor, f"+{gained}", HEALING, 27)

    def vanish(self, actor: Actor, for_good: bool) -> Script:
        self._do.sound("step")
        if for_good:
            self._do.say(actor, _("Leaves"), self.livery(actor), 21)
        self._do.flourish(flourishes.DUST, actor.place, 0.6, 1.7)
        self.stage.glide(actor, 0.3, alpha=0)
        yield 0.4

    def plunge(self, actor: Actor) -> Script:
        rows, self.harm = self.stage.state.grid.rows, "plunge"
        wet = any(rows[y][x] == "~" for x, y in actor.fighter.squares)
        self._do.sound("splash" if wet else "fall")
        self._do.flourish(flourishes.SPLASH if wet else flourishes.DUST, actor.place, 0.7, 1.9)
        self.stage.glide(actor, 0.4, alpha=0, twist=80)
        yield 0.5

    def choke(self, actor: Actor) -> Script:
        self._do.sound("miss")
        self._do.say(actor, _("Breath spoiled"), GOLD, 21)
        mouth = actor.place + Vector2(actor.fighter.position.span / 2, 0).rotate(actor.heading)
        self._do.flourish(flourishes.DUST, mouth, 0.8, 2.2)
        self.stage.jolt(actor, 0.45, wrist=30, slide=-10)
        yield 0.4

    def miss(self, actor: Actor, target: Actor) -> Script:
        self._do.sound("miss")
        self._do.say(target, _("Miss"), NO_EFFECT)
        if not target.lying:
            x, y = Vector2(0, -9).rotate(bearing(actor.place, target.place))
            self.stage.jolt(target, 0.28, push_x=x, push_y=y, twist=-12)
        yield 0.26

    def hurt(self, actor: Actor, by: Actor, damage: int, hp: int) -> Script:
        if self.harm == "plunge":
            return
        do, critical = self._do, self.critical and self.harm == "blow"
        self.critical, self.blow_from = False, bearing(by.place, actor.place)
        if self.harm == "blow":
            self._do.sound("critical" if critical else "hit")
            do.flourish(flourishes.BURST if critical else flourishes.SPARK, do.contact(by, actor), 0.22)
            do.knock(actor, by, 12 if critical else 6)
        self.harm = "blow"
        self.stage.jolt(actor, 0.22, flash=1)
        self.stage.glide(actor, 0.3, hp=hp)
        if critical:
            do.say(actor, _("Critical!"), GOLD)
            self.stage.jolt(self.stage, 0.25, shake=3)
        do.say(actor, f"−{damage}", GOLD if critical else CREAM, 34 if critical else 27)
        yield (0.4 if critical else 0.28) if hp else 0.12

    def wound(self, actor: Actor, part: Part) -> Script:
        word, sound = _WOUNDS[part]
        self._do.sound(sound)
        if stays_up(actor.fighter.profile, part):
            self._do.say(actor, capitalised(_("no effect")), NO_EFFECT)
        else:
            self._do.say(actor, _(word), BLOOD)
        if part == "legs" and actor.fighter.stance.prone:
            yield from self._do.topple(actor, self.blow_from)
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

    def act(self, actor: Actor, act: str) -> Script:
        if act == "ward":
            self._do.sound("ward_ready")
            self.stage.face_foes([actor])
            self.stage.jolt(actor, 0.2, wrist=-28, slide=-10)
            actor.breach = None
            self.stage.glide(actor, 0.3, ward=1)
        elif act == "stand":
            self._do.sound("step")
            actor.lying = False
            self.stage.face_foes([actor])
        else:
            self._do.sound("draw")
            self._do.say(actor, _(words_of(act).shout), self.livery(actor), 16)
            self.ripple(actor)
        yield 0.3

    def ward_held(self, warder: Actor, mover: Actor) -> Script:
        self._do.sound("ward_held")
        self._do.flourish(flourishes.SPARK, self._do.contact(warder, mover), 0.25, 1.6)
        self._do.knock(mover, warder, 12)
        self._do.say(mover, _("Held at bay"), self.livery(warder), 21)
        self.stage.glide(warder, 0.25, 0.35, ward=0)
        yield 0.5

    def ward_passed(self, warder: Actor, mover: Actor, took_blow: bool) -> Script:
        self._do.sound("ward_passed")
        self.critical = False
        self._do.recover(mover)
        self._do.say(mover, _("Takes the blow") if took_blow else _("Through!"), self.livery(mover), 21)
        if not took_blow:
            self._do.flourish(flourishes.SPARK, self._do.contact(warder, mover))
            self.stage.jolt(warder, 0.6, twist=20, wrist=15)
        warder.breach, warder.gap = mover.place, mover.fighter.position.span * 0.5 + 0.2
        self.stage.glide(warder, 0.6, even=True, gap=warder.gap + 2)
        self.stage.glide(warder, 0.3, 0.3, ward=0)
        yield 0.1 if took_blow else 0.3

    def engage(self, winner: Actor, loser: Actor, bonus: int, taken: bool) -> Script:
        self._do.sound("advantage")
        self._do.face(winner, loser)
        self._do.face(loser, winner)
        self._do.knock(loser, winner, 6)
        self._do.flourish(flourishes.SPARK, winner.place.lerp(loser.place, 0.5))
        self.ripple(winner)
        word = _("Takes the advantage {bonus}") if taken else _("Advantage {bonus}")
        self._do.say(winner, word.format(bonus=signed(bonus)), self.livery(winner))
        yield 0.35
