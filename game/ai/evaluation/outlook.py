"""What it is worth to end the turn on each square: the goals, the way to the foe, and the foes' replies."""

from functools import cache, cached_property, partial
from math import sqrt
from typing import Literal

from msgspec.structs import replace

from game.ai.evaluation.armament import lasting_worth, would_take
from game.ai.evaluation.blockade import blockade
from game.ai.evaluation.hazards import brinks, burns
from game.ai.evaluation.levers import lever_squares
from game.ai.evaluation.objectives import FEW_ROUNDS, ground_worth, is_outmatched, is_spared, quarry_among
from game.ai.evaluation.odds import duel
from game.ai.evaluation.races import outfought, race_heatmap, run
from game.ai.evaluation.threats import FoeReach, Threats, is_charger
from game.ai.evaluation.weights import FIGHTER, GOAL, VETERAN, Weights
from game.ai.evaluation.worth import Stakes, weapon_worth
from game.ai.space.bitboard import BESIDE, Squares, cost_in, union
from game.ai.space.heatmap import Heatmap, peak, slope, summed, worth_at
from game.ai.space.mobility import Mobility, is_host
from game.ai.space.posts import zone_squares
from game.model.components import Reach, Ward
from game.model.state import Fighter, Progress
from game.rules.bonuses import held_over
from game.rules.distance import adjacent, distance
from game.rules.goals import in_zone
from game.rules.ground import PLAIN_STEP
from game.rules.reach import has_ward_reach

EndPose = Literal["plain", "ward", "defend", "charge"]
_NEAR = Reach(0, 10)
_LAST_CAUTIOUS_ROUND = 18
_LAST_IDLE_ROUND = 6
_LAST_BYSTANDING_ROUND = 10
_LAST_FEW = 3


class Situation:
    """All that does not depend on which weapon the fighter ends up holding."""

    def __init__(self, mobility: Mobility, weights: Weights, stakes: Stakes | None = None) -> None:
        state, fighter = mobility.state, mobility.fighter
        self.mobility, self.weights = mobility, weights
        self.stakes = stakes = Stakes(state, fighter.profile.team, weights) if stakes is None else stakes
        self.threats = Threats(state, stakes, weights)
        self.most = most = self._horizon()
        self.squares = union(mobility.flood(most)) & mobility.free | mobility.here
        self.near = [threat for threat in self.threats.all if self.threats.covers(threat, self.squares)]
        """The threats to squares that it can get to."""
        self.blockade = blockade(mobility, stakes, self.squares, weights)
        self.race = race_heatmap(state, stakes.objectives, fighter, stakes.haste(fighter))
        self.lever = lever_squares(mobility, stakes.objectives)
        self.nerve = stakes.nerve(fighter)
        """What it makes of harm to itself."""
        objectives, number = stakes.objectives, state.round.number
        self._spared = is_spared(state, objectives, fighter)
        wariness = self._wariness()
        self.caution = weights.caution * self.nerve * wariness
        # With little time left, a runner gives less thought to what follows its run.
        if self.race and fighter.id not in objectives.charges and objectives.deadline - number < FEW_ROUNDS:
            self.caution /= 2
        defence = min(weights.defence, VETERAN.defence) if objectives.pressed else weights.defence
        keen = fighter.profile.temper == "reckless" or self.stands_by
        self.would_defend = not keen or objectives.outlasting or self._spared
        self.nudges: dict[EndPose, float] = {
            "plain": 0.0,
            "ward": weights.ward * wariness,
            "defend": min(defence, defence * wariness),
        }
        """What each pose brings beyond what is reckoned. No gain, to a side that loses by waiting."""
        self.leash = mobility.post
        """Where its behaviour lets it end a move."""
        self.pull = summed(self.squares, self._pulls() if most else [])
        """What each square is worth whatever it does there. With nowhere to go, that decides nothing."""

    def _horizon(self) -> int:
        """How far it looks, in half squares: as far as it could go if it stood up first.

        In a host, one who has a blow to strike looks no farther than it could go and still strike.
        """
        mobility, fighter, turn = self.mobility, self.mobility.fighter, self.mobility.state.turn
        if turn.stepped:
            return 0
        most = max(PLAIN_STEP, run(fighter) * (turn.standard + turn.move) // 2 + 1)
        if not (turn.standard and is_host(mobility.state)) or self.stakes.objectives.races:
            return most
        if turn.moved or turn.move:
            less = 0 if turn.moved else max(PLAIN_STEP, mobility.stride)
            stands = union(mobility.flood(less)) & mobility.free | mobility.here
            if not fighter.stance.prone and (
                mobility.has_shot(fighter)
                if fighter.weapon.range
                else any(mobility.strike_squares(foe) & stands for foe in mobility.heeded)
            ):
                return less
        return most

    def _pulls(self) -> list[Heatmap]:
        mobility, stakes = self.mobility, self.stakes
        pulls = [self.race, self._grounds(), self._post(), self._approach(), self._company(), self._litter()]
        pulls += [self._lever(), self._line(), [(-GOAL.in_the_way, mobility.reserved)]]
        pulls += [*burns(mobility, stakes), brinks(mobility, stakes, self.threats, self.caution)]
        return pulls + self.threats.shields

    def _wariness(self) -> float:
        """Caution wears off, so that nobody stands off for ever, and goes when the clock runs out."""
        mobility, objectives = self.mobility, self.stakes.objectives
        if objectives.outlasting or self._spared:
            return 1.0
        number = mobility.state.round.number
        left = (min(_LAST_CAUTIOUS_ROUND, objectives.deadline + 1) - number) / min(12, objectives.deadline)
        if mobility.fighter.weapon.range and all(ally.weapon.range for ally in mobility.allies):
            # With nobody to stand in front, shooters could give ground all day.
            left = min(left, (_LAST_IDLE_ROUND + 1 - number) / 4)
        team, idle = mobility.fighter.profile.team, (_LAST_IDLE_ROUND - number) / 3
        friends = (f for f in mobility.state.fighters.values() if f.profile.team == team)
        if (
            idle < min(1, left)
            and not (objectives.raids or objectives.grounds)
            and all(f.health.hp == f.profile.max_hp for f in friends)
        ):
            left = idle  # a foe who has yet to hurt anyone is not coming
        if self.stands_by:
            left = min(left, FIGHTER.standing_by * (1 - number / _LAST_BYSTANDING_ROUND))
        if left > 0 and len(mobility.state.crowd.teams[team]) <= 1 + _LAST_FEW and not self.race:
            lost = outfought(mobility.state, mobility.fighter) / sqrt(1 + len(mobility.allies))
            left = min(left, 1 - FIGHTER.at_bay * lost)
        return min(1.0, max(0.0, left))

    @cached_property
    def stands_by(self) -> bool:
        """Whether friends are at blows and it is not. Each would be the easiest prey if it went in alone."""
        mobility, threats = self.mobility, self.threats
        return (
            threats.friends_fight
            and not (mobility.fighter.weapon.range or self.race or self.stakes.raiders)
            and not any(threat.beside & mobility.here for threat in self.near)
        )

    def _toward(self, ends: Squares, pace: float, flat: int = 0) -> Heatmap:
        """`pace` for each double move toward `ends`."""
        mobility = self.mobility
        way = mobility.way_to(ends & mobility.free, ends)
        return slope(way, cost_in(way, mobility.here), pace / run(mobility.fighter), self.most, flat)

    def _post(self) -> Heatmap:
        mobility = self.mobility
        if mobility.post & mobility.here:
            return []
        heatmap = self._toward(mobility.post, GOAL.homing)
        # It strikes what it can on the way back, but goes no farther off.
        self.leash = union(tier for _, tier in heatmap[:-1])
        return heatmap

    def _lever(self) -> Heatmap:
        if not self.lever:
            return []
        heatmap = self._toward(self.lever, GOAL.lever)
        return [(heatmap[0][0] + GOAL.lever, self.lever), *heatmap]

    def _line(self) -> Heatmap:
        """A warder who need only wait, and stands well, stays within a step or two of where it wards well."""
        mobility, warding = self.mobility, self.blockade.warding
        if not (self.stakes.objectives.outlasting and warding and has_ward_reach(mobility.fighter)):
            return []
        good = union([tier for worth, tier in warding if worth >= max(warding)[0] / 2])
        line = mobility.bitboard.struck_from(good, BESIDE, 1) | good
        cost = GOAL.leaving_line * self.stakes[mobility.fighter.id].turn + worth_at(warding, mobility.here)
        return [(0.0, line), (-cost, self.squares)] if line & mobility.here else []

    def _grounds(self) -> Heatmap:
        state, board = self.mobility.state, self.mobility.bitboard
        zones = [
            (*self._ground(progress), zone_squares(state, board, progress.goal.zone))
            for progress in self.stakes.objectives.grounds
        ]
        worth, pace, zone = max(zones, default=(0.0, 0.0, 0))
        if not zone:
            return []
        heatmap = self._toward(zone, pace)
        return [(heatmap[0][0] + worth, zone), *heatmap]

    def _ground(self, progress: Progress) -> tuple[float, float]:
        """The worth of standing in a zone that is to be held, and of a double move toward it."""
        shared = any(in_zone(self.mobility.state, ally, progress.goal.zone) for ally in self.mobility.allies)
        worth = GOAL.ground_shared if shared else ground_worth(progress)
        return worth, 1 + min(GOAL.ground_pace, worth)

    def _hunted(self) -> list[Fighter]:
        """The foes whom it makes for before any other."""
        return quarry_among(self.stakes.objectives, self.mobility.foes)

    def _approach(self) -> Heatmap:
        mobility, weights, objectives = self.mobility, self.weights, self.stakes.objectives
        state, fighter = mobility.state, mobility.fighter
        if not mobility.foes or self.lever or is_outmatched(state, objectives, fighter):
            return []
        number = state.round.number
        pace = max(GOAL.least_pace, self.stakes[fighter.id].turn) * weights.eagerness
        joined = any(self.threats.elsewhere.values())
        if (
            self.blockade.corridor
            and not self.blockade.warding
            and (self.stakes.raiders or objectives.outlasting)
        ):
            return self._toward(self.blockade.corridor, 2 * pace)
        if self.race or objectives.outlasting or self._spared:
            pace *= GOAL.other_business * joined
        elif objectives.on_the_clock:
            pace += GOAL.clock_pace / max(1, objectives.deadline + 1 - number)
        elif not joined and fighter.profile.temper != "reckless":
            pace *= min(1.0, number / weights.patience)
        elif self.stands_by:
            pace *= GOAL.rallying
        if not objectives.outlasting:
            pace += max(0, number - 2 * weights.patience) / 4 * (not self.race)
        if not pace or (fighter.weapon.range and self._is_in_range()):
            return []
        way = mobility.way_to_foes(self._hunted() or mobility.foes, self.most)
        return slope(way, cost_in(way, mobility.here), pace / run(fighter), self.most, PLAIN_STEP)

    def _is_in_range(self) -> bool:
        """A bow shoots from anywhere. A weapon is thrown from near, and by the reckless on the way in."""
        mobility, fighter = self.mobility, self.mobility.fighter
        if fighter.weapon.thrown and (
            fighter.profile.temper == "reckless"
            or all(distance(fighter.position, foe.position) > fighter.weapon.range for foe in mobility.heeded)
        ):
            return False
        return mobility.has_shot(fighter)

    def _company(self) -> Heatmap:
        board, fighter = self.mobility.bitboard, self.mobility.fighter
        (x, y), far, own = fighter.position.at, self.most // 2 + board.span + 3, fighter.profile
        around = self.mobility.state.crowd.inside(x - far, y - far, x + far, y + far)
        friends = board.of(
            [(x, y) for x, y, _, f in around if f.profile.team == own.team and f is not fighter]
        )
        return [(self.weights.company, board.struck_from(friends, _NEAR, 1))]

    def _litter(self) -> Heatmap:
        fighter, board = self.mobility.fighter, self.mobility.bitboard
        if not self.mobility.state.litter.weapons or not fighter.profile.has_arms:
            return []
        carried, found = lasting_worth(fighter), []
        wanted = cache(partial(would_take, self.mobility.state, fighter))
        (x, y), far = fighter.position.at, self.most // 2 + board.span + 1
        for lying in self.mobility.state.litter.weapons:
            if not (-far <= lying.at[0] - x <= far and -far <= lying.at[1] - y <= far):
                continue
            gain = weapon_worth(fighter.profile, lying.weapon) - carried
            if gain > 0 and not lying.weapon.thrown and wanted(lying.weapon):
                square = board.bit(lying.at)
                found.append((gain * FIGHTER.turns_left / 3, board.struck_from(square, BESIDE, 1) | square))
        return sorted(found, reverse=True)


class Outlook:
    """The scene for the fighter as it would be armed, in each pose that it may end its turn in."""

    def __init__(self, situation: Situation, fighter: Fighter) -> None:
        self._situation, self._fighter = situation, fighter
        self._heatmaps: dict[EndPose, Heatmap] = {}
        self._dangers: dict[EndPose, dict[str, Heatmap]] = {}
        self._worths: dict[tuple[int, EndPose], float] = {}
        self._peaks: dict[tuple[Squares, EndPose], tuple[float, Squares]] = {}
        self._prospect = self._next_blow()

    def _next_blow(self) -> Heatmap:
        situation, fighter = self._situation, self._fighter
        rules, board, found = situation.mobility.state.rules, situation.mobility.bitboard, []
        if fighter.weapon.range and not rules.point_blank:
            beside = union([board.striking(threat.foe, BESIDE) for threat in situation.near])
            return [(-FIGHTER.crowded * situation.stakes[fighter.id].turn, beside)]
        charger = is_charger(fighter)
        for threat in situation.threats.all if fighter.reach.outer else ():
            foe = threat.foe
            if (near := board.striking(foe, fighter.reach)) & situation.squares:
                worth, blows = situation.stakes[foe.id], duel(rules, fighter, foe)
                plain = worth.of(blows.plain)
                engaged = plain + blows.engages * (worth.of(blows.with_advantage) - plain)
                if held_over(fighter, foe) or held_over(foe, fighter):
                    plain = engaged
                elif fighter.reach.inner and not adjacent(fighter.position, foe.position):
                    engaged = 0.0  # it does not walk up to a foe whom it must then step back from
                weight = (
                    situation.weights.prospect * blows.flurry * (GOAL.rallying if situation.stands_by else 1)
                )
                found += [(weight * engaged, board.striking(foe, BESIDE)), (weight * plain, near)]
            if charger:
                charge = situation.stakes[foe.id].of(duel(rules, fighter, foe).charging)
                found.append((situation.weights.prospect * charge, situation.threats.run_ups(fighter, foe)))
        return sorted(found, reverse=True)

    def _posed(self, pose: EndPose) -> Fighter:
        stance = self._fighter.stance
        if pose == "defend":
            stance = replace(stance, defending=True)
        elif pose == "charge":
            stance = replace(stance, charging=True)
        return replace(self._fighter, stance=stance, ward=Ward() if pose == "ward" else None)

    def _heatmap(self, pose: EndPose) -> Heatmap:
        if pose not in self._heatmaps:
            self._heatmaps[pose] = summed(self._situation.squares, self._layers(pose, self._situation.near))
        return self._heatmaps[pose]

    def _layers(self, pose: EndPose, heeded: list[FoeReach]) -> list[Heatmap]:
        """The danger from each of these foes, and what it could do next."""
        situation, fighter, dangers = self._situation, self._posed(pose), self._dangers.setdefault(pose, {})
        layers = [
            self._prospect,
            situation.blockade.warding if pose == "ward" else situation.blockade.otherwise,
        ]
        for threat in heeded:
            if (unit := threat.foe.profile.id) not in dangers:
                dangers[unit] = situation.threats.danger(threat, fighter, situation.caution)
            layers.append(dangers[unit])
        return layers

    def at(self, square: Squares, pose: EndPose = "plain") -> float:
        key = square.bit_length(), pose
        if (worth := self._worths.get(key)) is None:
            situation = self._situation
            if pose == "charge":
                # It is asked of a square or two, which few foes can get at.
                heeded = [threat for threat in situation.near if situation.threats.covers(threat, square)]
                heatmap = summed(square & situation.squares, self._layers(pose, heeded))
            else:
                heatmap = self._heatmap(pose)
            worth = self._worths[key] = worth_at(situation.pull, square) + worth_at(heatmap, square)
        return worth

    def best(self, squares: Squares, pose: EndPose = "plain") -> tuple[float, Squares]:
        if (squares, pose) not in self._peaks:
            self._peaks[squares, pose] = peak(self._situation.pull, self._heatmap(pose), squares)
        return self._peaks[squares, pose]

    def danger_from(self, foe: str, square: Squares) -> float:
        if "plain" not in self._heatmaps:
            self._heatmap("plain")
        return -worth_at(self._dangers["plain"].get(foe, []), square) * self._situation.weights.silence
