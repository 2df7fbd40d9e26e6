"""The round to come, played out on averages: in turn order, each strikes the foe that it would most gain by.

It sees what the veteran's sum of threats cannot: who falls before it can strike, whom several will strike
at once, and whose blow brings it within reach of its target's friends.
"""

from functools import partial
from math import prod, sqrt
from typing import Literal, NamedTuple

from game.ai.evaluation.odds import Expected, duel
from game.ai.evaluation.outlook import Situation
from game.ai.evaluation.threats import FoeReach, passing, wielding
from game.ai.evaluation.worth import weapon_worth
from game.ai.space.bitboard import Squares, bitboard
from game.ai.space.mobility import nearest
from game.model.gear import Weapon
from game.model.state import Fighter
from game.rules.attacks import is_automatic
from game.rules.bonuses import held_over
from game.rules.distance import distance
from game.rules.legality import yet_to_act
from game.rules.orders import ORDERS
from game.rules.reach import has_opportunity, in_reach
from game.rules.sight import has_cover

Access = Literal["beside", "close", "walk", "charge", "covered"]
"""How an attacker gets at its target. Only a shot is `covered`."""
_HINDERED: dict[Access, float] = {"beside": 0.6, "covered": 0.65}
"""What is left of a shot."""
_KEEPS_ADVANTAGE = 0.15
"""How much likelier its holder is to win the next engagement."""
_CHOICES, _KEEN, _SELDOM = 3, 6, 0.03
"""A blow is shared among so many foes, by this power of its gain. A share less than this is dropped."""
_LIKELY: dict[Access, float] = {"walk": 0.85, "charge": 0.55}
"""How often a fighter who could come to strike does so."""
_RASH = 0.7
"""A charge's gain, against the same without the risk of an automatic critical."""


class Onset(NamedTuple):
    """A turn's attacks on one target."""

    gain: float
    """What it is worth to the attacker, less what it suffers on the way."""
    lands: float
    harm: float
    kill: float
    damage: float
    """Of one that lands."""
    moves: bool = False
    """Whether the attacker comes to the target."""
    reply: "Onset | None" = None
    """The attack of opportunity that it meets."""
    likely: float = 1.0
    """The chance that an attacker who has nothing better will come so far."""
    tricks: float = 0.0
    """How much of the gain comes of a feint or a sidearm."""


class Losses(NamedTuple):
    """For each of the cast."""

    alive: list[float]
    lost: list[float]
    """Its `vigour`."""
    damage: list[float]
    strikes: list[float]
    """The chance that it had a foe to strike, and lived to."""


def _way(reach: FoeReach, squares: Squares) -> Access | None:
    if squares & reach.close:
        return "beside" if squares & reach.beside else "close"
    if squares & reach.beside:
        return "close"
    return "walk" if squares & reach.walk else "charge" if squares & reach.charge else None


def _way_by_distance(attacker: Fighter, gap: int) -> Access | None:
    if gap <= 5:
        return "beside"
    gap -= attacker.reach.outer
    if attacker.weapon.range or gap <= 5:
        return "close"
    return "walk" if gap <= attacker.profile.speed else "charge" if gap < 2 * attacker.profile.speed else None


def _sidearm(attacker: Fighter, target: Fighter) -> Weapon | None:
    """One that is further from the target's in length than the weapon in hand."""
    length = target.length.length
    found, most = None, abs(attacker.length.length - length)
    for weapon in attacker.arms.stowed:
        if abs(weapon.length - length) > most and not (weapon.range or weapon.reach or weapon.secondary):
            found, most = weapon, abs(weapon.length - length)
    return found


class Exchange:
    """What does not depend on the actor's plan is worked out once."""

    def __init__(self, situation: Situation) -> None:
        mobility, threats = situation.mobility, situation.threats
        self._state, self._stakes = state, _ = mobility.state, situation.stakes
        actor = mobility.fighter
        near = {f.id for side in (mobility.foes, mobility.allies) for f in nearest(actor, side)}
        place = [fighter.id for fighter in state.standing].index(actor.id)
        others = [f for f in state.standing[place:] + state.standing[:place] if f.id in near]
        self.cast = [*others, actor]
        """In the order of their next turns."""
        self.worths = [situation.stakes[fighter.id] for fighter in self.cast]
        self._feints = ORDERS["feint"].in_play(state.rules)
        self.later = set(yet_to_act(state))
        self._board = board = bitboard(state.grid, 1)
        self._reaches = [threats.reach_of(fighter) for fighter in others]
        self.rivals = [
            [n for n, other in enumerate(self.cast) if other.profile.team != fighter.profile.team]
            for fighter in self.cast
        ]
        """The foes of each."""
        self.foes = self.rivals[-1]
        spaces = [board.of(fighter.squares) for fighter in others]
        self.ways = [[_way(reach, squares) for squares in spaces] + [None] for reach in self._reaches]
        """How each could get at the square of each."""
        self.ways.append([])
        self._blows: dict[tuple[int, int, Access], Onset] = {}
        self._own: dict[object, dict[tuple[int, int, Access], Onset]] = {}
        self._mine = self._blows
        self._pinned = [self._parting_blows(number) for number in range(len(others))] + [0.0]

    def _parting_blows(self, at: int) -> float:
        """What it would suffer for walking off, from all but the actor."""
        target = self.cast[at]
        return sum(
            [
                self.worths[at].of(duel(self._state.rules, foe, target).plain)
                for n in self.rivals[at]
                if (foe := self.cast[n]) is not self.cast[-1]
                and has_opportunity(foe)
                and in_reach(foe.reach, foe.position, target.position)
            ]
        )

    def place(self, actor: Fighter) -> None:
        """Imagine the actor as it would end its turn."""
        squares, state = self._board.of(actor.squares), self._state
        self.cast[-1] = actor
        self.gaps = [distance(actor.position, other.position) for other in self.cast]
        for ways, reach in zip(self.ways, self._reaches, strict=False):
            ways[-1] = way = _way(reach, squares)
            foe = reach.foe
            shoots = way == "close" and foe.weapon.range and foe.profile.team != actor.profile.team
            if shoots and has_cover(state, foe, actor):
                ways[-1] = "covered"
        self.ways[-1] = [_way_by_distance(actor, gap) for gap in self.gaps]
        self._mine = self._own.setdefault((actor.stance, actor.ward, actor.weapon), {})

    def blow(self, by: int, at: int, way: Access) -> Onset:
        known = self._mine if len(self.cast) - 1 in (by, at) else self._blows
        if (blow := known.get((by, at, way))) is None:
            blow = known[by, at, way] = self._next_turn(by, at, way)
        return blow

    def _next_turn(self, by: int, at: int, way: Access) -> Onset:
        attacker, target = self.cast[by], self.cast[at]
        spare = way in ("beside", "close") and not (attacker.stance.prone or attacker.stance.dazed)
        if attacker.weapon.bare and attacker.arms.stowed:
            best = max(attacker.arms.stowed, key=partial(weapon_worth, attacker.profile))
            attacker, spare = wielding(attacker, best), False
        blows = duel(self._state.rules, attacker, target)
        if attacker.weapon.range:
            return self.struck(attacker, at, 0.0, blows.flurry * _HINDERED.get(way, 1.0))
        holds, held = held_over(attacker, target), held_over(target, attacker)
        edge = blows.engages
        if way == "beside" or attacker.reach.outer > 5:
            if (holds or held) and attacker.id in self.later:
                edge = float(bool(holds))
            elif holds or held:
                edge = min(1.0, max(0.0, edge + (_KEEPS_ADVANTAGE if holds else -_KEEPS_ADVANTAGE)))
            elif way != "beside":
                edge, spare = 0.0, False
        if way in ("beside", "close"):
            times, squares = blows.flurry, int(way == "close")
        else:
            times, squares = 1.0, 2
        outreached = target.reach.outer > attacker.reach.outer and squares
        if outreached and target.ward:
            times *= passing(attacker, target, squares)
        blow = self.struck(
            attacker, at, edge, times, charge=way == "charge", spare=spare and blows.flurry == 1
        )
        gain, reply = blow.gain * (_RASH if way == "charge" else 1), None
        gain -= self._pinned[by] * (squares > 1)
        if outreached and squares > 1 and has_opportunity(target):
            replies = duel(self._state.rules, target, attacker)
            reply = self._summed(by, replies.against_charge if way == "charge" else replies.plain, 1.0)
            gain -= reply.gain
        return blow._replace(gain=gain, moves=squares > 1, reply=reply, likely=_LIKELY.get(way, 1.0))

    def struck(
        self,
        attacker: Fighter,
        at: int,
        edge: float,
        times: float,
        *,
        charge: bool = False,
        spare: bool = False,
    ) -> Onset:
        """`times` a blow, with the chance `edge` of holding the advantage.

        With a move to `spare`, it feints if it has lost that, and draws a better sidearm if it has won.
        """
        target = self.cast[at]
        blows = duel(self._state.rules, attacker, target)
        if is_automatic(attacker, target):
            return self._summed(at, blows.automatic, min(1.0, times))
        if charge:
            return self._summed(at, blows.charging, times)
        feints, best = spare * self._feints * (1 - edge) * blows.engages, blows.with_advantage
        if spare and edge and (sidearm := _sidearm(attacker, target)):
            best = max(best, duel(self._state.rules, wielding(attacker, sidearm), target).with_advantage)
        mixed = [
            plain + edge * (most - plain) + feints * (more - plain)
            for plain, more, most in zip(blows.plain, blows.with_advantage, best, strict=True)
        ]
        onset, of = self._summed(at, Expected(*mixed), times), self.worths[at].of
        if not spare:
            return onset
        usual = of(blows.plain) + edge * (of(blows.with_advantage) - of(blows.plain))
        return onset._replace(tricks=onset.gain - usual * times)

    def _summed(self, at: int, blow: Expected, times: float) -> Onset:
        hp = self.cast[at].health.hp
        damage = hp - (sqrt(hp) - blow.harm / blow.lands) ** 2 if blow.lands else 0.0
        lands, kill = blow.lands * times, blow.kill * times
        if times > 1 and lands:
            lands, kill = (1 - max(0.0, 1 - once) ** times for once in (blow.lands, blow.kill))
            damage *= blow.lands * times / lands
        return Onset(self.worths[at].of(blow) * times, lands, blow.harm * times, kill, damage)

    def toll(self, first: tuple[int, Onset] | None) -> Losses:
        """From the actor's blow of this turn, if it has one, to its blow of the next."""
        count = len(self.cast)
        toll = Losses([1.0] * count, [0.0] * count, [0.0] * count, [0.0] * count)
        alive, damage, where = toll.alive, toll.damage, list(range(count))
        hps = [fighter.health.hp for fighter in self.cast]

        def deal(at: int, blow: Onset, share: float) -> None:
            spare = max(1.0, hps[at] - blow.damage)
            # Earlier blows may have left it near enough to its fall for this one.
            finishes = (blow.lands - blow.kill) * 0.8 * min(1.0, damage[at] / spare) ** 2
            toll.lost[at] += share * alive[at] * (blow.harm + finishes * sqrt(spare) / 2)
            damage[at] += share * blow.lands * blow.damage
            alive[at] *= 1 - share * (blow.kill + finishes)

        if first:
            deal(*first, 1.0)
        for by, ways in enumerate(self.ways):
            options = []
            for at in self.rivals[by]:
                if way := ways[where[at]]:
                    blow = self.blow(by, at, way)
                    if blow.gain > 0:
                        options.append((blow.gain * (1 + damage[at] / hps[at]), at, blow))
            if not options:
                continue
            options = sorted(options, reverse=True)[:_CHOICES]
            # Shared among near choices, or a hair's difference would change the whole round.
            likings = [(gain / options[0][0]) ** _KEEN * alive[at] for gain, at, _ in options]
            strikes = alive[by] * (1 - prod([1 - alive[at] for _, at, _ in options]))
            strikes *= options[0][2].likely
            scale = strikes / (sum(likings) or 1)
            toll.strikes[by] += strikes
            for liking, (_, at, blow) in zip(likings, options, strict=True):
                if (share := liking * scale) > _SELDOM:
                    if blow.reply:
                        deal(by, blow.reply, share)
                    deal(at, blow, min(1.0, share / alive[at]))
            if (likeliest := options[likings.index(max(likings))])[2].moves and strikes > 0.5:
                where[by] = where[likeliest[1]]
        return toll
