"""Every way that a plan can go, played through the real engine, with branches that end alike merged.

Three things would keep branches apart, and make their number grow as a power of the foes passed:

- Hit points. The engine plays one stand-in for each result of a `Harm` (down, wounded, unwounded), and the
  forecast carries the true hit points as a distribution.
- The acting fighter's torso wounds, which change its rolls and nothing else. The forecast carries their
  count, and the engine asks a check afresh for each count.
- Engagements. One keeps two branches apart only while the pair still has a roll or a blow to come.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from game.engine.scratch import Scratch
from game.engine.spreads import Slow
from game.model.checks import FAIL, PASS, Amount, Check, Contest, Odds, Trial
from game.model.components import Advantage, Engagement
from game.model.events import (
    CUES,
    Attacked,
    Event,
    Exposed,
    Fell,
    Floored,
    Foiled,
    RoundBegan,
    Stopped,
    Sundered,
    TurnBegan,
    WardPassed,
    Wounded,
)
from game.model.frames import AfterDamageRoll, Harm, Needs, Provoke
from game.model.orders import Order, Strike, Swap
from game.model.questions import AskOrder, Reaction
from game.model.state import Fighter, State
from game.model.story.memory import NEVER
from game.rules.attacks import dealt
from game.rules.legality import refusal

Answerer = Callable[[State], str]
"""Gives the answer to the reaction that a state is asking for."""
Mark = Literal["stopped", "landed", "wounded", "killed", "broke", "floored", "exposed", "fell", "over"]
Result = Literal["down", "wounded", "unwounded", "standing"]
Pair = tuple[str, str]

_ON_THE_WAY = ("ward", "engagement")
"""The opposed rolls that are never what an order is for."""
_MANY_WOUNDS = 100


class Blow(NamedTuple):
    """Damage on its way to a fighter, and the result that one branch stands for."""

    victim: str
    by: str
    odds: Odds
    result: Result
    """`standing` is for damage that brings no Will save."""


@dataclass(eq=False)
class Asked:
    """A check, in each form that the acting fighter's torso wounds may give it."""

    before: State | None
    forms: dict[int, Check]


@dataclass(eq=False)
class Fork:
    """A moment at which the plan can go several ways; with no branches, its end."""

    state: State
    given: int
    """How many of the orders have been given."""
    marks: frozenset[Mark]
    branches: list[tuple[float | Blow, "Fork"]] = field(default_factory=list)
    """For an acting fighter who has taken no torso wound on the way here."""
    leads: dict[int | Result, tuple["Fork", int]] = field(default_factory=dict)
    """Where each outcome of the check, or result of the harm, leads; and the torso wounds that it adds."""
    asked: Asked | None = None
    harm: Harm | None = None
    """What is about to be suffered. If there is a check too, that rolls its damage."""
    save: Asked | None = None
    """The roll by which the victim resists a wound."""
    onward: tuple["Fork", int] | None = None
    """The only lead of a fork at which ways meet, and nothing is rolled."""
    took_blow: bool = False
    meetings: set[Pair] = field(default_factory=set)
    """Who may yet roll against whom or hurt whom, after this fork; each pair both ways round."""
    held: dict[Pair, Advantage] = field(default_factory=dict)
    """The engagements of those pairs."""
    rank: int = 0
    """Greater than that of any fork that follows from it."""


def _foreseeable(state: State) -> State:
    """A forecast gives away no trap and answers no choice, so such triggers are kept from firing."""
    triggers = state.scenario.triggers
    if not any(trigger.interrupts for trigger in triggers):
        return state
    quiet = tuple(replace(each, when=NEVER) if each.interrupts else each for each in triggers)
    return replace(state, scenario=replace(state.scenario, triggers=quiet))


class Branches:
    def __init__(self, state: State, orders: Sequence[Order], answerer: Answerer) -> None:
        self._battle, self._orders, self._answerer = Scratch(_foreseeable(state)), orders, answerer
        self._known: dict[Hashable, list[Fork]] = {}
        self._unopened: list[tuple[Fork, list[Fork]]] = []
        self._asked: dict[Check, Asked] = {}
        self._ranked = 0
        self.actor, self._team = state.turn.unit, state.actor.profile.team
        self.target = next((order.target for order in orders if isinstance(order, Strike)), None)
        self._awaited = {trigger.on for trigger in state.scenario.triggers}
        self._swaps = any(isinstance(order, Swap) for order in orders)
        self.assumed: dict[tuple[str, str, str], str] = {}
        """The answer taken for each fighter, kind of question and other fighter."""
        self.forks: list[Fork] = []
        """The start first, and each before all that follow from it."""

    def grow(self) -> Iterator[None]:
        """Find every fork, pausing at each."""
        self._follow(self._battle.state, 0, frozenset())
        yield from self._open_all()
        self.forks.reverse()

    def lead(self, fork: Fork, outcome: int) -> Slow[tuple[Fork, int]]:
        """Where an outcome leads, even one that only torso wounds make possible."""
        if outcome not in fork.leads:
            self._settle(fork, outcome)
            yield from self._open_all()
        return fork.leads[outcome]

    def check(self, asked: Asked, wounds: int) -> Check:
        """The check for an acting fighter who has taken this many torso wounds during the plan."""
        forms = asked.forms
        if wounds not in forms:
            if not asked.before or (wounds != _MANY_WOUNDS and self.check(asked, _MANY_WOUNDS) == forms[0]):
                return forms.setdefault(wounds, forms[0])
            self._battle.proceed(_wounded(asked.before, wounds))
            forms[wounds] = self._battle.state.check or forms[0]
        return forms[wounds]

    def _ask(self, check: Check) -> Asked:
        """For the check that the scratch battle has just come to. Like checks change alike with wounds."""
        return self._asked.setdefault(check, Asked(self._battle.before, {0: check}))

    # Playing from one fork to the next

    def _follow(self, start: State, given: int, marks: frozenset[Mark]) -> tuple[Fork, int]:
        """Play on to the next fork, and count the torso wounds that the acting fighter took since `start`."""
        battle, orders = self._battle, self._orders
        while True:
            events, state = battle.collect(), battle.state
            marks, question = marks.union(self._marks(state, events)), state.question
            if state.ended or "over" in marks or "fell" in marks:
                break
            top = state.agenda.frames[0]
            # Whatever came of one attack of opportunity, the ways meet before the next is offered.
            rejoins = isinstance(top, Provoke) and top.foes is not None
            if rejoins or state.check or isinstance(top, Harm):
                wounds = max(0, state.actor.health.torso - start.actor.health.torso)
                if wounds and state.check and battle.before:
                    battle.proceed(_wounded(battle.before, -wounds))
                elif wounds:
                    battle.restore(_wounded(state, -wounds))
                took_blow = any(isinstance(event, WardPassed) and event.took_blow for event in events)
                return self._fork(Fork(battle.state, given, marks, took_blow=took_blow)), wounds
            if question and not isinstance(question, AskOrder):
                battle.answer(self._answer(state, question))
            elif given == len(orders) and not isinstance(top, Provoke):
                break
            elif not question:
                battle.proceed(state)
            elif refusal(state, orders[given]):
                marks |= {"stopped"}
                break
            else:
                battle.answer(orders[given])
                given += 1
        return self._fork(Fork(state, given, marks | {"over"})), 0

    def _answer(self, state: State, question: Reaction) -> str:
        key = (question.unit, question.kind, question.other)
        if key not in self.assumed:
            self.assumed[key] = self._answerer(state)
        return self.assumed[key]

    def _marks(self, state: State, events: tuple[Event, ...]) -> Iterator[Mark]:
        for event in events:
            match event:
                case Attacked(attack, _, result):
                    if result != "miss" and attack.attacker == self.actor:
                        yield "landed"
                case Fell(self.actor):
                    yield from ("fell", "stopped")
                case Wounded(unit) | Fell(unit) if state.fighters[unit].profile.team != self._team:
                    yield "killed" if isinstance(event, Fell) else "wounded"
                case Sundered(weapon=weapon) if weapon.hp == 0:
                    yield "broke"
                case Floored():
                    yield "floored"
                case Exposed(self.actor):
                    yield "exposed"
                case Foiled(self.actor) | Stopped(self.actor):
                    yield "stopped"
                case TurnBegan() | RoundBegan():
                    yield "over"
                case _:
                    pass  # no chance that a forecast reports rests on any other event

    # Merging

    def _fork(self, new: Fork) -> Fork:
        """A known fork that goes on as this one would; or else this one, which is left to be opened."""
        over = "over" in new.marks
        alike = self._known.setdefault(new.marks if over else self._what_matters(new), [])
        new.held = held = {} if over else _engagements(new.state)
        for fork in alike:
            if fork.held == _among(held, fork.meetings):
                return fork
        if new.state.check and not over:
            new.asked = self._ask(new.state.check)
        self._unopened.append((new, alike))
        return new

    def _what_matters(self, fork: Fork) -> Hashable:
        """All that the rest of the plan depends on, but for engagements."""
        state, story = fork.state, None
        if self._awaited and fork.given < len(self._orders):
            heard = (event for event in state.story.unheard if CUES[type(event)] in self._awaited)
            cues = frozenset((type(event), getattr(event, "unit", None) == self.actor) for event in heard)
            story = cues, state.story.fired
        return (
            fork.given, fork.marks, state.agenda.frames, state.turn, state.grid, story,
            self._swaps and state.litter, *map(_for_this_turn, state.fighters.values()),
        )  # fmt: skip

    # Opening a fork

    def _open_all(self) -> Iterator[None]:
        """Depth first, since a fork can stand for others only once all that follows it is known."""
        opening: list[Iterator[None]] = []
        while self._unopened or opening:
            if self._unopened:
                opening.append(self._open(*self._unopened.pop()))
            if next(opening[-1], "done"):
                opening.pop()
            yield

    def _open(self, fork: Fork, alike: list[Fork]) -> Iterator[None]:
        if "over" not in fork.marks:
            suffering, odds = self._suffering(fork)
            if suffering:
                yield from self._suffer(fork, suffering, odds)
            else:
                yield from self._roll(fork) if fork.asked else self._pass(fork)
            for following, _ in fork.leads.values():
                fork.meetings.update(following.meetings, _meeting(following))
            if self.target:
                fork.meetings.update(_both_ways(self.actor, self.target))
            fork.held = _among(fork.held, fork.meetings)
        self._ranked = fork.rank = self._ranked + 1
        alike.append(fork)
        self.forks.append(fork)

    def _pass(self, fork: Fork) -> Iterator[None]:
        self._battle.proceed(fork.state)
        fork.onward = fork.leads[PASS] = self._follow(fork.state, fork.given, fork.marks)
        fork.branches.append((1.0, fork.onward[0]))
        yield

    def _roll(self, fork: Fork) -> Iterator[None]:
        assert fork.asked
        check = fork.asked.forms[0]
        for outcome, share in sorted(check.odds(), key=lambda way: -way[1]):
            fork.branches.append((share, self._settle(fork, outcome)))
            yield
        if isinstance(check, Contest) and len(fork.leads) == 1:
            # What is certain now may not be after some wounds, and this fork's meetings must allow for it.
            for outcome, _ in self.check(fork.asked, _MANY_WOUNDS).odds():
                if outcome not in fork.leads:
                    self._settle(fork, outcome)
                    yield

    def _settle(self, fork: Fork, outcome: int) -> Fork:
        check, marks = fork.state.check, fork.marks
        won = isinstance(check, Contest) and outcome != FAIL and check.first
        if won and won.unit == self.actor and won.kind not in _ON_THE_WAY:
            marks |= {"landed"}
        self._battle.restore(fork.state)
        self._battle.settle(outcome)
        fork.leads[outcome] = self._follow(fork.state, fork.given, marks)
        return fork.leads[outcome][0]

    def _suffering(self, fork: Fork) -> tuple[State | None, Odds]:
        """The moment of the `Harm` that this fork comes straight to, if any, and the odds of its damage."""
        state, check, battle = fork.state, fork.state.check, self._battle
        if isinstance(first := state.agenda.frames[0], Harm):
            return state, ((first.damage, 1.0),)
        if not isinstance(check, Amount):
            return None, ()
        # Dice that come to harm in some other way, halved perhaps, are played out for each sum.
        odds, ends = check.odds(), []
        plain = isinstance(state.agenda.frames[1], AfterDamageRoll)
        for outcome, _ in odds[-1:] if plain else (odds[0], odds[-1]):
            battle.restore(state)
            battle.settle(outcome)
            now = battle.state
            harm, *rest = now.agenda.frames or (None,)
            if battle.collect() or not isinstance(harm, Harm) or harm.damage != dealt(outcome):
                return None, ()
            ends.append((replace(harm, damage=0), rest, now.fighters))
        return (now, damage_odds(check)) if ends[0] == ends[-1] else (None, ())

    def _suffer(self, fork: Fork, state: State, odds: Odds) -> Iterator[None]:
        battle, (harm, *rest) = self._battle, state.agenda.frames
        assert isinstance(harm, Harm)
        fork.harm, victim = harm, state.fighters[harm.unit]
        if harm.by == self.actor != harm.unit:
            self.target = harm.unit  # an order already under way is not among `orders`

        def play(hp: int, damage: int) -> None:
            stand_in = replace(victim, health=replace(victim.health, hp=hp))
            agenda = replace(state.agenda, frames=(replace(harm, damage=damage), *rest))
            battle.proceed(replace(state.imagine(stand_in), agenda=agenda))

        def follow(result: Result, known: tuple[Fork, int] | None = None) -> None:
            fork.leads[result] = known or self._follow(state, fork.given, fork.marks)
            fork.branches.append((Blow(harm.unit, harm.by, odds, result), fork.leads[result][0]))

        hp, scratch = victim.health.hp, min(1, harm.damage)
        if hp > odds[0][0] or (hp > 1 and fork.asked):
            # A stand-in that lives is as it was, unless an act waits to see whether it was hurt at all.
            watched = any(getattr(frame, "needs", Needs()).hp > 1 for frame in rest)
            play(hp + scratch * (not watched), scratch)
            saving, save = battle.state, battle.state.check
            if isinstance(save, Trial) and save.roll.unit == harm.unit and "damage" in dict(save.against):
                fork.save = self._ask(save)
                results: dict[Result, int] = {"unwounded": PASS, "wounded": FAIL}
                for result, outcome in results.items():
                    if battle.state is not saving:
                        battle.restore(saving)
                    battle.settle(outcome)
                    follow(result)
                    yield
            else:
                follow("standing")
                yield
        if harm.damage and harm.unit == self.actor:
            # The plan ends here, so there is nothing to play.
            end = self._fork(Fork(state, fork.given, fork.marks | {"fell", "stopped", "over"}))
            follow("down", (end, 0))
            yield
        elif harm.damage:
            play(hp, hp + 1)
            follow("down")
            yield


@lru_cache(maxsize=256)
def damage_odds(check: Amount) -> Odds:
    return tuple([(dealt(rolled), share) for rolled, share in check.odds()])


def _wounded(state: State, wounds: int) -> State:
    actor = state.actor
    return state.imagine(replace(actor, health=replace(actor.health, torso=actor.health.torso + wounds)))


@lru_cache(maxsize=4096)
def _for_this_turn(fighter: Fighter) -> Fighter:
    """Without its engagements, and without a daze, which costs only its next turn."""
    return replace(fighter, engagement=Engagement(), stance=replace(fighter.stance, dazed=False))


def _engagements(state: State) -> dict[Pair, Advantage]:
    return {(unit, held.over): held for unit, each in state.fighters.items() for held in each.engagement.held}


def _among(held: dict[Pair, Advantage], pairs: set[Pair]) -> dict[Pair, Advantage]:
    return {pair: advantage for pair, advantage in held.items() if pair in pairs}


def _both_ways(a: str, b: str) -> tuple[Pair, ...]:
    return (a, b), (b, a)


def _meeting(fork: Fork) -> tuple[Pair, ...]:
    check = fork.asked and fork.asked.forms[0]
    if fork.harm:
        return _both_ways(fork.harm.unit, fork.harm.by)
    if isinstance(check, Contest):
        return _both_ways(check.first.unit, check.second.unit)
    return _both_ways(check.roll.unit, check.other) if isinstance(check, Trial) else ()
