"""What each aim is worth against each opening, by the rules' own checks for that part."""

from functools import cached_property
from math import inf

from msgspec.structs import replace

from game.ai.evaluation.hazards import breath_worth
from game.ai.evaluation.odds import AimedOdds, duel, expect
from game.ai.evaluation.threats import passing
from game.ai.evaluation.weights import GUARD, SETBACK
from game.ai.evaluation.worth import Stakes
from game.ai.evaluation.wounds import Wound, wounds_of
from game.ai.space.mobility import nearest
from game.model.frames import Needs, Provoke
from game.model.questions import Attack, Opening, Part
from game.model.state import Fighter, State
from game.rules.attacks import is_able, open_part
from game.rules.bodies import guard_for
from game.rules.distance import distance
from game.rules.reach import has_ward_reach

_FOES_HEEDED = 3


class Aims:
    def __init__(self, state: State, stakes: Stakes, attack: Attack) -> None:
        self._state, self._stakes, self._attack = state, stakes, attack
        self._attacker, self._target = state.fighters[attack.attacker], state.fighters[attack.target]
        self._worth = stakes[attack.target]
        self._wounds = {part: self._cost(w) for part, w in wounds_of(state.rules, self._target).items()}
        self._odds = AimedOdds(state, self._attacker)
        self._sharpest = list(self._wounds)
        """The parts, with those that did best against other openings first."""

    def aim(self, opening: Opening) -> Part:
        return max(self._wounds, key=lambda part: self._weigh(self._target, opening, part))

    def opening(self, openings: tuple[Opening, ...]) -> Opening:
        """The one that costs least."""
        least, chosen = inf, openings[0]
        for opening in openings:
            if (cost := self.cost_of(opening, least)) < least:
                least, chosen = cost, opening
        return chosen

    def cost_of(self, opening: Opening, enough: float = inf) -> float:
        """The attacker's best aim, less what the guard is worth. It stops at an aim that costs `enough`."""
        target, guard = self._target, guard_for(self._state.rules, opening)
        gain = 0.0
        if guard or target.stance.guard:
            target = replace(target, stance=replace(target.stance, guard=guard))
            gain = self._prospects(target) - self._unguarded
        most = -inf
        for part in dict.fromkeys((open_part(opening), *self._sharpest)):
            if (cost := self._weigh(target, opening, part) - gain) > most:
                most, sharpest = cost, part
                if most >= enough:
                    break
        self._sharpest.sort(key=lambda part: part != sharpest)
        return most

    def _prospects(self, target: Fighter) -> float:
        """The target's next blow, less those that it must expect, by the rules' own checks."""
        rules, stakes, own = self._state.rules, self._stakes, self._worth
        strikes = suffers = warded = 0.0
        for foe in self._near:
            gap = distance(foe.position, target.position)
            blows, replies = duel(rules, target, foe), duel(rules, foe, target)
            blow, reply = stakes[foe.id].of(blows.plain), own.of(replies.plain)
            if gap <= 5:
                blow += blows.engages * (stakes[foe.id].of(blows.with_advantage) - blow)
                reply += replies.engages * (own.of(replies.with_advantage) - reply)
            if gap <= target.reach.outer + target.profile.speed:
                strikes = max(strikes, blow * blows.flurry)
            if foe.weapon.range or gap <= foe.reach.outer + 5:
                suffers = max(suffers, reply * replies.flurry)
            if (
                has_ward_reach(target)
                and 0 < foe.reach.outer < target.reach.outer
                and gap <= 2 * foe.profile.speed
            ):
                stake = own.of(replies.with_advantage) + stakes.stake(foe.id)
                warded = max(warded, stake * (1 - passing(foe, target, 2)))
        return GUARD.own_blow * strikes - GUARD.next_blow * suffers + GUARD.ward * warded * rules.warding

    @cached_property
    def _unguarded(self) -> float:
        return self._prospects(replace(self._target, stance=replace(self._target.stance, guard=None)))

    @cached_property
    def _near(self) -> list[Fighter]:
        return nearest(self._target, self._state.foes(self._target), _FOES_HEEDED)

    def _weigh(self, target: Fighter, opening: Opening, part: Part) -> float:
        attack, worth = replace(self._attack, opening=opening, aim=part), self._worth
        blow = expect(self._odds.of(target, attack), target)
        return blow.harm * worth.per_vigour + blow.kill * worth.prize + blow.wound * self._wounds[part]

    def _cost(self, wound: Wound) -> float:
        """What this wound would cost the target just now."""
        worth, provoked_by = self._worth, self._attack.provoked_by
        cost = worth.of_setbacks(wound.setbacks)
        if not cost:
            return cost
        if provoked_by and self._spoils(wound):
            cost += worth.turn * SETBACK.spoiled
        elif provoked_by == "move" and wound.setbacks == ("dazed",):
            # It does not stop a move that has begun.
            cost = min(cost, worth.turn * SETBACK.dazed_on_the_move)
        if self._target.stance.breath and not {"dazed", "prone"}.isdisjoint(wound.setbacks):
            cost += max(0.0, breath_worth(self._state, self._stakes, self._target))
        if self._target.ward and not wound.sufferer.ward:
            runners = self._stakes.runners or self._stakes.raiders
            cost += SETBACK.ward_lost * max([worth.turn, *(runner.stake for runner in runners.values())])
        return cost

    def _spoils(self, wound: Wound) -> bool:
        """Whether it undoes the act that provoked the attack, as a plain hit would not."""
        hurt, needs = grazed(self._target), needs_of(self._state, self._target)
        return is_able(hurt, needs) and not is_able(replace(wound.sufferer, health=hurt.health), needs)


def grazed(fighter: Fighter) -> Fighter:
    return replace(fighter, health=replace(fighter.health, hp=fighter.health.hp - 1))


def needs_of(state: State, fighter: Fighter) -> Needs:
    """What the act with which it is provoking needs, to go on."""
    frames = (frame for frame in state.agenda.frames if type(frame) is Provoke)
    return next((frame.needs for frame in frames if frame.unit == fighter.id), Needs())
