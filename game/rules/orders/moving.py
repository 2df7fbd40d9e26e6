"""Move, step, withdraw and charge."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import ClassVar

from msgspec.structs import replace

from game.model.frames import (
    Frames,
    LeaveSquare,
    SetStance,
)
from game.model.grid import Square
from game.model.numbers import CHARGE_FEET
from game.model.orders import Cost, Order, Strike, Walk, WalkKind
from game.model.questions import Move
from game.model.state import Fighter, State
from game.rules.actions import movement_left, pay, walk_feet
from game.rules.distance import distance
from game.rules.ground import PLAIN_STEP, fits, links, overlapping, path_length, touching
from game.rules.orders.rule import (
    OrderRule,
    StrikeRule,
)
from game.rules.routes import Cheapest, charge_lane, holders, is_warded, taken


def _footing_refusal(state: State, fighter: Fighter) -> str | None:
    if fighter.stance.prone:
        return "prone"
    if state.turn.impaled:
        return "impaled"
    return "stepped" if state.turn.stepped else None


def _held_refusal(state: State, fighter: Fighter, path: Sequence[Square]) -> str | None:
    held, span = holders(state, fighter), fighter.position.span
    if held and any(is_warded(state, held, span, *step) for step in pairwise((fighter.at, *path))):
        return "held"
    return None


class WalkRule(OrderRule):
    kind: ClassVar[WalkKind]
    shape = Walk
    moves = True

    def candidates(self, state: State, fighter: Fighter) -> Iterable[Order]:
        """The cheapest path stands for each destination."""
        routes = Cheapest(state, fighter, movement_left(state.turn, fighter))
        return [Walk(self.kind, routes.path(to)) for to, halves in routes.halves.items() if halves]

    def turn_refusal(self, state: State, fighter: Fighter) -> str | None:
        return _footing_refusal(state, fighter)

    def refusal(self, state: State, fighter: Fighter, order: Walk) -> str | None:
        span, path = fighter.position.span, order.path
        if not path or path == (fighter.at,):
            return "no_path"
        if order.kind == "step" and (len(path) > 1 or not touching(fighter.at, path[0])):
            return "one_square"
        steps, foes = links(state.grid, span), overlapping(state.foes(fighter), span)
        for start, to in pairwise((fighter.at, *path)):
            if to in foes:
                return "foe_in_way"
            if to not in steps[start]:
                if not fits(state.grid, to, span):
                    return "blocked"
                return "corner" if touching(start, to) else "no_route"
        if path[-1] in taken(state, fighter):
            return "occupied"
        if order.kind == "step" and steps[fighter.at][path[0]] > PLAIN_STEP:
            return "difficult"
        if walk_feet(state, fighter, order) > 2 * fighter.profile.speed:
            return "too_far"
        if pay(state.turn, fighter, self.cost_of(state, fighter, order)) is None:
            return "too_far"
        return _held_refusal(state, fighter, path)

    def start(self, state: State, fighter: Fighter, order: Walk) -> Frames:
        return (LeaveSquare(Move(fighter.id, order.kind, (fighter.at, *order.path))),)


class MoveRule(WalkRule):
    kind = "move"
    cost = "move"

    def cost_of(self, state: State, fighter: Fighter, order: Walk) -> Cost:
        return "full" if walk_feet(state, fighter, order) > fighter.profile.speed else "move"


class StepRule(WalkRule):
    kind = "step"
    cost = "none"
    moves = False

    def candidates(self, state: State, fighter: Fighter) -> Iterable[Order]:
        return [Walk("step", (to,)) for to in links(state.grid, fighter.position.span)[fighter.at]]

    def turn_refusal(self, state: State, fighter: Fighter) -> str | None:
        return _footing_refusal(state, fighter) or ("moved" if state.turn.moved else None)


class WithdrawRule(WalkRule):
    kind = "withdraw"
    cost = "full"


class ChargeRule(StrikeRule):
    kind = "charge"
    cost = "full"
    moves = True

    def turn_refusal(self, state: State, fighter: Fighter) -> str | None:
        return _footing_refusal(state, fighter)

    def target_refusal(self, state: State, fighter: Fighter, target: Fighter) -> str | None:
        if fighter.arms.held.range:
            return "needs_melee"
        farthest = 2 * fighter.profile.speed
        # A sure lower bound on the lane, which spares working it out for every distant foe.
        if distance(fighter.position, target.position) > farthest + fighter.reach.outer + 10:
            return "too_far"
        lane = charge_lane(state, fighter, target)
        if lane is None:
            return "charge_blocked"
        length = path_length((fighter.at, *lane))
        if length < CHARGE_FEET:
            return "charge_short"
        return "too_far" if length > farthest else _held_refusal(state, fighter, lane)

    def start(self, state: State, fighter: Fighter, order: Strike) -> Frames:
        lane = charge_lane(state, fighter, state.fighters[order.target]) or ()
        move = Move(fighter.id, "charge", (fighter.at, *lane), 0, order.target, fighter.weapon.id)
        return SetStance(fighter.id, replace(fighter.stance, charging=True)), LeaveSquare(move)
