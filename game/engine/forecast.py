"""The exact chances of a plan, counted over its branches."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from math import nextafter

from game.engine.branches import Answerer, Blow, Branches, Fork, Mark
from game.engine.chances import Assumption, Case, Forecast, Link, LinkKind
from game.model.checks import Amount, Check, Contest, chance
from game.model.frames import AfterDamageRoll
from game.model.grid import Square
from game.model.orders import Order, Strike
from game.model.state import State
from game.rules.attacks import will_check

_Spread = dict[int, float]
"""Hit points, each with its share of all the ways that the plan can go."""


def default_answer(state: State) -> str:
    assert state.question
    return state.question.options[0]


def forecast(state: State, orders: Sequence[Order], answerer: Answerer = default_answer) -> Forecast:
    """What may come of giving the acting fighter `orders`, each in turn for as long as they are legal.

    `answerer` is asked once for each reaction, and its answer is assumed wherever that question comes up.
    In the middle of an order, and with no `orders`, it is the forecast for the rest of that order.
    """
    return next(found for found in forecasting(state, orders, answerer) if found)


def forecasting(state: State, orders: Sequence[Order], answerer: Answerer) -> Iterator[Forecast | None]:
    """`forecast` a little at a time, for a window that must not stall: None until it is done."""
    if any(isinstance(order, Strike) for order in orders[:-1]):
        # The two fighters' hit points are counted apart, which is exact only if the target is hurt last.
        raise ValueError("a forecast covers one strike, at the end of its plan")
    branches = Branches(state, orders, answerer)
    yield from branches.grow()
    count = _Count(state, branches)
    yield from count.pour()
    yield count.forecast()


def _share(yes: float, no: float) -> float:
    return min(yes / (yes + no), nextafter(1, 0)) if no else 1.0


@dataclass
class _Tally:
    kind: LinkKind
    other: str
    at: Square
    yes: float = 0
    no: float = 0
    cases: dict[Check, float] = field(default_factory=lambda: defaultdict(float))


class _Count:
    """Pours the whole chance in at the start, and follows it down every branch."""

    def __init__(self, state: State, branches: Branches) -> None:
        self._start, self._branches, self._actor = state, branches, branches.actor
        self._tallies: dict[Hashable, _Tally] = {}
        self._ends: list[tuple[frozenset[Mark], float]] = []
        self._lost: dict[str, float] = defaultdict(float)
        units = [unit for unit in (branches.actor, branches.target) if unit]
        self._spreads: dict[Fork, dict[str, _Spread]] = {
            branches.forks[0]: {unit: {state.fighters[unit].health.hp: 1.0} for unit in units}
        }

    def pour(self) -> Iterator[None]:
        for fork in self._branches.forks:
            if spreads := self._spreads.pop(fork, None):
                self._pour(fork, spreads)
                yield

    def _pour(self, fork: Fork, spreads: dict[str, _Spread]) -> None:
        mass = sum(spreads[self._actor].values())
        if not fork.branches:
            self._ends.append((fork.marks, mass))
            return
        self._note_check(fork, mass)
        for way, following in fork.branches:
            if isinstance(way, Blow):
                hurt = self._hurt(fork, way, spreads[way.victim])
                share = sum(hurt.values()) / mass
                self._note_blow(fork, way, share * mass)
            else:
                share = way
            if share == 0:
                continue
            into = self._spreads.setdefault(following, {unit: defaultdict(float) for unit in spreads})
            for unit, spread in spreads.items():
                struck = isinstance(way, Blow) and unit == way.victim
                for hp, part in (hurt if struck else spread).items():
                    into[unit][hp] += part if struck else part * share

    def _hurt(self, fork: Fork, blow: Blow, before: _Spread) -> _Spread:
        """The victim's hit points, in the cases that this branch stands for."""
        after: _Spread = defaultdict(float)
        victim, fatal, lost = fork.state.fighters[blow.victim], blow.result == "down", 0.0
        for damage, share in blow.odds:
            save = None
            if blow.result in ("wounded", "unwounded"):
                save = will_check(victim, blow.by, damage)
                share *= chance(save) if blow.result == "unwounded" else 1 - chance(save)
            weight = 0.0
            for hp, part in before.items():
                if (hp <= damage) == fatal:
                    after[0 if fatal else hp - damage] += part * share
                    weight += part * share
                    lost += part * share * (hp if fatal else damage)
            if save and weight and blow.by == self._actor:
                self._tally(fork, "wound", blow.victim).cases[save] += weight
        self._lost[blow.victim] += lost
        return after

    def _tally(self, fork: Fork, kind: LinkKind, other: str) -> _Tally:
        at = fork.state.fighters[self._actor].at
        again = at if kind == "engagement" else fork.given
        return self._tallies.setdefault((kind, other, again), _Tally(kind, other, at))

    def _note_check(self, fork: Fork, mass: float) -> None:
        check = fork.state.check
        if check is None or isinstance(check, Amount):
            return
        roll = check.rolls[0]
        other = check.second.unit if isinstance(check, Contest) else check.other
        match roll.kind:
            case "attack" if roll.unit != self._actor:
                tally = self._tally(fork, "opportunity", roll.unit)
            case "attack":
                tally = self._tally(fork, "hit", other)
            case "ward" | "engagement" | "touch" | "grapple" | "disarm" | "sunder":
                tally = self._tally(fork, roll.kind, other)
            case _:
                return
        passes = chance(check)
        tally.yes += mass * passes
        tally.no += mass * (1 - passes)
        tally.cases[check] += mass

    def _note_blow(self, fork: Fork, blow: Blow, mass: float) -> None:
        check, follows = fork.state.check, fork.state.agenda.frames[1]
        results: list[tuple[_Tally, bool]] = []
        if isinstance(follows, AfterDamageRoll) and follows.automatic:
            mine = blow.by == self._actor
            tally = (
                self._tally(fork, "hit", blow.victim) if mine else self._tally(fork, "opportunity", blow.by)
            )
            results.append((tally, True))
        if check is None:
            results.append((self._tally(fork, "blow", blow.by), blow.result != "down"))
        elif blow.by == self._actor:
            if fork.state.rules.called_shots:
                results.append((self._tally(fork, "wound", blow.victim), blow.result == "wounded"))
            kill = self._tally(fork, "kill", blow.victim)
            kill.cases[check] += mass
            results.append((kill, blow.result == "down"))
        for tally, happened in results:
            if happened:
                tally.yes += mass
            else:
                tally.no += mass

    def _chance_of(self, mark: Mark, happens: bool = True) -> float:
        yes = sum(mass for marks, mass in self._ends if (mark in marks) == happens)
        return _share(yes, sum(mass for marks, mass in self._ends if (mark in marks) != happens))

    def _link(self, tally: _Tally) -> Link:
        reached = tally.yes + tally.no
        ranked = sorted(tally.cases.items(), key=lambda case: -case[1])
        cases = tuple(Case(min(1.0, mass / reached), check) for check, mass in ranked if mass)
        # Sums of floats drift by a few parts in 1e16; no link is skipped as rarely as one time in 1e12.
        reached = 1.0 if reached > 1 - 1e-12 else reached
        return Link(tally.kind, tally.other, tally.at, reached, _share(tally.yes, tally.no), cases)

    def forecast(self) -> Forecast:
        last = {"hit": 1, "wound": 2, "kill": 3}
        tallies = sorted(self._tallies.values(), key=lambda tally: last.get(tally.kind, 0))
        return Forecast(
            links=tuple(self._link(tally) for tally in tallies if tally.yes or tally.no),
            assumptions=tuple(Assumption(*key, answer) for key, answer in self._branches.assumed.items()),
            completes=self._chance_of("stopped", happens=False),
            lands=self._chance_of("landed"),
            wounds=self._chance_of("wounded"),
            kills=self._chance_of("killed"),
            breaks=self._chance_of("broke"),
            exposed=self._chance_of("exposed"),
            falls=self._chance_of("fell"),
            damage_dealt=self._lost[self._branches.target or ""],
            damage_taken=self._lost[self._actor],
        )
