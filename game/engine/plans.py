"""Turning a click on a square or a foe into orders."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from game.engine.upshots import FATES, forcing
from game.model.grid import Square
from game.model.orders import Act, Order, Strike, Walk, WalkKind
from game.model.questions import Attack
from game.model.state import Fighter, Round, State
from game.rules.actions import movement_left, pay
from game.rules.attacks import expected_damage
from game.rules.distance import adjacent, distance
from game.rules.fire import burns_of_breath, burns_on_staying
from game.rules.ground import feet_to_halves, links
from game.rules.legality import Reason, refusal, strike_refusal
from game.rules.orders import cost_of
from game.rules.reach import threatens
from game.rules.routes import Cheapest, Route, Safest, holders, route_through, taken

_OUT_OF_PLACE = ("out_of_reach", "too_close", "out_of_range", "no_sight", "not_adjacent", "crowded")


class Plan(Struct, frozen=True):
    orders: tuple[Order, ...] = ()
    refusal: Reason | None = None
    """Why what was asked for cannot be done. Any orders beside it only close the distance."""


class Planner:
    """Plans for the fighter whose turn it is. Keep one for each state, as it remembers its searches."""

    def __init__(self, state: State) -> None:
        self.state, self.fighter = state, state.actor
        self._limit = movement_left(state.turn, self.fighter)
        self._one_action = feet_to_halves(min(self._limit, self.fighter.profile.speed))
        self._searches: dict[WalkKind, Safest] = {}

    @cached_property
    def destinations(self) -> dict[Square, int]:
        """Each square where a move may end, and how many actions it takes."""
        state, bodies = self.state, taken(self.state, self.fighter)
        routes = Cheapest(state, self.fighter, self._limit)
        return {
            to: 1 if halves <= self._one_action else 2
            for to, halves in routes.halves.items()
            if halves and to not in bodies and not (state.story.limits and self.walk(to).refusal)
        }

    @cached_property
    def steps(self) -> list[Square]:
        around = links(self.state.grid, self.fighter.position.span)[self.fighter.at]
        return [to for to in around if not refusal(self.state, Walk("step", (to,)))]

    def _route(self, to: Square, kind: WalkKind, *, one_action: bool = False) -> Route | None:
        if kind not in self._searches:
            self._searches[kind] = Safest(self.state, self.fighter, self._limit, kind)
        search = self._searches[kind]
        short = search.best(to, self._one_action) if kind == "move" else None
        return short if short or one_action else search.best(to, feet_to_halves(self._limit))

    def walk(self, to: Square, waypoints: Sequence[Square] = (), kind: WalkKind | None = None) -> Plan:
        """With no `kind`, a single square is a step where one is allowed, and anything else a move."""
        state = self.state
        if kind is None:
            kind = "step" if not waypoints and to in self.steps else "move"
        if waypoints or kind == "step":
            path = route_through(state, self.fighter, (*waypoints, to), kind)
        else:
            route = self._route(to, kind)
            path = route.path if route and route.path else (to,)
        order = Walk(kind, path)
        reason = refusal(state, order)
        if reason == "no_route" and not waypoints and self._only_held_from(to):
            reason = "held"
        return Plan(refusal=reason) if reason else Plan((order,))

    def _only_held_from(self, to: Square) -> bool:
        if not holders(self.state, self.fighter):
            return False
        free = replace(self.state, turn=replace(self.state.turn, held_by=()))
        return to in Cheapest(free, self.fighter, self._limit).halves

    def strike(self, kind: str, target: str, waypoints: Sequence[Square] = ()) -> Plan:
        """The strike, with the safest approach that leaves an action for it.

        An attack that no move can bring in reach becomes a charge if it can, and otherwise an approach.
        """
        state, order = self.state, Strike(kind, target)
        reason = refusal(state, order)
        if waypoints and kind != "charge":
            plan = self.walk(waypoints[-1], waypoints[:-1])
            if plan.refusal:
                return plan
            reason = refusal(self._after(plan.orders[0]), order)
            return Plan(plan.orders, reason) if reason else Plan((*plan.orders, order))
        if reason is None:
            return Plan((order,))
        if reason == "unloaded" and state.turn.move and not refusal(state, Act("reload")):
            loaded = replace(self.fighter.arms, held=replace(self.fighter.weapon, loaded=True))
            if not refusal(state.imagine(replace(self.fighter, arms=loaded)), order):
                return Plan((Act("reload"), order))
        if kind == "charge" or reason not in _OUT_OF_PLACE:
            return Plan(refusal=reason)
        if approach := min(self._approaches(order), key=lambda found: found[0], default=None):
            return Plan((approach[1], order))
        if kind == "attack" and not refusal(state, Strike("charge", target)):
            return Plan((Strike("charge", target),))
        if holders(state, self.fighter):
            return Plan(refusal="held")
        return Plan(self._toward(target) if reason not in ("too_close", "crowded") else (), reason)

    def _after(self, walk: Order) -> State:
        """The state in which a walk leaves things, if nothing stops it."""
        assert isinstance(walk, Walk)
        state, fighter = self.state, self.fighter
        turn = pay(state.turn, fighter, cost_of(state, fighter, walk))
        return replace(state.imagine(fighter.placed(walk.path[-1])), turn=turn)

    def _approaches(self, order: Strike) -> Iterator[tuple[tuple[float, ...], Walk]]:
        """Each approach, ranked: safest, out of fire, worst for the foe, clearest of other foes, shortest."""
        state, target = self.state, self.state.fighters[order.target]
        for to in {*self.steps, *(to for to, actions in self.destinations.items() if actions == 1)}:
            there = self.fighter.placed(to)
            if strike_refusal(state, there, order):
                continue
            stepping = to in self.steps
            route = self._route(to, "step" if stepping else "move", one_action=not stepping)
            if route is None:
                continue
            walk = Walk("step", (to,)) if stepping else Walk("move", route.path)
            if refusal(state, walk) or refusal(self._after(walk), order):
                continue
            damage = expected_damage(state, there, target, Attack(there.id, target.id))
            fate = FATES.index(forced.fate) if (forced := forcing(state, there, order)) else 0
            company = sum(
                adjacent(foe.position, there.position) or threatens(state.grid, foe, there.position)
                for foe in state.foes(there)
                if foe is not target
            )
            risk = route.danger, self._burns(there), -fate, company
            yield (*risk, -round(damage, 6), not stepping, route.halves, to[1], to[0]), walk

    def _burns(self, there: Fighter) -> bool:
        state = self.state.imagine(there)
        breaths = (burns_of_breath(state, other) for other in state.standing if other.stance.breath)
        return any(burn.unit == there.id for burn in chain(burns_on_staying(state.grid, there), *breaths))

    def _toward(self, target: str) -> tuple[Order, ...]:
        """The safest move that brings the target in reach, or else the one that ends nearest to it."""
        state, foe = self.state, self.state.fighters[target]
        if not self.destinations:
            return ()
        blow = Strike("attack", target)
        poised = [to for to in self.destinations if not strike_refusal(state, self.fighter.placed(to), blow)]
        if routes := [route for to in poised if (route := self._route(to, "move"))]:
            return self.walk(min(routes).path[-1]).orders
        far = distance(self.fighter.position, foe.position) + 4 * self.fighter.profile.speed
        empty = replace(state, fighters={}, round=Round())
        from_foe = Cheapest(empty, self.fighter, min(far, 200), foe.at).halves

        def remoteness(at: Square) -> tuple[int, int]:
            return from_foe.get(at, 10**6), distance(self.fighter.placed(at).position, foe.position)

        nearest = min(self.destinations, key=lambda to: (remoteness(to), self.destinations[to], to))
        return self.walk(nearest).orders if remoteness(nearest) < remoteness(self.fighter.at) else ()
