"""The exact odds of a blow, boiled down to the few numbers that a plan is judged by."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from game.model.checks import Amount, amount_odds, chance, total
from game.model.components import Advantage, Engagement, Health, Profile, Stance
from game.model.gear import Weapon
from game.model.grid import Grid
from game.model.questions import Attack
from game.model.scenario import Rules, Scenario, Unit
from game.model.state import Fighter, Round, State
from game.rules.actions import attacks_a_turn
from game.rules.attacks import attack_check, damage_check, dealt, is_automatic, landing, will_check
from game.rules.contests import engagement_check
from game.rules.muster import muster, opening_state

DamageRoll = tuple[int, int, int]
"""How many, of how many sides, plus what."""


class HitOdds(NamedTuple):
    hit: float
    critical: float
    dice: DamageRoll
    critical_dice: DamageRoll


class Expected(NamedTuple):
    """What a blow can be expected to do."""

    harm: float
    """The `vigour` it takes."""
    kill: float
    wound: float
    """The chance that the target stays up and fails its Will save."""
    lands: float


def vigour(hp: int) -> float:
    """A fighter hits as hard with few hit points as with many, so its last ones are worth the most."""
    return float(hp**0.5) if hp > 0 else 0.0


def _dice(amount: Amount) -> DamageRoll:
    return amount.roll.count, amount.roll.sides, total(amount.roll.modifiers)


def hit_odds(state: State, attacker: Fighter, target: Fighter, attack: Attack) -> HitOdds:
    hit, critical = 0.0, 1.0
    if not is_automatic(attacker, target):
        check = attack_check(state, attacker, target, attack)
        hit, critical = landing(total(check.against) - total(check.roll.modifiers), check.threat_from)
    ordinary, multiplied = (_dice(damage_check(state, attacker, target, attack, c)) for c in (False, True))
    return HitOdds(hit, critical, ordinary, multiplied)


def expect(blow: HitOdds, target: Fighter) -> Expected:
    return _expect(blow, target.health.hp, target.profile)


def _expect(blow: HitOdds, hp: int, target: Profile) -> Expected:
    hit, critical, dice, critical_dice = blow
    harm, kill, wound = _landed(dice, hp, target)
    more_harm, more_kill, more_wound = _landed(critical_dice, hp, target)
    return Expected(
        hit * harm + critical * more_harm,
        hit * kill + critical * more_kill,
        hit * wound + critical * more_wound,
        hit + critical,
    )


@lru_cache(maxsize=1 << 14)
def _landed(dice: DamageRoll, hp: int, target: Profile) -> tuple[float, float, float]:
    left = kill = wound = 0.0
    for rolled, share in amount_odds(*dice):
        damage = dealt(rolled)
        if damage >= hp:
            kill += share
        else:
            left += share * vigour(hp - damage)
            wound += share * _succumbs(target, damage)
    return vigour(hp) - left, kill, wound


@lru_cache(maxsize=1 << 12)
def _succumbs(target: Profile, damage: int) -> float:
    return 1 - chance(will_check(muster(Unit(target, (0, 0))), "", damage))


# What one fighter does to another on open ground, with nobody else near. Foresight uses these.


class Duel(NamedTuple):
    plain: Expected
    with_advantage: Expected
    charging: Expected
    automatic: Expected
    flurry: float
    """All of a turn's attacks, as a multiple of the first."""
    engages: float
    """The attacker's chance of winning a fresh engagement."""


@lru_cache(maxsize=8)
def open_ground(rules: Rules) -> State:
    return opening_state(Scenario("", Grid(("." * 8,) * 4), (), (), rules))


def duel(rules: Rules, attacker: Fighter, target: Fighter) -> Duel:
    stance = target.stance
    return _duel(
        target.health.hp,
        rules,
        attacker.profile,
        attacker.arms.held,
        attacker.health.torso,
        target.profile,
        target.arms.held,
        (stance.prone, stance.defending, stance.charging),
    )


def usual_damage(rules: Rules, attacker: Fighter, target: Fighter) -> float:
    """What a turn's attacks deal, holding the advantage as often as it is likely to."""
    return _usual_damage(rules, attacker.profile, attacker.arms.held, target.profile, target.arms.held)


@lru_cache(maxsize=1 << 12)
def _usual_damage(rules: Rules, who: Profile, weapon: Weapon, whom: Profile, held: Weapon) -> float:
    blows, flurry, engages = _duel_odds(rules, who, weapon, 0, whom, held, (False, False, False))
    plain, with_advantage = (
        sum(
            share * max(1, count * (sides + 1) / 2 + bonus)
            for share, (count, sides, bonus) in ((blow.hit, blow.dice), (blow.critical, blow.critical_dice))
        )
        for blow in blows[:2]
    )
    return flurry * (plain + engages * (with_advantage - plain) * (0.2 if weapon.range else 0.8))


_Pose = tuple[bool, bool, bool]


@lru_cache(maxsize=1 << 14)
def _duel(
    hp: int, rules: Rules, who: Profile, weapon: Weapon, torso: int, whom: Profile, held: Weapon, pose: _Pose
) -> Duel:
    blows, flurry, engages = _duel_odds(rules, who, weapon, torso, whom, held, pose)
    plain, with_advantage, charging, automatic = (_expect(blow, hp, whom) for blow in blows)
    return Duel(plain, with_advantage, charging, automatic, flurry, engages)


@lru_cache(maxsize=1 << 12)
def _duel_odds(
    rules: Rules, who: Profile, weapon: Weapon, torso: int, whom: Profile, held: Weapon, pose: _Pose
) -> tuple[list[HitOdds], float, float]:
    state = replace(open_ground(rules), round=Round(1, (who.id, whom.id)), fighters={})
    attacker = replace(muster(Unit(who, (0, 0), (weapon,))), health=Health(1, torso))
    stance = Stance(prone=pose[0], defending=pose[1], charging=pose[2])
    target = replace(muster(Unit(whom, (3, 0), (held,))), stance=stance)
    state = state.imagine(attacker, target)
    holder = replace(attacker, engagement=Engagement((Advantage(whom.id, 1),)))
    exposed = replace(target, stance=replace(stance, exposed_to=(who.id,)))
    attack = Attack(who.id, whom.id)
    blows = [
        hit_odds(state, attacker, target, attack),
        hit_odds(state, holder, target, attack),
        hit_odds(state, attacker, target, replace(attack, charge=True)),
        hit_odds(state, attacker, exposed, attack),
    ]
    flurry = sum(0.55**further for further in range(attacks_a_turn(attacker)))
    return blows, flurry, chance(engagement_check(state, attacker, target)) if rules.engagement else 0.0
