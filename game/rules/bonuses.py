"""A fighter's bonuses, armour class and advantage, each as labelled modifiers."""

from functools import lru_cache
from operator import itemgetter

from game.model.checks import Modifier, Modifiers, total
from game.model.components import Advantage, Printed, Profile
from game.model.gear import SHIELDS, SIZES, Weapon
from game.model.numbers import (
    BASE_AC,
    CHARGE_AC,
    DEFEND_AC,
    FURTHER_PENALTY,
    NUMB_SHIELD,
    OVERREACH_AC,
    PRONE_AC,
    PRONE_PENALTY,
    PRONE_SHOT_AC,
    TORSO_PENALTY,
)
from game.model.state import Fighter, State
from game.rules.traits import standing_bonuses, with_traits

_value = itemgetter(1)


def nonzero(*modifiers: Modifier) -> Modifiers:
    return (*filter(_value, modifiers),)


def skill(profile: Profile, bluffing: bool) -> Modifier:
    if bluffing and profile.bluff is not None and profile.bluff > profile.bab:
        return "bluff", profile.bluff
    return "bab", profile.bab


def printed(fighter: Fighter) -> Printed | None:
    """Its stat block's figures for the weapon in hand."""
    for each in fighter.profile.printed:
        if each.weapon == fighter.arms.held.id:
            return each
    return None


def melee_bonus(fighter: Fighter, *, bluffing: bool = False) -> Modifiers:
    profile = fighter.profile
    basis, build = _in_melee(profile, bluffing)
    if profile.printed and (whole := printed(fighter)) and not fighter.arms.held.range:
        basis, build = (("printed", whole.to_hit[0]),), nonzero(("attack_bonus", profile.attack_bonus))
    modifiers = (with_traits(basis, "melee", fighter) if profile.feats else basis) + build
    if fighter.health.torso or fighter.stance.prone:
        modifiers += nonzero(
            ("torso", TORSO_PENALTY * fighter.health.torso), ("prone", PRONE_PENALTY * fighter.stance.prone)
        )
    return modifiers


@lru_cache(maxsize=1 << 10)
def _in_melee(profile: Profile, bluffing: bool) -> tuple[Modifiers, Modifiers]:
    """What never changes: that which a trait may replace, and the rest."""
    return (
        nonzero(skill(profile, bluffing), ("strength", profile.str_modifier)),
        nonzero(("size", SIZES[profile.size].attack_and_ac), ("attack_bonus", profile.attack_bonus)),
    )


def shot_bonus(fighter: Fighter) -> Modifiers:
    profile = fighter.profile
    return _shooting(profile, printed(fighter) if profile.printed else None, fighter.health.torso)


@lru_cache(maxsize=1 << 10)
def _shooting(profile: Profile, whole: Printed | None, torso: int) -> Modifiers:
    rest = nonzero(("attack_bonus", profile.attack_bonus), ("torso", TORSO_PENALTY * torso))
    if whole:
        return ("printed", whole.to_hit[0]), *rest
    size = SIZES[profile.size].attack_and_ac
    return nonzero(("bab", profile.bab), ("dexterity", profile.dex_modifier), ("size", size)) + rest


def further_penalty(fighter: Fighter, penalty: int) -> int:
    """What a further attack loses, where the usual rule would take `penalty`."""
    if penalty and fighter.profile.printed and (whole := printed(fighter)):
        return whole.to_hit[min(penalty // FURTHER_PENALTY, len(whole.to_hit) - 1)] - whole.to_hit[0]
    return penalty


def attack_bonus(fighter: Fighter) -> Modifiers:
    """With the weapon in hand, before anything about the target."""
    return shot_bonus(fighter) if fighter.arms.held.range else melee_bonus(fighter)


def damage_bonus(fighter: Fighter) -> Modifiers:
    profile = fighter.profile
    whole = printed(fighter) if profile.printed else None
    return _damage_bonus(profile, fighter.arms.held, whole, fighter.health.torso)


@lru_cache(maxsize=1 << 10)
def _damage_bonus(profile: Profile, weapon: Weapon, whole: Printed | None, torso: int) -> Modifiers:
    plus, strength = whole.damage if whole else weapon.plus, profile.str_modifier
    if plus is not None:
        return nonzero(("printed", plus), ("torso", TORSO_PENALTY * torso))
    if weapon.range and not weapon.thrown:
        strength = 0
    elif strength > 0 and weapon.grip in ("two", "natural"):
        strength = strength * 3 // 2
    return nonzero(("strength", strength), ("torso", TORSO_PENALTY * torso))


def is_numb(state: State, fighter: Fighter) -> bool:
    return fighter.stance.numb_until >= max(1, state.round.number)


def armour_class(
    state: State, fighter: Fighter, attacker: Fighter | None = None, *, touch: bool = False
) -> Modifiers:
    """Without cover. With no attacker, it is the AC against anyone's melee attack."""
    profile, stance, grapple = fighter.profile, fighter.stance, fighter.grapple
    modifiers = _at_rest(
        profile,
        not touch,
        fighter.arms.held.grip != "two",
        stance.numb_until > 0 and is_numb(state, fighter),
        grapple is not None and not (attacker and attacker.profile.id == grapple.other),
    )
    if stance.defending or stance.charging or stance.overreached or stance.prone:
        shot = attacker is not None and attacker.arms.held.range > 0 and not touch
        modifiers += nonzero(
            ("defending", DEFEND_AC * stance.defending),
            ("charging", CHARGE_AC * stance.charging),
            ("overreached", OVERREACH_AC * stance.overreached),
            ("prone", (PRONE_SHOT_AC if shot else PRONE_AC) * stance.prone),
        )
    return with_traits(modifiers, "ac", fighter, attacker) if profile.feats else modifiers


@lru_cache(maxsize=1 << 10)
def _at_rest(profile: Profile, worn: bool, free_arm: bool, numb: bool, pinned: bool) -> Modifiers:
    """The armour class, before its stance. What is `worn` does not count against a touch."""
    armour = profile.armour
    dexterity = min(profile.dex_modifier, armour.dex_cap) if armour else profile.dex_modifier
    shield = SHIELDS[profile.shield] if profile.shield and free_arm and worn else 0
    return nonzero(
        ("base", BASE_AC),
        ("armour", armour.bonus if armour and worn else 0),
        ("shield", shield),
        ("numb", -min(NUMB_SHIELD, shield) * numb),
        ("natural_armour", profile.natural_armour * worn),
        ("dexterity", min(dexterity, 0) if pinned else dexterity),
        ("size", SIZES[profile.size].attack_and_ac),
    )


def grappling_each_other(a: Fighter, b: Fighter) -> bool:
    return a.grapple is not None and a.grapple.other == b.profile.id


def held_over(fighter: Fighter, other: Fighter) -> Advantage | None:
    """The engagement that `fighter` holds over `other`, if it does."""
    for held in fighter.engagement.held:
        if held.over == other.profile.id:
            return held
    return None


def advantage_at_stake(state: State, a: Fighter, b: Fighter) -> int:
    """What either would have over the other by winning their engagement."""
    rules = state.scenario.rules
    if not rules.engagement or grappling_each_other(a, b):
        return 0
    return rules.advantage_per_length * abs(a.length.length - b.length.length)


def advantage(state: State, fighter: Fighter, other: Fighter) -> int:
    return advantage_at_stake(state, fighter, other) if held_over(fighter, other) else 0


@lru_cache(maxsize=1 << 10)
def opportunities(profile: Profile) -> int:
    """Attacks of opportunity in a round."""
    return max(0, 1 + total(standing_bonuses(profile, "opportunities")))
