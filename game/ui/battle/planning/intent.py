"""What the player means to do: the order picked, the waypoints, the aim, and the plan that they make."""

from collections.abc import Sequence
from functools import cached_property
from typing import cast

from game.engine.chances import Forecast
from game.engine.plans import Plan, Planner
from game.model.grid import Square
from game.model.orders import END, Delay, Order, Strike, Walk, WalkKind
from game.model.state import Fighter, State
from game.play.answers import Aim, Answers
from game.rules.attacks import options
from game.rules.distance import distance
from game.rules.legality import Reason, kind_refusal, legal_orders, refusal, strike_refusal
from game.rules.orders import MANOEUVRES, ORDERS, kinds_shaped
from game.rules.reach import threatens
from game.ui.battle.planning.reckoner import Reckoner, Supposing
from game.words.forecasts import assumed

WALKS: tuple[str, ...] = kinds_shaped(Walk)
STRIKES: tuple[str, ...] = kinds_shaped(Strike)
POINTED = (*WALKS, *STRIKES, "delay")
"""The orders that need a square or a fighter."""


class Intent:
    """It lasts for one order: a new state makes a new intent."""

    def __init__(self, state: State, answers: Answers) -> None:
        self.state, self._answers = state, answers
        self.planner = Planner(state)
        self.mode: str | None = None
        """The kind of order picked on the bar. With none, ground means a move and a foe an attack."""
        self.waypoints: tuple[Square, ...] = ()
        self.aim: str | None = None
        self._plans: dict[tuple[object, ...], Plan | None] = {}
        self._odds = Reckoner(state, answers)

    def forget_odds(self) -> None:
        """An opening or a policy has changed."""
        self._odds = Reckoner(self.state, self._answers)

    @cached_property
    def foes(self) -> list[Fighter]:
        """Nearest first."""
        actor = self.state.actor
        return sorted(self.state.foes(actor), key=lambda foe: distance(actor.position, foe.position))

    @cached_property
    def kinds_left(self) -> set[str]:
        """What can still be ordered, once both actions are spent or a lesson limits them."""
        turn = self.state.turn
        if (turn.standard or turn.move) and not self.state.story.limits:
            return {*POINTED}
        return {str(order.kind) for order in legal_orders(self.state)} - {"end"}

    @property
    def spent(self) -> bool:
        """Whether at most a free step is left."""
        return not self.kinds_left - (set() if self.state.story.limits else {"step"})

    @cached_property
    def end_refusal(self) -> Reason | None:
        return refusal(self.state, END)

    def strike_refusal(self, foe: Fighter) -> Reason | None:
        """Why it cannot attack this foe from where it stands."""
        return strike_refusal(self.state, self.state.actor, Strike("attack", foe.id))

    def within_reach(self) -> list[Fighter]:
        """The foes against whom the order picked can be given this turn, of the nearest dozen."""
        plans = ((foe, self.plan(foe.at)) for foe in self.foes[:12])
        return [foe for foe, plan in plans if plan and not plan.refusal]

    def _permitted(self, kinds: Sequence[str]) -> str:
        return next((kind for kind in kinds if kind_refusal(self.state, kind) != "not_permitted"), kinds[0])

    def plan(self, square: Square | None) -> Plan | None:
        """What a click on the square would order. None is a click that only looks."""
        key = (square, self.mode, self.waypoints)
        if key not in self._plans:
            self._plans[key] = self._plan(square) if square else None
        return self._plans[key]

    def _plan(self, square: Square) -> Plan | None:
        state, mode = self.state, self.mode
        there = state.fighter_at(square)
        if mode == "delay":
            reason = refusal(state, Delay(there.id)) if there else "bad_delay"
            return Plan((Delay(there.id),)) if there and not reason else Plan(refusal=reason)
        is_foe = there is not None and there.profile.team != state.actor.profile.team
        if there and is_foe and mode not in WALKS:
            kind = mode or self._permitted(STRIKES)
            return self.planner.strike(kind, there.id, self.waypoints)
        if there and not is_foe and not (self.waypoints and there is state.actor):
            return None
        return Plan(refusal="not_a_foe") if mode in STRIKES else self.walk(square)

    def walk(self, square: Square) -> Plan:
        to, waypoints = self.footing(square), self.waypoints
        kind = self.mode if self.mode in WALKS else None
        if kind is None and (usual := self._permitted(WALKS)) != "move":
            kind = usual
        if waypoints and waypoints[-1] == to:
            waypoints = waypoints[:-1]
        return self.planner.walk(to, waypoints, cast(WalkKind | None, kind))

    def footing(self, square: Square) -> Square:
        """Where a fighter's top-left square goes for it to cover `square`: a big one leads with its edge."""
        actor = self.state.actor
        span, (x, y) = actor.position.span, actor.at
        if span == 1:
            return square
        corners = [(square[0] - dx, square[1] - dy) for dx in range(span) for dy in range(span)]
        within = {*self.planner.destinations, *self.planner.steps}
        return min(corners, key=lambda at: (at not in within, abs(at[0] - x) + abs(at[1] - y)))

    def could_withdraw(self, orders: tuple[Order, ...]) -> bool:
        """Whether a plain move gives a free attack that withdrawing along the same path would not."""
        state, (walk, *more) = self.state, orders
        if more or not isinstance(walk, Walk) or walk.kind != "move":
            return False
        forecast = self.forecast(orders)
        free = (link.other for link in forecast.links if link.kind == "opportunity") if forecast else ()
        near = any(threatens(state.grid, state.fighters[foe], state.actor.position) for foe in free)
        return near and not refusal(state, Walk("withdraw", walk.path))

    def opening_of(self, orders: Sequence[Order]) -> tuple[Order, ...]:
        """As much of a whole turn as one click gives: an order, or an approach and its strike."""
        approach = len(orders) > 1 and isinstance(orders[0], Walk) and isinstance(orders[1], Strike)
        return tuple(orders[: 1 + approach])

    def attacked(self, orders: Sequence[Order]) -> Fighter | None:
        """The foe that a plan aims a called shot at."""
        last = orders[-1] if orders else None
        if isinstance(last, Strike) and last.kind in ("attack", "charge") and self.state.rules.called_shots:
            return self.state.fighters[last.target]
        return None

    def _part(self, orders: Sequence[Order], part: str | None) -> str | None:
        target = self.attacked(orders)
        return part if target and part in options("aim", target) else None

    def _supposing(self, orders: tuple[Order, ...], part: str | None) -> Supposing:
        part = self._part(orders, part)
        return Supposing(orders, (((self.state.turn.unit, "aim"), part),) if part else ())

    def forecast(self, orders: tuple[Order, ...], part: str | None = None) -> Forecast | None:
        """None until `work` has got that far. With no `part`, it is for the aim that is picked."""
        return self._odds.found.get(self._supposing(orders, part or self.aim))

    def _aims(self, orders: tuple[Order, ...]) -> list[Supposing]:
        """The aim that is picked, and then each of the others."""
        target = self.attacked(orders)
        parts = (self.aim, *(options("aim", target)[1:] if target else ()))
        return [self._supposing(orders, part) for part in parts]

    def work(self, orders: tuple[Order, ...], seconds: float) -> bool:
        """Go on with a plan's forecast, and then with that for each part. False if all are done."""
        return can_forecast(orders) and self._odds.work(self._aims(orders), seconds)

    def picked_aim(self, orders: tuple[Order, ...]) -> Aim | None:
        target, part = self.attacked(orders), self._part(orders, self.aim)
        if not target or not part:
            return None
        found, aims = self._odds.found, (*self._aims(orders), Supposing(orders))
        shown = next((found[each] for each in aims if each in found), None)
        return Aim(target.id, part, assumed(shown, target.id, "open") if shown else None)


def can_forecast(orders: Sequence[Order]) -> bool:
    """Whether dice may come into a plan before the turn is over."""
    return bool(orders) and all(
        isinstance(order, Walk | Strike)
        or order.kind in MANOEUVRES
        or ORDERS[order.kind].provokes != "nobody"
        for order in orders
    )
