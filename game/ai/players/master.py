"""The master: it chooses among the veteran's better plans, openings and aims by a fitted judgement."""

from game.ai.evaluation.objectives import objectives_of, rounds_to_go
from game.ai.evaluation.outlook import Situation
from game.ai.evaluation.weights import DOCTRINE, MASTER, SCENE, VICTORY, Weights
from game.ai.evaluation.worth import Stakes
from game.ai.judgement.called_shots import CalledShotSigns
from game.ai.judgement.circumstances import of_fighter, of_turn
from game.ai.judgement.decision import Decision, Judgement, fitted, weights_in
from game.ai.judgement.foresight import Foreseer, learned
from game.ai.judgement.plans import PlanSigns
from game.ai.judgement.priorities import Priorities
from game.ai.judgement.purposes import Purposes
from game.ai.judgement.scene import Scene
from game.ai.judgement.shortlist import Orders, by_orders, by_signs, strikes
from game.ai.judgement.tenure import Tenure
from game.ai.search.rivals import Rival, RivalPlanner
from game.ai.search.seizures import dislodges, stoppers
from game.ai.search.turns import is_spent
from game.ai.space.mobility import Mobility
from game.model.checks import chance
from game.model.orders import END, Delay, Walk
from game.model.questions import AskAim, AskBlow, AskOpen
from game.model.state import State
from game.rules.contests import ward_check
from game.rules.distance import adjacent
from game.rules.legality import refusal, yet_to_act

_NEAR_ENOUGH = 1.0
"""An opening or an aim that the veteran thinks worse than the best by more than this is not weighed."""


def master_plan(state: State, seed: int = 0, weights: Weights = MASTER) -> Orders:
    """It imagines no dice, so every seed gives the same plan."""
    return plan_decision(state, fitted(), learned(), weights)[0].best()


def plan_decision(
    state: State, judgement: Judgement, foresight: Foreseer | None, weights: Weights = MASTER
) -> tuple[Decision[Orders], list[Scene]]:
    """Every plan closes with `end` or a delay. If there is a choice, each has the scene that it leaves."""
    if is_spent(state):
        return _only((END,))
    situation = Purposes(Mobility(state), weights)
    rivals = RivalPlanner(situation, situation.priorities.races).rivals()
    first = rivals[0][1] if rivals else ()
    if first and first[0].kind == "delay":
        return _only(first)
    if not strikes(first) and (delay := _last_word(situation)):
        return _only((delay,))
    if state.actor.ward and state.turn.ordered:
        # It has just readied this, and a move would only throw it away.
        return _only((END,) if any(isinstance(order, Walk) for order in first) else (*first, END))
    if len(rivals := by_orders(situation, rivals)) < 2:
        return _only((*first, END))
    return _weighed(situation, rivals, judgement, foresight)


def _weighed(
    situation: Purposes, rivals: list[Rival], judgement: Judgement, foresight: Foreseer | None
) -> tuple[Decision[Orders], list[Scene]]:
    circumstances = of_turn(situation)
    reader = PlanSigns(situation, circumstances)
    read = [((*orders, END), *reader.of(plan, orders)) for plan, orders in rivals]
    read = [read[n] for n in by_signs(situation, [it[0] for it in read], [it[1] for it in read])]
    if len(read) < 2:
        return _only(read[0][0])
    options, signs, scenes = [it[0] for it in read], [it[1] for it in read], [it[2] for it in read]
    if foresight:
        leads = foresight.leads(scenes, signs)
        for each, lead in zip(signs, leads, strict=True):
            each["foresight"] = max(-SCENE.most_sway, min(SCENE.most_sway, lead - leads[0]))
    doubt = DOCTRINE.doubt_in_a_story if situation.mobility.state.scenario.triggers else DOCTRINE.doubt
    return Decision(
        options, signs, weights_in(judgement["plan"], circumstances), circumstances, doubt
    ), scenes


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


def _only(orders: Orders) -> tuple[Decision[Orders], list[Scene]]:
    return Decision([orders], [{"worth": 0.0}], {}, {}), []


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
