"""The ladder's battles: skirmishes between like warbands, each on a map of its own."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from game.model.scenario import Scenario
from game.play.skirmish.plan import Contest, SkirmishError, SkirmishPlan
from game.play.skirmish.scenery import SCENERY
from game.play.skirmish.warbands import rolled, with_band
from game.play.skirmish.writing import make_scenario

STAKES: dict[str, tuple[Contest, ...]] = {
    "death": ("rout",),
    "goals": ("hold", "raid", "siege", "slay", "escort"),
}
"""A raid is won by reaching a zone, and a siege by surviving."""


def ground(
    contests: Sequence[Contest], seed: int, number: int, *, tuning: bool, alike: bool = True
) -> Scenario:
    """Those numbered in a row go through every contest on every terrain. No seed gives both sets one map."""
    random, terrains = Random(f"{'tuning' if tuning else 'reporting'} {contests} {seed} {number}"), [*SCENERY]
    terrain, contest = terrains[number // len(contests) % len(terrains)], contests[number % len(contests)]
    while True:
        plan = rolled(SkirmishPlan(terrain=terrain, seed=random.getrandbits(40), contest=contest), random)
        with suppress(SkirmishError):  # a camp may have no room for a big band
            # A siege is unequal by nature, so only the change of seats evens it.
            mirrored = alike and contest != "siege"
            return make_scenario(with_band(plan, 1, plan.bands[0].fighters) if mirrored else plan)
