"""What each aim is worth against each opening, by the rules' own checks for that part."""

from math import inf

from msgspec.structs import replace

from game.ai.evaluation.odds import expect, hit_odds
from game.ai.evaluation.weights import SETBACK
from game.ai.evaluation.worth import Stakes
from game.ai.evaluation.wounds import Wound, wounds_of
from game.model.frames import Needs, Provoke
from game.model.questions import Attack, Opening, Part
from game.model.state import Fighter, State
from game.rules.attacks import is_able, open_part


class Aims:
    def __init__(self, state: State, stakes: Stakes, attack: Attack) -> None:
        self._state, self._stakes, self._attack = state, stakes, attack
        self._attacker, self._target = state.fighters[attack.attacker], state.fighters[attack.target]
        self._worth = stakes[attack.target]
        self._wounds = {part: self._cost(w) for part, w in wounds_of(state.rules, self._target).items()}

    def aim(self, opening: Opening) -> Part:
        return max([(self._weigh(opening, part), part) for part in self._wounds])[1]

    def opening(self, openings: tuple[Opening, ...]) -> Opening:
        """The one against which the attacker's best aim is worth least."""
        least, chosen, sharpest = inf, openings[0], list(self._wounds)
        for opening in openings:
            worths: dict[Part, float] = {}
            # One aim that does as well against it rules an opening out, so the likeliest go first.
            for part in dict.fromkeys((open_part(opening), *sharpest)):
                worths[part] = self._weigh(opening, part)
                if worths[part] >= least:
                    break
            else:
                sharpest.sort(key=lambda part: -worths[part])
                least, chosen = worths[sharpest[0]], opening
        return chosen

    def _weigh(self, opening: Opening, part: Part) -> float:
        attack, worth = replace(self._attack, opening=opening, aim=part), self._worth
        blow = expect(hit_odds(self._state, self._attacker, self._target, attack), self._target)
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
