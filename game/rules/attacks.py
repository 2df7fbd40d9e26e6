"""The checks of an attack: to hit, for damage, and to resist a called shot's wound.

They take fighters beside the attack, so that an imagined attacker or target can be judged.
"""

from collections.abc import Hashable
from functools import lru_cache

from msgspec.structs import replace

from game.model.checks import FAIL, THREAT, Amount, Modifiers, Roll, Trial, total, trial_odds
from game.model.frames import Needs
from game.model.numbers import (
    BARE_DAMAGE,
    CHARGE_BONUS,
    COVER_AC,
    FLANKING_BONUS,
    GRAPPLING_PENALTY,
    SHORT_GRIP_PENALTY,
)
from game.model.questions import Attack, Opening, Part
from game.model.state import Fighter, State
from game.rules.bodies import aims_at, guard_bonus, is_bare, part_defence, parts_of
from game.rules.bonuses import (
    advantage_at_stake,
    armour_class,
    attack_bonus,
    damage_bonus,
    further_penalty,
    grappling_each_other,
    held_over,
    melee_bonus,
    nonzero,
    shot_bonus,
)
from game.rules.distance import distance
from game.rules.ground import lie_of_land
from game.rules.reach import beside, is_flanking, is_shortened, striking_with
from game.rules.sight import has_cover
from game.rules.traits import with_traits

_ARMS = ("arms", "main_arm", "off_arm")


def options(question: str, target: Fighter) -> tuple[str, ...]:
    """The answers to `open` or `aim` that this target's body allows."""
    return parts_of(target.profile) if question == "open" else aims_at(target.profile)


def open_part(opening: Opening) -> Part:
    """Where an attacker who aims at the opening strikes."""
    return "main_arm" if opening == "arms" else opening


def _guarded(attack: Attack) -> bool:
    return attack.aim != attack.opening and not (attack.opening == "arms" and attack.aim in _ARMS)


def _advantage(state: State, attacker: Fighter, target: Fighter, attack: Attack) -> Modifiers:
    counts = attack.charge or (attacker.engagement.held and held_over(attacker, target))
    if counts and attack.provoked_by != "grapple" and (bonus := advantage_at_stake(state, attacker, target)):
        return (("advantage", bonus),)
    return ()


def _facts(attack: Attack) -> tuple[str, ...]:
    return ("charging",) if attack.charge else ("opportunity",) if attack.provoked_by else ()


def is_automatic(attacker: Fighter, target: Fighter) -> bool:
    """Whether the next attack is a critical hit with no roll."""
    return attacker.profile.id in target.stance.exposed_to


def _defence(state: State, attacker: Fighter, target: Fighter, *, touch: bool = False) -> Modifiers:
    defence = armour_class(state, target, attacker, touch=touch)
    return (*defence, ("cover", COVER_AC)) if has_cover(state, attacker, target) else defence


def _shot_terms(state: State, archer: Fighter, target: Fighter) -> Modifiers:
    increments = -(-distance(archer.position, target.position) // archer.arms.held.range)
    terms, own = nonzero(("range", 2 - 2 * increments)), archer.profile
    for other in beside(state.crowd, target.position):
        if other.profile.team == own.team and other.profile.id != own.id:
            return *terms, ("melee", -4)
    return terms


def attack_check(state: State, attacker: Fighter, target: Fighter, attack: Attack) -> Trial:
    if attack.weapon:
        attacker = striking_with(attacker, attack.weapon)
    weapon = attacker.arms.held
    if weapon.range:
        modifiers = shot_bonus(attacker) + _shot_terms(state, attacker, target)
    else:
        modifiers = melee_bonus(attacker)
        if is_flanking(state, attacker, target):
            modifiers += (("flanking", FLANKING_BONUS),)
        if attack.charge:
            modifiers += (("charge", CHARGE_BONUS),)
        if attacker.grapple and grappling_each_other(attacker, target):
            modifiers += (("grappling", GRAPPLING_PENALTY),)
        if weapon.nearest and is_shortened(attacker, target.position):
            modifiers += (("short_grip", SHORT_GRIP_PENALTY),)
    modifiers += lie_of_land(state.grid, attacker.position, target.position)
    if attack.penalty:
        modifiers += nonzero(("further", further_penalty(attacker, attack.penalty)))
    modifiers += _advantage(state, attacker, target, attack)
    if _guarded(attack):
        modifiers += nonzero(("guarded", -state.scenario.rules.guarded_penalty))
    if attacker.profile.feats:
        modifiers = with_traits(modifiers, "attack", attacker, target, _facts(attack))
    roll = Roll(attacker.profile.id, "attack", modifiers)
    defence = _defence(state, attacker, target)
    if attack.aim:
        defence += part_defence(attacker, target, attack.aim)
    return Trial(roll, target.profile.id, defence, weapon.critical_from)


def confirm_check(check: Trial) -> Trial:
    return Trial(replace(check.roll, kind="confirm"), check.other, check.against)


def touch_check(state: State, attacker: Fighter, target: Fighter, attack: Attack) -> Trial:
    modifiers = melee_bonus(attacker) + nonzero(
        ("flanking", FLANKING_BONUS * is_flanking(state, attacker, target)), ("further", attack.penalty)
    )
    return Trial(
        Roll(attacker.id, "touch", modifiers), target.id, _defence(state, attacker, target, touch=True)
    )


def weapon_damage(fighter: Fighter, extra: Modifiers = (), times: int = 1) -> Amount:
    count, sides = fighter.arms.held.dice(fighter.profile.size)
    damage = Amount(Roll(fighter.profile.id, "damage", damage_bonus(fighter) + extra, count, sides))
    return multiplied(damage, times) if times > 1 else damage


def multiplied(damage: Amount, times: int) -> Amount:
    roll = damage.roll
    modifiers = tuple([(cause, value * times) for cause, value in roll.modifiers])
    return Amount(Roll(roll.unit, roll.kind, modifiers, roll.count * times, roll.sides))


def multiplier(attacker: Fighter, attack: Attack) -> int:
    return (striking_with(attacker, attack.weapon) if attack.weapon else attacker).arms.held.multiplier


def critical_damage(ordinary: Amount, attacker: Fighter, attack: Attack) -> Amount:
    return multiplied(ordinary, multiplier(attacker, attack))


def is_braced(fighter: Fighter, mover: Fighter) -> bool:
    """Whether its opportunity meets a charge with a spear that is set for one."""
    return fighter.arms.held.braces and fighter.ward is not None and mover.stance.charging


def _part_damage(state: State, target: Fighter, attack: Attack) -> Modifiers:
    if attack.aim is None:
        return ()
    return nonzero(
        ("head", state.scenario.rules.head_damage * (attack.aim == "head")),
        ("bare", BARE_DAMAGE * is_bare(target, attack.aim)),
    )


def aim_terms(state: State, attacker: Fighter, target: Fighter, attack: Attack) -> tuple[Hashable, Hashable]:
    """All that its opening and aim do to the rolls to hit and for damage. Aims with like terms roll alike."""
    defence = attack.aim and part_defence(attacker, target, attack.aim)
    return (_guarded(attack), defence), _part_damage(state, target, attack)


def damage_check(state: State, attacker: Fighter, target: Fighter, attack: Attack, critical: bool) -> Amount:
    if attack.weapon:
        attacker = striking_with(attacker, attack.weapon)
    extra = _advantage(state, attacker, target, attack) + _part_damage(state, target, attack)
    if attacker.stance.guard and not attacker.arms.held.range:
        extra += guard_bonus(attacker, "legs")
    if attack.provoked_by == "move" and is_braced(attacker, target):
        count, sides = attacker.arms.held.dice(attacker.profile.size)
        extra += (("braced", count * sides),)
    if attacker.profile.feats:
        extra = with_traits(extra, "damage", attacker, target, _facts(attack))
    if target.profile.feats:
        extra = with_traits(extra, "damage_taken", target, attacker)
    ordinary = weapon_damage(attacker, extra)
    return critical_damage(ordinary, attacker, attack) if critical else ordinary


def usual_attack(fighter: Fighter) -> Modifiers:
    """Its bonus to hit any foe at all, for a card: traits count unless they wait on a foe or an order."""
    return with_traits(attack_bonus(fighter), "attack", fighter)


def usual_damage(fighter: Fighter) -> Amount:
    return weapon_damage(fighter, with_traits((), "damage", fighter))


def dealt(rolled: int) -> int:
    return rolled if rolled > 1 else 1


def hp_left(hp: int, damage: int) -> int:
    """At 0 a fighter is down."""
    return hp - damage if hp > damage else 0


def blow_damage(warder: Fighter) -> int:
    """What running onto this warder's weapon costs."""
    roll = weapon_damage(warder).roll
    return dealt(roll.count * roll.sides + roll.bonus)


def will_check(target: Fighter, by: str, damage: int) -> Trial:
    modifiers = nonzero(("will", target.profile.will))
    modifiers = with_traits(modifiers + guard_bonus(target, "torso"), "will", target)
    return Trial(Roll(target.profile.id, "will", modifiers), by, (("damage", damage),))


def is_able(fighter: Fighter, needs: Needs) -> bool:
    """Whether an act can go on after the attacks that it provoked."""
    return (
        fighter.health.hp >= needs.hp
        and not (needs.upright and fighter.stance.prone)
        and needs.weapon in (None, fighter.arms.held.id)
    )


def hit_chances(state: State, attacker: Fighter, target: Fighter, attack: Attack) -> tuple[float, float]:
    """The chance of an ordinary hit, and of a critical one."""
    if is_automatic(attacker, target):
        return 0.0, 1.0
    check = attack_check(state, attacker, target, attack)
    return landing(check.needs, check.threat_from)


@lru_cache(maxsize=1024)
def landing(needs: int, threat_from: int) -> tuple[float, float]:
    """The same two chances for an attack roll that needs this face."""
    odds = dict(trial_odds(needs, threat_from))
    lands = 1 - odds[FAIL]
    # The confirming roll has the same bonus and AC, so it passes as often as the attack lands.
    critical = odds.get(THREAT, 0.0) * lands
    return lands - critical, critical


@lru_cache(maxsize=1 << 10)
def _means_dealt(ordinary: Amount, times: int) -> tuple[float, float]:
    return mean_dealt(ordinary), mean_dealt(multiplied(ordinary, times))


def mean_dealt(check: Amount) -> float:
    roll = check.roll
    bonus = total(roll.modifiers)
    if roll.count + bonus >= 1:
        return roll.count * (roll.sides + 1) / 2 + bonus
    return sum(dealt(rolled) * share for rolled, share in check.odds())


def expected_damage(state: State, attacker: Fighter, target: Fighter, attack: Attack) -> float:
    hit, critical = hit_chances(state, attacker, target, attack)
    usual, most = _means_dealt(
        damage_check(state, attacker, target, attack, False), multiplier(attacker, attack)
    )
    return hit * usual + critical * most
