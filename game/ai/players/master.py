"""The master: it chooses among the veteran's better plans, openings and aims by a fitted judgement."""

from game.ai.evaluation.objectives import objectives_of, rounds_to_go
from game.ai.evaluation.outlook import Situation
from game.ai.evaluation.weights import DOCTRINE, MASTER, VICTORY, Weights
from game.ai.evaluation.worth import Stakes
from game.ai.judgement.called_shots import CalledShotSigns
from game.ai.judgement.circumstances import of_fighter, of_turn
from game.ai.judgement.decision import Decision, Judgement, Signs, fitted, weights_in
from game.ai.judgement.plans import PlanSigns
from game.ai.judgement.priorities import Priorities
from game.ai.judgement.purposes import Purposes
from game.ai.judgement.tenure import Tenure
from game.ai.search.rivals import RivalPlanner
from game.ai.search.seizures import dislodges, stoppers
from game.ai.search.turns import is_spent
from game.ai.space.mobility import Mobility
from game.model.checks import chance
from game.model.orders import END, Delay, Order, Strike, Walk
from game.model.questions import AskAim, AskBlow, AskOpen
from game.model.state import State
from game.rules.contests import ward_check
from game.rules.distance import adjacent
from game.rules.legality import refusal, yet_to_act

Orders = tuple[Order, ...]
_NEAR_ENOUGH = 1.0
"""An opening or an aim that the veteran thinks worse than the best by more than this is not weighed."""


def master_plan(state: State, seed: int = 0, weights: Weights = MASTER) -> Orders:
    """It imagines no dice, so every seed gives the same plan."""
    return plan_decision(state, fitted(), weights).best()


def plan_decision(state: State, judgement: Judgement, weights: Weights = MASTER) -> Decision[Orders]:
    """Every plan closes with `end` or a delay."""
    if is_spent(state):
        return _only((END,))
    situation = Purposes(Mobility(state), weights)
    rivals = RivalPlanner(situation, situation.priorities.races).rivals()
    first = rivals[0][1] if rivals else ()
    if first and first[0].kind == "delay":
        return _only(first)
    if not _strikes(first) and (delay := _last_word(situation)):
        return _only((delay,))
    if state.actor.ward and state.turn.ordered:
        # It has just readied this, and a move would only throw it away.
        return _only((END,) if any(isinstance(order, Walk) for order in first) else (*first, END))
    rivals = [rival for rival in rivals if not any(order.kind == "delay" for order in rival[1])]
    if _strikes(first) and _is_beset(situation) and state.actor.id not in situation.stakes.objectives.charges:
        # It does not walk out of a fight that the veteran would stay in.
        rivals = [rival for rival in rivals if _strikes(rival[1]) or not _walks(rival[1])]
    if len(rivals) < 2 or not _is_free(situation):
        return _only((*first, END))
    circumstances, reader = of_turn(situation), PlanSigns(situation)
    options: list[Orders] = [(*orders, END) for _, orders in rivals]
    signs = [reader.of(plan, orders) for plan, orders in rivals]
    if _must_get_on(situation):
        kept = _onward(options, signs)
        options, signs = [options[n] for n in kept], [signs[n] for n in kept]
    return Decision(options, signs, weights_in(judgement["plan"], circumstances), circumstances)


def _is_beset(situation: Situation) -> bool:
    """Whether a foe could strike it by hand, after a step at most."""
    return any(it.close & situation.mobility.here and not it.foe.weapon.range for it in situation.near)


def _must_get_on(situation: Situation) -> bool:
    """Whether caution has worn off, or it has nothing to wait for: no band to keep to, or no time."""
    objectives = situation.stakes.objectives
    alone = not (situation.mobility.allies or objectives.outlasting or objectives.charges)
    return not situation.caution or alone or objectives.on_the_clock


def _onward(options: list[Orders], signs: list[Signs]) -> list[int]:
    """The plans that strike, and those that gain ground if the veteran's does no more."""
    least = DOCTRINE.onward * signs[0]["pull"]
    walks = least > 0 and not _strikes(options[0])
    return [
        n
        for n, orders in enumerate(options)
        if not n or _strikes(orders) or (walks and signs[n]["pull"] >= least)
    ]


def _last_word(situation: Situation) -> Delay | None:
    """To storm a zone against the clock, it acts after the last foe: one forced out then stays out."""
    state, objectives = situation.mobility.state, situation.stakes.objectives
    if state.round.number > 1 or situation.threats.friends_fight or not objectives.pressed:
        return None
    if not any(rounds_to_go(it) == 1 and Tenure(state, it).own for it in objectives.grounds):
        return None
    team = state.actor.profile.team
    later = [unit for unit in yet_to_act(state) if state.fighters[unit].profile.team != team]
    return Delay(later[-1]) if later and not refusal(state, Delay(later[-1])) else None


def _is_free(situation: Situation) -> bool:
    """Not on its way to a post or a lever."""
    mobility = situation.mobility
    return bool(mobility.foes and mobility.post & mobility.here and not situation.lever)


def _strikes(orders: Orders) -> bool:
    return any(isinstance(order, Strike) for order in orders)


def _walks(orders: Orders) -> bool:
    return any(order.kind in ("move", "withdraw") for order in orders)


def _only(orders: Orders) -> Decision[Orders]:
    return Decision([orders], [{"worth": 0.0}], {}, {})


def storms_through(state: State, question: AskBlow) -> bool:
    """Whether to take the blow, so as to get beside a foe who fills the goal."""
    mover, warder, move = state.fighters[question.unit], state.fighters[question.warder], question.move
    arrived = mover.placed(move.squares[-1])
    if question.damage >= mover.health.hp or move.target:
        return False
    held = 1 - chance(ward_check(mover, warder, move))
    cost = Stakes(state, mover.profile.team)[mover.id].of_damage(mover.health.hp, question.damage)
    return any(
        adjacent(arrived.position, foe.position)
        and held * dislodges(state, arrived, foe) * VICTORY / 2 > cost
        for foe in stoppers(state, objectives_of(state, mover.profile.team).races)
    )


def called_shot_decision(state: State, question: AskOpen | AskAim, judgement: Judgement) -> Decision[str]:
    attack = question.attack
    stakes = Priorities(state, state.fighters[question.unit].profile.team)
    reader = CalledShotSigns(state, stakes, attack)
    if isinstance(question, AskOpen):
        signs = {opening: reader.of_opening(opening) for opening in question.options}
    else:
        signs = reader.of_aims()
    best = max(each["worth"] for each in signs.values())
    signs = {answer: each for answer, each in signs.items() if each["worth"] >= best - _NEAR_ENOUGH}
    circumstances = of_fighter(state, stakes, state.fighters[attack.target])
    circumstances["provoked"] = bool(attack.provoked_by)
    weights = weights_in(judgement[question.kind], circumstances)
    return Decision(list(signs), list(signs.values()), weights, circumstances)
