"""Ward, defend, stand and recover."""

from msgspec.structs import replace

from game.model.frames import Frames, Mend, SetStance, SetWard
from game.model.orders import Act
from game.model.state import Fighter, State
from game.rules.orders.rule import OrderRule
from game.rules.reach import has_ward_reach


class WardRule(OrderRule):
    kind = "ward"
    cost = "standard"

    def refusal(self, state: State, fighter: Fighter, order: Act) -> str | None:
        if not state.rules.warding:
            return "warding_off"
        if not has_ward_reach(fighter):
            return "short_reach"
        if fighter.stance.prone:
            return "prone"
        return "already_warding" if fighter.ward else None

    def effect(self, state: State, fighter: Fighter, order: Act) -> Frames:
        return (SetWard(fighter.id, True),)


class DefendRule(OrderRule):
    kind = "defend"
    cost = "standard"

    def effect(self, state: State, fighter: Fighter, order: Act) -> Frames:
        return (SetStance(fighter.id, replace(fighter.stance, defending=True)),)


class StandRule(OrderRule):
    kind = "stand"
    cost = "move"
    provokes = "everyone"
    in_grapple = True

    def refusal(self, state: State, fighter: Fighter, order: Act) -> str | None:
        return None if fighter.stance.prone else "not_prone"

    def effect(self, state: State, fighter: Fighter, order: Act) -> Frames:
        return (SetStance(fighter.id, replace(fighter.stance, prone=False)),)


class RecoverRule(OrderRule):
    kind = "recover"
    cost = "full"

    def effect(self, state: State, fighter: Fighter, order: Act) -> Frames:
        return (Mend(fighter.id),)
