"""Grapple, disarm, sunder and escape."""

from game.model.components import Arms, Grapple
from game.model.events import Manoeuvred, Sundered
from game.model.frames import (
    AfterManoeuvreRoll,
    AfterSunderDamage,
    AfterTouchRoll,
    BeginManoeuvre,
    Disengage,
    Frames,
    ManoeuvreKind,
    Needs,
    Provoke,
    TryManoeuvre,
)
from game.model.gear import UNARMED
from game.model.questions import Attack
from game.rules.attacks import dealt, touch_check, weapon_damage
from game.rules.contests import is_improved, manoeuvre_check
from game.systems.effects import (
    change_weapon,
    drop_weapon,
    end_grapple,
    foiled,
    lapse_ward,
    mark_weapon,
    tell,
)
from game.systems.system import System, handles, outcome, passed
from game.systems.world import World


class ManoeuvreSystem(System):
    @handles(BeginManoeuvre)
    def begin(self, world: World, frame: BeginManoeuvre) -> Frames:
        kind, attack = frame.kind, frame.attack
        attacker = world.fighter(attack.attacker)
        if kind == "escape" or is_improved(attacker, kind):
            return (TryManoeuvre(kind, attack, Needs()),)
        needs = Needs(
            weapon=None if kind == "grapple" else attacker.weapon.id,
            hp=1 if kind == "sunder" else attacker.health.hp,
        )
        return Provoke(attacker.id, kind, (attack.target,)), TryManoeuvre(kind, attack, needs)

    @handles(TryManoeuvre)
    def attempt(self, world: World, frame: TryManoeuvre) -> Frames:
        state, attack = world.state, frame.attack
        attacker = state.fighters[attack.attacker]
        if foiled(world, attacker.id, frame.needs, frame.kind):
            return ()
        if frame.kind == "grapple":
            return touch_check(state, attacker, state.fighters[attack.target], attack), AfterTouchRoll(attack)
        return self._contest(world, frame.kind, attack)

    @handles(AfterTouchRoll)
    def touch(self, world: World, frame: AfterTouchRoll) -> Frames:
        attack = frame.attack
        if passed(world):
            return self._contest(world, "grapple", attack)
        tell(world, Manoeuvred(attack.attacker, attack.target, "grapple", False))
        return ()

    def _contest(self, world: World, kind: ManoeuvreKind, attack: Attack) -> Frames:
        attacker, target = world.fighter(attack.attacker), world.fighter(attack.target)
        check = manoeuvre_check(world.state, kind, attacker, target, attack.penalty)
        return check, AfterManoeuvreRoll(kind, attack)

    @handles(AfterManoeuvreRoll)
    def settle(self, world: World, frame: AfterManoeuvreRoll) -> Frames:
        unit, target, won = frame.attack.attacker, frame.attack.target, passed(world)
        tell(world, Manoeuvred(unit, target, frame.kind, won))
        if not won:
            return ()
        match frame.kind:
            case "escape":
                end_grapple(world, unit)
                return ()
            case "disarm":
                return drop_weapon(world, target)
            case "sunder":
                return weapon_damage(world.fighter(unit)), AfterSunderDamage(target)
            case "grapple":
                world.put(unit, Grapple(target, began=True))
                world.put(target, Grapple(unit, began=False))
                lapse_ward(world, unit)
                lapse_ward(world, target)
                return Disengage(unit), Disengage(target)

    @handles(AfterSunderDamage)
    def splinter(self, world: World, frame: AfterSunderDamage) -> Frames:
        unit = frame.target
        weapon = world.fighter(unit).weapon
        damage = max(0, dealt(outcome(world)) - weapon.hardness)
        mark_weapon(world, unit, hp=max(0, weapon.hp - damage))
        arms = world.fighter(unit).arms
        tell(world, Sundered(unit, arms.held, damage))
        return () if arms.held.hp else change_weapon(world, unit, Arms(UNARMED, arms.stowed))
