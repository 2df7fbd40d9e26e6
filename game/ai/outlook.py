"""What it is worth to end the turn on each square: the goals, the way to the foe, and the foes' replies."""

from typing import Literal

from msgspec.structs import replace

from game.ai.cordon import cordon
from game.ai.doctrine import VETERAN, VICTORY, Doctrine
from game.ai.errand import FEW_ROUNDS, zone_squares
from game.ai.footing import Footing
from game.ai.lattice import BESIDE, Squares, cost_in, union
from game.ai.odds import duel
from game.ai.races import race_relief, run
from game.ai.relief import Relief, peak, slope, summed, worth_at
from game.ai.threats import Threats
from game.ai.worth import TURNS_LEFT, Stakes, best_heft, heft
from game.model.components import Reach, Ward
from game.model.orders import Strike
from game.model.state import Fighter
from game.rules.bonuses import held_over
from game.rules.goals import in_zone
from game.rules.ground import PLAIN_STEP
from game.rules.legality import strike_refusal

Pose = Literal["plain", "ward", "defend", "charge"]
_NEAR = Reach(0, 10)
_LAST_CAUTIOUS_ROUND = 24
_HOMING = 8.0
"""A double move back toward its post."""


class Scene:
    """All that does not depend on which weapon the fighter ends up holding."""

    def __init__(self, footing: Footing, doctrine: Doctrine) -> None:
        state, fighter = footing.state, footing.fighter
        self.footing, self.doctrine = footing, doctrine
        self.stakes = stakes = Stakes(state, fighter.profile.team, doctrine)
        self.threats = Threats(state, stakes, doctrine)
        # As far as it could go if it stood up first.
        turn = state.turn
        self.most = most = max(
            PLAIN_STEP, run(fighter) * (turn.standard + turn.move) * (not turn.stepped) // 2 + 1
        )
        self.squares = union(footing.flood(most)) & footing.free | footing.here
        self.cordon = cordon(footing, stakes, self.squares, doctrine)
        self.race = race_relief(state, stakes.errand, fighter)
        self.nerve = stakes.nerve(fighter)
        """What it makes of harm to itself."""
        errand, number = stakes.errand, state.round.number
        self.caution = doctrine.caution * self.nerve
        if not errand.outlasting and fighter.id not in errand.charges:
            # Caution wears off, so that nobody stands off for ever, and goes when the clock runs out.
            rounds_left = min(_LAST_CAUTIOUS_ROUND, errand.deadline + 1) - number
            self.caution *= min(1.0, max(0.0, rounds_left / min(16, errand.deadline)))
        # With little time left, a runner gives less thought to what follows its run.
        if self.race and fighter.id not in errand.charges and errand.deadline - number < FEW_ROUNDS:
            self.caution /= 2
        self.defence = min(doctrine.defence, VETERAN.defence) if errand.pressed else doctrine.defence
        """What defending brings beyond what is reckoned: no gain, to a side that loses by waiting."""
        self.leash = footing.post
        """Where its behaviour lets it end a move."""
        pulls = [self.race, self._grounds(), self._post(), self._approach(), self._company(), self._litter()]
        self.pull = summed(self.squares, pulls + self.threats.shields)

    def _toward(self, ends: Squares, pace: float, flat: int = 0) -> Relief:
        """`pace` for each double move toward `ends`."""
        footing = self.footing
        way = footing.way_to(ends & footing.free, ends)
        return slope(way, cost_in(way, footing.here), pace / run(footing.fighter), self.most, flat)

    def _post(self) -> Relief:
        footing = self.footing
        if footing.post & footing.here:
            return []
        relief = self._toward(footing.post, _HOMING)
        # It strikes what it can on the way back, but goes no farther off.
        self.leash = union(tier for _, tier in relief[:-1])
        return relief

    def _grounds(self) -> Relief:
        footing, state = self.footing, self.footing.state
        best: tuple[float, Squares] = (0.0, 0)
        for progress in self.stakes.errand.grounds:
            goal = progress.goal
            worth = 2 + VICTORY / 2 / (goal.rounds - progress.rounds) ** 2
            if any(in_zone(state, ally, goal.zone) for ally in footing.allies):
                worth = 0.5
            best = max(best, (worth, zone_squares(state, footing.lattice, goal.zone)))
        worth, zone = best
        if not zone:
            return []
        relief = self._toward(zone, 1 + min(3.0, worth))
        return [(relief[0][0] + worth, zone), *relief]

    def _approach(self) -> Relief:
        footing, doctrine, errand = self.footing, self.doctrine, self.stakes.errand
        state, fighter = footing.state, footing.fighter
        if not footing.foes:
            return []
        number, pace = state.round.number, max(0.8, self.stakes[fighter.id].turn) * doctrine.eagerness
        joined = any(self.threats.elsewhere.values())
        if self.cordon.corridor and not self.cordon.warding and (self.stakes.raiders or errand.outlasting):
            return self._toward(self.cordon.corridor, 2 * pace)
        if self.race or errand.outlasting or fighter.id in errand.charges:
            pace *= 0.4 * joined
        elif not joined:
            pace *= min(1.0, number / doctrine.patience)
        if not errand.outlasting:
            pace += max(0, number - 2 * doctrine.patience) / 4 * (not self.race)
        if not pace or (
            fighter.weapon.range
            and any(
                strike_refusal(state, fighter, Strike("attack", f.id)) in (None, "unloaded")
                for f in footing.foes
            )
        ):
            return []
        quarry = [foe for foe in footing.foes if foe.id in errand.quarry]
        way = footing.way_to_foes(quarry or footing.foes)
        return slope(way, cost_in(way, footing.here), pace / run(fighter), self.most, PLAIN_STEP)

    def _company(self) -> Relief:
        board = self.footing.lattice
        friends = board.of([ally.position.at for ally in self.footing.allies])
        return [(self.doctrine.company, board.struck_from(friends, _NEAR, 1))]

    def _litter(self) -> Relief:
        fighter, board = self.footing.fighter, self.footing.lattice
        if not self.footing.state.litter.weapons or not fighter.profile.has_arms:
            return []
        carried = best_heft(fighter.profile, (fighter.weapon, *fighter.arms.stowed))
        found = []
        for lying in self.footing.state.litter.weapons:
            if (gain := heft(fighter.profile, lying.weapon) - carried) > 0:
                square = board.bit(lying.at)
                found.append((gain * TURNS_LEFT / 3, board.struck_from(square, BESIDE, 1) | square))
        return sorted(found, reverse=True)


class Outlook:
    """The scene for the fighter as it would be armed, in each pose that it may end its turn in."""

    def __init__(self, scene: Scene, fighter: Fighter) -> None:
        self._scene, self._fighter = scene, fighter
        self._reliefs: dict[Pose, Relief] = {}
        self._dangers: dict[Pose, dict[str, Relief]] = {}
        self._prospect = self._next_blow()

    def _next_blow(self) -> Relief:
        scene, fighter = self._scene, self._fighter
        rules, board, found = scene.footing.state.rules, scene.footing.lattice, []
        for threat in scene.threats.all if fighter.reach.outer else ():
            foe = threat.foe
            if (near := board.striking(foe, fighter.reach)) & scene.squares:
                worth, blows = scene.stakes[foe.id], duel(rules, fighter, foe)
                plain = worth.of(blows.plain)
                engaged = plain + blows.engages * (worth.of(blows.with_advantage) - plain)
                if held_over(fighter, foe) or held_over(foe, fighter):
                    plain = engaged
                weight = scene.doctrine.prospect * blows.flurry
                found += [(weight * engaged, board.striking(foe, BESIDE)), (weight * plain, near)]
        return sorted(found, reverse=True)

    def _relief(self, pose: Pose) -> Relief:
        if pose not in self._reliefs:
            scene, fighter = self._scene, self._fighter
            stance = fighter.stance
            if pose == "defend":
                stance = replace(stance, defending=True)
            elif pose == "charge":
                stance = replace(stance, charging=True)
            fighter = replace(fighter, stance=stance, ward=Ward() if pose == "ward" else None)
            threats = scene.threats
            dangers = {t.foe.profile.id: threats.danger(t, fighter, scene.caution) for t in threats.all}
            guarding = scene.cordon.warding if pose == "ward" else scene.cordon.otherwise
            self._dangers[pose] = dangers
            self._reliefs[pose] = summed(scene.squares, [*dangers.values(), self._prospect, guarding])
        return self._reliefs[pose]

    def at(self, square: Squares, pose: Pose = "plain") -> float:
        return worth_at(self._scene.pull, square) + worth_at(self._relief(pose), square)

    def best(self, squares: Squares, pose: Pose = "plain") -> tuple[float, Squares]:
        return peak(self._scene.pull, self._relief(pose), squares)

    def danger_from(self, foe: str, square: Squares) -> float:
        self._relief("plain")
        return -worth_at(self._dangers["plain"].get(foe, []), square) * self._scene.doctrine.silence
