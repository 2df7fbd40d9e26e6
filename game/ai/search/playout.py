"""Trying a plan out: a scratch battle runs on for a round, with imagined dice and everyone playing well.

It is for programs: the levels do without, as a playout costs ten turns' thought and says little.
"""

from collections import Counter
from random import Random

from game.ai.evaluation.aftermath import harm_done
from game.ai.evaluation.odds import expect, hit_odds
from game.ai.evaluation.weights import SEARCH, VETERAN, Weights
from game.ai.evaluation.worth import Stakes
from game.ai.search.turns import legal_plans
from game.ai.search.untaught import TAUGHT
from game.engine.battle import Battle, Refused
from game.model.checks import Check
from game.model.frames import AfterAttackRoll, AfterDamageRoll
from game.model.orders import END, Order
from game.model.questions import AskOrder, Attack
from game.model.state import State

_MOST_TURNS = 8


class Playouts:
    """Playouts from one state. Blows are scored at their expected worth, so luck blurs the result less."""

    def __init__(self, state: State, weights: Weights) -> None:
        self._start, self._weights, self._battle = state, weights, Battle(state)
        self._team = state.actor.profile.team
        self._score = 0.0
        self._dice = ""
        self._cast = Counter[tuple[str, str]]()

    def score(self, orders: tuple[Order, ...], dice: str) -> float:
        """What the team gains from this turn to the end of the fighter's next. The same `dice` roll alike."""
        battle, unit = self._battle, self._start.turn.unit
        battle.restore(self._start)
        self._score, self._dice = 0.0, dice
        self._cast.clear()
        self._play_turn(orders)
        for _ in range(_MOST_TURNS):
            state = battle.state
            if state.ended:
                break
            friend = state.actor.profile.team == self._team
            self._play_turn(next(legal_plans(state, self._weights if friend else VETERAN))[1])
            if state.turn.unit == unit:
                break
        ended = battle.state.ended
        if ended and ended.goal:
            return self._score + (
                SEARCH.playout_goal
                if battle.state.has_won(self._start.actor.profile.side)
                else -SEARCH.playout_goal
            )
        return self._score

    def _play_turn(self, orders: tuple[Order, ...]) -> None:
        battle = self._battle
        state = battle.state
        turn = state.round.number, state.turn.unit
        for order in (*orders, END):
            if state.ended or (state.round.number, state.turn.unit) != turn:
                return
            before = state
            try:
                battle.answer(order)
            except Refused:
                continue
            state = self._run_on(counting=order.kind in TAUGHT)
            if order.kind not in TAUGHT:
                self._score += harm_done(Stakes(before, self._team, self._weights), self._team, before, state)

    def _run_on(self, *, counting: bool) -> State:
        """Roll, and give each reaction its default, until an order is wanted."""
        battle, scored = self._battle, False
        while not (state := battle.state).ended and not isinstance(state.question, AskOrder):
            if state.question:
                battle.answer(state.question.options[0])
            elif check := state.check:
                frame = state.agenda.frames[1]
                if counting and (
                    isinstance(frame, AfterAttackRoll) or (isinstance(frame, AfterDamageRoll) and not scored)
                ):
                    self._count(state, frame.attack, automatic=isinstance(frame, AfterDamageRoll))
                battle.settle(outcome := self._draw(check))
                scored = check.rolls[0].kind == "confirm" or (
                    isinstance(frame, AfterAttackRoll) and outcome > 0
                )
        return state

    def _count(self, state: State, attack: Attack, *, automatic: bool) -> None:
        target = state.fighters[attack.target]
        blow = hit_odds(state, state.fighters[attack.attacker], target, attack)
        if automatic:
            blow = blow._replace(hit=0.0, critical=1.0)
        stakes = Stakes(state, self._team, self._weights)
        worth = stakes[target.id].of(expect(blow, target))
        if target.id == self._start.turn.unit:
            worth *= stakes.nerve(target)
        self._score += -worth if target.profile.team == self._team else worth

    def _draw(self, check: Check) -> int:
        """A fighter's nth roll of a kind is the same whatever the plan, so plans differ by merit."""
        roll = check.rolls[0]
        self._cast[roll.unit, roll.kind] += 1
        luck = Random(f"{self._dice} {roll.unit} {roll.kind} {self._cast[roll.unit, roll.kind]}").random()
        for outcome, share in check.odds():
            luck -= share
            if luck < 0:
                return outcome
        return check.odds()[-1][0]
