"""The master's plan for a player, with a line on why."""

from typing import NamedTuple

from msgspec.structs import replace

from game.ai.evaluation.levers import should_use
from game.ai.evaluation.objectives import objectives_of, races_of
from game.ai.evaluation.odds import expect, hit_odds
from game.ai.evaluation.races import outfought, way_to_zone
from game.ai.evaluation.threats import wielding
from game.ai.evaluation.weights import SEARCH
from game.ai.players.lessons import is_limited, permitted_order
from game.ai.players.master import master_plan
from game.engine.exposure import Exposure
from game.model.components import Ward
from game.model.frames import Force, Outplay, SetWard
from game.model.orders import Act, Delay, Order, Strike, Swap, Walk
from game.model.questions import Attack
from game.model.state import Fighter, State
from game.rules.bonuses import advantage, advantage_at_stake
from game.rules.distance import adjacent, distance
from game.rules.goals import in_zone
from game.rules.orders import MANOEUVRES, cost_of_kind
from game.rules.provoking import opportunists, provoked_by_force
from game.rules.reach import engagement_lasts, is_flanking
from game.rules.routes import landing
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
    for place, order in enumerate(orders):
        if isinstance(order, Walk):
            fighter = fighter.placed(order.path[-1])
        elif isinstance(order, Swap):
            weapons = (*fighter.arms.stowed, *(lying.weapon for lying in state.litter.weapons))
            fighter = wielding(fighter, next(weapon for weapon in weapons if weapon.id == order.weapon))
        elif isinstance(order, Strike):
            rest = [later.kind for later in orders[place + 1 :]]
            if order.kind != "attack":
                return _why_manoeuvre(state, fighter, order, rest)
            return _why_attack(state, fighter, state.fighters[order.target], rest)
        elif isinstance(order, Delay):
            return _why_delay(state, state.fighters[order.after])
    acts = [text for order in orders if (text := why_order(order.kind))]
    if acts and orders[-2].kind == "ward":
        return _why_ward(state, fighter) or acts[-1]
    return _why_there(state, fighter) or (acts[0] if acts else _why_wait(state, fighter))


def _why_ward(state: State, fighter: Fighter) -> str:
    """Empty if no foe can come to it."""
    warder = replace(fighter, ward=Ward())
    comer = next(filter(None, Exposure(state.imagine(warder)).crossers(warder)), None)
    return why_text("ward_off", comer.way.fighter.profile.name) if comer else ""


def _why_delay(state: State, other: Fighter) -> str:
    if other.profile.team == state.actor.profile.team:
        return why_text("friend_first", other.profile.name)
    warded = any(ally.ward for ally in state.allies(state.actor))
    return why_text("foe_first" if warded else "last_word", other.profile.name)


def _why_manoeuvre(state: State, fighter: Fighter, order: Strike, rest: list[str]) -> str:
    """For any order against a foe but a plain attack. `rest` is the kinds of order that follow it."""
    foe = state.fighters[order.target]
    name, edge = foe.profile.name, advantage_at_stake(state, fighter, foe)
    if order.kind == "charge":
        return why_text("charge" if edge else "even_charge", name, edge)
    rule, there = MANOEUVRES.get(order.kind), state.imagine(fighter)
    for upshot in rule.won(there, fighter, foe) if rule else ():
        if isinstance(upshot, Outplay) and edge:
            return why_text("feint_advantage", name, edge)
        if isinstance(upshot, SetWard) and foe.ward:
            return why_text("feint_ward", name)
        if isinstance(upshot, Force) and landing(there, foe, upshot.to) == "clear":
            landed = foe.placed(upshot.to)
            if any(
                opportunists(there.imagine(landed), landed, it)
                for it in provoked_by_force(there, landed, fighter.id)
            ):
                return why_text("set_up", name)
    if "attack" in rest and cost_of_kind(fighter, order.kind) == "move":
        return why_text("and_strike", name)
    return why_order(order.kind, name) or why_text("untaught", name)


def _why_attack(state: State, fighter: Fighter, foe: Fighter, rest: list[str]) -> str:
    before, name, edge = state.actor, foe.profile.name, advantage_at_stake(state, fighter, foe)
    beside = adjacent(fighter.position, foe.position)
    fresh = beside and not adjacent(before.position, foe.position)
    holds = advantage(state, fighter, foe) and engagement_lasts(state.grid, fighter, foe)
    if fighter.weapon != before.weapon and fighter.weapon in before.arms.stowed:
        weapon = fighter.weapon.name
        if holds:
            return why_text("draw", name, edge, weapon)
        if beside and not fresh and (before.reach.inner or before.weapon.range):
            return why_text("draw_near", name, weapon=weapon)
    if foe.id in objectives_of(state, fighter.profile.team).quarry:
        return why_text("quarry", name)
    if fresh and foe.ward and foe.reach.inner:
        return why_text("past_ward", name)
    if fresh and edge:
        return why_text("engage", name, edge)
    if holds:
        return why_text("advantage", name, edge)
    if expect(hit_odds(state, fighter, foe, Attack(fighter.id, foe.id)), foe).kill > SEARCH.likely_kill:
        return why_text("kill", name)
    if fighter.weapon.range:
        return why_text("shot" if fighter.at == before.at else "clear_shot", name)
    if "ward" in rest:
        return why_text("and_ward", name)
    if is_flanking(state, fighter, foe):
        return why_text("flank", name)
    if distance(fighter.position, foe.position) > foe.reach.outer > 0:
        return why_text("outreach", name)
    return why_text("and_away" if "move" in rest else "blow", name)


def _why_there(state: State, fighter: Fighter) -> str:
    objectives, before = objectives_of(state, fighter.profile.team), state.actor
    for goal in races_of(state, objectives.races, fighter):
        if in_zone(state, fighter, goal.zone):
            return why_text("arrived")
        if way_to_zone(state, fighter, goal.zone)[1] < way_to_zone(state, before, goal.zone)[1]:
            return why_text("flee" if outfought(state, before) == 1 else "race")
    if _in_a_breath(state, before) and not _in_a_breath(state, fighter):
        return why_text("breath")
    if held := [ground.goal for ground in objectives.grounds if in_zone(state, fighter, ground.goal.zone)]:
        ours = any(state.scenario.side(goal.side).team == fighter.profile.team for goal in held)
        return why_text("hold" if ours else "deny")
    return ""


def _in_a_breath(state: State, fighter: Fighter) -> bool:
    return any(not set(other.stance.breath).isdisjoint(fighter.squares) for other in state.standing)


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
        fighting = any(
            adjacent(ally.position, foe.position)
            for ally in state.allies(fighter)
            for foe in state.foes(fighter)
        )
        return why_text("rally" if fighting else "close")
    return why_text("safest")
