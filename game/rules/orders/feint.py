"""Feint: play for the engagement, or draw a ward."""

from msgspec.structs import replace

from game.model.checks import Modifiers
from game.model.components import Reach
from game.model.frames import Frames, Outplay, SetStance, SetWard
from game.model.state import Fighter, State
from game.rules.bonuses import held_over
from game.rules.contests import engagement_bonus
from game.rules.orders.rule import Manoeuvre, sight_refusal
from game.rules.reach import in_reach


class FeintRule(Manoeuvre):
    kind = "feint"
    cost = "move"

    def turn_refusal(self, state: State, fighter: Fighter) -> str | None:
        return "overreached" if fighter.stance.overreached else None

    def target_refusal(self, state: State, fighter: Fighter, target: Fighter) -> str | None:
        if fighter.stance.prone:
            return "prone"
        if not (held_over(target, fighter) or target.ward):
            return "nothing_to_feint"
        outer = Reach(0, target.reach.outer)
        if not (held_over(target, fighter) or in_reach(outer, target.position, fighter.position)):
            return "out_of_reach"
        return sight_refusal(state, fighter, target)

    def bonuses(self, state: State, fighter: Fighter, target: Fighter) -> tuple[Modifiers, Modifiers]:
        return engagement_bonus(state, fighter, target, bluffing=True), engagement_bonus(
            state, target, fighter
        )

    def won(self, state: State, fighter: Fighter, target: Fighter) -> Frames:
        spent = SetWard(target.id, False)
        return (spent, Outplay(fighter.id, target.id)) if held_over(target, fighter) else (spent,)

    def lost(self, state: State, fighter: Fighter, target: Fighter) -> Frames:
        return (SetStance(fighter.id, replace(fighter.stance, overreached=True)),)
