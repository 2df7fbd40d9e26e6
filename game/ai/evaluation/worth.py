"""What fighters, weapons and wounds are worth, given the goals in play."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from game.ai.evaluation.objectives import objectives_of
from game.ai.evaluation.odds import Expected, open_ground, usual_damage, vigour
from game.ai.evaluation.races import Runner, raiders
from game.ai.evaluation.weights import TEMPERS, VETERAN, VICTORY, Weights
from game.ai.space.mobility import nearest
from game.model.components import Profile
from game.model.gear import UNARMED, Weapon
from game.model.questions import Attack, Part
from game.model.scenario import Rules, Unit
from game.model.state import Fighter, State
from game.rules.actions import attacks_a_turn
from game.rules.attacks import expected_damage, hit_chances
from game.rules.distance import distance
from game.rules.goals import in_zone
from game.rules.muster import muster

_YARDSTICK = muster(Unit(Profile("", "", "", "", 20, bab=6, natural_armour=5), (3, 0)))
"""The ordinary foe against whom everyone is measured."""
_TURN = 0.26
"""The worth of a point of damage dealt to an ordinary foe."""
_ORDINARY = 14.0
"""The worth of an ordinary fighter, unhurt."""
TURNS_LEFT = 2.5
"""How long a lasting harm is expected to matter."""


@lru_cache(maxsize=1 << 10)
def weapon_worth(profile: Profile, weapon: Weapon) -> float:
    """The worth of a turn's fighting with this weapon."""
    fighter = muster(Unit(profile, (0, 0), (weapon,)))
    damage = expected_damage(open_ground(Rules()), fighter, _YARDSTICK, Attack(profile.id, ""))
    damage *= 1 + 0.4 * (attacks_a_turn(fighter) - 1)
    if weapon.bare:
        return _TURN * damage / 2
    # Any weapon gains by advantage now and then, and a long one gets blows in that a short one cannot.
    return _TURN * (damage + 1) * (1.3 if weapon.range else 1.15 if weapon.reach else 1)


def best_weapon_worth(profile: Profile, weapons: tuple[Weapon, ...]) -> float:
    return max([weapon_worth(profile, weapon) for weapon in (UNARMED, *weapons)])


@lru_cache(maxsize=1 << 10)
def _toughness(profile: Profile) -> float:
    fighter = muster(Unit(profile, (0, 0)))
    return 0.6 / sum(hit_chances(open_ground(Rules()), _YARDSTICK, fighter, Attack("", profile.id)))


class Worth(NamedTuple):
    """One fighter's."""

    turn: float
    per_vigour: float
    """For each point of `vigour`."""
    prize: float
    """What its fall means for the goals."""
    wounds: dict[Part, float]
    wound: float
    """The wound to expect, once it has chosen its opening and the attacker an aim."""

    def of(self, expect: Expected) -> float:
        return expect[0] * self.per_vigour + expect[1] * self.prize + expect[2] * self.wound

    def of_damage(self, hp: int, damage: int) -> float:
        return (vigour(hp) - vigour(hp - damage)) * self.per_vigour + self.prize * (damage >= hp)


@lru_cache(maxsize=1 << 12)
def _in_a_fight(fighter: Fighter) -> Worth:
    profile, arms = fighter.profile, fighter.arms
    held, spare = weapon_worth(profile, arms.held), best_weapon_worth(profile, arms.stowed)
    turn = max(held, spare) * 0.85**fighter.health.torso
    lasting = TURNS_LEFT * min(1.0, (fighter.health.hp / 20) ** 0.5)
    disarmed = turn * min(0.9, 0.3 + lasting * max(0.0, 1 - spare / held)) * arms.held.droppable
    busy = attacks_a_turn(fighter) > 1 or arms.held.reloads
    wounds: dict[Part, float] = {
        "head": 0.0 if fighter.stance.dazed else turn * (0.35 if busy else 0.15),
        "torso": turn * 0.16 * lasting,
        "legs": 0.0 if fighter.stance.prone else turn * (0.5 if arms.held.range else 0.7),
        "main_arm": disarmed,
        "off_arm": disarmed if arms.held.grip == "two" else 0.1 * bool(profile.shield),
    }
    return Worth(turn, (turn / _TURN * _toughness(profile)) ** 0.5, 0.0, wounds, _usual(wounds))


def _usual(wounds: dict[Part, float]) -> float:
    return (min(wounds["head"], wounds["torso"]) + max(wounds.values())) / 2


class Stakes(dict[str, Worth]):
    """Every fighter's worth, as one team sees the battle. Each is worked out when it is first asked for."""

    def __init__(self, state: State, team: str, weights: Weights = VETERAN) -> None:
        self._state, self._team, self._weights = state, team, weights
        self.objectives = objectives_of(state, team)
        self.raiders: dict[str, Runner] = raiders(state, self.objectives.raids)
        """The foes who are running for a zone."""
        self.runners = raiders(state, self.objectives.races)

    def __missing__(self, unit: str) -> Worth:
        state, objectives, fighter = self._state, self.objectives, self._state.fighters[unit]
        # Without what does not bear on it, so that the answer is found again after a move.
        worth = _in_a_fight(
            replace(fighter, position=_YARDSTICK.position, engagement=_YARDSTICK.engagement, ward=None)
        )
        if self._weights is not VETERAN:
            worth = self._refined(fighter, worth)
        per_vigour, prize, wounds = worth.per_vigour, worth.prize, worth.wounds
        if unit in objectives.quarry or unit in objectives.charges:
            per_vigour, prize = per_vigour + VICTORY / 3 / vigour(fighter.profile.max_hp), VICTORY / 2
        elif fighter.profile.team != self._team and any(
            in_zone(state, fighter, ground.goal.zone) for ground in objectives.grounds
        ):
            per_vigour *= 1.4
        if runner := self.raiders.get(unit) or self.runners.get(unit):
            stake = runner.stake
            per_vigour, prize = per_vigour * (1 + min(0.5, stake / 10)), prize + stake * 0.4
            wounds = wounds | {
                "legs": wounds["legs"] + stake * 0.25 * (not fighter.stance.prone),
                "head": wounds["head"] + stake * 0.12 * (not fighter.stance.dazed),
            }
        if wounds is not worth.wounds or per_vigour != worth.per_vigour or not state.rules.called_shots:
            worth = Worth(worth.turn, per_vigour, prize, wounds, _usual(wounds) * state.rules.called_shots)
        self[unit] = worth
        return worth

    def _refined(self, fighter: Fighter, worth: Worth) -> Worth:
        state, weights = self._state, self._weights
        foes = nearest(fighter, state.foes(fighter))
        fit = 1.0
        if foes and not fighter.weapon.bare:
            mean = sum([usual_damage(state.rules, fighter, foe) for foe in foes]) / len(foes)
            fit = (_TURN * mean / 1.5 / weapon_worth(fighter.profile, fighter.weapon)) ** weights.matchups
        per_vigour, turn = worth.per_vigour * fit**0.5, worth.turn * fit
        if fighter.profile.team != self._team:
            near = sum(
                foe is not state.actor
                and distance(foe.position, fighter.position) <= foe.reach.outer + 10 + foe.weapon.range
                for foe in foes
            )
            per_vigour *= 1 + weights.focus * (near - 1)
        per_vigour *= (turn / 1.5) ** weights.fierceness
        per_vigour *= weights.bows if fighter.weapon.range else 1
        scales = {"head": weights.head, "torso": weights.torso, "legs": weights.legs}
        wounds = {part: each * fit * scales.get(part, 1.0) for part, each in worth.wounds.items()}
        return Worth(turn, per_vigour, turn * weights.finish, wounds, _usual(wounds))

    def nerve(self, fighter: Fighter) -> float:
        """What it makes of harm to itself: by its temper, and less when it is running against a clock."""
        nerve: float = TEMPERS[fighter.profile.temper] ** self._weights.temper
        unit = fighter.profile.id
        if unit in self.runners and unit not in self.objectives.charges and self.runners[unit].to_spare < 4:
            whole = self[unit].per_vigour * vigour(fighter.profile.max_hp)
            nerve *= min(1.0, _ORDINARY / whole)
        return nerve

    def stake(self, unit: str) -> float:
        """What stopping this foe's run for a turn is worth."""
        return self.raiders[unit].stake if unit in self.raiders else 0.0

    def turn_worth(self, unit: str) -> float:
        """What it is worth that a friend should get where it is going this turn."""
        return self[unit].turn + (self.runners[unit].stake if unit in self.runners else 0.0)
