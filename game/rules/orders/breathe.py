"""Breathe: mark a cone now, which burns as the next turn begins."""

from msgspec.structs import replace

from game.model.frames import Frames, SetStance
from game.model.orders import Strike
from game.model.state import Fighter, State
from game.rules.distance import distance
from game.rules.fire import breath_of, cone
from game.rules.orders.rule import StrikeRule, sight_refusal


class BreatheRule(StrikeRule):
    kind = "breathe"
    cost = "none"

    def suits(self, fighter: Fighter) -> bool:
        return breath_of(fighter) is not None

    def is_forte(self, fighter: Fighter) -> bool:
        return True

    def turn_refusal(self, state: State, fighter: Fighter) -> str | None:
        if not self.suits(fighter):
            return "no_breath"
        if state.turn.moved or state.turn.stepped or state.turn.exhaled:
            return "out_of_breath"
        return "prone" if fighter.stance.prone else "breath_drawn" if fighter.stance.breath else None

    def target_refusal(self, state: State, fighter: Fighter, target: Fighter) -> str | None:
        breath = breath_of(fighter)
        if breath is None:
            return "no_breath"
        near = distance(fighter.position, target.position) <= breath.cone
        return sight_refusal(state, fighter, target) if near else "out_of_range"

    def effect(self, state: State, fighter: Fighter, order: Strike) -> Frames:
        breath = breath_of(fighter)
        assert breath
        squares = cone(state.grid, fighter, state.fighters[order.target].position, breath.cone)
        return (SetStance(fighter.id, replace(fighter.stance, breath=squares)),)
