"""Who will have a zone to itself as this round ends."""

from math import comb

from game.ai.evaluation.races import run, way_to_zone
from game.model.state import Progress, State
from game.rules.goals import in_zone
from game.rules.legality import yet_to_act

_REMOVES = 0.25
"""The chance that a fighter fells or forces out one foe in its turn."""
_KEPT_OUT = 0.2
"""The chance that one who is near enough to get in is stopped on the way."""
_STAYS_OUT = 0.4
"""The same for a friend, who is not counted on so far."""


def _removes(comers: int, count: int) -> float:
    """The chance that so many comers remove at least `count` fighters."""
    return sum(
        [comb(comers, n) * _REMOVES**n * (1 - _REMOVES) ** (comers - n) for n in range(count, comers + 1)]
    )


class Tenure:
    """One zone, as the actor sees it. The actor itself is left out."""

    def __init__(self, state: State, progress: Progress) -> None:
        actor, zone, later = state.actor, progress.goal.zone, set(yet_to_act(state))
        self.own = state.scenario.side(progress.goal.side).team == actor.profile.team
        """Whether it is the actor's team that wants it."""
        allies, foes = state.allies(actor), state.foes(actor)
        self.friends, self.foes = ([f.id for f in side if in_zone(state, f, zone)] for side in (allies, foes))
        """Those who are in it."""
        self._helpers, self._comers = (
            [f.id for f in side if f.id in later and way_to_zone(state, f, zone)[1] <= run(f)]
            for side in (allies, foes)
        )

    def cleared(self, fallen: str | None = None) -> float:
        """The chance that no foe is left in it, perhaps with one of them `fallen` already."""
        inside = [unit for unit in self.foes if unit != fallen]
        comers = [unit for unit in self._comers if unit != fallen]
        return _removes(len(self._helpers), len(inside)) * _KEPT_OUT ** len(comers)

    def needs_the_actor(self) -> float:
        """The chance that who has it turns on whether the actor stands in it."""
        if self.own:
            decides = 0.0 if self.friends else _removes(len(self._helpers), len(self.foes))
        else:
            decides = _removes(len(self._comers), len(self.friends)) * bool(self.foes or self._comers)
        return decides * _STAYS_OUT ** sum([unit not in self.friends for unit in self._helpers])
