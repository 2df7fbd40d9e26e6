"""Simulated skirmishes between rolled warbands, for `roster_costs` and `fairness`."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from game.model.components import Level
from game.play.simulate import battle_seed, computer_seats, play_out
from game.play.skirmish.plan import Band, Contest, SkirmishPlan
from game.play.skirmish.scenery import SCENERY
from game.play.skirmish.warbands import rolled
from game.play.skirmish.writing import COLOURS, make_scenario


class Result(NamedTuple):
    plan: SkirmishPlan
    winner: int | None
    """The number of a side."""
    rounds: int


def skirmish(
    seed: int, number: int, level: Level, contests: Sequence[Contest], sides: int = 2
) -> SkirmishPlan:
    """Those numbered in a row go through every contest on every terrain, each on a map of its own."""
    own, terrains = battle_seed(seed, number), list(SCENERY)
    plan = SkirmishPlan(
        tuple(Band(level, team) for team in range(sides)),
        terrains[number // len(contests) % len(terrains)],
        seed=own,
        contest=contests[number % len(contests)],
    )
    return rolled(plan.with_room(), Random(own))


def fight(plan: SkirmishPlan) -> Result:
    scenario = make_scenario(plan)
    outcome = play_out(scenario, computer_seats(scenario), plan.seed)
    winner = next((side for side, colour in enumerate(COLOURS) if colour == outcome.winner), None)
    return Result(plan, winner, outcome.rounds)
