"""Running for a zone: how near each runner is, what the clock allows, and what getting there is worth."""

from functools import lru_cache
from typing import NamedTuple

from game.ai.evaluation.objectives import Objectives, objectives_of, races_of, still_wanted
from game.ai.evaluation.odds import usual_damage
from game.ai.evaluation.weights import RACE, VICTORY
from game.ai.space.bitboard import Rings, bitboard, cost_in
from game.ai.space.heatmap import Heatmap, slope
from game.ai.space.mobility import FAR, nearest
from game.model.grid import Grid, Square
from game.model.scenario import Goal
from game.model.state import Fighter, State
from game.rules.goals import runners
from game.rules.ground import feet_to_halves


class Runner(NamedTuple):
    stake: float
    """What stopping it for a turn is worth."""
    way: Rings
    """Out from its zone."""
    gap: int
    to_spare: int = 0
    """Turns that the clock allows beyond those it needs."""


@lru_cache(maxsize=32)
def _way_to(grid: Grid, span: int, zone: tuple[Square, ...]) -> Rings:
    board = bitboard(grid, span)
    return board.flood(board.touching(zone), FAR)


def way_to_zone(state: State, fighter: Fighter, zone: str | None) -> tuple[Rings, int]:
    """Rings out from a zone as if the field were empty, and the one this fighter is in."""
    span = fighter.position.span
    way = _way_to(state.grid, span, state.scenario.zones.get(zone or "", ()))
    return way, cost_in(way, bitboard(state.grid, span).bit(fighter.position.at))


def run(fighter: Fighter) -> int:
    """A double move, in half squares."""
    return feet_to_halves(2 * fighter.profile.speed)


def _turns_needed(fighter: Fighter, gap: int) -> int:
    return -(-gap // run(fighter))


def _turns_left(state: State, fighter: Fighter, deadline: int) -> int:
    """Counting this one, if it is acting."""
    order = state.round.order
    return deadline - state.round.number + (order.index(fighter.id) >= order.index(state.turn.unit))


def raiders(state: State, goals: list[Goal]) -> dict[str, Runner]:
    """Everyone who could still meet one of these goals in time."""
    found: dict[str, Runner] = {}
    deadlines: dict[str, int] = {}
    for fighter in state.standing if goals else ():
        for goal in races_of(state, goals, fighter):
            team = fighter.profile.team
            if team not in deadlines:
                deadlines[team] = objectives_of(state, team).deadline
            way, gap = way_to_zone(state, fighter, goal.zone)
            turns = _turns_needed(fighter, gap)
            to_spare = _turns_left(state, fighter, deadlines[team]) - turns
            if gap < len(way) and to_spare >= 0:
                # With no turn to spare, one check anywhere on its way is the end of its run.
                stake = RACE.stake / max(1, turns) ** (RACE.fading if to_spare else RACE.fading_when_late)
                stake /= max(1, still_wanted(state, goal, fighter))
                if len(runners(state, goal)) == goal.count:
                    # There is nobody to take its place.
                    stake *= RACE.irreplaceable
                if fighter.id not in found or stake > found[fighter.id].stake:
                    found[fighter.id] = Runner(stake, way, gap, to_spare)
    return found


def outfought(state: State, fighter: Fighter) -> float:
    """From 0 to 1, how sure it is that it and the friends round it would lose a fight with the foes there."""
    foes = nearest(fighter, state.foes(fighter))
    if not foes:
        return 0.0
    friends = [fighter, *nearest(fighter, state.allies(fighter))]
    # A band's strength is its hit points times its blows.
    ours, theirs = (
        sum([f.health.hp for f in band]) * sum([usual_damage(state.rules, f, others[0]) for f in band])
        for band, others in ((friends, foes), (foes, friends))
    )
    doubts, sure = RACE.outfought
    return min(1.0, max(0.0, (theirs / ours - doubts) / (sure - doubts)))


def race_heatmap(state: State, objectives: Objectives, fighter: Fighter, haste: float = 0.0) -> Heatmap:
    """What each square is worth to a runner, by the nearest zone it runs for. Empty if it has none."""
    ways = [
        (way_to_zone(state, fighter, goal.zone), goal) for goal in races_of(state, objectives.races, fighter)
    ]
    if not ways or not fighter.profile.speed:
        return []
    (way, gap), goal = min(ways, key=lambda found: found[0][1])
    if gap == len(way):
        return []
    board, left = bitboard(state.grid, fighter.position.span), objectives.deadline - state.round.number
    here, shut, stride = board.bit(fighter.at), board.bodies(state.foes(fighter)), run(fighter)
    room = way[0] & ~board.bodies(state.allies(fighter)) & ~shut
    # A way round the foes is taken only if it is not much longer, and the clock allows it.
    longest = min(gap + stride, max(gap, (left + 1) * stride))
    detour = board.flood(room, longest + stride // 2, shut)
    if (round_them := cost_in(detour, here)) <= min(longest, len(detour) - 1):
        way, gap = detour, round_them
    to_spare = left + 1 - _turns_needed(fighter, gap)
    pace = (
        RACE.pace + (RACE.hurry / (2 + to_spare) if to_spare >= 0 else 0) + max(0, state.round.number - 8) / 2
    )
    pace += haste
    wanted = still_wanted(state, goal, fighter)
    wins = wanted <= 1 and any(progress.goal == goal for progress in state.contention.goals)
    # Failing with turns to spare is not losing, so the win is then less worth a risk.
    arrival = pace * gap / stride + (VICTORY / (1 + min(2, max(0, to_spare))) if wins else RACE.arrival)
    heatmap = slope(way[: gap + stride // 2], gap, pace / stride, stride)
    if gap + stride // 2 > left * stride and to_spare >= 0:
        # From beyond this ring it could no longer arrive in time.
        in_time = 0
        for ring in way[: left * stride + 1]:
            in_time |= ring
        heatmap = [
            (worth + RACE.in_time / max(1, wanted), tier & in_time) for worth, tier in heatmap
        ] + heatmap
        arrival += RACE.in_time
    return [(arrival, way[0]), *heatmap]
