"""Weighing an order that the computer was never taught, by playing its outcomes through the engine."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from math import inf

from game.ai.evaluation.aftermath import Aftermath
from game.ai.evaluation.aims import grazed, needs_of
from game.ai.evaluation.odds import expect, hit_odds
from game.ai.evaluation.outlook import Situation
from game.ai.evaluation.weights import PROMISE
from game.ai.evaluation.worth import weapon_worth
from game.engine.battle import Battle
from game.model.checks import Amount, Check, Odds, chance
from game.model.frames import Force, Outplay, SetWard
from game.model.orders import Order, Strike
from game.model.questions import AskOpportunity, AskOrder
from game.model.scenario import Rules
from game.model.state import State
from game.rules.attacks import is_able
from game.rules.bonuses import advantage_at_stake
from game.rules.fire import burns_on_entering
from game.rules.orders import MANOEUVRES, ORDERS, OrderRule
from game.rules.provoking import provoked_by_force
from game.rules.reach import has_opportunity
from game.rules.routes import landing

TAUGHT = frozenset({
    "move", "step", "withdraw", "charge", "attack", "grapple", "disarm", "sunder", "escape", "release",
    "ward", "defend", "stand", "recover", "reload", "draw", "pickup", "delay", "end", "use",
})  # fmt: skip
"""The orders that the planner has quicker ways of weighing."""
_FORKS = 3
"""So many of an order's checks are followed every way. After that, only the middling result is."""


@lru_cache(maxsize=8)
def untaught(rules: Rules) -> tuple[OrderRule, ...]:
    return tuple(rule for kind, rule in ORDERS.items() if kind not in TAUGHT and rule.in_play(rules))


def promise(state: State, order: Strike) -> float:
    """The most that it is likely to be worth, in its target's turns. Unbounded if it may do harm."""
    if order.kind not in MANOEUVRES:
        return inf
    rule, target = MANOEUVRES[order.kind], state.fighters[order.target]
    most = sum([_promise(state, frame) for frame in rule.won(state, state.actor, target)])
    return most and most * max(PROMISE.least_chance, chance(rule.check(state, state.actor, target)))


def _promise(state: State, frame: object) -> float:
    if isinstance(frame, SetWard):
        return PROMISE.ward_spent if state.fighters[frame.unit].ward else 0.0
    if isinstance(frame, Outplay):
        at_stake = advantage_at_stake(state, state.fighters[frame.unit], state.fighters[frame.other])
        return PROMISE.outplayed if at_stake else 0.0
    if not isinstance(frame, Force):
        return inf
    moved = state.fighters[frame.unit]
    ground = landing(state, moved, frame.to)
    if moved.stance.breath or ground == "brink":
        return inf
    if ground == "blocked":
        return PROMISE.floored
    if burns_on_entering(state.grid, moved, frame.to):
        return inf
    provoked = provoked_by_force(state, moved.placed(frame.to), frame.by)
    foes = [state.fighters[unit] for provocation in provoked for unit in provocation.foes or ()]
    blows = sum([weapon_worth(foe.profile, foe.weapon) for foe in foes if has_opportunity(foe)])
    return PROMISE.moved + PROMISE.struck * blows / weapon_worth(moved.profile, moved.weapon)


class Rehearsal:
    """A scratch battle in which the fighter whose turn it is tries orders out."""

    def __init__(self, situation: Situation) -> None:
        self._situation, self._battle = situation, Battle(situation.mobility.state)
        self._actor = situation.mobility.fighter

    def outcomes(self, state: State, order: Order) -> list[tuple[float, float, State]]:
        """Each way that a legal order may end: its chance, its worth, and the position that it leaves."""
        self._battle.restore(state)
        self._battle.answer(order)
        aftermath = Aftermath(self._situation.stakes, state, self._situation.caution)
        return [
            (share, blows + aftermath.worth(after), after)
            for share, blows, after in self._ends(1.0, 0.0, _FORKS)
        ]

    def _ends(self, share: float, blows: float, forks: int) -> Iterator[tuple[float, float, State]]:
        """`blows` is the worth of the attacks of opportunity so far, which are reckoned and not rolled."""
        battle = self._battle
        while not (state := battle.state).ended and not isinstance(state.question, AskOrder):
            if isinstance(state.question, AskOpportunity):
                worth, stops = self._opportunity(state, state.question)
                blows += worth
                yield share * stops, blows, state
                share *= 1 - stops
                battle.answer("no")
            elif state.question:
                battle.answer(state.question.options[0])
            elif state.check:
                for outcome, odds in _results(state.check, every=forks > 0):
                    battle.restore(state)
                    battle.settle(outcome)
                    yield from self._ends(share * odds, blows, forks - 1)
                return
        yield share, blows, state

    def _opportunity(self, state: State, question: AskOpportunity) -> tuple[float, float]:
        """Its worth, and the chance that it puts an end to the order."""
        attack, situation = question.attack, self._situation
        target = state.fighters[attack.target]
        blow = expect(hit_odds(state, state.fighters[attack.attacker], target, attack), target)
        worth = situation.stakes[target.id].of(blow)
        if target.profile.team != self._actor.profile.team:
            return worth, 0.0
        fragile = not is_able(grazed(target), needs_of(state, target))
        return -worth * situation.nerve * situation.weights.risk, blow.lands if fragile else blow.kill


def _results(check: Check, *, every: bool) -> Odds:
    """The outcomes to follow. Damage is followed at a low roll and a high one."""
    odds = check.odds()
    if every and not isinstance(check, Amount):
        return odds
    marks = (1 / 4, 3 / 4) if every else (1 / 2,)
    rising = list(zip(odds, accumulate(share for _, share in odds), strict=True))
    return tuple((next(way[0] for way, below in rising if below >= mark), 1 / len(marks)) for mark in marks)
