"""The signs of each opening and each aim."""

from typing import cast

from msgspec.structs import replace

from game.ai.evaluation.aims import Aims
from game.ai.evaluation.odds import expect, hit_odds
from game.ai.evaluation.wounds import wounds_of
from game.ai.judgement.decision import Signs
from game.model.questions import Opening
from game.rules.attacks import open_part
from game.rules.bodies import guard_for


class CalledShotSigns(Aims):
    def of_opening(self, answer: str) -> Signs:
        opening = cast(Opening, answer)
        return {"worth": -self.cost_of(opening), opening: bool(guard_for(self._state.rules, opening))}

    def of_aims(self) -> dict[str, Signs]:
        """By the answer that takes each aim."""
        state, attack, target, worth = self._state, self._attack, self._target, self._worth
        assert attack.opening
        found: dict[str, Signs] = {}
        for part, wound in wounds_of(state.rules, target).items():
            blow = expect(hit_odds(state, self._attacker, target, replace(attack, aim=part)), target)
            signs = {"worth": self._weigh(target, attack.opening, part), "fells": blow.kill * worth.turn}
            signs |= {setback: blow.wound * worth.setbacks[setback] for setback in wound.setbacks}
            found["open" if part == open_part(attack.opening) else part] = signs
        return found
