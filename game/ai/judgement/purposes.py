"""Where the master wants a fighter to be, for the sake of the goals."""

from collections.abc import Iterator

from game.ai.evaluation.objectives import races_of
from game.ai.evaluation.outlook import Situation
from game.ai.evaluation.weights import DOCTRINE, VICTORY, Weights
from game.ai.judgement.priorities import Priorities
from game.ai.judgement.tenure import Tenure, rounds_to_go
from game.ai.search.seizures import dislodges, winning_squares
from game.ai.space.bitboard import BESIDE, each
from game.ai.space.heatmap import Heatmap, summed
from game.ai.space.mobility import Mobility
from game.ai.space.posts import zone_squares
from game.model.state import Fighter, Progress


class Purposes(Situation):
    def __init__(self, mobility: Mobility, weights: Weights) -> None:
        state, fighter = mobility.state, mobility.fighter
        self.priorities = priorities = Priorities(state, fighter.profile.team)
        super().__init__(mobility, weights, priorities)
        wins = [(VICTORY, winning_squares(state, priorities.races, fighter))]
        self.purpose = summed(self.squares, [wins, self._gates(), *self._last_rounds()])
        """The part of `pull` that may decide the battle at once."""
        self.pull = summed(self.squares, [self.pull, self.purpose])

    def _wariness(self) -> float:
        objectives = self.stakes.objectives
        return super()._wariness() * (DOCTRINE.storming if objectives.pressed and objectives.grounds else 1)

    def _hunted(self) -> list[Fighter]:
        """Only a quarry who is running for a goal. Any other will keep, while its guards are dealt with."""
        return [foe for foe in super()._hunted() if foe.id in self.stakes.raiders]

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
