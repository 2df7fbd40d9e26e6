"""Attack, and the two manoeuvres against a foe's weapon."""

from game.model.checks import Modifiers
from game.model.frames import AfterSunderDamage, BeginAttack, DropWeapon, Frames, Needs, Provoke
from game.model.orders import Strike
from game.model.questions import Attack
from game.model.state import Fighter, State
from game.rules.actions import attack_penalty
from game.rules.attacks import weapon_damage
from game.rules.contests import weapon_bonus
from game.rules.orders.rule import Manoeuvre, StrikeRule, reach_refusal, sight_refusal
from game.rules.provoking import provoked_by_attack
from game.rules.reach import in_range


class AttackRule(StrikeRule):
    kind = "attack"
    in_grapple = True

    def target_refusal(self, state: State, fighter: Fighter, target: Fighter) -> str | None:
        weapon = fighter.arms.held
        if not weapon.range:
            return reach_refusal(state, fighter, target)
        if not weapon.loaded:
            return "unloaded"
        if fighter.stance.prone and not weapon.reloads:
            return "prone_bow"
        return sight_refusal(state, fighter, target) if in_range(fighter, target.position) else "out_of_range"

    def provocation(self, fighter: Fighter, target: str = "") -> tuple[Provoke, ...]:
        return provoked_by_attack(fighter, target)

    def start(self, state: State, fighter: Fighter, order: Strike) -> Frames:
        return (BeginAttack(Attack(fighter.id, order.target, attack_penalty(state.turn))),)


def _weapon_refusal(fighter: Fighter, target: Fighter) -> str | None:
    if fighter.weapon.range:
        return "needs_melee"
    return None if target.weapon.droppable else "nothing_held"


class DisarmRule(Manoeuvre):
    kind = "disarm"
    provokes = "target"

    def target_refusal(self, state: State, fighter: Fighter, target: Fighter) -> str | None:
        return _weapon_refusal(fighter, target) or reach_refusal(state, fighter, target)

    def needs(self, fighter: Fighter) -> Needs:
        return Needs(fighter.weapon.id, hp=fighter.health.hp)

    def bonuses(self, state: State, fighter: Fighter, target: Fighter) -> tuple[Modifiers, Modifiers]:
        bluffing = state.rules.engagement
        return (
            weapon_bonus(state, fighter, target, bluffing=bluffing),
            weapon_bonus(state, target, fighter, bluffing=bluffing),
        )

    def won(self, state: State, fighter: Fighter, target: Fighter) -> Frames:
        return (DropWeapon(target.id),)


class SunderRule(Manoeuvre):
    kind = "sunder"
    provokes = "target"

    def target_refusal(self, state: State, fighter: Fighter, target: Fighter) -> str | None:
        if reason := _weapon_refusal(fighter, target):
            return reason
        if fighter.weapon.bare:
            return "bare_hands"
        return "piercing" if fighter.weapon.piercing else reach_refusal(state, fighter, target)

    def needs(self, fighter: Fighter) -> Needs:
        return Needs(fighter.weapon.id)

    def bonuses(self, state: State, fighter: Fighter, target: Fighter) -> tuple[Modifiers, Modifiers]:
        return weapon_bonus(state, fighter, target), weapon_bonus(state, target, fighter)

    def won(self, state: State, fighter: Fighter, target: Fighter) -> Frames:
        return weapon_damage(fighter), AfterSunderDamage(target.id)
