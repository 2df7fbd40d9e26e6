"""Every plan for a turn, with rearming and delay among them, the best first."""

from collections.abc import Iterator
from math import inf

from msgspec.structs import replace

from game.ai.evaluation.armament import is_stranded, lasting_worth, weapon_wanted, would_take
from game.ai.evaluation.odds import duel
from game.ai.evaluation.outlook import Situation
from game.ai.evaluation.threats import passing, wielding
from game.ai.evaluation.weights import FIGHTER, RACE, SEARCH, SETBACK, Weights
from game.ai.evaluation.worth import weapon_worth
from game.ai.search.approaches import before_next_turn
from game.ai.search.planner import TurnPlan, TurnPlanner, fixed
from game.ai.space.bitboard import each
from game.ai.space.mobility import Mobility
from game.model.components import Arms
from game.model.gear import Weapon
from game.model.orders import END, Act, Delay, Order, Swap
from game.model.state import Fighter, State
from game.rules.actions import pay
from game.rules.bonuses import held_over
from game.rules.distance import distance
from game.rules.legality import refusal, within_grasp, yet_to_act
from game.rules.reach import beside, reach_of


def is_spent(state: State) -> bool:
    """Whether nothing is left of the turn to think about."""
    turn = state.turn
    return (turn.stepped or turn.moved) and not (
        turn.standard or turn.move or pay(turn, state.actor, "attack")
    )


def legal_plans(state: State, weights: Weights) -> Iterator[tuple[float, tuple[Order, ...]]]:
    """Each plan's worth and orders, the best first. Every plan closes with `end` or a delay."""
    situation = Situation(Mobility(state), weights)
    plans = turn_plans(situation, TurnPlanner(situation, situation.mobility))
    for plan in sorted(plans, key=lambda plan: -plan.worth):
        orders = plan.orders()
        if not orders or not refusal(state, orders[0]):
            yield plan.worth, orders if orders and orders[0].kind == "delay" else (*orders, END)
    yield -inf, (END,)


def turn_plans(situation: Situation, planner: TurnPlanner) -> list[TurnPlan]:
    state, fighter, weights = situation.mobility.state, situation.mobility.fighter, situation.weights
    plans = list(planner.plans())
    if not state.turn.ordered:
        plans += _delays(situation, planner, max(plans, key=lambda plan: plan.worth))
    if turn := pay(state.turn, fighter, "move"):
        readiness = _readiness(fighter, weights)
        for orders, changed, loss in _preparations(situation, planner):
            after = replace(
                state.imagine(changed), turn=replace(turn, stepped=turn.stepped or len(orders) > 1)
            )
            roaming = orders[-1].kind != "draw" or fighter.weapon.bare
            best = max(
                TurnPlanner(situation, Mobility(after), roaming=roaming).plans(), key=lambda plan: plan.worth
            )
            gain = _readiness(changed, weights) - readiness
            if orders[-1].kind == "draw" and _is_hampered(state, changed) and not fighter.weapon.bare:
                gain = min(0.0, gain)
            plans.append(_prepared(orders, best, gain - loss + weights.rearm))
    return plans


def _is_hampered(state: State, fighter: Fighter) -> bool:
    """Whether a foe is too near for its weapon, which it would then only have to put away again."""
    return bool(fighter.weapon.range or fighter.reach.inner) and any(
        other.profile.team != fighter.profile.team for other in beside(state.crowd, fighter.position)
    )


def _prepared(first: tuple[Order, ...], plan: TurnPlan, gain: float) -> TurnPlan:
    return TurnPlan(plan.worth + gain, lambda: first + plan.orders(), plan.way)


def _readiness(fighter: Fighter, weights: Weights) -> float:
    """What its weapons and its footing are worth for the turns to come."""
    profile, held = fighter.profile, fighter.weapon
    best = lasting_worth(fighter)
    unready = min(weights.kit * (1 + held.bare), 1 - weapon_worth(profile, held) / best) * (not held.thrown)
    return best * (
        FIGHTER.turns_left
        - unready
        - SETBACK.still_prone * fighter.stance.prone
        - SETBACK.unloaded * (not held.loaded)
    )


def _has_use_for(mobility: Mobility, weapon: Weapon) -> bool:
    """Whether it could strike with this one after a step, or its length counts in an engagement."""
    fighter, reach = mobility.fighter, reach_of(mobility.fighter.profile, weapon)
    near, board = mobility.here | mobility.sidesteps(), mobility.bitboard
    return bool(weapon.range) or any(
        held_over(foe, fighter) or near & board.striking(foe, reach) for foe in mobility.heeded
    )


def _preparations(
    situation: Situation, planner: TurnPlanner
) -> Iterator[tuple[tuple[Order, ...], Fighter, float]]:
    """Each move action that changes the fighter: its orders, the fighter after, and what it risks."""
    mobility = situation.mobility
    state, fighter = mobility.state, mobility.fighter
    profile, held = fighter.profile, fighter.weapon
    if fighter.stance.prone:
        risen = replace(fighter, stance=replace(fighter.stance, prone=False))
        runner = situation.stakes.runners.get(fighter.id)
        # Left until its next turn, it would cost half of that turn's run.
        onward = runner.stake * RACE.prone + situation.stakes.haste(fighter) / 2 if runner else 0.0
        yield (Act("stand"),), risen, planner.approaches.provoked(fighter, "stand") - onward
    # A lesser weapon is worth drawing only with an action left to use it.
    engaged = (
        state.turn.standard
        and state.turn.move
        and any(
            held_over(fighter, foe)
            or held_over(foe, fighter)
            or distance(fighter.position, foe.position) <= 10
            for foe in mobility.heeded
        )
    )
    stuck = not (held.bare or (state.turn.standard and state.turn.move and mobility.may_step))
    wanted = None if situation.race or situation.lever else weapon_wanted(mobility)
    for weapon in {weapon.id: weapon for weapon in reversed(fighter.arms.stowed)}.values():
        unlike = (weapon.length, weapon.reach) != (held.length, held.reach)
        if weapon.secondary or (stuck and _is_hampered(state, wielding(fighter, weapon))):
            continue
        better = (engaged and unlike and _has_use_for(mobility, weapon)) or weapon_worth(
            profile, weapon
        ) > weapon_worth(profile, held)
        if weapon == wanted:
            # The one in hand is worth nothing here, whatever it is worth elsewhere.
            gain = weapon_worth(profile, weapon) + weapon_worth(profile, held)
            yield (Swap("draw", weapon.id),), wielding(fighter, weapon), -gain
        elif better and not is_stranded(mobility, weapon, held):
            yield (Swap("draw", weapon.id),), wielding(fighter, weapon), 0.0
    if fighter.grapple:
        return
    provoking: list[tuple[Order, Fighter]] = []
    if not held.loaded:
        provoking.append(
            (Act("reload"), replace(fighter, arms=Arms(replace(held, loaded=True), fighter.arms.stowed)))
        )
    lying = [it.weapon for it in within_grasp(state, fighter) if would_take(state, fighter, it.weapon)]
    if profile.has_arms and lying:
        weapon = max(lying, key=lambda weapon: weapon_worth(profile, weapon))
        if weapon_worth(profile, weapon) > weapon_worth(profile, held):
            provoking.append((Swap("pickup", weapon.id), wielding(fighter, weapon)))
    for order, changed in provoking:
        loss = planner.approaches.provoked(fighter, order.kind)
        yield (order,), changed, loss
        steps = each(mobility.sidesteps() & mobility.post if loss else 0)
        for square in sorted(steps, key=lambda square: -planner.outlook.at(square)):
            there = changed.placed(mobility.bitboard.square(square))
            in_grasp = order.kind == "reload" or changed.weapon in [
                it.weapon for it in within_grasp(state, there)
            ]
            if in_grasp and not planner.approaches.provoked(there, order.kind):
                yield (mobility.step_to(square), order), there, SEARCH.step
                break


def _delays(situation: Situation, planner: TurnPlanner, best: TurnPlan) -> Iterator[TurnPlan]:
    mobility, stakes = situation.mobility, situation.stakes
    state, fighter = mobility.state, mobility.fighter
    if fighter.id in state.round.delayed or fighter.grapple:
        return
    later = state.round.order[state.round.order.index(fighter.id) + 1 :]
    # Let a lesser friend go first, and draw the ward that is in the way.
    for bar in best.way.bars if best.way else ():
        for friend in before_next_turn(state, bar.warder.id):
            if (
                friend.profile.team == fighter.profile.team
                and friend.id in later
                and friend.reach.outer
                and stakes.turn_worth(friend.id) * SEARCH.lesser_friend < stakes.turn_worth(fighter.id)
                and distance(friend.position, bar.warder.position) <= 2 * friend.profile.speed + 5
            ):
                yield fixed(best.worth + SEARCH.hair, Delay(friend.id))
                return
    # Wait for a foe to come up against a friend's ward, and strike it there.
    for warder in [ally for ally in mobility.allies if ally.ward]:
        if not 0 < fighter.reach.outer >= distance(fighter.position, warder.position):
            continue
        squares = mobility.bitboard.of(warder.squares)
        for threat in situation.threats.all:
            foe = threat.foe
            comes = squares & (threat.walk | threat.charge) and foe.reach.outer < warder.reach.outer
            if (
                comes
                and foe.id in later
                and warder in before_next_turn(state, fighter.id)[yet_to_act(state).index(foe.id) :]
            ):
                blow = stakes[foe.id].of(duel(state.rules, fighter, foe).plain)
                holds = 1 - passing(foe, warder, 2)
                yield fixed(planner.outlook.at(mobility.here) + holds * blow, Delay(foe.id))
