"""Attack, and the two manoeuvres against a foe's weapon."""

from game.model.checks import Modifiers
from game.model.frames import AfterSunderDamage, BeginAttack, DropWeapon, Frames, Needs, Provoke
from game.model.gear import Weapon
from game.model.orders import Strike
from game.model.questions import Attack
from game.model.state import Fighter, State
from game.rules.actions import attack_penalty
from game.rules.attacks import weapon_damage
from game.rules.contests import weapon_bonus
from game.rules.orders.rule import Manoeuvre, StrikeRule, reach_refusal, sight_refusal
from game.rules.provoking import provoked_by_attack
from game.rules.reach import in_range, is_crowded, secondaries, striking_with


def weapon_for(state: State, fighter: Fighter, target: Fighter) -> Weapon | None:
    """The melee weapon for its next attack. Of several natural ones, each strikes once."""
    if fighter.arms.held.grip != "natural" or not (others := secondaries(fighter)):
        return None if reach_refusal(state, fighter, target) else fighter.arms.held
    used = state.turn.struck_with if state.turn.unit == fighter.id else ()
    for weapon in (fighter.arms.held, *others):
        if weapon.id not in used and not reach_refusal(state, striking_with(fighter, weapon.id), target):
            return weapon
    return None


def attack_on(state: State, fighter: Fighter, target: Fighter) -> Attack:
    """The next attack of its turn."""
    weapon = weapon_for(state, fighter, target) if fighter.arms.held.grip == "natural" else None
    secondary = weapon.id if weapon and weapon.secondary else None
    return Attack(fighter.id, target.id, attack_penalty(state.turn), weapon=secondary)


class AttackRule(StrikeRule):
    kind = "attack"
    in_grapple = True

    def target_refusal(self, state: State, fighter: Fighter, target: Fighter) -> str | None:
        weapon = fighter.arms.held
        if not weapon.range:
            return (
                None
                if weapon_for(state, fighter, target)
                else reach_refusal(state, fighter, target) or "no_attack"
            )
        if is_crowded(state, fighter):
            return "crowded"
        if not weapon.loaded:
            return "unloaded"
        if fighter.stance.prone and not weapon.reloads:
            return "prone_bow"
        return sight_refusal(state, fighter, target) if in_range(fighter, target.position) else "out_of_range"

    def provocation(self, fighter: Fighter, target: str = "") -> tuple[Provoke, ...]:
        return provoked_by_attack(fighter, target)

    def start(self, state: State, fighter: Fighter, order: Strike) -> Frames:
        return (BeginAttack(attack_on(state, fighter, state.fighters[order.target])),)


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
