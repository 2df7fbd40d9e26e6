"""Where the master wants a fighter to be, for the sake of the goals."""

from collections.abc import Iterator

from game.ai.evaluation.hazards import brinks
from game.ai.evaluation.objectives import races_of, rounds_to_go
from game.ai.evaluation.outlook import Situation
from game.ai.evaluation.weights import DOCTRINE, VICTORY, Weights
from game.ai.judgement.priorities import Priorities
from game.ai.judgement.tenure import Tenure
from game.ai.search.seizures import dislodges, winning_squares
from game.ai.space.bitboard import BESIDE, each
from game.ai.space.heatmap import Heatmap, summed
from game.ai.space.mobility import Mobility
from game.ai.space.posts import zone_squares
from game.model.state import Fighter, Progress

_WEARS_OFF = 3
"""The rounds that caution takes to."""


class Purposes(Situation):
    def __init__(self, mobility: Mobility, weights: Weights) -> None:
        state, fighter = mobility.state, mobility.fighter
        self.priorities = priorities = Priorities(state, fighter.profile.team)
        super().__init__(mobility, weights, priorities)
        wins = [(VICTORY, winning_squares(state, priorities.races, fighter))]
        edges = brinks(mobility, priorities, self.threats, DOCTRINE.brink * self.caution)
        self.purpose = summed(self.squares, [wins, edges, self._gates(), *self._last_rounds()])
        """The part of `pull` that may decide a battle, or a life, at once."""
        self.pull = summed(self.squares, [self.pull, self.purpose])

    def _wariness(self) -> float:
        objectives, mobility, wariness = self.stakes.objectives, self.mobility, super()._wariness()
        if objectives.pressed or objectives.on_the_clock:
            return wariness * (DOCTRINE.storming if objectives.grounds else 1)
        if self.threats.friends_fight or all(ally.weapon.range for ally in mobility.allies):
            return wariness
        # The band that goes in first goes in one by one.
        return max(wariness, min(1.0, (DOCTRINE.outwaits - mobility.state.round.number) / _WEARS_OFF))

    def _hunted(self) -> list[Fighter]:
        """Only a quarry who runs for a goal, or need only survive. Any other can wait its turn."""
        urgent = self.stakes.objectives.on_the_clock
        return [foe for foe in super()._hunted() if urgent or foe.id in self.stakes.raiders]

    def _ground(self, progress: Progress) -> tuple[float, float]:
        """To stand in a zone of its own is little use while foes are in it too."""
        worth, pace = super()._ground(progress)
        tenure = Tenure(self.mobility.state, progress)
        if tenure.own and tenure.foes and rounds_to_go(progress) == 1:
            return min(worth, DOCTRINE.contested / len(tenure.foes)), DOCTRINE.storming_pace
        return worth, pace

    def _gates(self) -> Heatmap:
        """Beside a foe who fills the goal, by the chance of shoving it off from there."""
        mobility, priorities = self.mobility, self.priorities
        state, fighter, board = mobility.state, mobility.fighter, mobility.bitboard
        if not priorities.stoppers or fighter.weapon.range or not races_of(state, priorities.races, fighter):
            return []
        return [
            (DOCTRINE.gate * dislodges(state, fighter.placed(board.square(one)), foe), one)
            for foe in priorities.stoppers
            for one in each(board.striking(foe, BESIDE) & self.squares)
        ]

    def _last_rounds(self) -> Iterator[Heatmap]:
        """Standing in a zone that may decide the battle as this round ends."""
        state, board = self.mobility.state, self.mobility.bitboard
        for progress in self.stakes.objectives.grounds:
            if rounds_to_go(progress) == 1:
                worth = DOCTRINE.last_round * Tenure(state, progress).needs_the_actor()
                yield [(worth, zone_squares(state, board, progress.goal.zone))]
