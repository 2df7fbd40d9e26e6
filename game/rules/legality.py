"""Whether an order may be given now, and if not, why."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, get_args

from game.model.components import Position
from game.model.gear import SIZES
from game.model.grid import Square
from game.model.orders import END, Act, ActKind, Delay, Order, Strike, StrikeKind, Swap, Walk, WalkKind
from game.model.scenario import Permit
from game.model.state import Fighter, Lying, State
from game.rules.actions import cost_of, cost_of_kind, movement_left, pay, walk_feet
from game.rules.distance import adjacent, distance
from game.rules.ground import PLAIN_STEP, fits, links, overlapping, path_length, touching
from game.rules.reach import has_ward_reach, in_range, in_reach
from game.rules.routes import Cheapest, charge_lane, holders, is_warded, taken
from game.rules.sight import barred

Reason = Literal[
    "over", "not_asked", "not_your_turn", "not_permitted", "no_action", "no_full_action", "no_attack",
    "grappling", "prone", "stepped", "moved", "no_path", "no_route", "blocked", "corner", "foe_in_way",
    "occupied", "too_far", "one_square", "difficult", "held",
    "not_a_foe", "target_down", "out_of_reach", "too_close", "out_of_range", "no_sight", "unloaded",
    "prone_bow", "grapple_other", "grapple_weapon", "needs_melee", "charge_short", "charge_blocked",
    "not_adjacent", "too_big", "target_grappling", "nothing_held", "piercing", "bare_hands",
    "warding_off", "short_reach", "already_warding", "not_prone", "loaded", "not_grappling", "not_holder",
    "not_carried", "in_hand", "not_lying", "already_acted", "already_delayed", "bad_delay",
]  # fmt: skip

_WHILE_GRAPPLING = frozenset({"draw", "stand", "escape", "release", "attack", "end"})
_MOVEMENT = frozenset({"move", "step", "withdraw", "charge"})


def refusal(state: State, order: Order) -> Reason | None:
    """Why the fighter whose turn it is may not be given this order; None if it may."""
    reason = _rules_refusal(state, order)
    if state.story.limits and reason != "over" and not _permitted(state, order):
        return "not_permitted"
    return reason


def kind_refusal(state: State, kind: str) -> Reason | None:
    """Why no order of this kind may be given now, whatever its path or target."""
    if state.ended:
        return "over"
    permits = _permits(state)
    if permits and kind != "end" and all(permit.order != kind for permit in permits):
        return "not_permitted"
    return refusal(state, Act(kind)) if kind in get_args(ActKind) else _kind_refusal(state, kind)  # type: ignore[arg-type]


def _rules_refusal(state: State, order: Order) -> Reason | None:
    if state.contention.ended:
        return "over"
    if reason := _kind_refusal(state, order.kind):
        return reason
    fighter = state.actor
    match order:
        case Act():
            return _act_refusal(state, fighter, order)
        case Walk():
            return _walk_refusal(state, fighter, order)
        case Strike():
            return strike_refusal(state, fighter, order)
        case Swap():
            return _swap_refusal(state, fighter, order)
        case Delay():
            return None if order.after in yet_to_act(state) else "bad_delay"


def _kind_refusal(state: State, kind: str) -> Reason | None:
    fighter, turn = state.actor, state.turn
    if fighter.grapple and kind not in _WHILE_GRAPPLING:
        return "grappling"
    if kind in _MOVEMENT:
        if fighter.stance.prone:
            return "prone"
        if turn.stepped:
            return "stepped"
        if kind == "step" and turn.moved:
            return "moved"
    elif kind == "delay":
        if turn.ordered:
            return "already_acted"
        if fighter.id in state.round.delayed:
            return "already_delayed"
    cost = cost_of_kind(fighter, kind)
    if pay(turn, fighter, cost) is None:
        if cost == "attack" and turn.attacks:
            return "no_attack"
        return "no_full_action" if cost == "full" else "no_action"
    return None


def _walk_refusal(state: State, fighter: Fighter, order: Walk) -> Reason | None:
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
    if pay(state.turn, fighter, cost_of(state, fighter, order)) is None:
        return "too_far"
    return _held_refusal(state, fighter, path)


def _held_refusal(state: State, fighter: Fighter, path: Sequence[Square]) -> Reason | None:
    held, span = holders(state, fighter), fighter.position.span
    if held and any(is_warded(state, held, span, *step) for step in pairwise((fighter.at, *path))):
        return "held"
    return None


def strike_refusal(state: State, fighter: Fighter, order: Strike) -> Reason | None:
    """Leaves out whose turn it is and what is left of it, so `fighter` may be an imagined one."""
    target, weapon, kind = state.fighters.get(order.target), fighter.arms.held, order.kind
    if target is None or target.profile.team == fighter.profile.team:
        return "not_a_foe"
    if target.health.hp <= 0:
        return "target_down"
    if fighter.grapple:
        if fighter.grapple.other != target.id:
            return "grapple_other"
        if weapon.grip not in ("light", "natural") or weapon.range:
            return "grapple_weapon"
    if kind == "grapple":
        if target.grapple:
            return "target_grappling"
        if SIZES[target.profile.size].step > SIZES[fighter.profile.size].step + 1:
            return "too_big"
        if not adjacent(fighter.position, target.position):
            return "not_adjacent"
    elif weapon.range:
        if kind != "attack":
            return "needs_melee"
        if not weapon.loaded:
            return "unloaded"
        if fighter.stance.prone and not weapon.reloads:
            return "prone_bow"
        if not in_range(fighter, target.position):
            return "out_of_range"
    elif kind == "charge":
        return _charge_refusal(state, fighter, target)
    elif kind != "attack" and not target.weapon.droppable:
        return "nothing_held"
    elif kind == "sunder" and (weapon.bare or weapon.piercing):
        return "bare_hands" if weapon.bare else "piercing"
    elif not in_reach(fighter.reach, fighter.position, target.position):
        inside = distance(fighter.position, target.position) <= fighter.reach.inner
        return "too_close" if inside else "out_of_reach"
    return "no_sight" if barred(state.grid, fighter.position, target.position) else None


def _charge_refusal(state: State, fighter: Fighter, target: Fighter) -> Reason | None:
    farthest = 2 * fighter.profile.speed
    # A sure lower bound on the lane, which spares working it out for every distant foe.
    if distance(fighter.position, target.position) > farthest + fighter.reach.outer + 10:
        return "too_far"
    lane = charge_lane(state, fighter, target)
    if lane is None:
        return "charge_blocked"
    length = path_length((fighter.at, *lane))
    if length < 10:
        return "charge_short"
    return "too_far" if length > farthest else _held_refusal(state, fighter, lane)


def _act_refusal(state: State, fighter: Fighter, order: Act) -> Reason | None:
    match order.kind:
        case "ward" if not state.rules.warding:
            return "warding_off"
        case "ward" if not has_ward_reach(fighter):
            return "short_reach"
        case "ward" if fighter.stance.prone:
            return "prone"
        case "ward" if fighter.ward:
            return "already_warding"
        case "stand" if not fighter.stance.prone:
            return "not_prone"
        case "reload" if fighter.weapon.loaded:
            return "loaded"
        case "escape" | "release" if not fighter.grapple:
            return "not_grappling"
        case "release" if fighter.grapple and not fighter.grapple.began:
            return "not_holder"
    return None


def within_grasp(state: State, fighter: Fighter) -> list[Lying]:
    """The dropped weapons on or next to its space, in the order they fell."""
    return [lying for lying in state.litter.weapons if distance(fighter.position, Position(lying.at)) <= 5]


def _swap_refusal(state: State, fighter: Fighter, order: Swap) -> Reason | None:
    if order.kind == "pickup":
        found = any(lying.weapon.id == order.weapon for lying in within_grasp(state, fighter))
        return None if found else "not_lying"
    if any(weapon.id == order.weapon for weapon in fighter.arms.stowed):
        return None
    if fighter.weapon.id == order.weapon:
        return "in_hand"
    return None if order.weapon == "unarmed" else "not_carried"


def yet_to_act(state: State) -> list[str]:
    order = state.round.order
    return [unit for unit in order[order.index(state.turn.unit) + 1 :] if not state.fighters[unit].down]


def _permits(state: State) -> tuple[Permit, ...]:
    side = state.actor.profile.side
    return next((limit.permits for limit in state.story.limits if limit.side == side), ())


def _fits_permit(permit: Permit, unit: str, order: Order) -> bool:
    if permit.order != order.kind or permit.unit not in (None, unit):
        return False
    match order:
        case Walk(path=path):
            return not permit.squares or (bool(path) and path[-1] in permit.squares)
        case Strike(target=named) | Swap(weapon=named) | Delay(after=named):
            return permit.target in (None, named)
    return True


def _permitted(state: State, order: Order) -> bool:
    permits, unit = _permits(state), state.turn.unit
    if not permits or any(_fits_permit(permit, unit, order) for permit in permits):
        return True
    # A limit must never leave a fighter with nothing it may do.
    return order == END and not any(
        other != END and not refusal(state, other) for other in candidate_orders(state)
    )


def candidate_orders(state: State) -> Iterator[Order]:
    fighter = state.actor
    for act in get_args(ActKind):
        yield Act(act)
    for strike in get_args(StrikeKind):
        if not _kind_refusal(state, strike):
            yield from (Strike(strike, foe.id) for foe in state.foes(fighter))
    for weapon in dict.fromkeys([*(weapon.id for weapon in fighter.arms.stowed), "unarmed"]):
        yield Swap("draw", weapon)
    for weapon in dict.fromkeys(lying.weapon.id for lying in within_grasp(state, fighter)):
        yield Swap("pickup", weapon)
    yield from (Delay(unit) for unit in yet_to_act(state))
    yield from (Walk("step", (to,)) for to in links(state.grid, fighter.position.span)[fighter.at])
    if limit := movement_left(state.turn, fighter):
        routes = Cheapest(state, fighter, limit)
        walks: tuple[WalkKind, ...] = ("move", "withdraw")
        for to, halves in routes.halves.items():
            if halves:
                yield from (Walk(kind, routes.path(to)) for kind in walks)


def legal_orders(state: State) -> list[Order]:
    """Every order that may be given now, with the cheapest path standing for each destination."""
    return [order for order in candidate_orders(state) if not refusal(state, order)]
