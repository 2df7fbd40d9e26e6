"""An attack, from the opportunities it provokes to the damage it deals."""

from typing import Literal

from game.model.checks import FAIL, THREAT
from game.model.components import Health
from game.model.events import Attacked, Fell, Hurt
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
from game.model.questions import Attack
from game.rules.attacks import attack_check, confirm_check, damage_check, dealt, hp_left, is_automatic
from game.rules.provoking import provoked_by_attack
from game.systems.effects import change_stance, end_grapple, lapse_ward, mark_weapon, tell
from game.systems.system import System, handles, outcome, passed
from game.systems.world import World


class AttackSystem(System):
    @handles(BeginAttack)
    def begin(self, world: World, frame: BeginAttack) -> Frames:
        attack = frame.attack
        provoked = provoked_by_attack(world.fighter(attack.attacker), attack.target)
        return (*provoked, CallShot(attack, provoked[0].needs)) if provoked else (CallShot(attack),)

    @handles(RollAttack)
    def roll(self, world: World, frame: RollAttack) -> Frames:
        state, attack = world.state, frame.attack
        attacker, target = state.fighters[attack.attacker], state.fighters[attack.target]
        if is_automatic(attacker, target):
            self._forgive(world, target.id, attacker.id)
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
        tell(world, Attacked(attack, attacker.weapon, result))
        if attacker.weapon.reloads:
            mark_weapon(world, attacker.id, loaded=False)
        if result == "miss":
            return ()
        damage = damage_check(state, attacker, target, attack, critical=result != "hit")
        return damage, AfterDamageRoll(attack, automatic=result == "automatic")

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
            return (ResistWound(unit, frame.by, frame.damage, frame.part),) if frame.part else ()
        lapse_ward(world, unit)
        end_grapple(world, unit)
        for other in world.state.standing:
            if unit in other.stance.exposed_to:
                self._forgive(world, other.id, unit)
        change_stance(world, unit, exposed_to=())
        tell(world, Fell(unit))
        return (Disengage(unit),)

    def _forgive(self, world: World, unit: str, foe: str) -> None:
        """`foe` no longer has an automatic critical waiting for `unit`."""
        waiting = world.fighter(unit).stance.exposed_to
        change_stance(world, unit, exposed_to=tuple(other for other in waiting if other != foe))
