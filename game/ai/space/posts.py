"""Zones, and the squares to which a standing behaviour ties a fighter."""

from game.ai.space.bitboard import BitBoard, Squares, bitboard, each
from game.model.components import Position, Reach
from game.model.grid import space
from game.model.state import Fighter, State
from game.rules.distance import distance
from game.rules.goals import runners, unmet

_AT_HEEL = Reach(0, 10)
_SPARE = 2
"""Places in a zone, beyond those that are needed, that make it roomy."""
_MOVES_AWAY = 4
"""A runner so near its zone is about to need it."""


def zone_squares(state: State, board: BitBoard, zone: str | None) -> Squares:
    return board.touching(state.scenario.zones.get(zone or "", ()))


def post_of(state: State, board: BitBoard, fighter: Fighter) -> Squares:
    """Where its behaviour lets it end a move: everywhere, if it has none."""
    behaviour = fighter.profile.behaviour
    if state.round.number < behaviour.wait_until and not _set_upon(state, fighter):
        return board.bit(fighter.at)
    if behaviour.hold:
        return zone_squares(state, board, behaviour.hold) or board.room
    if (charge := state.fighters.get(behaviour.guard or "")) and not charge.down:
        return board.striking(charge, _AT_HEEL) or board.room
    return board.room


def reserved(state: State, board: BitBoard, fighter: Fighter) -> Squares:
    """The zones that a friend is about to need, and that are too small for those with no business there."""
    found, team = 0, fighter.profile.team
    for progress in unmet(state.contention.goals):
        goal = progress.goal
        if goal.kind not in ("reach", "escort") or state.scenario.side(goal.side).team != team:
            continue
        coming, zone = runners(state, goal), state.scenario.zones.get(goal.zone or "", ())
        if any(runner.id == fighter.id for runner in coming):
            continue
        others = [f for f in state.standing if f.id != fighter.id and f not in coming]
        for runner in coming:
            ground = bitboard(state.grid, runner.position.span)
            places = (ground.touching(zone) & ~ground.bodies(others)).bit_count()
            if places < goal.count + (board.span + ground.span - 1) ** 2 + _SPARE and any(
                distance(runner.position, Position(at)) <= _MOVES_AWAY * runner.profile.speed for at in zone
            ):
                body = [
                    at for one in each(ground.touching(zone)) for at in space(ground.square(one), ground.span)
                ]
                found |= board.touching(body)
    return found


def _set_upon(state: State, fighter: Fighter) -> bool:
    return any(
        distance(foe.position, fighter.position) <= max(5, foe.reach.outer, fighter.reach.outer)
        for foe in state.foes(fighter)
    )
