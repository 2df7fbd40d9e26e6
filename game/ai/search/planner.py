"""Whole-turn plans, each with the worth to be expected of it."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from game.ai.evaluation.odds import duel
from game.ai.evaluation.outlook import EndPose, Outlook, Situation
from game.ai.evaluation.weights import MANOEUVRE, PROMISE, SEARCH, SETBACK
from game.ai.search.approaches import Approach, Approaches
from game.ai.search.strikes import Strikes, StrikeWorth
from game.ai.search.untaught import Rehearsal, promise, untaught
from game.ai.space.bitboard import Squares, each
from game.ai.space.mobility import Mobility, attention
from game.model.checks import chance
from game.model.components import Reach
from game.model.grid import space
from game.model.orders import Act, Order, Strike
from game.model.state import Fighter, State, Turn
from game.rules.actions import pay
from game.rules.distance import adjacent, distance
from game.rules.goals import in_zone
from game.rules.ground import lie_of_land
from game.rules.legality import refusal, strike_refusal
from game.rules.orders import ORDERS, OrderRule, cost_of, cost_of_kind, manoeuvre_check
from game.rules.orders.attacking import weapon_for
from game.rules.reach import engagement_lasts, is_flanking
from game.rules.routes import charge_lane
from game.rules.sight import has_cover

SPENT = Turn(standard=False, move=False)
_REHEARSED = 8
"""Squares and targets at which each untaught order is tried."""
_REHEARSED_IN_THE_OPEN = 2


class TurnPlan(Struct, frozen=True):
    worth: float
    orders: Callable[[], tuple[Order, ...]]
    """Without the `end`. Paths are traced only for the plans that are wanted."""
    way: Approach | None = None


def fixed(worth: float, *orders: Order) -> TurnPlan:
    return TurnPlan(worth, lambda: orders)


class TurnPlanner:
    """Plans for the fighter as it is armed in `footing`, which may be imagined."""

    def __init__(self, situation: Situation, mobility: Mobility, *, roaming: bool = True) -> None:
        self._situation, self._mobility = situation, mobility
        self._state, self._fighter = mobility.state, mobility.fighter
        self.outlook = Outlook(situation, mobility.fighter)
        self.approaches = Approaches(situation, mobility, self.outlook)
        self._strikes = Strikes(situation, mobility.state, self.approaches)
        self._all = self.approaches.on_the_spot() + (self.approaches.walks() if roaming else [])
        self._roaming = roaming
        unready = replace(self._fighter, ward=None)
        self._may_ward = not ORDERS["ward"].refusal(self._state, unready, Act("ward"))
        self._rehearsal: Rehearsal | None = None
        self._stood: dict[Squares, list[tuple[float, Approach, Squares, Turn]]] = {}
        self._blows: dict[str, float] = {}
        """The best plan's worth against each foe."""
        self._in_hand = -inf
        """The best blow so far. Other squares are tried against a foe only if they might beat it."""
        self._rests: dict[tuple[bool, bool], TurnPlan] = {}

    def plans(self) -> Iterator[TurnPlan]:
        """The best plan of each kind, and against each foe."""
        taught = list(self._taught())
        if self._roaming and self._fighter.arms == self._situation.mobility.fighter.arms:
            yield from self._untaught(max([plan.worth for plan in taught]))
        yield from taught

    def _taught(self) -> Iterator[TurnPlan]:
        state, fighter, turn = self._state, self._fighter, self._state.turn
        if fighter.grapple:
            yield from self._wrestling(state.fighters[fighter.grapple.other])
            return
        yield from self._quiet(turn)
        if fighter.health.torso and (paid := pay(turn, fighter, "full")):
            mended = self._situation.stakes[fighter.id].setbacks["winded"] * fighter.health.torso
            yield self._then(mended, (Act("recover"),), self._rest(paid))
        if pay(turn, fighter, "attack") and fighter.weapon.loaded:
            stakes = self._situation.stakes
            foes = self._mobility.heeded
            if quarry := stakes.objectives.quarry:
                foes = foes + [f for f in self._mobility.foes if f.id in quarry and f not in foes]
            for foe in sorted(foes, key=self._lure, reverse=True) if fighter.weapon.range else foes:
                yield from self._against(foe)
                if self._roaming and self._mobility.most > self._mobility.stride and fighter.reach.outer:
                    yield from self._charge(foe)

    def _lure(self, foe: Fighter) -> float:
        return self._situation.stakes[foe.id].of(duel(self._state.rules, self._fighter, foe).plain)

    def _after(self, turn: Turn, way: Approach) -> Turn | None:
        if way.kind is None or way.kind == "step":
            return turn
        return pay(turn, self._fighter, "full" if way.full else "move")

    def _poses(self, turn: Turn, way: Approach) -> tuple[EndPose, ...]:
        fighter = self._fighter
        if fighter.ward and way.kind is None:
            return ("ward",)
        poses: tuple[EndPose, ...] = ("plain",)
        if self._may_ward and pay(turn, fighter, cost_of_kind(fighter, "ward")):
            poses += ("ward",)
        return (*poses, "defend") if turn.standard and self._situation.would_defend else poses

    def _posing(self, pose: EndPose, way: Approach) -> tuple[Order, ...]:
        if pose == "defend" or (pose == "ward" and not (self._fighter.ward and way.kind is None)):
            return (Act(pose),)
        return ()

    def _quiet(self, turn: Turn) -> Iterator[TurnPlan]:
        """Plans with no blow in them: for each pose, the best with a move and the best without."""
        nudges = self._situation.nudges
        best: dict[tuple[EndPose, bool], tuple[float, Approach, Squares]] = {}
        for way in self._all:
            if left := self._after(turn, way):
                for pose in self._poses(left, way):
                    worth, squares = self.outlook.best(way.ends, pose)
                    worth, kind = self.approaches.settle(way, worth + nudges[pose]), (pose, bool(way.rings))
                    if kind not in best or worth > best[kind][0]:
                        best[kind] = worth, way, squares
        for (pose, _), (worth, way, squares) in best.items():
            yield self._going(worth, way, squares, self._posing(pose, way))

    def _rest(self, turn: Turn) -> TurnPlan:
        """The best way to finish a turn of which this much is left."""
        left = turn.standard, turn.move
        if left not in self._rests:
            self._rests[left] = max(self._quiet(turn), key=lambda plan: plan.worth)
        return self._rests[left]

    def _going(self, worth: float, way: Approach, squares: Squares, then: tuple[Order, ...]) -> TurnPlan:
        approaches = self.approaches
        return TurnPlan(worth, lambda: approaches.order(way, approaches.closest(way, squares)) + then, way)

    def _then(self, worth: float, first: tuple[Order, ...], rest: TurnPlan) -> TurnPlan:
        return TurnPlan(worth + rest.worth, lambda: first + rest.orders())

    @cached_property
    def _ways_to_strike(self) -> list[tuple[Approach, Turn]]:
        """The approaches that leave enough of the turn for an attack."""
        ways = [(way, self._after(self._state.turn, way)) for way in self._all]
        return [(way, turn) for way, turn in ways if turn and pay(turn, self._fighter, "attack")]

    def _stands(self, foe: Fighter) -> list[tuple[float, Approach, Squares, Turn]]:
        """The most promising squares to strike `foe` from, each with what the square itself is worth."""
        fighter, mobility, outlook = self._fighter, self._mobility, self.outlook
        ranged = fighter.weapon.range
        near = -1 if ranged else mobility.strike_squares(foe)
        if near in self._stood:
            return self._stood[near]
        found, seen, most = [], 0, attention(self._state)
        for way, turn in self._ways_to_strike:
            if not (squares := way.ends & near & ~seen):
                continue
            seen |= 0 if way.bars else squares
            ones = list(each(squares))
            if ranged and len(ones) > most:
                safest = self.approaches.closest(way, outlook.best(squares)[1])
                ones = [safest, *ones[:: len(ones) // (most // 2 + 1)]]
            found += [(self.approaches.settle(way, outlook.at(one)), way, one, turn) for one in ones]
        found.sort(key=lambda stand: (stand[2] != mobility.here, -stand[0]))
        self._stood[near] = found = found[: 2 * most if ranged else most]
        return found

    def _against(self, foe: Fighter) -> Iterator[TurnPlan]:
        state, fighter, board = self._state, self._fighter, self._mobility.bitboard
        best: dict[str, TurnPlan] = {}
        known: dict[tuple[object, ...], list[StrikeWorth]] = {}
        hope = 0.0
        for standing, way, square, turn in self._stands(foe):
            if "attack" in best and standing + hope <= max(best["attack"].worth, self._in_hand):
                break
            there = fighter.placed(board.square(square))
            if fighter.weapon.range:
                if strike_refusal(state, there, Strike("attack", foe.id)):
                    continue
                lie: object = (
                    self.approaches.provoked(there, "attack", foe.id),
                    engagement_lasts(state.grid, there, foe),
                    distance(there.position, foe.position) // fighter.weapon.range,
                )
            elif weapon := weapon_for(state, there, foe):
                lie = is_flanking(state, there, foe), weapon.id
            else:
                continue
            cover = has_cover(state, there, foe)
            height = lie_of_land(state.grid, there.position, foe.position)
            key = lie, cover, height, adjacent(there.position, foe.position), turn.move
            if key not in known:
                attack = self._strikes.attack(there, foe, turn)
                to_beat = max(attack.worth, self._in_hand - standing - SEARCH.rival)
                known[key] = [attack, *self._strikes.manoeuvres(there, foe, turn, to_beat)]
                hope = max(
                    hope, (attack.worth + attack.further) * SEARCH.most_gain * (1 + cover) + attack.silences
                )
            for blow in known[key]:
                plan = self._striking(blow, foe, way, square, turn)
                if blow.kind not in best or plan.worth > best[blow.kind].worth:
                    best[blow.kind] = plan
        if best:
            self._blows[foe.id] = max([plan.worth for plan in best.values()])
            self._in_hand = max(self._in_hand, self._blows[foe.id])
        yield from best.values()

    def _striking(
        self, blow: StrikeWorth, foe: Fighter, way: Approach, square: Squares, turn: Turn
    ) -> TurnPlan:
        fighter, unit = self._fighter, foe.profile.id
        paid, strike = pay(turn, fighter, "attack"), (Strike(blow.kind, unit),)
        assert paid
        worth, flurry = blow.worth + blow.silences * self.outlook.danger_from(unit, square), strike * 2
        if blow.kind == "grapple":
            return self._going(
                self.approaches.settle(way, worth + self.outlook.at(square)), way, square, strike
            )
        if way.kind is None:
            once = self._then(worth, strike, self._rest(paid))
            if not blow.further:
                return once
            return max(
                once, self._then(worth + blow.further, flurry, self._rest(SPENT)), key=lambda p: p.worth
            )
        most = worth + blow.further + self.outlook.at(square)
        orders: tuple[Order, ...] = flurry if blow.further else strike
        if "ward" in self._poses(paid, way) and (warding := worth + self.outlook.at(square, "ward")) > most:
            most, orders = warding, (*strike, Act("ward"))
        return self._going(self.approaches.settle(way, most), way, square, orders)

    def _untaught(self, to_beat: float) -> Iterator[TurnPlan]:
        """For each kind of order that only the engine knows, its best use, if that may reach `to_beat`."""
        state, fighter = self._state, self._fighter
        for rule in untaught(state.rules):
            if rule.suits(fighter) and pay(state.turn, fighter, rule.cost_for(fighter)):
                chances = islice(self._chances(rule), self._rehearsals)
                plans, tried = list[TurnPlan](), set[tuple[Order, float]]()
                for order, way, square, arrived in chances:
                    # Where it promises the same, it is tried only from the best square.
                    promised = promise(arrived, order) if isinstance(order, Strike) else inf
                    if promised < inf and (order, promised) in tried:
                        continue
                    if self._hope(order, way, square, arrived, promised) >= to_beat:
                        tried.add((order, promised))
                        plans += self._rehearsed(order, way, square, arrived)
                if plans:
                    yield max(plans, key=lambda plan: plan.worth)

    def _hope(self, order: Order, way: Approach, square: Squares, state: State, turns: float) -> float:
        """The most that a plan round this order is likely to be worth, if it promises so many `turns`."""
        fighter, stakes = state.actor, self._situation.stakes
        paid = pay(state.turn, fighter, cost_of(state, fighter, order))
        assert paid
        if turns == inf or not isinstance(order, Strike):
            return inf
        target = state.fighters[order.target]
        if any(in_zone(state, target, ground.goal.zone) for ground in stakes.objectives.grounds):
            return inf
        gain = turns * (stakes[target.id].turn + PROMISE.of_a_run * stakes.stake(target.id))
        if target.ward and stakes.runners:
            gain += SETBACK.ward_lost * max([runner.stake for runner in stakes.runners.values()])
        if way.kind is None:
            alone = gain + self._rest(paid).worth
        else:
            alone = self.approaches.settle(way, gain + self.outlook.at(square))
        if gain and pay(paid, fighter, "attack"):
            return max(alone, gain + self._blows.get(target.id, -inf))
        return alone

    @cached_property
    def _rehearsals(self) -> int:
        """Where an order is given from seldom matters, unless a foe is by a hazard or after ground."""
        mobility, stakes, grid = self._mobility, self._situation.stakes, self._state.grid
        if stakes.objectives.grounds or stakes.raiders:
            return _REHEARSED
        near = (space((foe.at[0] - 1, foe.at[1] - 1), foe.position.span + 2) for foe in mobility.heeded)
        hazards = grid.brinks | grid.fires
        return _REHEARSED if hazards and not all(map(hazards.isdisjoint, near)) else _REHEARSED_IN_THE_OPEN

    def _chances(self, rule: OrderRule) -> Iterator[tuple[Order, Approach, Squares, State]]:
        """Legal orders of a kind, each with a square to give it from and the position there, best first."""
        state, fighter, mobility = self._state, self._fighter, self._mobility
        board, reach = mobility.bitboard, Reach(0, max(5, fighter.reach.outer))
        foes = {foe.id: foe for foe in mobility.heeded}
        found = []
        for order in rule.candidates(state, fighter):
            near = mobility.here
            if isinstance(order, Strike):
                if order.target not in foes:
                    continue
                near |= board.striking(foes[order.target], reach)
            for way in self._all:
                turn = self._after(state.turn, way) if way.ends & near else None
                if turn and pay(turn, fighter, rule.cost_for(fighter)):
                    for one in each(way.ends & near):
                        worth = self.approaches.settle(way, self.outlook.at(one))
                        found.append((way.kind is not None, -worth, order, way, one, turn))
                    near &= ~way.ends
        for _, _, order, way, one, turn in sorted(found, key=lambda chance: chance[:2]):
            there = fighter.placed(board.square(one))
            if not rule.refusal(state, there, order):
                turn = replace(
                    turn, stepped=turn.stepped or way.kind == "step", moved=turn.moved or bool(way.rings)
                )
                arrived = replace(state.imagine(there), turn=turn)
                if not refusal(arrived, order):
                    yield order, way, one, arrived

    def _rehearsed(self, order: Order, way: Approach, square: Squares, state: State) -> Iterator[TurnPlan]:
        """The order by itself, and before or after an attack if the turn can pay for both."""
        fighter, cost = state.actor, cost_of(state, state.actor, order)
        self._rehearsal = self._rehearsal or Rehearsal(self._situation)
        outcomes = self._rehearsal.outcomes(state, order)
        worth = sum([share * gain for share, gain, _ in outcomes])
        for foe in self._situation.threats.elsewhere:
            if falls := sum([share for share, _, after in outcomes if after.fighters[foe].down]):
                worth += falls * self.outlook.danger_from(foe, square)

        def plan(gain: float, *orders: Order) -> TurnPlan:
            return self._going(
                self.approaches.settle(way, gain + self.outlook.at(square)), way, square, orders
            )

        paid = pay(state.turn, fighter, cost)
        assert paid
        yield self._then(worth, (order,), self._rest(paid)) if way.kind is None else plan(worth, order)
        if not isinstance(order, Strike) or not pay(paid, fighter, "attack"):
            return
        attack = Strike("attack", order.target)
        follows = sum([share * self._follow_up(after, attack, square) for share, _, after in outcomes])
        yield plan(worth + follows, order, attack)
        if cost != "attack" and not refusal(state, attack):
            blow = self._strikes.attack(fighter, state.fighters[order.target], state.turn)
            first = blow.worth + blow.silences * self.outlook.danger_from(order.target, square)
            yield plan(first + (1 - blow.silences) * worth, attack, order)

    def _follow_up(self, after: State, attack: Strike, square: Squares) -> float:
        if after.question != self._state.question or refusal(after, attack):
            return 0.0
        strikes = Strikes(self._situation, after, self.approaches)
        blow = strikes.attack(after.actor, after.fighters[attack.target], after.turn)
        return blow.worth + blow.further + blow.silences * self.outlook.danger_from(attack.target, square)

    def _charge(self, foe: Fighter) -> Iterator[TurnPlan]:
        state, fighter = self._state, self._fighter
        gap = distance(fighter.position, foe.position)
        # A foe who is a step away is better stepped up to.
        if fighter.reach.inner < gap <= fighter.reach.outer + 5 or strike_refusal(
            state, fighter, Strike("charge", foe.id)
        ):
            return
        if (lane := charge_lane(state, fighter, foe)) and (way := self.approaches.charging(lane, foe)):
            blow = self._strikes.charge(fighter.placed(lane[-1]), foe)
            worth = blow.worth + blow.silences * self.outlook.danger_from(foe.id, way.ends)
            worth = self.approaches.settle(way, worth + self.outlook.at(way.ends, "charge"))
            yield TurnPlan(worth, lambda: (Strike("charge", foe.id),), way)

    def _wrestling(self, foe: Fighter) -> Iterator[TurnPlan]:
        state, fighter, turn = self._state, self._fighter, self._state.turn
        staying, hold = self.outlook.at(self._mobility.here), self._strikes.hold(fighter, foe)
        yield fixed(staying)
        if pay(turn, fighter, "attack") and not strike_refusal(state, fighter, Strike("attack", foe.id)):
            blow = self._strikes.attack(fighter, foe, turn)
            yield fixed(
                staying + max(MANOEUVRE.least_blow, blow.worth + blow.further), Strike("attack", foe.id)
            )
        if fighter.grapple and fighter.grapple.began:
            if turn.standard:
                yield fixed(staying - hold, Act("release"))
        elif turn.standard:
            frees = chance(manoeuvre_check(state, "escape", fighter, foe))
            yield fixed(staying + max(SEARCH.hair, -frees * hold), Act("escape"))
