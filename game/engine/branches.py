"""Every way that a plan can go, played through the real engine, with branches that end alike merged.

Damage would make thousands of branches. So the engine plays one stand-in for each of its results (down,
wounded, unwounded), and the true hit points are left to the forecast, which carries them as a distribution.
"""

from collections.abc import Callable, Generator, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from msgspec.structs import replace

from game.engine.battle import Battle
from game.model.checks import FAIL, PASS, Odds
from game.model.events import (
    Attacked,
    Event,
    Exposed,
    Fell,
    Foiled,
    Manoeuvred,
    RoundBegan,
    Stopped,
    Sundered,
    TurnBegan,
    Wounded,
)
from game.model.frames import AfterDamageRoll, TryManoeuvre
from game.model.orders import Order, Strike
from game.model.questions import AskBlow, AskOrder, Reaction
from game.model.state import State
from game.rules.attacks import dealt
from game.rules.legality import refusal

Answerer = Callable[[State], str]
"""Gives the answer to the reaction that a state is asking for."""
Mark = Literal["stopped", "landed", "wounded", "killed", "broke", "exposed", "fell", "over"]

_FATAL = 10**6


class Blow(NamedTuple):
    """Damage on its way to a fighter, and the result that one branch stands for."""

    victim: str
    by: str
    odds: Odds
    result: Literal["down", "wounded", "unwounded", "standing"]
    """`standing` is for damage that brings no Will save."""


@dataclass(eq=False)
class Fork:
    """A moment at which the plan can go several ways; with no branches, its end."""

    state: State
    given: int
    """How many of the orders have been given."""
    marks: frozenset[Mark]
    branches: list[tuple[float | Blow, "Fork"]] = field(default_factory=list)


class Branches:
    def __init__(self, state: State, orders: Sequence[Order], answerer: Answerer) -> None:
        self._battle, self._orders, self._answerer = Battle(state), orders, answerer
        self._known: dict[Hashable, Fork] = {}
        self.actor, self._hp = state.turn.unit, state.actor.health.hp
        self.target = next((order.target for order in orders if isinstance(order, Strike)), None)
        self.assumed: dict[tuple[str, str, str], str] = {}
        """The answer taken for each fighter, kind of question and other fighter."""
        self.forks: list[Fork] = []
        """The start first, and each before all that follow from it."""

    def grow(self) -> Iterator[None]:
        """Find every fork, pausing at each."""
        yield from self._follow(0, frozenset())
        self.forks.reverse()

    def _follow(self, given: int, marks: frozenset[Mark]) -> Generator[None, None, Fork]:
        """Play on from where the scratch battle stands to the next fork."""
        battle = self._battle
        while True:
            marks = marks.union(self._marks(battle.collect()))
            state = battle.state
            question = state.question
            if state.ended or "over" in marks or "fell" in marks:
                return (yield from self._fork(state, given, marks | {"over"}))
            if isinstance(question, AskOrder):
                if given == len(self._orders):
                    return (yield from self._fork(state, given, marks | {"over"}))
                if refusal(state, self._orders[given]):
                    return (yield from self._fork(state, given, marks | {"over", "stopped"}))
                battle.answer(self._orders[given])
                given += 1
                continue
            answer = self._answer(state, question) if question else None
            if answer is None or (answer == "yes" and isinstance(question, AskBlow)):
                return (yield from self._fork(state, given, marks))
            battle.answer(answer)

    def _answer(self, state: State, question: Reaction) -> str:
        key = (question.unit, question.kind, question.other)
        if key not in self.assumed:
            self.assumed[key] = self._answerer(state)
        return self.assumed[key]

    def _marks(self, events: tuple[Event, ...]) -> Iterator[Mark]:
        for event in events:
            match event:
                case Attacked(attack, _, result):
                    if result != "miss" and attack.attacker == self.actor:
                        yield "landed"
                case Manoeuvred(won=True):
                    yield "landed"
                case Wounded(unit) if unit != self.actor:
                    yield "wounded"
                case Fell(unit):
                    yield from ("fell", "stopped") if unit == self.actor else ("killed",)
                case Sundered(weapon=weapon) if weapon.hp == 0:
                    yield "broke"
                case Exposed():
                    yield "exposed"
                case Foiled() | Stopped():
                    yield "stopped"
                case TurnBegan() | RoundBegan():
                    yield "over"

    def _fork(self, state: State, given: int, marks: frozenset[Mark]) -> Generator[None, None, Fork]:
        over = "over" in marks
        state = state if over else self._healed(state)
        key = marks if over else (given, marks, self._what_matters(state))
        if key not in self._known:
            fork = self._known[key] = Fork(state, given, marks)
            if not over:
                yield
                for weight in self._ways(state):
                    fork.branches.append((weight, (yield from self._follow(given, marks))))
            self.forks.append(fork)
        return self._known[key]

    def _healed(self, state: State) -> State:
        """The stand-in with its hit points back, so that branches merge however often it was hit."""
        actor = state.fighters[self.actor]
        # A grapple or a disarm ends on any damage, which it tells by the hit points.
        if actor.health.hp == self._hp or any(type(frame) is TryManoeuvre for frame in state.agenda.frames):
            return state
        return state.imagine(replace(actor, health=replace(actor.health, hp=self._hp)))

    def _what_matters(self, state: State) -> Hashable:
        """All that the rest of the plan depends on."""
        roll = state.check.rolls[0] if state.check else None
        if roll and roll.unit == self.actor and roll.kind in ("attack", "confirm", "damage"):
            # The strike ends the plan, and its check lists every modifier that bears on it.
            return state.agenda, state.fighters[self.actor].weapon
        return state.agenda, state.turn, state.litter, *state.fighters.values()

    def _ways(self, state: State) -> Iterator[float | Blow]:
        """Set the scratch battle off down each branch in turn, and say what that branch stands for."""
        battle, check, (first, second, *_) = self._battle, state.check, state.agenda.frames
        if isinstance(first, AskBlow):
            mover = state.fighters[first.unit]
            blow = Blow(first.unit, first.warder, ((first.damage, 1.0),), "down")
            if mover.health.hp > first.damage:
                battle.restore(state)
                battle.answer("yes")
                yield blow._replace(result="standing")
            battle.restore(state.imagine(replace(mover, health=replace(mover.health, hp=1))))
            battle.answer("yes")
            yield blow
        elif check and isinstance(second, AfterDamageRoll):
            attack = second.attack
            if attack.attacker == self.actor:
                self.target = attack.target  # an order already under way is not among `orders`
            blow = Blow(attack.target, attack.attacker, tuple((dealt(n), p) for n, p in check.odds()), "down")
            # A stand-in that lives takes 1 damage, so it never has fewer hit points than the truth.
            if state.fighters[attack.target].health.hp > 1:
                battle.restore(state)
                battle.settle(1)
                if attack.aim is None:
                    yield blow._replace(result="standing")
                else:
                    saving = battle.state
                    battle.settle(PASS)
                    yield blow._replace(result="unwounded")
                    battle.restore(saving)
                    battle.settle(FAIL)
                    yield blow._replace(result="wounded")
            battle.restore(state)
            battle.settle(_FATAL)
            yield blow
        elif check:
            for outcome, share in sorted(check.odds(), key=lambda way: -way[1]):
                battle.restore(state)
                battle.settle(outcome)
                yield share
