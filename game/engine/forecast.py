"""The exact chances of a plan, counted over its branches."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from math import nextafter
from typing import NamedTuple

from msgspec.structs import replace

from game.engine.branches import Answerer, Branches, Fork, Mark, Result, damage_odds
from game.engine.chances import Assumption, Case, Forecast, Link, LinkKind
from game.engine.even import odds_of, passing
from game.engine.spreads import UNHURT, Damage, Mixture, Slow, Spread, blend, felled
from game.model.checks import FAIL, Amount, Check, Contest, Odds, Trial
from game.model.frames import AfterBurnRoll, AfterDamageRoll
from game.model.grid import Square
from game.model.orders import Order, Strike
from game.model.state import State
from game.rules.attacks import dealt

_SAVES_TO_A_PAUSE = 500


def default_answer(state: State) -> str:
    assert state.question
    return state.question.options[0]


def forecast(state: State, orders: Sequence[Order], answerer: Answerer = default_answer) -> Forecast:
    """What may come of giving the acting fighter `orders`, each in turn for as long as they are legal.

    `answerer` is asked once for each reaction, and its answer is assumed wherever that question comes up.
    In the middle of an order, and with no `orders`, it is the forecast for the rest of that order.
    """
    return next(found for found in forecasting(state, orders, answerer) if found)


def forecasting(
    state: State, orders: Sequence[Order], answerer: Answerer, even: bool = False
) -> Iterator[Forecast | None]:
    """`forecast` a little at a time, for a window that must not stall: None until it is done.

    With `even` dice every chance is 0 or 1.
    """
    if any(isinstance(order, Strike) for order in orders[:-1]):
        # `lands`, `kills` and the links of a hit could not say which strike they meant.
        raise ValueError("a forecast covers one strike, at the end of its plan")
    branches = Branches(state, orders, answerer)
    yield from branches.grow()
    count = _Count(state, branches, even)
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
    damage: Amount | None = None
    damages: set[Amount] = field(default_factory=set)


class _Hurts(NamedTuple):
    """What a stream of chance knows that its fork does not.

    Streams merge only if they differ in one fighter's hit points, so the fighters' spreads stay independent.
    """

    wounds: int
    """To the acting fighter's torso."""
    last: str
    """The fighter who was hurt last, whose spread the stream carries."""
    others: tuple[tuple[str, Spread], ...] = ()


class _Stream:
    __slots__ = ("mass", "mixture")

    def __init__(self) -> None:
        self.mass = 0.0
        self.mixture: Mixture = defaultdict(float)


class _Count:
    """Pours the whole chance in at the start, and follows it down every branch."""

    def __init__(self, state: State, branches: Branches, even: bool) -> None:
        self._even = even
        self._start, self._branches, self._actor = state, branches, branches.actor
        self._tallies: dict[Hashable, _Tally] = {}
        self._ends: list[tuple[frozenset[Mark], float]] = []
        self._dealt = self._taken = 0.0
        self._streams: dict[Fork, dict[_Hurts, _Stream]] = {}
        self._waiting: list[tuple[int, Fork]] = []
        self._damages: dict[Hashable, dict[Result, Damage]] = {}
        self._send((branches.forks[0], 0), _Hurts(0, self._actor), 1.0, Spread(state.actor.health.hp))

    def pour(self) -> Iterator[None]:
        while self._waiting:
            _, fork = heappop(self._waiting)
            for hurts, stream in self._streams.pop(fork).items():
                spread = yield from blend(stream.mixture, stream.mass)
                if "over" in fork.marks:
                    self._end(fork, {**dict(hurts.others), hurts.last: spread}, stream.mass)
                elif fork.harm:
                    yield from self._suffer(fork, hurts, spread, stream.mass)
                else:
                    yield from self._roll(fork, hurts, spread, stream.mass)
                yield

    def _send(
        self,
        lead: tuple[Fork, int],
        hurts: _Hurts,
        mass: float,
        spread: Spread,
        damage: Damage = UNHURT,
        weight: float | None = None,
    ) -> None:
        """`mass` is what is left of `weight` once the damage is dealt."""
        fork, wounds = lead
        if not mass:
            return
        while onward := fork.onward:
            fork, wounds = onward[0], wounds + onward[1]
        if fork not in self._streams:
            self._streams[fork] = defaultdict(_Stream)
            heappush(self._waiting, (-fork.rank, fork))
        if wounds or not fork.leads:
            hurts = _Hurts(hurts.wounds + wounds if fork.leads else 0, hurts.last, hurts.others)
        stream = self._streams[fork][hurts]
        stream.mass += mass
        stream.mixture[spread, damage] += weight or mass

    def _end(self, fork: Fork, spreads: dict[str, Spread], mass: float) -> None:
        self._ends.append((fork.marks, mass))
        for unit, spread in spreads.items():
            if unit == self._actor:
                self._taken += mass * spread.mean
            elif fork.state.fighters[unit].profile.team != self._start.actor.profile.team:
                self._dealt += mass * spread.mean

    def _roll(self, fork: Fork, hurts: _Hurts, spread: Spread, mass: float) -> Iterator[None]:
        assert fork.asked
        check = self._branches.check(fork.asked, hurts.wounds)
        odds = odds_of(check, self._even)
        if not isinstance(check, Amount):
            self._note_check(fork, check, mass, 1 - dict(odds).get(FAIL, 0.0))
        for outcome, share in odds:
            lead = fork.leads.get(outcome) or (yield from self._branches.lead(fork, outcome))
            self._send(lead, hurts, mass * share, spread)

    def _suffer(self, fork: Fork, hurts: _Hurts, spread: Spread, mass: float) -> Iterator[None]:
        assert fork.harm
        unit = fork.harm.unit
        if unit != hurts.last:
            others = {**dict(hurts.others), hurts.last: spread}
            unhurt = self._start.fighters.get(unit) or fork.state.fighters[unit]
            spread = others.pop(unit, Spread(unhurt.health.hp))
            hurts = _Hurts(hurts.wounds, unit, tuple(others.items()))
        check = self._branches.check(fork.asked, hurts.wounds) if fork.asked else None
        save = self._branches.check(fork.save, hurts.wounds) if fork.save else None
        assert not isinstance(check, Trial | Contest) and not isinstance(save, Amount | Contest)
        key = check or fork.harm.damage, save
        if key not in self._damages:
            odds = self._damage_odds(check) if check else ((fork.harm.damage, 1.0),)
            self._damages[key] = yield from _by_result(odds, save, self._even)
        damages, masses = self._damages[key], dict[Result, float]()
        for result, damage in damages.items():
            if result not in fork.leads:
                continue
            if result == "down":
                masses[result] = mass * spread.falling(damage)
                self._send(fork.leads[result], hurts, masses[result], felled(spread.hp))
            else:
                masses[result] = mass * spread.surviving(damage)
                self._send(fork.leads[result], hurts, masses[result], spread, damage, mass)
        if fork.took_blow or check:
            self._note_blow(fork, check, masses)
        if save and fork.harm.by == self._actor and self._is_own_blow(fork):
            yield from self._note_saves(fork, save, damages["down"], spread, mass)

    # Links

    def _tally(self, fork: Fork, kind: LinkKind, other: str) -> _Tally:
        at = fork.state.fighters[self._actor].at
        key = kind, other, at if kind in ("engagement", "fire") else fork.given
        return self._tallies.get(key) or self._tallies.setdefault(key, _Tally(kind, other, at))

    def _attack_tally(self, fork: Fork, attacker: str, target: str) -> _Tally:
        if attacker == self._actor:
            return self._tally(fork, "hit", target)
        return self._tally(fork, "opportunity" if target == self._actor else "assist", attacker)

    def _note_check(self, fork: Fork, check: Trial | Contest, mass: float, passes: float) -> None:
        roll = check.rolls[0]
        other = check.second.unit if isinstance(check, Contest) else check.other
        if roll.kind == "attack":
            tally = self._attack_tally(fork, roll.unit, other)
        elif roll.unit == self._actor and roll.kind != "confirm":
            tally = self._tally(fork, roll.kind, other)
        elif other == self._actor and isinstance(check, Contest):
            tally, passes = self._tally(fork, roll.kind, roll.unit), 1 - passes
        else:
            return
        tally.yes += mass * passes
        tally.no += mass * (1 - passes)
        tally.cases[check] += mass

    def _damage_odds(self, check: Amount) -> Odds:
        return ((dealt(odds_of(check, True)[0][0]), 1.0),) if self._even else damage_odds(check)

    def _is_own_blow(self, fork: Fork) -> bool:
        follows = fork.state.agenda.frames[1]
        return isinstance(follows, AfterDamageRoll) and follows.attack.attacker == self._actor

    def _note_blow(self, fork: Fork, check: Amount | None, masses: dict[Result, float]) -> None:
        assert fork.harm
        victim, by, follows = fork.harm.unit, fork.harm.by, fork.state.agenda.frames[1]
        links: list[tuple[_Tally, tuple[Result, ...]]] = []
        if check and isinstance(follows, AfterDamageRoll):
            attack = self._attack_tally(fork, by, victim)
            attack.damages.add(check)
            if not attack.damage or check.roll.count < attack.damage.roll.count:
                attack.damage = check
            if follows.automatic:
                links.append((attack, tuple(masses)))
        if check and isinstance(follows, AfterBurnRoll):
            fire = self._tally(fork, "fire", victim)
            fire.cases[check] += sum(masses.values())
            links.append((fire, ("down",)))
        elif fork.took_blow and victim == self._actor:
            links.append((self._tally(fork, "blow", by), ("standing", "unwounded", "wounded")))
        elif check and self._is_own_blow(fork):
            if fork.state.rules.called_shots:
                links.append((self._tally(fork, "wound", victim), ("wounded",)))
            kill = self._tally(fork, "kill", victim)
            kill.cases[check] += sum(masses.values())
            links.append((kill, ("down",)))
        for tally, results in links:
            tally.yes += sum(mass for result, mass in masses.items() if result in results)
            tally.no += sum(mass for result, mass in masses.items() if result not in results)

    def _note_saves(self, fork: Fork, save: Trial, damage: Damage, spread: Spread, mass: float) -> Slow[None]:
        cases = self._tally(fork, "wound", save.roll.unit).cases
        for amount, share in enumerate(spread.standing(damage), damage.least):
            cases[_against(save, amount)] += mass * share
            if amount % _SAVES_TO_A_PAUSE == 0:
                yield

    # The forecast

    def _chance_of(self, mark: Mark, happens: bool = True) -> float:
        yes = sum(mass for marks, mass in self._ends if (mark in marks) == happens)
        return _share(yes, sum(mass for marks, mass in self._ends if (mark in marks) != happens))

    def _link(self, tally: _Tally) -> Link:
        reached = tally.yes + tally.no
        ranked = sorted(tally.cases.items(), key=lambda case: -case[1])
        cases = tuple(Case(min(1.0, mass / reached), check) for check, mass in ranked if mass)
        # Sums of floats drift by a few parts in 1e16; no link is skipped as rarely as one time in 1e12.
        reached = 1.0 if reached > 1 - 1e-12 else reached
        chance = _share(tally.yes, tally.no)
        return Link(
            tally.kind, tally.other, tally.at, reached, chance, cases, tally.damage, self._deals(tally)
        )

    def _deals(self, tally: _Tally) -> tuple[int, int] | None:
        if not tally.damage:
            return None
        ordinary = (each for each in tally.damages if each.roll.count == tally.damage.roll.count)
        amounts = [amount for each in ordinary for amount, _share in self._damage_odds(each)]
        return min(amounts), max(amounts)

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
            damage_dealt=self._dealt,
            damage_taken=self._taken,
            floors=self._chance_of("floored"),
        )


def _against(save: Trial, damage: int) -> Trial:
    """A stand-in's save, as it is for this much damage."""
    return replace(save, against=tuple([(why, damage if why == "damage" else n) for why, n in save.against]))


def _by_result(odds: Odds, save: Trial | None, even: bool) -> Slow[dict[Result, Damage]]:
    """The damage that each result of a blow may come from."""
    whole = Damage(odds)
    if not save:
        return {"standing": whole, "down": whole}
    saved, failed = [], []
    for amount, share in odds:
        passes = passing(_against(save, amount), even)
        saved.append((amount, share * passes))
        failed.append((amount, share * (1 - passes)))
        if amount % _SAVES_TO_A_PAUSE == 0:
            yield
    return {"unwounded": Damage(tuple(saved)), "wounded": Damage(tuple(failed)), "down": whole}
