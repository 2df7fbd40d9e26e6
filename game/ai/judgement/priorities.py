"""What each fighter is worth to the master, who looks further into the goals than the veteran does."""

from collections import defaultdict

from msgspec.structs import replace

from game.ai.evaluation.objectives import rounds_to_go
from game.ai.evaluation.odds import vigour
from game.ai.evaluation.weights import DOCTRINE, VICTORY
from game.ai.evaluation.worth import Stakes, Worth
from game.ai.judgement.tenure import Tenure
from game.ai.search.seizures import stoppers
from game.ai.space.bitboard import bitboard, cost_in
from game.model.state import Fighter, Progress, State
from game.rules.distance import distance
from game.rules.goals import in_zone, unmet


class Priorities(Stakes):
    def __init__(self, state: State, team: str) -> None:
        super().__init__(state, team)
        objectives = self.objectives
        self.races = objectives.races
        """All of them. `objectives` keeps only those that there is room to finish."""
        self.stoppers = stoppers(state, self.races)
        if self.stoppers:
            self.objectives, self.runners = objectives._replace(races=[]), {}
        self._clearing = VICTORY * (1 if state.round.number >= objectives.deadline else DOCTRINE.early_win)
        """Having a zone to itself at the end of a round in which that wins."""
        self._bounties = defaultdict[str, float](float, dict.fromkeys(objectives.quarry, DOCTRINE.quarry))
        """What the goals add to a fighter's worth: half for its hit points, and half for its fall."""
        self._falls = defaultdict[str, float](float)
        """What they add to its fall in this very turn."""
        for foe in self.stoppers:
            self._bounties[foe.id] += DOCTRINE.stopper
        for ground in objectives.grounds:
            if rounds_to_go(ground) == 1:
                self._heed_deniers(ground)
        ends = [it.goal.rounds for it in unmet(state.contention.goals) if it.goal.kind == "survive"]
        left = min(ends) + 1 - state.round.number if ends else DOCTRINE.horizon
        self._lasting = min(1.0, max(1, left) / DOCTRINE.horizon)

    def _heed_deniers(self, ground: Progress) -> None:
        """Those whose standing in a zone is all that keeps it from being won."""
        state = self._state
        holder = state.scenario.side(ground.goal.side).team
        deniers = [
            f.id for f in state.standing if f.profile.team != holder and in_zone(state, f, ground.goal.zone)
        ]
        for unit in deniers:
            self._bounties[unit] += DOCTRINE.denier / len(deniers) ** 2
        if holder == self._team == state.actor.profile.team:
            tenure = Tenure(state, ground)
            for unit in deniers:
                self._falls[unit] += self._clearing * (tenure.cleared(unit) - tenure.cleared())

    def of_ground(self, state: State, progress: Progress) -> float:
        """A foe who is forced out of its zone, and has yet to act, will only step back in."""
        if not (tenure := Tenure(state, progress)).own:
            return super().of_ground(state, progress)
        return tenure.cleared() * self._clearing / rounds_to_go(progress) ** 3

    def haste(self, fighter: Fighter) -> float:
        """With a clear way, to creep along under guard would only give the shooters more shots."""
        usual, runner = super().haste(fighter), self.runners.get(fighter.id)
        if not runner or fighter.id not in self.objectives.charges:
            return usual
        board = bitboard(self._state.grid, fighter.position.span)
        barred = any(
            cost_in(runner.way, board.bit(foe.at)) < runner.gap
            or distance(foe.position, fighter.position) <= foe.profile.speed + foe.reach.outer
            for foe in self._state.foes(fighter)
            if not foe.weapon.range
        )
        return usual if barred else usual + DOCTRINE.dash

    def __missing__(self, unit: str) -> Worth:
        worth, profile = super().__missing__(unit), self._state.fighters[unit].profile
        per_vigour, prize = worth.per_vigour, worth.prize
        if bounty := self._bounties[unit]:
            per_vigour += bounty / 2 / vigour(profile.max_hp)
            prize += bounty / 2 + self._falls[unit]
        elif not prize and (profile.team == self._team) != self.objectives.outlasting:
            # Once the clock has run out, it is nothing to the losers to have kept their health.
            per_vigour *= self._lasting
        if per_vigour != worth.per_vigour:
            self[unit] = worth = replace(worth, per_vigour=per_vigour, prize=prize)
        return worth
