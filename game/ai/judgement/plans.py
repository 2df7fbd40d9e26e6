"""The signs of a turn's plan: its orders, its blow, the square that it ends on, and the round after."""

from collections import defaultdict
from math import prod

from msgspec.structs import replace

from game.ai.evaluation.odds import duel, vigour
from game.ai.evaluation.races import run, way_to_zone
from game.ai.evaluation.threats import wielding
from game.ai.evaluation.weights import FIGHTER, TEMPERS
from game.ai.evaluation.worth import weapon_worth
from game.ai.judgement.decision import Signs
from game.ai.judgement.exchange import Exchange, Losses, Onset
from game.ai.judgement.purposes import Purposes
from game.ai.judgement.scene import Scene, Scenes
from game.ai.search.planner import TurnPlan
from game.ai.space.heatmap import worth_at
from game.model.checks import chance
from game.model.components import Ward
from game.model.orders import Order, Strike, Swap, Walk
from game.model.state import Fighter
from game.rules.bonuses import advantage_at_stake, held_over
from game.rules.distance import distance
from game.rules.goals import in_zone
from game.rules.orders import MANOEUVRES
from game.rules.reach import has_opportunity, in_reach, is_flanking

_FAR = 60
"""Feet beyond which one distance is like another."""
_ON_FOOT = ("beside", "close", "walk")


def _has_bow(fighter: Fighter) -> bool:
    return bool(fighter.weapon.range) and not fighter.weapon.thrown


class PlanSigns:
    def __init__(self, situation: Purposes, circumstances: Signs) -> None:
        self._situation, self._stakes = situation, situation.stakes
        self._state, self._actor = situation.mobility.state, situation.mobility.fighter
        self._exchange = exchange = Exchange(situation)
        self._scenes = Scenes(situation, exchange, circumstances)
        self._numbers = {fighter.id: number for number, fighter in enumerate(exchange.cast)}
        cast, foes = exchange.cast, exchange.foes
        self._friends = [n for n in range(len(cast) - 1) if n not in foes]
        fronts = [
            min([distance(cast[n].position, cast[foe].position) for foe in foes], default=_FAR)
            for n in self._friends
            if not cast[n].weapon.range
        ]
        self._front = min(_FAR, sum(fronts) / len(fronts)) if fronts else None
        """How far its friends who fight hand to hand are from the foe."""
        self._seconds = sum(
            not cast[n].weapon.range and any(exchange.ways[n][foe] in _ON_FOOT for foe in foes)
            for n in self._friends
        )
        """How many of them could strike on their next turn."""

    def of(self, plan: TurnPlan, orders: tuple[Order, ...]) -> tuple[Signs, Scene]:
        signs: Signs = defaultdict(float, worth=plan.worth)
        fighter, first = self._actor, None
        arrives = 1.0
        if way := plan.way:
            arrives = (1 - way.stops) * prod([bar.passes for bar in way.bars])
            signs.update(provokes=way.loss, stopped=1 - arrives, double_move=way.full)
        spare = self._state.turn.move and self._state.turn.standard
        spare = spare and all(order.kind in ("step", "feint", "attack", "ward") for order in orders)
        for order in orders:
            signs[f"order_{order.kind}"] = 1.0
            fighter = self._after(fighter, order, plan)
            if isinstance(order, Strike) and order.target in self._numbers and not first:
                first = self._strike(signs, fighter, order, arrives, orders.count(order), spare)
        signs["strikes_first"] = bool(orders) and isinstance(orders[0], Strike) and orders[0].kind != "charge"
        signs["strays"] = distance(self._actor.position, fighter.position) / _FAR
        self._exchange.place(fighter)
        self._square(signs, fighter)
        for order in orders:
            if isinstance(order, Strike) and order.kind == "feint" and order.target in self._numbers:
                self._feint(signs, fighter, self._numbers[order.target])
        if fighter.weapon is not self._actor.weapon:
            signs["better_weapon"] = weapon_worth(fighter.profile, fighter.weapon) - weapon_worth(
                fighter.profile, self._actor.weapon
            )
            signs["takes_bow"] = _has_bow(fighter) - _has_bow(self._actor)
        self._onset(signs, bool(first) and not fighter.weapon.range)
        self._goals(signs, fighter)
        self._round(signs, toll := self._exchange.toll(first))
        for name in ("own_harm", "own_falls", "charge_exposes"):
            signs[name] *= TEMPERS[fighter.profile.temper]
        return signs, self._scenes.of(toll, first)

    def _after(self, fighter: Fighter, order: Order, plan: TurnPlan) -> Fighter:
        """The fighter, if the order goes as hoped."""
        if isinstance(order, Walk):
            return replace(fighter.placed(order.path[-1]), ward=None)
        if isinstance(order, Swap):
            weapons = (*fighter.arms.stowed, *(lying.weapon for lying in self._state.litter.weapons))
            return wielding(fighter, next(weapon for weapon in weapons if weapon.id == order.weapon))
        if order.kind == "charge" and plan.way:
            there = fighter.placed(self._situation.mobility.bitboard.square(plan.way.ends))
            return replace(there, stance=replace(fighter.stance, charging=True))
        if order.kind == "defend":
            return replace(fighter, stance=replace(fighter.stance, defending=True, opportunities=0))
        if order.kind == "stand":
            return replace(fighter, stance=replace(fighter.stance, prone=False))
        return replace(fighter, ward=Ward()) if order.kind == "ward" else fighter

    def _strike(
        self, signs: Signs, fighter: Fighter, order: Strike, arrives: float, count: int, spare: bool
    ) -> tuple[int, Onset] | None:
        exchange, at = self._exchange, self._numbers[order.target]
        target, worth = exchange.cast[at], exchange.worths[at]
        helpers = sum([exchange.ways[n][at] in _ON_FOOT for n in self._friends])
        if order.kind not in ("attack", "charge"):
            signs.update(outplays=worth.turn, outplays_with_help=min(3, helpers))
            if order.kind in ("shove", "hook", "grapple", "disarm"):
                signs[f"{order.kind}_works"] = (
                    arrives * worth.turn * chance(MANOEUVRES[order.kind].check(self._state, fighter, target))
                )
            return None
        blows = duel(self._state.rules, fighter, target)
        meets = (
            distance(fighter.position, target.position) <= 5 < distance(self._actor.position, target.position)
        )
        edge = blows.engages if meets else float(bool(held_over(fighter, target)))
        times = arrives * (1 + FIGHTER.next_attack * (count - 1))
        if "order_feint" in signs and held_over(target, fighter):
            edge = blows.engages
        blow = exchange.struck(fighter, at, edge, times, charge=order.kind == "charge")
        if spare and meets and count == 1 and "order_feint" not in signs:
            # It will see how the engagement falls before it spends its move.
            blow = exchange.struck(fighter, at, edge, times, spare=True)
            signs["edge_to_come"] = blow.tricks
        gain = blow.harm * worth.per_vigour
        signs.update(
            blow=gain,
            lands=blow.lands,
            fells=blow.kill * worth.turn,
            fells_soon=blow.kill * worth.turn * (1 - at / len(exchange.cast)),
            blow_at_shooter=gain * bool(target.weapon.range),
            blow_at_long=gain * (target.reach.outer > 5),
            blow_at_hurt=gain * (1 - target.health.hp / target.profile.max_hp),
            blow_at_fierce=gain * min(3.0, worth.turn / FIGHTER.ordinary_turn),
            blow_at_prize=gain * (target.id in self._stakes.objectives.quarry),
            blow_at_runner=gain * min(1.0, self._stakes.stake(target.id) / 10),
            blow_at_unarmed=gain * target.weapon.bare,
            blow_at_prone=gain * target.stance.prone,
            blow_on_ground=gain * self._holds_ground(target),
            blow_with_help=gain * min(3, helpers),
            blow_wounds=blows.plain.wound * worth.wound,
        )
        if order.kind == "charge":
            signs["charge_exposes"] = (1 - blows.engages) * (1 - blow.kill) * worth.turn
        return at, blow

    def _feint(self, signs: Signs, fighter: Fighter, at: int) -> None:
        """What it spares itself by taking the foe's advantage, and what it risks by overreaching."""
        exchange = self._exchange
        foe, own = exchange.cast[at], len(exchange.cast) - 1
        wins = duel(self._state.rules, fighter, foe).engages
        if (
            held_over(foe, fighter)
            and foe.id in exchange.later
            and exchange.gaps[at] <= max(5, foe.reach.outer)
        ):
            held, lost = (exchange.struck(foe, own, edge, 1.0, spare=True).gain for edge in (1.0, 0.0))
            signs["feint_spares"] = wins * (held - lost)
        signs["feint_risks"] = (1 - wins) * signs["worst_blow"] / 2

    def _onset(self, signs: Signs, strikes: bool) -> None:
        """Before the bands have met: going in first, or standing where the foe can."""
        exchange = self._exchange
        if self._situation.threats.friends_fight or self._state.turn.ordered:
            return
        comers = sum(
            not exchange.cast[n].weapon.range and exchange.ways[n][-1] in _ON_FOOT for n in exchange.foes
        )
        if strikes:
            signs.update(leads=1.0, leads_friends=min(4, self._seconds), leads_among=min(4, comers))
        else:
            signs.update(offers=min(1, comers), offers_to=min(4, comers))

    def _holds_ground(self, fighter: Fighter) -> bool:
        return any(in_zone(self._state, fighter, it.goal.zone) for it in self._stakes.objectives.grounds)

    def _square(self, signs: Signs, fighter: Fighter) -> None:
        exchange, state = self._exchange, self._state
        cast, gaps, own = exchange.cast, exchange.gaps, len(exchange.cast) - 1
        worst = prospect = 0.0
        for n in exchange.foes:
            foe = cast[n]
            if way := exchange.ways[n][own]:
                blow = exchange.blow(n, own, way)
                gain, signs["open_to_tricks"] = max(0.0, blow.gain), max(signs["open_to_tricks"], blow.tricks)
                signs["shot_at" if foe.weapon.range else f"open_to_{way}"] += gain
                worst = max(worst, gain)
            if way := exchange.ways[own][n]:
                prospect = max(prospect, exchange.blow(own, n, way).gain)
            if gaps[n] <= 5:
                signs["beside_shooter"] += bool(foe.weapon.range)
                signs["inside_reach"] += bool(foe.reach.inner)
                if stake := advantage_at_stake(state, fighter, foe):
                    signs["engagement"] += (2 * duel(state.rules, fighter, foe).engages - 1) * stake / 6
            if gaps[n] <= fighter.reach.outer and in_reach(fighter.reach, fighter.position, foe.position):
                signs["threatens"] += 1
                signs["flanks"] += is_flanking(state, fighter, foe)
                if foe.stance.prone or foe.weapon.bare or not foe.weapon.loaded:
                    gain = exchange.worths[n].of(duel(state.rules, fighter, foe).plain)
                    signs["will_provoke"] = max(signs["will_provoke"], gain * has_opportunity(fighter))
            if gaps[n] <= foe.reach.outer and in_reach(foe.reach, foe.position, fighter.position):
                signs["threatened"] += 1
            signs["foes_near"] += max(0.0, 1 - gaps[n] / _FAR) * exchange.worths[n].turn
        for n in self._friends:
            signs["friends_beside"] += gaps[n] <= 5
            signs["friends_near"] += max(0.0, 1 - gaps[n] / 30)
            signs["friends_about"] += max(0.0, 1 - gaps[n] / (2 * _FAR))
        gap = min([gaps[n] for n in exchange.foes], default=_FAR)
        signs["within_a_walk"] = (
            bool(fighter.reach.outer) and gap <= fighter.reach.outer + fighter.profile.speed
        )
        signs.update(
            worst_blow=worst,
            prospect=prospect,
            foe_gap=min(gap, 2 * _FAR) / _FAR,
            foe_at_hand=min(gap, 20) / 20,
            high_ground=fighter.at in state.grid.hills,
        )
        if self._front is not None:
            signs["out_in_front"] = max(0.0, self._front - gap) / 30
            signs["hanging_back"] = max(0.0, min(gap, _FAR) - self._front) / 30
        if fighter.ward:
            signs["wards_off"] = sum(
                [
                    exchange.ways[n][own] is not None and 0 < cast[n].reach.outer < fighter.reach.outer
                    for n in exchange.foes
                ]
            )

    def _goals(self, signs: Signs, fighter: Fighter) -> None:
        situation, state, objectives = self._situation, self._state, self._stakes.objectives
        square, blockade = situation.mobility.bitboard.bit(fighter.at), situation.blockade
        signs["pull"] = worth_at(situation.pull, square) - worth_at(situation.purpose, square)
        signs["blockade"] = worth_at(blockade.warding if fighter.ward else blockade.otherwise, square)

        def runs_to(zones: list[str | None]) -> float:
            return min([way_to_zone(state, fighter, zone)[1] for zone in zones]) / max(1, run(fighter))

        if fighter.id in self._stakes.runners:
            signs["to_goal"] = runs_to([goal.zone for goal in objectives.races])
            signs["near_goal"] = min(signs["to_goal"], 1.5)
        if objectives.raids:
            signs["to_home"] = min(3.0, runs_to([goal.zone for goal in objectives.raids]))
        if objectives.grounds:
            signs["to_ground"] = min(3.0, runs := runs_to([it.goal.zone for it in objectives.grounds]))
            signs["near_ground"] = min(runs, 0.5)
            if not runs:
                alone = not any(self._holds_ground(self._exchange.cast[n]) for n in self._friends)
                signs.update(on_ground=1.0, alone_on_ground=alone)
        for name, units in (("to_quarry", objectives.quarry), ("to_charge", objectives.charges)):
            if gaps := [
                distance(fighter.position, state.fighters[u].position) for u in units if u != fighter.id
            ]:
                signs[name] = min(*gaps, 2 * _FAR) / _FAR
                signs[f"{name}_at_hand"] = min(*gaps, 30) / 30

    def _round(self, signs: Signs, toll: Losses) -> None:
        exchange, objectives = self._exchange, self._stakes.objectives
        own = len(exchange.cast) - 1
        for names, numbers in zip(_TOLLS, (exchange.foes, self._friends, [own]), strict=True):
            harm = falls = strikes = prize_harm = prize_falls = 0.0
            for n in numbers:
                worth, fighter = exchange.worths[n], exchange.cast[n]
                lost, fallen = min(toll.lost[n], vigour(fighter.health.hp)), 1 - toll.alive[n]
                if fighter.id in objectives.quarry or fighter.id in objectives.charges:
                    prize_harm, prize_falls = prize_harm + lost, prize_falls + fallen
                else:
                    harm, falls = harm + lost * worth.per_vigour, falls + fallen * worth.turn
                strikes += toll.strikes[n] * worth.turn
            signs.update(zip(names, (harm, falls, strikes, prize_harm, prize_falls), strict=True))


_TOLLS = [
    [f"{whose}_{what}" for what in ("harm", "falls", "strikes", "prize_harm", "prize_falls")]
    for whose in ("foes", "friends", "own")
]
