"""More plans than the veteran needs: not only the best of each kind, but the others that come near it."""

from collections.abc import Iterator
from functools import lru_cache
from math import inf

from game.ai.evaluation.outlook import EndPose, Situation
from game.ai.search.approaches import Approach
from game.ai.search.planner import TurnPlan, TurnPlanner
from game.ai.search.strikes import StrikeWorth
from game.ai.search.turns import turn_plans
from game.ai.space.bitboard import BitBoard, Squares, each
from game.model.grid import space
from game.model.orders import Order
from game.model.state import Fighter, Turn
from game.rules.legality import refusal

_NEAR_ENOUGH = 3.0
"""A plan that the veteran thinks worse than the best by more than this is no rival."""
_BLOWS, _PLACES = 9, 12
"""The most rivals with a blow in them, and without, beyond the veteran's own."""
_PATCH = 3
"""The board is cut into patches so many squares across, and the best square of each is a rival."""

Rival = tuple[TurnPlan, tuple[Order, ...]]


@lru_cache(maxsize=1 << 10)
def _patch(board: BitBoard, column: int, row: int) -> Squares:
    return board.of(space((column * _PATCH, row * _PATCH), _PATCH))


class RivalPlanner(TurnPlanner):
    def __init__(self, situation: Situation) -> None:
        super().__init__(situation, situation.mobility)
        self._struck: list[TurnPlan] = []

    def rivals(self) -> list[Rival]:
        """Legal plans, without their `end`. The veteran's choice is first."""
        usual = sorted(turn_plans(self._situation, self), key=lambda plan: -plan.worth)
        found: dict[tuple[Order, ...], TurnPlan] = {}
        least = -inf
        for plan in usual:
            if plan.worth < least:
                break
            if self._is_legal(orders := plan.orders()):
                found.setdefault(orders, plan)
                least = max(least, plan.worth - _NEAR_ENOUGH)
        for plans, most in ((self._struck, _BLOWS), (list(self._places()), _PLACES)) if found else ():
            near = sorted((plan for plan in plans if plan.worth >= least), key=lambda plan: -plan.worth)
            for plan in _thinned(near, most):
                if (orders := plan.orders()) not in found and self._is_legal(orders):
                    found[orders] = plan
        return [(plan, orders) for orders, plan in found.items()]

    def _is_legal(self, orders: tuple[Order, ...]) -> bool:
        return not orders or not refusal(self._state, orders[0])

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
