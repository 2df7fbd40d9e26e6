"""The master's plan for a player, with a line on why."""

from typing import NamedTuple

from game.ai.evaluation.objectives import objectives_of, races_of
from game.ai.evaluation.odds import expect, hit_odds
from game.ai.evaluation.races import way_to_zone
from game.ai.evaluation.threats import wielding
from game.ai.evaluation.weights import SEARCH
from game.ai.players.lessons import is_limited, permitted_order
from game.ai.players.master import master_plan
from game.ai.search.untaught import TAUGHT
from game.model.orders import Delay, Order, Strike, Swap, Walk
from game.model.questions import Attack
from game.model.state import Fighter, State
from game.rules.bonuses import advantage, advantage_at_stake
from game.rules.distance import adjacent, distance
from game.rules.goals import in_zone
from game.rules.reach import engagement_lasts, is_flanking

_ACTS = {
    "ward": "A ready ward can stop the first foe who tries to come nearer.",
    "defend": "No blow is worth trying yet, and defending makes the foe's next one likelier to miss.",
    "recover": "Those torso wounds cost more than the turn it takes to clear them.",
    "stand": "On the ground you are easier to hit, and strike worse.",
    "reload": "A loaded crossbow is ready for the next chance.",
    "escape": "This grapple suits your foe better than it suits you.",
    "release": "You can do more with your hands free.",
}
_MANOEUVRES = {
    "grapple": "In a grapple {foe} cannot move, ward or use a long weapon.",
    "disarm": "Taking the weapon from {foe} is worth more than a blow would be.",
    "sunder": "Breaking the weapon that {foe} holds is worth more than a blow would be.",
}


class Hint(NamedTuple):
    orders: tuple[Order, ...]
    """The first is legal now. Each of the rest supposes that those before it went as hoped."""
    why: str


def hint(state: State) -> Hint:
    orders = master_plan(state, 0)
    if is_limited(state) and (order := permitted_order(state, orders[0])) != orders[0]:
        return Hint((order,), "It is the best of what this lesson allows.")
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
    acts = [_ACTS[order.kind] for order in orders if order.kind in _ACTS]
    if acts and orders[-2].kind == "ward":
        return acts[-1]
    return _why_there(state, fighter) or (acts[0] if acts else _why_wait(state, fighter))


def _why_delay(state: State, other: Fighter) -> str:
    if other.profile.team == state.actor.profile.team:
        return f"Let {other.profile.name} go first, and draw the ward that is in your way."
    return f"Let {other.profile.name} come up against the ward, then strike."


def _why_strike(state: State, fighter: Fighter, order: Strike) -> str:
    foe = state.fighters[order.target]
    name, edge = foe.profile.name, advantage_at_stake(state, fighter, foe)
    if order.kind in _MANOEUVRES:
        return _MANOEUVRES[order.kind].format(foe=name)
    if order.kind not in TAUGHT:
        return f"This order leaves {name} worse off than a blow would."
    if order.kind == "charge":
        gain = f"+{edge} to hit and damage for the difference in length" if edge else "the first blow"
        return f"A charge at {name} has {gain}, and is worth its risk."
    fresh = adjacent(fighter.position, foe.position) and not adjacent(state.actor.position, foe.position)
    if foe.id in objectives_of(state, fighter.profile.team).quarry:
        return f"The battle turns on bringing down {name}."
    if fresh and edge:
        return f"Win the engagement with {name}, and you have +{edge} to hit and damage."
    if advantage(state, fighter, foe) and engagement_lasts(state.grid, fighter, foe):
        return f"You hold the advantage over {name}, which is +{edge} to hit and damage with this weapon."
    if expect(hit_odds(state, fighter, foe, Attack(fighter.id, foe.id)), foe).kill > SEARCH.likely_kill:
        return f"One good hit will bring {name} down."
    if not fighter.weapon.range and is_flanking(state, fighter, foe):
        return f"From there you and a friend flank {name}."
    if distance(fighter.position, foe.position) > foe.reach.outer > 0:
        return f"From there you can strike {name}, who must move to strike back."
    return f"A blow at {name} promises the most for what it risks."


def _why_there(state: State, fighter: Fighter) -> str:
    objectives, before = objectives_of(state, fighter.profile.team), state.actor
    for goal in races_of(state, objectives.races, fighter):
        if in_zone(state, fighter, goal.zone):
            return "That is the ground you came to reach."
        if way_to_zone(state, fighter, goal.zone)[1] < way_to_zone(state, before, goal.zone)[1]:
            return "Ground is the prize here, and this gains the most for what it risks."
    if any(in_zone(state, fighter, ground.goal.zone) for ground in objectives.grounds):
        return "Standing there keeps the foe from holding this ground."
    return ""


def _why_wait(state: State, fighter: Fighter) -> str:
    before = state.actor
    if fighter.weapon != before.weapon:
        return "That weapon suits the fight in front of you better."
    if fighter.at == before.at:
        return "Nothing more this turn would leave you better placed."
    gaps = [
        min((distance(f.position, foe.position) for foe in state.foes(f)), default=0)
        for f in (before, fighter)
    ]
    if objectives_of(state, fighter.profile.team).raids:
        return "From there you are best placed to keep the foe from getting through."
    if gaps[1] < gaps[0]:
        return "This closes the distance while giving the foe the least to strike at."
    return "There the foe's next blows are hardest to land."
