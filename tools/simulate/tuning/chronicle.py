"""A master against a veteran: each position, what the master tried, and how the dice fell."""

from collections import defaultdict
from math import exp, inf, nan
from random import Random
from typing import TypeVar

from msgspec import Struct

from game.ai.evaluation.odds import expect, hit_odds, vigour
from game.ai.evaluation.races import run, way_to_zone
from game.ai.evaluation.weights import VETERAN
from game.ai.evaluation.worth import Stakes, weapon_worth
from game.ai.evaluation.wounds import wounds_of
from game.ai.judgement.decision import Decision, Judgement, Signs
from game.ai.levels import choose
from game.ai.players.master import called_shot_decision, plan_decision
from game.ai.search.seizures import dislodges, stoppers
from game.ai.search.turns import is_spent, legal_plans
from game.engine.battle import Battle
from game.model.checks import FAIL, Amount, Check, Contest, chance
from game.model.frames import AfterAttackRoll, AfterDamageRoll, AfterWillRoll
from game.model.orders import END, Order
from game.model.questions import AskAim, AskOpen, AskOrder
from game.model.scenario import Scenario
from game.model.state import Fighter, State
from game.play.dice import Dice
from game.play.session import first_dice
from game.rules.attacks import dealt
from game.rules.bonuses import advantage_at_stake
from game.rules.distance import distance
from game.rules.goals import in_zone
from game.rules.legality import refusal

T = TypeVar("T")
_WHIMS = {"plan": ((0.7, 0.35), (0.3, 1.2)), "aim": ((1.0, 0.4),), "open": ((1.0, 0.4),)}
"""How often a choice is made at each temperature, in the units of worth."""


class Trial(Struct):
    kind: str
    circumstances: Signs
    change: Signs
    """The signs of the option taken, less those to be expected. Chance alone set this."""


class Step(Struct):
    """From one choice between plans to the next."""

    position: Signs
    trials: list[Trial]
    luck: Signs
    """The master's."""


class Chronicle(Struct):
    steps: list[Step]
    result: float
    """For the master. A draw is a half, and a battle that was broken off is not a number."""


def _rounded(signs: Signs) -> Signs:
    return {name: round(float(size), 4) for name, size in signs.items() if abs(size) > 1e-4}


def _try(choice: Decision[T], kind: str, whim: Random) -> tuple[T, Signs, Signs]:
    """An option, mostly a good one; the signs to be expected; and how its own differ from them."""
    scores = choice.scores()
    top, shares = max(scores), [0.0] * len(scores)
    for often, temperature in _WHIMS[kind]:
        odds = [exp((score - top) / temperature) for score in scores]
        scale = often / sum(odds)
        shares = [share + each * scale for share, each in zip(shares, odds, strict=True)]
    usual: Signs = defaultdict(float)
    for share, signs in zip(shares, choice.signs, strict=True):
        for name, size in signs.items():
            usual[name] += share * size
    (taken,) = whim.choices(range(len(shares)), shares)
    change = {name: choice.signs[taken].get(name, 0.0) - size for name, size in usual.items()}
    return choice.options[taken], usual, _rounded(change)


def _standing(state: State, side: list[Fighter], foes: list[Fighter]) -> Signs:
    """How one team stands, whoever is to act."""
    stakes = Stakes(state, side[0].profile.team)
    objectives, signs = stakes.objectives, defaultdict[str, float](float)
    for fighter in side:
        worth, hp, profile = stakes[fighter.id], fighter.health.hp, fighter.profile
        gap = min(distance(fighter.position, foe.position) for foe in foes)
        if fighter.id in objectives.charges:
            signs.update(prize=1, prize_hp=hp / profile.max_hp, prize_gap=min(gap, 90) / 90)
            signs["prize_beset"] = sum(distance(fighter.position, foe.position) <= 20 for foe in foes)
            signs["prize_low"] = 1 / vigour(hp)
        else:
            signs["worth"] += worth.per_vigour * vigour(hp)
        signs["count"] += 1
        signs["hp"] += hp
        signs["turn"] += worth.turn
        signs["in_hand"] += weapon_worth(profile, fighter.weapon)
        signs["shooting"] += worth.turn * bool(fighter.weapon.range)
        signs["long"] += worth.turn * (fighter.reach.outer > 5)
        signs["prone"] += worth.turn * fighter.stance.prone
        signs["dazed"] += worth.turn * fighter.stance.dazed
        signs["exposed"] += len(fighter.stance.exposed_to)
        signs["wards"] += bool(fighter.ward)
        signs["fighting"] += worth.turn * (gap <= 15)
        signs["near"] += worth.turn * max(0.0, 1 - gap / 90)
        for held in fighter.engagement.held:
            signs["advantage"] += advantage_at_stake(state, fighter, state.fighters[held.over])
        if runner := stakes.runners.get(fighter.id):
            signs["runner"] = max(signs["runner"], 1 / (1 + runner.gap / run(fighter)))
            signs["runners"] += 1 / (1 + runner.gap / run(fighter))
        for ground in objectives.grounds[:1]:
            signs["on_ground"] += in_zone(state, fighter, ground.goal.zone)
            signs["by_ground"] += 1 / (1 + way_to_zone(state, fighter, ground.goal.zone)[1] / 12)
        for raid in objectives.raids[:1]:
            signs["at_home"] += 1 / (1 + way_to_zone(state, fighter, raid.zone)[1] / 6)
        signs["overreached"] += fighter.stance.overreached
        signs["winded"] += worth.turn * fighter.health.torso
        signs["grappling"] += worth.turn * bool(fighter.grapple)
        signs["together"] += sum(distance(fighter.position, f.position) <= 30 for f in side) / len(side)
        for stopper in stoppers(state, objectives.races):
            away = distance(fighter.position, stopper.position) - 5
            signs["storming"] += (
                dislodges(state, fighter, stopper) * max(0.0, 1 - away / run(fighter) / 2) ** 2
            )
    for stopper in stoppers(state, objectives.raids):
        signs["stopper"] = vigour(stopper.health.hp)
    signs["has_ground"] = min(1.0, signs["on_ground"])
    for ground in objectives.grounds:
        if state.scenario.side(ground.goal.side).team == side[0].profile.team:
            signs["holding"] = 1 / (ground.goal.rounds - ground.rounds)
    signs["clock"] = 1 / (1 + max(0, objectives.deadline - state.round.number))
    signs["time"] = objectives.pressed * (objectives.deadline - state.round.number)
    if objectives.outlasting:
        signs["outlasts"] = min(state.round.number, 8)
    return signs


def _position(state: State) -> Signs:
    actor = state.actor
    ours, theirs = [actor, *state.allies(actor)], state.foes(actor)
    signs = {f"our_{name}": size for name, size in _standing(state, ours, theirs).items()}
    signs |= {f"their_{name}": size for name, size in _standing(state, theirs, ours).items()}
    order = [fighter.id for fighter in state.standing]
    late = order.index(actor.id) / len(order)
    return signs | {"round": min(state.round.number, 12), "late": late, "when": state.round.number + late}


class _Luck:
    """What each roll gave the master, beyond what was to be expected. It averages 0."""

    def __init__(self, team: str) -> None:
        self._team = team

    def note(self, luck: Signs, state: State, check: Check, outcome: int) -> None:
        frame, roll = state.agenda.frames[1], check.rolls[0]
        if isinstance(frame, AfterAttackRoll) and not isinstance(check, Amount):
            attack = frame.attack
            target = state.fighters[attack.target]
            blow = expect(hit_odds(state, state.fighters[attack.attacker], target, attack), target)
            self._harm(luck, state, target, -blow.harm, -blow.kill, (outcome != FAIL) - chance(check))
        elif isinstance(frame, AfterDamageRoll) and isinstance(check, Amount):
            target = state.fighters[frame.attack.target]
            hp = target.health.hp
            for rolled, share in [(outcome, 1.0), *((r, -s) for r, s in check.odds() if frame.automatic)]:
                left = hp - dealt(rolled)
                self._harm(luck, state, target, share * (vigour(hp) - vigour(left)), share * (left <= 0), 0)
        elif isinstance(frame, AfterWillRoll) and not isinstance(check, Amount):
            target = state.fighters[frame.unit]
            worth = Stakes(state, self._team)[target.id]
            surprise = self._sign(target) * ((outcome != FAIL) - chance(check))
            for setback in wounds_of(state.rules, target)[frame.part].setbacks:
                luck[setback] += surprise * worth.setbacks[setback]
        elif isinstance(check, Contest) and roll.kind != "initiative":
            first, second = (state.fighters[each.unit] for each in check.rolls)
            size = advantage_at_stake(state, first, second) / 6 if roll.kind == "engagement" else 1
            luck[f"roll_{roll.kind}"] += self._sign(first) * size * ((outcome != FAIL) - chance(check))

    def _sign(self, fighter: Fighter) -> int:
        return 1 if fighter.profile.team == self._team else -1

    def _harm(self, luck: Signs, state: State, target: Fighter, harm: float, kill: float, hit: float) -> None:
        stakes, sign = Stakes(state, target.profile.team), -self._sign(target)
        worth = stakes[target.id]
        if target.id in stakes.objectives.charges:
            luck["prize_harm"] += sign * harm
            luck["prize_kill"] += sign * kill
        else:
            luck["harm"] += sign * harm * worth.per_vigour
            luck["harm_hp"] += sign * harm * vigour(target.health.hp)
            luck["harm_runner"] += sign * harm * worth.prize
            luck["kill"] += sign * kill * worth.turn
            luck["kill_runner"] += sign * kill * worth.prize
            luck["kill_ground"] += (
                sign
                * kill
                * any(in_zone(state, target, ground.goal.zone) for ground in stakes.objectives.grounds)
            )
        luck["hit"] += sign * hit * worth.wound


def _best(choice: Decision[T]) -> tuple[T, Signs, Signs]:
    """As `_try`, for a master who makes no experiments."""
    best = choice.best()
    return best, choice.signs[choice.options.index(best)], {}


def chronicle(
    scenario: Scenario,
    judgement: Judgement,
    seed: int,
    seat: int = 0,
    *,
    steady: bool = False,
    bout: float = inf,
) -> Chronicle:
    """The master has the side `seat`. The battle is broken off `bout` rounds after the bands meet."""
    battle, dice, whim = Battle(scenario), Dice(first_dice(scenario, seed)), Random(seed)
    side, ends = scenario.sides[seat], inf
    steps, luck = [Step({}, [], defaultdict(float))], _Luck(side.team)
    rest: tuple[Order, ...] = ()
    while not (state := battle.state).ended and steps[-1].position.get("when", 0) < ends:
        battle.collect()
        if check := state.check:
            faces, rest = dice.faces(check), ()
            luck.note(steps[-1].luck, state, check, check.outcome(faces))
            battle.roll(faces)
            continue
        question = state.question
        assert question
        masters = state.fighters[question.unit].profile.team == side.team
        if isinstance(question, AskOrder):
            # With no die rolled there is nothing new to weigh, and planning is most of a battle's cost.
            if rest and not refusal(state, rest[0]):
                orders = rest
            elif not masters:
                orders = (END,) if is_spent(state) else next(legal_plans(state, VETERAN))[1]
            else:
                plans = plan_decision(state, judgement)
                orders, usual, change = _best(plans) if steady else _try(plans, "plan", whim)
                if len(plans.options) > 1:
                    position = _position(state) | usual
                    position |= {f"if_{name}": degree for name, degree in plans.circumstances.items()}
                    trial = Trial("plan", _rounded(plans.circumstances), change)
                    steps.append(Step(_rounded(position), [trial], defaultdict(float)))
                    if position["if_joined"] and position["our_fighting"]:
                        ends = min(ends, position["when"] + bout)
            battle.answer(orders[0])
            rest = orders[1:]
        elif masters and isinstance(question, AskOpen | AskAim):
            answers = called_shot_decision(state, question, judgement)
            answer, _, change = _best(answers) if steady else _try(answers, question.kind, whim)
            steps[-1].trials.append(Trial(question.kind, _rounded(answers.circumstances), change))
            battle.answer(answer)
        else:
            battle.answer(choose(state, "master" if masters else "veteran", seed))
    for step in steps:
        step.luck = _rounded(step.luck)
    if not state.ended:
        return Chronicle(steps[1:], nan)
    return Chronicle(steps[1:], 0.5 if state.ended.winner is None else state.has_won(side.id) * 1.0)
