"""What each attack and manoeuvre is worth, from a given square."""

from collections.abc import Iterator
from functools import lru_cache
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from game.ai.evaluation.aims import grazed
from game.ai.evaluation.odds import duel, expect, planned_odds
from game.ai.evaluation.outlook import Situation
from game.ai.evaluation.threats import is_charger
from game.ai.evaluation.weights import FIGHTER, MANOEUVRE, RACE, TEMPERS
from game.ai.evaluation.worth import best_weapon_worth, weapon_worth
from game.ai.search.approaches import Approaches
from game.model.checks import chance
from game.model.components import Advantage, Arms, Engagement, Profile
from game.model.orders import Strike, StrikeKind
from game.model.questions import Attack
from game.model.state import Fighter, State, Turn
from game.rules.actions import attack_penalty, pay
from game.rules.attacks import dealt, is_able, touch_check, weapon_damage
from game.rules.bonuses import advantage_at_stake, held_over
from game.rules.contests import engagement_check
from game.rules.distance import adjacent
from game.rules.legality import strike_refusal
from game.rules.orders import ORDERS, manoeuvre_check
from game.rules.orders.attacking import attack_on, weapon_for
from game.rules.reach import engagement_lasts, has_ward_reach

_Prizes = tuple[tuple[StrikeKind, float, float], ...]
"""For each manoeuvre, what it is worth if it works, and how surely that silences the foe."""


class StrikeWorth(Struct, frozen=True, gc=False):
    kind: StrikeKind
    worth: float
    silences: float
    """The chance that the foe will not be striking back."""
    further: float = 0.0
    """The worth of the attacks that could follow it."""


@lru_cache(maxsize=1 << 9)
def _worth_in_grapple(profile: Profile, arms: Arms) -> float:
    usable = tuple(weapon for weapon in (arms.held, *arms.stowed) if weapon.grip in ("light", "natural"))
    return best_weapon_worth(profile, usable)


class Strikes:
    def __init__(self, situation: Situation, state: State, approaches: Approaches) -> None:
        self._situation, self._state, self._approaches = situation, state, approaches
        self._fighter = state.actor
        self._prizes: dict[tuple[Engagement, Fighter, bool], _Prizes] = {}

    def _outcomes(self, there: Fighter, foe: Fighter) -> list[tuple[float, Fighter]]:
        """The fighter as it may arrive, holding the advantage or not, with the chance of each."""
        state = self._state
        if not engagement_lasts(state.grid, there, foe):
            return [(1.0, replace(there, engagement=Engagement()))]
        fresh = adjacent(there.position, foe.position) and not adjacent(self._fighter.position, foe.position)
        if not fresh or not advantage_at_stake(state, there, foe):
            return [(1.0, there)]
        wins = chance(engagement_check(state, there, foe))
        holder = replace(there, engagement=Engagement((Advantage(foe.id, state.round.number),)))
        return [(wins, holder), (1 - wins, replace(there, engagement=Engagement()))]

    def attack(self, there: Fighter, foe: Fighter, turn: Turn) -> StrikeWorth:
        """`turn` is what is left as it strikes."""
        state, worth = self._state, self._situation.stakes[foe.id]
        outcomes, kill = self._outcomes(there, foe), 0.0
        worths: list[float] = []
        while (paid := pay(turn, there, "attack")) and not (worths and there.weapon.reloads):
            attack, gain = Attack(there.id, foe.id, attack_penalty(turn)), 0.0
            if there.weapon.grip == "natural" and there.arms.stowed:
                striking = replace(state, turn=turn)
                if weapon := weapon_for(striking, there, foe):
                    attack = attack_on(striking, there, foe)
                    paid = replace(paid, struck_with=(*paid.struck_with, weapon.id))
                elif worths:
                    break
            for share, attacker in outcomes:
                blow = expect(planned_odds(state, attacker, foe, attack), foe)
                gain += share * worth.of(blow)
                kill += 0.0 if worths else share * blow.kill
            worths.append(gain)
            turn = paid
        loss = self._approaches.provoked(there, "attack", foe.id)
        if there.weapon.thrown and there.profile.temper != "reckless":
            loss += FIGHTER.missile * weapon_worth(there.profile, there.weapon)
        return StrikeWorth("attack", worths[0] - loss, kill, sum(worths[1:]) * (1 - kill))

    def charge(self, there: Fighter, foe: Fighter) -> StrikeWorth:
        state, situation = self._state, self._situation
        blow = expect(planned_odds(state, there, foe, Attack(there.id, foe.id, charge=True)), foe)
        worth = situation.stakes[foe.id].of(blow)
        if state.rules.engagement:
            replies, own = duel(state.rules, foe, there), situation.stakes[there.id]
            exposed = (1 - chance(engagement_check(state, there, foe))) * (1 - blow.kill)
            worse = own.of(replies.automatic) - own.of(replies.plain)
            worse *= 1 + advantage_at_stake(state, there, foe) / 8
            worth -= exposed * worse * situation.weights.exposure * situation.nerve
        worth -= self._approaches.provoked(there, "attack", foe.id)
        if is_charger(there):
            worth += (
                MANOEUVRE.born_charger * situation.stakes[there.id].turn / TEMPERS[there.profile.temper] ** 2
            )
        return StrikeWorth("charge", worth, blow.kill)

    def manoeuvres(self, there: Fighter, foe: Fighter, turn: Turn, to_beat: float) -> Iterator[StrikeWorth]:
        """Those that could be worth more than `to_beat`."""
        state, penalty = self._state, attack_penalty(turn)
        beside = adjacent(there.position, foe.position)
        if not (beside or there.reach.outer):
            return
        theirs = self._situation.stakes[foe.profile.id]
        if (key := (there.engagement, foe, beside)) not in self._prizes:
            self._prizes[key] = self._at_stake(there, foe, beside)
        for kind, prize, silences in self._prizes[key]:
            if prize + silences * theirs.turn <= to_beat or strike_refusal(
                state, there, Strike(kind, foe.id)
            ):
                continue
            assert kind != "attack" and kind != "charge"
            works = sum(
                share * chance(manoeuvre_check(state, kind, attacker, foe, penalty))
                for share, attacker in self._outcomes(there, foe)
            )
            if kind == "grapple":
                works *= chance(touch_check(state, there, foe, Attack(there.id, foe.id, penalty)))
            elif kind == "sunder":
                needed = foe.weapon.hardness + foe.weapon.hp
                works *= sum(
                    share
                    * (
                        1.0
                        if dealt(rolled) >= needed
                        else max(0, rolled - foe.weapon.hardness) / foe.weapon.hp / 2
                    )
                    for rolled, share in weapon_damage(there).odds()
                )
            loss = self._approaches.provoked(there, kind, foe.id)
            if loss and not is_able(grazed(there), ORDERS[kind].needs(there)):
                works *= 1 - duel(state.rules, foe, there).plain.lands
            yield StrikeWorth(
                kind, works * prize * self._situation.weights.manoeuvres - loss, works * silences
            )

    def _at_stake(self, there: Fighter, foe: Fighter, beside: bool) -> _Prizes:
        theirs, guard = self._situation.stakes[foe.profile.id], self._unguarding(foe)
        lost = max(
            0.0, weapon_worth(foe.profile, foe.arms.held) - best_weapon_worth(foe.profile, foe.arms.stowed)
        )
        return (
            ("grapple", self.hold(there, foe) + guard if beside else -inf, MANOEUVRE.grapple_silences),
            ("disarm", theirs.setbacks["disarmed"] * MANOEUVRE.disarm + guard / 2, MANOEUVRE.weapon_silences),
            (
                "sunder",
                theirs.turn * MANOEUVRE.sunder + lost * (FIGHTER.turns_left + 1) + guard,
                MANOEUVRE.weapon_silences,
            ),
        )

    def _unguarding(self, foe: Fighter) -> float:
        """What it is worth to friends who are running that this foe should ward no more."""
        stakes = self._situation.stakes
        if not (self._state.rules.warding and has_ward_reach(foe)):
            return 0.0
        stakes_of_friends = [
            runner.stake for unit, runner in stakes.runners.items() if unit != self._fighter.id
        ]
        return max(stakes_of_friends, default=0.0) * (RACE.ward_broken if foe.ward else RACE.warder_broken)

    def hold(self, fighter: Fighter, foe: Fighter) -> float:
        """What being in a grapple with this foe is worth: it loses more by it than the fighter, or less."""
        stakes = self._situation.stakes

        def loses(wrestler: Fighter) -> float:
            profile = wrestler.profile
            return stakes[profile.id].turn - MANOEUVRE.in_grapple * _worth_in_grapple(profile, wrestler.arms)

        running = stakes.runners[fighter.id].stake if fighter.id in stakes.runners else 0.0
        worth = 2 * (loses(foe) - loses(fighter)) + stakes.stake(foe.id) * RACE.grappled - running
        if foe.weapon.reach and ORDERS["grapple"].is_forte(fighter):
            worth += MANOEUVRE.polearm_held * stakes[foe.id].turn
        return worth - (
            MANOEUVRE.advantage_lost
            if held_over(fighter, foe) and advantage_at_stake(self._state, fighter, foe)
            else 0
        )
