"""The ways a fighter can get about this turn, sorted by the opportunities and wards that each runs into."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from game.ai.footing import Footing, nearest, threatened, warded_steps, without
from game.ai.lattice import DIRECTIONS, Rings, Squares, Steps, cost_in, each, union
from game.ai.odds import duel
from game.ai.outlook import Outlook, Scene
from game.ai.threats import passing
from game.ai.worth import Stakes
from game.model.components import Health
from game.model.orders import Order, Walk, WalkKind
from game.model.state import Fighter, State
from game.rules.attacks import blow_damage, is_automatic
from game.rules.bonuses import held_over
from game.rules.distance import distance
from game.rules.reach import can_take_opportunity, has_opportunity
from game.rules.routes import Path

_RISKED = 4
"""The nearest so many foes are each tried for a way round. The rest are avoided or run into together."""


class Hazard(NamedTuple):
    foe: Fighter
    strikes: Squares
    """The squares that it is not safe to leave."""
    loss: float
    stops: float
    """The chance that its attack of opportunity ends the move."""
    wards: Steps | None


class Bar(NamedTuple):
    """A ward in the way."""

    warder: Fighter
    passes: float
    held: float
    """The worth of the square where it would be held."""
    blow: float
    """The cost of taking the blow instead."""
    blow_stops: float
    """How much likelier the attacks still to come are to stop it, once it has."""


class Way(NamedTuple):
    kind: WalkKind | None
    """None stays where it is."""
    ends: Squares
    full: bool = False
    loss: float = 0.0
    stops: float = 0.0
    bars: tuple[Bar, ...] = ()
    rings: Rings | None = None
    steps: Steps | None = None


def before_next_turn(state: State, unit: str) -> list[Fighter]:
    """Those who act after this turn and before the next one of `unit`."""
    order = state.round.order
    place = order.index(state.turn.unit)
    coming = order[place + 1 :] + order[: place + 1]
    return [f for other in coming[: coming.index(unit)] if not (f := state.fighters[other]).down]


def opportunity(state: State, stakes: Stakes, foe: Fighter, fighter: Fighter) -> tuple[float, float]:
    """What provoking this foe costs, and the chance that it fells or trips the fighter."""
    blows = duel(state.rules, foe, fighter)
    toll = blows.with_advantage if held_over(foe, fighter) else blows.plain
    if is_automatic(foe, fighter):
        toll = blows.automatic
    return stakes[fighter.id].of(toll), toll.kill + toll.wound * state.rules.called_shots / 2


def runs_the_gauntlet(
    state: State, stakes: Stakes, foes: list[Fighter], fighter: Fighter, hurt: int = 0
) -> float:
    """The chance that no attack of opportunity by these foes stops the fighter, once `hurt` so much."""
    fighter = replace(fighter, health=Health(fighter.health.hp - hurt, fighter.health.torso))
    return prod(1 - opportunity(state, stakes, foe, fighter)[1] for foe in foes)


class Ways:
    def __init__(self, scene: Scene, footing: Footing, outlook: Outlook) -> None:
        self._scene, self._footing, self._outlook = scene, footing, outlook
        self._allowed = footing.free & scene.squares & scene.leash
        self._staying = outlook.at(footing.here)
        fighter = footing.fighter
        found = (self._hazard(foe) for foe in nearest(fighter, footing.foes))
        self._hazards = sorted(
            (hazard for hazard in found if hazard), key=lambda h: distance(h.foe.position, fighter.position)
        )

    def opportunity(self, foe: Fighter, fighter: Fighter) -> tuple[float, float]:
        loss, stops = opportunity(self._footing.state, self._scene.stakes, foe, fighter)
        return loss * self._scene.nerve * self._scene.doctrine.risk, stops

    def provoked(self, fighter: Fighter) -> float:
        """What an act that provokes everyone would cost it."""
        state = self._footing.state
        foes = (foe for foe in self._footing.foes if can_take_opportunity(state, foe, fighter))
        return sum([self.opportunity(foe, fighter)[0] for foe in foes])

    def _hazard(self, foe: Fighter) -> Hazard | None:
        footing = self._footing
        state, fighter, board = footing.state, footing.fighter, footing.lattice
        if distance(foe.position, fighter.position) > self._scene.most * 2.5 + foe.reach.outer + 5:
            return None
        strikes, loss, stops = 0, 0.0, 0.0
        if footing.most and has_opportunity(foe) and foe.id not in state.turn.offered:
            strikes = threatened(state.grid, board.span, foe.reach, foe.position)
            if strikes & footing.here and not can_take_opportunity(state, foe, fighter):
                strikes ^= footing.here
            loss, stops = self.opportunity(foe, fighter)
        wards = warded_steps(state.grid, board, foe) if foe.ward else None
        return Hazard(foe, strikes, loss, stops, wards) if strikes or wards else None

    def _bar(self, warder: Fighter, passes: float, held_at: Squares, met: Iterable[Hazard] = ()) -> Bar:
        scene, state, fighter = self._scene, self._footing.state, self._footing.fighter
        damage, hp, blow, stops = blow_damage(warder), fighter.health.hp, 1e6, 0.0
        if state.rules.take_the_blow and damage < hp:
            blow = scene.stakes[fighter.id].of_damage(hp, damage) * scene.nerve
            foes = [hazard.foe for hazard in met if hazard.strikes]
            whole, hurt = (runs_the_gauntlet(state, scene.stakes, foes, fighter, d) for d in (0, damage))
            stops = 1 - hurt / whole if whole else 0.0
        held = self._outlook.at(held_at) if held_at & scene.squares else self._staying
        return Bar(warder, passes, held + self._spending(warder), blow, stops)

    def _spending(self, warder: Fighter) -> float:
        """What drawing this ward does for a better friend who comes before it can be readied again."""
        stakes, fighter = self._scene.stakes, self._footing.fighter
        gains = [
            (stakes.errand_worth(friend.id) - stakes.errand_worth(fighter.id))
            * (1 - passing(friend, warder, 2))
            for friend in before_next_turn(self._footing.state, warder.id)
            if friend.profile.team == fighter.profile.team
            and friend.reach.outer
            and distance(friend.position, warder.position) <= 2 * friend.profile.speed + friend.reach.outer
        ]
        return max([0.0, *gains])

    def settle(self, way: Way, worth: float) -> float:
        """What setting out this way is worth, if getting there is worth `worth`."""
        for bar in way.bars:
            through = worth - bar.blow - bar.blow_stops * max(0.0, worth - self._staying + bar.blow)
            worth = max(bar.passes * worth + (1 - bar.passes) * bar.held, through)
        if way.stops and worth > self._staying:
            worth -= way.stops * (worth - self._staying)
        return worth - way.loss

    def order(self, way: Way, to: Squares) -> tuple[Order, ...]:
        board = self._footing.lattice
        if way.kind is None:
            return ()
        return (Walk(way.kind, board.path(way.rings, to, way.steps) if way.rings else (board.square(to),)),)

    def closest(self, way: Way, squares: Squares) -> Squares:
        if way.rings:
            squares &= way.rings[cost_in(way.rings, squares)]
        return next(each(squares))

    def on_the_spot(self) -> list[Way]:
        """Staying, and each kind of step."""
        footing, fighter = self._footing, self._footing.fighter
        found, steps = [Way(None, footing.here)], footing.sidesteps() & self._allowed
        for one in each(steps) if any(hazard.wards for hazard in self._hazards) else ():
            if warders := self._warders(fighter.at, footing.lattice.square(one)):
                bars = tuple(self._bar(w, passing(fighter, w, 1), footing.here) for w in warders)
                found.append(Way("step", one, loss=0.01, bars=bars))
                steps ^= one
        return [*found, Way("step", steps, loss=0.01)] if steps else found

    def _warders(self, start: tuple[int, int], to: tuple[int, int]) -> list[Fighter]:
        direction, bit = (
            DIRECTIONS.index((to[0] - start[0], to[1] - start[1])),
            self._footing.lattice.bit(start),
        )
        return [hazard.foe for hazard in self._hazards if hazard.wards and hazard.wards[direction] & bit]

    def charging(self, lane: Path, target: Fighter) -> Way | None:
        footing, fighter, board = self._footing, self._footing.fighter, self._footing.lattice
        if not board.bit(lane[-1]) & self._allowed:
            return None
        left = footing.here | board.of(lane[:-1])
        met = [hazard for hazard in self._hazards if hazard.strikes & left]
        bars: dict[str, Bar] = {}
        for start, to in zip((fighter.at, *lane), lane, strict=False):
            for warder in self._warders(start, to):
                if warder.id not in bars:
                    passes = passing(fighter, warder, len(lane), target.id)
                    bars[warder.id] = self._bar(warder, passes, board.bit(start), met)
        loss, stops = _risk(met)
        # Its guard is down for these attacks too.
        return Way(None, board.bit(lane[-1]), True, loss * 1.2, stops, tuple(bars.values()))

    def walks(self) -> list[Way]:
        footing = self._footing
        if not footing.most:
            return []
        found = list(self._sorted_by_risk("move", self._hazards))
        if footing.most > footing.stride and any(hazard.strikes & footing.here for hazard in self._hazards):
            after = [hazard._replace(strikes=hazard.strikes & ~footing.here) for hazard in self._hazards]
            found += self._sorted_by_risk("withdraw", after)
        return found

    def _sorted_by_risk(self, kind: WalkKind, hazards: list[Hazard]) -> Iterator[Way]:
        footing, board, fighter = self._footing, self._footing.lattice, self._footing.fighter
        forced = [hazard for hazard in hazards if hazard.strikes & footing.here]
        hazards = [h._replace(strikes=0, loss=0.0, stops=0.0) if h in forced else h for h in hazards]
        hazards = [hazard for hazard in hazards if hazard.strikes or hazard.wards]
        anywhere, ends = footing.flood(footing.most), self._allowed & ~footing.here
        near = union(anywhere[: footing.stride + 1]) & ends if kind == "move" else 0
        far = union(anywhere) & ends if footing.most > footing.stride else 0
        for risked, warded in _risks(hazards, 3 if self._scene.race else 2):
            steps, unsafe = footing.steps, 0
            for number, hazard in enumerate(hazards):
                if number not in risked:
                    unsafe |= hazard.strikes
                if hazard.wards and not (warded and number in risked):
                    steps = without(steps, hazard.wards)
            if unsafe:
                steps = tuple([may & ~unsafe for may in steps])
            rings = anywhere
            if steps is not footing.steps:
                rings = board.flood(
                    footing.here, footing.most if far else footing.stride, footing.shut, steps
                )
            one, two = union(rings[: footing.stride + 1]) & near, union(rings) & far
            near, far = near ^ one, far ^ two
            met = [hazards[number] for number in risked]
            loss, stops = _risk(forced + met)
            for squares, full in ((one, False), (two & ~one, True)):
                if squares:
                    length = fighter.profile.speed // 5 + 1 if full else 2
                    bars = tuple(
                        self._bar(
                            h.foe, passing(fighter, h.foe, length), self._first_met(rings, h.wards), met
                        )
                        for h in met
                        if warded and h.wards
                    )
                    yield Way(kind, squares, full, loss + 0.02, stops, bars, rings, steps)
            if not near | far:
                return

    def _first_met(self, rings: Rings, wards: Steps) -> Squares:
        edge = union(wards) & self._footing.free
        return next((next(each(ring & edge)) for ring in rings if ring & edge), self._footing.here)


def _risk(hazards: Iterable[Hazard]) -> tuple[float, float]:
    loss, goes_on = 0.0, 1.0
    for hazard in hazards:
        loss, goes_on = loss + hazard.loss, goes_on * (1 - hazard.stops)
    return loss, 1 - goes_on


def _risks(hazards: list[Hazard], most: int) -> list[tuple[tuple[int, ...], bool]]:
    """Which hazards to run into, and whether their wards too, the mildest first."""
    few = range(min(_RISKED, len(hazards)))
    choices = [risked for count in range(most + 1) for risked in combinations(few, count)]
    if len(hazards) > most:
        choices += dict.fromkeys(tuple(range(count)) for count in (min(_RISKED, len(hazards)), len(hazards)))
    found = []
    for risked in choices:
        loss, wards = sum(hazards[n].loss for n in risked), sum(bool(hazards[n].wards) for n in risked)
        found.append((loss, risked, False))
        if wards:
            found.append((loss + 1.5 * wards, risked, True))
    return [(risked, warded) for _, risked, warded in sorted(found)]
