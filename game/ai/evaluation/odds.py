"""The exact odds of a blow, boiled down to the few numbers that a plan is judged by."""

from collections.abc import Hashable
from functools import cache, lru_cache
from math import sqrt
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.ai.evaluation.weights import FIGHTER
from game.ai.space.stand_ins import facets, stand_in
from game.model.checks import FAIL, Amount, amount_odds, chance, total, trial_odds
from game.model.components import Advantage, Engagement, Profile
from game.model.gear import Weapon
from game.model.grid import Grid
from game.model.questions import Attack, Opening, Part
from game.model.scenario import Rules, Scenario, Unit
from game.model.state import Fighter, Round, State
from game.rules.actions import attacks_a_turn
from game.rules.attacks import (
    aim_terms,
    damage_check,
    dealt,
    hit_chances,
    hp_left,
    is_automatic,
    is_braced,
    multiplied,
    multiplier,
    open_part,
    will_check,
)
from game.rules.bodies import bare_parts, parts_of
from game.rules.bonuses import held_over
from game.rules.contests import engagement_check
from game.rules.setup.muster import muster, opening_state

DamageRoll = tuple[int, int, int]
"""How many, of how many sides, plus what."""


class HitOdds(NamedTuple):
    hit: float
    critical: float
    dice: DamageRoll
    critical_dice: DamageRoll
    save: int
    """The target's Will save needs a face of the damage, less this."""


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
    return sqrt(hp) if hp > 0 else 0.0


@lru_cache(maxsize=1 << 10)
def _dice(ordinary: Amount, times: int) -> tuple[DamageRoll, DamageRoll]:
    usual, most = ordinary.roll, multiplied(ordinary, times).roll
    return (usual.count, usual.sides, usual.bonus), (most.count, most.sides, most.bonus)


def _damage(
    state: State, attacker: Fighter, target: Fighter, attack: Attack
) -> tuple[DamageRoll, DamageRoll]:
    """Of an ordinary hit, and of a critical one."""
    return _dice(damage_check(state, attacker, target, attack, False), multiplier(attacker, attack))


@lru_cache(maxsize=1 << 12)
def _save(target: Fighter) -> int:
    will = will_check(target, "", 0)
    return total(will.roll.modifiers) - total(will.against)


def hit_odds(state: State, attacker: Fighter, target: Fighter, attack: Attack) -> HitOdds:
    hit, critical = hit_chances(state, attacker, target, attack)
    return HitOdds(hit, critical, *_damage(state, attacker, target, attack), _save(target))


class AimedOdds:
    """`hit_odds` for one blow under each opening, guard and aim. Rolls that are alike are asked for once."""

    def __init__(self, state: State, attacker: Fighter) -> None:
        self._state, self._attacker = state, attacker
        self._chances: dict[Hashable, tuple[float, float]] = {}
        self._dice: dict[Hashable, tuple[DamageRoll, DamageRoll]] = {}

    def of(self, target: Fighter, attack: Attack) -> HitOdds:
        state, attacker = self._state, self._attacker
        to_hit, to_damage = aim_terms(state, attacker, target, attack)
        if to_hit not in self._chances:
            self._chances[to_hit] = hit_chances(state, attacker, target, attack)
        if to_damage not in self._dice:
            self._dice[to_damage] = _damage(state, attacker, target, attack)
        return HitOdds(*self._chances[to_hit], *self._dice[to_damage], _save(target))


def planned_odds(state: State, attacker: Fighter, target: Fighter, attack: Attack) -> HitOdds:
    """For a blow whose aim is yet to be chosen: at a bare part, if there is one within reach."""
    return hit_odds(state, attacker, target, _aimed(state.scenario.rules, target, attack))


def _aimed(rules: Rules, target: Fighter, attack: Attack) -> Attack:
    if rules.called_shots and target.profile.body and (aim := _usual_aim(target.profile)):
        return replace(attack, opening=aim[0], aim=aim[1])
    return attack


@lru_cache(maxsize=1 << 10)
def _usual_aim(target: Profile) -> tuple[Opening, Part] | None:
    """The target leaves a covered part open if it has one."""
    bare = bare_parts(target)
    low = [part for part in bare if target.body and part not in target.body.high]
    if not low:
        return None
    return next((part for part in parts_of(target) if part not in bare), low[0]), open_part(low[0])


def expect(blow: HitOdds, target: Fighter) -> Expected:
    return _expect(blow, target.health.hp)


@lru_cache(maxsize=1 << 14)
def _expect(blow: HitOdds, hp: int) -> Expected:
    hit, critical, dice, critical_dice, save = blow
    harm, kill, wound = _landed(dice, hp, save)
    more_harm, more_kill, more_wound = _landed(critical_dice, hp, save)
    return Expected(
        hit * harm + critical * more_harm,
        hit * kill + critical * more_kill,
        hit * wound + critical * more_wound,
        hit + critical,
    )


@lru_cache(maxsize=1 << 14)
def _landed(dice: DamageRoll, hp: int, save: int) -> tuple[float, float, float]:
    left = kill = wound = 0.0
    for rolled, share in amount_odds(*dice):
        damage = dealt(rolled)
        if not hp_left(hp, damage):
            kill += share
        else:
            left += share * vigour(hp - damage)
            wound += share * _failing(damage - save)
    return vigour(hp) - left, kill, wound


@cache
def _failing(needs: int) -> float:
    return dict(trial_odds(min(20, needs)))[FAIL]


# What one fighter does to another on open ground, with nobody else near. Foresight uses these.


class Duel(Struct, frozen=True, gc=False):
    plain: Expected
    with_advantage: Expected
    charging: Expected
    automatic: Expected
    against_charge: Expected
    """Its attack of opportunity, if it is braced for one; otherwise a plain blow."""
    flurry: float
    """All of a turn's attacks, as a multiple of the first."""
    engages: float
    """The attacker's chance of winning a fresh engagement."""


@lru_cache(maxsize=8)
def open_ground(rules: Rules) -> State:
    return opening_state(Scenario("", Grid(("." * 8,) * 4), (), (), rules))


def duel(rules: Rules, attacker: Fighter, target: Fighter) -> Duel:
    return _duel(rules, stand_in(attacker, "attacker"), stand_in(target, "target"), target.health.hp)


def next_blow(rules: Rules, attacker: Fighter, target: Fighter) -> Expected:
    """With whatever hold it has over the target now."""
    blows = duel(rules, attacker, target)
    if is_automatic(attacker, target):
        return blows.automatic
    return blows.with_advantage if held_over(attacker, target) else blows.plain


def usual_damage(rules: Rules, attacker: Fighter, target: Fighter) -> float:
    """What a turn's attacks deal, holding the advantage as often as it is likely to."""
    return _usual_damage(rules, attacker.profile, attacker.arms.held, target.profile, target.arms.held)


@lru_cache(maxsize=1 << 12)
def _usual_damage(rules: Rules, who: Profile, weapon: Weapon, whom: Profile, held: Weapon) -> float:
    attacker, target = muster(Unit(who, (0, 0), (weapon,))), muster(Unit(whom, (0, 0), (held,)))
    blows, flurry, engages = _duel_odds(rules, stand_in(attacker, "attacker"), stand_in(target, "target"))
    plain, with_advantage = (
        sum(
            share * max(1, count * (sides + 1) / 2 + bonus)
            for share, (count, sides, bonus) in ((blow.hit, blow.dice), (blow.critical, blow.critical_dice))
        )
        for blow in blows[:2]
    )
    engaged = FIGHTER.bow_engaged if weapon.range else FIGHTER.engaged
    return flurry * (plain + engages * (with_advantage - plain) * engaged)


@lru_cache(maxsize=1 << 15)
def _duel(rules: Rules, attacker: Fighter, target: Fighter, hp: int) -> Duel:
    blows, flurry, engages = _duel_odds(rules, attacker, target)
    plain, with_advantage, charging, automatic, against_charge = [_expect(blow, hp) for blow in blows]
    return Duel(plain, with_advantage, charging, automatic, against_charge, flurry, engages)


@lru_cache(maxsize=1 << 14)
def _duel_odds(rules: Rules, attacker: Fighter, target: Fighter) -> tuple[list[HitOdds], float, float]:
    """Each roll is cached apart, since a new guard or pose changes only one of them."""
    ours, theirs = facets(attacker), facets(target)
    chances = _duel_chances(rules, ours.hitting, theirs.dodging)
    dice = _duel_dice(rules, ours.hurting, theirs.suffering)
    save = _save(target)
    blows = [HitOdds(*odds, *rolls, save) for odds, rolls in zip(chances, dice, strict=True)]
    blows.insert(3, HitOdds(0.0, 1.0, *dice[0], save))
    if len(chances) == 3:
        blows.append(blows[0])
    engages = _engages(rules, ours.engaging, theirs.engaging) if rules.engagement else 0.0
    return blows, _flurry(attacks_a_turn(attacker)), engages


@cache
def _flurry(attacks: int) -> float:
    return sum(FIGHTER.next_attack**further for further in range(attacks))


def _alone(rules: Rules, attacker: Fighter, target: Fighter) -> State:
    fighters = {attacker.profile.id: attacker, target.profile.id: target}
    return replace(open_ground(rules), round=Round(1, tuple(fighters)), fighters=fighters)


def _blows(rules: Rules, attacker: Fighter, target: Fighter) -> list[tuple[State, Fighter, Fighter, Attack]]:
    """Plain, with the advantage, charging and, if it is braced for one, against a charge."""
    state, attack = _alone(rules, attacker, target), _aimed(rules, target, Attack(attacker.id, target.id))
    holder = replace(attacker, engagement=Engagement((Advantage(target.id, 1),)))
    blows = [
        (state, attacker, target, attack),
        (state, holder, target, attack),
        (state, attacker, target, replace(attack, charge=True)),
    ]
    charger = replace(target, stance=replace(target.stance, charging=True))
    if is_braced(attacker, charger):
        blows.append((state, attacker, charger, replace(attack, provoked_by="move")))
    return blows


@lru_cache(maxsize=1 << 14)
def _duel_chances(rules: Rules, attacker: Fighter, target: Fighter) -> list[tuple[float, float]]:
    return [hit_chances(*blow) for blow in _blows(rules, attacker, target)]


@lru_cache(maxsize=1 << 14)
def _duel_dice(rules: Rules, attacker: Fighter, target: Fighter) -> list[tuple[DamageRoll, DamageRoll]]:
    return [_damage(*blow) for blow in _blows(rules, attacker, target)]


@lru_cache(maxsize=1 << 14)
def _engages(rules: Rules, attacker: Fighter, target: Fighter) -> float:
    return chance(engagement_check(_alone(rules, attacker, target), attacker, target))
