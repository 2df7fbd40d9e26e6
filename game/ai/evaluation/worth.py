"""What fighters, weapons and wounds are worth, given the goals in play."""

from functools import lru_cache
from math import sqrt

from msgspec import Struct
from msgspec.structs import replace

from game.ai.evaluation.objectives import ground_worth, objectives_of
from game.ai.evaluation.odds import Expected, open_ground, usual_damage, vigour
from game.ai.evaluation.races import Runner, outfought, raiders
from game.ai.evaluation.weights import FIGHTER, GOAL, RACE, SETBACK, TEMPERS, VETERAN, Weights
from game.ai.evaluation.wounds import Setback, Wound, wounds_of
from game.ai.space.mobility import nearest
from game.model.components import Profile, Stance
from game.model.gear import UNARMED, Weapon
from game.model.questions import Attack, Part
from game.model.scenario import Rules, Unit
from game.model.state import Fighter, Progress, State
from game.rules.actions import attacks_a_turn
from game.rules.attacks import expected_damage, hit_chances
from game.rules.distance import distance
from game.rules.goals import in_zone
from game.rules.setup.muster import muster

_YARDSTICK = muster(Unit(Profile("", "", "", "", 20, bab=6, natural_armour=5), (3, 0)))
"""The ordinary foe against whom everyone is measured."""


@lru_cache(maxsize=1 << 10)
def weapon_worth(profile: Profile, weapon: Weapon) -> float:
    """The worth of a turn's fighting with this weapon."""
    fighter = muster(Unit(profile, (0, 0), (weapon,)))
    damage = expected_damage(open_ground(Rules()), fighter, _YARDSTICK, Attack(profile.id, ""))
    damage *= 1 + FIGHTER.further_attack * (attacks_a_turn(fighter) - 1)
    if weapon.bare:
        return FIGHTER.damage * damage / 2
    # Any weapon gains by advantage now and then.
    shoots = weapon.range and not weapon.thrown
    return FIGHTER.damage * (damage + 1) * (FIGHTER.bow if shoots else FIGHTER.reach if weapon.reach else 1)


@lru_cache(maxsize=1 << 10)
def best_weapon_worth(profile: Profile, weapons: tuple[Weapon, ...]) -> float:
    return max([weapon_worth(profile, weapon) for weapon in (UNARMED, *weapons)])


@lru_cache(maxsize=1 << 10)
def _toughness(profile: Profile) -> float:
    fighter = muster(Unit(profile, (0, 0)))
    return FIGHTER.ordinary_hit / sum(
        hit_chances(open_ground(Rules()), _YARDSTICK, fighter, Attack("", profile.id))
    )


class Worth(Struct, frozen=True, eq=False):
    """One fighter's. It is its own key in a cache."""

    turn: float
    per_vigour: float
    """For each point of `vigour`."""
    prize: float
    """What its fall means for the goals."""
    setbacks: dict[Setback, float]
    wound: float
    """The wound to expect, once it has chosen its opening and the attacker an aim."""

    def of(self, blow: Expected) -> float:
        return blow[0] * self.per_vigour + blow[1] * self.prize + blow[2] * self.wound

    def of_setbacks(self, setbacks: tuple[Setback, ...]) -> float:
        return sum([self.setbacks[setback] for setback in setbacks])

    def of_damage(self, hp: int, damage: int) -> float:
        return (vigour(hp) - vigour(hp - damage)) * self.per_vigour + self.prize * (damage >= hp)


@lru_cache(maxsize=1 << 10)
def _as_it_stands(rules: Rules, fighter: Fighter) -> tuple[Worth, dict[Part, Wound]]:
    # Without what does not bear on it, so that the answer is found again after a move or a new guard.
    stance = Stance(prone=fighter.stance.prone, dazed=fighter.stance.dazed)
    return _in_a_fight(
        rules,
        replace(
            fighter, position=_YARDSTICK.position, engagement=_YARDSTICK.engagement, ward=None, stance=stance
        ),
    )


@lru_cache(maxsize=1 << 12)
def _in_a_fight(rules: Rules, fighter: Fighter) -> tuple[Worth, dict[Part, Wound]]:
    profile, arms, stance = fighter.profile, fighter.arms, fighter.stance
    held, spare = weapon_worth(profile, arms.held), best_weapon_worth(profile, arms.stowed)
    turn = max(held, spare) * SETBACK.winded_keeps**fighter.health.torso
    lasting = FIGHTER.turns_left * min(1.0, sqrt(fighter.health.hp / _YARDSTICK.health.hp))
    disarmed = min(SETBACK.disarmed_at_most, SETBACK.disarmed + lasting * max(0.0, 1 - spare / held))
    busy = attacks_a_turn(fighter) > 1 or arms.held.reloads
    setbacks: dict[Setback, float] = {
        "dazed": 0.0 if stance.dazed else turn * (SETBACK.dazed_when_busy if busy else SETBACK.dazed),
        "winded": turn * SETBACK.winded * lasting,
        "prone": 0.0
        if stance.prone
        else turn * (SETBACK.prone_with_bow if arms.held.range else SETBACK.prone),
        "disarmed": turn * disarmed * arms.held.droppable,
        "numb": SETBACK.numb,
    }
    wounds = wounds_of(rules, fighter) if rules.called_shots else {}
    per_vigour = sqrt(turn / FIGHTER.damage * _toughness(profile))
    return Worth(turn, per_vigour, 0.0, setbacks, _usual(setbacks, wounds)), wounds


def _usual(setbacks: dict[Setback, float], wounds: dict[Part, Wound]) -> float:
    """Halfway from the milder of a daze and a torso wound, which an opening offers, to the worst."""
    worst = 0.0
    for wound in wounds.values():
        cost = 0.0
        for setback in wound.setbacks:
            cost += setbacks[setback]
        if cost > worst:
            worst = cost
    return (min(setbacks["dazed"], setbacks["winded"], worst) + worst) / 2


class Stakes(dict[str, Worth]):
    """Every fighter's worth, as one team sees the battle. Each is worked out when it is first asked for."""

    def __init__(self, state: State, team: str, weights: Weights = VETERAN) -> None:
        self._state, self._team, self._weights = state, team, weights
        self.objectives = objectives_of(state, team)
        self.raiders: dict[str, Runner] = raiders(state, self.objectives.raids)
        """The foes who are running for a zone."""
        self.runners = raiders(state, self.objectives.races)
        self._lost: dict[str, float] = {}

    def __missing__(self, unit: str) -> Worth:
        state, objectives, fighter = self._state, self.objectives, self._state.fighters[unit]
        plain, wounds = _as_it_stands(state.scenario.rules, fighter)
        worth = plain if self._weights is VETERAN else self._refined(fighter, plain)
        per_vigour, prize, setbacks = worth.per_vigour, worth.prize, worth.setbacks
        if unit in objectives.quarry or unit in objectives.charges:
            per_vigour += GOAL.prize_health / vigour(fighter.profile.max_hp)
            prize = GOAL.prize_fall
        elif (
            objectives.grounds
            and fighter.profile.team != self._team
            and any(in_zone(state, fighter, ground.goal.zone) for ground in objectives.grounds)
        ):
            per_vigour *= FIGHTER.on_held_ground
        elif self.runners and fighter.profile.team != self._team and unit not in self.raiders:
            per_vigour *= 1 - RACE.futile * self._outfought(state.turn.unit)
        if runner := self.raiders.get(unit) or self.runners.get(unit):
            stake = runner.stake
            per_vigour, prize = per_vigour * (1 + min(RACE.health, stake / 10)), prize + stake * RACE.fall
            setbacks = setbacks | {
                "prone": setbacks["prone"] + stake * RACE.prone * (not fighter.stance.prone),
                "dazed": setbacks["dazed"] + stake * RACE.dazed * (not fighter.stance.dazed),
            }
        if setbacks is not plain.setbacks or per_vigour != plain.per_vigour:
            worth = Worth(worth.turn, per_vigour, prize, setbacks, _usual(setbacks, wounds))
        self[unit] = worth
        return worth

    def _refined(self, fighter: Fighter, worth: Worth) -> Worth:
        state, weights = self._state, self._weights
        foes = nearest(fighter, state.foes(fighter))
        fit = 1.0
        if foes and not fighter.weapon.bare:
            mean = sum([usual_damage(state.rules, fighter, foe) for foe in foes]) / len(foes)
            fit = (
                FIGHTER.damage * mean / FIGHTER.ordinary_turn / weapon_worth(fighter.profile, fighter.weapon)
            ) ** weights.matchups
        per_vigour, turn = worth.per_vigour * sqrt(fit), worth.turn * fit
        if fighter.profile.team != self._team:
            near = sum(
                foe is not state.actor
                and distance(foe.position, fighter.position) <= foe.reach.outer + 10 + foe.weapon.range
                for foe in foes
            )
            per_vigour *= 1 + weights.focus * (near - 1)
        per_vigour *= (turn / FIGHTER.ordinary_turn) ** weights.fierceness
        per_vigour *= weights.bows if fighter.weapon.range else 1
        scales = {"dazed": weights.dazed, "winded": weights.winded, "prone": weights.prone}
        setbacks = {
            setback: each * fit * scales.get(setback, 1.0) for setback, each in worth.setbacks.items()
        }
        return Worth(turn, per_vigour, turn * weights.finish, setbacks, worth.wound)

    def nerve(self, fighter: Fighter) -> float:
        """What it makes of harm to itself: by its temper, and less when it is running against a clock."""
        nerve: float = TEMPERS[fighter.profile.temper] ** self._weights.temper
        unit = fighter.profile.id
        runner = None if unit in self.objectives.charges else self.runners.get(unit)
        if runner and (runner.to_spare < 4 or self._outfought(unit)):
            whole = self[unit].per_vigour * vigour(fighter.profile.max_hp)
            nerve *= min(1.0, FIGHTER.ordinary / whole)
        elif self.objectives.on_the_clock and unit not in self.objectives.charges:
            nerve *= GOAL.clock_nerve
        return nerve

    def haste(self, fighter: Fighter) -> float:
        """What a runner gains by each turn that it saves, if it could not win the fight that it runs from."""
        if not (lost := self._outfought(fighter.profile.id)):
            return 0.0
        return (
            lost
            * RACE.haste
            * max([self[foe.id].turn for foe in nearest(fighter, self._state.foes(fighter))])
        )

    def _outfought(self, unit: str) -> float:
        if unit not in self.runners:
            return 0.0
        if unit not in self._lost:
            self._lost[unit] = outfought(self._state, self._state.fighters[unit])
        return self._lost[unit]

    def of_ground(self, state: State, progress: Progress) -> float:
        """Whether the side that wants this zone has it to itself in `state`."""
        holder = state.scenario.side(progress.goal.side).team
        if {f.profile.team for f in state.standing if in_zone(state, f, progress.goal.zone)} != {holder}:
            return 0.0
        return ground_worth(progress) * (1 if holder == self._team else -1)

    def stake(self, unit: str) -> float:
        """What stopping this foe's run for a turn is worth."""
        return self.raiders[unit].stake if unit in self.raiders else 0.0

    def turn_worth(self, unit: str) -> float:
        """What it is worth that a friend should get where it is going this turn."""
        return self[unit].turn + (self.runners[unit].stake if unit in self.runners else 0.0)
