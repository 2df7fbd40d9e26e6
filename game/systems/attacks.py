"""An attack, from the opportunities it provokes to the damage it deals."""

from typing import Literal

from game.model.checks import FAIL, THREAT
from game.model.components import Arms, Health
from game.model.events import Armed, Attacked, Fell, Hurt, Threw
from game.model.frames import (
    AfterAttackRoll,
    AfterConfirmRoll,
    AfterDamageRoll,
    BeginAttack,
    CallShot,
    Disengage,
    Frames,
    Harm,
    ResistWound,
    RollAttack,
)
from game.model.gear import UNARMED
from game.model.grid import Square
from game.model.questions import Attack
from game.model.state import Fighter, Litter, Lying
from game.rules.attacks import attack_check, confirm_check, damage_check, dealt, hp_left, is_automatic
from game.rules.provoking import provoked_by_attack
from game.rules.reach import secondaries, striking_with
from game.systems.effects import (
    break_off,
    change_turn,
    change_weapon,
    forgive,
    mark_weapon,
    sear,
    spoil_breath,
    tell,
)
from game.systems.system import System, handles, outcome, passed
from game.systems.world import World


class AttackSystem(System):
    @handles(BeginAttack)
    def begin(self, world: World, frame: BeginAttack) -> Frames:
        attack = frame.attack
        attacker = world.fighter(attack.attacker)
        if attacker.arms.held.grip == "natural" and secondaries(attacker):
            change_turn(
                world, struck_with=(*world.state.turn.struck_with, attack.weapon or attacker.weapon.id)
            )
        provoked = provoked_by_attack(attacker, attack.target)
        return (*provoked, CallShot(attack, provoked[0].needs)) if provoked else (CallShot(attack),)

    @handles(RollAttack)
    def roll(self, world: World, frame: RollAttack) -> Frames:
        state, attack = world.state, frame.attack
        attacker, target = state.fighters[attack.attacker], state.fighters[attack.target]
        if is_automatic(attacker, target):
            forgive(world, target.id, attacker.id)
            return self._strike(world, attack, "automatic")
        return attack_check(state, attacker, target, attack), AfterAttackRoll(attack)

    @handles(AfterAttackRoll)
    def judge(self, world: World, frame: AfterAttackRoll) -> Frames:
        state, attack = world.state, frame.attack
        if outcome(world) != THREAT:
            return self._strike(world, attack, "miss" if outcome(world) == FAIL else "hit")
        check = attack_check(state, state.fighters[attack.attacker], state.fighters[attack.target], attack)
        return confirm_check(check), AfterConfirmRoll(attack)

    @handles(AfterConfirmRoll)
    def confirm(self, world: World, frame: AfterConfirmRoll) -> Frames:
        return self._strike(world, frame.attack, "critical" if passed(world) else "hit")

    def _strike(
        self, world: World, attack: Attack, result: Literal["miss", "hit", "critical", "automatic"]
    ) -> Frames:
        state = world.state
        attacker, target = state.fighters[attack.attacker], state.fighters[attack.target]
        held = attacker.arms.held
        weapon = striking_with(attacker, attack.weapon).weapon if attack.weapon else held
        tell(world, Attacked(attack, weapon, result))
        if held.reloads:
            mark_weapon(world, attacker.id, loaded=False)
        thrown = self._throw(world, attacker, target.at) if held.thrown else ()
        if result == "miss":
            return thrown
        if target.profile.own_traits:
            sear(world, target.id, attack.weapon or held.id)
        damage = damage_check(state, attacker, target, attack, critical=result != "hit")
        return damage, AfterDamageRoll(attack, automatic=result == "automatic"), *thrown

    def _throw(self, world: World, thrower: Fighter, at: Square) -> Frames:
        """The weapon lands at its target, and the next that is carried comes to hand."""
        world.write(Litter((*world.get(Litter).weapons, Lying(thrower.weapon, at))))
        tell(world, Threw(thrower.id, thrower.weapon, at))
        stowed = list(thrower.arms.stowed)
        held = next((weapon for weapon in stowed if not weapon.secondary), UNARMED)
        if not held.bare:
            stowed.remove(held)
            tell(world, Armed(thrower.id, held))
        return change_weapon(world, thrower.id, Arms(held, tuple(stowed)))

    @handles(AfterDamageRoll)
    def deal(self, world: World, frame: AfterDamageRoll) -> Frames:
        attack = frame.attack
        return (Harm(attack.target, attack.attacker, dealt(outcome(world)), attack.aim),)

    @handles(Harm)
    def harm(self, world: World, frame: Harm) -> Frames:
        unit, health = frame.unit, world.fighter(frame.unit).health
        hp = hp_left(health.hp, frame.damage)
        world.put(unit, Health(hp, health.torso, None if hp else frame.by))
        tell(world, Hurt(unit, frame.by, frame.damage, hp))
        if hp:
            if frame.part == "head":
                spoil_breath(world, unit)
            return (ResistWound(unit, frame.by, frame.damage, frame.part),) if frame.part else ()
        break_off(world, unit)
        tell(world, Fell(unit))
        return (Disengage(unit),)
