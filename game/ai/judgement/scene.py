"""The field as a plan would leave it, in measures of each fighter, each pair of foes, and the whole."""

from math import sqrt
from typing import NamedTuple

from game.ai.evaluation.objectives import rounds_to_go
from game.ai.evaluation.odds import duel, vigour
from game.ai.evaluation.races import run, way_to_zone
from game.ai.evaluation.weights import SCENE, TEMPERS
from game.ai.evaluation.worth import Stakes
from game.ai.judgement.decision import Signs
from game.ai.judgement.exchange import Exchange, Losses, Onset
from game.ai.judgement.purposes import Purposes
from game.ai.space.bitboard import BESIDE, bitboard
from game.model.grid import space
from game.model.state import Fighter, State
from game.rules.attacks import is_automatic
from game.rules.bonuses import held_over
from game.rules.distance import distance
from game.rules.reach import has_opportunity, in_reach, is_flanking

# Each measure is divided by its usual size, and most are capped, so that a dragon is not out of all scale.
_NO_BLOW = Onset(0.0, 0.0, 0.0, 0.0, 0.0)
_MOST = 4.0


class Scene(NamedTuple):
    """Fighters are numbered in the order of their next turns, so the actor is the last."""

    units: list[str]
    fighters: list[Signs]
    fortunes: list[Signs]
    """For each fighter, what turns on the plan: its company, this turn's blow and the round after."""
    pairs: list[tuple[int, int, Signs]]
    """Who might strike whom."""
    field: Signs
    lead: float
    """How much more the actor's team is worth than its foes, before the plan."""
    odds: float
    """What a point of that adds to the logarithm of the odds. The fewer are left, the more a blow decides."""


def turn_of_round(state: State) -> float:
    """From 0 for the first to act, toward 1."""
    order = state.round.order
    return order.index(state.turn.unit) / len(order)


class Scenes:
    """Those of one choice. What no plan changes is measured once, and they share it."""

    def __init__(self, situation: Purposes, exchange: Exchange, circumstances: Signs) -> None:
        self._stakes, self._exchange, self._state = situation.stakes, exchange, situation.mobility.state
        self._cast, self._actor = cast, actor = exchange.cast, len(exchange.cast) - 1
        self._team = situation.mobility.fighter.profile.team
        self._board = bitboard(self._state.grid, 1)
        self._bodies = self._board.bodies(cast[:-1])
        self._hazards = self._state.grid.brinks | self._state.grid.fires
        self._company = [
            _company([distance(one.position, f.position) for f in cast[:-1] if _is_friend(one, f)])
            for one in cast[:-1]
        ]
        self._fighters = [self._fighter(number) for number in range(actor)]
        self._pairs = [
            (by, at, self._pair(by, at)) for by in range(actor) for at in exchange.rivals[by] if at != actor
        ]
        ours, theirs = self._strengths()
        self._lead, self._odds = ours - theirs, SCENE.odds / sqrt(SCENE.least_field + ours + theirs)
        self._field = {f"if_{name}": degree for name, degree in circumstances.items()} | self._clocks()
        self._field |= {
            "ours": min(_MOST, ours / 60),
            "theirs": min(_MOST, theirs / 60),
            "caution": situation.caution,
            "stoppers": bool(situation.priorities.stoppers),
        }

    def of(self, toll: Losses, first: tuple[int, Onset] | None) -> Scene:
        """With the actor where the exchange has last placed it."""
        actor, foes = self._actor, self._exchange.foes
        pairs = [(by, actor) for by in foes] + [(actor, at) for at in foes]
        return Scene(
            [fighter.id for fighter in self._cast],
            [*self._fighters, self._fighter(actor)],
            [self._fortune(number, toll, first) for number in range(actor + 1)],
            self._pairs + [(by, at, self._pair(by, at)) for by, at in pairs],
            self._field,
            self._lead,
            self._odds,
        )

    def _strengths(self) -> tuple[float, float]:
        stakes, objectives, totals = Stakes(self._state, self._team), self._stakes.objectives, [0.0, 0.0]
        for fighter in self._state.standing:
            worth, hp = stakes[fighter.id], fighter.health.hp
            if fighter.id in objectives.charges or fighter.id in objectives.quarry:
                life = SCENE.prize * sqrt(hp / fighter.profile.max_hp)
            else:
                life = worth.per_vigour * vigour(hp)
            totals[fighter.profile.team != self._team] += life + SCENE.turns * worth.turn
        return totals[0], totals[1]

    def _clocks(self) -> Signs:
        state, objectives = self._state, self._stakes.objectives
        ends = [it.goal.rounds for it in state.contention.goals if it.goal.kind == "survive"]
        left = min(ends, default=objectives.deadline) + 1 - state.round.number
        clocks = {
            "round": min(state.round.number, 12) / 6,
            "late": turn_of_round(state),
            "last_round": 1 / max(1, left),
            "rounds_left": min(max(0, left), 10) / 5,
            "races": bool(objectives.races),
            "charges": bool(objectives.charges),
            "has_standard": state.turn.standard,
            "has_move": state.turn.move,
        }
        for ground in objectives.grounds:
            whose = "our" if state.scenario.side(ground.goal.side).team == self._team else "their"
            near = 1 / rounds_to_go(ground)
            clocks |= {f"{whose}_hold": near, f"{whose}_last_hold": near**2}
        return clocks

    def _pair(self, by: int, at: int) -> Signs:
        """What one could do to the other, on its next turn and in the long run."""
        exchange, state = self._exchange, self._state
        attacker, target, worth = self._cast[by], self._cast[at], exchange.worths[at]
        way, gap = exchange.ways[by][at], distance(attacker.position, target.position)
        blows, life = duel(state.scenario.rules, attacker, target), vigour(target.health.hp)
        plain, outer, shoots = worth.of(blows.plain), attacker.reach.outer, attacker.arms.held.range
        edge = worth.of(blows.with_advantage) - plain
        signs = {
            "always": 1.0,
            "ours": attacker.profile.team == self._team,
            "place": by / self._actor,
            "first": by < at,
            "plain": min(_MOST, plain / 3),
            "edge": min(_MOST, blows.engages * edge / 3),
            "plain_harm": blows.plain.harm / life,
            "automatic": is_automatic(attacker, target),
            "prize": worth.prize / 20,
            "near": 10 / (10 + gap),
            "far": min(2.0, gap / 60),
        }
        if shoots:
            signs["ranges"] = min(2.0, gap / shoots)
        else:
            signs["walks"] = min(3.0, (gap - outer) / max(5, attacker.profile.speed))
        if attacker.engagement.held and held_over(attacker, target):
            signs["holds"] = min(_MOST, edge / 3)
        if gap <= outer and in_reach(attacker.reach, attacker.position, target.position):
            signs.update(threatens=1.0, flanks=is_flanking(state, attacker, target))
        if target.reach.outer > outer:
            signs.update(outreached=1.0, warded=target.ward is not None)
        if way:
            blow = exchange.blow(by, at, way)
            gain = min(_MOST, blow.gain / 3)
            signs[way] = 1.0
            signs.update(shoots=bool(shoots), gain=gain, gain_first=gain * (by < at), tricks=blow.tricks)
            signs.update(kill=blow.kill, harm=blow.harm / life, reply=(blow.reply or _NO_BLOW).gain / 3)
        return signs

    def _fighter(self, number: int) -> Signs:
        fighter, worth = self._cast[number], self._exchange.worths[number]
        profile, stance, weapon, hp = fighter.profile, fighter.stance, fighter.arms.held, fighter.health.hp
        (x, y), hazards = fighter.position.at, self._hazards
        room = self._board.striking(fighter, BESIDE) & ~self._bodies
        return self._business(fighter) | {
            "always": 1.0,
            "ours": profile.team == self._team,
            "actor": number == self._actor,
            "place": number / self._actor,
            "yet_to_act": profile.id in self._exchange.later,
            "vigour": min(_MOST, vigour(hp) / 5),
            "health": hp / profile.max_hp,
            "per_vigour": min(3.0, worth.per_vigour / 3),
            "worth": min(_MOST, worth.per_vigour * vigour(hp) / 15),
            "turn": min(_MOST, worth.turn / 2),
            "speed": min(_MOST, profile.speed / 30),
            "big": fighter.position.span > 1,
            "temper": TEMPERS[profile.temper] - 1,
            "long": fighter.reach.outer > 5,
            "polearm": fighter.reach.inner > 0,
            "bow": bool(weapon.range) and not weapon.thrown,
            "thrown": weapon.thrown,
            "bare": weapon.bare,
            "unloaded": not weapon.loaded,
            "length": weapon.length / 3,
            "sidearm": bool(fighter.arms.stowed),
            "prone": stance.prone,
            "dazed": stance.dazed,
            "defending": stance.defending,
            "off_guard": stance.charging or stance.overreached,
            "winded": min(3, fighter.health.torso) / 2,
            "wards": fighter.ward is not None,
            "grappling": fighter.grapple is not None,
            "opportunity": has_opportunity(fighter),
            "room": min(12, room.bit_count()) / 8,
            "hazard": bool(hazards)
            and not hazards.isdisjoint(space((x - 1, y - 1), fighter.position.span + 2)),
            "hill": (x, y) in self._state.grid.hills,
        }

    def _business(self, fighter: Fighter) -> Signs:
        """How it stands to the goals."""
        state, objectives, unit = self._state, self._stakes.objectives, fighter.id
        signs: Signs = {"prize": unit in objectives.charges or unit in objectives.quarry}

        def runs(zones: list[str | None]) -> float:
            return min([way_to_zone(state, fighter, zone)[1] for zone in zones]) / max(1, run(fighter))

        if objectives.grounds:
            away = runs([it.goal.zone for it in objectives.grounds])
            signs.update(on_ground=not away, near_ground=1 / (1 + 2 * away))
        if objectives.races or objectives.raids:
            away = runs([it.zone for it in (*objectives.races, *objectives.raids)])
            signs["near_goal"] = 1 / (1 + 2 * away)
            if runner := self._stakes.runners.get(unit) or self._stakes.raiders.get(unit):
                signs.update(stake=runner.stake / 15, to_goal=min(3.0, away) / 2)
        for name, units in (("near_charge", objectives.charges), ("near_quarry", objectives.quarry)):
            if gaps := [distance(fighter.position, state.fighters[u].position) for u in units if u != unit]:
                signs[name] = 20 / (20 + min(gaps))
        return signs

    def _fortune(self, number: int, toll: Losses, first: tuple[int, Onset] | None) -> Signs:
        fighter, gaps = self._cast[number], self._exchange.gaps
        life = vigour(fighter.health.hp)
        lost = min(toll.lost[number], life)
        if number == self._actor:
            friends = [gap for gap, f in zip(gaps, self._cast, strict=True) if _is_friend(fighter, f)]
            near, about = _company(friends)
        else:
            near, about = _company(
                [gaps[number]] * (fighter.profile.team == self._team), *self._company[number]
            )
        signs = {
            "loses": lost / life,
            "loses_worth": min(_MOST, lost * self._exchange.worths[number].per_vigour / 4),
            "falls": 1 - toll.alive[number],
            "strikes": toll.strikes[number],
            "friends_near": near,
            "friends_about": about,
        }
        if first and first[0] == number:
            blow = first[1]
            signs.update(hit=blow.lands, felled=blow.kill, hurt=blow.harm / life)
            signs["hurt_worth"] = min(_MOST, blow.gain / 3)
        return signs


def _is_friend(one: Fighter, other: Fighter) -> bool:
    return one is not other and one.profile.team == other.profile.team


def _company(gaps: list[int], near: float = 0.0, about: float = 0.0) -> tuple[float, float]:
    """With friends at these distances added: those who are at hand, and those who could come."""
    for gap in gaps:
        if gap < 80:
            near, about = near + max(0.0, 1 - gap / 25) / 2, about + (1 - gap / 80) / 3
    return near, about
