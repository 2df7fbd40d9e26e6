"""The ways a fighter can get about this turn, sorted by the opportunities and wards that each runs into."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from game.ai.evaluation.odds import duel, next_blow
from game.ai.evaluation.outlook import Outlook, Situation
from game.ai.evaluation.threats import bearable_blow, passing
from game.ai.evaluation.weights import SEARCH, SETBACK
from game.ai.evaluation.worth import Stakes
from game.ai.space.bitboard import DIRECTIONS, Rings, Squares, Steps, cost_in, each, union
from game.ai.space.mobility import Mobility, is_host, threatened, warded_steps, without
from game.model.components import Health
from game.model.frames import Provoke
from game.model.orders import Order, Walk, WalkKind
from game.model.state import Fighter, State
from game.rules.distance import distance
from game.rules.orders import ORDERS
from game.rules.provoking import leaving_provokes, opportunists
from game.rules.reach import can_take_opportunity, has_opportunity
from game.rules.routes import Path
from game.rules.traits import knacks

_NEVER = float(10**6)
"""The cost of a blow that cannot be taken."""
_RISKED = 4
"""The nearest so many foes are each tried for a way round. The rest are avoided or run into together."""


class Sentry(Struct, frozen=True):
    foe: Fighter
    strikes: Squares
    """The squares that it is not safe to leave."""
    loss: float
    stops: float
    """The chance that its attack of opportunity ends the move."""
    wards: Steps | None


class WardInWay(Struct, frozen=True):
    """A ward in the way."""

    warder: Fighter
    passes: float
    held: float
    """The worth of the square where it would be held."""
    blow: float
    """The cost of taking the blow instead."""
    blow_stops: float
    """How much likelier the attacks still to come are to stop it, once it has."""
    drawn: float = 0.0
    """What it is worth to friends that the ward is spent, whether it holds or not."""


class Approach(Struct, frozen=True):
    kind: WalkKind | None
    """None stays where it is."""
    ends: Squares
    full: bool = False
    loss: float = 0.0
    stops: float = 0.0
    bars: tuple[WardInWay, ...] = ()
    rings: Rings | None = None
    steps: Steps | None = None


def before_next_turn(state: State, unit: str) -> list[Fighter]:
    """Those who act after this turn and before the next one of `unit`."""
    order = state.round.order
    place = order.index(state.turn.unit)
    coming = order[place + 1 :] + order[: place + 1]
    return [f for other in coming[: coming.index(unit)] if (f := state.fighters[other]).health.hp > 0]


def opportunity(state: State, stakes: Stakes, foe: Fighter, fighter: Fighter) -> tuple[float, float]:
    """What provoking this foe costs, and the chance that it fells or trips the fighter."""
    blow = next_blow(state.rules, foe, fighter)
    return stakes[fighter.id].of(blow), blow.kill + blow.wound * state.rules.called_shots / 2


def runs_the_gauntlet(
    state: State, stakes: Stakes, foes: list[Fighter], fighter: Fighter, hurt: int = 0
) -> float:
    """The chance that no attack of opportunity by these foes stops the fighter, once `hurt` so much."""
    fighter = replace(fighter, health=Health(fighter.health.hp - hurt, fighter.health.torso))
    return prod(1 - opportunity(state, stakes, foe, fighter)[1] for foe in foes)


class Approaches:
    def __init__(self, situation: Situation, mobility: Mobility, outlook: Outlook) -> None:
        self._situation, self._mobility, self._outlook = situation, mobility, outlook
        self._allowed = mobility.free & situation.squares & situation.leash
        self._provoked: dict[tuple[Fighter, Provoke], float] = {}
        self._staying = outlook.at(mobility.here)
        fighter = mobility.fighter
        found = (self._hazard(foe) for foe in mobility.heeded)
        self._hazards = sorted(
            (hazard for hazard in found if hazard), key=lambda h: distance(h.foe.position, fighter.position)
        )

    def opportunity(self, foe: Fighter, fighter: Fighter) -> tuple[float, float]:
        loss, stops = opportunity(self._mobility.state, self._situation.stakes, foe, fighter)
        return loss * self._situation.nerve * self._situation.weights.risk, stops

    def provoked(self, fighter: Fighter, kind: str, target: str = "") -> float:
        """What the attacks of opportunity that this order provokes would cost it."""
        loss = 0.0
        for provocation in ORDERS[kind].provocation(fighter, target):
            if (fighter, provocation) not in self._provoked:
                foes = opportunists(self._mobility.state, fighter, provocation)
                self._provoked[fighter, provocation] = sum(
                    [self.opportunity(foe, fighter)[0] for foe in foes]
                )
            loss += self._provoked[fighter, provocation]
        return loss

    def _hazard(self, foe: Fighter) -> Sentry | None:
        mobility = self._mobility
        state, fighter, board = mobility.state, mobility.fighter, mobility.bitboard
        if distance(foe.position, fighter.position) > self._situation.most * 5 / 2 + foe.reach.outer + 5:
            return None
        strikes, loss, stops = 0, 0.0, 0.0
        if mobility.most and has_opportunity(foe) and foe.id not in state.turn.offered:
            strikes = threatened(state.grid, board.span, foe.reach, foe.position)
            if strikes & mobility.here and not can_take_opportunity(state, foe, fighter):
                strikes ^= mobility.here
            loss, stops = self.opportunity(foe, fighter)
        wards = warded_steps(state.grid, board.span, foe) if foe.ward else None
        return Sentry(foe, strikes, loss, stops, wards) if strikes or wards else None

    def _bar(
        self, warder: Fighter, passes: float, held_at: Squares, met: Iterable[Sentry] = (), path: Path = ()
    ) -> WardInWay:
        situation, state, fighter = self._situation, self._mobility.state, self._mobility.fighter
        hp, blow, stops = fighter.health.hp, _NEVER, 0.0
        if damage := bearable_blow(state, fighter, warder, path):
            blow = situation.stakes[fighter.id].of_damage(hp, damage) * situation.nerve
            foes = [hazard.foe for hazard in met if hazard.strikes]
            whole, hurt = (runs_the_gauntlet(state, situation.stakes, foes, fighter, d) for d in (0, damage))
            stops = 1 - hurt / whole if whole else 0.0
        provokes = any(hazard.foe is warder and hazard.strikes for hazard in met)
        held = self._outlook.at(held_at) if held_at & situation.squares else self._staying
        return WardInWay(warder, passes, held, blow, stops, self._spending(warder, provokes))

    def _spending(self, warder: Fighter, provokes: bool) -> float:
        """What drawing this ward, and its last opportunity, does for a better friend who comes next."""
        state, stakes, fighter = self._mobility.state, self._situation.stakes, self._mobility.fighter
        # Nobody can keep a ward from a swarm, and any friend is better than it.
        fouls, best = knacks(fighter.profile).fouls_wards, 0.0
        for friend in before_next_turn(state, warder.id):
            gap = distance(friend.position, warder.position)
            if (
                friend.profile.team == fighter.profile.team
                and friend.id != fighter.id
                and 0 < friend.reach.outer < gap <= 2 * friend.profile.speed + friend.reach.outer
                and (
                    fouls
                    or stakes.turn_worth(friend.id) > SEARCH.lesser_friend * stakes.turn_worth(fighter.id)
                )
            ):
                gain = stakes.turn_worth(friend.id) * (1 - passing(friend, warder, 2))
                if provokes and warder.stance.opportunities == 1 and gap > warder.reach.outer:
                    gain += opportunity(state, stakes, warder, friend)[0]
                best = max(best, gain)
        if fouls:
            return best + SETBACK.ward_lost * stakes[warder.id].turn
        return best * SEARCH.ward_drawn

    def settle(self, way: Approach, worth: float) -> float:
        """What setting out this way is worth, if getting there is worth `worth`."""
        for bar in way.bars:
            through = worth - bar.blow - bar.blow_stops * max(0.0, worth - self._staying + bar.blow)
            worth = max(bar.passes * worth + (1 - bar.passes) * bar.held, through) + bar.drawn
        if way.stops and worth > self._staying:
            worth -= way.stops * (worth - self._staying)
        return worth - way.loss

    def order(self, way: Approach, to: Squares) -> tuple[Order, ...]:
        board = self._mobility.bitboard
        if way.kind is None:
            return ()
        return (Walk(way.kind, board.path(way.rings, to, way.steps) if way.rings else (board.square(to),)),)

    def closest(self, way: Approach, squares: Squares) -> Squares:
        if way.rings:
            squares &= way.rings[cost_in(way.rings, squares)]
        return next(each(squares))

    def on_the_spot(self) -> list[Approach]:
        """Staying, and each kind of step."""
        mobility, fighter = self._mobility, self._mobility.fighter
        found, steps = [Approach(None, mobility.here)], mobility.sidesteps() & self._allowed
        for one in each(steps) if any(hazard.wards for hazard in self._hazards) else ():
            if warders := self._warders(fighter.at, mobility.bitboard.square(one)):
                path = (fighter.at, mobility.bitboard.square(one))
                bars = tuple(self._bar(w, passing(fighter, w, 1), mobility.here, (), path) for w in warders)
                found.append(Approach("step", one, loss=SEARCH.step, bars=bars))
                steps ^= one
        return [*found, Approach("step", steps, loss=SEARCH.step)] if steps else found

    def _warders(self, start: tuple[int, int], to: tuple[int, int]) -> list[Fighter]:
        direction, bit = (
            DIRECTIONS.index((to[0] - start[0], to[1] - start[1])),
            self._mobility.bitboard.bit(start),
        )
        return [hazard.foe for hazard in self._hazards if hazard.wards and hazard.wards[direction] & bit]

    def charging(self, lane: Path, target: Fighter) -> Approach | None:
        mobility, fighter, board = self._mobility, self._mobility.fighter, self._mobility.bitboard
        if not board.bit(lane[-1]) & self._allowed or board.of(lane) & mobility.burning:
            return None
        left = mobility.here | board.of(lane[:-1])
        met = [hazard for hazard in self._heeding("charge") if hazard.strikes & left]
        bars: dict[str, WardInWay] = {}
        for start, to in zip((fighter.at, *lane), lane, strict=False):
            for warder in self._warders(start, to):
                if warder.id not in bars:
                    passes = passing(fighter, warder, len(lane), target.id)
                    bars[warder.id] = self._bar(
                        warder, passes, board.bit(start), met, (start, *lane[lane.index(to) :])
                    )
        loss, stops = _risk(met)
        own = self._situation.stakes[fighter.id]
        for hazard in met:
            blows = duel(mobility.state.rules, hazard.foe, fighter)
            loss += (own.of(blows.against_charge) - own.of(blows.plain)) * self._situation.nerve
        # Its guard is down for these attacks too.
        return Approach(
            None, board.bit(lane[-1]), True, loss * SEARCH.charge_risk, stops, tuple(bars.values())
        )

    def walks(self) -> list[Approach]:
        mobility = self._mobility
        if not (mobility.most and self._situation.most):
            return []
        found = list(self._sorted_by_risk("move", self._heeding("move")))
        if mobility.most > mobility.stride and any(
            hazard.strikes & mobility.here for hazard in self._hazards
        ):
            found += self._sorted_by_risk("withdraw", self._heeding("withdraw"))
        return found

    def _heeding(self, kind: str) -> list[Sentry]:
        """The foes in the way, with only the squares that it provokes to leave in this kind of move."""
        fighter, here = self._mobility.fighter, self._mobility.here
        unsafe = here * leaving_provokes(fighter, kind, 0) | ~here * leaving_provokes(fighter, kind, 1)
        return (
            self._hazards if unsafe == -1 else [replace(h, strikes=h.strikes & unsafe) for h in self._hazards]
        )

    def _sorted_by_risk(self, kind: WalkKind, hazards: list[Sentry]) -> Iterator[Approach]:
        mobility, board, fighter = self._mobility, self._mobility.bitboard, self._mobility.fighter
        forced = [hazard for hazard in hazards if hazard.strikes & mobility.here]
        hazards = [replace(h, strikes=0, loss=0.0, stops=0.0) if h in forced else h for h in hazards]
        hazards = [hazard for hazard in hazards if hazard.strikes or hazard.wards]
        most = min(mobility.most, self._situation.most)
        anywhere, ends = mobility.flood(most), self._allowed & ~mobility.here
        near = union(anywhere[: mobility.stride + 1]) & ends if kind == "move" else 0
        far = union(anywhere) & ends if mobility.most > mobility.stride else 0
        turn = mobility.state.turn
        dithers = turn.moved and turn.standard and not (turn.held_by or turn.offered)
        effort = SEARCH.second_walk if dithers else SEARCH.walk
        edges = [union(hazard.wards) if hazard.wards else 0 for hazard in hazards]
        tried: list[tuple[Squares, Squares, set[int]]] = []
        for risked, warded in _risks(hazards, 2 + bool(self._situation.race) - is_host(mobility.state)):
            unsafe, heeded = 0, set()
            for number, hazard in enumerate(hazards):
                if number not in risked:
                    unsafe |= hazard.strikes
                if hazard.wards and not (warded and number in risked):
                    heeded.add(number)
            if not _frees(tried, unsafe, heeded, edges):
                continue
            steps = mobility.steps
            for number in heeded:
                steps = without(steps, hazards[number].wards or ())
            if unsafe:
                safe = board.room & ~unsafe
                steps = tuple([may & safe for may in steps])
            rings = anywhere
            if steps is not mobility.steps:
                rings = board.flood(mobility.here, most if far else mobility.stride, mobility.shut, steps)
            reached = union(rings)
            tried.append((reached, reached & unsafe, heeded))
            one, two = union(rings[: mobility.stride + 1]) & near, reached & far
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
                    yield Approach(kind, squares, full, loss + effort, stops, bars, rings, steps)
            if not near | far:
                return

    def _first_met(self, rings: Rings, wards: Steps) -> Squares:
        edge = union(wards) & self._mobility.free
        return next((next(each(ring & edge)) for ring in rings if ring & edge), self._mobility.here)


def _frees(
    tried: list[tuple[Squares, Squares, set[int]]], unsafe: Squares, heeded: set[int], edges: list[Squares]
) -> bool:
    """Whether it may get farther than on every try so far, by some step that each of those forbade.

    A try is the squares that it got to, those of them that it would not leave, and the wards that it heeded.
    """
    for reached, stuck, barring in tried:
        for number in barring - heeded:
            stuck |= reached & edges[number]
        if stuck & unsafe == stuck:
            return False
    return True


def _risk(hazards: Iterable[Sentry]) -> tuple[float, float]:
    loss, goes_on = 0.0, 1.0
    for hazard in hazards:
        loss, goes_on = loss + hazard.loss, goes_on * (1 - hazard.stops)
    return loss, 1 - goes_on


def _risks(hazards: list[Sentry], most: int) -> list[tuple[tuple[int, ...], bool]]:
    """Which hazards to run into, and whether their wards too, the mildest first."""
    few = range(min(_RISKED, len(hazards)))
    choices = [risked for count in range(most + 1) for risked in combinations(few, count)]
    if len(hazards) > most:
        choices += dict.fromkeys(tuple(range(count)) for count in (min(_RISKED, len(hazards)), len(hazards)))
    found = []
    for risked in choices:
        loss, wards = 0.0, 0
        for number in risked:
            loss, wards = loss + hazards[number].loss, wards + bool(hazards[number].wards)
        found.append((loss, risked, False))
        if wards:
            found.append((loss + SEARCH.ward_risk * wards, risked, True))
    return [(risked, warded) for _, risked, warded in sorted(found)]
