"""A battle of the master's: each scene that the master chose, what it tried, and what followed."""

from collections import defaultdict
from math import exp
from random import Random
from typing import NamedTuple, TypeVar, cast

from msgspec import Struct, field

from game.ai.evaluation.levers import should_use
from game.ai.evaluation.odds import expect, hit_odds
from game.ai.evaluation.weights import VETERAN
from game.ai.evaluation.worth import Stakes
from game.ai.judgement.decision import Decision, Judgement, Signs
from game.ai.judgement.foresight import Foreseer
from game.ai.judgement.scene import Scene, turn_of_round
from game.ai.levels import choose
from game.ai.players.master import called_shot_decision, plan_decision
from game.ai.search.turns import is_spent, legal_plans
from game.engine.battle import Battle
from game.model.checks import Check
from game.model.components import Level
from game.model.frames import AfterAttackRoll, AfterDamageRoll
from game.model.orders import END, Order, Strike
from game.model.questions import Answer, AskAim, AskOpen, AskOrder
from game.model.scenario import Scenario
from game.model.state import State
from game.play.dice import Dice
from game.play.session import first_dice
from game.rules.legality import refusal
from tools.simulate.tuning.luck import Luck

T = TypeVar("T")
_WHIMS = {"plan": ((0.75, 0.6), (0.25, 2.0)), "aim": ((1.0, 0.4),), "open": ((1.0, 0.4),)}
"""How often a choice is made at each temperature, in the units of its score."""
_DECIDED, _AS_GOOD_AS_WON = 3.2, 0.97
"""A battle to the death is broken off at this logarithm of the odds, and counts for this much."""


class Trial(Struct):
    kind: str
    circumstances: Signs
    change: Signs
    """The signs of the option taken, less those to be expected. Chance alone set this."""


class Step(Struct):
    """From one choice between plans to the next."""

    scene: Scene
    plan: Signs
    when: float
    """In rounds."""
    lead: float
    """As the foresight of the time had it."""
    trials: list[Trial]
    luck: Signs = field(default_factory=lambda: defaultdict(float))
    """The master's."""


class Blow(NamedTuple):
    steps: int
    """How many there had been."""
    when: float
    attacker: str
    target: str
    worth: float
    """As was to be expected, whatever the dice then did."""


class TurnTaken(Struct):
    steps: int
    unit: str
    target: str | None = None
    """The first whom it struck at."""


class Chronicle(Struct):
    steps: list[Step]
    blows: list[Blow]
    turns: list[TurnTaken]
    result: float = 0.5
    """For the master. A draw is a half."""


def _when(state: State) -> float:
    return state.round.number + turn_of_round(state)


def _try(choice: Decision[T], kind: str, whim: Random) -> tuple[int, Trial]:
    """An option, mostly a good one."""
    scores = choice.scores()
    top, shares = max(scores), [0.0] * len(scores)
    for often, temperature in _WHIMS[kind]:
        odds = [exp((score - top) / temperature) for score in scores]
        scale = often / sum(odds)
        shares = [share + each * scale for share, each in zip(shares, odds, strict=True)]
    (taken,) = whim.choices(range(len(shares)), shares)
    change: Signs = defaultdict(float, choice.signs[taken])
    for share, signs in zip(shares, choice.signs, strict=True):
        for name, size in signs.items():
            change[name] -= share * size
    return taken, Trial(kind, choice.circumstances, change)


class Chronicler:
    """The master has the side `seat`, and its allies. Its foes are veterans, unless seated as recruits."""

    def __init__(
        self, scenario: Scenario, judgement: Judgement, foresight: Foreseer | None, seed: int, seat: int = 0
    ) -> None:
        self._judgement, self._foresight, self._seed = judgement, foresight, seed
        self._battle, self._dice, self._whim = (
            Battle(scenario),
            Dice(first_dice(scenario, seed)),
            Random(seed),
        )
        self._side = scenario.sides[seat]
        self._luck, self._told = Luck(self._side.team), Chronicle([], [], [])
        self._rest: tuple[Order, ...] = ()

    def play(self) -> Chronicle:
        battle, told = self._battle, self._told
        while not (state := battle.state).ended:
            battle.collect()
            if told.steps and not (state.contention.goals or state.scenario.triggers):
                scene = told.steps[-1].scene
                if abs(scene.lead) * scene.odds > _DECIDED:
                    told.result = _AS_GOOD_AS_WON if scene.lead > 0 else 1 - _AS_GOOD_AS_WON
                    return told
            if state.check:
                self._roll(state, state.check)
            else:
                battle.answer(self._answer(state))
        if state.ended.winner:
            told.result = float(state.has_won(self._side.id))
        return told

    def _roll(self, state: State, check: Check) -> None:
        faces, frame, steps = self._dice.faces(check), state.agenda.frames[1], self._told.steps
        if steps:
            self._luck.note(steps[-1].luck, state, check, check.outcome(faces))
        if isinstance(frame, AfterAttackRoll) or (isinstance(frame, AfterDamageRoll) and frame.automatic):
            attacker, target = state.fighters[frame.attack.attacker], state.fighters[frame.attack.target]
            odds = hit_odds(state, attacker, target, frame.attack)
            if isinstance(frame, AfterDamageRoll):
                odds = odds._replace(hit=0.0, critical=1.0)
            worth = Stakes(state, self._side.team)[target.id].of(expect(odds, target))
            self._told.blows.append(Blow(len(steps), _when(state), attacker.id, target.id, worth))
        self._rest = ()
        self._battle.roll(faces)

    def _answer(self, state: State) -> Answer:
        question, steps = state.question, self._told.steps
        assert question
        level = self._level(state, question.unit)
        if isinstance(question, AskOrder):
            return self._order(state, level)
        if level == "master" and steps and isinstance(question, AskOpen | AskAim):
            answers = called_shot_decision(state, question, self._judgement)
            taken, trial = _try(answers, question.kind, self._whim)
            steps[-1].trials.append(trial)
            return answers.options[taken]
        return choose(state, level, self._seed)

    def _level(self, state: State, unit: str) -> Level:
        profile = state.fighters[unit].profile
        if profile.team == self._side.team:
            return "master"
        return "recruit" if state.scenario.side(profile.side).seat == "recruit" else "veteran"

    def _order(self, state: State, level: Level) -> Order:
        begun = len(self._told.steps)
        # With no die rolled there is nothing new to weigh, and planning is most of a battle's cost.
        if self._rest and not refusal(state, self._rest[0]):
            orders = self._rest
        elif level == "recruit" or should_use(state):
            orders = (cast(Order, choose(state, level, self._seed)),)
        elif level == "master":
            orders = self._plan(state)
        else:
            orders = (END,) if is_spent(state) else next(legal_plans(state, VETERAN))[1]
        order, self._rest, turns = orders[0], orders[1:], self._told.turns
        if not state.turn.ordered and order.kind != "delay":
            turns.append(TurnTaken(begun, state.turn.unit))
        if isinstance(order, Strike):
            turns[-1].target = turns[-1].target or order.target
        return order

    def _plan(self, state: State) -> tuple[Order, ...]:
        plans, scenes = plan_decision(state, self._judgement, self._foresight)
        if not scenes:
            return plans.best()
        taken, trial = _try(plans, "plan", self._whim)
        scene, signs = scenes[taken], plans.signs[taken].copy()
        signs.pop("foresight", None)
        lead = self._foresight.leads([scene], [signs])[0] if self._foresight else scene.lead
        self._told.steps.append(Step(scene, signs, _when(state), lead, [trial]))
        return plans.options[taken]
