"""More plans than the veteran needs: not only the best of each kind, but the others that come near it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import inf

from game.ai.evaluation.outlook import EndPose, Situation
from game.ai.evaluation.weights import VICTORY
from game.ai.search.approaches import Approach
from game.ai.search.planner import SPENT, TurnPlan, TurnPlanner
from game.ai.search.seizures import seizes, stoppers
from game.ai.search.strikes import StrikeWorth
from game.ai.search.turns import turn_plans
from game.ai.search.untaught import untaught
from game.ai.space.bitboard import BitBoard, Squares, each
from game.model.grid import space
from game.model.orders import Order, Strike
from game.model.scenario import Goal
from game.model.state import Fighter, Turn
from game.rules.actions import pay
from game.rules.bonuses import advantage_at_stake, held_over
from game.rules.distance import distance
from game.rules.legality import refusal

_NEAR_ENOUGH = 3.0
"""A plan that the veteran thinks worse than the best by more than this is no rival."""
_WIDER = 4.5
"""The same where it is less sure: before the bands meet, and for a fighter whose fall would lose."""
_BLOWS, _PLACES = 12, 14
"""The most rivals with a blow in them, and without, beyond the veteran's own."""
_WORTH_A_TRIAL = 0.6
"""An untaught order is tried even if it is likely to fall so far short of the plan in hand."""
_PATCH = 3
"""The board is cut into patches so many squares across, and the best square of each is a rival."""

Rival = tuple[TurnPlan, tuple[Order, ...]]


@lru_cache(maxsize=1 << 10)
def _patch(board: BitBoard, column: int, row: int) -> Squares:
    return board.of(space((column * _PATCH, row * _PATCH), _PATCH))


class RivalPlanner(TurnPlanner):
    def __init__(self, situation: Situation, races: Sequence[Goal]) -> None:
        super().__init__(situation, situation.mobility)
        self._races = list(races)
        self._struck: list[TurnPlan] = []

    def rivals(self) -> list[Rival]:
        """Legal plans, without their `end`. The veteran's choice is first."""
        usual = sorted([*turn_plans(self._situation, self), *self._seizures()], key=lambda plan: -plan.worth)
        found: dict[tuple[Order, ...], TurnPlan] = {}
        least = -inf
        precious = self._fighter.id in self._situation.stakes.objectives.charges
        margin = _WIDER if precious or not self._situation.threats.friends_fight else _NEAR_ENOUGH
        for plan in usual:
            if plan.worth < least:
                break
            if self._is_legal(orders := plan.orders()):
                found.setdefault(orders, plan)
                least = max(least, plan.worth - margin)
        for plans, most in ((self._struck, _BLOWS), (list(self._places()), _PLACES)) if found else ():
            near = sorted((plan for plan in plans if plan.worth >= least), key=lambda plan: -plan.worth)
            for plan in _thinned(near, most):
                if (orders := plan.orders()) not in found and self._is_legal(orders):
                    found[orders] = plan
        return [(plan, orders) for orders, plan in found.items()]

    def _is_legal(self, orders: tuple[Order, ...]) -> bool:
        return not orders or not refusal(self._state, orders[0])

    def _untaught(self, to_beat: float) -> Iterator[TurnPlan]:
        yield from super()._untaught(to_beat - _WORTH_A_TRIAL)
        state, fighter = self._state, self._fighter
        # Between equal lengths the advantage is worth nothing, until its holder draws a dagger.
        for foe in self._mobility.heeded:
            if held_over(foe, fighter) and not advantage_at_stake(state, fighter, foe):
                feint = Strike("feint", foe.id)
                if not state.turn.standard and not refusal(state, feint):
                    yield self._then(0.0, (feint,), self._rest(SPENT))

    def _seizures(self) -> Iterator[TurnPlan]:
        """Plans that force a foe off the goal."""
        state, fighter = self._state, self._fighter
        far = fighter.profile.speed + max(5, fighter.reach.outer)
        if all(distance(fighter.position, foe.position) > far for foe in stoppers(state, self._races)):
            return
        for rule in untaught(state.rules):
            if rule.suits(fighter) and pay(state.turn, fighter, rule.cost_for(fighter)):
                for order, way, square, arrived in self._chances(rule):
                    if isinstance(order, Strike) and (wins := seizes(arrived, self._races, order)):
                        worth = self.approaches.settle(way, wins * VICTORY + self.outlook.at(square))
                        yield self._going(worth, way, square, (order,))

    def _striking(
        self, blow: StrikeWorth, foe: Fighter, way: Approach, square: Squares, turn: Turn
    ) -> TurnPlan:
        plan = super()._striking(blow, foe, way, square, turn)
        self._struck.append(plan)
        return plan

    def _places(self) -> Iterator[TurnPlan]:
        """Plans with no blow in them: each step, and the best walk to each patch."""
        best: dict[Squares, tuple[float, Approach, Squares, EndPose]] = {}
        for way in () if self._fighter.grapple else self._all:
            if left := self._after(self._state.turn, way):
                poses = list(self._poses(left, way))
                for patch in self._patches(way.ends) if way.rings else each(way.ends):
                    for pose in poses:
                        worth, squares = self.outlook.best(way.ends & patch, pose)
                        worth = self.approaches.settle(way, worth + self._situation.nudges[pose])
                        if patch not in best or worth > best[patch][0]:
                            best[patch] = worth, way, squares, pose
        for worth, way, squares, pose in best.values():
            yield self._going(worth, way, squares, self._posing(pose, way))

    def _patches(self, squares: Squares) -> Iterator[Squares]:
        board = self._mobility.bitboard
        while squares:
            x, y = board.square(squares)
            yield (patch := _patch(board, x // _PATCH, y // _PATCH))
            squares &= ~patch


def _thinned(plans: list[TurnPlan], most: int) -> list[TurnPlan]:
    """From the best to the worst, and more closely among the best."""
    spare = len(plans) - most
    return plans if spare <= 0 else [plans[n + spare * n * n // (most * most)] for n in range(most)]
