"""The master's plan for a player, with a line on why."""

from typing import NamedTuple

from game.ai.evaluation.levers import should_use
from game.ai.evaluation.objectives import objectives_of, races_of
from game.ai.evaluation.odds import expect, hit_odds
from game.ai.evaluation.races import way_to_zone
from game.ai.evaluation.threats import wielding
from game.ai.evaluation.weights import SEARCH
from game.ai.players.lessons import is_limited, permitted_order
from game.ai.players.master import master_plan
from game.ai.search.untaught import TAUGHT
from game.model.orders import Act, Delay, Order, Strike, Swap, Walk
from game.model.questions import Attack
from game.model.state import Fighter, State
from game.rules.bonuses import advantage, advantage_at_stake
from game.rules.distance import adjacent, distance
from game.rules.goals import in_zone
from game.rules.reach import engagement_lasts, is_flanking
from game.words.hints import why_order, why_text


class Hint(NamedTuple):
    orders: tuple[Order, ...]
    """The first is legal now. Each of the rest supposes that those before it went as hoped."""
    why: str


def hint(state: State) -> Hint:
    if should_use(state):
        return Hint((Act("use"),), why_order("use"))
    orders = master_plan(state, 0)
    if is_limited(state) and (order := permitted_order(state, orders[0])) != orders[0]:
        return Hint((order,), why_text("lesson"))
    return Hint(orders, _why(state, orders))


def _why(state: State, orders: tuple[Order, ...]) -> str:
    fighter = state.actor
    for order in orders:
        if isinstance(order, Walk):
            fighter = fighter.placed(order.path[-1])
        elif isinstance(order, Swap):
            weapons = (*fighter.arms.stowed, *(lying.weapon for lying in state.litter.weapons))
            fighter = wielding(fighter, next(weapon for weapon in weapons if weapon.id == order.weapon))
        elif isinstance(order, Strike):
            return _why_strike(state, fighter, order)
        elif isinstance(order, Delay):
            return _why_delay(state, state.fighters[order.after])
    acts = [text for order in orders if (text := why_order(order.kind))]
    if acts and orders[-2].kind == "ward":
        return acts[-1]
    return _why_there(state, fighter) or (acts[0] if acts else _why_wait(state, fighter))


def _why_delay(state: State, other: Fighter) -> str:
    if other.profile.team == state.actor.profile.team:
        return why_text("friend_first", other.profile.name)
    return why_text("foe_first", other.profile.name)


def _why_strike(state: State, fighter: Fighter, order: Strike) -> str:
    foe = state.fighters[order.target]
    name, edge = foe.profile.name, advantage_at_stake(state, fighter, foe)
    if text := why_order(order.kind, name):
        return text
    if order.kind not in TAUGHT:
        return why_text("untaught", name)
    if order.kind == "charge":
        return why_text("charge" if edge else "even_charge", name, edge)
    fresh = adjacent(fighter.position, foe.position) and not adjacent(state.actor.position, foe.position)
    if foe.id in objectives_of(state, fighter.profile.team).quarry:
        return why_text("quarry", name)
    if fresh and edge:
        return why_text("engage", name, edge)
    if advantage(state, fighter, foe) and engagement_lasts(state.grid, fighter, foe):
        return why_text("advantage", name, edge)
    if expect(hit_odds(state, fighter, foe, Attack(fighter.id, foe.id)), foe).kill > SEARCH.likely_kill:
        return why_text("kill", name)
    if not fighter.weapon.range and is_flanking(state, fighter, foe):
        return why_text("flank", name)
    if distance(fighter.position, foe.position) > foe.reach.outer > 0:
        return why_text("outreach", name)
    return why_text("blow", name)


def _why_there(state: State, fighter: Fighter) -> str:
    objectives, before = objectives_of(state, fighter.profile.team), state.actor
    for goal in races_of(state, objectives.races, fighter):
        if in_zone(state, fighter, goal.zone):
            return why_text("arrived")
        if way_to_zone(state, fighter, goal.zone)[1] < way_to_zone(state, before, goal.zone)[1]:
            return why_text("race")
    if any(in_zone(state, fighter, ground.goal.zone) for ground in objectives.grounds):
        return why_text("deny")
    return ""


def _why_wait(state: State, fighter: Fighter) -> str:
    before = state.actor
    if fighter.weapon != before.weapon:
        return why_text("weapon")
    if fighter.at == before.at:
        return why_text("stay")
    gaps = [
        min((distance(f.position, foe.position) for foe in state.foes(f)), default=0)
        for f in (before, fighter)
    ]
    if objectives_of(state, fighter.profile.team).raids:
        return why_text("guard")
    if gaps[1] < gaps[0]:
        return why_text("close")
    return why_text("safest")
