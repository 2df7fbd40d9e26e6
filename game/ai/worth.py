"""What fighters, weapons and wounds are worth, given the goals in play."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from game.ai.doctrine import TEMPERS, VETERAN, VICTORY, Doctrine
from game.ai.errand import errand_of
from game.ai.footing import nearest
from game.ai.odds import Toll, open_ground, usual_damage, vigour
from game.ai.races import Raider, raiders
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
def heft(profile: Profile, weapon: Weapon) -> float:
    """The worth of a turn's fighting with this weapon."""
    fighter = muster(Unit(profile, (0, 0), (weapon,)))
    damage = expected_damage(open_ground(Rules()), fighter, _YARDSTICK, Attack(profile.id, ""))
    damage *= 1 + 0.4 * (attacks_a_turn(fighter) - 1)
    if weapon.bare:
        return _TURN * damage / 2
    # Any weapon gains by advantage now and then, and a long one gets blows in that a short one cannot.
    return _TURN * (damage + 1) * (1.3 if weapon.range else 1.15 if weapon.reach else 1)


def best_heft(profile: Profile, weapons: tuple[Weapon, ...]) -> float:
    return max([heft(profile, weapon) for weapon in (UNARMED, *weapons)])


@lru_cache(maxsize=1 << 10)
def _toughness(profile: Profile) -> float:
    fighter = muster(Unit(profile, (0, 0)))
    return 0.6 / sum(hit_chances(open_ground(Rules()), _YARDSTICK, fighter, Attack("", profile.id)))


class Worth(NamedTuple):
    """One fighter's."""

    turn: float
    mettle: float
    """For each point of `vigour`."""
    prize: float
    """What its fall means for the goals."""
    wounds: dict[Part, float]
    wound: float
    """The wound to expect, once it has chosen its opening and the attacker an aim."""

    def of(self, toll: Toll) -> float:
        return toll[0] * self.mettle + toll[1] * self.prize + toll[2] * self.wound

    def of_damage(self, hp: int, damage: int) -> float:
        return (vigour(hp) - vigour(hp - damage)) * self.mettle + self.prize * (damage >= hp)


@lru_cache(maxsize=1 << 12)
def _in_a_fight(fighter: Fighter) -> Worth:
    profile, arms = fighter.profile, fighter.arms
    held, spare = heft(profile, arms.held), best_heft(profile, arms.stowed)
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

    def __init__(self, state: State, team: str, doctrine: Doctrine = VETERAN) -> None:
        self._state, self._team, self._doctrine = state, team, doctrine
        self.errand = errand_of(state, team)
        self.raiders: dict[str, Raider] = raiders(state, self.errand.raids)
        """The foes who are running for a zone."""
        self.runners = raiders(state, self.errand.races)

    def __missing__(self, unit: str) -> Worth:
        state, errand, fighter = self._state, self.errand, self._state.fighters[unit]
        # Without what does not bear on it, so that the answer is found again after a move.
        worth = _in_a_fight(
            replace(fighter, position=_YARDSTICK.position, engagement=_YARDSTICK.engagement, ward=None)
        )
        if self._doctrine is not VETERAN:
            worth = self._refined(fighter, worth)
        mettle, prize, wounds = worth.mettle, worth.prize, worth.wounds
        if unit in errand.quarry or unit in errand.charges:
            mettle, prize = mettle + VICTORY / 3 / vigour(fighter.profile.max_hp), VICTORY / 2
        elif fighter.profile.team != self._team and any(
            in_zone(state, fighter, ground.goal.zone) for ground in errand.grounds
        ):
            mettle *= 1.4
        if runner := self.raiders.get(unit) or self.runners.get(unit):
            stake = runner.stake
            mettle, prize = mettle * (1 + min(0.5, stake / 10)), prize + stake * 0.4
            wounds = wounds | {
                "legs": wounds["legs"] + stake * 0.25 * (not fighter.stance.prone),
                "head": wounds["head"] + stake * 0.12 * (not fighter.stance.dazed),
            }
        if wounds is not worth.wounds or mettle != worth.mettle or not state.rules.called_shots:
            worth = Worth(worth.turn, mettle, prize, wounds, _usual(wounds) * state.rules.called_shots)
        self[unit] = worth
        return worth

    def _refined(self, fighter: Fighter, worth: Worth) -> Worth:
        state, doctrine = self._state, self._doctrine
        foes = nearest(fighter, state.foes(fighter))
        fit = 1.0
        if foes and not fighter.weapon.bare:
            mean = sum([usual_damage(state.rules, fighter, foe) for foe in foes]) / len(foes)
            fit = (_TURN * mean / 1.5 / heft(fighter.profile, fighter.weapon)) ** doctrine.matchups
        mettle, turn = worth.mettle * fit**0.5, worth.turn * fit
        if fighter.profile.team != self._team:
            near = sum(
                foe is not state.actor
                and distance(foe.position, fighter.position) <= foe.reach.outer + 10 + foe.weapon.range
                for foe in foes
            )
            mettle *= 1 + doctrine.focus * (near - 1)
        mettle *= (turn / 1.5) ** doctrine.fierceness
        mettle *= doctrine.bows if fighter.weapon.range else 1
        weights = {"head": doctrine.head, "torso": doctrine.torso, "legs": doctrine.legs}
        wounds = {part: each * fit * weights.get(part, 1.0) for part, each in worth.wounds.items()}
        return Worth(turn, mettle, turn * doctrine.finish, wounds, _usual(wounds))

    def nerve(self, fighter: Fighter) -> float:
        """What it makes of harm to itself: by its temper, and less when it is running against a clock."""
        nerve: float = TEMPERS[fighter.profile.temper] ** self._doctrine.temper
        unit = fighter.profile.id
        if unit in self.runners and unit not in self.errand.charges and self.runners[unit].to_spare < 4:
            whole = self[unit].mettle * vigour(fighter.profile.max_hp)
            nerve *= min(1.0, _ORDINARY / whole)
        return nerve

    def stake(self, unit: str) -> float:
        """What stopping this foe's run for a turn is worth."""
        return self.raiders[unit].stake if unit in self.raiders else 0.0

    def errand_worth(self, unit: str) -> float:
        """What it is worth that a friend should get where it is going this turn."""
        return self[unit].turn + (self.runners[unit].stake if unit in self.runners else 0.0)
