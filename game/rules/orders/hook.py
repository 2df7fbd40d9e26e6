"""Hook: pull a foe off its feet and one square nearer, from reach."""

from game.model.checks import Modifiers
from game.model.frames import Floor, Force, Frames
from game.model.grid import Square
from game.model.state import Fighter, State
from game.rules.contests import body_bonus, footing
from game.rules.distance import bearing
from game.rules.orders.rule import Manoeuvre, bulk_refusal, reach_refusal


def _nearer(fighter: Fighter, target: Fighter) -> Square:
    across, down = bearing(target.position, fighter.position)
    return target.at[0] + across, target.at[1] + down


class HookRule(Manoeuvre):
    kind = "hook"

    def suits(self, fighter: Fighter) -> bool:
        return fighter.arms.held.hooks

    def is_forte(self, fighter: Fighter) -> bool:
        return True

    def turn_refusal(self, state: State, fighter: Fighter) -> str | None:
        return "no_hook" if not self.suits(fighter) else "prone" if fighter.stance.prone else None

    def target_refusal(self, state: State, fighter: Fighter, target: Fighter) -> str | None:
        return (
            self.turn_refusal(state, fighter)
            or bulk_refusal(fighter, target)
            or reach_refusal(state, fighter, target)
        )

    def bonuses(self, state: State, fighter: Fighter, target: Fighter) -> tuple[Modifiers, Modifiers]:
        return body_bonus(fighter), body_bonus(target) + footing(state, target, _nearer(fighter, target))

    def won(self, state: State, fighter: Fighter, target: Fighter) -> Frames:
        return Floor(target.id, fighter.id), Force(target.id, fighter.id, _nearer(fighter, target))
