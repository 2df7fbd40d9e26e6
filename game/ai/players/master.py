"""The master: it chooses among the veteran's better plans, openings and aims by a fitted judgement."""

from game.ai.evaluation.outlook import Situation
from game.ai.evaluation.weights import MASTER, Weights
from game.ai.evaluation.worth import Stakes
from game.ai.judgement.called_shots import CalledShotSigns
from game.ai.judgement.circumstances import of_battle, of_fighter
from game.ai.judgement.decision import Decision, Judgement, fitted, weights_in
from game.ai.judgement.plans import PlanSigns
from game.ai.search.rivals import RivalPlanner
from game.ai.search.turns import is_spent
from game.ai.space.mobility import Mobility
from game.model.orders import END, Order
from game.model.questions import AskAim, AskOpen
from game.model.state import State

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
    situation = Situation(Mobility(state), weights)
    rivals = RivalPlanner(situation).rivals()
    first = rivals[0][1] if rivals else ()
    if first and first[0].kind == "delay":
        return _only(first)
    rivals = [rival for rival in rivals if not any(order.kind == "delay" for order in rival[1])]
    # Once it has readied a ward, a second thought would only throw that away.
    if len(rivals) < 2 or state.actor.ward or not _is_free(situation):
        return _only((*first, END))
    stakes, fighter, reader = situation.stakes, state.actor, PlanSigns(situation)
    circumstances = of_fighter(state, stakes, fighter) | of_battle(state, stakes, fighter)
    circumstances["begun"] = state.turn.ordered
    options: list[Orders] = [(*orders, END) for _, orders in rivals]
    signs = [reader.of(plan, orders) for plan, orders in rivals]
    return Decision(options, signs, weights_in(judgement["plan"], circumstances), circumstances)


def _is_free(situation: Situation) -> bool:
    """Not on its way to a post or a lever, nor so long into a stand-off that caution has worn off."""
    mobility = situation.mobility
    return bool(mobility.foes and mobility.post & mobility.here and situation.caution and not situation.lever)


def _only(orders: Orders) -> Decision[Orders]:
    return Decision([orders], [{"worth": 0.0}], {}, {})


def called_shot_decision(state: State, question: AskOpen | AskAim, judgement: Judgement) -> Decision[str]:
    attack = question.attack
    stakes = Stakes(state, state.fighters[question.unit].profile.team)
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
