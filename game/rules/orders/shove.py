"""Shove: push a foe back one square."""

from game.model.checks import Modifiers
from game.model.frames import Force, Frames
from game.model.grid import Square
from game.model.state import Fighter, State
from game.rules.contests import body_bonus, footing
from game.rules.distance import bearing
from game.rules.orders.rule import Manoeuvre, contact_refusal


def _behind(fighter: Fighter, target: Fighter) -> Square:
    across, down = bearing(fighter.position, target.position)
    return target.at[0] + across, target.at[1] + down


class ShoveRule(Manoeuvre):
    kind = "shove"
    bodily = True

    def target_refusal(self, state: State, fighter: Fighter, target: Fighter) -> str | None:
        return "prone" if fighter.stance.prone else contact_refusal(state, fighter, target)

    def bonuses(self, state: State, fighter: Fighter, target: Fighter) -> tuple[Modifiers, Modifiers]:
        return body_bonus(fighter), body_bonus(target) + footing(state, target, _behind(fighter, target))

    def won(self, state: State, fighter: Fighter, target: Fighter) -> Frames:
        return (Force(target.id, fighter.id, _behind(fighter, target)),)
